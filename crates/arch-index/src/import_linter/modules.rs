//! From the names of Python modules, with import-linter's wildcards, to paths and globs.

use std::collections::{BTreeMap, BTreeSet};

use arch_imports::{ImportGraph, TargetKind};
use arm_core::RepoPath;

/// Any entry of a package but its `__init__.py`, which `*` does not stand for.
const ANY_CHILD: &str = "{[!_]*,_[!_]*,__main__.py}";

/// How much of a package its name stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    WithDescendants,
    /// Only its `__init__.py`.
    Alone,
}

/// The modules below the root packages.
pub(super) struct Modules<'a> {
    roots: Vec<(&'a str, &'a str)>,
    /// The file of each module and the directory of each package, by dotted name.
    paths: BTreeMap<String, &'a str>,
    /// The entries beside the root packages, such as `tests`, which import-linter calls external.
    neighbours: BTreeMap<&'a str, &'a str>,
    non_packages: Vec<String>,
}

impl<'a> Modules<'a> {
    /// `home` is the directory of the configuration.
    pub(super) fn find(
        names: &[&'a str],
        home: &RepoPath,
        files: &'a [RepoPath],
    ) -> Result<Self, String> {
        if names.is_empty() {
            return Err("it names no root_package".to_owned());
        }
        let python: Vec<_> = files.iter().filter(|file| file.extension() == Some("py")).collect();
        let (roots, paths, neighbours, non_packages) = Default::default();
        let mut modules = Self { roots, paths, neighbours, non_packages };
        for &name in names {
            let directory = root_directory(name, home, &python)
                .ok_or_else(|| format!("its root package {name} is not in the project"))?;
            modules.roots.push((name, directory));
            modules.non_packages.extend(non_packages_in(directory, &python).map(path_selector));
            let base = &directory[..directory.len() - name.len()];
            for path in python.iter().flat_map(|file| file.ancestors()) {
                let Some(relative) = path.strip_prefix(base).filter(|it| !it.is_empty()) else {
                    continue;
                };
                let relative = relative.strip_suffix(".py").unwrap_or(relative);
                let module = relative.replace('/', ".");
                if is_within(&module, name) && !module.ends_with(".__init__") {
                    modules.paths.insert(module, path);
                } else if !relative.contains('/') {
                    modules.neighbours.insert(relative, path);
                }
            }
        }
        Ok(modules)
    }

    pub(super) fn root_selectors(&self) -> Vec<String> {
        self.roots.iter().map(|(_, directory)| path_selector(directory)).collect()
    }

    /// The directories in a package that lack an `__init__.py`. Import-linter does not read them.
    pub(super) fn non_packages(&self) -> &[String] {
        &self.non_packages
    }

    /// The files outside the root packages that those import. Import-linter does not read them, so
    /// its chains end there.
    pub(super) fn ways_out(&self, imports: &ImportGraph) -> Vec<String> {
        let is_inside = |file: &RepoPath| {
            file.ancestors().any(|it| self.roots.iter().any(|(_, root)| *root == it))
        };
        let leaving =
            imports.edges.iter().filter(|edge| is_inside(&edge.from) && !is_inside(&edge.to));
        let outside: BTreeSet<_> = leaving
            .filter(|edge| edge.kind == TargetKind::File)
            .map(|edge| edge.to.as_str())
            .collect();
        outside.into_iter().map(path_selector).collect()
    }

    pub(super) fn is_internal(&self, expression: &str) -> bool {
        expression.starts_with('*')
            || self.roots.iter().any(|(root, _)| is_within(expression, root))
    }

    /// The modules that exist and match `expression`.
    pub(super) fn matching(&self, expression: &str) -> Vec<&str> {
        let pattern: Vec<_> = expression.split('.').collect();
        let names = self.paths.keys().map(String::as_str);
        names.filter(|name| matches(&pattern, &name.split('.').collect::<Vec<_>>())).collect()
    }

    /// The path of a module that exists.
    pub(super) fn path(&self, name: &str) -> Option<&'a str> {
        self.paths.get(name).copied()
    }

    /// How many levels of modules lie below the package `name`.
    pub(super) fn depth_below(&self, name: &str) -> usize {
        let below =
            self.paths.keys().filter_map(|other| other.strip_prefix(name)?.strip_prefix('.'));
        below.map(|rest| rest.split('.').count()).max().unwrap_or(0)
    }

    /// The selectors that together stand for `expression`, whether or not it matches anything today.
    pub(super) fn selectors(&self, expression: &str, extent: Extent) -> Vec<String> {
        if let Some(path) = self.path(expression) {
            let is_cut = extent == Extent::Alone && !path.ends_with(".py");
            return vec![path_selector(&if is_cut {
                format!("{path}/__init__.py")
            } else {
                path.to_owned()
            })];
        }
        if !self.is_internal(expression) {
            let top = expression.split('.').next().unwrap_or(expression);
            let local = self.neighbours.get(top).map(|path| path_selector(path));
            return vec![local.unwrap_or_else(|| format!("package:{top}"))];
        }
        let mut selectors = Vec::new();
        for (root, directory) in &self.roots {
            let rest = match expression.split_once('.') {
                Some(("*", rest)) => rest,
                Some(("**", _)) => expression,
                None if expression.starts_with('*') => "**",
                _ => match expression.strip_prefix(root).and_then(|it| it.strip_prefix('.')) {
                    Some(rest) => rest,
                    None => continue,
                },
            };
            selectors.extend(globs(&globset::escape(directory), rest, extent));
        }
        selectors
    }
}

fn non_packages_in<'a>(root: &str, python: &[&'a RepoPath]) -> impl Iterator<Item = &'a str> {
    let inits = python.iter().filter(|file| file.name() == "__init__.py");
    let packages: BTreeSet<_> = inits.filter_map(|file| file.ancestors().nth(1)).collect();
    let mut found = BTreeSet::new();
    for file in python.iter().filter(|file| file.ancestors().any(|it| it == root)) {
        let around =
            Vec::from_iter(file.ancestors().skip(1).take_while(|it| it.len() >= root.len()));
        // Above the first `__init__.py`, a directory is a namespace package.
        let mut inside = around.into_iter().rev().skip_while(|it| !packages.contains(it));
        found.extend(inside.find(|it| !packages.contains(it)));
    }
    found.into_iter()
}

/// For `*.models` in `shop`, that is `shop/*/{models,models.py}`.
fn globs(directory: &str, expression: &str, extent: Extent) -> Vec<String> {
    let (above, last) = expression.rsplit_once('.').unwrap_or(("", expression));
    let mut start = directory.to_owned();
    for name in above.split_terminator('.') {
        start += &format!("/{}", if name == "**" { "*/**" } else { name });
    }
    let endings = match (last, extent) {
        ("**", _) | ("*", Extent::WithDescendants) => vec![ANY_CHILD.to_owned()],
        ("*", Extent::Alone) => {
            vec!["{[!_]*,_[!_]*,__main__}.py".to_owned(), "*/__init__.py".to_owned()]
        }
        (_, Extent::WithDescendants) => vec![format!("{{{last},{last}.py}}")],
        (_, Extent::Alone) => vec![format!("{{{last}/__init__.py,{last}.py}}")],
    };
    endings.into_iter().map(|ending| format!("{start}/{ending}")).collect()
}

/// A bare name could be taken for an id.
pub(super) fn path_selector(path: &str) -> String {
    let escaped = globset::escape(path);
    if path.contains(['/', '.']) { escaped } else { format!("./{escaped}") }
}

fn is_within(module: &str, package: &str) -> bool {
    module.strip_prefix(package).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// `*` stands for one name, and `**` for one or more.
fn matches(pattern: &[&str], names: &[&str]) -> bool {
    // For each count of names, whether the pattern so far matches that many.
    let mut matched = vec![false; names.len() + 1];
    matched[0] = true;
    for &wanted in pattern {
        let mut next = vec![false; names.len() + 1];
        for (at, &name) in names.iter().enumerate() {
            next[at + 1] = match wanted {
                "**" => matched[at] || next[at],
                _ => matched[at] && (wanted == "*" || wanted == name),
            };
        }
        matched = next;
    }
    matched[names.len()]
}

/// Of the directories with that name, a real package goes first, then one below `home`, then the
/// highest: `src/shop` and not `tests/unit/shop`.
fn root_directory<'a>(name: &str, home: &RepoPath, python: &[&'a RepoPath]) -> Option<&'a str> {
    let ending = name.replace('.', "/");
    let is_named = |path: &&str| {
        path.strip_suffix(&ending).is_some_and(|it| it.is_empty() || it.ends_with('/'))
    };
    let candidates = python.iter().flat_map(|&file| {
        file.ancestors().skip(1).filter(is_named).map(move |directory| {
            let is_package = file.as_str()[directory.len()..] == *"/__init__.py";
            let is_test = directory.split('/').any(|it| it.starts_with("test") && it != name);
            ((is_test, !is_package, !home.contains(file), directory.len()), directory)
        })
    });
    candidates.min().map(|(_, directory)| directory)
}
