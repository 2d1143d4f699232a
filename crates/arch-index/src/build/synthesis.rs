//! Making components without a model: divide the tree, cluster the units, name and connect them.

mod affinity;
mod assemble;
mod cluster;
mod connect;
mod constraints;
mod divide;
mod evidence;
mod groups;
mod leftovers;
mod unit;

use std::collections::{BTreeMap, BTreeSet};

use arm_core::RepoPath;

pub(super) use self::{
    connect::Permissions,
    evidence::Evidence,
    leftovers::set_aside,
    unit::{Shape, Unit},
};
use self::{constraints::Constraints, divide::divide};
use super::{
    Refusal,
    sources::Hint,
    survey::{FileId, History, Survey},
};
use crate::{Component, ForbiddenImport, Index, Ownership, Result, validate::COMPONENT_COUNT};

/// How often to start again with what a failed attempt has shown.
const MAX_ATTEMPTS: usize = 16;

/// What is asked of a synthesis.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Brief<'a> {
    pub(super) is_rebuild: bool,
    /// The files in question, sorted. `None` for all that are unclaimed.
    pub(super) to_place: Option<&'a [RepoPath]>,
    pub(super) hints: &'a [Hint],
    pub(super) accept_imports: bool,
}

pub(super) struct Synthesis {
    pub(super) index: Index,
    pub(super) forbidden: Vec<ForbiddenImport>,
    /// The paths of runtime code that stays unclaimed.
    pub(super) unplaced: Vec<RepoPath>,
}

impl Brief<'_> {
    pub(super) fn is_in_question(&self, file: &RepoPath) -> bool {
        self.to_place.is_none_or(|files| files.binary_search(file).is_ok())
    }
}

/// `base` with the unclaimed runtime code placed, in its components or in new ones.
pub(super) fn synthesize(
    survey: &Survey<'_>,
    base: &Index,
    brief: &Brief<'_>,
) -> Result<Result<Synthesis, Refusal>> {
    let history = History::new(survey);
    let mut outcome = search(survey, &history, base, brief)?;
    // What was left over may fit now that the components stand. The next build would find that.
    while let Ok(first) = &outcome
        && !first.unplaced.is_empty()
        && let Ok(again) = search(survey, &history, &first.index, brief)?
        && again.index != first.index
    {
        outcome = Ok(again);
    }
    Ok(outcome)
}

/// The units of a crawl that knows of no components.
pub(super) fn plain_units(survey: &Survey<'_>) -> Vec<Unit> {
    divide(survey, &[], &Vec::from_iter(0..survey.files.len()), &BTreeSet::new())
}

fn search(
    survey: &Survey<'_>,
    history: &History<'_>,
    base: &Index,
    brief: &Brief<'_>,
) -> Result<Result<Synthesis, Refusal>> {
    if survey.files.is_empty() && base.components.is_empty() {
        return Ok(Err(Refusal::NoSource));
    }
    let ownership = Ownership::new(base)?;
    let permissions = Permissions::of(survey, base, &ownership, brief.accept_imports);
    let (given, free) = given_units(survey, base, &ownership, brief);
    let named = given.iter().filter(|unit| !unit.is_kept()).flat_map(|unit| &unit.files);
    let absent =
        free.iter().chain(named).map(|&file| &survey.files[file]).filter(|it| !it.is_on_disk);
    let absent: Vec<_> = absent.map(|file| file.path.to_string()).collect();
    if !absent.is_empty() {
        return Ok(Err(Refusal::NotOnDisk(absent)));
    }
    let mut constraints = Constraints::default();
    let mut refusal = None;
    for _ in 0..MAX_ATTEMPTS {
        let units =
            divide(survey, &cut_kept(survey, &given, &constraints), &free, &constraints.opened);
        let clusters = cluster::cluster(survey, &units, &constraints);
        let mut index = assemble::assemble(survey, base, &units, &clusters);
        let forbidden = connect::connect(survey, history, &mut index, &permissions)?;
        let Some(flaw) = flaw(&index) else {
            let unplaced = leftovers::finish(survey, &mut index, brief, &units, &clusters.strays)?;
            return Ok(Ok(Synthesis { index, forbidden, unplaced }));
        };
        // Later attempts drop what cannot be connected, and so lose sight of the cause.
        refusal = refusal.filter(|first| matches!(first, Refusal::Unconnected(_))).or(Some(flaw));
        let learned = constraints.after(&index, &units, &clusters);
        if learned == constraints {
            break;
        }
        constraints = learned;
    }
    Ok(Err(refusal.unwrap_or(Refusal::NoSource)))
}

/// The units that the earlier index and the hints give, and the files that are in neither.
fn given_units(
    survey: &Survey<'_>,
    base: &Index,
    ownership: &Ownership<'_>,
    brief: &Brief<'_>,
) -> (Vec<Unit>, Vec<FileId>) {
    let hinted: BTreeMap<&str, usize> = (brief.hints.iter().enumerate())
        .flat_map(|(at, hint)| hint.claims.iter().map(move |(_, path)| (path.as_str(), at)))
        .collect();
    let (mut kept, mut named) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
    let mut free = Vec::new();
    for (id, path) in survey.files.iter().map(|file| &file.path).enumerate() {
        if let Some(claim) = ownership.claims(path).next() {
            kept.entry(claim.primary.map(|owner| &owner.id)).or_default().push(id);
        } else if brief.is_in_question(path) && !ownership.is_ignored(path) {
            // Once components stand, a hint could only contradict their claims.
            match path.ancestors().find_map(|above| hinted.get(above)) {
                Some(&hint) if base.components.is_empty() => {
                    named.entry(hint).or_default().push(id)
                }
                _ => free.push(id),
            }
        }
    }
    let kept = base.components.iter().map(|component| {
        let others = base.components.iter().enumerate();
        let may_import = others.filter(|(_, other)| may_import(component, other)).map(|(at, _)| at);
        let shape = Shape::Kept { may_import: may_import.collect() };
        let files = kept.remove(&Some(&component.id)).unwrap_or_default();
        let claims = component.primary().claims().map(|(kind, path)| (kind, path.clone()));
        Unit::given(survey, shape, files, claims.collect())
    });
    let named = named.into_iter().map(|(at, files)| {
        let Hint { name, purpose, claims } = brief.hints[at].clone();
        Unit::given(survey, Shape::Named { name, purpose }, files, claims)
    });
    (kept.chain(named).collect(), free)
}

fn may_import(from: &Component, to: &Component) -> bool {
    from.connects_to(&to.id) && from.depends_on.as_ref().is_none_or(|ids| ids.contains(&to.id))
}

/// An earlier component that must be opened keeps its heaviest part, and lets go of the others.
fn cut_kept(survey: &Survey<'_>, given: &[Unit], constraints: &Constraints) -> Vec<Unit> {
    let (mut units, mut released) = (given.to_vec(), Vec::new());
    for unit in units.iter_mut().filter(|u| u.is_kept() && constraints.opened.contains(&u.path)) {
        let mut parts = divide(survey, &[], &unit.files, &constraints.opened);
        parts.sort_by_key(|part| part.weight);
        if let Some(main) = parts.pop() {
            (unit.files, unit.weight) = (main.files, main.weight);
            released.extend(parts.into_iter().filter(|part| part.path != unit.path));
        }
    }
    units.extend(released);
    units
}

fn flaw(index: &Index) -> Option<Refusal> {
    let place = |component: &Component| {
        let mut paths = component.primary().paths();
        match paths.next() {
            Some(first) if paths.next().is_some() => format!("{first} with others"),
            first => first.map(ToString::to_string).unwrap_or_default(),
        }
    };
    if index.components.len() < *COMPONENT_COUNT.start() {
        return Some(Refusal::TooFewParts(index.components.iter().map(place).collect()));
    }
    let orphans = index.components.iter().filter(|component| component.connections.is_empty());
    let orphans: Vec<_> = orphans.map(place).collect();
    (!orphans.is_empty()).then_some(Refusal::Unconnected(orphans))
}
