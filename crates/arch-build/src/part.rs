//! A division of the code that its maintainers made.

use arch_imports::Package;
use arm_core::RepoPath;

use crate::{
    survey::{FileId, Survey, directory_of, shares_scope_with_siblings},
    words,
};

/// Modules that speak for their directory.
pub(crate) const FACADES: &[&str] = &["__init__", "index", "lib", "mod"];
/// The names of a command line.
pub(crate) const PROGRAMS: &[&str] =
    &["cli", "cmd", "cmdline", "command", "commands", "main", "bin"];
/// The last words of helpers' names, as in `string_utils`.
#[rustfmt::skip]
const HELPER_WORDS: &[&str] = &[
    "util", "utils", "utilities", "helpers", "common", "shared", "types", "constants", "errors",
    "exceptions",
];
/// Those of a single module only, as in `http_error.py`. A directory `error/` may handle errors.
const HELPER_MODULE_WORDS: &[&str] = &["error", "exception"];
/// The words by which maintainers say that code is not the heart of the project.
const FRINGE_WORDS: &[&str] = &["contrib", "deprecated", "legacy", "compat", "experimental"];

/// A package, a directory or a module.
#[derive(Debug, Clone, Default)]
pub struct Part<'a> {
    /// The maintainers' name for it, spelt their way. It is empty for the *loose* part: the files
    /// of a divided part that are in none of its directories.
    pub name: String,
    /// Their own sentence about it, if they have one.
    pub purpose: Option<String>,
    /// The directory that it claims.
    pub directory: Option<RepoPath>,
    /// The single files that it claims, outside that directory.
    pub loose_files: Vec<RepoPath>,
    /// Its own divisions. The loose part claims the same paths as this one.
    pub parts: Vec<Part<'a>>,
    /// The package that it is the whole of.
    pub(crate) package: Option<&'a Package>,
    /// Whether it is a directory that was lifted out of its package, or the rest of that package.
    pub(crate) is_split: bool,
    /// Its runtime files, sorted.
    pub(crate) files: Vec<FileId>,
    pub(crate) weight: u64,
}

/// A group of top-level parts.
#[derive(Debug, Clone)]
pub struct Component<'a> {
    /// The maintainers' name for it, or else how it stands to a component that has one.
    pub title: String,
    /// The words from which to make an id.
    pub name: String,
    /// Their own sentence about it, or a list of what it holds.
    pub purpose: String,
    /// Its top-level parts, those that its title names first.
    pub parts: Vec<Part<'a>>,
}

impl Part<'_> {
    /// A part that claims `directory`.
    pub(crate) fn of_directory(survey: &Survey<'_>, directory: &str, files: Vec<FileId>) -> Self {
        let directory = RepoPath::root().join(directory).unwrap_or_default();
        Self {
            name: directory.name().to_owned(),
            directory: Some(directory),
            weight: survey.weight(files.iter().copied()),
            files,
            ..Self::default()
        }
    }

    /// A part that claims `files` one by one.
    pub(crate) fn of_files(survey: &Survey<'_>, name: &str, files: &[FileId]) -> Self {
        let mut part = Self { name: name.to_owned(), ..Self::default() };
        part.add_files(survey, files);
        part
    }

    pub(crate) fn add_files(&mut self, survey: &Survey<'_>, files: &[FileId]) {
        self.loose_files.extend(files.iter().map(|&file| survey.files[file].path.clone()));
        self.weight += survey.weight(files.iter().copied());
        self.files.extend(files);
        self.files.sort_unstable();
    }

    /// The directory, then the single files.
    pub fn paths(&self) -> impl Iterator<Item = &RepoPath> {
        self.directory.iter().chain(&self.loose_files)
    }

    /// How much code it has: about its size in bytes.
    pub fn weight(&self) -> u64 {
        self.weight
    }

    /// Whether it is one file, or a C file with its header. The files of a Go package are not.
    pub(crate) fn is_module(&self, survey: &Survey<'_>) -> bool {
        let is_of_package = |&id: &FileId| shares_scope_with_siblings(survey.files[id].language);
        self.directory.is_none() && !self.files.iter().all(is_of_package)
    }

    /// Whether `other` has only files of this part.
    pub(crate) fn holds(&self, other: &Self) -> bool {
        other.files.iter().all(|file| self.files.binary_search(file).is_ok())
    }

    /// Whether most of its bytes are generated.
    pub(crate) fn is_generated(&self, survey: &Survey<'_>) -> bool {
        let bytes = |wanted: bool| -> u64 {
            let files = self.files.iter().map(|&id| &survey.files[id]);
            files.filter(|it| it.is_derived() == wanted).map(|it| it.size).sum()
        };
        bytes(true) > bytes(false)
    }

    pub(crate) fn is_facade(&self) -> bool {
        // `index.ts` and `index.umd.ts` together go by the name of their package.
        let is_one = |it: &RepoPath| FACADES.contains(&words::stem(it.name()));
        self.directory.is_none()
            && !self.loose_files.is_empty()
            && self.loose_files.iter().all(is_one)
    }

    /// The package of which it is all that users see: it is a facade, or `shop.js` in `shop`.
    pub(crate) fn fronted_package<'s>(&self, survey: &Survey<'s>) -> Option<&'s Package> {
        let file = self.loose_files.first().filter(|_| self.directory.is_none())?;
        let package = *file.ancestors().find_map(|it| survey.packages.get(it))?;
        (self.is_facade() || package.name.eq_ignore_ascii_case(&self.name)).then_some(package)
    }

    /// Whether it is a facade, or stands for its package as one would.
    pub(crate) fn is_front(&self, survey: &Survey<'_>) -> bool {
        self.is_facade() || self.fronted_package(survey).is_some()
    }

    /// Whether it is a package that may be shipped, even if no code here uses it.
    pub(crate) fn may_be_product(&self) -> bool {
        self.package.is_some_and(|it| !it.is_private || it.description.is_some())
    }

    pub(crate) fn has_helper_name(&self) -> bool {
        let last = words::split(&self.name).pop().unwrap_or_default();
        HELPER_WORDS.contains(&last.as_str())
            || self.directory.is_none() && HELPER_MODULE_WORDS.contains(&last.as_str())
    }

    /// Whether it goes by the likes of `cli` or `__main__`, or is the root of a module with `main.go`.
    pub(crate) fn has_program_name(&self) -> bool {
        let stems = self.loose_files.iter().map(|it| words::stem(it.name()));
        let mut names = stems.chain([words::last_name(&self.name)]);
        names.any(|name| PROGRAMS.contains(&name.trim_matches('_')))
    }

    pub(crate) fn has_fringe_name(&self) -> bool {
        words::split(&self.name).iter().any(|word| FRINGE_WORDS.contains(&word.as_str()))
    }

    /// The directory that it stands in.
    pub(crate) fn container(&self) -> &str {
        self.paths().next().map_or("", directory_of)
    }
}
