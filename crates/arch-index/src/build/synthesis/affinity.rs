//! How well two units go together, judged by their names and places as well as their imports.

use arm_core::RepoPath;

use super::unit::{Shape, Unit};
use crate::build::{
    survey::Survey,
    words::{self, Theme},
};

/// What a unit's name and place say of it.
pub(super) struct Kin<'a> {
    unit: &'a Unit,
    theme: Option<&'static Theme>,
    /// The package that it is a part of, unless it is a whole one.
    package: Option<&'a str>,
    /// The directory that it is found in.
    home: &'a str,
}

impl<'a> Kin<'a> {
    pub(super) fn of(survey: &Survey<'_>, unit: &'a Unit) -> Self {
        let package = unit.path.ancestors().find(|above| survey.manifests.contains_key(*above));
        let home = unit.path.ancestors().nth(usize::from(unit.shape != Shape::Loose));
        Self {
            unit,
            theme: words::theme(&unit.words),
            package: package.filter(|_| unit.shape != Shape::Package),
            home: home.unwrap_or_default(),
        }
    }

    /// Whether they are siblings whose names have one stem, as `lsp` and `lsp-types` do.
    pub(super) fn is_family_of(&self, other: &Self) -> bool {
        const STEM_BYTES: usize = 6;
        let (ours, theirs) = (&self.unit.words, &other.unit.words);
        let (Some(our_first), Some(their_first)) = (ours.first(), theirs.first()) else {
            return false;
        };
        let (a, b) = (our_first.as_bytes(), their_first.as_bytes());
        let is_related = words::singular(our_first) == words::singular(their_first)
            || a.iter().zip(b).take_while(|(a, b)| a == b).count() >= STEM_BYTES
            || a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count() > STEM_BYTES;
        is_related && self.home == other.home
    }

    /// Above zero if they could be one component. `by_use` is their share of each other's imports.
    pub(super) fn affinity(&self, other: &Self, by_use: f64) -> f64 {
        let (ours, theirs) = (self.unit.language, other.unit.language);
        let is_compatible = ours.zip(theirs).is_some_and(|(ours, theirs)| {
            ours.family() == theirs.family() || ours.is_declarative() || theirs.is_declarative()
        });
        if !is_compatible {
            return by_use;
        }
        let points = |applies: bool, points: f64| if applies { points } else { 0.0 };
        let (words, other_words) = (&self.unit.words, &other.unit.words);
        let is_family = self.is_family_of(other);
        let extends = words.starts_with(other_words) || other_words.starts_with(words);
        let is_nested = |outer: &Unit, inner: &Unit| {
            !outer.path.is_root() && outer.shape != Shape::Loose && outer.path.contains(&inner.path)
        };
        let affinity = by_use
            + points(is_family, if extends { 0.7 } else { 0.4 })
            + points(self.theme.is_some() && self.theme == other.theme, 0.35)
            + points(is_nested(other.unit, self.unit), 0.3)
            + points(other.unit.shape == Shape::Loose && self.home == other.home, 0.02)
            + 0.01 * common_depth(&self.unit.path, &other.unit.path) as f64;
        let is_across_packages = self.package.is_some() && self.package != other.package;
        if is_across_packages { affinity / 3.0 } else { affinity }
    }
}

fn common_depth(one: &RepoPath, other: &RepoPath) -> usize {
    one.segments().zip(other.segments()).take_while(|(a, b)| a == b).count()
}
