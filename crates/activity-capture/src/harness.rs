//! The agent harnesses, each an adapter from its payloads to one [`Event`].

mod claude;
mod codex;
mod copilot;
mod cursor;
mod gemini;
mod payload;

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::payload::Payload;
pub use self::payload::{MAX_PAYLOAD_BYTES, PayloadError};
use crate::event::Event;

/// A program that runs an agent's commands and can call a hook after each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Harness {
    /// Claude Code.
    Claude,
    /// OpenAI Codex CLI. It reports no exit codes.
    Codex,
    /// Gemini CLI.
    Gemini,
    /// Cursor. It reports no exit code for a failure.
    Cursor,
    /// GitHub Copilot CLI.
    Copilot,
}

impl Harness {
    /// Every harness.
    pub const ALL: [Self; 5] =
        [Self::Claude, Self::Codex, Self::Gemini, Self::Cursor, Self::Copilot];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Claude => "claude",
            Self::Codex => "codex",
            Self::Gemini => "gemini",
            Self::Cursor => "cursor",
            Self::Copilot => "copilot",
        }
    }

    /// The harness of that [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|harness| harness.name() == name)
    }

    /// Who sent a payload to the hook that was installed for `self`. Cursor and Copilot run Claude
    /// Code's hooks too, and under its rules their failures would read as passes.
    fn sender_of(self, payload: &Value) -> Self {
        let event = payload.text("hook_event_name");
        let response = &payload["tool_response"];
        if payload.has("cursor_version") || payload.has("workspace_roots") {
            Self::Cursor
        } else if payload.has("toolName") || payload.has("tool_result") {
            Self::Copilot
        } else if event == "AfterTool" {
            Self::Gemini
        } else if payload.has("turn_id") && (response.is_string() || self == Self::Codex) {
            Self::Codex
        } else if event == "PostToolUseFailure" && !payload.has("tool_use_id") {
            if payload.has("timestamp") { Self::Copilot } else { self }
        } else if event == "PostToolUseFailure" || response["interrupted"].is_boolean() {
            Self::Claude
        } else {
            self
        }
    }

    /// The sender of a payload, and the shell command that it reports, if it reports one.
    pub(crate) fn read(self, payload: &[u8]) -> Result<(Self, Option<Event>), PayloadError> {
        let payload = payload::parse(payload)?;
        let sender = self.sender_of(&payload);
        let event = match sender {
            Self::Claude => claude::event(&payload),
            Self::Codex => codex::event(&payload),
            Self::Gemini => gemini::event(&payload),
            Self::Cursor => cursor::event(&payload),
            Self::Copilot => copilot::event(&payload),
        };
        Ok((sender, event.filter(|event| !event.command.trim().is_empty())))
    }
}

impl fmt::Display for Harness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
