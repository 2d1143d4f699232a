//! The diagram as Mermaid source.

use arm_core::escape;

use super::diagram::{Direction, Edge, location};
use crate::{Component, Index};

/// The index as a Mermaid `C4Container` diagram.
pub fn mermaid(index: &Index) -> String {
    let containers = index.components.iter().map(|component| {
        let texts = [&component.title, &location(component), &component.purpose];
        format!("  Container({}, {})\n", alias(component), texts.map(|text| quote(text)).join(", "))
    });
    let relations = Edge::all(index).into_iter().map(|edge| {
        let [from, to] = edge.ends(index).map(alias);
        let (relation, unlabelled) = match edge.direction {
            Direction::OneWay => ("Rel", "Uses"),
            Direction::BothWays => ("BiRel", "Use each other"),
            Direction::Unstated => ("BiRel", "Connected"),
        };
        let label = edge.text(index, &index.connection_labels);
        format!("  {relation}({from}, {to}, {})\n", quote(label.as_deref().unwrap_or(unlabelled)))
    });
    let heading = "C4Container\n  title Architecture (Structural drift only)\n".to_owned();
    std::iter::once(heading).chain(containers).chain(relations).collect()
}

fn alias(component: &Component) -> String {
    component.id.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

/// A C4 string has no escapes of its own, but Mermaid reads `#34;` anywhere as a character.
fn quote(text: &str) -> String {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let text = escape::line(&words);
    let mut quoted = String::from('"');
    for (at, c) in text.char_indices() {
        // Even inside a string, Mermaid acts on `direction TB` and on `style …:#…;`.
        let is_keyword = (c == ' ' && text[..at].ends_with("direction"))
            || (c == ':' && !text[at..].starts_with(": "));
        if is_keyword || "\"#%&<>`$\\".contains(c) {
            quoted.push_str(&format!("#{};", u32::from(c)));
        } else {
            quoted.push(c);
        }
    }
    quoted + "\""
}
