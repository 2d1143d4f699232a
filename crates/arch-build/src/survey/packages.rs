//! Which manifests describe runtime code.

use std::collections::BTreeMap;

use arch_imports::{Ecosystem, Package};

use super::{SourceFile, family};

/// The packages that are the nearest of their kind to some of `files`, by directory. So a
/// `pyproject.toml` that only sets up the docs of a Rust project is not among them.
pub(super) fn with_code<'a>(
    packages: &'a [Package],
    files: &[SourceFile<'_>],
) -> BTreeMap<&'a str, &'a Package> {
    let mut weights = BTreeMap::new();
    let names = BTreeMap::from_iter(packages.iter().map(|it| (it.directory.as_str(), &it.name)));
    // A `lib/esm/package.json` that repeats the name above it only sets the type of the modules.
    let repeats_a_name = |package: &Package| {
        let mut above = package.directory.ancestors().skip(1).filter(|it| !it.is_empty());
        package.ecosystem == Ecosystem::Npm && above.any(|it| names.get(it) == Some(&&package.name))
    };
    for package in packages.iter().filter(|it| !repeats_a_name(it)) {
        weights.insert((package.directory.as_str(), language_of(package.ecosystem)), (0, package));
    }
    let mut found = Vec::new();
    for file in files {
        let mut keys = file.path.ancestors().map(|above| (above, family(file.language)));
        found.extend(keys.find_map(|key| weights.get(&key)).map(|&(_, it)| (it, file.weight)));
    }
    for (package, weight) in found {
        let key = (package.directory.as_str(), language_of(package.ecosystem));
        weights.entry(key).and_modify(|(total, _)| *total += weight);
    }
    // Of two in one directory, the one with more code comes later, and so stays.
    let mut used: Vec<_> = weights.into_values().filter(|&(weight, _)| weight > 0).collect();
    used.sort_by_key(|&(weight, _)| weight);
    used.into_iter().map(|(_, package)| (package.directory.as_str(), package)).collect()
}

/// The family of languages that a kind of manifest is for.
pub(crate) fn language_of(ecosystem: Ecosystem) -> &'static str {
    match ecosystem {
        Ecosystem::Cargo => "rust",
        Ecosystem::Npm | Ecosystem::Deno => "javascript",
        Ecosystem::Python => "python",
        Ecosystem::Go => "go",
        Ecosystem::Maven | Ecosystem::Gradle => "java",
        Ecosystem::Msbuild => "c#",
        Ecosystem::Composer => "php",
    }
}
