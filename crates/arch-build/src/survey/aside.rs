//! Telling runtime code from tests, docs, samples and tooling, and saying so in globs.
//!
//! A name makes the first guess. Then what runtime code imports or depends on is runtime code after all, unless
//! its name leaves no doubt.

mod foreign;
mod manifest;
mod marks;
mod satellites;
mod shipped;

use std::collections::BTreeSet;

use arch_imports::{ImportGraph, Package};
use arm_core::RepoPath;
use camino::Utf8Path;
use rustc_hash::{FxHashMap, FxHashSet};

use self::{manifest::Manifest, marks::Mark};
use super::{
    Link, SourceFile,
    conventions::{self, RULES},
};

/// The paths of a repository that are not runtime code.
#[derive(Debug)]
pub(super) struct Aside<'a> {
    marks: FxHashMap<&'a str, Vec<Mark>>,
    /// The names that proved to match runtime code, and so cannot be written as globs.
    disproved: FxHashSet<&'static str>,
}

impl<'a> Aside<'a> {
    /// `sources` are all the source files among `tracked`, and `links` the imports between them.
    pub(super) fn find(
        root: &Utf8Path,
        tracked: &'a [RepoPath],
        sources: &[SourceFile<'a>],
        links: &[Link],
        graph: &'a ImportGraph,
    ) -> Self {
        let mut marks = marks::by_name(tracked, graph);
        for directory in foreign::directories(root, sources, &graph.packages) {
            marks.insert(directory, vec![Mark { is_firm: true, ..Mark::LIKELY_DIRECTORY }]);
        }
        let npm_manifest = Manifest::at_root(root, "package.json");
        for name in shipped::directories(&npm_manifest, sources, links, &graph.packages) {
            if marks.get(name).is_some_and(|it| it.iter().all(Mark::is_a_weak_guess)) {
                marks.remove(name);
            }
        }
        let mut aside = Self { marks, disproved: FxHashSet::default() };
        aside.spare_the_main_body(sources);
        let candidates: Vec<_> = sources.iter().filter(|it| !aside.covers(it.path)).collect();
        for (directory, mark) in marks::by_use(root, &npm_manifest, tracked, &candidates, graph) {
            aside.marks.entry(directory).or_default().push(mark);
        }
        aside.spare_what_is_imported(sources, links);
        while aside.spare_dependencies(&graph.packages) {
            aside.spare_what_is_imported(sources, links);
        }
        aside
    }

    pub(super) fn covers(&self, file: &RepoPath) -> bool {
        file.ancestors().any(|path| self.marks.contains_key(path))
    }

    fn covers_firmly(&self, file: &RepoPath) -> bool {
        file.ancestors().filter_map(|path| self.marks.get(path)).flatten().any(|mark| mark.is_firm)
    }

    /// Counts the file as runtime code, and with it the directories that were marked above it.
    fn spare(&mut self, file: &RepoPath) {
        for path in file.ancestors() {
            for mark in self.marks.remove(path).unwrap_or_default() {
                self.disproved.extend(mark.pattern.map(|pattern| pattern.name));
            }
        }
    }

    /// A repository with next to no code but `tools/`, or but shell scripts, is made of those.
    fn spare_the_main_body(&mut self, sources: &[SourceFile<'a>]) {
        const BODIES: &[&str] = &["tools", "scripts", "www", "site", "website", "shell"];
        const NEXT_TO_NONE: usize = 3;
        let runtime = sources.iter().filter(|file| !self.covers(file.path)).count();
        if runtime >= NEXT_TO_NONE {
            return;
        }
        let files_of = |body: &&str| -> Vec<_> {
            let is_in = |file: &&SourceFile<'a>| {
                let top = file.path.segments().next().unwrap_or_default();
                top == *body || (file.language == *body && !self.marks.contains_key(top))
            };
            let files = sources.iter().filter(is_in).map(|file| file.path);
            files.filter(|path| !self.covers_firmly(path)).collect()
        };
        let largest = BODIES.iter().map(files_of).max_by_key(Vec::len).unwrap_or_default();
        if largest.len() > runtime {
            largest.into_iter().for_each(|file| self.spare(file));
        }
    }

    /// Spares the packages that runtime packages need, as a command line needs the plugin
    /// `test-connection` that it loads by name. Says whether there were any. The manifest at the
    /// root does not count, as it may gather the whole workspace.
    fn spare_dependencies(&mut self, packages: &[Package]) -> bool {
        let users =
            packages.iter().filter(|it| !it.directory.is_root() && !self.covers(&it.directory));
        let mut needed = Vec::from_iter(users.flat_map(|it| &it.local_dependencies));
        needed.retain(|directory| self.covers(directory) && !self.covers_firmly(directory));
        for directory in &needed {
            self.spare(directory);
        }
        !needed.is_empty()
    }

    fn spare_what_is_imported(&mut self, sources: &[SourceFile<'a>], links: &[Link]) {
        loop {
            let is_aside: Vec<_> = sources.iter().map(|file| self.covers(file.path)).collect();
            let mut imported = BTreeSet::new();
            for link in links.iter().filter(|link| !is_aside[link.from] && is_aside[link.to]) {
                imported.insert(sources[link.to].path);
            }
            imported.retain(|file| !self.covers_firmly(file));
            if imported.is_empty() {
                return;
            }
            imported.into_iter().for_each(|file| self.spare(file));
        }
    }

    /// One glob for each rule, then one for each marked path that those leave out.
    pub(super) fn globs(&self) -> Vec<String> {
        let mut globs = Vec::new();
        for rule in RULES {
            let mut names = rule.names.to_vec();
            names.retain(|name| !self.disproved.contains(name));
            globs.extend(conventions::glob(rule.reach, &names));
        }
        let mut literals = BTreeSet::new();
        for (path, marks) in &self.marks {
            let mut above = path.match_indices('/').map(|(slash, _)| &path[..slash]);
            let is_outermost = !above.any(|directory| self.marks.contains_key(directory));
            if is_outermost && marks.iter().all(|mark| self.general_glob(mark).is_none()) {
                literals.insert(particular_glob(path, marks));
            }
        }
        globs.extend(literals);
        globs
    }

    /// The glob of the rule that sets the file aside, then one for just the path that is marked.
    pub(super) fn globs_for(&self, file: &RepoPath) -> Vec<String> {
        let marked = file.ancestors().filter_map(|path| Some((path, self.marks.get(path)?)));
        let Some((path, marks)) = marked.last() else { return Vec::new() };
        let general = marks.iter().find_map(|mark| self.general_glob(mark));
        general.into_iter().chain([particular_glob(path, marks)]).collect()
    }

    fn general_glob(&self, mark: &Mark) -> Option<String> {
        let pattern = mark.pattern.filter(|pattern| !self.disproved.contains(pattern.name))?;
        conventions::glob(pattern.rule.reach, &[pattern.name])
    }
}

fn particular_glob(path: &str, marks: &[Mark]) -> String {
    match path.rsplit_once('/') {
        Some((parent, _)) if marks.iter().any(|mark| mark.covers_siblings) => {
            format!("{}*/", literal_glob(parent, true))
        }
        _ => literal_glob(path, marks.iter().any(|mark| mark.is_directory)),
    }
}

/// The glob, as in `.gitignore`, for one path and no other.
pub fn literal_glob(path: &str, is_directory: bool) -> String {
    let escaped = globset::escape(path).replace('\\', r"\\");
    format!("/{escaped}{}", if is_directory { "/" } else { "" })
}
