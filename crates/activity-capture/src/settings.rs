//! Installing the hook in a harness's project settings, and taking it out again.

mod layout;
mod text;

use std::fs;

use arm_core::{
    atomic::{Access, AtomicFile, WriteError},
    input::{self, MIB, ReadError},
    json,
};
use camino::{Utf8Path, Utf8PathBuf};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};

use self::layout::Layout;
use crate::Harness;

const MAX_SETTINGS_BYTES: u64 = 16 * MIB;

/// Settings that could not be changed.
#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    /// The file cannot be read, or is not JSON. No file was changed.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The file has something else where the hooks belong. No file was changed.
    #[error("cannot use {path}: {problem}")]
    Shape {
        /// The file.
        path: Utf8PathBuf,
        /// What is wrong with it.
        problem: String,
    },
    /// The file cannot be written.
    #[error(transparent)]
    Write(#[from] WriteError),
}

/// What became of one harness's settings.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct SettingsChange {
    /// The harness.
    pub harness: Harness,
    /// Its settings file, from the project's root.
    pub file: &'static str,
    /// False if the file was already as wanted.
    pub changed: bool,
}

/// How much of the hook a harness's project settings have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Installation {
    /// None of it.
    Absent,
    /// Some of its events, so successes or failures go unrecorded.
    Partial,
    /// All of it, but the same file turns all hooks off.
    Disabled,
    /// All of it.
    Complete,
    /// The file cannot be read.
    Unknown,
}

/// Adds the hook to the settings of each harness in the project at `root`, keeping all else.
pub fn install(
    root: &Utf8Path,
    harnesses: &[Harness],
) -> Result<Vec<SettingsChange>, SettingsError> {
    edit(root, harnesses, Layout::add)
}

/// Removes what [`install`] added. A file with nothing else in it is deleted.
pub fn uninstall(
    root: &Utf8Path,
    harnesses: &[Harness],
) -> Result<Vec<SettingsChange>, SettingsError> {
    edit(root, harnesses, |layout, settings| {
        layout.remove(settings);
        Ok(())
    })
}

pub(crate) fn file_of(harness: Harness) -> &'static str {
    Layout::of(harness).file
}

pub(crate) fn installation(
    root: &Utf8Path,
    harness: Harness,
) -> Result<Installation, SettingsError> {
    let layout = Layout::of(harness);
    Ok(layout.installation(&SettingsFile::read(root.join(layout.file))?.settings))
}

/// Every file is read and every new one written out before the first is replaced.
fn edit(
    root: &Utf8Path,
    harnesses: &[Harness],
    change: impl Fn(&Layout, &mut Map<String, Value>) -> Result<(), String>,
) -> Result<Vec<SettingsChange>, SettingsError> {
    let (mut report, mut edited) = (Vec::new(), Vec::new());
    for harness in Harness::ALL.into_iter().filter(|harness| harnesses.contains(harness)) {
        let layout = Layout::of(harness);
        let mut file = SettingsFile::read(root.join(layout.file))?;
        let before = file.settings.clone();
        change(&layout, &mut file.settings)
            .map_err(|problem| SettingsError::Shape { path: file.path.clone(), problem })?;
        let changed = file.settings != before;
        report.push(SettingsChange { harness, file: layout.file, changed });
        edited.extend(changed.then_some(file));
    }
    let (spent, kept): (Vec<_>, Vec<_>) = edited.into_iter().partition(SettingsFile::is_spent);
    let staged: Vec<_> = kept.iter().map(SettingsFile::stage).collect::<Result<_, _>>()?;
    staged.into_iter().try_for_each(AtomicFile::commit)?;
    for file in spent {
        fs::remove_file(&file.path).map_err(WriteError::at(&file.path))?;
    }
    Ok(report)
}

struct SettingsFile {
    path: Utf8PathBuf,
    original: String,
    settings: Map<String, Value>,
}

impl SettingsFile {
    /// A missing or blank file has no settings.
    fn read(path: Utf8PathBuf) -> Result<Self, ReadError> {
        let original = match input::read_text(&path, MAX_SETTINGS_BYTES) {
            Err(error) if error.is_not_found() => String::new(),
            text => text?,
        };
        let settings = match original.trim() {
            "" => Map::new(),
            _ => json::from_slice(original.as_bytes()).map_err(ReadError::at(&path))?,
        };
        Ok(Self { path, original, settings })
    }

    fn is_spent(&self) -> bool {
        self.settings.keys().all(|key| key == "version") && !self.path.is_symlink()
    }

    fn stage(&self) -> Result<AtomicFile, WriteError> {
        let directory = self.path.parent().unwrap_or(&self.path);
        fs::create_dir_all(directory).map_err(WriteError::at(directory))?;
        let text = text::in_style_of(&self.original, &self.settings);
        AtomicFile::create_through_links(&self.path, Access::Shared)?
            .fill(&text.map_err(WriteError::at(&self.path))?)
    }
}
