//! Grading through a real `nats-server`, which each test starts on a free loopback port.
#![cfg(feature = "queue")]

mod access;
mod faults;
mod results;
mod rig;
#[path = "../support/mod.rs"]
pub mod support;
