//! The connections of an index, each once and the right way round.

use arm_core::words::first_few;
use indexmap::IndexMap;

use crate::{
    Component, Index,
    model::{INDIRECT, TYPES_ONLY, label_key},
};

/// Which way imports may run along a connection.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    /// From `from` to `to` only.
    OneWay,
    /// Each lists the other in `dependsOn`.
    BothWays,
    /// The index does not say, or allows neither.
    Unstated,
}

/// A connection between two components, given by their places in the index.
#[derive(Debug, Clone, Copy)]
pub(super) struct Edge {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) direction: Direction,
    /// How many imports run along it, or 0 if that is not known.
    pub(super) weight: u32,
}

impl Edge {
    pub(super) fn all(index: &Index) -> Vec<Self> {
        let count = index.components.len();
        let pairs = (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b)));
        pairs.filter_map(|(a, b)| Self::between(index, a, b)).collect()
    }

    fn between(index: &Index, a: usize, b: usize) -> Option<Self> {
        let (first, second) = (&index.components[a], &index.components[b]);
        if !first.connects_to(&second.id) {
            return None;
        }
        let lists = |from: &Component, to: &Component| {
            from.depends_on.as_ref().map(|allowed| allowed.contains(&to.id))
        };
        let is_labelled =
            |from: &Component, to: &Component| index.label(&from.id, &to.id).is_some();
        let (direction, is_reversed) = match (lists(first, second), lists(second, first)) {
            // An import of types or an indirect one does not make the two use each other.
            (Some(true), Some(true)) => {
                match (caveat(index, first, second), caveat(index, second, first)) {
                    (None, Some(_)) => (Direction::OneWay, false),
                    (Some(_), None) => (Direction::OneWay, true),
                    _ => (Direction::BothWays, false),
                }
            }
            (Some(true) | None, Some(false)) => (Direction::OneWay, false),
            (Some(false), Some(true) | None) => (Direction::OneWay, true),
            _ => (Direction::Unstated, is_labelled(second, first) && !is_labelled(first, second)),
        };
        let (from, to) = if is_reversed { (b, a) } else { (a, b) };
        let weight = imports(index, first, second).saturating_add(imports(index, second, first));
        Some(Self { from, to, direction, weight })
    }

    /// Each way in which imports are known to run, as the importer and the imported.
    pub(super) fn arrows(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let count = match self.direction {
            Direction::Unstated => 0,
            Direction::OneWay => 1,
            Direction::BothWays => 2,
        };
        [(self.from, self.to), (self.to, self.from)].into_iter().take(count)
    }

    /// The component at the other end from `node`, if the edge meets it.
    pub(super) fn other_end(&self, node: usize) -> Option<usize> {
        (node == self.from).then_some(self.to).or((node == self.to).then_some(self.from))
    }

    pub(super) fn ends<'a>(&self, index: &'a Index) -> [&'a Component; 2] {
        [&index.components[self.from], &index.components[self.to]]
    }

    /// `types only` or `indirect`, if it is no plain use.
    pub(super) fn caveat(&self, index: &Index) -> Option<String> {
        let end = |at: usize| index.components.get(at);
        let mut found = Vec::new();
        for (from, to) in self.arrows() {
            found.push(caveat(index, end(from)?, end(to)?)?);
        }
        found.dedup();
        (!found.is_empty()).then(|| found.join(" or ").to_lowercase())
    }

    /// Its label, with its [caveat](Self::caveat).
    pub(super) fn label(&self, index: &Index) -> Option<String> {
        match (self.text(index, &index.connection_labels), self.caveat(index)) {
            (Some(label), Some(caveat)) => Some(format!("{label}, {caveat}")),
            (label, caveat) => label.or(caveat),
        }
    }

    /// What `texts`, keyed by `<id>-to-<id>`, says of this connection in either direction.
    pub(super) fn text(&self, index: &Index, texts: &IndexMap<String, String>) -> Option<String> {
        let [from, to] = self.ends(index).map(|component| component.id.as_str());
        let keys = [label_key(from, to), label_key(to, from)];
        let mut found: Vec<&str> =
            keys.iter().filter_map(|key| Some(texts.get(key)?.trim())).collect();
        found.retain(|text| !text.is_empty());
        found.dedup();
        (!found.is_empty()).then(|| found.join("; "))
    }
}

fn caveat(index: &Index, from: &Component, to: &Component) -> Option<&'static str> {
    let (opening, _) =
        index.connection_evidence.get(&label_key(&from.id, &to.id))?.split_once(": ")?;
    [TYPES_ONLY, INDIRECT].into_iter().find(|it| *it == opening)
}

/// The number in evidence such as "12 imports, such as …", which `build` writes.
fn imports(index: &Index, from: &Component, to: &Component) -> u32 {
    let evidence = index.connection_evidence.get(&label_key(&from.id, &to.id));
    evidence.and_then(|text| text.split_once(" import")?.0.parse().ok()).unwrap_or(0)
}

/// Where a component's code is, in a few words.
pub(super) fn location(component: &Component) -> String {
    const SHOWN: usize = 2;
    first_few(component.primary().paths(), SHOWN)
}
