//! Why two components are believed to be connected.

use std::collections::{BTreeMap, BTreeSet};

use arm_core::{RepoPath, words::counted};

use super::code::Code;
use crate::{
    Index, Ownership, Result,
    code_graph::CodeGraph,
    judge::components::ComponentImports,
    model::{INDIRECT, TYPES_ONLY, label_key},
};

/// Two places among an index's components: the one that uses, and the one that is used.
pub(super) type Pair = (usize, usize);

const DECLARED: &str = "A dependency in ";
const NOTHING: &str = "Stated in the index; no import or manifest shows it";

/// What the code shows of the relations between an index's components.
#[derive(Default)]
pub(super) struct ConnectionEvidence<'a> {
    /// For each pair, the importers of each target.
    imports: BTreeMap<Pair, BTreeMap<&'a RepoPath, BTreeSet<&'a RepoPath>>>,
    /// The pairs with an import that is not only of types.
    at_run_time: BTreeSet<Pair>,
    /// For each pair that code in no component leads between, the first and last importer on the way.
    detours: BTreeMap<Pair, [RepoPath; 2]>,
    /// For each pair, a manifest that declares it.
    manifests: BTreeMap<Pair, &'a RepoPath>,
}

impl<'a> ConnectionEvidence<'a> {
    pub(super) fn gather(code: &Code<'a>, index: &Index) -> Result<Self> {
        let ownership = Ownership::new(index)?;
        let owner = |path: &RepoPath| {
            let id = &ownership.owner(path)?.id;
            index.components.iter().position(|component| component.id == *id)
        };
        // A Go package at the root is claimed file by file.
        let mut by_directory = BTreeMap::new();
        for (at, component) in index.components.iter().enumerate() {
            by_directory
                .extend(component.primary().files.iter().filter_map(|it| Some((it.parent()?, at))));
        }
        let target_owner =
            |path: &RepoPath| owner(path).or_else(|| by_directory.get(path).copied());

        let mut evidence = Self::default();
        for edges in code.graph.edges.chunk_by(|one, other| one.from == other.from) {
            let file = &edges[0].from;
            let Some(from) = owner(file).filter(|_| !ownership.is_ignored(file)) else { continue };
            for edge in edges.iter().filter(|edge| !edge.tags.test) {
                if let Some(to) = target_owner(&edge.to).filter(|&to| to != from) {
                    let targets = evidence.imports.entry((from, to)).or_default();
                    targets.entry(&edge.to).or_default().insert(file);
                    evidence.at_run_time.extend((!edge.tags.type_only).then_some((from, to)));
                }
            }
        }
        let graph = CodeGraph::new(index, code.graph)?;
        let place = |id: &str| index.components.iter().position(|component| component.id == id);
        for import in ComponentImports::find(&graph).all.iter().filter(|it| !it.route.is_direct()) {
            if let Some(pair) = place(&import.from.id).zip(place(&import.to.id)) {
                let links = [import.route.first, import.route.last];
                evidence.detours.entry(pair).or_insert_with(|| links.map(|it| it.file.clone()));
            }
        }
        for package in code.survey.packages() {
            let Some(from) = owner(&package.directory) else { continue };
            for to in package.local_dependencies.iter().filter_map(owner).filter(|&to| to != from) {
                evidence.manifests.entry((from, to)).or_insert(&package.manifest);
            }
        }
        Ok(evidence)
    }

    /// The pairs that a manifest declares and no import shows.
    pub(super) fn declared_only(&self) -> impl Iterator<Item = Pair> {
        self.manifests.keys().copied().filter(|pair| !self.imports.contains_key(pair))
    }

    /// Writes the evidence of each connection. What a person or the history gave is left alone.
    pub(super) fn record(&self, index: &mut Index) {
        let Index { components, connection_evidence: texts, .. } = index;
        for (from, importer) in components.iter().enumerate() {
            for (to, imported) in components.iter().enumerate() {
                let key = label_key(&importer.id, &imported.id);
                let is_given = |key: &str| texts.get(key).is_some_and(|text| !is_derived(text));
                if !importer.connects_to(&imported.id) || is_given(&key) {
                    continue;
                }
                let is_bare = from < to
                    && self.text((to, from)).is_none()
                    && !is_given(&label_key(&imported.id, &importer.id));
                match self.text((from, to)).or_else(|| is_bare.then(|| NOTHING.to_owned())) {
                    Some(text) => texts.insert(key, text),
                    None => texts.shift_remove(&key),
                };
            }
        }
    }

    /// The number of imports, with an example that has the most used target; or else the manifest.
    /// It says so if the imports are only of types, or lead only through shared code.
    fn text(&self, pair: Pair) -> Option<String> {
        let is_direct = self.at_run_time.contains(&pair);
        if let Some([first, last]) = self.detours.get(&pair).filter(|_| !is_direct) {
            return Some(format!("{INDIRECT}: {first} reaches it through {last}"));
        }
        let Some(targets) = self.imports.get(&pair) else {
            return Some(format!("{DECLARED}{}", self.manifests.get(&pair)?));
        };
        let kind = if is_direct { String::new() } else { format!("{TYPES_ONLY}: ") };
        let count = targets.values().map(BTreeSet::len).sum();
        let (target, importers) = targets.iter().max_by_key(|(_, importers)| importers.len())?;
        let lead = if count == 1 { ":" } else { ", such as" };
        Some(format!(
            "{kind}{}{lead} {} → {target}",
            counted(count, "import", "imports"),
            importers.first()?
        ))
    }
}

/// Whether it is a text that [`ConnectionEvidence::record`] writes, and so may replace.
fn is_derived(text: &str) -> bool {
    let after_number = text.trim_start_matches(|it: char| it.is_ascii_digit());
    let is_count = after_number.len() < text.len() && after_number.starts_with(" import");
    let is_qualified = [TYPES_ONLY, INDIRECT].iter().any(|it| text.starts_with(&format!("{it}: ")));
    is_count || is_qualified || text.starts_with(DECLARED) || text == NOTHING
}
