//! Finding the file of a dotted module name.
//!
//! Python's import path is only known at run time. It is taken to be the directories above the
//! importer that are not packages, nearest first, then the source roots of the rest of the tree.

mod lookup;
mod search;

use std::cell::OnceCell;

use arm_core::RepoPath;
use ruff_python_stdlib::sys::is_known_standard_library;

use self::lookup::{Found, look_in, missing};
use super::{
    distributions::{Distributions, normalized},
    imports::{Import, Imported, Imports},
    source_roots::SourceRoots,
};
use crate::{
    links::{Links, Target},
    tree::{MAX_PATH, child, directory_of},
};

/// The minor versions of Python 3 that between them have every standard module.
const PYTHON_VERSIONS: [u8; 2] = [14, 8];

/// Resolves the imports of one file.
pub(super) struct Resolver<'r, 'a> {
    source_roots: &'r SourceRoots<'a>,
    installed: &'r Distributions,
    from: &'r RepoPath,
    imports: &'r Imports,
    roots: OnceCell<Vec<&'a str>>,
}

impl<'r, 'a> Resolver<'r, 'a> {
    pub(super) fn new(
        source_roots: &'r SourceRoots<'a>,
        installed: &'r Distributions,
        from: &'r RepoPath,
        imports: &'r Imports,
    ) -> Self {
        Self { source_roots, installed, from, imports, roots: OnceCell::new() }
    }

    pub(super) fn link(&self, links: &mut Links) {
        for Import { what, line, tags } in &self.imports.list {
            let mut add = |target, specifier: &str| links.add(target, specifier, *line, *tags);
            match what {
                Imported::Computed(function) => add(Target::Computed, &format!("{function}(…)")),
                Imported::Named { module, .. } if module.len() > MAX_PATH => {
                    add(Target::Unresolved, module)
                }
                Imported::Named { module, members } if members.is_empty() => {
                    add(self.resolve(module, None), module)
                }
                Imported::Named { module, members } => {
                    let mut targets: Vec<_> =
                        members.iter().map(|it| self.resolve(module, Some(it))).collect();
                    // In `from urllib import request`, the member is a module.
                    for (target, member) in targets.iter().zip(members) {
                        if matches!(target, Target::Standard(_) | Target::ThirdParty(_)) {
                            links.add_member(target, &format!("{module}.{member}"), *line, *tags);
                        }
                    }
                    targets.dedup();
                    targets.into_iter().for_each(|target| links.add(target, module, *line, *tags));
                }
            }
        }
    }

    /// The target of `from module import member`, or with no member of `import module`.
    fn resolve(&self, module: &str, member: Option<&str>) -> Target<'a> {
        let member = member.filter(|&member| member != "*");
        if module.starts_with('.') {
            return self.relative(module, member);
        }
        let top = module.split('.').next().unwrap_or(module);
        let is_standard = is_standard(top);
        let is_foreign = is_standard || self.is_required(top);
        match self.local(module, member, is_foreign) {
            Some(found @ (Found::Module(_) | Found::Within(_))) => found.into_target(),
            _ if is_standard => Target::Standard(top.to_owned().into()),
            Some(Found::Missing(place)) if !is_foreign && self.is_local_package(top) => {
                missing(self.source_roots, &place)
            }
            _ if is_foreign || self.is_installed(top) => Target::ThirdParty(top.to_owned().into()),
            Some(Found::Missing(place)) => missing(self.source_roots, &place),
            Some(namespace) => namespace.into_target(),
            None => self.unaccounted(top),
        }
    }

    /// The target of a top-level name that neither the tree nor a manifest has.
    fn unaccounted(&self, top: &str) -> Target<'a> {
        let mut places =
            self.roots().iter().filter_map(|root| RepoPath::root().join(&child(root, top)));
        if let Some(place) =
            places.find(|place| self.source_roots.tree.listing().submodule_of(place).is_some())
        {
            return Target::Absent(place);
        }
        match missing(self.source_roots, &child(directory_of(self.from), top)) {
            // The name says nothing of where the module would be.
            Target::Absent(_) => Target::Unresolved,
            built => built,
        }
    }

    fn relative(&self, module: &str, member: Option<&str>) -> Target<'a> {
        let name = module.trim_start_matches('.');
        let Some(package) = self.from.ancestors().nth(module.len() - name.len()) else {
            return Target::Unresolved;
        };
        let found = look_in(self.source_roots, package, name, member);
        if !matches!(found, Found::Module(_)) {
            // The package may be a namespace, with the module in another of its directories.
            for root in self.roots() {
                let Some(path) =
                    package.strip_prefix(child(root, "").as_str()).filter(|it| !it.is_empty())
                else {
                    continue;
                };
                let absolute = format!("{path}.{name}").replace('/', ".");
                if self.is_spread(root, &absolute)
                    && let Some(Found::Module(file)) =
                        self.local(absolute.trim_end_matches('.'), member, false)
                {
                    return Target::File(file);
                }
            }
        }
        match found {
            Found::Missing(place) => missing(self.source_roots, &place),
            found => found.into_target(),
        }
    }

    /// Whether the importer's project needs a distribution of exactly this name.
    fn is_required(&self, top: &str) -> bool {
        let project =
            self.from.ancestors().find_map(|directory| self.source_roots.projects.get(directory));
        project.is_some_and(|project| project.requires.contains(&normalized(top)))
    }

    fn is_installed(&self, top: &str) -> bool {
        self.installed.may_provide(top)
            || Distributions::new(&self.imports.requires).may_provide(top)
    }
}

fn is_standard(name: &str) -> bool {
    matches!(name, "__future__" | "__main__" | "_typeshed")
        || PYTHON_VERSIONS.iter().any(|&it| is_known_standard_library(it, name))
}
