//! What the repository's own guides say of its directories, in their lists and tables.

use std::collections::BTreeMap;

use arm_core::RepoPath;

use super::prose::{self, Block, BlockKind};
use crate::build::{
    survey::{Survey, stem},
    words,
};

/// The names of guides, the most trusted first.
const GUIDES: [&str; 8] = [
    "architecture",
    "layout",
    "structure",
    "agents",
    "claude",
    "contributing",
    "developer",
    "readme",
];

/// The description of each path or package name that a guide has an entry for.
pub(super) struct Notes(BTreeMap<String, String>);

impl Notes {
    pub(super) fn read(survey: &Survey<'_>) -> Self {
        let mut guides: Vec<_> =
            survey.tracked.iter().filter_map(|it| Some((rank(it)?, it))).collect();
        guides.sort();
        let mut entries = BTreeMap::new();
        for text in guides.into_iter().filter_map(|(_, guide)| survey.text(guide)) {
            for (subject, description) in prose::blocks(&text).iter().filter_map(entry) {
                entries.entry(subject).or_insert(description);
            }
        }
        Self(entries)
    }

    pub(super) fn on(&self, subject: &str) -> Option<&str> {
        self.0.get(subject).map(String::as_str)
    }
}

fn rank(file: &RepoPath) -> Option<usize> {
    let directory = file.ancestors().nth(1)?;
    let is_in_place =
        directory.is_empty() || words::is_among(directory, "docs doc .github docs/dev");
    let name =
        (is_in_place && file.extension() == Some("md")).then(|| words::split(stem(file.name())))?;
    GUIDES.iter().position(|guide| name.last().is_some_and(|word| word == guide))
}

/// Reads `` `api/` - takes orders `` or `| api | Takes orders |`.
fn entry(block: &Block) -> Option<(String, String)> {
    let (subject, rest) = match block.kind {
        BlockKind::Row => block.text.split_once(" | ")?,
        BlockKind::Item(_) => block.text.split_once(' ')?,
        BlockKind::Heading(_) | BlockKind::Paragraph => return None,
    };
    let description = rest.trim_start_matches(['-', '–', '—', ':', ' ']).split(" | ").next()?;
    let is_set_off = block.kind == BlockKind::Row
        || subject.ends_with(':')
        || !rest.starts_with(char::is_alphanumeric);
    let is_path = subject.contains(['/', '-'])
        || block.code.first().is_some_and(|it| subject.starts_with(it));
    let subject =
        subject.trim_end_matches([':', '/']).trim_start_matches("./").trim_start_matches('/');
    let description = prose::sentence(description).filter(|text| text.contains(' '))?;
    (is_set_off && is_path).then(|| (subject.to_owned(), description))
}
