//! `arch-index drift --apply`.

use arch_index::{Draft, Drift, OpenQuestion, Project, Reconciled};
use arm_cli::{Outcome, Output, note};
use arm_core::Timestamp;

use crate::{drift::print_findings, publish};

const COMMAND: &str = "arch-index drift --apply";

pub(crate) fn run(
    project: &Project,
    drift: Drift,
    json: bool,
    out: &mut Output,
) -> anyhow::Result<Outcome> {
    let Reconciled { index, removed, open } = project.reconcile(&drift)?;
    if !json {
        print_findings(&drift, out)?;
        removed.iter().try_for_each(|id| out.line(format_args!("  removed      '{id}'")))?;
    }
    let draft = match open {
        None => Draft::new(index, COMMAND),
        Some(OpenQuestion::Unclaimed(files)) => {
            note(format_args!(
                "not applied: the builder must place {} unclaimed files",
                files.len()
            ));
            return Ok(Outcome::Rejected);
        }
        Some(OpenQuestion::Rebuild(reason)) => {
            note(format_args!("not applied: the index needs a rebuild, as {reason}"));
            return Ok(Outcome::Rejected);
        }
    };
    let publication = project.publish(Draft { drift: Some(drift), ..draft }, Timestamp::now())?;
    publish::report(&publication, json, out)
}
