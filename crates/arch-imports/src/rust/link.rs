//! Turning the references of a file into edges.

use super::{
    modules::{FileId, Module, ModuleId, ModuleTree},
    outline::{Included, Reference, References, Referent},
    resolve::{Meaning, Resolver},
};
use crate::{
    Tags,
    links::{Links, Target},
    tree::Tree,
};

pub(super) fn file<'a>(
    tree: &Tree,
    modules: &'a ModuleTree<'a>,
    file: FileId,
    references: &'a References,
    links: &mut Links,
) {
    let mut resolver = Resolver::new(modules);
    for &id in &modules.in_file[file] {
        let module = &modules.all[id];
        let first = references.partition_point(|(it, _)| it.scope < module.scope_number);
        let own = references[first..].iter().take_while(|(it, _)| it.scope == module.scope_number);
        for (Reference { what, tags, .. }, line) in own {
            let mut site = Site { modules, links, line: *line, tags: module.tags | *tags };
            match what {
                Referent::Use(path) => match resolver.path(id, path, true) {
                    Some(meaning) => site.add_meaning(&mut resolver, meaning, (path, "")),
                    None => site.add(unknown_use(module, path), path),
                },
                Referent::Path { modules: path, item } => {
                    if let Some(meaning) = resolver.path(id, path, false) {
                        site.add_meaning(&mut resolver, meaning, (path, item));
                    }
                }
                Referent::Name(name) => {
                    for source in resolver.glob_sources(id) {
                        site.add_definitions(source, &resolver.definitions(source, name));
                    }
                }
                Referent::Macro(name)
                    if !module.scope.bindings.contains_key(name)
                        && !module.scope.items.contains(name) =>
                {
                    site.add_modules(modules.macro_definitions(id, name));
                }
                Referent::Macro(_) => {}
                Referent::Module(name) => site.add_submodule(module, name),
                Referent::Include(included) => site.add_include(tree, module, included),
            }
        }
    }
}

/// One reference, and where its edges go.
struct Site<'s, 'l, 'a> {
    modules: &'a ModuleTree<'a>,
    links: &'s mut Links<'l>,
    line: u32,
    tags: Tags,
}

impl<'a> Site<'_, '_, 'a> {
    fn add(&mut self, target: Target, specifier: &str) {
        self.links.add(target, specifier, self.line, self.tags);
    }

    fn add_modules(&mut self, modules: &[ModuleId]) {
        for &id in modules {
            self.links.add_file(self.modules.all[id].path, None, self.line, self.tags);
        }
    }

    /// `meaning` is that of `path`. `item` is the segment after that, if there is one.
    fn add_meaning(
        &mut self,
        resolver: &mut Resolver<'a>,
        meaning: Meaning<'a>,
        (path, item): (&str, &'a str),
    ) {
        let whole = || format!("{path}::{item}").trim_matches(':').to_owned();
        match meaning {
            Meaning::Local { modules, mut rest } => {
                self.add_modules(&modules);
                rest.extend(Some(item).filter(|item| !item.is_empty()));
                for module in modules {
                    self.add_definitions(module, &resolver.follow(module, &rest));
                }
            }
            Meaning::Standard(name) => self.add(Target::Standard(name.into()), &whole()),
            Meaning::ThirdParty(name) => self.add(Target::ThirdParty(name.into()), &whole()),
            Meaning::Imported => {}
        }
    }

    fn add_definitions(&mut self, named: ModuleId, definitions: &[ModuleId]) {
        let through = self.modules.all[named].path;
        for file in
            definitions.iter().map(|&id| self.modules.all[id].path).filter(|&file| file != through)
        {
            self.links.add_file(file, Some(through), self.line, self.tags);
        }
    }

    /// `mod` is containment, unless its `#[path]` leads out of the module's own directory.
    fn add_submodule(&mut self, parent: &Module, name: &str) {
        let children = parent.children.get(name).map_or(&[][..], Vec::as_slice);
        if children.is_empty() {
            let place = parent.directory.join(name);
            self.add(place.map_or(Target::Unresolved, Target::Absent), &format!("mod {name}"));
        }
        for &child in children {
            if !parent.directory.contains(self.modules.all[child].path) {
                self.add_modules(&[child]);
            }
        }
    }

    fn add_include(&mut self, tree: &Tree, module: &Module, included: &Included) {
        match (included, module.place_of(included)) {
            (Included::Beside(path) | Included::InPackage(path), Some(place)) => {
                self.add(
                    tree.file(place.as_str()).map_or(Target::Absent(place), Target::File),
                    path,
                );
            }
            (Included::Beside(path) | Included::InPackage(path), None) => {
                self.add(Target::Unresolved, path)
            }
            (Included::Built, _) => self.add(Target::BuildOutput, "include!(…OUT_DIR…)"),
            (Included::Computed, _) => self.add(Target::Computed, "include!(…)"),
        }
    }
}

/// The target of a `use` whose first segment is no module or crate that is known.
fn unknown_use<'p>(module: &Module, path: &'p str) -> Target<'p> {
    let first = path.trim_start_matches("::").split("::").next().unwrap_or(path);
    let is_glob = module.scope.bindings.get("*").is_some_and(|globs| globs.contains(path));
    if module.package.is_some_and(|package| package.may_depend_on(first)) {
        Target::ThirdParty(first.into())
    } else if first.starts_with(char::is_uppercase) || !(is_glob || path.contains("::")) {
        // `use Kind::*` names an enum, and `use name` a macro.
        Target::Nothing
    } else {
        Target::Unresolved
    }
}
