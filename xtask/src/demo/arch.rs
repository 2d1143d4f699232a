//! An index built from nothing, held against the imports, and kept true as the code moves.

use anyhow::Result;

use super::Stage;

const IMPORTER: &str = "crates/arch-imports";
const MOVED: &str = "crates/folio-log";

pub(super) fn act(stage: &Stage) -> Result<()> {
    stage.quietly("git rm -qr .arch && git commit -qm 'Start with no index'")?;
    stage.show("arch-index build", 0)?;
    stage.quietly("git add .arch && git commit -qm 'Add the index'")?;
    stage.show("arch-index validate 2>&1 | tail -2", 0)?;

    stage.say("Make the import scanner depend on the journal.");
    stage.quietly(&format!(
        "printf '[dependencies.folio-log]\\nworkspace = true\\n' >> {IMPORTER}/Cargo.toml"
    ))?;
    stage.show(&format!("echo 'use folio_log::Entry;' >> {IMPORTER}/src/lib.rs"), 0)?;
    stage.show("arch-index boundaries 2> /dev/null", 1)?;
    stage.quietly("git checkout --quiet .")?;

    stage.say("Move a component's code, and reconcile with one command.");
    stage.show(&format!("git mv {MOVED} crates/journal && git commit -qm Move"), 0)?;
    stage.show("arch-index drift --apply", 0)?;
    stage.show("git commit -qam Reconcile && arch-index status", 0)?;

    stage.say("Delete it.");
    stage.show(&format!("git rm -qr crates/journal {MOVED}-cli && git commit -qm Delete"), 0)?;
    stage.show("arch-index drift --fail-on-drift 2> /dev/null", 1)
}
