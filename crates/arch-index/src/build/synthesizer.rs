//! Handing the synthesis to another program, such as an agent's command line.

use std::{io, process::Command, time::Duration};

use super::{
    Refusal, child,
    survey::Survey,
    synthesis::{Brief, Evidence, Permissions, Synthesis},
};
use crate::{
    Component, Error, FileTree, Index, Ownership, Result, Violation,
    boundaries::{crossings, forbidden},
};

const ROUNDS: usize = 3;
const MAX_QUOTED_BYTES: usize = 256 << 10;
const RULES: &str = include_str!("rules.md");

/// A program that reads a request on stdin and prints an index.
#[derive(Debug, Clone)]
pub struct Synthesizer {
    /// A command line for `/bin/sh`. It runs in the project's root.
    pub command: String,
    /// How long each round may take.
    pub time_limit: Duration,
}

/// What a synthesizer is told, and what its answer is held to.
pub(super) struct Request<'a> {
    pub(super) survey: &'a Survey<'a>,
    pub(super) tree: &'a FileTree,
    pub(super) summary: String,
    /// What survives of the earlier index.
    pub(super) base: &'a Index,
    pub(super) draft: Option<&'a Index>,
    pub(super) brief: Brief<'a>,
    /// Whether the ids and wording of `base` are beyond its say.
    pub(super) keeps_components: bool,
}

impl Synthesizer {
    /// Asks for an index until one passes, each time with the violations of the last.
    pub(super) fn answer(&self, request: &Request<'_>) -> Result<Result<Synthesis, Refusal>> {
        let opening = request.opening().map_err(Error::Synthesizer)?;
        // The draft comes last, so that a script can cut it out.
        let draft = request.draft.map_or_else(|| "There is none.\n".to_owned(), Index::to_json);
        let (mut repair, mut violations) = (String::new(), Vec::new());
        for _ in 0..ROUNDS {
            let answer =
                self.ask(request.survey, &format!("{opening}{repair}\n# Draft\n\n{draft}"))?;
            let answer = json_in(&answer);
            violations = match request.judge(answer)? {
                Ok(synthesis) => return Ok(Ok(synthesis)),
                Err(violations) => violations,
            };
            repair = format!(
                "\n# Your last answer\n\n{}\n\n# Violations\n\n\
                 Print the whole index again, with these mended.\n\n{}\n",
                String::from_utf8_lossy(&answer[..answer.len().min(MAX_QUOTED_BYTES)]),
                violations.join("\n"),
            );
        }
        Ok(Err(Refusal::StillInvalid(violations)))
    }

    fn ask(&self, survey: &Survey<'_>, request: &str) -> Result<Vec<u8>> {
        let mut command = Command::new("/bin/sh");
        command.arg("-c").arg(&self.command).current_dir(survey.project.root());
        let answer =
            child::ask(command, request.as_bytes(), self.time_limit).map_err(Error::Synthesizer)?;
        match answer.status.success() {
            true => Ok(answer.stdout),
            false => Err(Error::Synthesizer(io::Error::other(answer.failure()))),
        }
    }
}

/// Agents like to wrap their answer in a fence and some words.
fn json_in(answer: &[u8]) -> &[u8] {
    let start = answer.iter().position(|&byte| byte == b'{');
    let end = answer.iter().rposition(|&byte| byte == b'}');
    start.zip(end).and_then(|(start, end)| answer.get(start..=end)).unwrap_or(answer)
}

impl Request<'_> {
    /// What every round starts with.
    fn opening(&self) -> io::Result<String> {
        let schema = serde_json::to_string(&schemars::schema_for!(Index))?;
        let summary = format!("\n{}", self.summary).replace("\n#", "\n##");
        let tree = serde_json::to_string(&self.tree.tree)?;
        let ids: Vec<_> =
            self.base.components.iter().map(|component| component.id.as_str()).collect();
        let kept = match ids.join(", ") {
            ids if ids.is_empty() => ids,
            ids => format!("- Keep the ids, paths and connections of these components: {ids}.\n"),
        };
        Ok(format!(
            "{RULES}{kept}\n# Schema\n\n{schema}\n\n# Summary\n{summary}\n# Tree\n\n{tree}\n"
        ))
    }

    /// The answer, completed, or the lines that say what is wrong with it.
    fn judge(&self, answer: &[u8]) -> Result<Result<Synthesis, Vec<String>>> {
        let Self { survey, base, brief, .. } = self;
        let lines = |violations: Vec<_>| violations.iter().map(Violation::to_string).collect();
        let mut index = match Index::parse_draft(answer) {
            Ok(index) => self.completed(index)?,
            Err(violations) => return Ok(Err(lines(violations))),
        };
        let mut violations: Vec<String> = lines(survey.project.validate(&index)?.violations);
        let lost = self.kept().iter().filter(|kept| index.component(&kept.id).is_none());
        violations.extend(
            lost.map(|it| format!("KEEP id: '{}': its code survives, so it must stay", it.id)),
        );

        let claims = index.clone();
        let ownership = Ownership::new(&claims)?;
        let crossings = crossings(&ownership, &survey.graph);
        let forbidden = forbidden(&crossings);
        let permissions =
            Permissions::of(survey, base, &Ownership::new(base)?, brief.accept_imports);
        violations.extend(permissions.legalised(&forbidden).into_iter().map(|(from, to)| {
            format!("KEEP boundary: {from} may not import {to}, and the index must still forbid it")
        }));
        if !violations.is_empty() {
            return Ok(Err(violations));
        }
        Evidence::gather(survey, &claims, &ownership, &crossings).record(&mut index);
        let paths = survey.files.iter().map(|file| &file.path);
        let unplaced =
            paths.filter(|file| brief.is_in_question(file) && ownership.is_unclaimed(file));
        Ok(Ok(Synthesis { index, forbidden, unplaced: unplaced.cloned().collect() }))
    }

    /// The answer with what is not the synthesizer's to decide.
    fn completed(&self, mut index: Index) -> Result<Index> {
        (index.source, index.ecosystem) = (self.base.source, self.base.ecosystem.clone());
        // The checks want a pin and a time. Publishing sets the real ones.
        index.pinned_commit = Some(self.survey.project.head()?);
        index.generated_at = Some("1970-01-01T00:00:00Z".to_owned());
        if index.ignore.is_empty() {
            index.ignore.clone_from(&self.draft.unwrap_or(self.base).ignore);
        }
        for component in &mut index.components {
            if let Some(kept) = self.kept().iter().find(|kept| kept.id == component.id) {
                (component.title, component.purpose) = (kept.title.clone(), kept.purpose.clone());
            }
        }
        Ok(index)
    }

    fn kept(&self) -> &[Component] {
        if self.keeps_components { &self.base.components } else { &[] }
    }
}
