//! How well two units go together, judged by their names and places as well as their imports.

use arm_core::RepoPath;
use rustc_hash::FxHashMap;

use super::unit::{Shape, Unit, UnitId};
use crate::build::{
    survey::Survey,
    words::{self, Theme},
};

/// What a unit's name and place say of it.
pub(super) struct Kin<'a> {
    unit: &'a Unit,
    theme: Option<&'static Theme>,
    pub(super) is_core: bool,
    /// Whether it reads the command line.
    pub(super) is_command_line: bool,
    /// Whether it only has files that stand for their directory, such as `index.js`.
    pub(super) is_facade: bool,
    /// The package that it is a part of, unless it is a whole one.
    package: Option<&'a str>,
    /// The directory that it is found in.
    home: &'a str,
    /// The sibling whose name its own extends: `lsp` for `lsp-types`.
    pub(super) stem: Option<UnitId>,
}

impl<'a> Kin<'a> {
    pub(super) fn of_all(survey: &Survey<'_>, units: &'a [Unit]) -> Vec<Self> {
        let home = |unit: &'a Unit| {
            unit.path.ancestors().nth(usize::from(unit.shape != Shape::Loose)).unwrap_or_default()
        };
        let by_name: FxHashMap<_, _> = units
            .iter()
            .enumerate()
            .map(|(id, unit)| ((home(unit), &unit.words[..]), id))
            .collect();
        let of = |unit: &'a Unit| {
            let mut packages =
                unit.path.ancestors().filter(|it| survey.manifests.contains_key(*it));
            let mut stems = (1..unit.words.len()).map(|length| (home(unit), &unit.words[..length]));
            Self {
                unit,
                theme: words::theme(&unit.words),
                is_core: words::are_generic(&unit.words) && !words::is_head(unit.path.name()),
                is_command_line: words::is_command_line(&unit.words),
                is_facade: matches!(unit.shape, Shape::Loose | Shape::Module)
                    && unit
                        .files
                        .iter()
                        .all(|&file| words::is_among(survey.files[file].stem(), "index __init__")),
                package: packages.next().filter(|_| unit.shape != Shape::Package),
                home: home(unit),
                stem: stems.find_map(|stem| by_name.get(&stem).copied()),
            }
        };
        units.iter().map(of).collect()
    }

    /// Whether their names say that they belong together.
    pub(super) fn is_akin_to(&self, other: &Self) -> bool {
        self.is_family_of(other) || self.shares_theme_with(other)
    }

    /// Above zero if they could be one component. `by_use` is how close their imports make them.
    pub(super) fn affinity(&self, other: &Self, by_use: f64) -> f64 {
        if !self.is_compatible_with(other) {
            return by_use;
        }
        let points = |applies: bool, points: f64| if applies { points } else { 0.0 };
        let (ours, theirs) = (self.unit, other.unit);
        let extends =
            ours.words.starts_with(&theirs.words) || theirs.words.starts_with(&ours.words);
        let is_inside = match theirs.shape {
            Shape::Loose => false,
            // New files in a directory where the component has its main file.
            Shape::Kept { .. } if matches!(ours.shape, Shape::Loose | Shape::Module) => {
                self.home == other.home
            }
            _ => theirs.path.contains(&ours.path),
        };
        // A directory is a whole by itself, which a loose file seldom completes.
        let is_file = ours.shape == Shape::Module;
        let is_sealed = is_file && theirs.shape == Shape::Directory;
        let affinity = by_use * if is_sealed { 0.5 } else { 1.0 }
            + points(self.is_family_of(other), if extends { 0.7 } else { 0.4 })
            + points(self.shares_theme_with(other), 0.35)
            + points(is_inside && !theirs.path.is_root(), 0.3)
            // Anything is less out of place in the core than beside an unrelated module.
            + points(other.is_core && (by_use > 0.0 || (is_file && self.home == other.home)), if is_file { 0.2 } else { 0.08 });
        let is_across_packages = self.package.is_some() && self.package != other.package;
        if is_across_packages { affinity / 3.0 } else { affinity }
    }

    /// How many directories they have in common, if their languages go together.
    pub(super) fn nearness(&self, other: &Self) -> usize {
        let common = |(_, path): &(_, RepoPath)| {
            self.unit.path.segments().zip(path.segments()).take_while(|(a, b)| a == b).count()
        };
        let nearest = other.unit.claims.iter().map(common).max();
        nearest.filter(|_| self.is_compatible_with(other)).unwrap_or(0)
    }

    fn is_compatible_with(&self, other: &Self) -> bool {
        self.unit.language.zip(other.unit.language).is_some_and(|(ours, theirs)| {
            ours.family() == theirs.family() || ours.is_declarative() || theirs.is_declarative()
        })
    }

    pub(super) fn shares_theme_with(&self, other: &Self) -> bool {
        self.theme.zip(other.theme).is_some_and(|(ours, theirs)| std::ptr::eq(ours, theirs))
    }

    /// Whether they are siblings whose names start or end alike.
    fn is_family_of(&self, other: &Self) -> bool {
        const STEM_BYTES: usize = 6;
        let (Some(ours), Some(theirs)) = (self.unit.words.first(), other.unit.words.first()) else {
            return false;
        };
        let (a, b) = (ours.as_bytes(), theirs.as_bytes());
        let is_related = words::singular(ours) == words::singular(theirs)
            || a.iter().zip(b).take_while(|(a, b)| a == b).count() >= STEM_BYTES
            || a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count() > STEM_BYTES;
        is_related && self.home == other.home
    }
}
