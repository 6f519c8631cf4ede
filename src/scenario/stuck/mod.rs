//! Why a terminating object is still there, what a paste lacks to tell, and the ways out.

mod causes;
mod collect;
mod finalizers;
mod guards;
mod holds;
mod reasons;
mod remedies;
mod trial;
mod ways_out;

pub use causes::{Cause, causes, outermost};
pub use collect::{collect, collect_namespace};
pub use finalizers::keeper_of;
pub use holds::Hold;
pub use remedies::Risk;
pub use trial::Way;
pub use ways_out::{way_to_the_end, ways_out};
