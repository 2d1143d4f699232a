//! Dividing a large part by its directories.

use std::collections::{BTreeMap, BTreeSet};

use super::level::{self, Level, SOLE_SHARE};
use crate::{
    Part,
    survey::{FileId, Survey, family},
    words::{last_name, stem},
};

/// A part with fewer source files is read at a glance, and is not divided.
pub(super) const MIN_FILES_TO_DIVIDE: usize = 20;
/// Parts nest no deeper, whatever the directories do.
pub(super) const MAX_DEPTH: usize = 8;
/// A part with more modules that each tie it into a cycle is tangled throughout.
const MAX_EXCEPTIONS: usize = 2;

/// Gives a large part its directories as parts, and its other files as one more, and so on down.
///
/// Each of the `exceptions` among those other files is a part too, so that what only it imports
/// does not become open to its neighbours.
pub(crate) fn subdivide<'a>(
    survey: &Survey<'a>,
    part: &mut Part<'a>,
    exceptions: &BTreeSet<FileId>,
) {
    subdivide_at(survey, part, exceptions, 1);
}

fn subdivide_at<'a>(
    survey: &Survey<'a>,
    part: &mut Part<'a>,
    exceptions: &BTreeSet<FileId>,
    depth: usize,
) {
    let Some(directory) = &part.directory else { return };
    let (mut parts, mut loose) = (Vec::new(), Vec::new());
    if part.files.len() >= MIN_FILES_TO_DIVIDE && depth < MAX_DEPTH {
        gather(survey, directory.as_str(), &part.files, &mut parts, &mut loose);
        for inner in &mut parts {
            subdivide_at(survey, inner, &BTreeSet::new(), depth + 1);
        }
    } else {
        loose.clone_from(&part.files);
    }
    parts.extend(take_exceptions(survey, &mut loose, exceptions));
    if !loose.is_empty() {
        loose.sort_unstable();
        parts.push(Part {
            directory: part.directory.clone(),
            loose_files: part.loose_files.clone(),
            weight: survey.weight(loose.iter().copied()),
            files: loose,
            ..Part::default()
        });
    }
    if parts.len() > 1 {
        part.parts = parts;
    }
}

/// The directories that a large part would have as parts.
pub(super) fn directories<'a>(survey: &Survey<'a>, part: &Part<'a>) -> Vec<Part<'a>> {
    let mut divided = part.clone();
    subdivide(survey, &mut divided, &BTreeSet::new());
    divided.parts.retain(|inner| !inner.name.is_empty());
    divided.parts.into_iter().map(|inner| Part { parts: Vec::new(), ..inner }).collect()
}

/// Takes the modules among `exceptions` out of `files`, unless they are too many to be exceptions.
fn take_exceptions<'a>(
    survey: &Survey<'a>,
    files: &mut Vec<FileId>,
    exceptions: &BTreeSet<FileId>,
) -> Vec<Part<'a>> {
    let mut parts = Vec::new();
    for &id in files.iter().filter(|id| exceptions.contains(id)) {
        let file = survey.files[id];
        let part = Part::of_files(survey, stem(file.path.name()), &[id]);
        // A file of C belongs with its header, and one of Rust may head its directory.
        let stands_alone = matches!(family(file.language), "python" | "javascript");
        parts.extend((stands_alone && !part.is_facade()).then_some(part));
    }
    if parts.len() > MAX_EXCEPTIONS || parts.len() * 2 >= files.len() {
        return Vec::new();
    }
    files.retain(|id| !parts.iter().any(|part| part.files == [*id]));
    parts
}

/// Looks through `src/`, and through directories that hold everything, as `main/java/org/` does.
fn gather<'a>(
    survey: &Survey<'a>,
    directory: &str,
    files: &[FileId],
    parts: &mut Vec<Part<'a>>,
    loose: &mut Vec<FileId>,
) {
    let Level { directories, mut modules } = Level::of(survey, directory, files);
    for (path, below) in directories {
        if below.len() == files.len() {
            gather(survey, level::common_directory(survey, &below), &below, parts, loose);
        } else if is_source_root(path) {
            gather(survey, path, &below, parts, loose);
        } else {
            parts.push(level::directory_part(survey, path, below, &mut modules));
        }
    }
    loose.extend(modules.into_values().flatten());
}

/// `src`, and the likes of `src/main` and `src/jvmMain/kotlin`.
fn is_source_root(path: &str) -> bool {
    let names: Vec<_> = path.rsplit('/').take(3).collect();
    matches!(names[..], ["src", ..] | ["main", "src", ..] | ["java" | "kotlin" | "scala", _, "src"])
}

/// Whether it is the likes of `src/jvmMain`, which names a platform and no subject.
pub(super) fn is_source_set(survey: &Survey<'_>, part: &Part<'_>) -> bool {
    last_name(part.container()) == "src" && family(survey.files[part.files[0]].language) == "java"
}

/// The name and weight of each directory and module that `part` holds directly.
pub(crate) fn entries<'a>(survey: &Survey<'a>, part: &Part<'a>) -> Vec<(String, u64)> {
    let directory = part.directory.as_ref().map_or(part.container(), |it| it.as_str());
    let (mut parts, mut loose) = (Vec::new(), Vec::new());
    gather(survey, directory, &part.files, &mut parts, &mut loose);
    // To say that it holds `src/jvmMain`, which is nearly all of it, would say nothing.
    let is_sole_source_set = |inner: &&Part<'_>| {
        is_source_set(survey, inner) && inner.weight as f64 >= SOLE_SHARE * part.weight as f64
    };
    if let Some(sole) = parts.iter().find(is_sole_source_set) {
        return entries(survey, sole);
    }
    let mut entries = BTreeMap::new();
    for inner in parts {
        *entries.entry(inner.name).or_default() += inner.weight;
    }
    for file in loose.into_iter().map(|id| survey.files[id]) {
        // `core.scale.js` and `core.layout.js` are two entries, and `list.c` and `list.h` one.
        let name = file.path.name().rsplit_once('.').map_or(file.path.name(), |(name, _)| name);
        *entries.entry(name.trim_end_matches(".d").to_owned()).or_default() += file.weight;
    }
    entries.into_iter().collect()
}
