//! Unified diffs: writing one, reading one, and holding one against the repository.

mod read;
mod verify;
mod write;

/// A unified diff, file by file.
#[derive(Debug, Default)]
pub struct Patch<'a> {
    /// Its sections. A file that became a symlink or the reverse has two.
    pub files: Vec<FilePatch<'a>>,
}

/// What a diff says of one file.
#[derive(Debug, Default)]
pub struct FilePatch<'a> {
    /// The path before, unless the file was added.
    pub old_path: Option<String>,
    /// The path after, unless the file was deleted.
    pub new_path: Option<String>,
    new_mode: Option<&'a str>,
    /// The id of the new content, or the start of it.
    new_id: Option<&'a str>,
    is_binary: bool,
    hunks: Vec<Hunk<'a>>,
}

#[derive(Debug)]
struct Hunk<'a> {
    /// How many lines of the old file come before it.
    old_offset: usize,
    /// How many lines of the new file come before it.
    new_offset: usize,
    /// Each line with its newline, if the file has one there.
    lines: Vec<(Side, &'a str)>,
}

/// Which versions of the file have a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Side {
    Both,
    Old,
    New,
}

impl<'a> FilePatch<'a> {
    /// The path that `git diff --name-only` gives: the new one, unless the file was deleted.
    pub fn path(&self) -> &str {
        self.new_path.as_deref().or(self.old_path.as_deref()).unwrap_or_default()
    }

    /// The lines that it adds, each with its number in the new file, counted from 1.
    pub fn added_lines(&self) -> impl Iterator<Item = (usize, &'a str)> {
        self.hunks.iter().flat_map(|hunk| {
            let in_new_file = hunk.lines.iter().filter(|(side, _)| *side != Side::Old);
            let added = in_new_file.zip(1..).filter(|((side, _), _)| *side == Side::New);
            added.map(|((_, text), nth)| (hunk.new_offset.saturating_add(nth), *text))
        })
    }
}
