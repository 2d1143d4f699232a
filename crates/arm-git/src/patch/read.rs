//! Reading a diff as git writes it, under any of its settings for prefixes, quoting and context.

use std::iter::Peekable;

use super::{FilePatch, Hunk, Patch, Side};

impl<'a> Patch<'a> {
    /// Reads every section that names a file, and skips text that is no part of one.
    ///
    /// The counts of a hunk say where it ends, so content is never taken for a header.
    pub fn parse(text: &'a str) -> Self {
        let mut files: Vec<FilePatch<'a>> = Vec::new();
        let mut lines = text.split_inclusive('\n').peekable();
        while let Some(line) = lines.next() {
            let line = line.trim_end_matches('\n');
            let in_header = files.last().is_some_and(|file| file.hunks.is_empty());
            if let Some(names) = line.strip_prefix("diff --git ") {
                let path = unmoved_path(names);
                files.push(FilePatch::named(path.clone(), path));
            } else if line.starts_with("--- ") && !in_header {
                files.push(FilePatch::default());
            }
            let Some(file) = files.last_mut() else { continue };
            match read_hunk(line, &mut lines) {
                Some(hunk) => file.hunks.push(hunk),
                None if file.hunks.is_empty() => file.read_header(line),
                None => {}
            }
        }
        files.retain(|file| !file.path().is_empty());
        Self { files }
    }
}

impl<'a> FilePatch<'a> {
    fn named(old_path: Option<String>, new_path: Option<String>) -> Self {
        Self { old_path, new_path, ..Self::default() }
    }

    fn read_header(&mut self, line: &'a str) {
        let after = |key| line.strip_prefix(key);
        if let Some(name) = after("rename from ").or_else(|| after("copy from ")) {
            self.old_path = Some(unquoted(name));
        } else if let Some(name) = after("rename to ").or_else(|| after("copy to ")) {
            self.new_path = Some(unquoted(name));
        } else if let Some(mode) = after("new file mode ") {
            (self.old_path, self.new_mode) = (None, Some(mode));
        } else if after("deleted file mode ").is_some() {
            self.new_path = None;
        } else if let Some(mode) = after("new mode ") {
            self.new_mode = Some(mode);
        } else if let Some((_, rest)) = after("index ").and_then(|ids| ids.split_once("..")) {
            self.new_id = rest.split(' ').next();
        } else if let Some(label) = after("--- ") {
            self.old_path = labelled(label, self.old_path.take());
        } else if let Some(label) = after("+++ ") {
            self.new_path = labelled(label, self.new_path.take());
        } else if after("Binary files ").is_some() {
            self.is_binary = true;
        }
    }
}

/// The path on a `diff --git` line whose two halves name the same file. Names may hold spaces, so
/// only the middle of the line can be trusted to divide them.
fn unmoved_path(names: &str) -> Option<String> {
    let (old, new) = names.split_at_checked(names.len() / 2)?;
    let (old, new) = (unquoted(old), unquoted(new.strip_prefix(' ')?));
    if old == new {
        return Some(new);
    }
    let path = new.split_once('/')?.1;
    (old.split_once('/')?.1 == path).then(|| path.to_owned())
}

/// The path on a `---` or `+++` line, unless earlier lines have made it `known`.
fn labelled(label: &str, known: Option<String>) -> Option<String> {
    let name = unquoted(label.split('\t').next()?);
    let without_prefix = || name.split_once('/').map_or(&*name, |(_, path)| path).to_owned();
    (name != "/dev/null").then(|| known.unwrap_or_else(without_prefix))
}

fn unquoted(name: &str) -> String {
    gix::quote::ansi_c::undo(name.into()).map_or(name.to_owned(), |(name, _)| name.to_string())
}

/// Reads the hunk that `header` opens, if it opens one.
fn read_hunk<'a>(
    header: &str,
    rest: &mut Peekable<impl Iterator<Item = &'a str>>,
) -> Option<Hunk<'a>> {
    let (old, new) = header.strip_prefix("@@ -")?.split_once(" @@")?.0.split_once(" +")?;
    let ((old_offset, mut old_left), (new_offset, mut new_left)) = (span(old)?, span(new)?);
    let mut lines = Vec::new();
    while let Some(&line) = rest.peek() {
        let (side, mut text) = match line.split_at_checked(1) {
            Some(("-", text)) if old_left > 0 => (Side::Old, text),
            Some(("+", text)) if new_left > 0 => (Side::New, text),
            Some((" ", text)) if old_left > 0 && new_left > 0 => (Side::Both, text),
            // `diff.suppressBlankEmpty` drops the space before an empty line.
            Some(("\n", _)) if old_left > 0 && new_left > 0 => (Side::Both, line),
            _ => break,
        };
        rest.next();
        if rest.next_if(|note| note.starts_with('\\')).is_some() {
            text = text.trim_end_matches('\n');
        }
        old_left -= usize::from(side != Side::New);
        new_left -= usize::from(side != Side::Old);
        lines.push((side, text));
    }
    Some(Hunk { old_offset, new_offset, lines })
}

/// From `START[,COUNT]`, how many lines come before and how many are in the span.
fn span(text: &str) -> Option<(usize, usize)> {
    let (start, count) = text.split_once(',').unwrap_or((text, "1"));
    let (start, count): (usize, usize) = (start.parse().ok()?, count.parse().ok()?);
    Some((if count == 0 { start } else { start.checked_sub(1)? }, count))
}
