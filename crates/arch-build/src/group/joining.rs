//! Joining the parts that belong together, where there are too many to name each.

use std::collections::BTreeSet;

use super::{
    Candidate, Layers, Place, Standing, Subject, adoption,
    likeness::{self, Likeness},
    names,
};
use crate::{
    divide::package_name,
    limits::{MAX_COMPONENTS, MIN_COMPONENTS},
    ties::PartId,
    words,
};

/// Two modules join if they have this likeness, less the prominence of all that is left over.
/// So it takes 0.25 while a tenth of the code would go to a remainder.
const SURE_LIKENESS: f64 = 0.35;
/// It never takes less than this, which unrelated modules may have by chance.
const MIN_LIKENESS: f64 = 0.14;
/// A directory is a subject of its own, and takes this much to share a component.
const MIN_DIRECTORY_LIKENESS: f64 = 0.45;
/// Two directories that each have this share of the code are too much for one component.
const MAX_PAIRED_SHARE: f64 = 0.09;
/// Two modules that have a component each may share one, if so many others wait for one.
const MIN_WAITING_FOR_MODULES: usize = 3;
/// The same for two directories, which it takes more likeness to join.
const MIN_WAITING_FOR_DIRECTORIES: usize = 2;
/// It takes more by this many times the prominence of the lesser, as it matters more where that goes.
const LIKENESS_PER_PROMINENCE: f64 = 2.0;
/// Only so many names, candidates and joins are tried, so that time stays linear in the parts.
const MAX_TRIED: usize = 128;

/// Candidates that hold each part once.
pub(super) fn join(layers: &Layers<'_, '_>) -> Vec<Candidate> {
    let mut joining = Joining { layers, candidates: Candidate::all_apart(layers) };
    // Where all parts fit, the maintainers' own divisions are the best components.
    if layers.parts.len() > MAX_COMPONENTS {
        joining.by_names();
    }
    joining.rank();
    // Where all fit, none needs to be like another.
    if joining.candidates.len() > MAX_COMPONENTS {
        let compared = &joining.candidates[..joining.candidates.len().min(MAX_TRIED)];
        let mut likeness = Likeness::among(layers, compared);
        joining.by_likeness(&mut likeness);
        joining.by_adoption(&likeness);
    }
    joining.by_use();
    joining.candidates
}

struct Joining<'j, 's, 'a> {
    layers: &'j Layers<'s, 'a>,
    /// The most deserving first, once they are ranked.
    candidates: Vec<Candidate>,
}

impl Joining<'_, '_, '_> {
    /// Puts `joined` in the place of the candidates that it holds, unless that adds a cycle.
    fn try_replacing(&mut self, joined: Candidate) -> bool {
        let owners = Candidate::owners(self.layers, &self.candidates).into_iter();
        let mut places = Vec::from_iter(owners.map(|it| it.map_or(Place::Nowhere, Place::Named)));
        let new = Place::Named(self.candidates.len());
        joined.parts.iter().for_each(|&id| places[id] = new);
        if self.layers.adds_a_cycle(&places) {
            return false;
        }
        self.candidates.retain(|it| places[it.parts[0]] != new);
        self.candidates.push(joined);
        Candidate::sort(self.layers, &mut self.candidates);
        true
    }

    fn try_joining(&mut self, host: usize, guest: usize) -> bool {
        let (host, guest) = (&self.candidates[host], &self.candidates[guest]);
        let subjects = [&host.subjects[..], &guest.subjects].concat();
        self.try_replacing(Candidate::of(subjects, host.standing))
    }

    /// Makes one subject of the parts with a name in common. If that leaves too few, the name with
    /// the most code is passed over, and so on.
    fn by_names(&mut self) {
        let names = names::in_common(self.layers);
        for passed_over in 0..MAX_COMPONENTS {
            self.candidates = Candidate::all_apart(self.layers);
            for (name, parts) in names.iter().skip(passed_over).take(MAX_TRIED).cloned() {
                self.by_name(name, parts);
            }
            let sizable = self.candidates.iter().filter(|it| !self.layers.is_slight(&it.parts));
            if sizable.count() >= MIN_COMPONENTS {
                break;
            }
        }
    }

    /// Makes one subject of `parts`, unless that cuts through another.
    fn by_name(&mut self, name: String, mut parts: Vec<PartId>) {
        let ids = BTreeSet::from_iter(parts.iter().copied());
        let mut inside = Vec::from_iter(&self.candidates);
        inside.retain(|it| it.parts.iter().any(|id| ids.contains(id)));
        let is_free = |it: &&Candidate| {
            it.standing != Standing::Hinted && it.parts.iter().all(|id| ids.contains(id))
        };
        if inside.len() > 1 && inside.iter().all(is_free) {
            // The one with the shortest name stands for a family.
            parts.sort_by_key(|&id| self.layers.parts[id].name.len());
            let subject = Subject { name: Some(name), parts };
            self.try_replacing(Candidate::of(vec![subject], Standing::Plain));
        }
    }

    fn rank(&mut self) {
        let layers = self.layers;
        let programs = self.candidates.iter_mut().filter(|it| it.is_program(layers));
        if let Some(largest) = programs.max_by_key(|it| layers.weight(&it.parts)) {
            largest.standing = largest.standing.min(Standing::Program);
        }
        let separate = self.candidates.iter_mut().filter(|it| it.is_separate(layers));
        if let Some(largest) = separate.max_by_key(|it| layers.weight(&it.parts)) {
            largest.standing = largest.standing.min(Standing::Separate);
        }
        Candidate::sort(layers, &mut self.candidates);
    }

    /// Joins the two that are most alike, again and again. Small ones may so add up to a component.
    fn by_likeness(&mut self, likeness: &mut Likeness) {
        let layers = self.layers;
        for _ in 0..MAX_TRIED {
            let is_crowded = self.candidates.len() > MAX_COMPONENTS;
            let Some((host, guest)) = self.best_match(likeness).filter(|_| is_crowded) else {
                break;
            };
            let (ours, theirs) = (&self.candidates[host].parts, &self.candidates[guest].parts);
            let pair = (ours[0], theirs[0]);
            let guest_share =
                layers.prominence(theirs) / (layers.prominence(ours) + layers.prominence(theirs));
            if self.try_joining(host, guest) {
                likeness.join(pair, guest_share);
            } else {
                likeness.rule_out(pair);
            }
        }
    }

    /// Moves each one that would be left over into the component that [adopts](adoption) it.
    fn by_adoption(&mut self, likeness: &Likeness) {
        let mut left_over = self.left_over();
        left_over.retain(|&at| at < MAX_TRIED);
        let guests = Vec::from_iter(left_over.iter().map(|&at| self.candidates[at].clone()));
        let mut hosts = Vec::new();
        for (at, candidate) in self.candidates.iter().enumerate().take(MAX_TRIED) {
            if !left_over.contains(&at) && candidate.is_major(self.layers) {
                hosts.push(candidate.clone());
            }
        }
        for guest in &guests {
            if let Some((at, joined)) = adoption::of(self.layers, likeness, &hosts, guest)
                && self.try_replacing(joined.clone())
            {
                hosts[at] = joined;
            }
        }
    }

    /// The places of those that would go to a remainder.
    fn left_over(&self) -> Vec<usize> {
        let (layers, all) = (self.layers, &self.candidates);
        let (major, minor): (Vec<_>, Vec<_>) =
            (0..all.len()).partition(|&at| all[at].is_major(layers));
        let minor = minor.into_iter().filter(|&at| !layers.is_helper(all[at].parts[0]));
        let mut left_over = Vec::from_iter(major.iter().copied().skip(MAX_COMPONENTS).chain(minor));
        // Unless they are slight, they take the last component.
        let parts = Vec::from_iter(left_over.iter().flat_map(|&at| &all[at].parts).copied());
        if !layers.is_slight(&parts) {
            left_over.extend(major.get(MAX_COMPONENTS - 1));
        }
        left_over
    }

    /// The places of those that may be joined for their likeness.
    fn joinable(&self) -> Vec<usize> {
        let places = 0..self.candidates.len().min(MAX_TRIED);
        places.filter(|&at| self.candidates[at].may_share_a_theme(self.layers)).collect()
    }

    /// The places of the two that most deserve to be joined, the more prominent first.
    fn best_match(&self, likeness: &Likeness) -> Option<(usize, usize)> {
        let (layers, all) = (self.layers, &self.candidates);
        let left_over = self.left_over();
        let at_stake: f64 = left_over.iter().map(|&at| layers.prominence(&all[at].parts)).sum();
        let waiting = left_over.iter().filter(|&&at| all[at].is_major(layers)).count();
        let joinable = self.joinable();

        let (mut best, mut to_beat) = (None, MIN_LIKENESS.max(SURE_LIKENESS - at_stake));
        for (rank, &guest) in joinable.iter().enumerate() {
            let are_modules = layers.are_modules(&all[guest].parts);
            let least =
                if are_modules { MIN_WAITING_FOR_MODULES } else { MIN_WAITING_FOR_DIRECTORIES };
            if waiting < least && !left_over.contains(&guest) {
                continue;
            }
            let cost = LIKENESS_PER_PROMINENCE * layers.prominence(&all[guest].parts);
            for &host in &joinable[..rank] {
                let alike = likeness.of((all[host].parts[0], all[guest].parts[0]));
                if alike - cost > to_beat && self.may_pair(&all[host], &all[guest], alike) {
                    (best, to_beat) = (Some((host, guest)), alike - cost);
                }
            }
        }
        best
    }

    /// Modules may add up to a subject. A directory only joins one other, if that is much like it,
    /// and both are worth their names in the title. They must end alike, import each other, or be a
    /// directory and its only user. `hooks`, which `runner` and others import, is a layer of its own.
    fn may_pair(&self, host: &Candidate, guest: &Candidate, likeness: f64) -> bool {
        let layers = self.layers;
        if layers.are_modules(&host.parts) && layers.are_modules(&guest.parts) {
            return true;
        }
        let is_one_directory = |it: &Candidate| {
            it.subjects.len() == 1 && !layers.are_modules(&it.parts) && !layers.is_slight(&it.parts)
        };
        let imports = |from: &Candidate, to: &Candidate| {
            from.parts.iter().flat_map(|&id| &layers.below[id]).any(|id| to.parts.contains(id))
        };
        let mut users = guest.parts.iter().flat_map(|&id| layers.ties.users[id].keys());
        let only_serves = users.all(|id| host.parts.contains(id) || guest.parts.contains(id));
        likeness >= MIN_DIRECTORY_LIKENESS
            && (imports(host, guest) && (only_serves || imports(guest, host))
                || likeness::end_alike(layers, host, guest))
            && is_one_directory(host)
            && is_one_directory(guest)
            && layers.share(&guest.parts) < MAX_PAIRED_SHARE
    }

    /// Moves each slight candidate into the one that it only serves, the least first.
    fn by_use(&mut self) {
        // `__main__.py` may start `cmdline.py`, which starts the commands, so that is tried twice.
        for host_of in [Self::launched, Self::launched, Self::sole_user, Self::fronted, Self::peers]
        {
            for guest in (0..self.candidates.len().min(MAX_TRIED)).rev() {
                if let Some(host) = host_of(self, guest) {
                    let mut joined = self.candidates[host].clone();
                    joined.parts.extend(&self.candidates[guest].parts);
                    self.try_replacing(joined);
                }
            }
        }
    }

    /// The command line that the one at `at` only starts, as `main.go` or `cmdline.py` may.
    fn launched(&self, at: usize) -> Option<usize> {
        let (layers, parts) = (self.layers, &self.candidates[at].parts);
        let is_program = |id: &PartId| layers.parts[*id].has_program_name();
        let mut users = parts.iter().flat_map(|&id| layers.ties.users[id].keys());
        if !(is_program(&parts[0]) && layers.is_slight(parts) && users.all(is_program)) {
            return None;
        }
        let is_started =
            |id: &PartId| parts.iter().any(|&it| layers.ties.uses[it].contains_key(id));
        self.candidates[..at]
            .iter()
            .position(|host| is_program(&host.parts[0]) && host.parts.iter().any(is_started))
    }

    /// The module that the facade at `at` exports, if it has the name of their package: `webshop.ts`
    /// in `web-shop`. Apart, the two would have titles that are hard to tell apart.
    fn fronted(&self, at: usize) -> Option<usize> {
        let layers = self.layers;
        let [id] = self.candidates[at].parts[..] else { return None };
        let package = layers.parts[id].fronted_package(layers.survey)?;
        let name = words::split(package_name(package)?).concat();
        self.candidates[..at].iter().position(|host| {
            let main = host.parts[0];
            layers.ties.uses[id].contains_key(&main)
                && layers.is_module(main)
                && host.is_major(layers)
                && words::split(&layers.parts[main].name).concat() == name
        })
    }

    /// The family of programs beside the slight one at `at`: `log_*` for `apps/to_log`. Nothing
    /// imports any of them, and its name ends as theirs start.
    fn peers(&self, at: usize) -> Option<usize> {
        let layers = self.layers;
        let [id] = self.candidates[at].parts[..] else { return None };
        let part = &layers.parts[id];
        if !(layers.is_slight(&[id]) && layers.ties.users[id].is_empty()) {
            return None;
        }
        let last_word = words::split(&part.name).pop()?;
        let is_peer = |&other: &PartId| {
            layers.ties.users[other].is_empty()
                && layers.parts[other].container() == part.container()
                && words::split(&layers.parts[other].name).first() == Some(&last_word)
        };
        self.candidates[..at].iter().position(|host| {
            host.parts.len() > 1
                && host.parts.iter().all(is_peer)
                && layers.share(&[id]) < host.room(layers)
        })
    }

    /// The only candidate that uses the slight one at `at`, if its title stays true with that.
    fn sole_user(&self, at: usize) -> Option<usize> {
        let (layers, guest) = (self.layers, &self.candidates[at]);
        let owners = Candidate::owners(layers, &self.candidates);
        let importers =
            Vec::from_iter(guest.parts.iter().flat_map(|&id| layers.ties.users[id].keys()));
        let mut users = BTreeSet::from_iter(importers.iter().filter_map(|&&id| owners[id]));
        users.remove(&at);
        let host = *users.first().filter(|&&host| users.len() == 1 && host < at)?;
        // A few lines that list the plugins are no reason to put those with the list.
        let fits = guest.standing == Standing::Plain
            && importers.iter().any(|&&id| !layers.is_slight(&[id]))
            && layers.are_neighbours(self.candidates[host].parts[0], guest.parts[0])
            && !layers.parts[guest.parts[0]].is_facade()
            && !layers.parts[guest.parts[0]].package.is_some_and(|it| it.installs_programs)
            && layers.is_slight(&guest.parts)
            && layers.share(&guest.parts) < self.candidates[host].room(layers);
        fits.then_some(host)
    }
}
