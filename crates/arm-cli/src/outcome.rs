//! The one place that picks an exit status.

use std::{io::Write, process::ExitCode};

use crate::{Output, error};

/// How a command ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// Exit 0.
    Passed,
    /// Exit 1: the input was checked and is not acceptable.
    Rejected,
    /// Exit 2, after the command has itself reported what it could not do.
    Incomplete,
    /// The exit status of a wrapped program.
    Forwarded(u8),
}

impl Outcome {
    /// [`Passed`](Self::Passed) or [`Rejected`](Self::Rejected).
    pub fn passed_if(passed: bool) -> Self {
        if passed { Self::Passed } else { Self::Rejected }
    }
}

/// Runs the body of `main`. An error is printed with its causes and exits 2.
pub fn run(command: impl FnOnce(&mut Output) -> anyhow::Result<Outcome>) -> ExitCode {
    let mut out = Output::stdout();
    let result = command(&mut out);
    let flushed = out.flush();
    let outcome = result.and_then(|outcome| Ok(flushed.map(|()| outcome)?));
    ExitCode::from(match outcome {
        Ok(Outcome::Passed) => 0,
        Ok(Outcome::Rejected) => 1,
        Ok(Outcome::Incomplete) => 2,
        Ok(Outcome::Forwarded(status)) => status,
        Err(cause) => {
            error(format_args!("{cause:#}"));
            2
        }
    })
}
