//! `arch-index show`.

use std::io;

use arch_index::{Inner, Overview, Project, Subject, Usage};
use arm_cli::{Outcome, Output, RepoRoot, with_progress};
use arm_core::words::{and_more, counted, first_few, shortened};

use crate::names;

const EXAMPLES: &str = "\
Examples:
  arch-index show                  The components, and how they depend on each other
  arch-index show store            The inside of a component or part
  arch-index show src/orders.rs    Where a file stands, and what it may not import";

// The answer is meant for an agent's context, so each list is cut short. `--json` has them whole.
const NAMES_SHOWN: usize = 12;
const ENTRIES_SHOWN: usize = 40;
const PURPOSE_CHARS: usize = 110;

/// Describe the map, or one component, part or path
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A component, a part, a file or a directory [default: the whole map]
    #[arg(value_name = "ID")]
    name: Option<String>,
    /// Print the answer as JSON, with every list whole
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(
        self,
        project: &Project,
        root: &RepoRoot,
        out: &mut Output,
    ) -> anyhow::Result<Outcome> {
        let index = project.index()?;
        let name =
            self.name.map(|name| names::id_or_path(project, root, &index, &name)).transpose()?;
        let overview = with_progress("Reading imports", || project.show(&index, name.as_deref()))?;
        if self.json { out.json(&overview) } else { print(&overview, out) }?;
        Ok(Outcome::Passed)
    }
}

fn print(overview: &Overview, out: &mut Output) -> io::Result<()> {
    out.line(heading(overview))?;
    if !overview.purpose.is_empty() {
        out.line(&overview.purpose)?;
    }
    let lists = [
        ("paths", first_few(&overview.paths, NAMES_SHOWN)),
        ("uses", first_few(overview.uses.iter().map(usage), NAMES_SHOWN)),
        ("used by", first_few(overview.used_by.iter().map(usage), NAMES_SHOWN)),
        ("may not import", first_few(&overview.may_not_import, 2 * NAMES_SHOWN)),
    ];
    for (label, list) in lists.iter().filter(|(_, list)| !list.is_empty()) {
        out.line(format_args!("{label}: {list}"))?;
    }
    if overview.strict {
        out.line("strict: any new edge between parts is a violation")?;
    }
    for rule in overview.rules.iter().take(NAMES_SHOWN) {
        let because = rule.because.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
        out.line(format_args!(
            "rule: {}{because}",
            shortened(&rule.to_string(), 3 * PURPOSE_CHARS)
        ))?;
    }
    if let Some(more) = and_more(overview.rules.len().saturating_sub(NAMES_SHOWN)) {
        out.line(format_args!("rule: {more}"))?;
    }
    print_inside(&overview.inside, out)
}

fn heading(overview: &Overview) -> String {
    let size = counted(overview.files, "source file", "source files");
    let within = if overview.within.is_empty() {
        String::new()
    } else {
        format!(" in {}", overview.within.join(" > "))
    };
    match &overview.subject {
        None => format!("The map: {size}"),
        Some(Subject::Component(id)) => {
            format!("{id}: the component {}, {size}", overview.title.as_deref().unwrap_or_default())
        }
        Some(Subject::Part(id)) if within.is_empty() => {
            format!("{id}: a part of shared code, {size}")
        }
        Some(Subject::Part(id)) => format!("{id}: a part{within}, {size}"),
        Some(Subject::Path(path)) if within.is_empty() => {
            format!("{path}: {size}, in no component or part")
        }
        Some(Subject::Path(path)) => format!("{path}: {size}{within}"),
    }
}

fn print_inside(inside: &[Inner], out: &mut Output) -> io::Result<()> {
    if !inside.is_empty() {
        out.line("")?;
    }
    for Inner { id, title, purpose, files, parts, uses, types_only, .. } in
        inside.iter().take(ENTRIES_SHOWN)
    {
        let title = title.as_ref().map(|title| format!("{title}, ")).unwrap_or_default();
        let size = counted(*files, "file", "files");
        let line = format!("{id} ({title}{size}) {}", shortened(purpose, PURPOSE_CHARS));
        out.line(line.trim_end())?;
        let uses = Vec::from_iter(uses.iter().filter(|id| !types_only.contains(id)).cloned());
        for (label, ids) in [("parts", parts), ("uses", &uses), ("uses only types of", types_only)]
        {
            if !ids.is_empty() {
                out.line(format_args!("  {label}: {}", first_few(ids, NAMES_SHOWN)))?;
            }
        }
    }
    match inside.get(ENTRIES_SHOWN..).unwrap_or_default() {
        [] => Ok(()),
        rest => out
            .line(format_args!("also: {}", first_few(rest.iter().map(|it| &it.id), ENTRIES_SHOWN))),
    }
}

fn usage(Usage { name, imports, type_only, .. }: &Usage) -> String {
    format!("{name} ({imports}{})", if *type_only { ", types" } else { "" })
}
