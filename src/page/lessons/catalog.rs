//! Which lessons there are, in order. A lesson's id is its file's name, and is in people's links for good.

/// The names and texts of files in a folder of `www/lessons`.
macro_rules! files {
    ($folder:literal: $($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!("../../../www/lessons/", $folder, "/", $name, ".yaml")))),+]
    };
}

type Files = &'static [(&'static str, &'static str)];

#[derive(Debug, PartialEq)]
pub struct Track {
    pub title: &'static str,
    pub about: &'static str,
    /// Whether its lessons build on one another.
    pub is_ordered: bool,
    pub(super) files: Files,
}

impl Track {
    pub fn lesson_count(&self) -> usize {
        self.files.len()
    }
}

pub static TRACKS: [Track; 3] = [PATCHING, DELETING, MISTAKES];

const PATCHING: Track = Track {
    title: "Patching",
    about: "The three patch types, and what the API server makes of them.",
    is_ordered: true,
    files: files!["patching":
        "json-patch",
        "merge-patch",
        "merge-patch-limits",
        "merge-keys",
        "patch-finalizers",
        "patch-annotations",
        "strategic-directives",
        "two-way-patch",
        "resource-version",
        "optimistic-lock",
    ],
};

const DELETING: Track = Track {
    title: "Deleting",
    about: "Owners, finalizers, and why things stay Terminating.",
    is_ordered: true,
    files: files!["deleting":
        "owner-references",
        "finalizers",
        "background-deletion",
        "orphan-deletion",
        "foreground-deletion",
        "blocked-owner",
        "two-owners",
        "stuck-namespace",
        "claim-in-use",
        "job-over-rest",
    ],
};

const MISTAKES: Track = Track {
    title: "Common mistakes",
    about: "Things that go wrong in real clusters, rebuilt small for you to mend.",
    is_ordered: false,
    files: files!["mistakes":
        "merge-drops-sidecar",
        "wrong-container-name",
        "missing-merge-key",
        "tolerations-replaced",
        "udp-replaces-tcp",
        "change-service-port",
        "env-order",
        "duplicate-env",
        "omitted-key-stays",
        "switch-to-recreate",
        "value-and-value-from",
        "two-probe-handlers",
        "slash-in-key",
        "add-replaces-map",
        "append-to-missing-list",
        "remove-twice",
        "json-patch-is-a-list",
        "path-without-slash",
        "strategic-on-custom-resource",
        "status-ignored",
        "empty-finalizers",
        "numeric-label",
        "secret-not-base64",
        "namespace-finalizers-ignored",
        "operator-deleted-first",
        "force-keeps-finalizers",
        "finalizer-added-too-late",
        "foreground-hangs",
        "foreground-skips-cleanup",
        "cross-namespace-owner",
        "stale-owner-uid",
        "orphaned-job-pods",
        "last-owner-takes-secret",
    ],
};

/// Documents that several lessons start from.
pub(super) const OBJECTS: Files = files!["objects":
    "api",
    "held-dependent",
    "held-namespace",
    "held-widget",
    "job",
    "service",
    "settings",
    "shared-secret",
    "web-family",
    "web",
    "widget",
];
