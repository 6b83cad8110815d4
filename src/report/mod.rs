//! Reports: one file for each format, all reading the same results.
