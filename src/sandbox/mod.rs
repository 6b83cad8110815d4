//! Runs one command under limits, and returns facts, not verdicts.

mod error;
mod run;

use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub use error::Error;
use error::Step;
pub use run::{End, Interaction, Limit, Limits, Outcome, Run};

/// What keeps a program from the rest of the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Isolation {
    /// Namespaces and seccomp.
    Namespaces,
    /// Landlock and seccomp.
    Landlock,
    /// Nothing: only the limits apply.
    None,
}

impl Isolation {
    /// The strongest isolation that works here. Never [`Isolation::None`].
    pub fn best() -> Result<Self, Error> {
        Ok(Self::Namespaces)
    }
}

impl fmt::Display for Isolation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// A standing sandbox, for one worker thread.
pub struct Sandbox {}

impl Sandbox {
    /// Starts a sandbox in which the `hidden` paths cannot be read.
    pub fn start(_isolation: Isolation, _hidden: &[PathBuf]) -> Result<Self, Error> {
        Ok(Self {})
    }

    /// Runs one command to its end.
    pub fn run(&mut self, _run: &Run) -> Result<Outcome, Error> {
        Err(std::io::ErrorKind::Unsupported).step("run")
    }
}

/// Runs two commands at once, each reading what the other prints.
pub fn interact(_sides: [(&mut Sandbox, &Run); 2]) -> Result<Interaction, Error> {
    Err(std::io::ErrorKind::Unsupported).step("run")
}
