//! The resolved imports of one file.

use std::borrow::Cow;

use arm_core::RepoPath;

use crate::{
    Origin, Tags, UnresolvedKind,
    fault::Fault,
    findings::{self, Faults, Link, Remark},
    gitignore::Ignored,
    listing::Listing,
    tree::Tree,
};

/// Where an import leads.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Target<'a> {
    File(&'a RepoPath),
    Directory(RepoPath),
    /// A module of the language or its runtime, by name.
    Standard(Cow<'a, str>),
    /// A package that a manifest accounts for, by name.
    ThirdParty(Cow<'a, str>),
    /// No dependency, such as the importer's own package.
    Nothing,
    /// The program works it out as it runs.
    Computed,
    /// Known to be made by a build, and not in the tree.
    BuildOutput,
    /// A place in the tree with no file. It may be in a submodule, or be build output.
    Absent(RepoPath),
    /// Nothing accounts for it.
    Unresolved,
}

/// Collects what the imports of one file lead to.
pub(crate) struct Links<'a> {
    listing: &'a Listing<'a>,
    ignored: &'a Ignored<'a>,
    from: &'a RepoPath,
    /// Each with its line.
    found: Vec<(Link<'static>, u32)>,
    is_passed_over: bool,
    /// The targets of what only looks like an import, each with its line.
    suspects: Vec<(RepoPath, u32)>,
}

impl<'a> Links<'a> {
    pub(crate) fn new(tree: &'a Tree, ignored: &'a Ignored, from: &'a RepoPath) -> Self {
        Self {
            listing: tree.listing(),
            ignored,
            from,
            found: Vec::new(),
            is_passed_over: false,
            suspects: Vec::new(),
        }
    }

    /// Notes that `specifier` leads to `target`. An import of several targets adds each.
    pub(crate) fn add(&mut self, target: Target<'_>, specifier: &str, line: u32, tags: Tags) {
        self.add_member(&target, specifier.trim_start_matches("node:"), line, tags);
        let external = |package: Cow<str>, origin| Link::External {
            package: package.into_owned().into(),
            tags,
            origin,
            is_member: false,
        };
        let unresolved = |kind, expected: Option<&RepoPath>| {
            let expected = expected.map(|path| path.as_str().to_owned());
            Link::Unresolved { line, specifier: specifier.to_owned().into(), kind, expected, tags }
        };
        let link = match target {
            Target::Nothing => return,
            Target::File(file) => return self.add_file(file, None, line, tags),
            Target::Directory(to) => Link::Directory { to: to.as_str().to_owned().into(), tags },
            Target::Standard(name) => external(name, Origin::Standard),
            Target::ThirdParty(name) => external(name, Origin::ThirdParty),
            Target::Computed => unresolved(UnresolvedKind::Computed, None),
            Target::BuildOutput => unresolved(UnresolvedKind::BuildOutput, None),
            Target::Absent(place) if let Some(submodule) = self.listing.submodule_of(&place) => {
                Link::Directory { to: submodule.as_str().to_owned().into(), tags }
            }
            Target::Absent(place) if self.is_build_output(&place) => {
                unresolved(UnresolvedKind::BuildOutput, Some(&place))
            }
            Target::Absent(place) => unresolved(UnresolvedKind::Unknown, Some(&place)),
            Target::Unresolved => unresolved(UnresolvedKind::Unknown, None),
        };
        self.found.push((link, line));
    }

    /// Notes the whole `name` of what is taken from `target`, if that is a package from outside.
    pub(crate) fn add_member(&mut self, target: &Target<'_>, name: &str, line: u32, tags: Tags) {
        let (package, origin) = match target {
            Target::Standard(package) => (package, Origin::Standard),
            Target::ThirdParty(package) => (package, Origin::ThirdParty),
            _ => return,
        };
        if name.len() > package.len() && name.starts_with(&**package) {
            let package = name.to_owned().into();
            self.found.push((Link::External { package, tags, origin, is_member: true }, line));
        }
    }

    /// Notes an import of `file`, perhaps `through` another that re-exports it.
    pub(crate) fn add_file(
        &mut self,
        file: &RepoPath,
        through: Option<&RepoPath>,
        line: u32,
        tags: Tags,
    ) {
        // The file's own re-export has made the edge.
        if through == Some(self.from) {
            return;
        }
        let through = through.and_then(|path| self.listing.position(path.as_str()));
        if let Some(to) = self.listing.position(file.as_str()).filter(|_| file != self.from) {
            self.found.push((Link::File { to, tags, through }, line));
        }
    }

    /// Notes text that may be an import of `target`. Unless a certain import leads there too, the
    /// file counts as not read in full.
    pub(crate) fn suspect(&mut self, target: Target<'_>, line: u32) {
        match target {
            Target::File(file) if file != self.from => self.suspects.push((file.clone(), line)),
            Target::Directory(directory) => self.suspects.push((directory, line)),
            _ => {}
        }
    }

    /// Leaves the file out of the graph, with its faults: the language's tools never read it.
    pub(crate) fn pass_over(&mut self) {
        self.is_passed_over = true;
    }

    fn is_build_output(&self, place: &RepoPath) -> bool {
        self.ignored.is_build_output(place, self.from.extension().unwrap_or_default())
    }

    /// The encoded [`findings`], with the `remark` from reading the file.
    pub(crate) fn finish(mut self, remark: Option<Remark>) -> Vec<u8> {
        let links = &mut self.found;
        links.sort_unstable();
        links.dedup_by(|(later, _), (first, _)| match (later, first) {
            // An import that names the file outranks one that reaches it through another.
            (Link::File { to, tags, .. }, Link::File { to: same, tags: too, .. }) => {
                (to, tags) == (same, too)
            }
            (later, first) => later == first,
        });
        let doubt = self.doubt().map(|fault| fault.to_string());
        let faults = Faults { remark, doubt, is_passed_over: self.is_passed_over };
        findings::encoded(&faults, &self.found)
    }

    fn doubt(&self) -> Option<Fault> {
        if self.suspects.is_empty() {
            return None;
        }
        let targets = self.found.iter().filter_map(|(link, _)| match link {
            Link::File { to, .. } => Some(self.listing.files[*to].as_str()),
            Link::Directory { to, .. } => Some(&**to),
            _ => None,
        });
        let known: rustc_hash::FxHashSet<_> = targets.collect();
        let (target, line) =
            self.suspects.iter().find(|(it, _)| !known.contains(it.as_str()))?.clone();
        Some(Fault::Suspect { line, target })
    }
}
