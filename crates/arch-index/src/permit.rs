//! Bringing an index's edges up to date with the imports, without opening what it forbade.

mod components;
mod new_cycles;
mod parts;
mod unused;

use arch_imports::ImportGraph;
use rustc_hash::FxHashSet;

pub(crate) use self::unused::drop_unused_edges;
use crate::{
    FilePair, ForbiddenImport, Index, Result,
    code_graph::{CodeGraph, Route},
    judge::Judgement,
};

/// What is forbidden after [`record_imports`], beside what was before.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Recorded {
    /// Forbidden before and after.
    pub still_forbidden: Vec<ForbiddenImport>,
    /// Forbidden only after: code was placed where it does not fit.
    pub newly_forbidden: Vec<ForbiddenImport>,
    /// Forbidden only before: code was placed where it hides a violation.
    pub legalised: Vec<ForbiddenImport>,
}

impl Recorded {
    /// Whether the index forbids the same imports as the earlier one.
    pub fn is_faithful(&self) -> bool {
        self.newly_forbidden.is_empty() && self.legalised.is_empty()
    }
}

/// What an earlier index has decided.
#[derive(Default)]
struct Settled<'a> {
    /// Its components and parts.
    ids: FxHashSet<&'a str>,
    shared_paths: FxHashSet<&'a str>,
    /// The imports that its edges forbid. A rule holds whatever edges are added.
    forbidden: FxHashSet<&'a FilePair>,
}

/// Adds to `index` the connections, shared claims and edges between parts that the imports need.
///
/// Between components and parts that `earlier` has, it adds only the edges that `boundaries` notes.
/// With no earlier index, or with `accept_all`, it adds them all.
pub fn record_imports(
    index: &mut Index,
    earlier: Option<&Index>,
    imports: &ImportGraph,
    accept_all: bool,
) -> Result<Recorded> {
    let earlier = earlier.filter(|_| !accept_all);
    let before = earlier.map(|earlier| forbidden(earlier, imports)).transpose()?;
    let settled = earlier.zip(before.as_deref()).map(Settled::by).unwrap_or_default();
    let after = connect(index, imports, &settled)?;
    Ok(match before {
        Some(before) => compare(before, after),
        None => Recorded { still_forbidden: after, ..Recorded::default() },
    })
}

/// After a person has regrouped the code: adds the edges for all imports that `earlier` allowed.
pub(crate) fn record_imports_after_edit(
    index: &mut Index,
    earlier: &Index,
    imports: &ImportGraph,
) -> Result<()> {
    let before = forbidden(earlier, imports)?;
    let settled =
        Settled { forbidden: Settled::by((earlier, &before)).forbidden, ..Settled::default() };
    connect(index, imports, &settled).map(drop)
}

/// Gives what is still forbidden.
fn connect(
    index: &mut Index,
    imports: &ImportGraph,
    settled: &Settled<'_>,
) -> Result<Vec<ForbiddenImport>> {
    let draft = index.clone();
    let graph = CodeGraph::new(&draft, imports)?;
    let judgement = Judgement::new(&graph, &|_| false)?;
    components::connect(index, &graph, &judgement.components, settled);
    parts::connect(index, &graph, &judgement.parts, settled);
    if *index == draft { Ok(judgement.forbidden) } else { forbidden(index, imports) }
}

pub(crate) fn forbidden(index: &Index, imports: &ImportGraph) -> Result<Vec<ForbiddenImport>> {
    let graph = CodeGraph::new(index, imports)?;
    Ok(Judgement::new(&graph, &|_| false)?.forbidden)
}

fn compare(mut before: Vec<ForbiddenImport>, after: Vec<ForbiddenImport>) -> Recorded {
    let pairs = |imports: &[ForbiddenImport]| -> FxHashSet<FilePair> {
        imports.iter().map(|import| import.pair.clone()).collect()
    };
    let (old, new) = (pairs(&before), pairs(&after));
    before.retain(|import| !new.contains(&import.pair));
    let (still_forbidden, newly_forbidden) =
        after.into_iter().partition(|import| old.contains(&import.pair));
    Recorded { still_forbidden, newly_forbidden, legalised: before }
}

impl<'a> Settled<'a> {
    fn by((earlier, forbidden): (&'a Index, &'a [ForbiddenImport])) -> Self {
        let components = earlier.components.iter();
        let shared = components.filter_map(|it| it.shared()).flat_map(|tier| tier.paths());
        let by_edges = forbidden.iter().filter(|import| import.rule_position.is_none());
        Self {
            ids: earlier.ids().map(|id| id.as_str()).collect(),
            shared_paths: shared.map(|path| path.as_str()).collect(),
            forbidden: by_edges.map(|import| &import.pair).collect(),
        }
    }

    fn has(&self, id: &str) -> bool {
        self.ids.contains(id)
    }

    fn forbids(&self, route: &Route<'_>) -> bool {
        !self.forbidden.is_empty() && self.forbidden.contains(&FilePair::of(route))
    }
}
