//! Installing the four binaries from this checkout.

use anyhow::Result;

use crate::binaries::{ALL, cargo, succeed};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Options for `cargo install`, such as `--root DIR`
    #[arg(allow_hyphen_values = true)]
    options: Vec<String>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    ALL.iter().try_for_each(|name| {
        let package = format!("crates/{name}-cli");
        succeed(cargo().args(["install", "--locked", "--path", &package]).args(&args.options))
    })
}
