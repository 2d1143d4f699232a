//! Telling runtime code from tests, docs, assets and tooling, and saying so in `ignore` globs.

use std::collections::{BTreeMap, BTreeSet};

use arm_core::RepoPath;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    conventions::{self, Mark, Names, Pattern, is_suspect, is_telling},
    language::Language,
};

/// The paths of a repository that are not runtime code.
#[derive(Debug)]
pub(crate) struct Aside {
    marks: FxHashMap<String, Vec<Mark>>,
    /// Patterns that matched runtime code, and so cannot be written as globs.
    disproved: FxHashSet<Pattern>,
}

impl Aside {
    /// Marks what the names of `files` and their directories give away.
    pub(crate) fn by_name(files: &[RepoPath], is_package: impl Fn(&str) -> bool) -> Self {
        let names = Names::new();
        let mut marks = FxHashMap::default();
        let mut seen = FxHashSet::default();
        for file in files {
            for (height, path) in file.ancestors().enumerate() {
                if path.is_empty() || (height > 0 && !seen.insert(path)) {
                    break;
                }
                let found = names.marks(path, height > 0, &is_package);
                if !found.is_empty() {
                    marks.insert(path.to_owned(), found);
                }
            }
        }
        let mut aside = Self { marks, disproved: FxHashSet::default() };
        aside.mark_by_content(files, is_package);
        aside.spare_the_main_body(files);
        aside
    }

    /// Whether the file is set aside.
    pub(crate) fn covers(&self, file: &RepoPath) -> bool {
        self.marks_over(file).next().is_some()
    }

    /// Whether the file stays aside whatever imports it.
    pub(crate) fn covers_firmly(&self, file: &RepoPath) -> bool {
        self.marks_over(file).any(|(_, mark)| mark.firm)
    }

    /// Sets one file aside.
    pub(crate) fn add(&mut self, file: &RepoPath) {
        let mark = Mark { pattern: None, firm: true, is_directory: false };
        self.marks.entry(file.as_str().to_owned()).or_default().push(mark);
    }

    /// Sets a directory aside, unless runtime code turns out to use it.
    pub(crate) fn suspect(&mut self, directory: &str) {
        let mark = Mark { pattern: None, firm: false, is_directory: true };
        self.marks.entry(directory.to_owned()).or_insert_with(|| vec![mark]);
    }

    /// Counts the file as runtime code, and with it the directories that were marked above it.
    pub(crate) fn spare(&mut self, file: &RepoPath) {
        for path in file.ancestors() {
            let marks = self.marks.remove(path).into_iter().flatten();
            self.disproved.extend(marks.filter_map(|mark| mark.pattern));
        }
    }

    /// Globs for all that is set aside, and for what will be added under the same names.
    pub(crate) fn globs(&self) -> Vec<String> {
        let mut globs = conventions::globs(|pattern| !self.disproved.contains(&pattern));
        let is_general = |mark: &Mark| mark.pattern.is_some_and(|p| !self.disproved.contains(&p));
        let particular = self.marks.iter().filter_map(|(path, marks)| {
            let is_inside_another =
                (path.match_indices('/')).any(|(slash, _)| self.marks.contains_key(&path[..slash]));
            (!is_inside_another && !marks.iter().any(is_general))
                .then(|| literal_glob(path, marks.iter().any(|mark| mark.is_directory)))
        });
        globs.extend(particular.collect::<BTreeSet<_>>());
        globs
    }

    /// The widest glob that sets the file aside, then one for just the path that is marked.
    pub(crate) fn globs_for(&self, file: &RepoPath) -> Vec<String> {
        let Some((path, mark)) = self.marks_over(file).last() else { return Vec::new() };
        let general = mark.pattern.filter(|pattern| !self.disproved.contains(pattern));
        let general = general.and_then(conventions::glob);
        general.into_iter().chain([literal_glob(path, mark.is_directory)]).collect()
    }

    fn marks_over<'a>(&'a self, file: &'a RepoPath) -> impl Iterator<Item = (&'a str, &'a Mark)> {
        let marked = file.ancestors().filter_map(|path| Some((path, self.marks.get(path)?)));
        marked.flat_map(|(path, marks)| marks.iter().map(move |mark| (path, mark)))
    }

    /// Marks the packages whose files are mostly named as tests or benchmarks, and the directories
    /// with a suspect name.
    fn mark_by_content(&mut self, files: &[RepoPath], is_package: impl Fn(&str) -> bool) {
        let mut counts = FxHashMap::<_, (usize, usize)>::default();
        for file in files.iter().filter(|it| Language::of(it).is_some() && !self.covers_firmly(it))
        {
            let is_telling = usize::from(is_telling(super::stem(file.name())));
            for directory in file.ancestors().skip(1) {
                let (sources, telling) = counts.entry(directory).or_default();
                (*sources, *telling) = (*sources + 1, *telling + is_telling);
            }
        }
        let total = counts.remove("").map_or(0, |(sources, _)| sources);
        for (directory, (sources, telling)) in counts {
            let name = directory.rsplit('/').next().unwrap_or_default();
            if sources * 3 < total
                && (is_suspect(name) || (telling * 2 > sources && is_package(directory)))
            {
                self.suspect(directory);
            }
        }
    }

    /// A repository that is nearly all `tools/`, or nearly all shell scripts, is made of those.
    fn spare_the_main_body(&mut self, files: &[RepoPath]) {
        const BODY_NAMES: [&str; 7] = ["tools", "scripts", "www", "site", "website", "sh", "bash"];
        let sources = files.iter().filter(|file| Language::of(file).is_some());
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for file in sources.filter(|file| !self.covers_firmly(file)) {
            let outermost = self.marks_over(file).last();
            let name = outermost.map(|(path, mark)| match mark.is_directory {
                true => path,
                false => file.extension().unwrap_or_default(),
            });
            by_name.entry(name.map(str::to_owned)).or_default().push(file);
        }
        let runtime = by_name.get(&None).map_or(0, Vec::len);
        let bodies = BODY_NAMES.iter().filter_map(|&name| by_name.get(&Some(name.to_owned())));
        if let Some(body) = bodies.max_by_key(|body| body.len())
            && runtime < 3.max(body.len() / 20)
            && runtime < body.len()
        {
            body.iter().for_each(|file| self.spare(file));
        }
    }
}

/// The glob for one path and no other.
pub(crate) fn literal_glob(path: &str, is_directory: bool) -> String {
    let escaped = globset::escape(path).replace('\\', r"\\");
    format!("/{escaped}{}", if is_directory { "/" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Ignore;

    fn paths(list: &str) -> Vec<RepoPath> {
        list.split_whitespace().map(|path| path.parse().unwrap()).collect()
    }

    const RUNTIME: &str = "src/a.py src/b.py src/c.py src/build/d.py src/attest/e.go web/app.ts \
        src/main/java/com/example/F.java src/contrib/g.py";
    const NOT_RUNTIME: &str = "docs/conf.py src/a_test.go web/scripts/x.js web/vite.config.ts \
        .github/x.py api-tests/a.py pkg/httpmock/a.go extras/[a].py tools/a.py run.sh LICENSE-MIT";

    fn survey() -> (Vec<RepoPath>, Aside) {
        let files = paths(&format!("{RUNTIME} {NOT_RUNTIME}"));
        let aside = Aside::by_name(&files, |directory| directory == "web");
        (files, aside)
    }

    #[test]
    fn the_globs_say_what_the_marks_say() {
        let (files, aside) = survey();
        let ignore = Ignore::new(&aside.globs()).unwrap();
        for file in &files {
            let expected = paths(NOT_RUNTIME).contains(file);
            assert_eq!((aside.covers(file), ignore.matches(file)), (expected, expected), "{file}");
        }
    }

    #[test]
    fn the_globs_cover_what_is_added_later() {
        let ignore = Ignore::new(&survey().1.globs()).unwrap();
        for file in paths("new/tests/a.rs examples/a.go ci/a.py src/NOTES.md Makefile") {
            assert!(ignore.matches(&file), "{file}");
        }
        assert!(!ignore.matches(&"billing/invoice.py".parse().unwrap()));
    }

    #[test]
    fn sparing_one_directory_leaves_its_namesakes_aside() {
        let files = paths("a.py b.py c.py app/docs/page.py docs/conf.py");
        let mut aside = Aside::by_name(&files, |_| false);
        aside.spare(&files[3]);
        let ignore = Ignore::new(&aside.globs()).unwrap();
        assert_eq!((ignore.matches(&files[3]), ignore.matches(&files[4])), (false, true));
    }

    #[test]
    fn a_repository_of_shell_scripts_has_runtime_code() {
        let files = paths("lib/a.sh lib/b.sh cli/c.sh tests/d.sh");
        let aside = Aside::by_name(&files, |_| false);
        assert_eq!(files.iter().filter(|file| !aside.covers(file)).count(), 3);
    }
}
