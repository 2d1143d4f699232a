//! Putting the files of one publish in place.
//!
//! All are written and synced beside their places first, so a full disk changes nothing. Then come
//! the renames: the next pin under a pending name, the derived files, the index, and last the
//! pending pin onto the pin. A kill among those leaves the old pin, and the pending one to say so.

use std::{
    fs::{self, File},
    io,
};

use arm_core::atomic::{Access, AtomicFile, TEMP_PREFIX, WriteError};
use camino::Utf8Path;

use super::Validated;
use crate::{
    Project, Result,
    pin::PENDING_PIN_FILE,
    project::{DRIFT_FILE, PIN_FILE},
};

/// Writes `files` in order, then the pin. Gives the names written: none if there was nothing to do.
pub(super) fn commit(
    project: &Project,
    valid: &Validated,
    files: &[(&'static str, String)],
) -> Result<Vec<&'static str>> {
    let pin = format!("{}\n", valid.pin);
    if files.is_empty() && project.stored(PIN_FILE).is_some_and(|old| old.trim() == pin.trim()) {
        return Ok(Vec::new());
    }
    let directory = project.own_arch_dir()?;
    let is_first = !directory.exists();
    fs::create_dir_all(&directory).map_err(WriteError::at(&directory))?;
    let result = replace(&directory, files, &pin);
    if result.is_err() && is_first {
        // This fails, as it should, if the directory holds anything.
        let _ = fs::remove_dir(&directory);
    }
    result?;
    Ok(files.iter().map(|(name, _)| *name).chain([PIN_FILE]).collect())
}

fn replace(directory: &Utf8Path, files: &[(&str, String)], pin: &str) -> Result<(), WriteError> {
    let lock = File::open(directory).map_err(WriteError::at(directory))?;
    lock.lock().map_err(WriteError::at(directory))?;
    remove_leftovers(directory).map_err(WriteError::at(directory))?;

    let (pending, pin_file) = (directory.join(PENDING_PIN_FILE), directory.join(PIN_FILE));
    refuse_directory(&pin_file)?;
    let mut staged = vec![stage(&pending, pin)?];
    for (name, text) in files {
        staged.push(stage(&directory.join(name), text)?);
    }
    // That report is about the old index.
    remove_if_there(&directory.join(DRIFT_FILE))?;
    staged.into_iter().try_for_each(AtomicFile::commit_unsynced)?;
    fs::rename(&pending, &pin_file).map_err(WriteError::at(&pin_file))
}

fn stage(path: &Utf8Path, text: &str) -> Result<AtomicFile, WriteError> {
    refuse_directory(path)?;
    AtomicFile::create(path, Access::Shared)?.fill(text.as_bytes())?.sync()
}

/// A directory in a file's place would fail a rename, when others have been made.
fn refuse_directory(path: &Utf8Path) -> Result<(), WriteError> {
    if path.symlink_metadata().is_ok_and(|found| found.is_dir()) {
        return Err(WriteError::at(path)(io::ErrorKind::IsADirectory.into()));
    }
    Ok(())
}

/// Removes the temporary files of runs that were killed, so that nobody commits them.
fn remove_leftovers(directory: &Utf8Path) -> io::Result<()> {
    for entry in fs::read_dir(directory)? {
        let entry = entry?;
        if entry.file_name().as_encoded_bytes().starts_with(TEMP_PREFIX.as_bytes()) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

pub(crate) fn remove_if_there(path: &Utf8Path) -> Result<(), WriteError> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result.map_err(WriteError::at(path)),
    }
}
