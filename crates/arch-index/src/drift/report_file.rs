//! The file that holds the report of the latest scan.

use std::fs;

use arm_core::{
    atomic::{Access, AtomicFile, WriteError},
    input::MIB,
    json,
};
use camino::{Utf8Path, Utf8PathBuf};
use serde::de::IgnoredAny;

use super::{Drift, DriftOptions};
use crate::{Error, Project, Result, project::DRIFT_FILE, publish::absent_is_fine};

/// Where a scan's report goes.
#[derive(Debug, Clone)]
pub struct ReportFile {
    path: Utf8PathBuf,
    is_chosen: bool,
}

/// What tells a report from any other file.
#[derive(serde::Deserialize)]
struct Report {
    #[serde(rename = "gate")]
    _gate: IgnoredAny,
    #[serde(rename = "scopeLimit")]
    _scope_limit: IgnoredAny,
}

impl ReportFile {
    /// The file that the user has `chosen`, or else `.arch/DRIFT.json`. It cannot be an index or
    /// a pin: the project's, or one in `options`.
    pub fn new(
        project: &Project,
        chosen: Option<Utf8PathBuf>,
        options: &DriftOptions,
    ) -> Result<Self> {
        if let Some(real) = chosen.as_ref().and_then(|path| path.canonicalize_utf8().ok()) {
            let own = [project.index_path(), project.pin_path()];
            let mut inputs = own.iter().chain(&options.index).chain(&options.pin_file);
            if inputs.any(|input| input.canonicalize_utf8().is_ok_and(|input| input == real)) {
                return Err(Error::ReportOverInput(real));
            }
        }
        let is_chosen = chosen.is_some();
        let default = || project.own_arch_dir().map(|directory| directory.join(DRIFT_FILE));
        Ok(Self { path: chosen.map_or_else(default, Ok)?, is_chosen })
    }

    /// Where it is.
    pub fn path(&self) -> &Utf8Path {
        &self.path
    }

    /// Removes an earlier report. Call it before the scan, so that one that fails or is killed does
    /// not leave an old `NONE` to be read as its result. A chosen file that is no report stays.
    pub fn discard(&self) -> Result<()> {
        let path = match self.path.canonicalize_utf8() {
            Ok(real) if self.is_chosen => real,
            _ => self.path.clone(),
        };
        let is_report = || !self.is_chosen || json::read::<Report>(&path, 256 * MIB).is_ok();
        if path.is_file() && is_report() {
            absent_is_fine(fs::remove_file(&path)).map_err(WriteError::at(&path))?;
        }
        Ok(())
    }

    /// Writes the report.
    pub fn write(&self, drift: &Drift) -> Result<()> {
        let bytes = json::to_pretty(drift).map_err(WriteError::at(&self.path))?;
        if let Some(directory) = self.path.parent() {
            fs::create_dir_all(directory).map_err(WriteError::at(&self.path))?;
        }
        let create =
            if self.is_chosen { AtomicFile::create_through_links } else { AtomicFile::create };
        Ok(create(&self.path, Access::Shared)?.fill(&bytes)?.commit_unsynced()?)
    }
}
