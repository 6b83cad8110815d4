//! What the engine found, as plain data. Every report reads these, and they are the JSON.

mod audited;
mod checked;
mod graded;

pub use audited::{Audited, AuditedMistake, Standing, Stressed};
pub use checked::{Checked, CheckedCase, CheckedProblem, CheckedSolution, Status};
pub use graded::{
    CaseInfo, CaseResult, Counterexample, Example, Graded, GroupResult, ProblemInfo, Submission,
};
