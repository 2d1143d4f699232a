//! The violations that a team has accepted for now.

use std::{collections::BTreeMap, fmt, io};

use arm_core::{
    RepoPath, atomic,
    input::{self, MIB, ReadError},
    json,
};
use camino::Utf8Path;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    Result, SCHEMA_VERSION, SCOPE_LIMIT,
    fields::{Fields, Layout},
};

const MAX_BYTES: u64 = 16 * MIB;

/// An importing file and what it imports. It has no line, so that it survives other edits.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct FilePair {
    /// The importing file.
    pub file: RepoPath,
    /// The file or package directory that it imports.
    pub target: RepoPath,
}

impl fmt::Display for FilePair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} imports {}", self.file, self.target)
    }
}

/// The content of `.arch/boundaries-baseline.json`: forbidden imports that do not fail the check.
#[derive(Debug, Default, JsonSchema)]
#[schemars(extend("required" = ["schemaVersion", "accepted"]))]
pub struct Baseline {
    /// The accepted imports, sorted.
    #[schemars(with = "Vec<FilePair>")]
    accepted: BTreeMap<FilePair, Layout>,
    #[schemars(skip)]
    layout: Layout,
}

impl Baseline {
    /// A file that is not there accepts nothing.
    pub(super) fn read(path: &Utf8Path) -> Result<Self, ReadError> {
        match input::read(path, MAX_BYTES) {
            Err(error) if error.is_not_found() => Ok(Self::default()),
            bytes => Self::parse(&bytes?).map_err(ReadError::at(path)),
        }
    }

    fn parse(bytes: &[u8]) -> io::Result<Self> {
        let entry = |mut fields: Fields<'_>| {
            let [file, target] = ["file", "target"].map(|key| fields.require(key).get(key));
            Some((FilePair { file: file?, target: target? }, fields.finish()))
        };
        let baseline = Fields::document(json::from_slice(bytes)?, |mut fields| {
            let version: Option<String> = fields.require("schemaVersion").get("schemaVersion");
            if version.is_some_and(|version| version != SCHEMA_VERSION) {
                fields.report("schemaVersion", format_args!("only {SCHEMA_VERSION} is known"));
            }
            fields.take("scopeLimit");
            let accepted = fields.require("accepted").objects("accepted", entry);
            let accepted = accepted.into_iter().flatten().flatten().collect();
            Self { accepted, layout: fields.finish() }
        });
        baseline.map_err(|problems| io::Error::new(io::ErrorKind::InvalidData, problems.join("; ")))
    }

    pub(super) fn pairs(&self) -> impl Iterator<Item = &FilePair> {
        self.accepted.keys()
    }

    pub(super) fn accepts(&self, pair: &FilePair) -> bool {
        self.accepted.contains_key(pair)
    }

    /// Accepts exactly `pairs`. An entry that stays keeps what a person added to it.
    pub(super) fn replace(&mut self, pairs: impl Iterator<Item = FilePair>) {
        let kept = |pair| {
            let layout = self.accepted.get(&pair).cloned().unwrap_or_default();
            (pair, layout)
        };
        self.accepted = pairs.map(kept).collect();
    }

    pub(super) fn write(&self, path: &Utf8Path) -> Result<()> {
        let entry = |(pair, layout): (&FilePair, &Layout)| {
            layout.object([("file", Some(json!(pair.file))), ("target", Some(json!(pair.target)))])
        };
        let document = self.layout.object([
            ("schemaVersion", Some(SCHEMA_VERSION.into())),
            ("scopeLimit", Some(SCOPE_LIMIT.into())),
            ("accepted", Some(self.accepted.iter().map(entry).collect::<Value>())),
        ]);
        let bytes = json::to_pretty(&document).map_err(atomic::WriteError::at(path))?;
        if bytes.len() as u64 > MAX_BYTES {
            let cause = format!("it would be larger than the limit of {} MiB", MAX_BYTES / MIB);
            return Err(atomic::WriteError::at(path)(io::Error::other(cause)).into());
        }
        Ok(atomic::write(path, &bytes)?)
    }
}

#[cfg(test)]
mod tests {
    use proptest::test_runner::TestRunner;

    use super::*;

    #[test]
    fn a_baseline_too_large_to_read_back_is_not_written() {
        let scratch = arm_testkit::Scratch::dir();
        let file = RepoPath::parse(&"a".repeat(MAX_BYTES as usize / 2)).unwrap();
        let mut baseline = Baseline::default();
        baseline.replace([FilePair { target: file.clone(), file }].into_iter());
        assert!(baseline.write(&scratch.path("baseline.json")).is_err());
        assert!(arm_testkit::snapshot(scratch.root()).is_empty());
    }

    #[test]
    fn a_damaged_baseline_accepts_no_more_than_it_names() {
        let sound = r#"{"schemaVersion":"1.0","accepted":[{"file":"a.py","target":"b/c.py"}]}"#;
        assert_eq!(Baseline::parse(sound.as_bytes()).unwrap().pairs().count(), 1);
        let read = |bytes: Vec<u8>| {
            let named = String::from_utf8_lossy(&bytes).matches("\"target\"").count();
            assert!(Baseline::parse(&bytes).unwrap_or_default().pairs().count() <= named);
            Ok(())
        };
        TestRunner::new(arm_testkit::seeded(500)).run(&arm_testkit::mutated(sound), read).unwrap();
    }
}
