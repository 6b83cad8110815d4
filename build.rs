//! The presets are embedded, so a file added under `problems/` must rebuild the crate.

fn main() {
    println!("cargo::rerun-if-changed=problems");
}
