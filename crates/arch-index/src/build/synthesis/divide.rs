//! Cutting the directory tree into units, no finer than it takes to show the system's parts.

use std::collections::{BTreeMap, BTreeSet};

use arm_core::RepoPath;

use super::unit::{Shape, Unit, significant_weight};
use crate::{
    PathKind,
    build::{
        survey::{FileId, Survey, stem},
        words,
    },
    validate::COMPONENT_COUNT,
};

/// With fewer significant units than this, large ones are looked into.
const COMFORTABLE_PARTS: usize = 5;
/// A lighter unit is one part, however badly another is needed.
pub(super) const WORTH_CUTTING: u64 = 300;
/// About the most units to cluster, which takes time by the square of their number.
const MAX_UNITS: usize = 200;
/// Past this many loose files, their directory is claimed instead.
const MAX_LISTED_FILES: usize = 12;

struct Division<'a> {
    survey: &'a Survey<'a>,
    total: u64,
    units: Vec<Unit>,
}

/// What a directory holds directly.
struct Entries<'a> {
    directories: BTreeMap<&'a str, Vec<FileId>>,
    loose: Vec<FileId>,
}

/// `given`, then units for the rest of `files`. A unit at one of the paths `to_open` is cut further
/// whatever its size.
pub(crate) fn divide(
    survey: &Survey<'_>,
    given: &[Unit],
    files: &[FileId],
    to_open: &BTreeSet<RepoPath>,
) -> Vec<Unit> {
    let mut division = Division { survey, total: survey.total_weight(), units: given.to_vec() };
    division.open(&RepoPath::root(), files);
    let mut tried = BTreeSet::new();
    while let Some((at, fully)) = division.next_to_cut(to_open, &tried) {
        let unit = division.units.remove(at);
        tried.insert((unit.path.clone(), unit.shape == Shape::Loose, fully));
        match unit.shape {
            Shape::Loose => division.part_into_modules(unit),
            _ if fully => division.open(&unit.path, &unit.files),
            _ => division.carve(unit),
        }
    }
    coalesced(division.units)
}

/// Where there are too many units, each light one joins the sibling before it.
fn coalesced(units: Vec<Unit>) -> Vec<Unit> {
    let mut weights: Vec<_> = units.iter().map(|unit| unit.weight).collect();
    weights.sort_unstable();
    let Some(&light) = weights.iter().rev().nth(MAX_UNITS) else { return units };
    let stride = units.len() / MAX_UNITS + 1;
    let mut kept: Vec<Unit> = Vec::new();
    for (at, unit) in units.into_iter().enumerate() {
        let is_sibling =
            |last: &&mut Unit| last.is_found() && last.path.parent() == unit.path.parent();
        match kept.last_mut().filter(is_sibling) {
            Some(last) if unit.is_found() && unit.weight <= light && at % stride != 0 => {
                last.files.extend(unit.files);
                last.claims.extend(unit.claims);
                last.weight += unit.weight;
            }
            _ => kept.push(unit),
        }
    }
    kept
}

impl<'a> Division<'a> {
    /// The largest unit that should be cut, and whether into all its entries.
    fn next_to_cut(
        &self,
        to_open: &BTreeSet<RepoPath>,
        tried: &BTreeSet<(RepoPath, bool, bool)>,
    ) -> Option<(usize, bool)> {
        let floor = significant_weight(self.units.iter().map(|unit| unit.weight));
        let is_part =
            |unit: &&Unit| !unit.is_found() || (unit.weight >= floor && !unit.is_helper());
        let parts = self.units.iter().filter(is_part).count();
        let packages =
            self.units.iter().filter(is_part).filter(|u| u.shape == Shape::Package).count();
        // Opening a directory achieves nothing while one entry holds most of it.
        let must_open = |unit: &Unit| {
            let is_most_of =
                |path| unit.weight * 4 >= self.survey.weight(self.survey.below(path)) * 3;
            to_open
                .iter()
                .any(|path| *path == unit.path || (path.contains(&unit.path) && is_most_of(path)))
        };
        let cut = |unit: &Unit| {
            let percent = unit.weight * 100 / self.total.max(1);
            let is_one_thing =
                || words::is_collection(unit.path.name()) || unit.is_front_end(self.survey);
            match unit.shape {
                Shape::Directory | Shape::Package
                    if unit.weight < WORTH_CUTTING && percent <= 90 =>
                {
                    None
                }
                Shape::Directory | Shape::Package | Shape::Loose if must_open(unit) => Some(true),
                Shape::Loose => (percent > 40 && parts < COMFORTABLE_PARTS).then_some(true),
                Shape::Package if packages >= *COMPONENT_COUNT.start() && percent <= 75 => None,
                Shape::Directory | Shape::Package => match percent {
                    91.. => Some(true),
                    ..=15 => None,
                    _ if is_one_thing() => None,
                    66.. => Some(true),
                    _ => (percent > 45 || parts < COMFORTABLE_PARTS).then_some(false),
                },
                _ => None,
            }
        };
        let cuts = self.units.iter().enumerate().filter_map(|(at, unit)| {
            let fully = cut(unit)?;
            let is_new = !tried.contains(&(unit.path.clone(), unit.shape == Shape::Loose, fully));
            is_new.then_some((at, fully))
        });
        cuts.max_by_key(|&(at, _)| self.units[at].weight)
    }

    /// Makes units of the entries of `directory`.
    fn open(&mut self, directory: &RepoPath, files: &[FileId]) {
        let Entries { directories, mut loose } = self.entries(directory, files);
        for (name, below) in directories {
            let Some(path) = directory.join(name) else { continue };
            // `db.rs` beside `db/` is the head of that module.
            let heads = loose.extract_if(.., |&mut file| self.is_head_of(file, name));
            let heads: Vec<_> = heads.collect();
            if self.is_container(&path, &below) {
                self.open(&path, &[below, heads].concat());
            } else {
                self.add_directory(path, below, heads);
            }
        }
        if !loose.is_empty() {
            self.add_loose(directory, loose);
        }
    }

    fn add_directory(&mut self, path: RepoPath, mut files: Vec<FileId>, heads: Vec<FileId>) {
        let is_package = self.survey.manifests.contains_key(&path);
        let shape = if is_package { Shape::Package } else { Shape::Directory };
        let mut claims = vec![(PathKind::Directory, path.clone())];
        claims.extend(self.file_claims(&heads));
        files.extend(heads);
        self.units.push(Unit::new(self.survey, shape, path, files, claims));
    }

    fn add_loose(&mut self, directory: &RepoPath, files: Vec<FileId>) {
        let is_free = !directory.is_root() && self.units.iter().all(Unit::is_found);
        let mut claims = self.file_claims(&files);
        if files.len() > MAX_LISTED_FILES && is_free {
            claims.retain(|(_, file)| !directory.contains(file));
            claims.insert(0, (PathKind::Directory, directory.clone()));
        }
        self.units.push(Unit::new(self.survey, Shape::Loose, directory.clone(), files, claims));
    }

    /// Takes the large subdirectories out of a unit, which keeps the rest under its own name.
    fn carve(&mut self, unit: Unit) {
        let weight = |files: &[FileId]| self.survey.weight(files.iter().copied());
        let mut directory = unit.path.clone();
        let mut children = self.entries(&directory, &unit.files).directories;
        while let Some((name, _)) = children.iter().find(|c| weight(c.1) * 10 >= unit.weight * 8)
            && let Some(main) = directory.join(name)
        {
            children = self.entries(&main, &unit.files).directories;
            directory = main;
        }
        let mut left = unit.weight;
        let mut carved = Vec::new();
        for ((name, files), size) in words::ranked(children.into_iter().map(|c| {
            let size = weight(&c.1);
            (c, size)
        })) {
            let is_large = size * 20 >= self.total && size * 7 >= unit.weight;
            let is_named = !words::is_container(name) && !words::are_helpers(&words::split(name));
            if is_large && is_named && (left - size) * 4 >= unit.weight {
                left -= size;
                carved.extend(directory.join(name).map(|path| (path, files)));
            }
        }
        let is_left = |file: &FileId| {
            !carved.iter().any(|(path, _)| path.contains(&self.survey.files[*file].path))
        };
        let files = unit.files.into_iter().filter(is_left).collect();
        self.units.push(Unit::new(self.survey, unit.shape, unit.path, files, unit.claims));
        carved.into_iter().for_each(|(path, files)| self.add_directory(path, files, Vec::new()));
    }

    fn part_into_modules(&mut self, unit: Unit) {
        if unit.language.is_some_and(|language| language.is_go()) {
            return self.units.push(unit);
        }
        let mut modules = BTreeMap::<_, Vec<_>>::new();
        for file in unit.files {
            let path = &self.survey.files[file].path;
            let module = path.parent().and_then(|parent| parent.join(stem(path.name())));
            modules.entry(module.unwrap_or_default()).or_default().push(file);
        }
        for (path, files) in modules {
            let claims = self.file_claims(&files);
            self.units.push(Unit::new(self.survey, Shape::Module, path, files, claims));
        }
    }

    /// Whether the directory is no part of the system by itself, but only holds some.
    fn is_container(&self, directory: &RepoPath, files: &[FileId]) -> bool {
        let is_partly_taken = files.len() < self.survey.below(directory).len();
        if is_partly_taken || self.survey.manifests.contains_key(directory) {
            return is_partly_taken;
        }
        let name = directory.name();
        let packages = self.survey.manifests.range(directory.clone()..);
        let packages =
            packages.take_while(|(path, _)| path.as_str().starts_with(directory.as_str()));
        let holds_packages = packages.into_iter().any(|(path, _)| directory.contains(path));
        let is_large = self.survey.weight(files.iter().copied()) * 10 >= self.total * 3;
        let is_go = files.iter().any(|&file| self.survey.files[file].language.is_go());
        let is_namespace = self.survey.name.is(name) || words::is_among(name, "com org net io");
        (holds_packages && !words::is_collection(name))
            || (words::is_container(name) && (is_large || is_go))
            || (is_namespace && is_large)
    }

    fn is_head_of(&self, file: FileId, directory_name: &str) -> bool {
        let file = &self.survey.files[file];
        !file.language.is_go() && file.stem() == directory_name
    }

    /// A head that lies beside `directory` counts among its loose files.
    fn entries(&self, directory: &RepoPath, files: &[FileId]) -> Entries<'a> {
        let depth = directory.segments().count();
        let mut entries = Entries { directories: BTreeMap::new(), loose: Vec::new() };
        for &file in files {
            let path = &self.survey.files[file].path;
            let mut rest = path.segments().skip(depth);
            match (rest.next(), rest.next()) {
                (Some(name), Some(_)) if directory.contains(path) => {
                    entries.directories.entry(name).or_default().push(file);
                }
                _ => entries.loose.push(file),
            }
        }
        entries
    }

    fn file_claims(&self, files: &[FileId]) -> Vec<(PathKind, RepoPath)> {
        files.iter().map(|&file| (PathKind::File, self.survey.files[file].path.clone())).collect()
    }
}
