//! Finding the top-level parts: the packages, or the first level below a wrapper such as `src/`.

mod around;
mod dominant;
mod inner;
mod level;

use std::{cmp::Reverse, collections::BTreeMap, ops::RangeInclusive};

use arch_imports::{Ecosystem, Package};
use arm_core::RepoPath;

use self::level::{Level, SOLE_SHARE};
pub(crate) use self::{
    around::around,
    dominant::lift_directories,
    inner::{entries, subdivide},
};
use crate::{
    Part,
    part::FACADES,
    survey::{FileId, Survey, directory_of, family, language_of, shares_scope_with_siblings},
    words::{self, last_name},
};

/// Directories that only say "code is here".
#[rustfmt::skip]
pub(crate) const WRAPPERS: &[&str] = &[
    "src", "source", "sources", "Sources", "lib", "libs", "app", "apps", "pkg", "internal",
    "packages", "crates", "modules",
];
/// Unless its name says so, a directory with less of the repository than this is no wrapper.
const MIN_WRAPPER_SHARE: f64 = 0.25;
/// A `lib/` with no directories in it is a wrapper if it has this share.
const MIN_FLAT_WRAPPER_SHARE: f64 = 0.5;
/// A namespace has so many directories. Fewer sort files by kind, as `js/` and `views/` do, and more
/// are a collection, such as plugins.
const NAMESPACE_DIRECTORIES: RangeInclusive<usize> = 4..=8;
/// It has less than this share of its code in files of its own.
const MAX_NAMESPACE_LOOSE_SHARE: f64 = 0.1;
/// The package at the root is the project if it has this share, and the others only serve it.
const MIN_ROOT_PACKAGE_SHARE: f64 = 0.7;
/// Among this many packages, even one with nearly all the code is a part like the others.
const MIN_PACKAGES_IN_WORKSPACE: usize = 4;
/// In a flat directory of more modules than this, the smallest make one part.
const MAX_MODULES: usize = 200;

/// The top-level parts of all the runtime code. The directories in `opened` count as wrappers.
pub(crate) fn top_level<'a>(survey: &Survey<'a>, opened: &[RepoPath]) -> Vec<Part<'a>> {
    let mut by_package = BTreeMap::<&str, Vec<FileId>>::new();
    for (id, file) in survey.files.iter().enumerate() {
        let nearest = file.path.ancestors().find(|above| survey.packages.contains_key(above));
        by_package.entry(nearest.unwrap_or_default()).or_default().push(id);
    }
    let mut parts = Vec::new();
    for (directory, files) in by_package {
        let weight = survey.weight(files.iter().copied());
        let package = survey.packages.get(directory).copied();
        let division = Division { survey, opened, package, weight };
        let (whole, rest) = division.whole_package(files);
        parts.extend(whole);
        division.open(directory, &rest, &mut parts);
    }
    // Beside other code, `routes` needs to say whose they are.
    for part in &mut parts {
        let mut around = opened.iter().filter(|it| part.paths().all(|path| it.contains(path)));
        let is_one_of_several = |it: &&RepoPath| survey.share_below(it) < SOLE_SHARE;
        if let Some(directory) = around.find(is_one_of_several).filter(|_| part.package.is_none()) {
            part.name = format!("{}/{}", directory.name(), part.name);
        }
    }
    name_namesakes_by_path(&mut parts);
    parts.sort_by(|one, other| one.paths().cmp(other.paths()));
    parts
}

/// `cmd` and `pkg/cmd` cannot both be `cmd`. Each takes as much of its path as tells it apart.
fn name_namesakes_by_path(parts: &mut [Part<'_>]) {
    const MAX_SEGMENTS: usize = 8;
    for segments in [2].into_iter().chain(2..=MAX_SEGMENTS) {
        let mut counts = BTreeMap::<String, usize>::new();
        for part in parts.iter() {
            *counts.entry(part.name.clone()).or_default() += 1;
        }
        let mut namesakes: Vec<_> = parts.iter_mut().filter(|it| counts[&it.name] > 1).collect();
        // A package whose directory has another name can go by that, and leave the name to the rest.
        let is_misnamed = |it: &&mut Part<'_>| {
            it.directory.as_ref().is_some_and(|directory| directory.name() != last_name(&it.name))
        };
        if namesakes.iter().any(is_misnamed) {
            namesakes.retain(is_misnamed);
        }
        for part in namesakes {
            let mut names: Vec<_> =
                part.container().split('/').filter(|it| !it.is_empty()).collect();
            match &part.directory {
                Some(directory) => names.push(directory.name()),
                // The loose files of `db/` go by that name already.
                None if names.last() == Some(&last_name(&part.name)) => {}
                // The files of the package `shop` that lie in `src/` are not in a `src/shop`.
                None if names.last() == Some(&"src")
                    && part
                        .loose_files
                        .iter()
                        .all(|it| words::stem(it.name()) != last_name(&part.name)) => {}
                None => names.push(last_name(&part.name)),
            }
            part.name = names[names.len().saturating_sub(segments)..].join("/");
        }
    }
}

/// The dividing of one package's code, or of the code that is in none.
struct Division<'s, 'a> {
    survey: &'s Survey<'a>,
    opened: &'s [RepoPath],
    package: Option<&'a Package>,
    weight: u64,
}

impl<'a> Division<'_, 'a> {
    /// The part that the package is, unless it is to be opened, and the files outside that part.
    fn whole_package(&self, files: Vec<FileId>) -> (Option<Part<'a>>, Vec<FileId>) {
        let Some((package, directory)) = self.package.zip(self.package_directory(&files)) else {
            return (None, files);
        };
        let is_in_workspace =
            !package.directory.is_root() && self.survey.packages.len() >= MIN_PACKAGES_IN_WORKSPACE;
        let least = if package.directory.is_root() { MIN_ROOT_PACKAGE_SHARE } else { SOLE_SHARE };
        let is_sole = self.survey.share(self.weight) >= least && !is_in_workspace;
        if self.is_opened(directory) || is_sole {
            return (None, files);
        }
        let below = self.survey.below(directory);
        let (inside, outside) = files.into_iter().partition(|file| below.contains(file));
        let mut part = Part::of_directory(self.survey, directory, inside);
        // `@shop/cart` in `shop-cart/` is better known by the directory's name, as is any `app`.
        let is_shortened =
            |name: &&str| package.name.len() > name.len() && part.name.ends_with(name);
        // So is a front end in `web/` that bears the name of the whole project.
        let root = self.survey.packages.get("").filter(|root| root.ecosystem != package.ecosystem);
        let is_telling = |name: &&str| {
            !is_shortened(name)
                && !WRAPPERS.contains(name)
                && root.and_then(|root| package_name(root)) != Some(name)
        };
        if let Some(name) = package_name(package).filter(is_telling) {
            part.name = name.to_owned();
        }
        (Some(Part { package: Some(package), ..part }), outside)
    }

    /// The root cannot be claimed. In a workspace, the root package's `src/` stands for it.
    fn package_directory(&self, files: &[FileId]) -> Option<&'a str> {
        let package = self.package?;
        if !package.directory.is_root() {
            return Some(package.directory.as_str());
        }
        let mut own = files.to_vec();
        own.retain(|&id| family(self.survey.files[id].language) == language_of(package.ecosystem));
        let directory = level::common_directory(self.survey, &own);
        let kin = self.survey.packages().filter(|other| other.ecosystem == package.ecosystem);
        (!directory.is_empty() && kin.count() > 2).then_some(directory)
    }

    /// Adds a part for each entry of `directory`, looking into those that are wrappers.
    fn open(&self, directory: &str, files: &[FileId], parts: &mut Vec<Part<'a>>) {
        let Level { directories, mut modules } = Level::of(self.survey, directory, files);
        for (path, files) in directories {
            if self.is_wrapper(path, &files) {
                self.open(path, &files, parts);
            } else {
                parts.push(level::directory_part(self.survey, path, files, &mut modules));
            }
        }
        let mut modules = Vec::from_iter(modules);
        modules.sort_by_key(|(_, files)| Reverse(self.survey.weight(files.iter().copied())));
        let mut together = Vec::new();
        for (rank, (stem, files)) in modules.into_iter().enumerate() {
            let language = self.survey.files[files[0]].language;
            // Where a build asked for it, any package is split but one of Go.
            let may_split = language != "go" && self.is_opened(directory);
            let is_module = may_split || !shares_scope_with_siblings(language);
            if is_module && !FACADES.contains(&stem) && rank < MAX_MODULES {
                parts.push(Part::of_files(self.survey, stem, &files));
            } else {
                together.extend(files);
            }
        }
        if !together.is_empty() {
            together.sort_unstable();
            parts.push(Part::of_files(self.survey, self.name_of(directory, &together), &together));
        }
    }

    fn is_wrapper(&self, directory: &str, files: &[FileId]) -> bool {
        let weight = self.survey.weight(files.iter().copied());
        let is_sole = weight as f64 >= SOLE_SHARE * self.weight as f64
            && self.survey.share(weight) >= MIN_WRAPPER_SHARE;
        let Level { directories, modules } = Level::of(self.survey, directory, files);
        let loose = self.survey.weight(modules.into_values().flatten());
        // In another wrapper, `app` or `modules` is a directory like any other, unless it holds much
        // of the code in directories. Among the packages of Java, it always is.
        let (parent, name) = directory.rsplit_once('/').unwrap_or(("", directory));
        let is_outermost = parent == self.package.map_or("", |it| it.directory.as_str());
        let holds_much = self.survey.share(weight - loose) >= MIN_WRAPPER_SHARE
            && family(self.survey.files[files[0]].language) != "java";
        // Beside `sink/` or `database/`, `source/` is a subject.
        let may_be_a_subject = directories.is_empty() || name == "source";
        let is_named_so = WRAPPERS.contains(&name)
            && (!may_be_a_subject || self.survey.share(weight) >= MIN_FLAT_WRAPPER_SHARE)
            && (is_outermost || name == "src" || holds_much);
        // `framework/` with only `cli/`, `session/` and the like in it: those are the real layers.
        let is_namespace = files.len() >= inner::MIN_FILES_TO_DIVIDE
            && self.survey.share(weight) >= MIN_WRAPPER_SHARE
            && NAMESPACE_DIRECTORIES.contains(&directories.len())
            && (loose as f64) < MAX_NAMESPACE_LOOSE_SHARE * weight as f64;
        // `api/v1`, `api/v2` and so on are one thing.
        let versions = directories.keys().filter(|path| is_version(last_name(path))).count();
        let is_versioned = 2 * versions > directories.len();
        (is_sole || is_namespace) && !is_versioned || is_named_so || self.is_opened(directory)
    }

    fn is_opened(&self, directory: &str) -> bool {
        self.opened.iter().any(|opened| opened.as_str() == directory)
    }

    /// What the files directly in a wrapper go by: a facade by its own name, and a Go or Java
    /// package by its directory's.
    fn name_of<'n>(&'n self, directory: &'n str, files: &[FileId]) -> &'n str {
        let first = &self.survey.files[files[0]];
        let (name, stem) = (last_name(directory), words::stem(first.path.name()));
        if files.len() == 1 && !shares_scope_with_siblings(first.language) {
            stem
        } else if name.is_empty() {
            // PHP's classes in `src/` have the better right to the package's name.
            let mut in_src = self.survey.files[self.survey.below("src")].iter();
            let is_taken = in_src.any(|it| it.language == "php" && directory_of(it.path) == "src");
            self.package.and_then(package_name).filter(|_| !is_taken).unwrap_or(stem)
        } else if name == "src" {
            self.package.and_then(package_name).unwrap_or(name)
        } else {
            name
        }
    }
}

/// A package's name without its scope, vendor or host: `store` for `@shop/store`, and for
/// `example.test/shop/store/v2`.
pub(crate) fn package_name(package: &Package) -> Option<&str> {
    let is_go_version = |piece: &&str| package.ecosystem == Ecosystem::Go && is_version(piece);
    package.name.rsplit(['/', ':']).find(|piece| !is_go_version(piece)).filter(|it| !it.is_empty())
}

/// `v2`, or `v1.40.0`.
pub(crate) fn is_version(name: &str) -> bool {
    name.strip_prefix('v').is_some_and(|rest| rest.split('.').all(|it| it.parse::<u32>().is_ok()))
}
