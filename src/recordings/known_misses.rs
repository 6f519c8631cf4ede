//! The recorded cases that kubedry gets wrong. A case that starts to agree fails its test until it is taken off.

pub struct KnownMiss {
    /// Such as `server/pod`.
    pub file: &'static str,
    pub case: &'static str,
    /// How the report of the difference starts, so that no other difference hides behind this one.
    pub difference: &'static str,
    pub cause: &'static str,
}

const DUPLICATE_KEYS: &str =
    "1.34 cannot merge into a list with two entries of one key; the case is replayed as 1.36, whose source can";

pub const KNOWN_MISSES: &[KnownMiss] = &[
    KnownMiss {
        file: "applies/job",
        case: "replace-loses-job-selector",
        difference: "step 2:",
        cause: "the server quotes an immutable template as its internal Go struct, and kubedry as the API's JSON",
    },
    KnownMiss { file: "mutating/generated", case: "mutating-1-128", difference: "accepted", cause: DUPLICATE_KEYS },
    KnownMiss { file: "mutating/generated", case: "mutating-1-148", difference: "Pod", cause: DUPLICATE_KEYS },
    KnownMiss {
        file: "requests/service",
        case: "applies-2-84",
        difference: "step 3:",
        cause: "the server first objects that the cluster has no dual stack, and kubedry names another rule of that field",
    },
    KnownMiss {
        file: "server/config-map",
        case: "cm-kind-secret",
        difference: "error",
        cause: "the server decodes the body as the other kind before it objects to the change of kind",
    },
];
