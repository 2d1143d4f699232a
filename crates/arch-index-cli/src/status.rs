//! `arch-index status`.

use std::io::Write;

use arch_index::{Currency, Project, Status};
use arm_cli::{Outcome, Output, style};

/// Say whether the index is CURRENT (exit 0) or STALE (exit 1)
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  arch-index status || arch-index drift --apply")]
pub(crate) struct Args {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self, project: &Project, out: &mut Output) -> anyhow::Result<Outcome> {
        let status = project.status()?;
        let is_current = status.currency == Currency::Current;
        if self.json {
            out.json(&status)?;
        } else {
            let colour = out.style(if is_current { style::GOOD } else { style::DOUBTFUL });
            writeln!(out, "{colour}{}{colour:#}: {}", status.currency, explain(&status))?;
        }
        Ok(Outcome::passed_if(is_current))
    }
}

fn explain(status: &Status) -> String {
    let (pin, head) = (status.pin.short(), status.head.short());
    match status.currency {
        Currency::Current => format!("HEAD equals the pin {pin} outside .arch/"),
        Currency::Stale => {
            format!("HEAD {head} differs from the pin {pin}; run `arch-index drift --apply`")
        }
    }
}
