//! What the committed picture and the Mermaid diagram both show.

use arm_core::words::{counted, first_few};

use super::{
    diagram::{Direction, Edge, location},
    order::Order,
};
use crate::{Component, Index, Part, Tier};

/// More names make a box too tall.
const NAMES_SHOWN: usize = 6;

pub(super) struct Overview<'a> {
    index: &'a Index,
    /// The components, and last the shared code if there is any.
    pub(super) boxes: Vec<Summary<'a>>,
    /// Without those that others imply.
    pub(super) edges: Vec<Edge>,
    pub(super) order: Order,
    left_out: usize,
}

pub(super) struct Summary<'a> {
    pub(super) id: &'a str,
    pub(super) title: &'a str,
    pub(super) purpose: &'a str,
    /// Its parts, or else its paths.
    pub(super) contents: String,
    pub(super) is_shared: bool,
}

impl<'a> Overview<'a> {
    pub(super) fn new(index: &'a Index) -> Self {
        let mut boxes = Vec::new();
        for component in &index.components {
            boxes.push(Summary {
                id: &component.id,
                title: &component.title,
                purpose: &component.purpose,
                contents: contents(component),
                is_shared: false,
            });
        }
        let mut edges = Edge::all(index);
        let shared = boxes.len();
        for (from, component) in index.components.iter().enumerate() {
            if component.shared().is_some_and(|tier| !tier.is_empty()) {
                edges.push(Edge { from, to: shared, direction: Direction::OneWay, weight: 0 });
            }
        }
        if edges.iter().any(|edge| edge.to == shared) {
            boxes.push(shared_code(index));
        }
        let order = Order::new(boxes.len(), &edges);
        let drawn = order.without_implied(&edges, |step, _| step.caveat(index).is_none());
        Self { index, boxes, left_out: edges.len() - drawn.len(), edges: drawn, order }
    }

    /// What passes along the edge, and how many imports: `Orders (12)`.
    pub(super) fn label(&self, edge: &Edge) -> Option<String> {
        if self.boxes[edge.to].is_shared {
            return None;
        }
        match (edge.label(self.index), edge.weight) {
            (text, 0) => text,
            (Some(text), weight) => Some(format!("{text} ({weight})")),
            (None, weight) => Some(weight.to_string()),
        }
    }

    pub(super) fn closes_cycle(&self, edge: &Edge) -> bool {
        edge.direction == Direction::BothWays || self.order.runs_up(edge)
    }

    /// How to read the arrows. Each sentence ends with a space.
    pub(super) fn caption(&self) -> String {
        let mut caption = String::new();
        if self.edges.iter().any(|edge| edge.direction != Direction::Unstated) {
            caption += "An arrow points to what a component may import. ";
            if self.edges.iter().any(|edge| edge.direction == Direction::Unstated) {
                caption += "A plain line has no stated direction. ";
            }
        }
        if self.edges.iter().any(|edge| edge.weight > 0) {
            caption += "A number counts imports. ";
        }
        if self.left_out > 0 {
            let arrows = counted(
                self.left_out,
                "arrow that others imply is",
                "arrows that others imply are",
            );
            caption += &format!("{arrows} left out. ");
        }
        caption
    }
}

/// Its parts; their number, if its purpose names some already; or else its paths.
fn contents(component: &Component) -> String {
    let words: Vec<_> =
        component.purpose.split([' ', ',']).map(|it| it.trim_end_matches('.')).collect();
    let is_named = |part: &&Part| {
        let file_or_directory = part.paths.first().map_or("", |path| path.name());
        let stem = file_or_directory.rsplit_once('.').map_or(file_or_directory, |(stem, _)| stem);
        [part.id.as_str(), file_or_directory, stem].iter().any(|name| words.contains(name))
    };
    if component.parts.iter().filter(is_named).count() > 1 {
        return counted(component.parts.len(), "part", "parts");
    }
    part_names(&component.parts).unwrap_or_else(|| location(component))
}

/// A sole part says no more than its component does.
fn part_names(parts: &[Part]) -> Option<String> {
    (parts.len() > 1).then(|| first_few(parts.iter().map(|part| &part.id), NAMES_SHOWN))
}

fn shared_code(index: &Index) -> Summary<'_> {
    let mut paths: Vec<_> =
        index.components.iter().filter_map(|it| it.shared()).flat_map(Tier::paths).collect();
    paths.sort();
    paths.dedup();
    let contents = part_names(&index.parts).unwrap_or_else(|| first_few(paths, NAMES_SHOWN));
    Summary { id: "", title: "Shared code", purpose: "", contents, is_shared: true }
}
