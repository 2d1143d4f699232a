//! Writing an index and all that is derived from it to `.arch/`, and advancing the pin.

mod evidence;
mod start;
mod transaction;

use arm_core::{
    CommitId, Timestamp, atomic,
    input::{self, MIB},
};
use schemars::JsonSchema;
use serde::Serialize;

use self::evidence::{EVIDENCE_FILE, Evidence};
pub use self::start::StartingPoint;
pub(crate) use self::transaction::absent_is_fine;
use crate::{
    Basis, Currency, Drift, DriftBaseline, Error, Index, Project, Result, SCOPE_LIMIT, Status,
    Validation,
    project::{DRIFT_FILE, INDEX_FILE},
    render,
};

const GITIGNORE_FILE: &str = ".gitignore";
/// The start of [`SCOPE_LIMIT`], by which it is known.
const SCOPE_WORDS: &str = "Structural drift only";

/// An index that is ready to be published, if it is valid.
#[derive(Debug, Clone)]
pub struct Draft {
    /// The index. Its pin and time do not matter.
    pub index: Index,
    /// The command that publishes it, as `ARCH-EVIDENCE.md` is to show it.
    pub command: String,
    /// The scan that led to it, for `ARCH-EVIDENCE.md`.
    pub drift: Option<Drift>,
    /// Further files for `.arch/`, such as `ANALYSIS.md`: each name and text.
    pub documents: Vec<(&'static str, String)>,
    /// What it was made from. With this, publishing refuses it once a commit or an edit has come.
    pub start: Option<StartingPoint>,
}

/// What came of publishing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "outcome", rename_all = "camelCase")]
pub enum Publication {
    /// The index is valid, and `.arch/` now holds it.
    Published {
        /// The commit that it describes.
        pin: CommitId,
        /// The names of the files written in `.arch/`: none if all were up to date.
        written: Vec<&'static str>,
    },
    /// The index is not valid, and nothing was written.
    Rejected(Validation),
}

/// A stamped index that has passed every check. Nothing else can be written, or move the pin.
struct Validated {
    index: Index,
    pin: CommitId,
    validation: Validation,
}

impl Draft {
    /// `index` alone, as published by `command`.
    pub fn new(index: Index, command: impl Into<String>) -> Self {
        Self { index, command: command.into(), drift: None, documents: Vec::new(), start: None }
    }
}

impl Project {
    /// Pins the draft to HEAD, validates it, and writes it with its derived files, the pin last.
    ///
    /// Where `.arch/` already holds this index and is current, it keeps its pin and time.
    pub fn publish(&self, draft: Draft, now: Timestamp) -> Result<Publication> {
        let Draft { mut index, command, drift, documents, start } = draft;
        let lock = self.lock()?;
        self.require_checked_out()?;
        let start = start.map_or_else(|| self.starting_point(), Ok)?;
        self.require_unchanged(&start)?;
        let previous = self.index().ok();
        if drift.is_none() {
            self.follow_rules(&mut index);
        }
        let (index, pin) = self.stamp(index, previous.as_ref(), start.head.clone(), now)?;
        let (json, validation) = self.checked_json(&index)?;
        if !validation.passed() {
            return Ok(Publication::Rejected(validation));
        }
        let valid = Validated { index, pin, validation };

        let mut files = documents;
        files.push((render::SVG_FILE, render::svg(&valid.index)));
        files.push((render::MARKDOWN_FILE, render::markdown(&valid.index)));
        files.extend(self.gitignore()?.map(|text| (GITIGNORE_FILE, text)));
        files.retain(|(name, text)| self.stored(name).as_ref() != Some(text));
        let is_new = previous.as_ref() != Some(&valid.index);
        let evidence = self.evidence(&valid, &command, drift)?;
        if is_new || !self.stored(EVIDENCE_FILE).is_some_and(|old| evidence.is_recorded_in(&old)) {
            files.push((EVIDENCE_FILE, evidence.to_string()));
        }
        if is_new {
            files.push((INDEX_FILE, json));
        }

        self.refuse_foreign_files(&files)?;
        self.require_unchanged(&start)?;
        let written = transaction::commit(self, &lock, &valid, files)?;
        Ok(Publication::Published { pin: valid.pin, written })
    }

    /// The index as JSON, and what the checks make of that text, which every later run must read.
    fn checked_json(&self, index: &Index) -> Result<(String, Validation)> {
        let json = index.to_json();
        let validation = match Index::parse(json.as_bytes()) {
            Ok(_) => self.validate(index)?,
            Err(violations) => Validation::unreadable(violations),
        };
        Ok((json, validation))
    }

    /// Writes an edited index and its pages. The pin stays, so that drift since then still shows.
    #[cfg(feature = "imports")]
    pub(crate) fn publish_under_same_pin(
        &self,
        lock: &crate::project::Lock,
        index: Index,
    ) -> Result<Result<Vec<&'static str>, Validation>> {
        let (json, validation) = self.checked_json(&index)?;
        if !validation.passed() {
            return Ok(Err(validation));
        }
        let valid = Validated { pin: self.pin(&index, &self.pin_path())?, index, validation };
        let mut files = vec![
            (render::SVG_FILE, render::svg(&valid.index)),
            (render::MARKDOWN_FILE, render::markdown(&valid.index)),
            (INDEX_FILE, json),
        ];
        files.retain(|(name, text)| self.stored(name).as_ref() != Some(text));
        self.refuse_foreign_files(&files)?;
        let mut written = transaction::commit(self, lock, &valid, files)?;
        written.retain(|name| *name != crate::project::PIN_FILE);
        Ok(Ok(written))
    }

    /// Validates the project's index, and records the result in `ARCH-EVIDENCE.md` alone.
    pub fn check(&self, command: &str) -> Result<Validation> {
        let _lock = self.lock()?;
        let validation = self.validate_file(&self.index_path())?;
        let directory = self.own_arch_dir()?;
        if directory.is_dir() {
            let status = self.status().map_err(|error| error.to_string());
            // The evidence is committed, so it names no place on this machine.
            let status = status.map_err(|reason| reason.replace(self.root().as_str(), "."));
            let evidence = Evidence { status, command, validation: &validation, scan: None };
            let text = evidence.to_string();
            if self.stored(EVIDENCE_FILE).as_ref() != Some(&text) {
                atomic::write(&directory.join(EVIDENCE_FILE), text.as_bytes())?;
            }
        }
        Ok(validation)
    }

    fn stamp(
        &self,
        mut index: Index,
        previous: Option<&Index>,
        head: CommitId,
        now: Timestamp,
    ) -> Result<(Index, CommitId)> {
        index.notes = Some(with_scope_limit(index.notes));
        if let Some(previous) = previous
            && let Ok(Status { currency: Currency::Current, pin, .. }) = self.status_of(previous)
        {
            index.pinned_commit = Some(pin.clone());
            index.pinned_tree = previous.pinned_tree;
            index.generated_at.clone_from(&previous.generated_at);
            if index == *previous && index.generated_at.is_some() && index.pinned_tree.is_some() {
                return Ok((index, pin));
            }
        }
        index.pinned_tree = Some(self.fingerprint(&head)?);
        index.pinned_commit = Some(head.clone());
        index.generated_at = Some(now.to_seconds());
        Ok((index, head))
    }

    fn evidence<'a>(
        &self,
        valid: &'a Validated,
        command: &'a str,
        drift: Option<Drift>,
    ) -> Result<Evidence<'a>> {
        let (Validated { index, pin, validation }, head) = (valid, self.head()?);
        let baseline = DriftBaseline::new(head.clone(), Basis::Pin);
        let drift = match drift {
            Some(drift) => drift,
            None => self.scan(index, pin.clone(), baseline, head.clone())?,
        };
        let tracked_files = self.git()?.index()?.files(self.prefix()).count();
        let status = Status { currency: Currency::Current, pin: pin.clone(), head };
        let scan = evidence::Scan { drift, ecosystem: &index.ecosystem, tracked_files };
        Ok(Evidence { status: Ok(status), command, validation, scan: Some(scan) })
    }

    /// Before anything was published here, a file with one of our names is a person's own, unless
    /// it has the words that all of ours carry.
    fn refuse_foreign_files(&self, files: &[(&'static str, String)]) -> Result<()> {
        if self.pin_path().exists() {
            return Ok(());
        }
        for (name, _) in
            files.iter().filter(|(name, _)| name.ends_with(".md") || name.ends_with(".svg"))
        {
            let path = self.arch_file(name);
            let is_ours = self
                .stored(name)
                .is_some_and(|text| text.contains(SCOPE_WORDS) || text.trim().is_empty());
            if path.is_file() && !is_ours {
                return Err(Error::ForeignFile(path));
            }
        }
        Ok(())
    }

    /// The user's `.gitignore` with the drift report added, unless it has it.
    fn gitignore(&self) -> Result<Option<String>> {
        let path = self.arch_file(GITIGNORE_FILE);
        // Git reads none through a symlink, and what one points at must not be copied in here.
        let is_file = path.symlink_metadata().is_ok_and(|found| found.is_file());
        let old = if is_file { input::read_text(&path, MIB)? } else { String::new() };
        let has_it = old.lines().any(|line| line.trim().trim_start_matches('/') == DRIFT_FILE);
        let gap = if old.is_empty() || old.ends_with('\n') { "" } else { "\n" };
        Ok((!has_it).then(|| format!("{old}{gap}{DRIFT_FILE}\n")))
    }

    /// The text of a file in `.arch/`, whichever line endings it was checked out with.
    fn stored(&self, name: &str) -> Option<String> {
        let text = input::read_text(&self.arch_file(name), Index::MAX_BYTES).ok()?;
        Some(text.replace("\r\n", "\n"))
    }
}

fn with_scope_limit(notes: Option<String>) -> String {
    match notes.filter(|notes| !notes.trim().is_empty()) {
        Some(notes) if notes.contains(SCOPE_WORDS) => notes,
        Some(notes) => format!("{notes} {SCOPE_LIMIT}"),
        None => SCOPE_LIMIT.to_owned(),
    }
}
