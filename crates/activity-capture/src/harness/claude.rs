//! Claude Code: a code for failures, and a success event that mostly means 0.

use serde_json::Value;

use super::payload::{Payload, as_output, code};
use crate::{
    event::{Ending, Event, Place},
    line,
};

/// Programs whose exit 1 the harness reports as a success.
const TOLERATED: &[&str] = &["grep", "egrep", "fgrep", "rg", "find", "diff", "test", "["];
const TOLERATED_GIT: &[&str] = &["diff", "grep"];
const TOLERATED_IN_POWERSHELL: &[&str] = &["findstr", "where", "fc", "robocopy"];

pub(super) fn event(payload: &Value) -> Option<Event> {
    if !matches!(payload.text("tool_name"), "Bash" | "PowerShell") {
        return None;
    }
    let (ending, output) = match payload.text("hook_event_name") {
        "PostToolUse" => success(payload),
        "PostToolUseFailure" => failure(payload),
        _ => return None,
    };
    let cwd = payload.text("cwd").into();
    Some(Event {
        command: payload["tool_input"].text("command").to_owned(),
        ending,
        output,
        // A subagent's `cd` does not last.
        place: if payload.has("agent_id") { Place::Start(cwd) } else { Place::End(cwd) },
        call: payload.call("session_id"),
    })
}

fn failure(payload: &Value) -> (Ending, String) {
    let error = as_output(&payload["error"]);
    let (first, rest) = error.split_once('\n').unwrap_or((&error, ""));
    match first.trim_end_matches('\r').strip_prefix("Exit code ").and_then(code) {
        Some(code) if !payload.has("is_interrupt") => {
            (Ending::failure(Some(code)), rest.to_owned())
        }
        _ => (Ending::Failed, error),
    }
}

fn success(payload: &Value) -> (Ending, String) {
    let (input, response) = (&payload["tool_input"], &payload["tool_response"]);
    if !response["stdout"].is_string() {
        return (Ending::Unreported, as_output(response));
    }
    let in_background = ["backgroundTaskId", "backgroundedByUser", "timedOutAfterMs"];
    let ending = if response.has("interrupted") {
        Ending::Failed
    } else if input.has("run_in_background") || in_background.iter().any(|key| response.has(key)) {
        Ending::Running
    } else if response.has("returnCodeInterpretation")
        || may_end_tolerated(input.text("command"), payload.text("tool_name") == "PowerShell")
    {
        Ending::Unreported
    } else {
        Ending::Exited(0)
    };
    (ending, response.joined(&["stdout", "stderr"]))
}

/// Whether the line's last simple command is one whose failure would have arrived as a success.
fn may_end_tolerated(command: &str, is_powershell: bool) -> bool {
    if !is_powershell && let Some(words) = line::last_command(command) {
        return is_tolerated(&words, &[]);
    }
    // Without a parse, quotes and brackets hide which piece between operators is the last command.
    let command = command.to_ascii_lowercase().replace(">&", ">");
    let doubtful = if command.contains(['"', '\'', '(', '{', '#']) { usize::MAX } else { 1 };
    let pieces = command.rsplit(['|', ';', '&', '\n', '(', ')', '{', '}']);
    pieces.filter(|piece| !piece.trim().is_empty()).take(doubtful).any(|piece| {
        let words = piece.split_whitespace().map(|word| word.trim_matches(['"', '\'']));
        is_tolerated(&words.collect::<Vec<_>>(), TOLERATED_IN_POWERSHELL)
    })
}

fn is_tolerated(words: &[impl AsRef<str>], also: &[&str]) -> bool {
    let mut words = words.iter().map(AsRef::as_ref);
    let name = words.next().and_then(|path| path.rsplit(['/', '\\']).next()).unwrap_or_default();
    match name.trim_end_matches(".exe") {
        "git" => git_subcommand(words).is_some_and(|name| TOLERATED_GIT.contains(&name)),
        program => TOLERATED.contains(&program) || also.contains(&program),
    }
}

fn git_subcommand<'a>(mut args: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    loop {
        match args.next()? {
            "-C" | "-c" | "--git-dir" | "--work-tree" => args.next()?,
            option if option.starts_with('-') => continue,
            subcommand => return Some(subcommand),
        };
    }
}
