//! Reports for a terminal. Each is a string of whole lines, coloured with ANSI codes for `anstream` to
//! keep or strip. All of it is legible without colour, and users' text is escaped.

mod audited;
mod case;
mod checked;
mod graded;
mod layout;
mod picture;

pub use audited::{audited, stressed, work};
pub use case::{case, counterexample, evidence, example};
pub use checked::checked;
pub use graded::graded;
pub use layout::wrapped;
pub use picture::picture;
