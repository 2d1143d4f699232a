//! `arch-index validate`.

use arch_index::{Index, Project};
use arm_cli::{Outcome, Output};
use camino::Utf8PathBuf;

/// Check an index, and write nothing
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The index [default: .arch/index.json]
    index: Option<Utf8PathBuf>,
}

impl Args {
    pub(crate) fn run(self, project: &Project, out: &mut Output) -> anyhow::Result<Outcome> {
        let path = self.index.unwrap_or_else(|| project.index_path());
        let violations = Index::read(&path).err().unwrap_or_default();
        violations.iter().try_for_each(|violation| out.line(violation))?;
        Ok(Outcome::passed_if(violations.is_empty()))
    }
}
