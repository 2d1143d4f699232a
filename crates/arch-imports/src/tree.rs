//! The files of a scan. Resolution asks this list and never the disk, so its answers are the same
//! on every platform and whatever has been built or installed.

use std::{fs, io};

use arm_core::{
    RepoPath,
    input::{self, MIB},
};
use camino::Utf8Path;
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;

use crate::{Language, fault::Fault, lines::Lines};

/// No file system has longer paths. Trying each prefix of a longer one would take quadratic time.
pub(crate) const MAX_PATH: usize = 4096;

const MAX_FILE_SIZE: u64 = 8 * MIB;

pub(crate) struct Tree<'a> {
    root: &'a Utf8Path,
    sorted: Vec<&'a RepoPath>,
    sources: Vec<(&'a RepoPath, Language)>,
    by_path: FxHashMap<&'a str, &'a RepoPath>,
}

impl<'a> Tree<'a> {
    pub(crate) fn new(root: &'a Utf8Path, files: impl IntoIterator<Item = &'a RepoPath>) -> Self {
        let mut sorted: Vec<_> = files.into_iter().collect();
        sorted.sort();
        sorted.dedup();
        let by_path = sorted.iter().map(|&path| (path.as_str(), path)).collect();
        let sources = sorted.iter().filter_map(|&path| Some((path, Language::of(path)?)));
        let sources = sources.filter(|(path, _)| !is_installed(path)).collect();
        Self { root, sorted, sources, by_path }
    }

    /// The files in these languages, other than those of installed packages.
    pub(crate) fn sources(
        &self,
        languages: &[Language],
    ) -> impl Iterator<Item = (&'a RepoPath, Language)> {
        self.sources.iter().copied().filter(|(_, language)| languages.contains(language))
    }

    pub(crate) fn files(&self) -> &[&'a RepoPath] {
        &self.sorted
    }

    /// The files called `name`, other than those of installed packages.
    pub(crate) fn named(&self, name: &str) -> impl Iterator<Item = &'a RepoPath> {
        self.sorted.iter().copied().filter(move |path| {
            path.as_str().ends_with(name) && path.name() == name && !is_installed(path)
        })
    }

    /// The files whose paths start with `prefix`.
    pub(crate) fn below(&self, prefix: &str) -> &[&'a RepoPath] {
        let rest = &self.sorted[self.sorted.partition_point(|path| path.as_str() < prefix)..];
        &rest[..rest.partition_point(|path| path.as_str().starts_with(prefix))]
    }

    /// The name of the root directory.
    pub(crate) fn name(&self) -> Option<&'a str> {
        self.root.file_name()
    }

    pub(crate) fn file(&self, path: &str) -> Option<&'a RepoPath> {
        self.by_path.get(path).copied()
    }

    pub(crate) fn has_directory(&self, path: &str) -> bool {
        !self.below(&format!("{path}/")).is_empty()
    }

    /// Reads a file, but never a pipe or a device, and nothing outside the root.
    pub(crate) fn read(&self, path: &RepoPath) -> Result<Vec<u8>, Fault> {
        let place = path.under(self.root);
        let mut metadata = fs::symlink_metadata(&place).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound if path.as_str().contains(char::REPLACEMENT_CHARACTER) => {
                Fault::Name
            }
            io::ErrorKind::NotFound => Fault::Missing,
            _ => Fault::Io(error),
        })?;
        if metadata.is_symlink() {
            let target = place.canonicalize().map_err(Fault::BrokenLink)?;
            if !target.starts_with(self.root.canonicalize()?) {
                return Err(Fault::LinkOutside);
            }
            metadata = target.metadata()?;
        }
        if !metadata.is_file() {
            return Err(Fault::NotAFile);
        }
        input::read(&place, MAX_FILE_SIZE).map_err(|error| Fault::Io(error.source))
    }

    pub(crate) fn read_text(&self, path: &RepoPath) -> Result<String, Fault> {
        Ok(input::text(&self.read(path)?)?.to_owned())
    }

    pub(crate) fn read_toml<T: DeserializeOwned>(&self, path: &RepoPath) -> Result<T, Fault> {
        let text = self.read_text(path)?;
        toml::from_str(&text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            Fault::syntax(Lines::new(&text).at(offset), error.message())
        })
    }

    /// Reads JSON that may have comments and trailing commas, or be empty.
    pub(crate) fn read_json(&self, path: &RepoPath) -> Result<serde_json::Value, Fault> {
        let mut text = self.read_text(path)?;
        json_strip_comments::strip(&mut text)?;
        if text.trim().is_empty() {
            return Ok(serde_json::Value::Null);
        }
        serde_json::from_str(&text)
            .map_err(|error| Fault::Malformed(format!("not valid JSON: {error}")))
    }
}

/// Whether a package manager put the file there.
fn is_installed(path: &RepoPath) -> bool {
    path.segments().any(|name| matches!(name, "node_modules" | "site-packages" | ".yarn"))
}

/// The directory that holds `path`.
pub(crate) fn directory_of(path: &RepoPath) -> &str {
    path.as_str().rsplit_once('/').map_or("", |(directory, _)| directory)
}

/// `name` in `directory`, for a name with no `.` or `..` segment.
pub(crate) fn child(directory: &str, name: &str) -> String {
    if directory.is_empty() { name.to_owned() } else { [directory, "/", name].concat() }
}
