//! A first map of a repository.

use std::cmp::Reverse;

use arm_core::RepoPath;

use crate::{
    Component, Hint, Options, Part, divide,
    group::{self, Arrangement, Layers, Place},
    limits::{LARGE_STRAY_SHARE, MIN_COMPONENTS},
    survey::Survey,
    tooling,
    wording::{Title, Wording},
};

/// How often to look into one more directory, for want of three connected components.
const MAX_OPENINGS: usize = 8;

/// Parts, grouped into components.
#[derive(Debug, Clone, Default)]
pub struct Proposal<'a> {
    /// At most eight, each tied to another, importers first. Some code does not make three.
    pub components: Vec<Component<'a>>,
    /// Helpers that belong to no one component.
    pub shared: Vec<SharedPart<'a>>,
    /// Runtime code that nothing ties to any component, [odd scripts](Survey::is_odd_script) apart.
    pub unplaced: Vec<Part<'a>>,
    /// Small programs for the maintainers, to be ignored: no name sets them aside, but nothing leads to them.
    pub tooling: Vec<Part<'a>>,
}

/// A helper, and who needs it.
#[derive(Debug, Clone)]
pub struct SharedPart<'a> {
    /// The helper.
    pub part: Part<'a>,
    /// The places in [`Proposal::components`] of those that use it, directly or through another.
    /// If none does, it has the closest one. A helper module that imports nothing is open to all.
    pub users: Vec<usize>,
}

impl<'a> Survey<'a> {
    /// Divides the runtime code into parts, and groups those into components.
    pub fn propose(&self, options: &Options<'_>) -> Proposal<'a> {
        let top_level = divide::top_level(self, &[]);
        let tooling = tooling::among(self, &top_level, options.hints);
        let attempt = |mut parts: Vec<Part<'a>>| {
            parts.retain(|part| !tooling.iter().any(|tool| tool.holds(part)));
            let layers = Layers::new(self, options, self.hinted_parts(parts, options.hints));
            (group::group(&layers), layers)
        };
        let merit = |(arrangement, layers): &(Arrangement, Layers<'_, '_>)| {
            let left_out = arrangement.members(Place::Nowhere).into_iter();
            let left_out: u64 = left_out.map(|id| layers.parts[id].weight).sum();
            (arrangement.components().len() >= MIN_COMPONENTS, Reverse(left_out))
        };
        let mut opened = Vec::new();
        let mut best = attempt(top_level);
        let mut next = next_to_open(&best.0, &best.1, &opened);
        while let Some(directory) = next.filter(|_| opened.len() < MAX_OPENINGS) {
            opened.push(directory);
            let latest = attempt(divide::top_level(self, &opened));
            next = next_to_open(&latest.0, &latest.1, &opened);
            if merit(&latest) > merit(&best) {
                best = latest;
            }
        }
        Proposal { tooling, ..to_proposal(best.0, &best.1) }
    }

    /// The top-level parts, cut where `hints` cut them, each with the place of its hint.
    fn hinted_parts(
        &self,
        mut top_level: Vec<Part<'a>>,
        hints: &[Hint],
    ) -> Vec<(Part<'a>, Option<usize>)> {
        let mut claims = Vec::new();
        for (at, hint) in hints.iter().enumerate() {
            claims.extend(hint.paths.iter().map(|path| (path, at)));
        }
        let mut parts = Vec::new();
        if hints.is_empty() {
            divide::lift_directories(self, &mut top_level);
        }
        for part in top_level {
            let pieces = divide::around(self, vec![part.clone()], &claims, |_| true);
            // A hint that lists every file of a directory means the directory.
            if pieces.iter().all(|(_, hint)| *hint == pieces[0].1) {
                parts.push((part, pieces[0].1));
            } else {
                parts.extend(pieces);
            }
        }
        parts
    }
}

/// The directory to look into next, if there are too few components or a large part is left out.
fn next_to_open(
    arrangement: &Arrangement,
    layers: &Layers<'_, '_>,
    opened: &[RepoPath],
) -> Option<RepoPath> {
    let has_too_few = arrangement.components().len() < MIN_COMPONENTS;
    let mut parts = Vec::new();
    for (id, part) in layers.parts.iter().enumerate().filter(|(_, part)| part.files.len() > 1) {
        let is_left_out = arrangement.places[id] == Place::Nowhere;
        if has_too_few || is_left_out && layers.share(&[id]) >= LARGE_STRAY_SHARE {
            parts.push(part);
        }
    }
    parts.sort_by_key(|part| Reverse(part.weight));
    let directory = |part: &Part<'_>| {
        part.directory.clone().or_else(|| RepoPath::root().join(part.container()))
    };
    parts.into_iter().filter_map(directory).find(|it| !opened.contains(it))
}

fn to_proposal<'a>(mut arrangement: Arrangement, layers: &Layers<'_, 'a>) -> Proposal<'a> {
    let wording = Wording::new(layers.survey, &layers.parts);
    let exceptions = layers.ties.lone_cycle_importers();
    let finished = |id: usize| wording.finish(layers.parts[id].clone(), &exceptions);
    let order = arrangement.importers_first(layers);
    let titles = Title::of_each(layers, &arrangement, &order);
    let is_open =
        |place| order.iter().zip(&titles).any(|(&it, title)| it == place && title.is_open());
    let claimants = arrangement.add_loose_ends(layers, is_open);

    let mut proposal = Proposal::default();
    for (&place, title) in order.iter().zip(titles) {
        let mut members = arrangement.members(place);
        members.sort_by(|&one, &other| layers.by_prominence(&[one], &[other]));
        let (named, others) = members.into_iter().partition(|id| title.covers.contains(id));
        let [named, others] =
            [named, others].map(|ids: Vec<_>| ids.into_iter().map(finished).collect());
        proposal.components.push(wording.component(title, named, others));
    }
    for id in arrangement.members(Place::Shared) {
        let mut users = arrangement.users_of_shared(layers, id);
        users.extend(claimants.get(&id));
        // The first import of `errors.py` ties a component to nothing new.
        if layers.is_module(id)
            && layers.parts[id].has_helper_name()
            && layers.ties.imports_nothing(id)
        {
            users.extend(layers.in_the_language_of(id, &arrangement.places));
        }
        let users = (0..order.len()).filter(|&at| users.contains(&order[at])).collect();
        proposal.shared.push(SharedPart { part: finished(id), users });
    }
    let unplaced = arrangement.members(Place::Nowhere).into_iter();
    proposal.unplaced.extend(unplaced.map(|id| layers.parts[id].clone()));
    proposal
}
