//! The grouping that the documents in `.planning/codebase/` describe.

use std::collections::BTreeSet;

use arm_core::input::{self, MIB};
use camino::Utf8Path;

use super::{
    Advice, Hint,
    map_entry::{Entry, entries},
    mapped_path::Resolver,
};
use crate::{
    Source,
    build::{
        Notice,
        survey::Survey,
        wording::prose::{self, Block, BlockKind},
        words,
    },
    validate::COMPONENT_COUNT,
};

const DIRECTORY: &str = ".planning/codebase";
const DOCUMENTS: [&str; 4] = ["ARCHITECTURE.md", "STRUCTURE.md", "STACK.md", "INTEGRATIONS.md"];

/// Sections whose labels are not parts of the system, or whose paths do not exist yet.
const OTHER_SECTIONS: &str = "flow flows abstractions entry error cross constraints anti naming \
    add special locations pattern";

/// `None` if there is no map.
pub(super) fn read(
    survey: &Survey<'_>,
    notices: &mut Vec<Notice>,
) -> Option<Result<Advice, String>> {
    let directory = survey.project.root().join(DIRECTORY);
    directory.is_dir().then(|| {
        let [architecture, structure, stack, integrations] =
            DOCUMENTS.map(|name| document(&directory, name));
        let documents = [architecture?, structure?, stack?, integrations?];
        let (hints, unknown) =
            best_reading(survey, &entries(&documents[0]), &entries(&documents[1]));
        notices.extend((!unknown.is_empty()).then_some(Notice::UnknownPaths(unknown)));
        let (framework, summary) = (framework(&documents[2]), Some(documents.join("\n")));
        Ok(Advice { framework, summary, ..Advice::new(Source::GsdCodebaseMap, hints) })
    })
}

/// A document that is absent is empty. A link could lead out of the repository.
fn document(directory: &Utf8Path, name: &str) -> Result<String, String> {
    let path = directory.join(name);
    match path.symlink_metadata() {
        Err(_) => Ok(String::new()),
        Ok(metadata) if !metadata.is_file() => Err(format!("{name} is not a plain file")),
        Ok(_) => input::read_text(&path, MIB)
            .map_err(|error| format!("cannot read {name}: {}", error.source)),
    }
}

/// The first way to read the map that gives enough groups, or else the one that says the most.
fn best_reading(
    survey: &Survey<'_>,
    architecture: &[Entry],
    structure: &[Entry],
) -> (Vec<Hint>, Vec<String>) {
    let is_layer =
        |entry: &&Entry| entry.section.iter().any(|word| words::singular(word) == "layer");
    let is_part =
        |entry: &&Entry| !entry.section.iter().any(|word| words::is_among(word, OTHER_SECTIONS));
    let readings: [Vec<_>; 3] = [
        architecture.iter().filter(is_layer).collect(),
        structure.iter().filter(is_part).collect(),
        architecture.iter().filter(is_part).collect(),
    ];
    let found = readings.iter().rev().map(|reading| hints(survey, reading));
    let merit = |(hints, unknown): &(Vec<_>, Vec<_>)| match hints.len() {
        enough if enough >= *COMPONENT_COUNT.start() => (usize::MAX, 0),
        few => (few, unknown.len()),
    };
    found.max_by_key(merit).unwrap_or_default()
}

/// The name in the first item under `Frameworks`, which runs `name version - use`.
fn framework(stack: &str) -> Option<String> {
    let is_heading = |block: &Block| matches!(block.kind, BlockKind::Heading(..=2));
    let blocks = prose::blocks(stack).into_iter();
    let section = blocks.skip_while(|block| !is_heading(block) || block.text != "Frameworks");
    let mut section = section.skip(1).take_while(|block| !is_heading(block));
    let item = section.find(|block| matches!(block.kind, BlockKind::Item(_)))?;
    let words = item.text.split_once(" - ")?.0.split(' ');
    let name: Vec<_> =
        words.take_while(|word| !word.contains(|c: char| c.is_ascii_digit() || c == '(')).collect();
    (!words::is_among(name.first()?, "none no not")).then(|| name.join(" "))
}

/// The hints of the entries that have runtime code, and the paths that lead nowhere.
fn hints(survey: &Survey<'_>, entries: &[&Entry]) -> (Vec<Hint>, Vec<String>) {
    let (mut hints, mut unknown, mut taken) = (Vec::new(), Vec::new(), BTreeSet::new());
    for entry in entries {
        let mut resolver = Resolver::new(survey);
        // In STRUCTURE.md the label is the directory.
        let labelled = (!entry.label.contains(' ') && entry.locations.is_empty())
            .then(|| resolver.literal(&entry.label))
            .flatten();
        let name = labelled.as_ref().map_or(entry.label.clone(), |path| path.name().to_owned());
        let written = if entry.locations.is_empty() { &entry.mentions } else { &entry.locations };
        let mut paths = Vec::from_iter(labelled);
        if paths.is_empty() {
            for text in written {
                let found = resolver.resolve(text);
                unknown.extend((found.is_empty() && text.contains('/')).then(|| text.clone()));
                paths.extend(found);
            }
        }
        let claims = paths.into_iter().filter_map(|path| resolver.claim(path));
        let claims: Vec<_> = claims.filter(|(_, path)| taken.insert(path.clone())).collect();
        if !claims.is_empty() {
            hints.push(Hint { name, purpose: entry.purpose.clone(), claims });
        }
    }
    (hints, unknown)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_framework_is_the_first_that_the_stack_lists() {
        let stack =
            |item| format!("## Runtime\n- Python 3 - all\n## Frameworks\n**Core:**\n- {item}");
        assert_eq!(
            framework(&stack("`Ruby on Rails` 7.1 - pages")).as_deref(),
            Some("Ruby on Rails")
        );
        assert_eq!(framework(&stack("None - a plain script")), None);
    }
}
