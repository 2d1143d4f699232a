//! Handing the synthesis to another program, such as an agent's command line.

use std::{io, process::Command, time::Duration};

use super::{
    Refusal, analysis, child,
    survey::Survey,
    synthesis::{Brief, Evidence, Permissions, Synthesis},
};
use crate::{
    Error, FileTree, Index, Ownership, Result,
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

impl Synthesizer {
    /// Asks for an index until one passes, each time with the violations of the last.
    pub(super) fn improve(
        &self,
        survey: &Survey<'_>,
        tree: &FileTree,
        base: &Index,
        draft: Option<&Index>,
        brief: &Brief<'_>,
    ) -> Result<Result<Synthesis, Refusal>> {
        let request = request(survey, tree, base, draft).map_err(Error::Synthesizer)?;
        // The draft comes last, so that a script can cut it out.
        let ending = draft.map_or_else(|| "There is none.\n".to_owned(), Index::to_json);
        let (mut repair, mut violations) = (String::new(), Vec::new());
        for _ in 0..ROUNDS {
            let answer = self.ask(survey, &format!("{request}{repair}\n# Draft\n\n{ending}"))?;
            let answer = json_in(&answer);
            violations = match judge(survey, base, draft.unwrap_or(base), brief, answer)? {
                Ok(synthesis) => return Ok(Ok(synthesis)),
                Err(violations) => violations,
            };
            repair = format!(
                "\n# Your last answer\n\n{}\n\n# Violations\n\nPrint the whole index again, with these mended.\n\n{}\n",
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

/// What every round starts with.
fn request(
    survey: &Survey<'_>,
    tree: &FileTree,
    base: &Index,
    draft: Option<&Index>,
) -> io::Result<String> {
    let schema = serde_json::to_string(&schemars::schema_for!(Index))?;
    let summary = analysis::write(survey, draft, tree).replace("\n#", "\n##");
    let tree = serde_json::to_string(&tree.tree)?;
    let kept: Vec<_> = base.components.iter().map(|component| component.id.as_str()).collect();
    let kept = match kept.as_slice() {
        [] => String::new(),
        ids => format!("\nThese components are settled. Keep their ids: {}.\n", ids.join(", ")),
    };
    Ok(format!("{RULES}{kept}\n# Schema\n\n{schema}\n\n# Summary\n\n#{summary}\n# Tree\n\n{tree}\n"))
}

/// Agents like to wrap their answer in a fence and some words.
fn json_in(answer: &[u8]) -> &[u8] {
    let start = answer.iter().position(|&byte| byte == b'{');
    let end = answer.iter().rposition(|&byte| byte == b'}');
    start.zip(end).and_then(|(start, end)| answer.get(start..=end)).unwrap_or(answer)
}

/// The answer with the build's own facts filled in, or the lines that say what is wrong with it.
fn judge(
    survey: &Survey<'_>,
    base: &Index,
    draft: &Index,
    brief: &Brief<'_>,
    answer: &[u8],
) -> Result<Result<Synthesis, Vec<String>>> {
    let lines = |violations: Vec<_>| violations.iter().map(crate::Violation::to_string).collect();
    let mut index = match Index::parse_draft(answer) {
        Ok(index) => index,
        Err(violations) => return Ok(Err(lines(violations))),
    };
    (index.source, index.ecosystem) = (base.source, base.ecosystem.clone());
    // The checks want a pin and a time. Publishing sets the real ones.
    index.pinned_commit = Some(survey.project.head()?);
    index.generated_at = Some("1970-01-01T00:00:00Z".to_owned());
    if index.ignore.is_empty() {
        index.ignore.clone_from(&draft.ignore);
    }
    let mut violations: Vec<String> = lines(survey.project.validate(&index)?.violations);
    let lost = base.components.iter().filter(|kept| index.component(&kept.id).is_none());
    violations.extend(
        lost.map(|kept| format!("KEEP id: '{}': its code survives, so it must stay", kept.id)),
    );

    let claims = index.clone();
    let ownership = Ownership::new(&claims)?;
    let crossings = crossings(&ownership, &survey.graph);
    let forbidden = forbidden(&crossings);
    let permissions = Permissions::of(survey, base, &Ownership::new(base)?, brief.accept_imports);
    violations.extend(permissions.legalised(&forbidden).into_iter().map(|(from, to)| {
        format!("KEEP boundary: {from} may not import {to}, and the index must still forbid it")
    }));
    if !violations.is_empty() {
        return Ok(Err(violations));
    }
    Evidence::gather(survey, &claims, &ownership, &crossings).record(&mut index);
    let paths = survey.files.iter().map(|file| &file.path);
    let unplaced = paths.filter(|file| brief.is_in_question(file) && ownership.is_unclaimed(file));
    Ok(Ok(Synthesis { index, forbidden, unplaced: unplaced.cloned().collect() }))
}
