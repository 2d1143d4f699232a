//! One logged command, whole.

use std::ops::Not;

use arm_core::TreeId;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::ExitStatus;

/// One line of an activity log: a command and how it ended.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Entry {
    /// When the entry was written, as RFC 3339 in UTC.
    #[serde(default)]
    pub timestamp: String,
    /// The shell line. It is never blank.
    pub command: String,
    /// How it ended.
    #[serde(flatten, serialize_with = "ExitFields::write")]
    #[schemars(with = "ExitFields")]
    pub exit: ExitStatus,
    /// The worktree's HEAD when it ended.
    #[serde(default)]
    pub head_sha: String,
    /// The SHA-256 of all its output, before any redaction or cut.
    #[serde(default)]
    pub output_hash: String,
    /// All of a short output, or the start of a long one.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub output_head: String,
    /// The end of a long output.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub output_tail: String,
    /// The git tree that `git add -A` would have given when it ended; null if that could not be
    /// worked out.
    #[serde(default, skip_serializing_if = "Tree::is_not_recorded")]
    #[schemars(with = "Option<TreeId>")]
    pub tree: Tree,
    /// The first few untracked files in that tree.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub untracked: Vec<String>,
    /// The first few paths for which that tree may not show what the command ran on: they changed
    /// while it ran, or have edits that `git add` does not take, as inside a submodule. An entry
    /// with any proves nothing about the tree.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unsettled: Vec<String>,
    /// Whether `command` is only the start of a longer line.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub command_cut: bool,
    /// Whether the shell ran the line with `pipefail` set.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub pipefail: bool,
    /// Where the line started, relative to the worktree's root. Absent for the root itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cwd: Option<String>,
    /// The worktree's root as the command spells it, if the command goes there by an absolute path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub root: Option<String>,
    /// Names the harness's tool call, so that one delivered twice is logged once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call_id: Option<String>,
}

impl Entry {
    /// The entry as a line of the log, with its newline.
    pub fn to_line(&self) -> std::io::Result<Vec<u8>> {
        let mut line = serde_json::to_vec(self)?;
        line.push(b'\n');
        Ok(line)
    }
}

/// The content that a command ran on.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum Tree {
    /// The field is absent: this writer does not record trees.
    #[default]
    NotRecorded,
    /// The field is null, or not a tree id: the writer tried, and could not tell.
    Unknown,
    /// The tree that `git add -A` would have given.
    Known(TreeId),
}

impl Tree {
    fn is_not_recorded(&self) -> bool {
        *self == Self::NotRecorded
    }
}

#[derive(Serialize, JsonSchema)]
struct ExitFields {
    /// The exit code. It means nothing unless `exit_code_known` is true.
    #[serde(default)]
    exit_code: i64,
    /// Whether an exit code was reported.
    #[serde(default)]
    exit_code_known: bool,
}

impl ExitFields {
    fn write<S: Serializer>(exit: &ExitStatus, serializer: S) -> Result<S::Ok, S::Error> {
        let code = exit.code();
        Self { exit_code: code.unwrap_or(0), exit_code_known: code.is_some() }.serialize(serializer)
    }
}
