//! Contracts, bundles, logs and reviews, kept in the git directory that all worktrees share.
//!
//! ```text
//! arm-review/logs/DIGEST.log              read-only copies
//! arm-review/bundles/ID.json              the bundles of recorded reviews
//! arm-review/issues/KEY/contract.json     KEY is the digest of the issue's id
//! arm-review/issues/KEY/review-N.json     N counts from 0
//! ```

use std::{
    fs::{self, File, Permissions},
    io,
    os::unix::fs::PermissionsExt,
};

use arm_core::{
    Digest, Timestamp,
    atomic::{self, Access, AtomicFile, WriteError},
    input::ReadError,
    json,
};
use arm_git::Repository;
use camino::{Utf8Path, Utf8PathBuf};
use serde::{Serialize, de::DeserializeOwned};
use tempfile::NamedTempFile;

use crate::{
    Assessment, Bundle, BundleId, Error, Gate, Judgement, Problem, Reason, RecordedReview, Result,
    Review, Terms, bundle::BUNDLE_LIMIT, gate::digest_of_file,
};

/// The reviews of one repository.
#[derive(Debug, Clone, Copy)]
pub struct Store<'r> {
    pub(crate) repo: &'r Repository,
}

/// An accepted assessment, now in the store.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Recorded {
    /// The review as the store has it.
    pub review: Review,
    /// Whether it was there already, so that nothing was written.
    pub is_duplicate: bool,
}

impl<'r> Store<'r> {
    /// The store of `repo`. It is created on the first write.
    pub fn new(repo: &'r Repository) -> Self {
        Self { repo }
    }

    /// The current contract of an issue.
    pub fn terms(&self, issue: &str) -> Result<Option<Terms>> {
        read_if_present(&self.issue_dir(issue).join("contract.json"))
    }

    /// The reviews of an issue, oldest first.
    pub fn reviews(&self, issue: &str) -> Result<Vec<RecordedReview>> {
        let nth = |number| read_if_present(&self.review_path(issue, number)).transpose();
        (0..).map_while(nth).collect()
    }

    /// Passes `assessment` through the [`Gate`], and keeps it with its bundle and log if it is
    /// accepted. `log` overrides the bundle's path to the log.
    pub fn record(
        &self,
        issue: &str,
        bundle: &Bundle,
        assessment: &Assessment,
        log: Option<&Utf8Path>,
        now: Timestamp,
    ) -> Result<Judgement<Recorded>> {
        let gate = Gate::new(bundle, Some(self.repo)).with_log(log);
        let Judgement { mut outcome, warnings } = gate.validate(assessment)?;
        if bundle.issue.id != issue {
            let message = format!("the bundle is for {}, not {issue}", bundle.issue.id);
            let mut problems = outcome.err().unwrap_or_default();
            problems.insert(0, Problem::new(Reason::WrongBundle, message));
            outcome = Err(problems);
        }
        let outcome = match outcome {
            Ok(review) => {
                // The review comes last, so that one on record always has its evidence.
                self.keep_evidence(bundle, gate.log_path())?;
                Ok(self.append(review, now)?)
            }
            Err(problems) => Err(problems),
        };
        Ok(Judgement { outcome, warnings })
    }

    fn keep_evidence(&self, bundle: &Bundle, log: Option<&Utf8Path>) -> Result<()> {
        let activity = bundle.activity.as_ref().map(|activity| activity.digest).zip(log);
        let gates = bundle.gate_runs().iter();
        let gates = gates.filter_map(|run| Some((run.output_hash()?, run.log_path())));
        for (digest, path) in gates.chain(activity) {
            if !self.log_path(digest).exists() {
                let source = File::open(path).map_err(ReadError::at(path))?;
                let copy = self.copy_log(source)?;
                if digest_of_file(copy.path())? != digest {
                    return Err(Error::LogChanged(path.to_owned()));
                }
                copy.keep_as(&self.log_path(digest))?;
            }
        }
        let path = self.bundle_path(bundle.bundle_id);
        if path.exists() { Ok(()) } else { write(&path, bundle) }
    }

    fn append(&self, mut review: Review, now: Timestamp) -> Result<Recorded> {
        let directory = self.issue_dir(&review.issue.id);
        // Two reviewers at once must each see the other's rating. Closing the file unlocks it.
        let _lock = fs::create_dir_all(&directory)
            .and_then(|()| File::open(&directory))
            .and_then(|file| file.lock().map(|()| file))
            .map_err(WriteError::at(&directory))?;
        let earlier: Vec<_> =
            self.reviews(&review.issue.id)?.into_iter().map(|it| it.review).collect();
        let fingerprint = review.attestation.result_fingerprint;
        if let Some(same) =
            earlier.iter().find(|it| it.attestation.result_fingerprint == fingerprint)
        {
            return Ok(Recorded { review: same.clone(), is_duplicate: true });
        }
        review.attestation = review.attestation.after(earlier.iter().map(|it| &it.attestation));
        let recorded = RecordedReview { recorded_at: now, review };
        write(&self.review_path(&recorded.review.issue.id, earlier.len()), &recorded)?;
        Ok(Recorded { review: recorded.review, is_duplicate: false })
    }

    pub(crate) fn set_terms(&self, issue: &str, terms: &Terms) -> Result<()> {
        write(&self.issue_dir(issue).join("contract.json"), terms)
    }

    /// Starts a copy of a log, which cannot be named until its digest is known.
    pub(crate) fn copy_log(&self, mut source: File) -> Result<LogCopy> {
        let directory = self.root().join("logs");
        let mut copy = || {
            fs::create_dir_all(&directory)?;
            let mut file = NamedTempFile::with_prefix_in(atomic::TEMP_PREFIX, &directory)?;
            io::copy(&mut source, file.as_file_mut())?;
            let path = file.path().to_owned().try_into().map_err(io::Error::other)?;
            Ok(LogCopy { file, path })
        };
        Ok(copy().map_err(WriteError::at(&directory))?)
    }

    pub(crate) fn log_path(&self, digest: Digest) -> Utf8PathBuf {
        self.root().join(format!("logs/{digest}.log"))
    }

    pub(crate) fn bundle_path(&self, id: BundleId) -> Utf8PathBuf {
        self.root().join(format!("bundles/{}.json", id.0))
    }

    fn review_path(&self, issue: &str, number: usize) -> Utf8PathBuf {
        self.issue_dir(issue).join(format!("review-{number}.json"))
    }

    /// An id may hold any character, and differ from another only in case, so it is hashed.
    fn issue_dir(&self, issue: &str) -> Utf8PathBuf {
        self.root().join(format!("issues/{}", Digest::of(issue)))
    }

    fn root(&self) -> Utf8PathBuf {
        self.repo.common_dir().join("arm-review")
    }
}

/// A copy of a log, which is deleted unless it is kept.
pub(crate) struct LogCopy {
    file: NamedTempFile,
    path: Utf8PathBuf,
}

impl LogCopy {
    pub(crate) fn path(&self) -> &Utf8Path {
        &self.path
    }

    pub(crate) fn keep_as(self, path: &Utf8Path) -> Result<(), WriteError> {
        let keep = || {
            self.file.as_file().set_permissions(Permissions::from_mode(0o400))?;
            self.file.as_file().sync_data()?;
            self.file.persist(path)?;
            Ok(())
        };
        keep().map_err(WriteError::at(path))
    }
}

fn read_if_present<T: DeserializeOwned>(path: &Utf8Path) -> Result<Option<T>> {
    match json::read(path, BUNDLE_LIMIT) {
        Err(error) if error.is_not_found() => Ok(None),
        read => Ok(Some(read?)),
    }
}

fn write(path: &Utf8Path, value: &impl Serialize) -> Result<()> {
    let bytes =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| json::to_pretty(value));
    let bytes = bytes.map_err(WriteError::at(path))?;
    Ok(AtomicFile::create(path, Access::Private)?.fill(&bytes)?.commit()?)
}
