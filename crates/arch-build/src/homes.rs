//! Adding to a map that exists: parts for the code that has none, and homes for new parts.

use std::collections::{BTreeMap, BTreeSet};

use arm_core::RepoPath;

use crate::{
    Component, Part, divide,
    limits::{MAX_COMPONENTS, SMALL_SHARE},
    survey::{Survey, directory_of, family, shares_scope_with_siblings},
    ties::{PartId, Ties},
    wording::{Title, Wording},
    words,
};

/// Where code can live in a map.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Home {
    /// In the component at this place in the map.
    Component(usize),
    /// Among the shared code.
    Shared,
    /// In a new component of its own.
    Own,
}

impl<'a> Survey<'a> {
    /// Top-level parts for the `wanted` files, each with the home that `claims` give all of it, if
    /// any. A part is cut where the claims cut it.
    pub fn parts_of(
        &self,
        claims: &[(&RepoPath, Home)],
        wanted: impl Fn(&RepoPath) -> bool,
    ) -> Vec<(Part<'a>, Option<Home>)> {
        let all = divide::top_level(self, &[]);
        let wording = Wording::new(self, &all);
        let pieces = divide::around(self, all, claims, wanted).into_iter();
        pieces.map(|(part, home)| (wording.finish(part, &BTreeSet::new()), home)).collect()
    }

    /// For each of the `new` parts, the homes that something speaks for, the best first.
    pub fn homes(&self, claims: &[(&RepoPath, Home)], new: &[Part<'a>]) -> Vec<Vec<Home>> {
        let mut placed = divide::around(self, divide::top_level(self, &[]), claims, |_| true);
        placed.retain(|(_, home)| home.is_some());
        let (parts, homes): (Vec<_>, Vec<_>) =
            new.iter().map(|part| (part.clone(), None)).chain(placed).unzip();
        let map = Map { ties: Ties::between(self, &parts), parts, homes };
        let is_stray =
            |id: PartId| map.ties.of(id).next().is_none() && self.is_odd_script(&new[id]);
        (0..new.len()).map(|id| if is_stray(id) { Vec::new() } else { map.homes_for(id) }).collect()
    }

    /// The files that must stay in one part with `file`: the rest of a Go or Java package, or the
    /// header of a C file.
    pub fn companions(&self, file: &RepoPath) -> Vec<&'a RepoPath> {
        let Some(ours) = self.file(file).map(|id| self.files[id]) else { return Vec::new() };
        let mut companions = Vec::new();
        for other in &self.files[self.below(directory_of(file))] {
            let is_one_module = shares_scope_with_siblings(ours.language)
                || words::stem(other.path.name()) == words::stem(file.name());
            if is_one_module
                && directory_of(other.path) == directory_of(file)
                && family(other.language) == family(ours.language)
                && other.path != file
            {
                companions.push(other.path);
            }
        }
        companions
    }

    /// Whether `part` is a script or two in a language that the rest is not written in.
    pub fn is_odd_script(&self, part: &Part<'_>) -> bool {
        let is_main =
            |language| self.languages.iter().any(|&main| family(main) == family(language));
        part.package.is_none() && !part.files.iter().any(|&id| is_main(self.files[id].language))
    }

    /// The pieces that `part` falls into one level down, apart from its facade.
    pub fn pieces_of(&self, part: &Part<'a>) -> Vec<Part<'a>> {
        let opened = Vec::from_iter(part.directory.clone());
        let mut pieces = divide::top_level(self, &opened);
        pieces.retain(|piece| part.holds(piece));
        pieces.retain(|piece| !piece.is_facade());
        let wording = Wording::new(self, &pieces);
        pieces.into_iter().map(|piece| wording.finish(piece, &BTreeSet::new())).collect()
    }

    /// A component of `part` alone.
    pub fn component_of(
        &self,
        part: Part<'a>,
        is_valid_title: &dyn Fn(&str) -> bool,
    ) -> Component<'a> {
        Wording::new(self, &[]).component(
            Title::of_part(&part, is_valid_title),
            vec![part],
            Vec::new(),
        )
    }
}

/// The top-level parts of a map, and new ones that have no home.
struct Map<'a> {
    parts: Vec<Part<'a>>,
    homes: Vec<Option<Home>>,
    ties: Ties,
}

/// What speaks for a component as the home of a new part, the weightiest first.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Reasons {
    /// Only this component has parts whose names start like it, as `db-sql` does like `db-rows`.
    is_family: bool,
    imports_of_it: usize,
    /// It has several parts beside the new one that use what that does, as adapters would.
    has_peers: bool,
    imports_by_it: usize,
    /// Its parts in the same directory, other than the root.
    neighbours: usize,
}

impl Map<'_> {
    fn homes_for(&self, id: PartId) -> Vec<Home> {
        let (part, uses, users) = (&self.parts[id], &self.ties.uses[id], &self.ties.users[id]);
        let mut ranked = self.reasons(id);
        let components = ranked.len();
        ranked.retain(|(_, reasons)| *reasons != Reasons::default());
        ranked.sort_by(|(_, one), (_, other)| other.cmp(one));
        let mut homes: Vec<_> = ranked.iter().map(|(home, _)| *home).collect();

        if components < MAX_COMPONENTS {
            // A new directory is a new thing, unless it is one more of a kind.
            let has_kin = ranked.first().is_some_and(|(_, it)| it.is_family || it.has_peers);
            homes.insert(
                if part.directory.is_some() && !has_kin { 0 } else { homes.len() },
                Home::Own,
            );
        }
        let homes_of_users = BTreeSet::from_iter(users.keys().filter_map(|&user| self.homes[user]));
        if homes_of_users.len() > 1 && uses.keys().all(|&it| self.homes[it] == Some(Home::Shared)) {
            let whole: u64 = self.parts.iter().map(Part::weight).sum();
            let is_small = (part.weight as f64) < SMALL_SHARE * whole as f64;
            let is_helper = part.directory.is_none() && is_small || part.has_helper_name();
            homes.insert(if is_helper { 0 } else { homes.len() }, Home::Shared);
        }
        homes
    }

    fn reasons(&self, id: PartId) -> Vec<(Home, Reasons)> {
        let (part, uses, users) = (&self.parts[id], &self.ties.uses[id], &self.ties.users[id]);
        let first_word = |part: &Part<'_>| words::split(&part.name).into_iter().next();
        let mut all = BTreeMap::<Home, Reasons>::new();
        let mut peers = BTreeSet::new();
        for (other, home) in self.homes.iter().enumerate() {
            let Some(home @ Home::Component(_)) = *home else { continue };
            let reasons = all.entry(home).or_default();
            reasons.is_family |=
                first_word(part).is_some_and(|it| Some(it) == first_word(&self.parts[other]));
            reasons.imports_of_it += users.get(&other).unwrap_or(&0);
            reasons.imports_by_it += uses.get(&other).unwrap_or(&0);
            if self.parts[other].container() == part.container() {
                reasons.neighbours += usize::from(!part.container().is_empty());
                let is_peer = !uses.is_empty()
                    && uses.keys().all(|used| self.ties.uses[other].contains_key(used));
                reasons.has_peers |= is_peer && !peers.insert(home);
            }
        }
        // A word that several components have names the project.
        if all.values().filter(|reasons| reasons.is_family).count() > 1 {
            all.values_mut().for_each(|reasons| reasons.is_family = false);
        }
        Vec::from_iter(all)
    }
}
