//! Why two components are believed to be connected.

use std::collections::{BTreeMap, BTreeSet};

use arm_core::RepoPath;
use petgraph::unionfind::UnionFind;

use super::connect::join;
use crate::{
    Index, Ownership, Result,
    boundaries::Crossing,
    build::{
        survey::{FileId, History, Survey},
        words,
    },
    model::label_key,
};

/// Two places in an index's components: the one that uses, and the one that is used.
pub(super) type Pair = (usize, usize);

const IMPORT: &str = "import";
const REFERENCE: &str = "reference";
const DECLARED: &str = "A dependency in ";
const NOTHING: &str = "Stated in the index; no import or manifest shows it";

/// What the code shows of the relations between an index's components.
pub(crate) struct Evidence {
    texts: BTreeMap<Pair, String>,
    /// The component of each runtime file, unless the file is shared.
    owners: Vec<Option<usize>>,
}

impl Evidence {
    pub(crate) fn gather(
        survey: &Survey<'_>,
        index: &Index,
        ownership: &Ownership<'_>,
        crossings: &[Crossing<'_>],
    ) -> Self {
        let place = |id: &str| index.components.iter().position(|component| component.id == id);
        let owner = |path| place(&ownership.claims(path).next()?.primary?.id);
        let owners: Vec<_> = survey.files.iter().map(|file| owner(&file.path)).collect();
        let pair = |from: FileId, to: FileId| owners[from].zip(owners[to]).filter(|(a, b)| a != b);
        let path = |file: FileId| &survey.files[file].path;

        let declared = survey.package_dependencies().filter_map(|(manifest, from, to)| {
            Some((pair(from, to)?, format!("{DECLARED}{manifest}")))
        });
        let mentions = survey.references.iter().filter(|reference| !reference.is_import);
        let mentions =
            mentions.filter_map(|it| Some((pair(it.from, it.to)?, path(it.from), path(it.to))));
        let imports = crossings.iter().filter_map(|it| {
            Some((place(&it.from.id).zip(place(&it.to()?.id))?, &it.edge.from, &it.edge.to))
        });
        // The strongest kind comes last, and so stays.
        let texts =
            declared.chain(tally(mentions, REFERENCE)).chain(tally(imports, IMPORT)).collect();
        Self { texts, owners }
    }

    /// The pairs of which the first uses the second.
    pub(super) fn pairs(&self) -> impl Iterator<Item = Pair> {
        self.texts.keys().copied()
    }

    /// Joins the sets of components that nothing connects, where their files most often change
    /// together. One commit is enough only for a component that is all alone.
    pub(super) fn bridge_islands(
        &self,
        history: &History<'_>,
        index: &mut Index,
        is_open: impl Fn(Pair, &Index) -> bool,
    ) -> Result<()> {
        let count = index.components.len();
        let pairs = || (0..count).flat_map(|one| (one + 1..count).map(move |other| (one, other)));
        let mut islands = UnionFind::new(count);
        for (one, other) in pairs().filter(|&pair| is_connected(index, pair)) {
            islands.union(one, other);
        }
        if pairs().all(|pair| islands.equiv(pair.0, pair.1) || !is_open(pair, index)) {
            return Ok(());
        }
        for ((one, other), commits) in self.common_commits(history)? {
            let is_alone = |at: usize| index.components[at].connections.is_empty();
            if (commits > 1 || is_alone(one) || is_alone(other))
                && is_open((one, other), index)
                && islands.union(one, other)
            {
                join(index, (one, other));
                let key = label_key(&index.components[one].id, &index.components[other].id);
                let commits = words::count(commits as usize, "recent commit");
                index.connection_evidence.insert(key, format!("Changed together in {commits}"));
            }
        }
        Ok(())
    }

    /// Writes the evidence of each connection. What a person or the history gave is left alone.
    pub(crate) fn record(&self, index: &mut Index) {
        let count = index.components.len();
        let key = |index: &Index, (from, to): Pair| {
            label_key(&index.components[from].id, &index.components[to].id)
        };
        for (from, to) in (0..count).flat_map(|from| (0..count).map(move |to| (from, to))) {
            let (ours, reverse) = (key(index, (from, to)), key(index, (to, from)));
            let old = |key| index.connection_evidence.get(key).filter(|text| !is_derived(text));
            if !is_connected(index, (from, to)) || old(&ours).is_some() {
                continue;
            }
            let is_bare =
                from < to && old(&reverse).is_none() && !self.texts.contains_key(&(to, from));
            match self.texts.get(&(from, to)).cloned().or(is_bare.then(|| NOTHING.to_owned())) {
                Some(text) => index.connection_evidence.insert(ours, text),
                None => index.connection_evidence.shift_remove(&ours),
            };
        }
    }

    fn common_commits(&self, history: &History<'_>) -> Result<Vec<(Pair, u64)>> {
        let mut counts = BTreeMap::new();
        for files in history.commits()? {
            let touched: BTreeSet<_> = files.iter().filter_map(|&file| self.owners[file]).collect();
            for pair in touched.iter().flat_map(|&a| touched.range(a + 1..).map(move |&b| (a, b))) {
                *counts.entry(pair).or_default() += 1;
            }
        }
        Ok(words::ranked(counts))
    }
}

fn is_connected(index: &Index, (one, other): Pair) -> bool {
    index.components[one].connects_to(&index.components[other].id)
}

/// Whether it is a text that [`Evidence::record`] writes, and so may replace.
fn is_derived(text: &str) -> bool {
    let after_number = text.strip_prefix(|c: char| c.is_ascii_digit());
    let noun =
        after_number.and_then(|rest| rest.split([' ', ',', ':']).nth(1)).map(words::singular);
    matches!(noun, Some(IMPORT | REFERENCE)) || text.starts_with(DECLARED) || text == NOTHING
}

/// For each pair, the number of uses, and an example that has the most used target.
fn tally<'a>(
    uses: impl Iterator<Item = (Pair, &'a RepoPath, &'a RepoPath)>,
    noun: &str,
) -> impl Iterator<Item = (Pair, String)> {
    let mut users = BTreeMap::<_, BTreeMap<_, BTreeSet<_>>>::new();
    for (pair, from, to) in uses {
        users.entry(pair).or_default().entry(to).or_default().insert(from);
    }
    users.into_iter().filter_map(move |(pair, targets)| {
        let count = targets.values().map(BTreeSet::len).sum();
        let (to, from) = targets.iter().max_by_key(|(_, users)| users.len())?;
        let lead = if count == 1 { ":" } else { ", such as" };
        Some((pair, format!("{}{lead} {} → {to}", words::count(count, noun), from.first()?)))
    })
}
