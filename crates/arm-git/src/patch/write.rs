//! Writing a diff that `git apply` takes. No git setting or attribute changes it.

use std::ops::Range;

use gix::diff::blob::{self, Algorithm, InternedInput, Token};
use rayon::prelude::*;

use crate::{Change, EntryKind, Repository, Result, TreeEntry};

const CONTEXT_LINES: u32 = 3;
/// Fewer changes than this are written sooner than threads start.
const CHANGES_PER_JOB: usize = 32;

impl Repository {
    /// The unified diff of `changes`, in git's format, with full object ids so that it pins
    /// binary files too. Bytes that are not UTF-8 become U+FFFD.
    pub fn unified_diff(&self, changes: &[Change]) -> Result<String> {
        let write = |repo: &Self, changes: &[Change]| {
            let mut text = String::new();
            changes.iter().try_for_each(|change| repo.write_change(&mut text, change))?;
            Ok(text)
        };
        if changes.len() <= CHANGES_PER_JOB {
            return write(self, changes);
        }
        let jobs = changes.par_chunks(CHANGES_PER_JOB);
        jobs.map_with(self.clone(), |repo, changes| write(repo, changes)).collect()
    }

    fn write_change(&self, out: &mut String, change: &Change) -> Result<()> {
        let is_file = |kind| matches!(kind, EntryKind::File | EntryKind::Executable);
        match (change.before(), change.after()) {
            // A patch cannot turn a file into a link or a submodule in place.
            (Some(old), Some(new))
                if old.kind != new.kind && !(is_file(old.kind) && is_file(new.kind)) =>
            {
                self.write_change(out, &Change::Deleted(old.clone()))?;
                self.write_change(out, &Change::Added(new.clone()))
            }
            (old, new) => {
                out.push_str(&header(change));
                if old.map(|entry| entry.id) == new.map(|entry| entry.id) {
                    return Ok(());
                }
                self.write_content(out, old, new)
            }
        }
    }

    fn write_content(
        &self,
        out: &mut String,
        old: Option<&TreeEntry>,
        new: Option<&TreeEntry>,
    ) -> Result<()> {
        let no_id = self.git.object_hash().null();
        let id = |side: Option<&TreeEntry>| side.map_or(no_id, |entry| entry.id.0);
        let kept_mode = old.zip(new).filter(|(old, new)| old.kind == new.kind);
        let mode = kept_mode.map(|(old, _)| format!(" {}", old.kind.mode())).unwrap_or_default();
        out.push_str(&format!("index {}..{}{mode}\n", id(old), id(new)));

        let label = |prefix, side: Option<&TreeEntry>| {
            side.map_or("/dev/null".to_owned(), |entry| quoted(prefix, entry.path.as_str()))
        };
        let (from, to) = (label("a/", old), label("b/", new));
        match (self.diff_text(old)?, self.diff_text(new)?) {
            (Some(old), Some(new)) if old == new => {}
            (Some(old), Some(new)) => {
                // The tab tells `patch` where a name with spaces ends.
                let end = |label: &str| if label.contains(' ') { "\t" } else { "" };
                out.push_str(&format!("--- {from}{}\n+++ {to}{}\n", end(&from), end(&to)));
                write_hunks(out, &InternedInput::new(&old[..], &new[..]));
            }
            _ => out.push_str(&format!("Binary files {from} and {to} differ\n")),
        }
        Ok(())
    }
}

fn header(change: &Change) -> String {
    let to = change.path().as_str();
    let from = change.before().map_or(to, |old| old.path.as_str());
    let modes = match change {
        Change::Added(new) => format!("new file mode {}\n", new.kind.mode()),
        Change::Deleted(old) => format!("deleted file mode {}\n", old.kind.mode()),
        Change::Modified { old, new } | Change::Renamed { old, new } if old.kind != new.kind => {
            format!("old mode {}\nnew mode {}\n", old.kind.mode(), new.kind.mode())
        }
        Change::Modified { .. } | Change::Renamed { .. } => String::new(),
    };
    let mut header = format!("diff --git {} {}\n{modes}", quoted("a/", from), quoted("b/", to));
    if from != to {
        header += &format!("rename from {}\nrename to {}\n", quoted("", from), quoted("", to));
    }
    header
}

/// A name as git writes it with `core.quotePath` off, so that a reviewer can read it.
fn quoted(prefix: &str, path: &str) -> String {
    let name = format!("{prefix}{path}");
    if name.contains(|c: char| c.is_ascii_control() || matches!(c, '"' | '\\')) {
        gix::quote::ansi_c::quote(name.as_str().into()).to_string()
    } else {
        name
    }
}

fn write_hunks(out: &mut String, input: &InternedInput<&[u8]>) {
    let edits: Vec<_> =
        blob::diff_with_slider_heuristics(Algorithm::Myers, input).hunks().collect();
    let share_context = |one: &blob::Hunk, next: &blob::Hunk| {
        next.before.start - one.before.end <= 2 * CONTEXT_LINES
    };
    let write = |out: &mut String, sign, side: &[Token], lines: Range<u32>| {
        for &token in &side[lines.start as usize..lines.end as usize] {
            out.push(sign);
            out.push_str(&String::from_utf8_lossy(input.interner[token]));
            if !out.ends_with('\n') {
                out.push_str("\n\\ No newline at end of file\n");
            }
        }
    };
    for edits in edits.chunk_by(share_context) {
        let (Some(first), Some(last)) = (edits.first(), edits.last()) else { continue };
        let lead = first.before.start.min(CONTEXT_LINES);
        let trail = (input.before.len() as u32 - last.before.end).min(CONTEXT_LINES);
        let old = first.before.start - lead..last.before.end + trail;
        let new = first.after.start - lead..last.after.end + trail;
        out.push_str(&format!("@@ -{} +{} @@\n", span(&old), span(&new)));
        let mut written = old.start;
        for edit in edits {
            write(out, ' ', &input.before, written..edit.before.start);
            write(out, '-', &input.before, edit.before.clone());
            write(out, '+', &input.after, edit.after.clone());
            written = edit.before.end;
        }
        write(out, ' ', &input.before, written..old.end);
    }
}

fn span(lines: &Range<u32>) -> String {
    match lines.len() {
        0 => format!("{},0", lines.start),
        1 => lines.end.to_string(),
        count => format!("{},{count}", lines.start + 1),
    }
}
