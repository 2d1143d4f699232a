//! What a selector stands for in an index, and which files it matches.

use arm_core::RepoPath;
use globset::GlobMatcher;

use crate::{
    Component, Index, Ownership, PartRef, Result, Selector,
    code_graph::{CodeGraph, Name, Place},
    ignore,
    model::selector::split_at_wildcard,
};

/// The files that stand for their directory, and so are no sibling of its other entries.
const FACADE_STEMS: &[&str] = &["__init__", "index", "mod", "lib"];

/// A selector, ready to be matched.
pub(crate) struct Matcher<'g> {
    pub(crate) selector: &'g str,
    pattern: Pattern<'g>,
}

enum Pattern<'g> {
    Component(&'g Component),
    Part(PartRef),
    /// A path with no wildcard.
    Path(RepoPath),
    /// Each file or directory that is directly in one of these.
    Entries(Vec<RepoPath>),
    Glob {
        glob: GlobMatcher,
        directories_only: bool,
    },
    Package(GlobMatcher),
}

/// What a selector matched in one file.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Match<'g> {
    /// The id, or the file or directory above it that the path matched.
    pub(crate) name: &'g str,
    /// Where several selectors match a file, the greatest wins.
    pub(crate) specificity: (usize, usize),
}

impl<'g> Matcher<'g> {
    pub(crate) fn new(
        index: &'g Index,
        ownership: &Ownership<'_>,
        selector: &'g Selector,
    ) -> Result<Self> {
        let text = selector.as_str();
        let pattern = if let Some(name) = selector.package() {
            Pattern::Package(ignore::parse_package(name)?.compile_matcher())
        } else if let Some(component) = index.component(text) {
            Pattern::Component(component)
        } else if let Some(part) = ownership.parts().find(text) {
            Pattern::Part(part)
        } else if let Some((path, "")) = split_at_wildcard(text) {
            Pattern::Path(path)
        } else {
            let glob = ignore::parse_selector(text)?.compile_matcher();
            Pattern::Glob { glob, directories_only: text.ends_with('/') }
        };
        Ok(Self { selector: text, pattern })
    }

    /// What it stands for as the sole selector of `independent` or `acyclic`: the parts inside a
    /// component or part, or else the entries of its directories.
    pub(crate) fn into_inner(self, graph: &'g CodeGraph<'g>) -> Vec<Self> {
        let tree = graph.ownership.parts();
        let (parts, paths) = match &self.pattern {
            Pattern::Component(it) => (&it.parts[..], it.primary().paths().cloned().collect()),
            Pattern::Part(part) => (&tree.get(*part).parts[..], tree.get(*part).paths.clone()),
            Pattern::Path(path) => (&[][..], vec![path.clone()]),
            _ => return vec![self],
        };
        let matcher =
            |id: &'g str| Some(Self { selector: id, pattern: Pattern::Part(tree.find(id)?) });
        let mut inner = Vec::from_iter(parts.iter().filter_map(|part| matcher(&part.id)));
        match inner.len() {
            0 => vec![Self { pattern: Pattern::Entries(paths), ..self }],
            1 => inner.remove(0).into_inner(graph),
            _ => inner,
        }
    }

    /// Whether it is one name and no id, so that it is most likely misspelt if no path has that name:
    /// `strage`, `shop.io`, `pkg:react`.
    pub(crate) fn is_bare_word(&self) -> bool {
        matches!(self.pattern, Pattern::Path(_)) && !self.selector.contains('/')
    }

    /// Whether it names, with no wildcard, a path that the index ignores. Whoever writes that
    /// means the rule to hold there.
    pub(crate) fn names_ignored_code(&self, ownership: &Ownership<'_>) -> bool {
        let Pattern::Path(path) = &self.pattern else { return false };
        ownership.is_ignored(path) || ownership.is_ignored_directory(path)
    }

    /// The paths of the component or part that it names. None if it is no id.
    pub(crate) fn claimed_paths(&self, graph: &CodeGraph<'g>) -> Vec<&'g RepoPath> {
        match self.pattern {
            Pattern::Component(component) => component.primary().paths().collect(),
            Pattern::Part(part) => graph.ownership.parts().get(part).paths.iter().collect(),
            _ => Vec::new(),
        }
    }

    /// Whether it matches by path or package. An id never does.
    pub(crate) fn matches_name(&self, name: Name<'_>) -> bool {
        match name {
            Name::Path(path) => self.matched_path(path).is_some(),
            Name::Package(package) => self.matched_package(package).is_some(),
        }
    }

    /// Whether `found` is a file that a wildcard picked by its name, wherever it lies.
    pub(crate) fn picks_by_name(&self, found: &Match<'_>, name: Name<'_>) -> bool {
        matches!((&self.pattern, name), (Pattern::Glob { .. }, Name::Path(it)) if it.as_str() == found.name)
    }

    pub(crate) fn find(
        &self,
        ownership: &Ownership<'_>,
        name: Name<'g>,
        place: &Place<'_>,
    ) -> Option<Match<'g>> {
        let path = match name {
            Name::Path(path) => path,
            Name::Package(package) => {
                let length = self.matched_package(package)?.len();
                return Some(Match { name: self.selector, specificity: (length, 0) });
            }
        };
        let (name, specificity) = match self.pattern {
            Pattern::Component(component) => {
                place.owner.filter(|owner| owner.id == component.id)?;
                (self.selector, (longest_around(component.primary().paths(), path), 0))
            }
            Pattern::Part(part) => {
                let tree = ownership.parts();
                let depth = tree.lineage(place.part?).iter().position(|&it| it == part)?;
                (self.selector, (longest_around(tree.get(part).paths.iter(), path), depth + 1))
            }
            _ => {
                let matched = self.matched_path(path)?;
                (matched, (matched.len(), usize::MAX))
            }
        };
        Some(Match { name, specificity })
    }

    /// Whether `found` is only the facade of a directory whose entries a final `*` lists, as
    /// `features/index.ts` is for `features/*`.
    pub(crate) fn is_facade(&self, found: &Match<'_>) -> bool {
        let name = found.name.rsplit('/').next().unwrap_or_default();
        let stem = name.split_once('.').map(|(stem, _)| stem);
        let lists_entries = matches!(self.pattern, Pattern::Entries(_))
            || self.selector.rsplit('/').next() == Some("*");
        lists_entries && stem.is_some_and(|it| FACADE_STEMS.contains(&it))
    }

    /// The highest of `path` and the directories above it that matches.
    fn matched_path<'p>(&self, path: &'p RepoPath) -> Option<&'p str> {
        match &self.pattern {
            Pattern::Path(around) => {
                around.contains(path).then(|| &path.as_str()[..around.as_str().len()])
            }
            Pattern::Entries(around) => {
                let around = around.iter().find(|it| it.contains(path))?.as_str();
                let below = path.ancestors().take_while(|it| *it != around);
                below.last().or(Some(path.as_str()))
            }
            Pattern::Glob { glob, directories_only } => {
                let candidates = path.ancestors().skip(usize::from(*directories_only));
                candidates.filter(|it| !it.is_empty() && glob.is_match(it)).last()
            }
            _ => None,
        }
    }

    fn matched_package<'p>(&self, package: &'p str) -> Option<&'p str> {
        let Pattern::Package(glob) = &self.pattern else { return None };
        ignore::matched_package(glob, package)
    }
}

fn longest_around<'p>(claims: impl Iterator<Item = &'p RepoPath>, path: &RepoPath) -> usize {
    let around = claims.filter(|claim| claim.contains(path));
    around.map(|claim| claim.as_str().len()).max().unwrap_or(0)
}
