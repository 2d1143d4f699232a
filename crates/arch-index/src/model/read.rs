//! From bytes to an [`Index`]: check 0. What a numbered check covers is left for that check.

use arm_core::{
    RepoPath, RepoPathError,
    input::{self, MIB},
    json,
};
use camino::Utf8Path;
use indexmap::IndexMap;

use super::{CodeOwnership, Component, Ecosystem, Id, Index, Part, Rule, Tier, read_rule::rule};
use crate::{Check, Violation, fields::Fields, ignore};

/// Every violation and label key repeats an id, so a long one would multiply the cost of the rest.
const MAX_ID_BYTES: usize = 100;
/// No system opens a longer path.
const MAX_PATH_BYTES: usize = 4096;
const MAX_GLOBS: usize = 10_000;
/// Each rule is a pass over the import graph.
const MAX_RULES: usize = 1000;

impl Index {
    /// The size of the largest index that is read.
    pub const MAX_BYTES: u64 = 16 * MIB;

    /// Reads an index from its file.
    ///
    /// # Errors
    /// The violations of check 0.
    pub fn read(path: &Utf8Path) -> Result<Self, Vec<Violation>> {
        let bytes = input::read(path, Self::MAX_BYTES).map_err(|error| {
            unreadable([if error.is_not_found() {
                format!("index not found: {path}")
            } else {
                format!("{error}: {}", error.source)
            }])
        })?;
        Self::parse(&bytes)
    }

    /// Parses an index. That it has a pin and a time is for the validator to say.
    ///
    /// # Errors
    /// The violations of check 0.
    pub fn parse(bytes: &[u8]) -> Result<Self, Vec<Violation>> {
        parse_with(bytes, |mut fields| Self {
            pinned_commit: fields.get("pinnedCommit"),
            pinned_tree: fields.get("pinnedTree"),
            generated_at: fields.get("generatedAt"),
            ..index(fields)
        })
    }

    /// Parses an index that is yet to be published, whatever it has in place of a pin and a time.
    ///
    /// # Errors
    /// The violations of check 0.
    pub fn parse_draft(bytes: &[u8]) -> Result<Self, Vec<Violation>> {
        parse_with(bytes, |mut fields| {
            for key in ["pinnedCommit", "pinnedTree", "generatedAt"] {
                fields.take(key);
            }
            index(fields)
        })
    }
}

fn parse_with(
    bytes: &[u8],
    read: impl FnOnce(Fields<'_>) -> Index,
) -> Result<Index, Vec<Violation>> {
    if bytes.len() as u64 > Index::MAX_BYTES {
        let limit = Index::MAX_BYTES / MIB;
        return Err(unreadable([format!("index is larger than the limit of {limit} MiB")]));
    }
    let value = json::from_slice(bytes).map_err(|error| {
        unreadable([match error {
            json::JsonError::Encoding(cause) => format!("index cannot be read: {cause}"),
            other => format!("index is {other}"),
        }])
    })?;
    Fields::document(value, read).map_err(unreadable)
}

fn unreadable(problems: impl IntoIterator<Item = String>) -> Vec<Violation> {
    problems.into_iter().map(|problem| Check::READABLE.on_root(problem)).collect()
}

fn index(mut fields: Fields<'_>) -> Index {
    Index {
        schema_version: fields.get("schemaVersion").unwrap_or_default(),
        pinned_commit: None,
        pinned_tree: None,
        generated_at: None,
        source: fields.require("source").get("source").unwrap_or_default(),
        ecosystem: fields.require("ecosystem").object("ecosystem", ecosystem).unwrap_or_default(),
        components: fields.objects("components", component).unwrap_or_default(),
        parts: parts(&mut fields),
        rules: rules(&mut fields),
        strict: fields.refuse_misspelt("strict").get("strict").unwrap_or_default(),
        connection_labels: fields.object("connectionLabels", labels).unwrap_or_default(),
        connection_evidence: fields.object("connectionEvidence", labels).unwrap_or_default(),
        ignore: ignore_globs(&mut fields),
        unread_languages: fields.list("unreadLanguages").unwrap_or_default(),
        notes: fields.get("notes"),
        layout: fields.finish(),
    }
}

fn ecosystem(mut fields: Fields<'_>) -> Ecosystem {
    Ecosystem {
        manifest: fields.get("manifest"),
        languages: fields.list("languages").unwrap_or_default(),
        framework: fields.get("framework"),
        tree_depth_used: fields.get("treeDepthUsed"),
        tree_truncated: fields
            .refuse_misspelt("treeTruncated")
            .get("treeTruncated")
            .unwrap_or_default(),
        source_commits_behind: fields.get("sourceCommitsBehind"),
        layout: fields.finish(),
    }
}

fn labels(mut fields: Fields<'_>) -> IndexMap<String, String> {
    let keys = fields.unread().into_iter();
    keys.filter_map(|key| fields.require(&key).get(&key).map(|label| (key, label))).collect()
}

fn ignore_globs(fields: &mut Fields<'_>) -> Vec<String> {
    let globs: Vec<String> = fields.list("ignore").unwrap_or_default();
    if globs.len() > MAX_GLOBS {
        fields.report("ignore", format_args!("more than {MAX_GLOBS} globs"));
    }
    for error in globs.iter().filter_map(|glob| ignore::check(glob).err()) {
        fields.report("ignore", error);
    }
    globs
}

fn component(mut fields: Fields<'_>) -> Component {
    fields.refuse_misplaced();
    Component {
        id: id(&mut fields),
        title: wording(&mut fields, "title"),
        purpose: wording(&mut fields, "purpose"),
        connections: fields.list("connections").unwrap_or_default(),
        depends_on: fields.refuse_misspelt("dependsOn").list("dependsOn"),
        code_ownership: fields.object("codeOwnership", code_ownership).unwrap_or_default(),
        parts: parts(&mut fields),
        layout: fields.finish(),
    }
}

fn parts(fields: &mut Fields<'_>) -> Vec<Part> {
    fields.refuse_misspelt("parts").objects("parts", part).unwrap_or_default()
}

fn part(mut fields: Fields<'_>) -> Part {
    let mut malformed = Vec::new();
    fields.refuse_misspelt("dependsOn").refuse_misspelt("dependsOnTypes").refuse_misplaced();
    Part {
        id: id(fields.require("id")),
        purpose: fields.get("purpose").unwrap_or_default(),
        paths: paths(&mut fields, "paths", &mut malformed),
        depends_on: fields.list("dependsOn").unwrap_or_default(),
        depends_on_types: fields.list("dependsOnTypes").unwrap_or_default(),
        parts: parts(&mut fields),
        malformed,
        layout: fields.finish(),
    }
}

fn rules(fields: &mut Fields<'_>) -> Vec<Rule> {
    let rules = fields.refuse_misspelt("rules").objects("rules", rule).unwrap_or_default();
    if rules.len() > MAX_RULES {
        fields.report("rules", format_args!("more than {MAX_RULES} rules"));
    }
    rules.into_iter().flatten().collect()
}

fn id(fields: &mut Fields<'_>) -> Id {
    let id: Id = fields.get("id").unwrap_or_default();
    if id.len() > MAX_ID_BYTES {
        fields.report("id", format_args!("longer than {MAX_ID_BYTES} bytes"));
    }
    id
}

fn wording(fields: &mut Fields<'_>, key: &str) -> String {
    let text = fields.require(key).get::<String>(key);
    if text.as_ref().is_some_and(|text| text.trim().is_empty()) {
        fields.report(key, "required, but blank");
    }
    text.unwrap_or_default()
}

// An unknown key in either of these two objects could be a claim that nothing would check.
fn code_ownership(mut fields: Fields<'_>) -> CodeOwnership {
    CodeOwnership {
        primary: fields.object("primary", tier).unwrap_or_default(),
        shared: fields.object("shared", tier).filter(|shared| *shared != Tier::default()),
        layout: fields.finish_exactly("primary or shared"),
    }
}

fn tier(mut fields: Fields<'_>) -> Tier {
    let mut malformed = Vec::new();
    Tier {
        directories: paths(&mut fields, "directories", &mut malformed),
        files: paths(&mut fields, "files", &mut malformed),
        rationale: fields.get("rationale").unwrap_or_default(),
        malformed,
        layout: fields.finish_exactly("directories, files or rationale"),
    }
}

fn paths(fields: &mut Fields<'_>, key: &str, malformed: &mut Vec<RepoPathError>) -> Vec<RepoPath> {
    let spellings: Vec<String> = fields.list(key).unwrap_or_default();
    if spellings.iter().any(|spelling| spelling.len() > MAX_PATH_BYTES) {
        fields.report(key, format_args!("a path is longer than {MAX_PATH_BYTES} bytes"));
    }
    let parsed = spellings.iter().map(|spelling| RepoPath::parse(spelling));
    parsed.filter_map(|path| path.map_err(|error| malformed.push(error)).ok()).collect()
}
