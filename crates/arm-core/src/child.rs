//! Running a program as if nothing stood between it and the caller, while seeing its output.
//!
//! ```
//! use std::process::Command;
//!
//! let mut command = Command::new("sh");
//! command.args(["-c", "echo checked; exit 3"]);
//! let mut seen = Vec::new();
//! let finished = arm_core::child::run(command, |bytes| seen.extend_from_slice(bytes))?;
//! assert_eq!((finished.status(), seen.as_slice()), (3, &b"checked\n"[..]));
//! # Ok::<(), arm_core::child::ChildError>(())
//! ```

mod relay;
mod signals;

use std::{
    io,
    os::unix::process::ExitStatusExt,
    process::{Child, Command, ExitStatus},
    thread,
};

use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

pub use self::signals::survive_file_size_limit;
use self::{relay::Relays, signals::Forwarder};

/// A program that could not be started or waited for.
#[derive(Debug, thiserror::Error)]
#[error("cannot run {program}")]
pub struct ChildError {
    /// The program, as it was named.
    pub program: String,
    /// The cause.
    pub source: io::Error,
}

impl ChildError {
    /// The status that a shell gives: 127 for a program that does not exist, and otherwise 126.
    pub fn status(&self) -> u8 {
        if self.source.kind() == io::ErrorKind::NotFound { 127 } else { 126 }
    }
}

/// A program that has ended.
///
/// While this value lives, the signals that were being forwarded have no effect, so a repeated
/// `SIGTERM` cannot stop the caller from recording what happened.
#[derive(Debug)]
pub struct Finished {
    exit: ExitStatus,
    lost_output: Option<io::Error>,
    forwarder: Forwarder,
}

impl Finished {
    /// The program's exit code, or 128 plus the signal that killed it.
    pub fn status(&self) -> u8 {
        let code = self.exit.code().or(self.exit.signal().map(|signal| 128 + signal));
        code.and_then(|code| code.try_into().ok()).unwrap_or(u8::MAX)
    }

    /// The program's exit code. `None` if a signal killed it.
    pub fn exit_code(&self) -> Option<i32> {
        self.exit.code()
    }

    /// Why some output could not be passed on, as on a full disk. A closed pipe does not count.
    pub fn lost_output(&self) -> Option<&io::Error> {
        self.lost_output.as_ref()
    }

    /// The [`status`](Self::status) for a wrapper to exit with, as its last step.
    ///
    /// If Ctrl-C killed the program, it kills this process too, instead of returning: a shell
    /// stops a script or loop only when its own child died of the interrupt.
    pub fn pass_on(mut self) -> u8 {
        self.forwarder.die_of_keyboard(self.exit.signal());
        self.status()
    }
}

/// Runs `command` to its end, in constant memory.
///
/// It reads this process's stdin. What it prints is copied at once to this process's stdout and
/// stderr, and given to `tap`, where the two streams are merged by whole lines. Signals that ask
/// this process to stop are sent on to it. Output of processes that it leaves in the background
/// keeps flowing after the return, but is not tapped.
pub fn run(command: Command, mut tap: impl FnMut(&[u8])) -> Result<Finished, ChildError> {
    let program = command.get_program().to_string_lossy().into_owned();
    supervise(command, &mut tap).map_err(|source| ChildError { program, source })
}

fn supervise(mut command: Command, tap: &mut dyn FnMut(&[u8])) -> io::Result<Finished> {
    let relays = Relays::attach(&mut command)?;
    let (ended, running) = io::pipe()?;
    let mut forwarder = Forwarder::new()?;
    let mut child = command.spawn()?;
    // It holds the write ends of the pipes, which would otherwise never report their end.
    drop(command);

    let pid = Pid::from_child(&child);
    let forwarding = forwarder.handle();
    let lost_output = thread::scope(|scope| {
        scope.spawn(|| forwarder.forward_to(pid));
        scope.spawn(|| {
            wait_without_reaping(&child);
            forwarding.close();
            drop(running);
        });
        relays.copy_until(&ended, tap).err()
    });
    Ok(Finished { exit: child.wait()?, lost_output, forwarder })
}

/// Until it is reaped, the child's id cannot pass to a process that a late signal would then hit.
fn wait_without_reaping(child: &Child) {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
    // `Child::wait` meets and reports any failure again.
    let _ = rustix::io::retry_on_intr(|| waitid(WaitId::Pid(Pid::from_child(child)), options));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shell(script: &str) -> (u8, String) {
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        let mut seen = Vec::new();
        let finished = run(command, |bytes| seen.extend_from_slice(bytes)).unwrap();
        (finished.status(), String::from_utf8(seen).unwrap())
    }

    #[test]
    fn a_signal_gives_the_status_that_a_shell_would() {
        assert_eq!(shell("printf partial; kill -KILL $$"), (137, "partial".to_owned()));
    }

    #[test]
    fn a_missing_program_is_named() {
        let error = run(Command::new("no-such-program"), |_| ()).unwrap_err();
        assert_eq!((error.status(), error.to_string()), (127, "cannot run no-such-program".into()));
    }
}
