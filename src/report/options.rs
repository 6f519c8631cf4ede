//! The choices that a request makes, under the names that links, flags and the JavaScript API use.

/// Declares an enum whose variants are written as fixed words.
macro_rules! named {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(any(feature = "ui", test), derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$doc])* #[serde(rename = $word)] $variant),+
        }

        impl $name {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),+];

            /// The word for it in links, flags and the JavaScript API.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),+
                }
            }

            pub(crate) fn from_name(word: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| choice.name() == word)
            }
        }
    };
}

named! {
    /// The value of `kubectl patch --type`.
    #[derive(Default)]
    PatchType {
        /// Kubernetes' strategic merge patch, kubectl's default.
        #[default]
        Strategic = "strategic",
        /// JSON Merge Patch (RFC 7386).
        Merge = "merge",
        /// JSON Patch (RFC 6902).
        Json = "json",
        /// A server-side apply. `kubectl patch` has no such type.
        Apply = "apply",
    }
}

named! {
    /// Who answers a patch.
    Mode {
        /// The API server, with the document as the stored object.
        Server = "server",
        /// `kubectl patch --local`: Kubernetes' patch algorithms alone.
        Local = "local",
        /// RFC 6902 and RFC 7386, strictly.
        Rfc = "rfc",
    }
}

named! {
    /// The value of `kubectl patch --subresource`.
    Subresource {
        /// The endpoint that writes `status` and nothing else.
        Status = "status",
        /// The endpoint that writes the number of replicas, as a Scale.
        Scale = "scale",
        /// The endpoint that changes the resources of a running Pod's containers.
        Resize = "resize",
        /// The endpoint that adds debugging containers to a Pod.
        EphemeralContainers = "ephemeralcontainers",
    }
}

named! {
    /// How a document is written.
    Format {
        /// YAML, as kubectl reads it.
        Yaml = "yaml",
        /// JSON.
        Json = "json",
    }
}

impl PatchType {
    pub(crate) fn content_type(self) -> &'static str {
        match self {
            Self::Strategic => "application/strategic-merge-patch+json",
            Self::Merge => "application/merge-patch+json",
            Self::Json => "application/json-patch+json",
            Self::Apply => "application/apply-patch+yaml",
        }
    }

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Strategic => "Strategic",
            Self::Merge => "Merge",
            Self::Json => "JSON Patch",
            Self::Apply => "Apply",
        }
    }

    /// In a sentence: "a merge patch".
    pub(crate) fn phrase(self) -> &'static str {
        match self {
            Self::Strategic => "a strategic patch",
            Self::Merge => "a merge patch",
            Self::Json => "a JSON Patch",
            Self::Apply => "an apply",
        }
    }
}
