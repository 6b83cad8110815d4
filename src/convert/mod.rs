//! Other judges' problem packages, in and out.

pub mod export;
pub mod import;
mod staging;
