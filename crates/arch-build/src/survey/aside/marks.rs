//! The paths that look like something other than runtime code.

use arch_imports::{Ecosystem, ImportGraph, Package};
use arm_core::RepoPath;
use camino::Utf8Path;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{manifest::Manifest, satellites};
use crate::{
    survey::{
        SourceFile,
        conventions::{self, Pattern, Reach},
        directory_of, range_below,
    },
    words::last_name,
};

/// A package with a larger share of the code is the product, whatever it looks like.
const MAX_SUSPECT_PACKAGE_SHARE: f64 = 1.0 / 3.0;
/// The same for any other directory. Tests may well outweigh the code.
const MAX_SUSPECT_SHARE: f64 = 0.85;
/// A private package with a larger share of the code is an application, and no sample.
const MAX_SAMPLE_SHARE: f64 = 0.03;
/// With this share of its code in a few published packages, a repository is a library.
const LIBRARY_SHARE: f64 = 0.75;

/// A reason to set a file or directory aside, with all that is below it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Mark {
    /// `None` if only this very path is meant.
    pub(super) pattern: Option<Pattern>,
    /// Whether it holds even if runtime code imports the path.
    pub(super) is_firm: bool,
    pub(super) is_directory: bool,
    /// Whether every directory beside this one is meant too.
    pub(super) covers_siblings: bool,
}

impl Mark {
    pub(super) const LIKELY_DIRECTORY: Self =
        Self { pattern: None, is_firm: false, is_directory: true, covers_siblings: false };

    /// Whether it is for a name that runtime code may have too, such as `debug`.
    pub(super) fn is_a_weak_guess(&self) -> bool {
        self.pattern.is_some_and(|it| it.rule.reach == Reach::TopToday)
    }
}

/// Marks each file and directory whose name gives it away.
pub(super) fn by_name<'a>(
    tracked: &'a [RepoPath],
    graph: &ImportGraph,
) -> FxHashMap<&'a str, Vec<Mark>> {
    let mut tops: FxHashSet<&str> = graph.packages.iter().map(|it| it.directory.as_str()).collect();
    tops.insert("");
    // The root of an npm workspace is no package, and has scripts like one.
    tops.extend(tracked.iter().filter(|file| file.name() == "package.json").map(directory_of));
    let mut marks = FxHashMap::default();
    let mut seen = FxHashSet::default();
    for file in tracked {
        for (height, path) in file.ancestors().enumerate() {
            let is_directory = height > 0;
            if path.is_empty() || (is_directory && !seen.insert(path)) {
                break;
            }
            let found = marks_of(path, is_directory, &tops);
            if !found.is_empty() {
                marks.insert(path, found);
            }
        }
    }
    marks
}

fn marks_of(path: &str, is_directory: bool, tops: &FxHashSet<&str>) -> Vec<Mark> {
    let (parent, name) = path.rsplit_once('/').unwrap_or(("", path));
    let mut marks = Vec::new();
    for pattern in conventions::matching(name) {
        let has_glob = match pattern.rule.reach {
            Reach::Anywhere => true,
            Reach::Directory if is_directory => true,
            Reach::Top | Reach::TopToday if is_directory && tops.contains(parent) => {
                parent.is_empty()
            }
            _ => continue,
        };
        let is_firm = pattern.rule.is_firm;
        let pattern = has_glob.then_some(pattern);
        marks.push(Mark { pattern, is_firm, is_directory, covers_siblings: false });
    }
    marks
}

/// The directories that are suspect for what they hold or who uses them. `candidates` are the
/// source files that no name has set aside.
pub(super) fn by_use<'a>(
    root: &Utf8Path,
    npm_manifest: &Manifest,
    tracked: &'a [RepoPath],
    candidates: &[&SourceFile<'a>],
    graph: &'a ImportGraph,
) -> Vec<(&'a str, Mark)> {
    let all = shares(candidates);
    let test_helpers = test_helpers(graph);
    let packages: FxHashMap<_, _> =
        graph.packages.iter().map(|it| (it.directory.as_str(), it.name.as_str())).collect();

    let mut suspects = Vec::new();
    for (&directory, &share) in all.iter().filter(|(directory, _)| !directory.is_empty()) {
        let name = last_name(directory);
        let below = &tracked[range_below(tracked, directory, |path| path)];
        let entries = below.iter().map(|file| &file.as_str()[directory.len() + 1..]);
        let package = packages.get(directory);
        // A package `shop-mock` helps the tests of the project's users.
        let is_published_mock = || {
            let mut around = below.iter().take(1).flat_map(RepoPath::ancestors);
            around.any(|it| packages.contains_key(it) && it.ends_with("mock"))
        };
        let is_suspect = test_helpers.contains(directory) && !is_published_mock()
            || is_beside_maven_sources(directory, &graph.packages)
            || conventions::has_telling_word(name)
            || package.is_some_and(|it| conventions::has_telling_word(last_name(it)))
            || package.is_some_and(|it| conventions::is_sample(name) || conventions::is_sample(it))
            || conventions::is_template(name)
            || is_for_maintainers(directory, below)
            || (name == "bin" && is_in_npm_library(directory, &graph.packages));
        // `test-runner` may be the product, but `Shop.Tests` is not, nor `shop.test` beside `shop`.
        let tested = directory.strip_suffix("test").map(|it| it.trim_end_matches(['.', '-', '_']));
        let is_suite = name.to_lowercase().ends_with("tests")
            || tested.is_some_and(|it| !it.is_empty() && packages.contains_key(it));
        let limit = if package.is_some() && !is_suite {
            MAX_SUSPECT_PACKAGE_SHARE
        } else {
            MAX_SUSPECT_SHARE
        };
        let is_translations = conventions::is_translations(name, entries);
        if is_translations || (is_suspect && share < limit) {
            suspects.push((directory, Mark::LIKELY_DIRECTORY));
        }
        // The code that loads them may lie beside the directories of the languages.
        if is_translations {
            let mark = Mark { is_firm: true, covers_siblings: true, ..Mark::LIKELY_DIRECTORY };
            for file in below {
                let entry = file.ancestors().skip(1).take_while(|it| *it != directory).last();
                suspects.extend(entry.map(|entry| (entry, mark)));
            }
        }
    }
    // By Go's convention, a module named `tools` pins the programs that maintainers use.
    let modules = graph.packages.iter().filter(|package| package.ecosystem == Ecosystem::Go);
    let tools = modules.map(|it| &it.directory).filter(|directory| directory.name() == "tools");
    suspects.extend(tools.map(|directory| (directory.as_str(), Mark::LIKELY_DIRECTORY)));
    let suspected = FxHashSet::from_iter(suspects.iter().map(|&(directory, _)| directory));
    let mut clear = candidates.to_vec();
    clear.retain(|file| !file.path.ancestors().any(|it| suspected.contains(it)));
    let of_clear = shares(&clear);
    let share = |directory: &str| of_clear.get(directory).copied().unwrap_or(0.0);
    let samples = samples(&graph.packages, share).into_iter();
    let satellites = satellites::find(root, npm_manifest, &clear, &graph.packages, share);
    for path in samples.chain(satellites) {
        let is_directory = !range_below(tracked, path, |it| it).is_empty();
        suspects.push((path, Mark { is_directory, ..Mark::LIKELY_DIRECTORY }));
    }
    suspects
}

/// For each directory around them, the share of the code in `files` that lies below it.
fn shares<'a>(files: &[&SourceFile<'a>]) -> FxHashMap<&'a str, f64> {
    let mut weights = FxHashMap::<&'a str, u64>::default();
    for file in files {
        for directory in file.path.ancestors().skip(1) {
            *weights.entry(directory).or_default() += file.weight;
        }
    }
    let total = weights.get("").map_or(1.0, |&weight| weight as f64);
    weights.into_iter().map(|(directory, weight)| (directory, weight as f64 / total)).collect()
}

/// The directories with a name such as `httpmock` or `apitest` that code outside them imports.
/// Unless runtime code is among that, they help the tests. An unused `contest/` is left alone,
/// and so is a plugin such as `pytest_shop`.
fn test_helpers(graph: &ImportGraph) -> FxHashSet<&str> {
    let may_help = |text: &str| text.contains("test") || text.contains("mock");
    let mut helpers = FxHashSet::default();
    for edge in graph.edges.iter().filter(|edge| may_help(edge.to.as_str())) {
        for directory in edge.to.ancestors() {
            let name = last_name(directory);
            // Go's `shoptest` may serve only the tests that lie below it.
            let is_go_helper = edge.from.as_str().ends_with("_test.go") && name.ends_with("test");
            if !is_go_helper && edge.from.ancestors().any(|above| above == directory) {
                break;
            }
            if name.contains("test") && !name.starts_with("pytest") || name.ends_with("mock") {
                helpers.insert(directory);
            }
        }
    }
    helpers
}

/// A `utils/` at the root that nothing imports holds scripts, and a directory of `.feature` files
/// holds acceptance tests.
fn is_for_maintainers(directory: &str, below: &[RepoPath]) -> bool {
    let is_feature = |file: &RepoPath| file.extension() == Some("feature");
    !directory.contains('/')
        && (matches!(directory, "util" | "utils") || below.iter().any(is_feature))
}

/// Maven ships only `src/main`. Its `src/it` has integration tests, and its `src/site` has docs.
fn is_beside_maven_sources(directory: &str, packages: &[Package]) -> bool {
    let Some((parent, name)) = directory.rsplit_once('/') else { return false };
    let has_sources = |package: &Package| {
        package.ecosystem == Ecosystem::Maven
            && package.directory.join("src").is_some_and(|it| it.as_str() == parent)
    };
    last_name(parent) == "src" && matches!(name, "it" | "site") && packages.iter().any(has_sources)
}

/// The programs of a published npm package that installs none are its maintainers' own.
fn is_in_npm_library(directory: &str, packages: &[Package]) -> bool {
    let parent = directory.rsplit_once('/').map_or("", |(parent, _)| parent);
    let mut here = packages.iter().filter(|package| package.directory.as_str() == parent);
    here.any(|it| it.ecosystem == Ecosystem::Npm && !it.is_private && !it.installs_programs)
}

/// In a library, the small packages that are neither published nor described try it out or
/// maintain it.
fn samples(packages: &[Package], share: impl Fn(&str) -> f64) -> Vec<&str> {
    let nested = packages.iter().filter(|package| !package.directory.is_root());
    let (private, published): (Vec<_>, Vec<_>) = nested.partition(|package| package.is_private);
    let published: f64 = published.iter().map(|package| share(package.directory.as_str())).sum();
    if published < LIBRARY_SHARE {
        return Vec::new();
    }
    let undescribed = private.into_iter().filter(|package| package.description.is_none());
    let directories = undescribed.map(|package| package.directory.as_str());
    directories.filter(|directory| share(directory) < MAX_SAMPLE_SHARE).collect()
}
