//! The release of Kubernetes that the page answers as.

use crate::schema::Release;
use crate::share::Params;

/// None leaves the choice to the pasted objects.
pub fn named(params: &Params) -> Option<&'static Release> {
    Release::named(params.get("kubernetes")?).ok()
}
