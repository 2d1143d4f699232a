//! What is compared.

use std::{collections::BTreeMap, io};

/// The two versions of a project's files.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// The base.
    Before,
    /// The base with the change.
    After,
}

/// Gives the files on each side. Paths are from the top of the project, with `/` between parts.
pub trait Files {
    /// The content of a file, changed or not. `None` if that side has no such file.
    fn read(&self, side: Side, path: &str) -> io::Result<Option<Vec<u8>>>;

    /// Every file before the change. Only a change to tests needs this.
    fn list(&self) -> io::Result<Vec<String>>;
}

/// A change to a project.
#[derive(Clone, Copy)]
pub struct Change<'a> {
    /// The files that were added, deleted or edited. A moved file is here with both its paths.
    pub paths: &'a [String],
    /// Their content, and that of the rest.
    pub files: &'a dyn Files,
    /// The tests that are known to have failed, as their runner named them.
    pub failed_tests: &'a [String],
}

impl Change<'_> {
    pub(crate) fn text(&self, side: Side, path: &str) -> io::Result<Option<String>> {
        let text =
            self.files.read(side, path)?.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ok(text.map(|text| text.strip_prefix('\u{feff}').map(str::to_owned).unwrap_or(text)))
    }

    /// Both versions. One that does not exist is empty.
    pub(crate) fn texts(&self, path: &str) -> io::Result<[String; 2]> {
        let text = |side| self.text(side, path).map(Option::unwrap_or_default);
        Ok([text(Side::Before)?, text(Side::After)?])
    }

    pub(crate) fn exists(&self, side: Side, path: &str) -> io::Result<bool> {
        Ok(self.files.read(side, path)?.is_some())
    }

    /// The nearest directory above `path` that has the file `name`, and that file's text.
    pub(crate) fn nearest<'p>(
        &self,
        side: Side,
        path: &'p str,
        name: &str,
    ) -> io::Result<Option<(&'p str, String)>> {
        for directory in crate::paths::ancestors(path) {
            if let Some(text) = self.text(side, &crate::paths::join(directory, name))? {
                return Ok(Some((directory, text)));
            }
        }
        Ok(None)
    }
}

/// Files that are held in memory.
#[derive(Debug, Clone, Default)]
pub struct InMemory(BTreeMap<String, [Option<String>; 2]>);

impl InMemory {
    /// Adds a file as it was before the change.
    pub fn before(mut self, path: &str, text: &str) -> Self {
        self.0.entry(path.to_owned()).or_default()[0] = Some(text.to_owned());
        self
    }

    /// Adds a file as it is after the change.
    pub fn after(mut self, path: &str, text: &str) -> Self {
        self.0.entry(path.to_owned()).or_default()[1] = Some(text.to_owned());
        self
    }

    /// The paths whose two sides differ.
    pub fn changed(&self) -> Vec<String> {
        let changed = self.0.iter().filter(|(_, [before, after])| before != after);
        changed.map(|(path, _)| path.clone()).collect()
    }
}

impl Files for InMemory {
    fn read(&self, side: Side, path: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.0.get(path).and_then(|sides| sides[side as usize].clone()).map(String::into_bytes))
    }

    fn list(&self) -> io::Result<Vec<String>> {
        let existing = self.0.iter().filter(|(_, [before, _])| before.is_some());
        Ok(existing.map(|(path, _)| path.clone()).collect())
    }
}
