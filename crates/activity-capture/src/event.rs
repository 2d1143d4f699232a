//! What a harness says about one shell command, in terms common to all.

use activity_index::ExitStatus;
use camino::Utf8PathBuf;

#[derive(Debug)]
pub(crate) struct Event {
    pub(crate) command: String,
    pub(crate) ending: Ending,
    pub(crate) output: String,
    pub(crate) place: Place,
    /// The ids of the session and of the tool call, if the harness has both.
    pub(crate) call: Option<(String, String)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Exited(i64),
    /// It failed, was interrupted or timed out, and no code was given.
    Failed,
    /// It goes on in the background.
    Running,
    /// Nothing says how it went.
    Unreported,
}

impl Ending {
    /// For a command that the harness says went wrong, whatever `code` its text claims.
    pub(crate) fn failure(code: Option<i64>) -> Self {
        code.filter(|&code| code != 0).map_or(Self::Failed, Self::Exited)
    }

    pub(crate) fn status(self) -> ExitStatus {
        match self {
            Self::Exited(code) => ExitStatus::Known(code),
            Self::Failed | Self::Running | Self::Unreported => ExitStatus::Unknown,
        }
    }
}

/// A directory, and what it has to do with the command.
#[derive(Debug)]
pub(crate) enum Place {
    /// The command started there.
    Start(Utf8PathBuf),
    /// The shell was there afterwards.
    End(Utf8PathBuf),
    /// It is one of several where the command may have run.
    Guess(Utf8PathBuf),
}

impl Place {
    pub(crate) fn directory(&self) -> &Utf8PathBuf {
        let (Self::Start(directory) | Self::End(directory) | Self::Guess(directory)) = self;
        directory
    }
}
