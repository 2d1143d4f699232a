//! `arch-index build`.

use arch_index::Project;
use arm_cli::{Outcome, Output};
use camino::Utf8PathBuf;

use crate::publish;

/// Validate an index and publish it in .arch/
#[derive(Debug, Default, clap::Args)]
pub(crate) struct Args {
    /// Publish this index, which a person or an agent wrote; `-` reads stdin
    #[arg(long, value_name = "FILE")]
    from: Option<Utf8PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self, project: &Project, out: &mut Output) -> anyhow::Result<Outcome> {
        let file = self.from.unwrap_or_else(|| project.index_path());
        publish::from_file(project, &file, self.json, out)
    }
}
