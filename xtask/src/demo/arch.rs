//! The index validated, a moved component reconciled, and a deleted one reported.

use anyhow::Result;

use super::Stage;

const MOVED: &str = "crates/folio-log";

pub(super) fn act(stage: &Stage) -> Result<()> {
    stage.quietly("arch-index drift --apply && git commit --quiet --all --allow-empty -m Pin")?;
    stage.show("arch-index validate 2>&1 | tail -2", 0)?;

    stage.say("Move a component's code, and reconcile with one command.");
    stage.show(&format!("git mv {MOVED} crates/journal && git commit -qm Move"), 0)?;
    stage.show("arch-index drift --apply", 0)?;
    stage.show("git commit -qam Reconcile && arch-index status", 0)?;

    stage.say("Delete it.");
    stage.show(&format!("git rm -qr crates/journal {MOVED}-cli && git commit -qm Delete"), 0)?;
    stage.show("arch-index drift --fail-on-drift 2> /dev/null", 1)
}
