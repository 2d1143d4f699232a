//! The clusters of an existing GitNexus index. GitNexus is never asked to index anything.

use std::{collections::BTreeMap, process::Command, time::Duration};

use arm_core::{CommitId, RepoPath, input::MIB, json};
use camino::Utf8PathBuf;
use serde::Deserialize;

use super::{Advice, Hint};
use crate::{
    Source,
    build::{
        child,
        survey::{FileId, Survey},
        synthesis::plain_units,
        words,
    },
};

const QUERY: &str = "MATCH (s)-[:CodeRelation {type:'MEMBER_OF'}]->(c:Community) \
    RETURN DISTINCT c.id AS id, c.heuristicLabel AS label, s.filePath AS file";
const TIME_LIMIT: Duration = Duration::from_secs(60);
const MAX_BYTES: u64 = 16 * MIB;

/// Where to find GitNexus.
#[derive(Debug, Clone)]
pub struct GitNexus {
    /// The program: a path, or a name to look up in `PATH`.
    pub program: Utf8PathBuf,
    /// The directory of its `registry.json`.
    pub home: Option<Utf8PathBuf>,
}

/// An entry of the registry.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Registered {
    name: String,
    path: Utf8PathBuf,
    storage_path: Option<Utf8PathBuf>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Metadata {
    last_commit: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Reply {
    Table { markdown: String },
    Failure { error: String },
    NoRows([(); 0]),
}

impl GitNexus {
    /// `None` if it has no index of this repository.
    pub(super) fn read(&self, survey: &Survey<'_>) -> Option<Result<Advice, String>> {
        let top = survey.project.repository()?.work_dir();
        let registry = self
            .home
            .as_ref()
            .and_then(|home| json::read(&home.join("registry.json"), MAX_BYTES).ok());
        let is_ours =
            |entry: &Registered| entry.path.canonicalize_utf8().is_ok_and(|path| path == top);
        let registered = registry.into_iter().flat_map(Vec::into_iter).find(is_ours);
        let storage = registered.as_ref().and_then(|entry| entry.storage_path.clone());
        let storage = storage.unwrap_or_else(|| top.join(".gitnexus"));
        let file = ["gitnexus.json", "meta.json"]
            .map(|name| storage.join(name))
            .into_iter()
            .find(|it| it.is_file())?;
        let name =
            registered.as_ref().map_or(top.file_name().unwrap_or_default(), |entry| &entry.name);

        let advise = |metadata: Metadata| {
            let hints = hints(survey, &self.clusters(survey, name)?);
            let commits_behind =
                metadata.last_commit.and_then(|commit| commits_behind(survey, &commit));
            Ok(Advice { commits_behind, ..Advice::new(Source::Gitnexus, hints) })
        };
        let metadata = json::read(&file, MAX_BYTES)
            .map_err(|error| format!("cannot read {file}: {}", error.source));
        Some(metadata.and_then(advise))
    }

    /// A table of cluster ids, labels and files.
    fn clusters(&self, survey: &Survey<'_>, repository: &str) -> Result<String, String> {
        let mut command = Command::new(&self.program);
        command.args(["cypher", "-r", repository, QUERY]).env("GITNEXUS_NO_UPDATE_NOTIFIER", "1");
        command.current_dir(survey.project.root());
        let failed = |cause: String| format!("`{} cypher` failed: {cause}", self.program);
        let answer =
            child::ask(command, b"", TIME_LIMIT).map_err(|error| failed(error.to_string()))?;
        match json::from_slice(&answer.stdout) {
            Ok(Reply::Failure { error }) => Err(failed(error)),
            _ if !answer.status.success() => Err(failed(answer.failure())),
            Ok(Reply::Table { markdown }) => Ok(markdown),
            Ok(Reply::NoRows([])) => Ok(String::new()),
            Err(_) => Err(failed("its output is not the JSON of a table".to_owned())),
        }
    }
}

/// `None` where the indexed commit is not here: unknown is not zero.
fn commits_behind(survey: &Survey<'_>, indexed: &str) -> Option<u64> {
    let git = survey.project.repository()?;
    let indexed = git.find_commit(&indexed.parse::<CommitId>().ok()?).ok()??;
    git.commits_since(&indexed.id, &survey.project.head().ok()?).ok()?.try_into().ok()
}

/// Clusters are made of symbols and cut across files, so each unit goes where most of it is.
fn hints(survey: &Survey<'_>, table: &str) -> Vec<Hint> {
    let mut labels = BTreeMap::<FileId, Vec<&str>>::new();
    for (label, file) in table.lines().filter_map(row) {
        let path =
            RepoPath::parse(file).ok().and_then(|path| path.relative_to(survey.project.prefix()));
        if let Some(file) = path.and_then(|path| survey.file(&path)) {
            labels.entry(file).or_default().push(label);
        }
    }
    let mut claims = BTreeMap::<&str, Vec<_>>::new();
    for unit in plain_units(survey) {
        let mut votes = BTreeMap::new();
        for &label in unit.files.iter().filter_map(|file| labels.get(file)).flatten() {
            *votes.entry(label).or_default() += 1;
        }
        if let Some((label, _)) = words::ranked(votes).first() {
            claims.entry(label).or_default().extend(unit.claims);
        }
    }
    claims
        .into_iter()
        .map(|(name, claims)| Hint { name: name.to_owned(), purpose: None, claims })
        .collect()
}

/// The label and file of `| comm_1 | Api | api/a.py |`. Cells are not escaped.
fn row(line: &str) -> Option<(&str, &str)> {
    let (_id, rest) = line.trim().strip_prefix('|')?.strip_suffix('|')?.split_once('|')?;
    let (label, file) = rest.rsplit_once(" | ")?;
    Some((label.trim(), file.trim())).filter(|(label, _)| !label.is_empty())
}
