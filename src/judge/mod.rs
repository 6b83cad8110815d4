//! From an output and the right answer to a verdict, with the reason and the evidence. Pure.

mod compare;
mod evidence;
mod verdict;

pub use compare::{Comparison, Spaces};
pub use evidence::{Diff, Evidence, Mistake, Picture, Stroke};
pub use verdict::{Reason, Verdict};
