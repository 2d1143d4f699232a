//! The recorder, and the log of one worktree that it writes to.

use std::{error::Error, io, iter, time::Duration};

use activity_index::{Entry, LOG_FILE_NAME};
use arm_core::{RepoPath, Timestamp, atomic::WriteError};
use arm_git::Repository;
use camino::{Utf8Path, Utf8PathBuf};

use crate::{PayloadError, log_file::LogFile, spool::Spool};

/// The git setting that turns recording off.
pub(crate) const KILL_SWITCH: &str = "armature.disable-activity-logging";

/// Logs commands that it [runs](Self::run) or that a harness [reports](Self::hook).
#[derive(Debug, Clone)]
pub struct Recorder {
    /// Gives each entry its time.
    pub clock: fn() -> Timestamp,
    /// How long a hook waits for the worktree's tree id before it logs the entry without one.
    pub hook_patience: Duration,
    /// What `~` stands for in a command. Without it, a review takes `cd ~/project` to leave the
    /// worktree.
    pub home: Option<Utf8PathBuf>,
}

impl Default for Recorder {
    fn default() -> Self {
        Self { clock: Timestamp::now, hook_patience: Duration::from_secs(2), home: None }
    }
}

/// What became of a command's entry.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Logged {
    /// It is in the log.
    Appended,
    /// It was there already: the call was delivered twice, or `run` had logged the command.
    Already,
    /// Git configuration turns recording off.
    Disabled,
    /// The payload is not about a shell command that ran in a git worktree.
    NothingToLog,
}

/// Why a command is not in the log, or not in full.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    /// The hook's input could not be read, or is past the limit.
    #[error("cannot read the payload")]
    Input(#[source] io::Error),
    /// The hook's input is not a payload.
    #[error(transparent)]
    Payload(#[from] PayloadError),
    /// The payload has no absolute directory.
    #[error("the payload does not say where the command ran")]
    NoDirectory,
    /// The directory where the command ran cannot be used.
    #[error("cannot open {path}")]
    Directory {
        /// The directory.
        path: Utf8PathBuf,
        /// The cause.
        source: io::Error,
    },
    /// There is no repository, or it cannot be read.
    #[error(transparent)]
    Git(#[from] arm_git::Error),
    /// The entry could be neither appended nor kept for later.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// The log could not be written. The next hook or `run` that can write it appends the entry.
    #[error("the entry is kept for the next hook or run to append")]
    Spooled(#[source] WriteError),
    /// The entry is in the log, with `tree: null`.
    #[error("the entry has no tree id")]
    NoTree(#[source] Box<dyn Error + Send + Sync>),
}

/// An error and its causes on one line.
pub(crate) fn with_causes(error: &dyn Error) -> String {
    let causes = iter::successors(Some(error), |&error| error.source());
    causes.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

pub(crate) fn real_path(path: &Utf8Path) -> Result<Utf8PathBuf, RecordError> {
    path.canonicalize_utf8().map_err(|source| RecordError::Directory { path: path.into(), source })
}

/// The real path `directory`, from the top of the worktree. With `core.worktree` set, a directory
/// can lead to a repository without being part of it.
pub(crate) fn within(repo: &Repository, directory: &Utf8Path) -> Result<RepoPath, arm_git::Error> {
    repo.relative(directory).ok_or_else(|| arm_git::Error::NotARepository(directory.to_owned()))
}

/// An unreadable setting leaves recording on.
pub(crate) fn is_disabled(repo: &Repository) -> bool {
    matches!(repo.config_bool(KILL_SWITCH), Ok(Some(true)))
}

/// A worktree's log, and the entries that wait for it.
pub(crate) struct Destination {
    pub(crate) path: Utf8PathBuf,
    pub(crate) spool: Spool,
}

impl Destination {
    pub(crate) fn of(repo: &Repository) -> Self {
        let path = repo.git_dir().join(LOG_FILE_NAME);
        Self { spool: Spool::of(&path), path }
    }

    /// Locks the log and brings it up to date.
    pub(crate) fn open(&self) -> io::Result<LogFile> {
        let mut log = LogFile::lock(&self.path)?;
        self.spool.deliver(&mut log)?;
        Ok(log)
    }

    /// Appends `entry`, unless its call is in the log.
    pub(crate) fn append(&self, entry: Entry) -> Result<Logged, RecordError> {
        let appended = self.open().and_then(|mut log| match &entry.call_id {
            Some(id) if log.has_call(id)? => Ok(Logged::Already),
            _ => log.append(&entry.to_line()?).map(|()| Logged::Appended),
        });
        appended.map_err(WriteError::at(&self.path)).map_err(|error| match self.spool.keep(entry) {
            Ok(()) => RecordError::Spooled(error),
            Err(_) => RecordError::Write(error),
        })
    }
}
