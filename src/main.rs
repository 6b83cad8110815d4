//! The `mazejudge` command.

fn main() {}
