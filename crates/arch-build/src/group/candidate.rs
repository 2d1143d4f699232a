//! Parts that could be one component, and the names that its title would have.

use std::cmp::Reverse;

use super::Layers;
use crate::{divide, limits::SLIGHT_SHARE, part::PROGRAMS, survey::family, ties::PartId, words};

/// A title has enough names once they are true of this share of its code.
pub(crate) const COVERED_SHARE: f64 = 0.75;
/// Where the other parts are like those that it names, this share will do.
pub(crate) const MIN_COVERED_SHARE: f64 = 0.5;
/// A title lists no more names than this,
pub(crate) const MAX_LISTED: usize = 3;
/// and they have no more characters together.
pub(crate) const MAX_LIST_CHARS: usize = 42;
/// What has less of its component's prominence than this is not worth a place in the list.
const MIN_LISTED_SHARE: f64 = 0.15;
/// With this prominence, even a single module deserves its name in a title.
pub(super) const NOTABLE_PROMINENCE: f64 = 0.025;
/// No component is less prominent, while there are others.
const MIN_PROMINENCE: f64 = 0.01;
/// What modules count for beside a directory, which the maintainers made a subject of its own.
/// The likes of `compat/` are no such subject, and count as modules do.
const MODULE_FACTOR: f64 = 0.6;
/// What a list of modules counts for if none is half of it, as in `poll, reply and entity`.
const LIST_FACTOR: f64 = 0.5;
/// Code that may be samples, or could be shared code, needs this share to be a component.
const MIN_DOUBTFUL_SHARE: f64 = 0.04;
/// A helper with this share is too much of the project to be shared code, if it can have a title.
const MAX_HELPER_SHARE: f64 = 0.2;
/// A command line that is slight must lead to this share of the code.
const MIN_LAUNCHED_SHARE: f64 = 0.5;

/// What goes by one name: a part, a directory or family of parts, or a source's group.
#[derive(Debug, Clone)]
pub(crate) struct Subject {
    /// `None` if no title may have its name.
    pub(crate) name: Option<String>,
    pub(crate) parts: Vec<PartId>,
}

/// Subjects that belong together.
#[derive(Debug, Clone)]
pub(crate) struct Candidate {
    /// The first is the one that the others joined.
    pub(crate) subjects: Vec<Subject>,
    /// Those of all its subjects, in their order, and then the slight ones that only serve them.
    pub(crate) parts: Vec<PartId>,
    pub(crate) standing: Standing,
}

/// Why a candidate should be a component, the best reason first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    /// A source says so.
    Hinted,
    /// It is the command line, where a reader starts, however small it is.
    Program,
    /// It is in another language, such as an editor's plugin, and fits no remainder.
    Separate,
    /// Only its prominence speaks for it.
    Plain,
}

impl Subject {
    pub(crate) fn of_part(layers: &Layers<'_, '_>, id: PartId) -> Self {
        let part = &layers.parts[id];
        let may_title = !part.is_facade() && (layers.options.is_valid_title)(&part.name);
        let name = may_title.then(|| with_parent(layers, id).unwrap_or_else(|| part.name.clone()));
        Self { name, parts: vec![id] }
    }
}

/// `sync/work`, for a package `work` that is all there is in `sync/`: the directory is its subject.
fn with_parent(layers: &Layers<'_, '_>, id: PartId) -> Option<String> {
    let part = &layers.parts[id];
    let parent = words::last_name(part.package.map(|_| part.container())?);
    let name = format!("{parent}/{}", part.name);
    let says_more = !parent.is_empty()
        && !divide::WRAPPERS.contains(&parent)
        && !part.name.contains(parent)
        && words::split(&part.name).len() == 1
        && part.directory.as_ref().is_some_and(|it| it.name() == part.name);
    let is_alone = layers.survey.below(part.container()).len() == part.files.len();
    (says_more && is_alone && (layers.options.is_valid_title)(&name)).then_some(name)
}

impl Candidate {
    pub(crate) fn of(subjects: Vec<Subject>, standing: Standing) -> Self {
        let parts = subjects.iter().flat_map(|subject| &subject.parts).copied().collect();
        Self { subjects, parts, standing }
    }

    /// One for each group of a source, and one for each other part.
    pub(super) fn all_apart(layers: &Layers<'_, '_>) -> Vec<Self> {
        let ids = || 0..layers.parts.len();
        let mut all = Vec::new();
        for (at, hint) in layers.options.hints.iter().enumerate() {
            let parts = ids().filter(|&id| layers.hints[id] == Some(at)).collect();
            let name = hint.name.clone().filter(|name| (layers.options.is_valid_title)(name));
            all.push(Self::of(vec![Subject { name, parts }], Standing::Hinted));
        }
        all.retain(|candidate| !candidate.parts.is_empty());
        for id in ids().filter(|&id| layers.hints[id].is_none()) {
            all.push(Self::of(vec![Subject::of_part(layers, id)], Standing::Plain));
        }
        all
    }

    /// Puts the most deserving first. Only what a title would name counts, so that a heap of odds
    /// and ends does not come before one large part.
    pub(super) fn sort(layers: &Layers<'_, '_>, all: &mut [Self]) {
        all.sort_by_cached_key(|candidate| {
            let leaders = candidate.leaders(layers).into_iter();
            let prominence = leaders.fold(0.0, |sum, it| sum + layers.prominence(&it.parts));
            let is_fringe = layers.parts[candidate.parts[0]].has_fringe_name();
            let factor = match candidate.leaders(layers).first() {
                _ if !layers.are_modules(&candidate.parts) && !is_fringe => 1.0,
                Some(first) if 2.0 * layers.prominence(&first.parts) < prominence => LIST_FACTOR,
                _ => MODULE_FACTOR,
            };
            // The bits of numbers that are not negative are in the order of the numbers.
            (candidate.standing, Reverse(f64::to_bits(factor * prominence)))
        });
    }

    /// For each part, the place among `all` of the one that has it.
    pub(super) fn owners(layers: &Layers<'_, '_>, all: &[Self]) -> Vec<Option<usize>> {
        let mut owners = vec![None; layers.parts.len()];
        for (at, candidate) in all.iter().enumerate() {
            candidate.parts.iter().for_each(|&id| owners[id] = Some(at));
        }
        owners
    }

    /// Its most prominent subjects that have a name, as far as a title has room for them.
    pub(crate) fn leaders(&self, layers: &Layers<'_, '_>) -> Vec<&Subject> {
        let mut leaders = Vec::from_iter(self.subjects.iter().filter(|it| it.name.is_some()));
        leaders.sort_by(|one, other| layers.by_prominence(&one.parts, &other.parts));
        leaders.truncate(MAX_LISTED);
        while leaders.len() > 1
            && leaders.iter().flat_map(|it| &it.name).map(String::len).sum::<usize>()
                > MAX_LIST_CHARS
        {
            leaders.pop();
        }
        leaders
    }

    /// Its leaders, but for the minor modules that it does not take to cover it.
    pub(crate) fn heading(&self, layers: &Layers<'_, '_>) -> Vec<&Subject> {
        let (whole, mut covered) = (layers.share(&self.parts), 0.0);
        let least = MIN_LISTED_SHARE * layers.prominence(&self.parts);
        let mut heading = Vec::new();
        for subject in self.leaders(layers) {
            let prominence = layers.prominence(&subject.parts);
            let is_needed = covered < MIN_COVERED_SHARE * whole
                || covered < COVERED_SHARE * whole && prominence >= least;
            if is_needed || prominence >= NOTABLE_PROMINENCE || !layers.are_modules(&subject.parts)
            {
                heading.push(subject);
                covered += layers.share(&subject.parts);
            }
        }
        heading
    }

    /// The share of the code that it could take in, and keep its title.
    pub(super) fn room(&self, layers: &Layers<'_, '_>) -> f64 {
        let named: f64 = self.heading(layers).iter().map(|it| layers.share(&it.parts)).sum();
        named / COVERED_SHARE - layers.share(&self.parts)
    }

    /// Whether it is worth a component even if there are enough without it.
    pub(super) fn is_major(&self, layers: &Layers<'_, '_>) -> bool {
        let is_doubtful = |&id: &PartId| {
            let users = layers.ties.users[id].len();
            let may_be_samples = users == 0 && !layers.parts[id].may_be_product();
            let may_be_shared =
                users > 2 && layers.below[id].iter().all(|&it| layers.is_slight(&[it]));
            may_be_samples || may_be_shared
        };
        let is_shared =
            |&id: &PartId| layers.is_helper(id) && layers.share(&[id]) < MAX_HELPER_SHARE;
        let least =
            if layers.are_modules(&self.parts) { NOTABLE_PROMINENCE } else { MIN_PROMINENCE };
        let least_share =
            if self.parts.iter().all(is_doubtful) { MIN_DOUBTFUL_SHARE } else { SLIGHT_SHARE };
        let stands_out = layers.prominence(&self.parts) >= least
            && layers.share(&self.parts) >= least_share
            && !layers.add_ons.are_some_of_many(&layers.parts, &self.parts)
            && !self.parts.iter().all(is_shared);
        stands_out || self.standing != Standing::Plain
    }

    /// Whether it is better drawn than left to shared code, where the map has room: it is a
    /// directory with a subject, such as `auth/`, that other code uses.
    pub(super) fn may_fill_a_gap(&self, layers: &Layers<'_, '_>) -> bool {
        let id = self.parts[0];
        !layers.are_modules(&self.parts)
            && !layers.is_slight(&self.parts)
            && !layers.parts[id].has_helper_name()
            && !layers.parts[id].has_fringe_name()
            && !layers.ties.users[id].is_empty()
            && !layers.add_ons.are_some_of_many(&layers.parts, &self.parts)
    }

    /// Whether its likeness to another is a reason to join them.
    pub(super) fn may_share_a_theme(&self, layers: &Layers<'_, '_>) -> bool {
        let id = self.parts[0];
        let part = &layers.parts[id];
        // The classes beside the directories of a library put them together, as a facade does.
        let is_root = part.directory.is_none() && !layers.is_module(id) && !layers.is_slight(&[id]);
        let is_like_everything =
            is_root || part.has_helper_name() || divide::is_version(&part.name);
        let has_its_place = part.package.is_some() || self.standing == Standing::Hinted;
        let is_nameless = self.subjects[0].name.is_none();
        !(is_like_everything || has_its_place || is_nameless || part.has_fringe_name())
    }

    /// `cmd/` is one. So are `_main.py` and a package `shop-cli` that nothing uses, unless they are
    /// slight. A `main.py` that many modules import is not.
    pub(super) fn is_program(&self, layers: &Layers<'_, '_>) -> bool {
        let (Some(name), id) = (&self.subjects[0].name, self.parts[0]) else { return false };
        let is_slight = layers.is_slight(&self.parts);
        let users = layers.ties.users[id].len();
        let has_the_name = match &words::split(words::last_name(name))[..] {
            [only] => PROGRAMS.contains(&only.as_str()) && !(layers.is_module(id) && is_slight),
            [.., last] if layers.parts[id].package.is_some() => {
                last == "cli" && users == 0 && !is_slight
            }
            _ => false,
        };
        // A few lines that start something else than the product are a maintainer's tool.
        has_the_name
            && layers.ties.uses[id].len() > 2 * users
            && (!is_slight || layers.share(&layers.ties.reached_from(id)) >= MIN_LAUNCHED_SHARE)
    }

    /// Whether it is untied, and in another language than most of the code.
    pub(super) fn is_separate(&self, layers: &Layers<'_, '_>) -> bool {
        let id = self.parts[0];
        layers.is_untied(id)
            && !layers.is_slight(&[id])
            && layers.survey.languages().first().map(|it| family(it)) != Some(layers.language(id))
    }
}
