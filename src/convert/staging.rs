//! Writing a new folder whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;

use crate::error::Fault;

/// A hidden folder that becomes the target once it is complete, and otherwise vanishes.
pub(super) struct Staging {
    hidden: TempDir,
    target: PathBuf,
}

impl Staging {
    /// Refuses a target that is anything but missing or an empty folder.
    pub fn new(target: &Path) -> Result<Self, Fault> {
        let is_empty = target.read_dir().is_ok_and(|mut entries| entries.next().is_none());
        if !is_empty && target.symlink_metadata().is_ok() {
            return Err(Fault::new("already exists; name a new or empty folder").in_file(target));
        }
        let make = || {
            let target = std::path::absolute(target)?;
            let nearest = target.ancestors().find(|folder| folder.exists()).unwrap_or(&target);
            let hidden = tempfile::Builder::new().prefix(".mazejudge-").tempdir_in(nearest)?;
            fs::create_dir(hidden.path().join("new"))?;
            Ok(hidden)
        };
        Ok(Self { hidden: make().map_err(|error| cannot_write(target, error))?, target: target.into() })
    }

    /// Where the folder is being built.
    pub fn path(&self) -> PathBuf {
        self.hidden.path().join("new")
    }

    /// Starts a file that is not there yet.
    pub fn create(&self, name: &str) -> Result<File, Fault> {
        let create = || {
            if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
                return Err(io::Error::other("the name leads out of the folder"));
            }
            let path = self.path().join(name);
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            File::create_new(path)
        };
        create().map_err(|error| cannot_write(&self.target.join(name), error))
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<(), Fault> {
        let written = self.create(name)?.write_all(contents.as_ref());
        written.map_err(|error| cannot_write(&self.target.join(name), error))
    }

    pub fn finish(self) -> Result<(), Fault> {
        let finish = || {
            if !self.target.is_dir() {
                fs::create_dir_all(self.target.parent().unwrap_or(&self.target))?;
                return fs::rename(self.path(), &self.target);
            }
            // The empty folder may be someone's working directory, so it is filled, not replaced.
            self.path().read_dir()?.try_for_each(|entry| {
                let name = entry?.file_name();
                let (from, to) = (self.path().join(&name), self.target.join(&name));
                match to.symlink_metadata() {
                    Ok(_) => Err(io::ErrorKind::AlreadyExists.into()),
                    Err(_) => fs::rename(from, to),
                }
            })
        };
        finish().map_err(|error| cannot_write(&self.target, error))
    }
}

fn cannot_write(path: &Path, error: io::Error) -> Fault {
    Fault::new(format!("cannot be written: {error}")).in_file(path)
}
