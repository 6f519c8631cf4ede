//! A CertificateSigningRequest.

use super::kind::{Kind, Selectable};
use crate::server::validation::formats::names::path_segment;

pub const RULES: Kind = Kind { name: path_segment, selectable: &[Selectable::text("spec.signerName")], ..Kind::PLAIN };
