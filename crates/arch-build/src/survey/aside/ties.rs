//! What imports say about the code at the root that a name cannot place.

use rustc_hash::FxHashSet;

use crate::{
    part::{FACADES, PROGRAMS},
    survey::{Link, SourceFile, directory_of, family},
    words,
};

/// Where the files at the root have more of the code than this, they are the project.
const MAX_SCRIPTS_SHARE: f64 = 0.05;

/// The files at the root that no import ties to other code, such as `release.py`. In Go and C, files
/// work together without importing each other. `is_runtime` tells the code that counts.
pub(super) fn lone_scripts<'a>(
    sources: &[SourceFile<'a>],
    links: &[Link],
    is_runtime: impl Fn(&SourceFile<'a>) -> bool,
) -> Vec<&'a str> {
    let is_runtime = Vec::from_iter(sources.iter().map(is_runtime));
    let runtime = || (0..sources.len()).filter(|&id| is_runtime[id]);
    let mut at_root =
        FxHashSet::from_iter(runtime().filter(|&id| directory_of(sources[id].path).is_empty()));
    let whole: u64 = runtime().map(|id| sources[id].weight).sum();
    let loose: u64 = at_root.iter().map(|&id| sources[id].weight).sum();
    if loose as f64 > MAX_SCRIPTS_SHARE * whole as f64 {
        return Vec::new();
    }
    for link in links.iter().filter(|link| is_runtime[link.from] && is_runtime[link.to]) {
        at_root.remove(&link.from);
        at_root.remove(&link.to);
    }
    let is_script = |file: &&SourceFile<'a>| {
        let stem = words::stem(file.path.name());
        !matches!(family(file.language), "go" | "c")
            && !FACADES.contains(&stem)
            && !PROGRAMS.contains(&stem.trim_matches('_'))
    };
    at_root
        .into_iter()
        .map(|id| &sources[id])
        .filter(is_script)
        .map(|it| it.path.as_str())
        .collect()
}

/// Whether `assets/` has the sources of a front end: its files import each other, as those that are
/// only served do not.
pub(super) fn assets_are_sources(sources: &[SourceFile<'_>], links: &[Link]) -> bool {
    let is_asset = |id: usize| sources[id].path.as_str().starts_with("assets/");
    links.iter().any(|link| is_asset(link.from) && is_asset(link.to))
}
