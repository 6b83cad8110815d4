//! The reports, from results made up here and from real runs.

mod made;
#[path = "../support/mod.rs"]
pub mod support;
mod terminal;
