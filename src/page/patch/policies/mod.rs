//! MutatingAdmissionPolicies in the Patch view: in the place of the patch, or beside the document. The page fetches
//! this code once a text names that kind.

mod pasted;
mod review;
#[cfg(test)]
mod tests;

pub use pasted::Policies;

use crate::explain::{Prepared, Run, Source};
use crate::report::Problem;
use crate::schema::kinds::MUTATING_POLICY;
use crate::server::validation::on_demand::OnDemand;
use crate::share::Params;
use crate::text::Object;

#[derive(Clone, Copy)]
pub struct PolicyCode {
    /// Of several documents, the one that the policies are for, unless the person has chosen one.
    pub(super) choose: fn(&[Object], &Params) -> Option<usize>,
    /// Puts the policies, and a binding for each, among the source's other objects.
    pub(super) install: fn(&Params, &mut Source) -> Option<Policies>,
    /// Takes the run of the typed patch, if there is one.
    pub(super) run: fn(&Policies, &Prepared, &Params, Option<Run>) -> Run,
}

pub const POLICY_CODE: PolicyCode = PolicyCode { choose: pasted::choose, install: pasted::install, run: review::run };

thread_local! {
    pub static LOADED_POLICY_CODE: OnDemand<PolicyCode> = const { OnDemand::new(POLICY_CODE) };
}

/// None if no text can hold a policy.
pub fn code_for(params: &Params) -> Result<Option<PolicyCode>, Problem> {
    if !["document", "patch"].iter().any(|input| params.text(input).contains(MUTATING_POLICY.1)) {
        return Ok(None);
    }
    let code = LOADED_POLICY_CODE.with(OnDemand::get);
    code.map(Some).ok_or_else(|| Problem::new("The code that tries policies has not been loaded yet."))
}
