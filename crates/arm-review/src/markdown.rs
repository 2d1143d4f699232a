//! A review as a comment for a pull request.

use std::{
    collections::HashSet,
    fmt::{self, Display, Formatter},
};

use activity_index::{EntryId, ExitStatus};
use arm_core::escape::{self, markdown, markdown_code};

use crate::{
    CitedCode, CitedRun, CriterionId, Rating, Review, Status, Verdict, contract::required_command,
    review::abridged,
};

/// The end of the output holds the result, and the rest would bury it.
const OUTPUT_LINES: usize = 15;
const COMMAND_CHARS: usize = 200;

impl Review {
    /// Each criterion with its verdict and evidence, as GitHub-flavoured Markdown.
    pub fn markdown(&self) -> impl Display {
        fmt::from_fn(|f| {
            self.write_summary(f)?;
            let mut shown = HashSet::new();
            self.verdicts.iter().try_for_each(|verdict| write_verdict(f, verdict, &mut shown))?;
            self.write_failed_runs(f)?;
            self.write_footer(f)
        })
    }

    /// The id of the issue, and its title if that says more.
    pub fn heading(&self) -> String {
        let (id, title) = (&self.issue.id, &self.issue.title);
        if id == title { id.clone() } else { format!("{id}: {title}") }
    }

    fn write_summary(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let attestation = &self.attestation;
        let (light, word) = match attestation.rating {
            Rating::Green => ("🟢", "Green"),
            Rating::Yellow => ("🟡", "Yellow"),
            Rating::Red => ("🔴", "Red"),
        };
        writeln!(f, "## {light} Review of {}\n", markdown(&self.heading()))?;
        writeln!(
            f,
            "**{word}**: {} of {} criteria satisfied by `{}`, against `{}`.",
            attestation.satisfied_count,
            self.verdicts.len(),
            attestation.head_sha.short(),
            attestation.base_sha.short(),
        )?;
        match attestation.conflicts_with_rating {
            Some(other) => writeln!(f, "\n> An earlier review of this delivery was **{other}**."),
            None => Ok(()),
        }
    }

    fn write_failed_runs(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if !self.failed_runs.is_empty() {
            writeln!(f, "\n### Failed runs on the delivered code\n")?;
        }
        self.failed_runs.iter().try_for_each(|run| {
            let command = markdown_code(&abridged(&run.command, COMMAND_CHARS));
            writeln!(f, "- {command} {} (entry {})", ending(run.exit_status), run.entry)
        })
    }

    fn write_footer(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "\n<sub>Citations checked by arm-review · bundle `{:.12}`",
            self.attestation.bundle_id.0
        )?;
        if let Some(digest) = self.attestation.activity_digest {
            write!(f, " · log `{digest:.12}`")?;
        }
        writeln!(f, "</sub>")
    }
}

fn write_verdict(
    f: &mut Formatter<'_>,
    verdict: &Verdict,
    shown: &mut HashSet<EntryId>,
) -> fmt::Result {
    let (mark, word) = match verdict.status {
        Status::Satisfied => ("✅", "Satisfied"),
        Status::PartiallySatisfied => ("🟡", "Partly satisfied"),
        Status::NotSatisfied => ("❌", "Not satisfied"),
        Status::Indeterminate => ("❔", "Could not tell"),
    };
    let wording = match required_command(&verdict.criterion) {
        Some(command) => format!("{} passes", markdown_code(command)),
        None => prose(&verdict.criterion),
    };
    let label = if verdict.id == CriterionId::Done.to_string() { "Done: " } else { "" };
    writeln!(f, "\n### {mark} {label}{wording}\n")?;
    writeln!(f, "**{word}.** {}", paragraph(&verdict.rationale))?;
    if !verdict.missing_evidence.is_empty() {
        writeln!(f, "\n**Missing:** {}", paragraph(&verdict.missing_evidence))?;
    }
    if !verdict.code.is_empty() {
        writeln!(f)?;
    }
    verdict.code.iter().try_for_each(|code| write_code(f, code))?;
    verdict.runs.iter().try_for_each(|run| write_run(f, run, shown.insert(run.entry)))
}

fn write_code(f: &mut Formatter<'_>, code: &CitedCode) -> fmt::Result {
    write!(f, "- {}", markdown_code(&code.place()))?;
    if !code.text.is_empty() {
        write!(f, " adds {}", markdown_code(&code.text))?;
    }
    writeln!(f)
}

fn write_run(f: &mut Formatter<'_>, run: &CitedRun, with_output: bool) -> fmt::Result {
    let command = markdown_code(&abridged(&run.command, COMMAND_CHARS));
    let proviso = if run.caveats.is_empty() { " on the delivered code" } else { "" };
    let place =
        run.cwd.as_ref().map(|cwd| format!(" in {}", markdown_code(cwd))).unwrap_or_default();
    write!(f, "\n{command}{place} {}{proviso} (entry {}).", ending(run.exit_status), run.entry)?;
    if run.exit_status.is_success() {
        run.caveats.iter().try_for_each(|caveat| write!(f, " It {}.", prose(caveat)))?;
    }
    writeln!(f)?;
    match output_excerpt(run) {
        Some(output) if with_output => write!(f, "\n{}", escape::markdown_fence("text", &output)),
        _ => Ok(()),
    }
}

fn ending(exit: ExitStatus) -> String {
    exit.code().map_or("gave no exit code".to_owned(), |code| format!("exited **{code}**"))
}

/// The last lines as a terminal showed them: with no colour codes, and no overwritten progress.
fn output_excerpt(run: &CitedRun) -> Option<String> {
    let is_cut = !run.output_tail.is_empty();
    let text = if is_cut { &run.output_tail } else { &run.output_head };
    let plain = anstream::adapter::strip_str(text).to_string();
    let lines =
        plain.trim_end().lines().map(|line| line.trim_end().rsplit('\r').next().unwrap_or(line));
    let lines: Vec<_> = lines.collect();
    // A tail starts in the middle of a line.
    let start =
        lines.len().saturating_sub(OUTPUT_LINES).max(usize::from(is_cut && lines.len() > 1));
    let mark = if is_cut || start > 0 { "…\n" } else { "" };
    (!lines.is_empty())
        .then(|| format!("{mark}{}", lines[start..].join("\n").trim_start_matches('\n')))
}

/// Keeps the line breaks of a reviewer's text, without letting a line start a block of its own.
fn paragraph(text: &str) -> String {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.map(prose).collect::<Vec<_>>().join("<br>")
}

/// One line of a reviewer's text, in which only code spans are markup.
fn prose(text: &str) -> String {
    let parts: Vec<_> = text.split('`').collect();
    if parts.len() % 2 == 0 || parts.iter().skip(1).rev().skip(1).any(|part| part.is_empty()) {
        return markdown(text);
    }
    let render = |(nth, part): (usize, &&str)| match nth % 2 {
        0 => {
            // The letters keep the spaces beside a code span, which escaping would trim.
            let padded = markdown(&format!("x{part}x"));
            padded[1..padded.len() - 1].to_owned()
        }
        _ => markdown_code(part),
    };
    parts.iter().enumerate().map(render).collect()
}
