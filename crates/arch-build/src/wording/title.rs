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
        Arrangement, COVERED_SHARE, Candidate, Layers, MAX_LIST_CHARS, MAX_LISTED,
        MIN_COVERED_SHARE, Place, Standing, Subject,
    },
    limits::{SLIGHT_SHARE, SMALL_SHARE},
    ties::PartId,
    words,
};

/// A remainder is titled with the names of its largest parts alone, if they are this share of it,
const WHOLE_SHARE: f64 = 0.9;
/// and it has no more others than this.
const MAX_UNNAMED: usize = 1;
/// Otherwise it names no more parts than this, before "and other modules".
const MAX_NAMED_IN_REMAINDER: usize = 2;
/// Two parts with this share of a remainder are named in its title, unless both are slight.
const LEADING_PAIR_SHARE: f64 = 0.6;
/// A remainder with more of the code is more than the top level of its package.
const MAX_TOP_LEVEL_SHARE: f64 = 0.2;
/// A remainder is said to be mostly in a directory that has this share of it.
const HOME_SHARE: f64 = 0.85;
/// Directories that only say what their code is written in.
const LANGUAGES: &[&str] =
    &["js", "ts", "javascript", "python", "java", "kotlin", "php", "go", "rust"];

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
    /// It is that of a remainder, and promises no one subject.
    Rest,
    /// It is that of a remainder, and names the package whose facade is in it.
    Root,
}

impl Title {
    fn new(text: String, kind: TitleKind, covers: Vec<PartId>) -> Self {
        Self { name: text.clone(), text, kind, covers }
    }

    /// That of a candidate that was named: `store`, `auth and config`, or `a, b, c and 4 more`.
    fn of_named(layers: &Layers<'_, '_>, candidate: &Candidate) -> Option<Self> {
        let heading = candidate.heading(layers);
        let names = Vec::from_iter(heading.iter().filter_map(|it| it.name.as_deref()));
        let name = (*names.first()?).to_owned();
        let covers = Vec::from_iter(heading.iter().flat_map(|it| &it.parts).copied());
        let more = candidate.subjects.len() - names.len();
        if more > 0 && layers.share(&covers) < MIN_COVERED_SHARE * layers.share(&candidate.parts) {
            let text = format!("{} and {more} more", names.join(", "));
            return Some(Self {
                text,
                name,
                kind: TitleKind::Plain,
                covers: candidate.parts.clone(),
            });
        }
        let kind = if covers.len() == names.len() { TitleKind::List } else { TitleKind::Plain };
        Some(Self { text: words::list(&names, MAX_LISTED), name, kind, covers })
    }

    /// Whether it would stay true with more parts: `shop` would, and `auth and config` would not.
    pub(crate) fn is_open(&self) -> bool {
        matches!(self.kind, TitleKind::Rest | TitleKind::Root)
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
        let led_by = |count: usize, least: f64| {
            let share = self.layers.share(self.members.get(..count)?);
            self.and_others(count).filter(|_| share >= least * self.layers.share(&self.members))
        };
        let titles = [
            self.naming_all().filter(|_| self.members.len() == 1),
            self.of_facade(),
            self.naming_all(),
            self.built_on(),
            led_by(1, COVERED_SHARE),
            led_by(MAX_NAMED_IN_REMAINDER, LEADING_PAIR_SHARE)
                .filter(|_| self.layers.share(&self.members[..1]) >= SLIGHT_SHARE),
            Some(self.others()),
            self.and_others(MAX_NAMED_IN_REMAINDER),
        ];
        let is_free = |it: &Title| {
            (self.layers.options.is_valid_title)(&it.text) && !taken.contains(&it.text)
        };
        let last_resort = || self.rest(format!("Other {} ({})", self.noun(), taken.len()));
        titles.into_iter().flatten().find(is_free).unwrap_or_else(last_resort)
    }

    fn rest(&self, text: String) -> Title {
        Title::new(text, TitleKind::Rest, self.members.clone())
    }

    /// The names of its first `count` members, if a title may have them all.
    fn names(&self, count: usize) -> Option<Vec<String>> {
        self.members.iter().take(count).map(|&id| Subject::of_part(self.layers, id).name).collect()
    }

    /// `auth and mail`, if the few parts that a title can list are nearly all of it.
    fn naming_all(&self) -> Option<Title> {
        let (layers, members) = (self.layers, &self.members);
        let is_enough = |count: usize| match members.get(count) {
            None => true,
            Some(&next) => {
                layers.share(&members[..count]) >= WHOLE_SHARE * layers.share(members)
                    && layers.share(&[next]) < SLIGHT_SHARE
                    && members.len() <= count + MAX_UNNAMED
            }
        };
        let count = (1..=MAX_LISTED).find(|&count| is_enough(count))?;
        let names = self.names(count)?;
        let (text, name) = (words::list(&names, MAX_LISTED), names.first()?.clone());
        let is_short = names.len() == 1 || names.concat().len() <= MAX_LIST_CHARS;
        let covers = members[..count].to_vec();
        is_short.then_some(Title { text, name, kind: TitleKind::List, covers })
    }

    /// `auth and other modules`.
    fn and_others(&self, count: usize) -> Option<Title> {
        let names = self.names(count).filter(|it| it.len() < self.members.len())?;
        let text = format!("{} and other {}", names.join(", "), self.noun());
        Some(Title { name: names.first()?.clone(), ..self.rest(text) })
    }

    /// `shop`, if it has the facade or `main` of that package, and is little else than its top level.
    fn of_facade(&self) -> Option<Title> {
        let layers = self.layers;
        let is_main = |it: &RepoPath| words::stem(it.name()) == "main";
        let is_front =
            |it: &Part<'_>| it.is_facade() || it.directory.is_none() && it.paths().all(is_main);
        let is_facade_in = |directory: &str| {
            // An empty facade is left out so far, and joins once the title is chosen.
            let ids = self.members.iter().copied().chain(self.map.members(Place::Nowhere));
            let mut parts = ids.map(|id| &layers.parts[id]);
            parts.any(|it| is_front(it) && it.paths().all(|path| is_below(path, directory)))
        };
        let mut homes = self.homes().into_iter();
        let (_, name) = homes.find(|(it, _)| is_facade_in(it))?;
        let is_small = layers.share(&self.members) < MAX_TOP_LEVEL_SHARE;
        let is_other_package = layers.parts[self.members[0]].package.is_some()
            && layers.share(&self.members[..1]) >= SMALL_SHARE;
        (is_small && !is_other_package)
            .then(|| Title { kind: TitleKind::Root, ..self.rest(name.to_owned()) })
    }

    /// `Other modules in shop`, or `Other crates`.
    fn others(&self) -> Title {
        let place = self.homes().into_iter().next().filter(|(directory, _)| !directory.is_empty());
        let text = format!("Other {}", self.noun());
        let title = place.map(|(directory, name)| {
            let is_all = self.inside(directory).len() == self.members.len();
            format!("{text}{} in {name}", if is_all { "" } else { ", mostly" })
        });
        self.rest(title.filter(|it| (self.layers.options.is_valid_title)(it)).unwrap_or(text))
    }

    /// Its members that lie in `directory`.
    fn inside(&self, directory: &str) -> Vec<PartId> {
        let is_inside =
            |id: &PartId| self.layers.parts[*id].paths().all(|path| is_below(path, directory));
        self.members.iter().copied().filter(is_inside).collect()
    }

    /// The directories that have nearly all of it, the deepest first, each with its package's name
    /// or else its own. The likes of `src` and `js` say nothing, and are left out.
    fn homes(&self) -> Vec<(&'u str, &'u str)> {
        let (layers, mut homes) = (self.layers, Vec::new());
        let largest = layers.parts[self.members[0]].paths().take(1);
        for directory in largest.flat_map(RepoPath::ancestors).skip(1) {
            let package = layers.survey.packages.get(directory);
            let name =
                package.and_then(|it| package_name(it)).unwrap_or(words::last_name(directory));
            let is_true =
                layers.share(&self.inside(directory)) >= HOME_SHARE * layers.share(&self.members);
            if is_true
                && !name.is_empty()
                && !WRAPPERS.contains(&name)
                && !LANGUAGES.contains(&name)
            {
                homes.push((directory, name));
            }
        }
        homes
    }

    /// `Packages built on core`, if that is the component that it imports most.
    fn built_on(&self) -> Option<Title> {
        // Modules that the rest of their package imports are its foundation, whatever they import.
        let has_outside_user = |&id: &PartId| {
            let mut users = self.layers.ties.users[id].keys();
            self.layers.parts[id].package.is_none() && users.any(|it| !self.members.contains(it))
        };
        if self.members.iter().any(has_outside_user) {
            return None;
        }
        let cycles = self.layers.cycles_of(&self.map.places);
        let own_cycle = cycles.iter().find(|cycle| cycle.contains(&self.place))?;
        let imports = |&(at, _): &(usize, &Candidate)| -> usize {
            let used = self.members.iter().flat_map(|&id| &self.layers.ties.uses[id]);
            used.filter(|it| self.map.places[*it.0] == Place::Named(at)).map(|it| it.1).sum()
        };
        let mut bases = Vec::from_iter(self.map.named.iter().enumerate());
        // On a cycle neither is the lower.
        bases.retain(|(at, it)| {
            !own_cycle.contains(&Place::Named(*at)) && it.standing != Standing::Program
        });
        let (_, base) =
            bases.iter().copied().max_by_key(imports).filter(|it| it.1.subjects.len() == 1)?;
        // They are not built on `core` if they lean as much on what lies beside or above it.
        let below = self.layers.ties.reached_from(base.parts[0]);
        let is_within = |it: &&(usize, &Candidate)| it.1.parts.iter().any(|id| below.contains(id));
        let within: usize = bases.iter().filter(is_within).map(imports).sum();
        if (within as f64) < COVERED_SHARE * bases.iter().map(imports).sum::<usize>() as f64 {
            return None;
        }
        let base = Title::of_named(self.layers, base).filter(|it| self.all_import(&it.covers))?;
        let (initial, rest) = self.noun().split_at(1);
        let text = format!("{}{rest} built on {}", initial.to_uppercase(), base.text);
        let title = Title::new(text, TitleKind::Plain, self.members.clone());
        Some(Title { name: format!("built on {}", base.text), ..title })
    }

    /// Whether half of the code imports `base` directly, and the rest does through other members.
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
        let files = self.members.iter().flat_map(|&id| &self.layers.parts[id].files);
        let language = self.layers.survey.main_family(&Vec::from_iter(files.copied()));
        match (part.package.map(|package| package.ecosystem), language) {
            (Some(Ecosystem::Cargo), _) => "crates",
            (Some(Ecosystem::Msbuild), _) => "projects",
            (Some(Ecosystem::Maven | Ecosystem::Gradle), _) => "modules",
            (Some(_), _) | (None, "go" | "java") => "packages",
            (None, _) => "modules",
        }
    }
}

fn is_below(path: &RepoPath, directory: &str) -> bool {
    path.ancestors().any(|it| it == directory)
}
