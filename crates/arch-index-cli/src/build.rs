//! `arch-index build`.

use std::{env, io::Write, time::Duration};

use anyhow::Context;
use arch_index::{
    ARCH_DIR, Build, BuildOptions, Draft, Error, GitNexus, Index, Notice, Project, Refusal,
    Synthesizer,
};
use arm_cli::{Outcome, Output, note, warn, with_progress};
use arm_core::{
    Timestamp, escape,
    words::{first_few, first_lines},
};
use camino::Utf8PathBuf;

use crate::publish;

const EXAMPLES: &str = "\
Examples:
  arch-index build                              Map the repository, or refresh its map
  arch-index build --fresh                      Forget the ids, wording and grouping so far
  arch-index build --synthesizer 'claude -p'    Let an agent improve the draft
  arch-index build --from .arch/index.json      Publish your own edits";

/// The notices that a person is shown. `arch-index boundaries` has every forbidden import.
const NOTICES_SHOWN: usize = 20;

/// Work out the components from the code, and publish the index in .arch/
#[derive(Debug, Default, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Publish this index, which a person or an agent wrote; `-` reads stdin
    #[arg(long, value_name = "FILE", conflicts_with_all = ["synthesizer", "fresh", "accept_imports"])]
    from: Option<Utf8PathBuf>,
    #[command(flatten)]
    synthesizer: SynthesizerArgs,
    /// Start over, keeping nothing of the present index
    #[arg(long)]
    fresh: bool,
    /// Allow the imports that the present index forbids
    #[arg(long)]
    accept_imports: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Debug, Default, clap::Args)]
pub(crate) struct SynthesizerArgs {
    /// Hand the draft to this shell command, which reads a request and prints an index
    #[arg(long, value_name = "COMMAND")]
    synthesizer: Option<String>,
    /// How long the synthesizer may take in each round
    #[arg(long, value_name = "SECONDS", default_value_t = 600, requires = "synthesizer")]
    synthesizer_timeout: u64,
}

impl SynthesizerArgs {
    /// The options of a build by `command`.
    pub(crate) fn options(self, command: &str) -> BuildOptions {
        let time_limit = Duration::from_secs(self.synthesizer_timeout);
        let synthesizer = self.synthesizer.map(|command| Synthesizer { command, time_limit });
        // The evidence is committed, and the synthesizer's command line may hold a secret.
        let flag = if synthesizer.is_some() { " --synthesizer COMMAND" } else { "" };
        BuildOptions { synthesizer, command: format!("{command}{flag}"), ..BuildOptions::default() }
    }
}

impl Args {
    pub(crate) fn run(self, project: &Project, out: &mut Output) -> anyhow::Result<Outcome> {
        let Self { from, synthesizer, fresh, accept_imports, json } = self;
        if let Some(file) = from {
            return publish::from_file(project, &file, json, out);
        }
        let options = synthesizer.options("arch-index build");
        let options = BuildOptions { fresh, accept_imports, gitnexus: Some(gitnexus()), ..options };
        let build = match with_progress("Building the index", || project.build(&options)) {
            Err(error @ Error::InvalidIndex { .. }) => {
                return Err(error).context("mend the index, or start over with --fresh");
            }
            build => build?,
        };
        let Some(draft) = accept(build, json, out)? else { return Ok(Outcome::Rejected) };
        if !json {
            print_components(&draft.index, out)?;
        }
        publish::report(&project.publish(draft, Timestamp::now())?, json, out)
    }
}

/// Reports the notices, and the refusal if there is no draft.
fn accept(build: Build, json: bool, out: &mut Output) -> anyhow::Result<Option<Draft>> {
    print_notices(&build.notices, out)?;
    match build.draft {
        Ok(draft) => Ok(Some(draft)),
        Err(refusal) => print_refusal(&refusal, json, out).map(|()| None),
    }
}

pub(crate) fn print_notices(notices: &[Notice], out: &mut Output) -> anyhow::Result<()> {
    out.flush()?;
    for line in first_lines(notices, NOTICES_SHOWN) {
        warn(escape::line(&line));
    }
    // No edge allows what a rule forbids.
    let lacks_an_edge = |notice: &Notice| matches!(notice, Notice::StillForbidden(it) if it.rule_position.is_none());
    if notices.iter().any(lacks_an_edge) {
        note("remove those imports, or allow them with `arch-index build --accept-imports`");
    }
    Ok(())
}

pub(crate) fn print_refusal(refusal: &Refusal, json: bool, out: &mut Output) -> anyhow::Result<()> {
    match refusal {
        _ if json => out.json(refusal)?,
        Refusal::StillInvalid(lines) => lines.iter().try_for_each(|line| out.line(line))?,
        _ => {}
    }
    out.flush()?;
    note(escape::line(&format!("not built, and {ARCH_DIR}/ is as it was: {refusal}")));
    Ok(())
}

fn gitnexus() -> GitNexus {
    let default_home = || Some(Utf8PathBuf::from(env::var("HOME").ok()?).join(".gitnexus"));
    let home = env::var("GITNEXUS_HOME").ok().map(Utf8PathBuf::from).or_else(default_home);
    GitNexus { program: "gitnexus".into(), home }
}

fn print_components(index: &Index, out: &mut Output) -> anyhow::Result<()> {
    let titles = index.components.iter().map(|component| component.title.chars().count());
    let width = titles.max().unwrap_or(0).min(60);
    for component in &index.components {
        let paths = first_few(component.primary().paths(), 1);
        out.line(format_args!("  {:width$}  {paths}", component.title))?;
    }
    Ok(())
}
