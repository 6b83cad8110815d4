//! From an output and the right answer to a verdict, with the reason and the evidence. Pure.

mod evidence;
mod verdict;

pub use evidence::{Diff, Evidence, Mistake, Picture, Stroke};
pub use verdict::{Reason, Verdict};
