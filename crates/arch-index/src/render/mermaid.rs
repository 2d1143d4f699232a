//! The diagram as Mermaid source.

use std::fmt::Write;

use arm_core::{escape, words::shortened};

use super::{
    diagram::{Direction, Edge, location},
    overview::Overview,
};
use crate::Index;

/// Mermaid makes a box as wide as its text, and GitHub shrinks the whole to fit its page.
const LONGEST_TEXT: usize = 110;

/// The index as a Mermaid flowchart, with the boxes and arrows of the [picture](super::svg).
pub fn mermaid(index: &Index) -> String {
    let overview = Overview::new(index);
    let mut source = String::from("flowchart TD\n");
    for &at in &overview.order.top_down {
        let it = &overview.boxes[at];
        let [title, contents] = [it.title, &it.contents].map(flowchart_text);
        let [open, close] = if it.is_shared { ["([", "])"] } else { ["[", "]"] };
        _ = writeln!(source, "  {}{open}\"<b>{title}</b><br>{contents}\"{close}", node(it.id));
    }
    for edge in &overview.edges {
        let arrow = match edge.direction {
            _ if overview.boxes[edge.to].is_shared => "-.->",
            Direction::OneWay => "-->",
            Direction::BothWays => "<-->",
            Direction::Unstated => "---",
        };
        let label = overview.label(edge).map(|text| format!("|\"{}\"|", flowchart_text(&text)));
        let [from, to] = [edge.from, edge.to].map(|at| node(overview.boxes[at].id));
        _ = writeln!(source, "  {from} {arrow}{} {to}", label.unwrap_or_default());
    }
    source
}

/// The index as a Mermaid `C4Container` diagram with every connection, for tools that take C4.
///
/// Mermaid itself sets C4's boxes in a grid and draws the lines across them, so people are better
/// served by [`mermaid`].
pub fn c4(index: &Index) -> String {
    let mut source = String::from("C4Container\n  title Architecture (Structural drift only)\n");
    for component in &index.components {
        let [title, place, purpose] =
            [&component.title, &location(component), &component.purpose].map(|it| inert(it));
        _ = writeln!(
            source,
            "  Container({}, \"{title}\", \"{place}\", \"{purpose}\")",
            alias(&component.id)
        );
    }
    for edge in Edge::all(index) {
        let [from, to] = edge.ends(index).map(|component| alias(&component.id));
        let (relation, unlabelled) = match edge.direction {
            Direction::OneWay => ("Rel", "Uses"),
            Direction::BothWays => ("BiRel", "Use each other"),
            Direction::Unstated => ("BiRel", "Connected"),
        };
        let label = edge.label(index);
        _ = writeln!(
            source,
            "  {relation}({from}, {to}, \"{}\")",
            inert(label.as_deref().unwrap_or(unlabelled))
        );
    }
    source
}

fn alias(id: &str) -> String {
    id.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

/// The prefix keeps an id such as `end` or `graph` from being a keyword.
fn node(id: &str) -> String {
    format!("c_{}", alias(id))
}

/// A flowchart also reads Markdown in its strings.
fn flowchart_text(text: &str) -> String {
    inert(&shortened(text, LONGEST_TEXT)).replace('*', "#42;").replace('_', "#95;")
}

/// A string has no escapes of its own, but Mermaid reads `#34;` anywhere as a character.
fn inert(text: &str) -> String {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let text = escape::line(&words);
    let mut inert = String::new();
    for (at, c) in text.char_indices() {
        // Even inside a string, Mermaid acts on `direction TB`, `style …:#…;` and `fa:fa-car`.
        let is_keyword = (c == ' ' && text[..at].ends_with("direction"))
            || (c == ':' && !text[at..].starts_with(": "));
        if is_keyword || "\"#%&<>`$\\".contains(c) {
            _ = write!(inert, "#{};", u32::from(c));
        } else {
            inert.push(c);
        }
    }
    inert
}
