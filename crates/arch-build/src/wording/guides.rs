//! What the repository's guides say of its directories, in their lists, tables, headings and trees.

use std::collections::{BTreeMap, BTreeSet};

use arm_core::RepoPath;

use super::{
    markdown::{self, Block, BlockKind},
    prose, tree,
};
use crate::{Part, survey::Survey};

/// The names of guides, the most trusted first.
#[rustfmt::skip]
const GUIDES: &[&str] = &[
    "architecture", "structure", "contributing", "development", "hacking", "agents", "claude",
    "instructions", "readme",
];
/// A guide is about the layout if it has entries for this many top-level parts. In any other, an
/// entry such as `config` may be about an option of that name.
const MIN_ENTRIES: usize = 3;
/// No more guides are read.
const MAX_GUIDES: usize = 12;

/// The sentence for each path or name that a guide has an entry for.
pub(super) struct Guides {
    entries: BTreeMap<String, String>,
    /// The names that several top-level parts end in. `app` may mean `app/` or `web/app/`.
    ambiguous: BTreeSet<String>,
}

impl Guides {
    pub(super) fn read(survey: &Survey<'_>, top_level: &[Part<'_>]) -> Self {
        let mut guides: Vec<_> =
            survey.tracked.iter().filter_map(|file| Some((rank(file)?, file))).collect();
        guides.sort();
        let (mut seen, mut ambiguous) = (BTreeSet::new(), BTreeSet::new());
        for name in top_level.iter().filter_map(path_of).map(RepoPath::name) {
            ambiguous.extend((!seen.insert(name)).then(|| name.to_owned()));
        }
        let mut all = Self { entries: BTreeMap::new(), ambiguous };
        for text in guides.into_iter().take(MAX_GUIDES).filter_map(|(_, it)| survey.text(it)) {
            let mut guide = entries(&markdown::blocks(&text));
            guide.extend(tree::entries(&text));
            if top_level.iter().filter_map(|part| all.look_up(&guide, part)).count() >= MIN_ENTRIES
            {
                for (subject, sentence) in guide {
                    all.entries.entry(subject).or_insert(sentence);
                }
            }
        }
        all
    }

    pub(super) fn on(&self, part: &Part<'_>) -> Option<&str> {
        self.look_up(&self.entries, part)
    }

    /// The entry for the part's path or, if it is a package, for its name.
    fn look_up<'e>(
        &self,
        entries: &'e BTreeMap<String, String>,
        part: &Part<'_>,
    ) -> Option<&'e str> {
        let path = path_of(part)?;
        let names = part.package.into_iter().flat_map(|it| [it.name.as_str(), path.name()]);
        let names = names.filter(|name| !self.ambiguous.contains(*name));
        [path.as_str()].into_iter().chain(names).find_map(|it| entries.get(it)).map(String::as_str)
    }
}

/// Its directory, or its only file.
fn path_of<'p>(part: &'p Part<'_>) -> Option<&'p RepoPath> {
    part.directory.as_ref().or(part.loose_files.first().filter(|_| part.files.len() == 1))
}

/// A guide is at the root or in `.github/`, or has a telling name somewhere in the docs.
fn rank(file: &RepoPath) -> Option<usize> {
    let name = file.name().strip_suffix(".md")?.to_lowercase();
    let rank = GUIDES.iter().position(|guide| name.ends_with(guide))?;
    let is_in_place = match file.as_str().split_once('/') {
        None => true,
        Some((top, _)) => matches!(top, "docs" | "doc" | ".github" | ".claude") && name != "readme",
    };
    is_in_place.then_some(rank)
}

/// Reads `` `api/` - Takes orders ``, `| api | Takes orders |`, and a heading `` `api` `` with the
/// paragraph under it.
fn entries(blocks: &[Block]) -> BTreeMap<String, String> {
    let mut entries = BTreeMap::new();
    for (at, block) in blocks.iter().enumerate() {
        let entry = match block.kind {
            BlockKind::Row => block.text.split_once(" | ").map(|(it, rest)| (it, first_cell(rest))),
            BlockKind::Item(_) => item(&block.text),
            BlockKind::Heading(_) if block.code.len() == 1 => {
                let below = blocks.get(at + 1).filter(|it| it.kind == BlockKind::Paragraph);
                below.map(|paragraph| (block.text.as_str(), paragraph.text.as_str()))
            }
            _ => None,
        };
        let Some((subject, description)) = entry else { continue };
        let subject =
            subject.trim_end_matches([':', '/']).trim_start_matches("./").trim_matches('/');
        if let Some(sentence) = prose::sentence(description) {
            entries.entry(subject.to_owned()).or_insert(sentence);
        }
    }
    entries
}

fn first_cell(cells: &str) -> &str {
    cells.split(" | ").next().unwrap_or_default()
}

/// The first word of a list item, and what follows the dash or colon that sets it off.
fn item(text: &str) -> Option<(&str, &str)> {
    let (subject, rest) = text.split_once(' ')?;
    let description = rest.trim_start_matches(['-', '–', '—', ':', ' ']);
    (subject.ends_with(':') || description.len() < rest.len()).then_some((subject, description))
}
