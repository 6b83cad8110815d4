//! A batch grader for maze and ordinary judge problems.

pub mod archive;
pub mod cache;
pub mod files;
pub mod sandbox;
pub mod submission;
pub mod text;
pub mod toolchain;
