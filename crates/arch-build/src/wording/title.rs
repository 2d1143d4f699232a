//! A component's title: the maintainers' name for it, or else a plain fact about it.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use arch_imports::Ecosystem;
use arm_core::RepoPath;

use crate::{
    Part,
    divide::{WRAPPERS, package_name},
    group::{
        Arrangement, COVERED_SHARE, Candidate, Layers, MAX_LISTED, MIN_COVERED_SHARE, Place,
        Standing, Subject,
    },
    ties::PartId,
    words,
};

/// A remainder with less of the code is better told by a few of its parts than by its directory.
const MIN_DIRECTORY_SHARE: f64 = 1.0 / 3.0;

pub(crate) struct Title {
    pub(super) text: String,
    /// The words from which to make an id.
    pub(super) name: String,
    pub(super) kind: TitleKind,
    /// The parts that it is true of.
    pub(crate) covers: Vec<PartId>,
}

pub(super) enum TitleKind {
    Plain,
    /// A source has this sentence about the component.
    Described(String),
    /// It names each part.
    List,
    /// It names a package or directory, of which other components have more.
    Rest,
}

impl Title {
    fn new(text: String, kind: TitleKind, covers: Vec<PartId>) -> Self {
        Self { name: text.clone(), text, kind, covers }
    }

    /// That of a candidate that was named.
    fn of_named(layers: &Layers<'_, '_>, candidate: &Candidate) -> Option<Self> {
        Self::listing(layers, candidate, MIN_COVERED_SHARE)
            .or_else(|| Self::counting(layers, candidate))
    }

    /// `store`, or `auth and config`, if those names are true of the share `least` of its code.
    fn listing(layers: &Layers<'_, '_>, candidate: &Candidate, least: f64) -> Option<Self> {
        let heading = candidate.heading(layers);
        let names = Vec::from_iter(heading.iter().filter_map(|it| it.name.as_deref()));
        let name = (*names.first()?).to_owned();
        let covers = Vec::from_iter(heading.iter().flat_map(|it| &it.parts).copied());
        let is_true = layers.share(&covers) >= least * layers.share(&candidate.parts);
        let kind = if covers.len() == names.len() { TitleKind::List } else { TitleKind::Plain };
        is_true.then(|| Self { text: words::list(&names, MAX_LISTED), name, kind, covers })
    }

    /// `auth, mail, config and 4 more`.
    fn counting(layers: &Layers<'_, '_>, candidate: &Candidate) -> Option<Self> {
        let leaders = candidate.leaders(layers);
        let names = Vec::from_iter(leaders.iter().filter_map(|it| it.name.as_deref()));
        let name = (*names.first()?).to_owned();
        let text = match candidate.subjects.len() - names.len() {
            0 => words::list(&names, MAX_LISTED),
            more => format!("{} and {more} more", names.join(", ")),
        };
        Some(Self { text, name, kind: TitleKind::Plain, covers: candidate.parts.clone() })
    }

    /// Whether it would stay true with more parts: `shop` would, and `auth and config` would not.
    pub(crate) fn is_open(&self) -> bool {
        matches!(self.kind, TitleKind::Rest)
    }

    /// The title of a component that has only `part`.
    pub(crate) fn of_part(part: &Part<'_>, is_valid: &dyn Fn(&str) -> bool) -> Self {
        let text = if is_valid(&part.name) { &part.name } else { "Other modules" };
        Self { name: part.name.clone(), ..Self::new(text.to_owned(), TitleKind::Plain, Vec::new()) }
    }

    /// A title for each of `places`, no two the same. One with a facade chooses first, and
    /// then the largest.
    pub(crate) fn of_each(
        layers: &Layers<'_, '_>,
        map: &Arrangement,
        places: &[Place],
    ) -> Vec<Self> {
        let named = map.named.iter().filter_map(|it| Self::of_named(layers, it));
        let mut taken = BTreeSet::from_iter(named.map(|it| it.text));
        let mut by_right = places.to_vec();
        by_right.sort_by_cached_key(|&place| {
            let parts = || map.members(place).into_iter().map(|id| &layers.parts[id]);
            Reverse((parts().any(Part::is_facade), parts().map(Part::weight).sum::<u64>()))
        });
        let mut titles = BTreeMap::new();
        for place in by_right {
            let candidate = if let Place::Named(at) = place { Some(&map.named[at]) } else { None };
            let title = candidate.and_then(|it| Self::of_named(layers, it));
            let mut title = title.unwrap_or_else(|| Unnamed::new(layers, map, place).title(&taken));
            let hinted = candidate.filter(|it| it.standing == Standing::Hinted);
            let hint = hinted.and_then(|it| layers.hints[it.parts[0]]);
            if let Some(purpose) = hint.and_then(|at| layers.options.hints[at].purpose.clone()) {
                title.kind = TitleKind::Described(purpose);
            }
            taken.insert(title.text.clone());
            titles.insert(place, title);
        }
        places.iter().filter_map(|place| titles.remove(place)).collect()
    }
}

/// A component whose parts have no name in common.
struct Unnamed<'u, 's, 'a> {
    layers: &'u Layers<'s, 'a>,
    map: &'u Arrangement,
    place: Place,
    /// The largest first.
    members: Vec<PartId>,
}

impl<'u, 's, 'a> Unnamed<'u, 's, 'a> {
    fn new(layers: &'u Layers<'s, 'a>, map: &'u Arrangement, place: Place) -> Self {
        let mut members = map.members(place);
        members.sort_by_key(|&id| Reverse(layers.parts[id].weight));
        Self { layers, map, place, members }
    }

    /// The first title that is allowed and not `taken`, from the most telling down.
    fn title(&self, taken: &BTreeSet<String>) -> Title {
        let layers = self.layers;
        let subjects = self.members.iter().map(|&id| Subject::of_part(layers, id)).collect();
        let all = Candidate::of(subjects, Standing::Plain);
        let listing = || Title::listing(layers, &all, COVERED_SHARE);
        let is_one_directory = |it: &Title| matches!(it.covers[..], [id] if !layers.is_module(id));
        let mut facades = self.members.clone();
        facades.retain(|&id| layers.parts[id].is_facade());
        let is_their_package = |it: &Title| {
            let has_all = facades.iter().all(|id| it.covers.contains(id));
            !facades.is_empty() && has_all && !WRAPPERS.contains(&it.text.as_str())
        };
        let is_large = layers.share(&self.members) >= MIN_DIRECTORY_SHARE;
        let titles = [
            listing().filter(is_one_directory),
            self.homes().into_iter().find(is_their_package),
            listing(),
            self.built_on(),
            self.homes().into_iter().next().filter(|_| is_large),
            Title::counting(layers, &all),
            self.homes().into_iter().next(),
        ];
        let is_free = |it: &Title| {
            (self.layers.options.is_valid_title)(&it.text) && !taken.contains(&it.text)
        };
        let last_resort = || {
            let mut text = format!("Other {}", self.noun());
            if taken.contains(&text) {
                text = format!("{text} ({})", taken.len());
            }
            Title::new(text, TitleKind::Plain, self.members.clone())
        };
        titles.into_iter().flatten().find(is_free).unwrap_or_else(last_resort)
    }

    /// The names of the packages and directories that have nearly all of it, the deepest first.
    fn homes(&self) -> Vec<Title> {
        let (layers, mut homes) = (self.layers, Vec::new());
        let largest = layers.parts[self.members[0]].paths().take(1);
        for directory in largest.flat_map(RepoPath::ancestors).skip(1) {
            let package = layers.survey.packages.get(directory);
            let name =
                package.and_then(|it| package_name(it)).unwrap_or(words::last_name(directory));
            let mut covers = self.members.clone();
            covers.retain(|&id| {
                layers.parts[id].paths().all(|path| path.ancestors().any(|it| it == directory))
            });
            let is_true = layers.share(&covers) >= COVERED_SHARE * layers.share(&self.members);
            if is_true && !name.is_empty() {
                homes.push(Title::new(name.to_owned(), TitleKind::Rest, covers));
            }
        }
        homes
    }

    /// `Packages built on core`.
    fn built_on(&self) -> Option<Title> {
        let cycles = self.layers.cycles_of(&self.map.places);
        let own_cycle = cycles.iter().find(|cycle| cycle.contains(&self.place))?;
        for (at, other) in self.map.named.iter().enumerate() {
            // On a cycle neither is the lower.
            if !own_cycle.contains(&Place::Named(at))
                && other.standing != Standing::Program
                && let Some(base) = Title::of_named(self.layers, other)
                && self.all_import(&base.covers)
            {
                let (initial, rest) = self.noun().split_at(1);
                let text = format!("{}{rest} built on {}", initial.to_uppercase(), base.text);
                let title = Title::new(text, TitleKind::Plain, self.members.clone());
                return Some(Title { name: format!("built on {}", base.text), ..title });
            }
        }
        None
    }

    /// Whether half of the code imports `base` directly, and the rest through other members.
    fn all_import(&self, base: &[PartId]) -> bool {
        let users = |id: PartId| {
            let users = self.layers.ties.users[id].keys().copied();
            users.filter(|&it| self.map.places[it] == self.place)
        };
        let mut reached: BTreeSet<_> = base.iter().flat_map(|&id| users(id)).collect();
        let mut pending = Vec::from_iter(reached.iter().copied());
        let direct_share = self.layers.share(&pending);
        while let Some(id) = pending.pop() {
            pending.extend(users(id).filter(|&it| reached.insert(it)));
        }
        reached.len() == self.members.len()
            && 2.0 * direct_share >= self.layers.share(&self.members)
    }

    /// What the language of its largest part calls such parts.
    fn noun(&self) -> &'static str {
        let part = &self.layers.parts[self.members[0]];
        let language = self.layers.survey.files[part.files[0]].language;
        match (part.package.map(|package| package.ecosystem), language) {
            (Some(Ecosystem::Cargo), _) => "crates",
            (Some(Ecosystem::Msbuild), _) => "projects",
            (Some(Ecosystem::Maven | Ecosystem::Gradle), _) => "modules",
            (Some(_), _) | (None, "go" | "java" | "kotlin") => "packages",
            (None, _) => "modules",
        }
    }
}
