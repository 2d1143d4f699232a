//! The directories at the root that are part of the product, though their names often mean tooling.

use arch_imports::Package;

use super::manifest::Manifest;
use crate::survey::{Link, SourceFile, directory_of};

/// Their names. `npm_manifest` is the root's `package.json`.
pub(super) fn directories<'a>(
    npm_manifest: &'a Manifest,
    sources: &[SourceFile<'_>],
    links: &[Link],
    packages: &[Package],
) -> Vec<&'a str> {
    let mut found = Vec::from_iter(npm_manifest.exports());
    found.extend(
        ["contrib", "extra", "extras"].into_iter().filter(|it| holds_add_ons(it, packages)),
    );
    found.extend(assets_are_sources(sources, links).then_some("assets"));
    found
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
