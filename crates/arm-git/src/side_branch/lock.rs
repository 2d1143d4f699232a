//! Taking turns to write a side branch.

use std::{
    fs::{self, File},
    io::{self, Read},
    os::unix::fs::FileExt,
};

use camino::Utf8Path;
use gix::ObjectId;

/// The right to move the branch. The system takes it back when its holder dies.
///
/// Git's own lock is a file that would outlive a killed writer and block the branch for good. So a
/// writer notes here what it is about to do, and the next one clears up after it.
#[derive(Debug)]
pub(super) struct WriterLock(File);

impl WriterLock {
    pub(super) fn acquire(common_dir: &Utf8Path, branch: &str) -> io::Result<Self> {
        let path = common_dir.join(format!("{branch}.writer"));
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        file.lock()?;
        let mut unfinished = Vec::new();
        file.read_to_end(&mut unfinished)?;
        if !unfinished.is_empty() {
            let ref_lock = common_dir.join(format!("refs/heads/{branch}.lock"));
            if fs::read(&ref_lock).is_ok_and(|target| unfinished.starts_with(&target)) {
                fs::remove_file(ref_lock)?;
            }
            file.set_len(0)?;
        }
        Ok(Self(file))
    }

    /// Runs `update`, which takes git's lock to point the branch at `commit`.
    pub(super) fn while_moving_to<T>(
        &self,
        commit: ObjectId,
        update: impl FnOnce() -> T,
    ) -> io::Result<T> {
        self.0.write_all_at(format!("{commit}\n").as_bytes(), 0)?;
        let result = update();
        self.0.set_len(0)?;
        Ok(result)
    }
}
