//! Codex CLI: one event for success and failure, with nothing to tell them apart.

use serde_json::Value;

use super::payload::{Payload, as_output};
use crate::event::{Ending, Event, Place};

pub(super) fn event(payload: &Value) -> Option<Event> {
    let is_shell = matches!(payload.text("tool_name"), "Bash" | "shell" | "local_shell");
    (is_shell && payload.text("hook_event_name") == "PostToolUse").then(|| Event {
        command: payload["tool_input"].text("command").to_owned(),
        ending: Ending::Unreported,
        output: as_output(&payload["tool_response"]),
        place: Place::Start(payload.text("cwd").into()),
        call: payload.call("session_id"),
    })
}
