//! The activity-index command: record, index and query the commands that an agent ran.

mod doctor;
mod hook;
mod install;
mod run;

use std::process::ExitCode;

use arm_cli::{Builtin, RepoRoot, SchemaTable};
use clap::{Parser, Subcommand};
use schemars::schema_for;

const SCHEMAS: &SchemaTable = &[
    ("log-entry", || schema_for!(activity_index::Entry)),
    ("doctor", || schema_for!(activity_capture::Diagnosis)),
    ("install", || schema_for!(Vec<activity_capture::SettingsChange>)),
];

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
    Run(run::Args),
    Hook(hook::Args),
    Install(install::Install),
    Uninstall(install::Uninstall),
    Doctor(doctor::Args),
    #[command(flatten)]
    Builtin(Builtin),
}

fn main() -> ExitCode {
    let args = match Args::try_parse() {
        Ok(args) => args,
        Err(error) => return hook::usage_error(&error),
    };
    arm_cli::run(|out| match args.command {
        Command::Run(run) => run.run(&args.repo_root),
        Command::Hook(hook) => Ok(hook.run(&args.repo_root)),
        Command::Install(install) => install.run(&args.repo_root, out),
        Command::Uninstall(uninstall) => uninstall.run(&args.repo_root, out),
        Command::Doctor(doctor) => doctor.run(&args.repo_root, out),
        Command::Builtin(builtin) => builtin.run::<Args>(SCHEMAS, out),
    })
}
