//! Languages, and building programs.
