//! A recorded review as a directory that another machine can check.

use std::{
    fs::{self, File},
    io,
};

use arm_core::{
    Digest,
    atomic::{Access, AtomicFile, TEMP_PREFIX, WriteError},
    input::ReadError,
    json,
};
use camino::Utf8Path;
use serde::Serialize;

use crate::{Bundle, Error, Result, Review, Store, gate::digest_of_file};

pub(crate) const ATTESTATION: &str = "attestation.json";
pub(crate) const BUNDLE: &str = "bundle.json";
pub(crate) const ASSESSMENT: &str = "assessment.json";
/// Not `*.log`, which most repositories ignore, so that an export can be committed whole.
pub(crate) const ACTIVITY: &str = "activity.jsonl";
/// The delivered commit as git stores it. It proves the delivered tree after a squash merge.
pub(crate) const HEAD_COMMIT: &str = "head-commit.txt";

pub(crate) fn gate_log_name(digest: Digest) -> String {
    format!("gate-{digest}.txt")
}

/// Whether an export may hold a file called `name`.
pub(crate) fn is_export_file(name: &str) -> bool {
    let gate = name.strip_prefix("gate-").and_then(|rest| rest.strip_suffix(".txt"));
    [ATTESTATION, BUNDLE, ASSESSMENT, ACTIVITY, HEAD_COMMIT].contains(&name)
        || gate.is_some_and(|digest| digest.parse::<Digest>().is_ok())
}

impl Store<'_> {
    /// Writes the latest review of an issue to `directory` for [`check`](crate::check), and
    /// returns it. An earlier export there is replaced.
    pub fn export(&self, issue: &str, directory: &Utf8Path) -> Result<Review> {
        let latest = self.reviews(issue)?.pop();
        let review = latest.ok_or_else(|| Error::NoReview(issue.to_owned()))?.review;
        let mut bundle = Bundle::read(&self.bundle_path(review.attestation.bundle_id))?;
        let gates = bundle.gate_runs().iter().filter_map(|run| run.output_hash());
        let mut logs: Vec<_> = gates.map(|digest| (gate_log_name(digest), digest)).collect();
        if let Some(activity) = &mut bundle.activity {
            activity.log_path = ACTIVITY.into();
            logs.push((ACTIVITY.to_owned(), activity.digest));
        }

        let mut export = Draft::new(directory)?;
        // First, so that even an interrupted export is known as one and can be replaced.
        export.add_json(ATTESTATION, &review.attestation)?;
        export.add_json(BUNDLE, &bundle)?;
        export.add_json(ASSESSMENT, &review.assessment)?;
        if let Some(commit) = self.repo.commit_object(&bundle.delivery.head_sha)? {
            export.add(HEAD_COMMIT, &commit[..])?;
        }
        for (name, digest) in logs {
            let path = self.log_path(digest);
            if digest_of_file(&path)? != digest {
                return Err(Error::LogChanged(path));
            }
            export.add(&name, File::open(&path).map_err(ReadError::at(&path))?)?;
        }
        export.commit()?;
        Ok(review)
    }
}

/// Files that appear only once all of them are written.
struct Draft<'a> {
    directory: &'a Utf8Path,
    replaces_export: bool,
    files: Vec<AtomicFile>,
}

impl<'a> Draft<'a> {
    fn new(directory: &'a Utf8Path) -> Result<Self> {
        fs::create_dir_all(directory).map_err(WriteError::at(directory))?;
        remove_leftovers(directory).map_err(WriteError::at(directory))?;
        let earlier = json::read::<crate::Attestation>(&directory.join(ATTESTATION), 1 << 20);
        Ok(Self { directory, replaces_export: earlier.is_ok(), files: Vec::new() })
    }

    fn add(&mut self, name: &str, mut content: impl io::Read) -> Result<()> {
        let path = self.directory.join(name);
        if !self.replaces_export && path.symlink_metadata().is_ok() {
            return Err(Error::WouldOverwrite(path));
        }
        let mut file =
            io::BufWriter::with_capacity(1 << 18, AtomicFile::create(&path, Access::Shared)?);
        let written = io::copy(&mut content, &mut file).and_then(|_| Ok(file.into_inner()?));
        self.files.push(written.map_err(WriteError::at(&path))?);
        Ok(())
    }

    fn add_json(&mut self, name: &str, value: &impl Serialize) -> Result<()> {
        self.add(name, &json::to_pretty(value).map_err(WriteError::at(name.into()))?[..])
    }

    fn commit(self) -> Result<(), WriteError> {
        self.files.into_iter().try_for_each(AtomicFile::commit)
    }
}

/// What a killed export left half-written would be committed with the next one, and fail its check.
fn remove_leftovers(directory: &Utf8Path) -> io::Result<()> {
    for entry in fs::read_dir(directory)? {
        let entry = entry?;
        if entry.file_name().to_string_lossy().starts_with(TEMP_PREFIX) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}
