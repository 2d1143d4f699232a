//! The activity-index command: record, index and query the commands that an agent ran.

use std::process::ExitCode;

use arm_cli::{Builtin, RepoRoot, SchemaTable};
use clap::{Parser, Subcommand};
use schemars::schema_for;

const SCHEMAS: &SchemaTable = &[("log-entry", || schema_for!(activity_index::Entry))];

/// Record, index and query the commands that an agent ran
#[derive(Debug, Parser)]
#[command(name = "activity-index", version)]
struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    repo_root: RepoRoot,
}

/// Each subcommand has a module with its `Args`, whose `run` takes the `RepoRoot` and the `Output`.
#[derive(Debug, Subcommand)]
enum Command {
    #[command(flatten)]
    Builtin(Builtin),
}

fn main() -> ExitCode {
    let args = Args::parse();
    arm_cli::run(|out| match args.command {
        Command::Builtin(builtin) => builtin.run::<Args>(SCHEMAS, out),
    })
}
