//! `arch-index validate` and `arch-index check`.

use std::io::Write;

use arch_index::{ARCH_DIR, Project, Validation};
use arm_cli::{Outcome, Output, RepoRoot, note};
use arm_core::escape;
use camino::{Utf8Path, Utf8PathBuf};

/// Run the twelve checks on an index, and write nothing
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  arch-index validate\n  arch-index validate draft.json --quiet"
)]
pub(crate) struct Args {
    /// The index [default: .arch/index.json]
    index: Option<Utf8PathBuf>,
    #[command(flatten)]
    report: Report,
}

/// Validate the index, and record the result in .arch/ARCH-EVIDENCE.md
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  arch-index check && cat .arch/ARCH-EVIDENCE.md")]
pub(crate) struct CheckArgs {
    #[command(flatten)]
    report: Report,
}

#[derive(Debug, clap::Args)]
struct Report {
    /// Print the violations alone, with no table on stderr
    #[arg(long, short)]
    quiet: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self, root: &RepoRoot, out: &mut Output) -> anyhow::Result<Outcome> {
        let home = self.index.as_deref().filter(|_| !root.is_explicit()).and_then(root_of);
        let project = match home {
            Some(home) => Project::at(&home)?,
            None => crate::open(root)?,
        };
        let index = self.index.unwrap_or_else(|| project.index_path());
        self.report.print(&project, &index, &project.validate_file(&index)?, out)
    }
}

impl CheckArgs {
    pub(crate) fn run(self, project: &Project, out: &mut Output) -> anyhow::Result<Outcome> {
        let validation = project.check("arch-index check")?;
        self.report.print(project, &project.index_path(), &validation, out)
    }
}

impl Report {
    fn print(
        &self,
        project: &Project,
        index: &Utf8Path,
        validation: &Validation,
        out: &mut Output,
    ) -> anyhow::Result<Outcome> {
        if self.json {
            out.json(validation)?;
        } else {
            validation.violations.iter().try_for_each(|violation| out.line(violation))?;
        }
        out.flush()?;
        let git = match validation.disk_only {
            true => "git:       UNAVAILABLE — path checks fell back to on-disk existence only\n",
            false => "",
        };
        if !self.quiet && !self.json {
            let (index, root) =
                (escape::line(index.as_str()), escape::line(project.root().as_str()));
            let summary = validation.summary();
            note(format_args!("\nindex:     {index}\nrepo root: {root}\n{git}\n{summary}"));
        } else if validation.disk_only {
            note(git.trim_end());
        }
        Ok(Outcome::passed_if(validation.passed()))
    }
}

/// An index in an `.arch/` directory describes the directory above that.
fn root_of(index: &Utf8Path) -> Option<Utf8PathBuf> {
    let directory = camino::absolute_utf8(index).ok()?.parent()?.to_owned();
    (directory.file_name()? == ARCH_DIR && directory.is_dir())
        .then(|| directory.parent().map(Utf8Path::to_owned))?
}
