//! One level of the directory tree.

use std::collections::BTreeMap;

use crate::{
    Part,
    survey::{FileId, Survey, directory_of, shares_scope_with_siblings},
    words,
};

/// A package or directory with this share of the code around it is the whole of it, and no part.
pub(super) const SOLE_SHARE: f64 = 0.85;

/// Files by the stem of their name: `list.c` and `list.h` are one module.
pub(super) type Modules<'a> = BTreeMap<&'a str, Vec<FileId>>;

/// The entries of a directory that have runtime code.
pub(super) struct Level<'a> {
    /// The path of each directory, and the files below it.
    pub(super) directories: BTreeMap<&'a str, Vec<FileId>>,
    pub(super) modules: Modules<'a>,
}

impl<'a> Level<'a> {
    /// Sorts `files` into the entries of `directory`. One that is not below it counts as a module.
    pub(super) fn of(survey: &Survey<'a>, directory: &str, files: &[FileId]) -> Self {
        let mut level = Self { directories: BTreeMap::new(), modules: BTreeMap::new() };
        let prefix = if directory.is_empty() { String::new() } else { format!("{directory}/") };
        for &id in files {
            let path = survey.files[id].path;
            let entry = match path.as_str().strip_prefix(&prefix).and_then(|it| it.find('/')) {
                Some(slash) => level.directories.entry(&path.as_str()[..prefix.len() + slash]),
                None => level.modules.entry(words::stem(path.name())),
            };
            entry.or_default().push(id);
        }
        level
    }
}

/// The part for a directory. It takes its namesake out of `modules`: `db.rs` belongs with `db/`.
pub(super) fn directory_part<'a>(
    survey: &Survey<'_>,
    path: &str,
    files: Vec<FileId>,
    modules: &mut Modules<'_>,
) -> Part<'a> {
    let mut part = Part::of_directory(survey, path, files);
    // `bin/` says less than the name of the one program that is in it.
    let common = common_directory(survey, &part.files);
    if part.name == "bin" && common.rsplit_once('/').is_some_and(|(parent, _)| parent == path) {
        part.name = format!("bin/{}", words::last_name(common));
    }
    let is_its_head = |files: &Vec<FileId>| {
        let file = &survey.files[files[0]];
        !shares_scope_with_siblings(file.language)
            && part.directory.as_ref().is_some_and(|it| directory_of(it) == directory_of(file.path))
    };
    if modules.get(part.name.as_str()).is_some_and(is_its_head) {
        let head = modules.remove(part.name.as_str()).unwrap_or_default();
        part.add_files(survey, &head);
    }
    part
}

/// The deepest directory that holds all of `files`, which are sorted.
pub(super) fn common_directory<'a>(survey: &Survey<'a>, files: &[FileId]) -> &'a str {
    let Some((&first, &last)) = files.first().zip(files.last()) else { return "" };
    let last = survey.files[last].path;
    let mut above = survey.files[first].path.ancestors().skip(1);
    above.find(|directory| last.ancestors().any(|it| it == *directory)).unwrap_or_default()
}
