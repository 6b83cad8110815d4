//! What the engine found, as plain data. Every report reads these, and they are the JSON.

mod checked;
mod graded;

pub use checked::{Checked, CheckedCase, CheckedProblem, CheckedSolution, Status};
pub use graded::{
    CaseInfo, CaseResult, Counterexample, Example, Graded, GroupResult, ProblemInfo, Submission,
};
