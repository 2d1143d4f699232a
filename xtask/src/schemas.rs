//! Keeping `docs/schemas/` equal to what the binaries print.

use std::{collections::BTreeMap, fs, path::PathBuf};

use anyhow::{Result, ensure};
use arm_testkit::{Run, sealed, snapshot};

use crate::binaries::{ALL, Binaries, Profile, workspace};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Change nothing, and fail if a file is out of date
    #[arg(long)]
    check: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let binaries = Binaries::build(&ALL, Profile::Debug)?;
    let mut current = BTreeMap::new();
    for binary in ALL {
        let schema = |name: Option<&str>| {
            sealed(binaries.path(binary)).arg("schema").args(name).run().expect_status(0).stdout
        };
        for name in schema(None).lines() {
            let file = PathBuf::from(format!("{binary}.{name}.json"));
            current.insert(file, schema(Some(name)).into_bytes());
        }
    }
    let directory = workspace().join("docs/schemas");
    if args.check {
        ensure!(snapshot(&directory) == current, "{directory} is stale; run `cargo xtask schemas`");
        return Ok(());
    }
    if directory.exists() {
        fs::remove_dir_all(&directory)?;
    }
    fs::create_dir_all(&directory)?;
    for (file, schema) in current {
        fs::write(directory.as_std_path().join(file), schema)?;
    }
    Ok(())
}
