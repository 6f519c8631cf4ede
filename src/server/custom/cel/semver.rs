//! Semantic versions, for `semver()` in a rule.

/// Ordered by precedence.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Semver {
    pub numbers: [u64; 3],
    is_release: bool,
    prerelease: Vec<Identifier>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Identifier {
    Number(u64),
    Word(String),
}

impl Semver {
    /// `normalize` forgives a leading `v`, leading zeros, and a missing minor or patch number.
    pub fn parse(text: &str, normalize: bool) -> Option<Self> {
        let text = if normalize { text.strip_prefix('v').unwrap_or(text) } else { text };
        let (version, build) = text.split_once('+').unwrap_or((text, "none"));
        let (core, prerelease) = version.split_once('-').map_or((version, None), |(core, rest)| (core, Some(rest)));
        let mut numbers: Vec<_> = core.split('.').map(|digits| number(digits, normalize)).collect::<Option<_>>()?;
        if normalize && core == text && numbers.len() < 3 {
            numbers.resize(3, 0);
        }
        let identifier = |word: &str| {
            if word.bytes().all(|letter| letter.is_ascii_digit()) {
                number(word, false).map(Identifier::Number)
            } else {
                is_word(word).then(|| Identifier::Word(word.into()))
            }
        };
        if !build.split('.').all(is_word) {
            return None;
        }
        Some(Self {
            numbers: numbers.try_into().ok()?,
            is_release: prerelease.is_none(),
            prerelease: prerelease.iter().flat_map(|words| words.split('.')).map(identifier).collect::<Option<_>>()?,
        })
    }
}

fn number(digits: &str, allows_zeros: bool) -> Option<u64> {
    let has_leading_zero = digits != "0" && digits.starts_with('0');
    if has_leading_zero && !allows_zeros { None } else { digits.parse().ok() }
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|letter| letter.is_ascii_alphanumeric() || letter == b'-')
}
