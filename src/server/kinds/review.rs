//! A question to the server, such as a SelfSubjectAccessReview.

use super::rules::KindRules;

pub const RULES: KindRules = KindRules {
    check: |review| review.get("status").doubt_since(None, "the answer, which depends on who asks and on their roles"),
    ..KindRules::PLAIN
};
