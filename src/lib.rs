//! A batch grader for maze and ordinary judge problems.

pub mod archive;
pub mod cache;
pub mod convert;
pub mod dialect;
pub mod engine;
pub mod error;
pub mod files;
pub mod forge;
pub mod judge;
pub mod maze;
pub mod problem;
pub mod report;
pub mod results;
pub mod sandbox;
pub mod submission;
pub mod text;
pub mod toolchain;
