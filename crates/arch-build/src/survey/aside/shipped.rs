//! The directories at the root that are part of the product, though their names often mean tooling.

use arch_imports::Package;

use crate::survey::{Link, SourceFile, directory_of};

/// Their names. `npm_manifest` is the text of the root's `package.json`.
pub(super) fn directories<'a>(
    npm_manifest: &'a str,
    sources: &[SourceFile<'_>],
    links: &[Link],
    packages: &[Package],
) -> Vec<&'a str> {
    let mut found = exported(npm_manifest);
    found.extend(
        ["contrib", "extra", "extras"].into_iter().filter(|it| holds_add_ons(it, packages)),
    );
    found.extend(assets_are_sources(sources, links).then_some("assets"));
    found
}

/// The entry points of an npm package: `debug`, if it exports `"./debug"`.
fn exported(manifest: &str) -> Vec<&str> {
    let pieces = Vec::from_iter(manifest.split('"'));
    let keys = pieces.windows(2).filter(|it| it[1].trim_start().starts_with(':'));
    keys.filter_map(|it| it[0].strip_prefix("./")).collect()
}

/// An `extra/` is odds and ends, unless it has packages that are described and published.
fn holds_add_ons(directory: &str, packages: &[Package]) -> bool {
    packages.iter().any(|package| {
        package.description.is_some()
            && !package.is_private
            && directory_of(&package.directory) == directory
    })
}

/// Whether `assets/` has the sources of a front end: its files import each other, as those that are
/// only served do not.
fn assets_are_sources(sources: &[SourceFile<'_>], links: &[Link]) -> bool {
    let is_asset = |id: usize| sources[id].path.as_str().starts_with("assets/");
    links.iter().any(|link| is_asset(link.from) && is_asset(link.to))
}
