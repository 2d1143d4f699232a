//! How alike candidates are, judging by their [words](vocabulary) and their imports.

use std::collections::{BTreeMap, BTreeSet};

use super::{Candidate, Layers, vocabulary};
use crate::ties::PartId;

/// What imports count for, beside words. Alone they mislead: a leaf with one import is like every
/// other leaf with that import.
const IMPORTS_WEIGHT: f64 = 0.4;
/// What it adds if their names end alike, as `clientplugins` and `serverplugins` do,
const SAME_ENDING_WEIGHT: f64 = 0.2;
/// in so many letters. Fewer may be grammar, as in `migrations` and `annotations`.
const MIN_ENDING_LETTERS: usize = 7;

/// Two candidates, each given by its first part.
type Pair = (PartId, PartId);

/// The likeness of each two of some candidates.
pub(super) struct Likeness {
    /// For each part, the place of its candidate in the table.
    places: Vec<Option<usize>>,
    table: Vec<Vec<f64>>,
}

impl Likeness {
    pub(super) fn among(layers: &Layers<'_, '_>, candidates: &[Candidate]) -> Self {
        let places = Candidate::owners(layers, candidates);
        let mut files = Vec::new();
        for candidate in candidates {
            let parts = candidate.parts.iter().map(|&id| &layers.parts[id]);
            files.push(parts.flat_map(|part| &part.files).copied().collect());
        }
        let mut table = vocabulary::likeness(layers.survey, &files);
        let by_imports = by_imports(layers, &places, candidates.len());
        let heights = Vec::from_iter(candidates.iter().map(|it| height(layers, &it.parts)));
        for (one, row) in table.iter_mut().enumerate() {
            for (other, likeness) in row.iter_mut().enumerate() {
                *likeness += IMPORTS_WEIGHT * by_imports[one][other];
                if end_alike(layers, &candidates[one], &candidates[other]) {
                    *likeness += SAME_ENDING_WEIGHT;
                }
                // A `report` has many words of the `model` that it prints, but is of another layer.
                let gap =
                    heights[one].zip(heights[other]).map_or(0.0, |(ours, theirs)| ours - theirs);
                *likeness *= 1.0 - gap * gap;
            }
        }
        Self { places, table }
    }

    pub(super) fn of(&self, pair: Pair) -> f64 {
        self.places_of(pair).map_or(0.0, |(one, other)| self.table[one][other])
    }

    /// Gives the first of `pair` the mean likeness of both, in which the second has this share.
    pub(super) fn join(&mut self, pair: Pair, share: f64) {
        let Some((host, guest)) = self.places_of(pair) else { return };
        for at in 0..self.table.len() {
            let mean = (1.0 - share) * self.table[host][at] + share * self.table[guest][at];
            (self.table[host][at], self.table[at][host]) = (mean, mean);
        }
    }

    /// Notes that the two cannot be joined.
    pub(super) fn rule_out(&mut self, pair: Pair) {
        if let Some((one, other)) = self.places_of(pair) {
            (self.table[one][other], self.table[other][one]) = (0.0, 0.0);
        }
    }

    fn places_of(&self, (one, other): Pair) -> Option<(usize, usize)> {
        self.places[one].zip(self.places[other])
    }
}

/// Whether their names have a long ending in common.
pub(super) fn end_alike(layers: &Layers<'_, '_>, one: &Candidate, other: &Candidate) -> bool {
    let [ours, theirs] = [one, other].map(|it| layers.parts[it.parts[0]].name.bytes().rev());
    ours.zip(theirs).take_while(|(ours, theirs)| ours == theirs).count() >= MIN_ENDING_LETTERS
}

/// The share of the ties of `parts` that lead from them: near 0 for a foundation, and near 1 for what
/// nothing uses. One more tie each way keeps a part with few of them in the middle.
fn height(layers: &Layers<'_, '_>, parts: &[PartId]) -> Option<f64> {
    let count = |ties: &[BTreeMap<PartId, usize>]| {
        let others = parts.iter().flat_map(|&id| ties[id].keys());
        1.0 + BTreeSet::from_iter(others.filter(|&&it| !layers.parts[it].is_facade())).len() as f64
    };
    let (uses, users) = (count(&layers.ties.uses), count(&layers.ties.users));
    // In C, one header often declares the functions of many modules, which hides who uses whom.
    (layers.language(parts[0]) != "c").then_some(uses / (uses + users))
}

/// Two are alike if they import each other, or have the same users and use the same things, as
/// `readers` and `writers` would. An import says less the more imports there are at either of its
/// ends, so it says little that both import a `model` that everything imports.
fn by_imports(layers: &Layers<'_, '_>, places: &[Option<usize>], count: usize) -> Vec<Vec<f64>> {
    let mut imports = vec![vec![0.0; count]; count];
    let (mut all_from, mut all_to) = (vec![0.0; count], vec![0.0; count]);
    // A facade imports everything, to export it.
    for id in (0..places.len()).filter(|&id| !layers.parts[id].is_facade()) {
        for (&used, &times) in &layers.ties.uses[id] {
            if let Some((from, to)) = places[id].zip(places[used]).filter(|(from, to)| from != to) {
                imports[from][to] += times as f64;
                all_from[from] += times as f64;
                all_to[to] += times as f64;
            }
        }
    }
    let tie = |from: usize, to: usize| {
        imports[from][to] / f64::sqrt(all_from[from] * all_to[to]).max(1.0)
    };
    let mut profiles = Vec::new();
    for at in 0..count {
        let mut profile = Vec::from_iter((0..count).map(|to| tie(at, to)));
        profile.extend((0..count).map(|from| tie(from, at)));
        // A tie to itself makes it like those that it has ties with.
        let strongest = profile.iter().copied().fold(0.0, f64::max);
        (profile[at], profile[count + at]) = (strongest, strongest);
        profiles.push(profile);
    }
    let mut products = Vec::new();
    for profile in &profiles {
        products.push(profiles.iter().map(|other| dot(profile, other)).collect());
    }
    vocabulary::cosines(products)
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(ours, theirs)| ours * theirs).sum()
}
