//! Logging a command that a harness reports.

use std::{error::Error, io::Read, sync::mpsc, thread};

use activity_index::Entry;
use arm_core::{Digest, Timestamp, input, redact::redact};
use arm_git::{Repository, Snapshot};
use camino::Utf8Path;

use crate::{
    Failure, Harness, Invocation, Logged, MAX_PAYLOAD_BYTES, RecordError, Recorder,
    draft::Draft,
    event::{Ending, Event, Place},
    excerpt::Excerpter,
    journal::Journal,
    line::{self, Route},
    log_file::LogFile,
    recorder::{Destination, is_disabled, real_path, with_causes, within},
};

impl Recorder {
    /// Logs the command in the `payload` of the hook that was installed for `harness`, in the
    /// worktree that the payload names.
    ///
    /// A failure is also noted for [`diagnose`](crate::diagnose): in that worktree or, if it is not
    /// known, in the one around `own_directory`.
    pub fn hook(
        &self,
        harness: Harness,
        payload: impl Read,
        own_directory: &Utf8Path,
    ) -> Result<Logged, RecordError> {
        let at = (self.clock)();
        let (sender, event) = read(harness, payload).inspect_err(|error| {
            note_failure(own_directory, Some(harness), at, &with_causes(error));
        })?;
        let Some(event) = event else { return Ok(Logged::NothingToLog) };
        let repo = worktree_of(&event).inspect_err(|error| {
            note_failure(own_directory, Some(sender), at, &with_causes(error));
        })?;
        let Some(repo) = repo else { return Ok(Logged::NothingToLog) };
        if is_disabled(&repo) {
            return Ok(Logged::Disabled);
        }
        // Whatever stops this note stops the entry too, and is reported for that.
        let _ = Journal::in_git_dir(repo.git_dir()).note_fired(sender, at);
        self.log_event(&repo, &event).inspect_err(|error| {
            note_failure(repo.work_dir(), Some(sender), at, &with_causes(error));
        })
    }

    /// Notes for [`diagnose`](crate::diagnose), in the worktree around `directory`, that a hook
    /// failed before or outside [`hook`](Self::hook), as with a wrong command line.
    pub fn note_hook_failure(&self, directory: &Utf8Path, message: &str) {
        note_failure(directory, None, (self.clock)(), message);
    }

    fn log_event(&self, repo: &Repository, event: &Event) -> Result<Logged, RecordError> {
        let destination = Destination::of(repo);
        if was_logged_by_run(event, &destination) {
            return Ok(Logged::Already);
        }
        let reported = within(repo, &real_path(event.place.directory())?)?;
        let start = match event.place {
            Place::Start(_) => Some(reported.clone()),
            Place::End(_) => line::start_before(&event.command, &reported),
            Place::Guess(_) => None,
        };
        let content = match start {
            Some(_) => self.snapshot_in_time(repo),
            None => Err("the payload does not show which worktree did the work".into()),
        };
        let mut output = Excerpter::default();
        output.push(event.output.as_bytes());
        let command = &redact(&event.command).text;
        let route = Route::of(command, start.unwrap_or(reported), repo, self.home.as_deref());
        let draft = Draft { command, exit: event.ending.status(), output: output.finish(), route };
        let entry = draft.into_entry(repo, content.as_ref().ok(), (self.clock)())?;
        let call_id = event.call.as_ref().map(|call| call_id(call, &entry));
        let logged = destination.append(Entry { call_id, ..entry })?;
        content.map(|_| logged).map_err(RecordError::NoTree)
    }

    /// A scan that is too slow, perhaps stuck in a filter, is left behind on its own thread.
    fn snapshot_in_time(
        &self,
        repo: &Repository,
    ) -> Result<Snapshot, Box<dyn Error + Send + Sync>> {
        let (sender, receiver) = mpsc::channel();
        let repo = repo.clone();
        thread::Builder::new().spawn(move || sender.send(repo.snapshot(None)).ok())?;
        let too_slow = |_| {
            format!(
                "the worktree was not read within {:?}; ignore or commit large untracked files, \
                 or use `activity-index run`",
                self.hook_patience
            )
        };
        Ok(receiver.recv_timeout(self.hook_patience).map_err(too_slow)??)
    }
}

fn read(harness: Harness, payload: impl Read) -> Result<(Harness, Option<Event>), RecordError> {
    let bytes = input::read_stream(payload, MAX_PAYLOAD_BYTES).map_err(RecordError::Input)?;
    Ok(harness.read(&bytes)?)
}

fn worktree_of(event: &Event) -> Result<Option<Repository>, RecordError> {
    let directory = event.place.directory();
    if directory.is_relative() {
        return Err(RecordError::NoDirectory);
    }
    Ok(Repository::discover(directory)?)
}

/// Whether the line's only work was done through `run`, and the log shows all that the harness
/// knows of it. It does not if `run` was killed outright or never started.
fn was_logged_by_run(event: &Event, destination: &Destination) -> bool {
    let Some(wrapped) = line::wrapped_commands(&event.command) else { return false };
    let Ok(log) = destination.open() else { return false };
    let mut latest = wrapped.iter().filter_map(|run| latest_entry(run, &log));
    match event.ending {
        Ending::Exited(0) | Ending::Running => true,
        Ending::Unreported => latest.next().is_some(),
        Ending::Exited(_) | Ending::Failed => latest.any(|entry| !entry.exit.is_success()),
    }
}

fn latest_entry(run: &Invocation, log: &LogFile) -> Option<Entry> {
    let command = run.logged_as();
    // `run` logs `$HOME` or `*.py` as the shell expanded it, so only the words before must match.
    let literal =
        command.find(['$', '`', '*', '?', '[', '{', '~']).and_then(|at| command[..at].rfind(' '));
    let found = match literal {
        Some(end) => log.latest_starting("command", &command[..=end]),
        None => log.latest_with("command", &command),
    };
    found.ok().flatten()
}

/// Some models number their calls afresh in each turn, so the id alone could hide another command.
fn call_id((session, call): &(String, String), entry: &Entry) -> String {
    format!("{:.24}", Digest::of(format!("{session}\0{call}\0{}\0{}", entry.exit, entry.command)))
}

fn note_failure(directory: &Utf8Path, harness: Option<Harness>, at: Timestamp, message: &str) {
    let Ok(Some(repo)) = Repository::discover(directory) else { return };
    let message = redact(message).text;
    let message = message[..message.floor_char_boundary(1024)].to_owned();
    if !is_disabled(&repo) {
        // A hook has nowhere else to report to.
        let _ = Journal::in_git_dir(repo.git_dir()).note_failure(&Failure { at, harness, message });
    }
}
