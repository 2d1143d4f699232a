//! The arguments and subcommands that every binary has.

use std::io::{self, Write};

use anyhow::{Context, bail, ensure};
use arm_core::input::{self, ReadError};
use camino::{Utf8Path, Utf8PathBuf};

use crate::{Outcome, Output};

/// The formats that a binary reads or writes, each with the function that makes its JSON Schema.
pub type SchemaTable = [(&'static str, fn() -> schemars::Schema)];

/// The `completions` and `schema` subcommands, to flatten into a binary's own.
#[derive(Debug, clap::Subcommand)]
pub enum Builtin {
    /// Print a shell completion script
    Completions {
        /// The shell that will load it
        shell: clap_complete::Shell,
    },
    /// Print the JSON Schema of a format, or list the formats
    Schema {
        /// The format
        name: Option<String>,
    },
}

impl Builtin {
    /// Runs the subcommand for the binary whose arguments are `Args`.
    pub fn run<Args: clap::CommandFactory>(
        self,
        schemas: &SchemaTable,
        out: &mut Output,
    ) -> anyhow::Result<Outcome> {
        let names = || schemas.iter().map(|(name, _)| *name).collect::<Vec<_>>();
        match self {
            Self::Completions { shell } => {
                let mut command = Args::command();
                let name = command.get_name().to_owned();
                // The generator panics on a failed write, so it gets a buffer.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut command, name, &mut script);
                out.write_all(&script)?;
            }
            Self::Schema { name: None } => writeln!(out, "{}", names().join("\n"))?,
            Self::Schema { name: Some(wanted) } => {
                let Some((_, schema)) = schemas.iter().find(|(name, _)| *name == wanted) else {
                    bail!("no format is called {wanted:?}; there are: {}", names().join(", "));
                };
                out.json(&schema())?;
            }
        }
        Ok(Outcome::Passed)
    }
}

// A doc comment here would replace the description of the binary that flattens it.
#[expect(missing_docs)]
#[derive(Debug, Clone, clap::Args)]
pub struct RepoRoot {
    /// Work on this directory, not on the repository around the current one
    #[arg(long, global = true, value_name = "DIR")]
    repo_root: Option<Utf8PathBuf>,
}

impl RepoRoot {
    /// Whether `--repo-root` was given.
    pub fn is_explicit(&self) -> bool {
        self.repo_root.is_some()
    }

    /// The real path of `--repo-root`, or else of the current directory.
    pub fn directory(&self) -> anyhow::Result<Utf8PathBuf> {
        let named = self.repo_root.as_deref().unwrap_or(".".into());
        let real = named.canonicalize_utf8().with_context(|| format!("cannot open {named}"))?;
        ensure!(real.is_dir(), "{named} is not a directory");
        Ok(real)
    }
}

/// Reads at most `limit` bytes from the file, or from stdin if it is `-`.
pub fn read_input(path: &Utf8Path, limit: u64) -> Result<Vec<u8>, ReadError> {
    if path == "-" {
        let name = Utf8Path::new("standard input");
        input::read_stream(io::stdin().lock(), limit).map_err(ReadError::at(name))
    } else {
        input::read(path, limit)
    }
}
