//! Writing `docs/schemas/` from what the binaries print.

use std::fs;

use anyhow::Result;
use arm_testkit::{printed_schemas, schema_directory};

use crate::binaries::{ALL, Binaries, Profile};

pub(crate) fn run() -> Result<()> {
    let binaries = Binaries::build(&ALL, Profile::Debug)?;
    for binary in ALL.map(|name| binaries.path(name)) {
        let directory = schema_directory(&binary);
        if directory.exists() {
            fs::remove_dir_all(&directory)?;
        }
        fs::create_dir_all(&directory)?;
        for (file, schema) in printed_schemas(&binary) {
            fs::write(directory.as_std_path().join(file), schema)?;
        }
    }
    Ok(())
}
