//! What the index says about one entry.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Category, EntryId, EntryRef, ExitStatus, Head};

const COMMAND_CHARS: usize = 100;

/// One entry of the index. It leads to the raw entry, and cannot be cited in its place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Row<'a> {
    /// The entry's line number in the log, from 0.
    pub id: EntryId,
    /// The first 100 characters of its command.
    #[schemars(length(min = 1, max = COMMAND_CHARS))]
    pub command: &'a str,
    /// How it ended.
    pub exit_status: ExitStatus,
    /// Whether it was logged at the delivered commit.
    pub head_anchor: bool,
    /// What it seems to do.
    pub category: Category,
    /// The same as `id`.
    pub log_pointer: EntryId,
}

impl<'a> Row<'a> {
    pub(crate) fn new(entry: &'a EntryRef<'_>, head: Option<&Head>) -> Self {
        Self {
            id: entry.id(),
            command: first_chars(entry.command(), COMMAND_CHARS),
            exit_status: entry.exit(),
            head_anchor: head.is_some_and(|head| head.is(entry.head_sha())),
            category: Category::of(entry.command()),
            log_pointer: entry.id(),
        }
    }
}

/// At most `count` Unicode scalar values from the start of `text`.
pub(crate) fn first_chars(text: &str, count: usize) -> &str {
    if text.len() <= count {
        return text;
    }
    text.char_indices().nth(count).map_or(text, |(end, _)| &text[..end])
}
