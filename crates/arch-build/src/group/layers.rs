//! The top-level parts, and how they lie above one another.

use std::{cmp::Ordering, collections::BTreeSet};

use arm_core::RepoPath;

use super::{Place, add_ons::AddOns, prominence};
use crate::{
    Options, Part,
    divide::WRAPPERS,
    limits::{LARGE_STRAY_SHARE, SLIGHT_SHARE},
    survey::Survey,
    ties::{PartId, Ties, cycles_from_below},
    words,
};

/// All that a grouping works from.
pub(crate) struct Layers<'s, 'a> {
    pub(crate) survey: &'s Survey<'a>,
    pub(crate) options: &'s Options<'s>,
    pub(crate) parts: Vec<Part<'a>>,
    /// For each part, the place among the options' hints of the one that names it.
    pub(crate) hints: Vec<Option<usize>>,
    pub(crate) ties: Ties,
    /// Each part with one that is directly below it.
    pub(crate) edges: Vec<(PartId, PartId)>,
    /// For each part, those directly below it.
    pub(super) below: Vec<Vec<PartId>>,
    /// The parts from the lowest up, those on a cycle together.
    pub(super) cycles: Vec<Vec<PartId>>,
    /// For each part, whether it has no tie, or is one of a slight few that have none to the rest.
    is_apart: Vec<bool>,
    pub(super) add_ons: AddOns,
    languages: Vec<&'static str>,
    shares: Vec<f64>,
    prominences: Vec<f64>,
}

impl<'s, 'a> Layers<'s, 'a> {
    pub(crate) fn new(
        survey: &'s Survey<'a>,
        options: &'s Options<'s>,
        hinted_parts: Vec<(Part<'a>, Option<usize>)>,
    ) -> Self {
        let (parts, hints): (Vec<_>, Vec<_>) = hinted_parts.into_iter().unzip();
        let ties = Ties::between(survey, &parts);
        let mut edges = ties.layering();
        // A source's groups stand, cycles included, so the parts of each count as inseparable.
        let mut first_of_hint = vec![None; options.hints.len()];
        for (id, hint) in hints.iter().enumerate() {
            if let Some(hint) = *hint {
                let first = *first_of_hint[hint].get_or_insert(id);
                edges.extend([(first, id), (id, first)]);
            }
        }
        let mut below = vec![Vec::new(); parts.len()];
        edges.iter().for_each(|&(from, to)| below[from].push(to));
        let cycles = cycles_from_below(parts.len(), &edges);

        let both_ways =
            (0..parts.len()).flat_map(|id| ties.of(id).map(move |(other, _)| (id, other)));
        let mut is_apart = vec![false; parts.len()];
        for island in cycles_from_below(parts.len(), &Vec::from_iter(both_ways)) {
            let is_slight =
                survey.share(island.iter().map(|&id| parts[id].weight).sum()) < SLIGHT_SHARE;
            island.iter().for_each(|&id| is_apart[id] = island.len() == 1 || is_slight);
        }
        let languages: Vec<_> = parts.iter().map(|part| survey.main_family(&part.files)).collect();
        let shares = prominence::shares(&parts);
        let prominences = prominence::of_each(survey, &parts, &languages, &shares);
        Self {
            add_ons: AddOns::find(survey, &parts, &ties),
            survey,
            options,
            parts,
            hints,
            ties,
            edges,
            below,
            cycles,
            is_apart,
            languages,
            shares,
            prominences,
        }
    }

    /// The share of the runtime code that `parts` have.
    pub(crate) fn share(&self, parts: &[PartId]) -> f64 {
        parts.iter().map(|&id| self.shares[id]).sum()
    }

    pub(crate) fn weight(&self, parts: &[PartId]) -> u64 {
        parts.iter().map(|&id| self.parts[id].weight).sum()
    }

    /// The [`prominence`] of `parts` together: about their share of the code.
    pub(crate) fn prominence(&self, parts: &[PartId]) -> f64 {
        parts.iter().map(|&id| self.prominences[id]).sum()
    }

    /// The order that puts the more prominent first.
    pub(crate) fn by_prominence(&self, one: &[PartId], other: &[PartId]) -> Ordering {
        self.prominence(other).total_cmp(&self.prominence(one))
    }

    /// Whether `parts` are too few to be worth a component.
    pub(super) fn is_slight(&self, parts: &[PartId]) -> bool {
        self.share(parts) < SLIGHT_SHARE
    }

    /// Whether it has a helper's name, and imports little beside how often it is imported.
    pub(super) fn is_helper(&self, id: PartId) -> bool {
        let imports: usize = self.ties.uses[id].values().sum();
        let imported: usize = self.ties.users[id].values().sum();
        self.parts[id].has_helper_name() && (self.below[id].is_empty() || imports <= imported)
    }

    /// Whether it has a name such as `logging`, which no title may have as it is of use to all code.
    pub(super) fn is_plumbing(&self, id: PartId) -> bool {
        self.is_module(id) && !(self.options.is_valid_title)(&self.parts[id].name)
    }

    /// The places from the lowest up, those on a cycle together. `places` has one for each part.
    /// What imports shared code lies above all that this imports.
    pub(crate) fn cycles_of(&self, places: &[Place]) -> Vec<Vec<Place>> {
        let components = BTreeSet::from_iter(places.iter().copied().filter(|it| it.is_component()));
        let components = Vec::from_iter(components);
        let node = |(id, place)| components.binary_search(place).unwrap_or(components.len() + id);
        let nodes = Vec::from_iter(places.iter().enumerate().map(node));
        let edges = Vec::from_iter(self.edges.iter().map(|&(from, to)| (nodes[from], nodes[to])));
        let mut cycles = Vec::new();
        for cycle in cycles_from_below(components.len(), &edges) {
            let cycle = BTreeSet::from_iter(cycle.into_iter().filter_map(|at| components.get(at)));
            cycles.extend((!cycle.is_empty()).then(|| cycle.into_iter().copied().collect()));
        }
        cycles
    }

    /// Components may lie on a cycle only if one cycle of parts runs through all of them.
    pub(super) fn adds_a_cycle(&self, places: &[Place]) -> bool {
        let mut explained = BTreeSet::new();
        for cycle in self.cycles.iter().filter(|cycle| cycle.len() > 1) {
            let touched = cycle.iter().map(|&id| places[id]).filter(|it| it.is_component());
            explained.insert(Vec::from_iter(BTreeSet::from_iter(touched)));
        }
        self.cycles_of(places).iter().any(|cycle| cycle.len() > 1 && !explained.contains(cycle))
    }

    /// The family of languages that most of it is in.
    pub(super) fn language(&self, id: PartId) -> &'static str {
        self.languages[id]
    }

    /// Those of `places` that have code in the language of `id`.
    pub(crate) fn in_the_language_of(&self, id: PartId, places: &[Place]) -> BTreeSet<Place> {
        let alike = (0..places.len()).filter(|&other| self.language(other) == self.language(id));
        alike.map(|other| places[other]).collect()
    }

    pub(crate) fn is_module(&self, id: PartId) -> bool {
        self.parts[id].is_module(self.survey)
    }

    pub(super) fn are_modules(&self, parts: &[PartId]) -> bool {
        parts.iter().all(|&id| self.is_module(id))
    }

    /// Whether `guest` may be taken to `host`. A `plugins/mail` stays among the plugins, whereas an
    /// `internal/mail` may go anywhere.
    pub(super) fn are_neighbours(&self, host: PartId, guest: PartId) -> bool {
        let home = self.parts[guest].container();
        let mut around_host = self.parts[host].paths().take(1).flat_map(RepoPath::ancestors);
        WRAPPERS.contains(&words::last_name(home)) || around_host.any(|it| it == home)
    }

    /// Whether no import, manifest or source ties it to the rest.
    pub(super) fn is_untied(&self, id: PartId) -> bool {
        self.is_apart[id] && self.hints[id].is_none()
    }

    /// Whether a part that [is untied](Self::is_untied) belongs on the map all the same. In `src/`,
    /// code that is loaded by name stands among the rest. At the root it may be anything,
    /// unless it is a package.
    pub(super) fn belongs(&self, id: PartId) -> bool {
        let part = &self.parts[id];
        let is_tied_neighbour = |other: PartId| {
            let mut above = self.parts[other].paths().take(1).flat_map(RepoPath::ancestors);
            !self.is_untied(other) && above.any(|it| !it.is_empty() && it == part.container())
        };
        let is_among_the_rest =
            self.share(&[id]) < LARGE_STRAY_SHARE && (0..self.parts.len()).any(is_tied_neighbour);
        if part.package.is_some() && self.share(&[id]) < SLIGHT_SHARE {
            return true;
        }
        !self.survey.is_odd_script(part) && is_among_the_rest || self.changes_with_the_rest(id)
    }

    /// Whether a recent commit changed both it and another part. For a script in an odd language,
    /// that says nothing.
    pub(super) fn changes_with_the_rest(&self, id: PartId) -> bool {
        let others = Vec::from_iter((0..self.parts.len()).filter(|&other| other != id));
        !self.survey.is_odd_script(&self.parts[id]) && self.change_together(&[id], &others)
    }

    /// Whether a recent commit changed both one of `parts` and one of `others`.
    pub(super) fn change_together(&self, parts: &[PartId], others: &[PartId]) -> bool {
        let [ours, theirs] = [parts, others].map(|ids| {
            let paths = ids.iter().flat_map(|&id| self.parts[id].paths());
            BTreeSet::from_iter(paths.map(RepoPath::as_str))
        });
        (self.options.any_commit)(&|files| {
            let touches = |paths: &BTreeSet<&str>| {
                files.iter().flat_map(RepoPath::ancestors).any(|it| paths.contains(it))
            };
            touches(&ours) && touches(&theirs)
        })
    }
}
