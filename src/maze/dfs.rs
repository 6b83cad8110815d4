//! The depth-first reference.

pub use super::bfs::solve;
