//! The grouping that the documents of a codebase map describe.

use std::collections::BTreeSet;

use super::{
    Hint,
    map_entry::{Entry, entries},
    mapped_path::Resolver,
};
use crate::{
    Survey,
    limits::MIN_COMPONENTS,
    wording::markdown::{self, Block, BlockKind},
};

/// Words in the headings of sections whose labels are not parts of the system, or whose paths do
/// not exist yet.
#[rustfmt::skip]
const OTHER_SECTIONS: &[&str] = &[
    "flow", "flows", "abstractions", "entry", "error", "cross", "constraints", "anti", "naming",
    "add", "special", "locations", "pattern",
];

/// What a codebase map comes to.
#[derive(Debug, Default)]
pub struct MapReading {
    /// Its entries that have runtime code.
    pub hints: Vec<Hint>,
    /// The paths in it that lead nowhere.
    pub unknown_paths: Vec<String>,
}

/// Reads the layers of `ARCHITECTURE.md`, else the directories of `STRUCTURE.md`, else any
/// labelled part of the former. If none gives three groups, it is the reading that says the most.
pub fn from_codebase_map(survey: &Survey<'_>, architecture: &str, structure: &str) -> MapReading {
    let (architecture, structure) = (entries(architecture), entries(structure));
    let is_layer = |entry: &&Entry| entry.is_under(&["layer", "layers"]);
    let is_part = |entry: &&Entry| !entry.is_under(OTHER_SECTIONS);
    let mut best = MapReading::default();
    for chosen in [
        Vec::from_iter(architecture.iter().filter(is_layer)),
        Vec::from_iter(structure.iter().filter(is_part)),
        Vec::from_iter(architecture.iter().filter(is_part)),
    ] {
        let reading = read(survey, &chosen);
        if reading.hints.len() >= MIN_COMPONENTS {
            return reading;
        }
        let size = |it: &MapReading| (it.hints.len(), it.unknown_paths.len());
        if size(&reading) > size(&best) {
            best = reading;
        }
    }
    best
}

fn read(survey: &Survey<'_>, entries: &[&Entry]) -> MapReading {
    let (mut reading, mut taken) = (MapReading::default(), BTreeSet::new());
    for entry in entries {
        let mut resolver = Resolver::new(survey);
        // In STRUCTURE.md the label is the directory, and no name for it.
        let may_be_path = !entry.label.contains(' ') && entry.locations.is_empty();
        let mut paths = Vec::from_iter(resolver.literal(&entry.label).filter(|_| may_be_path));
        let name = paths.is_empty().then(|| entry.label.clone());
        if paths.is_empty() {
            for text in if entry.locations.is_empty() { &entry.mentions } else { &entry.locations }
            {
                let found = resolver.resolve(text);
                if found.is_empty() && text.contains('/') {
                    reading.unknown_paths.push(text.clone());
                }
                paths.extend(found);
            }
        }
        paths.retain(|path| survey.is_runtime(path) || survey.has_code_below(path.as_str()));
        paths.retain(|path| taken.insert(path.clone()));
        if !paths.is_empty() {
            reading.hints.push(Hint { name, purpose: entry.purpose.clone(), paths });
        }
    }
    reading
}

/// The name in the first item under `Frameworks` in `STACK.md`, which runs `name version - use`.
pub fn framework_in_stack(stack: &str) -> Option<String> {
    let is_heading = |block: &Block| matches!(block.kind, BlockKind::Heading(..=2));
    let blocks = markdown::blocks(stack).into_iter();
    let section = blocks.skip_while(|block| !is_heading(block) || block.text != "Frameworks");
    let mut section = section.skip(1).take_while(|block| !is_heading(block));
    let item = section.find(|block| matches!(block.kind, BlockKind::Item(_)))?;
    let words = item.text.split_once(" - ")?.0.split(' ');
    let is_version = |word: &&str| word.contains(|it: char| it.is_ascii_digit() || it == '(');
    let name: Vec<_> = words.take_while(|word| !is_version(word)).collect();
    let says_none = ["none", "no", "not"].contains(&name.first()?.to_lowercase().as_str());
    (!says_none).then(|| name.join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_framework_is_the_first_that_the_stack_lists() {
        let framework = |item| {
            framework_in_stack(&format!(
                "## Runtime\n- Python 3 - all\n## Frameworks\n**Core:**\n- {item}"
            ))
        };
        assert_eq!(framework("`Ruby on Rails` 7.1 - pages").as_deref(), Some("Ruby on Rails"));
        assert_eq!(framework("None - a plain script"), None);
    }
}
