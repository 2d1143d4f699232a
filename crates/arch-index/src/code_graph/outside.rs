//! The imports that a `package:` selector may speak of.

use arch_imports::{ImportGraph, Tags, UnresolvedKind};
use arm_core::RepoPath;
use rustc_hash::FxHashSet;

use crate::{Index, Result, Selector, ignore};

pub(crate) struct OutsideImport<'a> {
    pub(crate) file: &'a RepoPath,
    pub(crate) package: &'a str,
    pub(crate) line: u32,
    pub(crate) tags: Tags,
}

/// Each import of a package, and the others that a selector of `index` matches, under the name that
/// it matches: a module such as `std::fs`, or a package that no manifest declares.
pub(super) fn imports<'a>(index: &Index, graph: &'a ImportGraph) -> Result<Vec<OutsideImport<'a>>> {
    let mut found = Vec::new();
    for import in &graph.external {
        let (file, package) = (&import.from, import.package.as_str());
        found.push(OutsideImport { file, package, line: import.line, tags: import.tags });
    }
    let selectors = index.rules.iter().flat_map(|rule| rule.selectors());
    let mut names = Vec::from_iter(selectors.filter_map(Selector::package));
    names.sort_unstable();
    names.dedup();
    let packages = FxHashSet::from_iter(found.iter().map(|it| it.package));
    for name in names {
        let glob = ignore::parse_package(name)?.compile_matcher();
        for import in &graph.external_members {
            // An import of the whole package is listed already.
            let package = ignore::matched_package(&glob, &import.package);
            let Some(package) = package.filter(|it| !packages.contains(it)) else { continue };
            let (file, line, tags) = (&import.from, import.line, import.tags);
            found.push(OutsideImport { file, package, line, tags });
        }
        let unknown = graph.unresolved.iter().filter(|it| it.kind == UnresolvedKind::Unknown);
        for import in unknown.filter(|it| it.expected.is_none()) {
            let Some(package) = ignore::matched_package(&glob, &import.specifier) else { continue };
            let (file, line, tags) = (&import.from, import.line, import.tags);
            found.push(OutsideImport { file, package, line, tags });
        }
    }
    Ok(found)
}
