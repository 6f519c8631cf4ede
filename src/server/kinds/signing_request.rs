//! A CertificateSigningRequest.

use super::rules::{KindRules, Selectable};
use crate::server::validation::formats::names::path_segment;

pub const RULES: KindRules =
    KindRules { name: path_segment, selectable: &[Selectable::text("spec.signerName")], ..KindRules::PLAIN };
