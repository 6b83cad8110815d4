//! Results for people and for other programs: one file for each format, all reading the same data.

mod class;
mod diff;
mod figure;
mod tally;
pub mod terminal;
