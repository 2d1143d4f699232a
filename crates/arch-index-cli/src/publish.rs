//! The end that `arch-index build` and `arch-index drift --apply` share.

use std::io::Write;

use arch_index::{ARCH_DIR, Draft, Index, Project, Publication, Validation};
use arm_cli::{Outcome, Output, note, read_input};
use arm_core::Timestamp;
use camino::Utf8Path;

/// `arch-index build --from FILE`.
pub(crate) fn from_file(
    project: &Project,
    file: &Utf8Path,
    json: bool,
    out: &mut Output,
) -> anyhow::Result<Outcome> {
    let publication = match Index::parse_draft(&read_input(file, Index::MAX_BYTES)?) {
        // The evidence is committed, so it names no place on this machine.
        Ok(index) => {
            project.publish(Draft::new(index, "arch-index build --from FILE"), Timestamp::now())?
        }
        Err(violations) => Publication::Rejected(Validation::unreadable(violations)),
    };
    report(&publication, json, out)
}

/// Says what came of publishing.
pub(crate) fn report(
    publication: &Publication,
    json: bool,
    out: &mut Output,
) -> anyhow::Result<Outcome> {
    match publication {
        _ if json => out.json(publication)?,
        Publication::Published { pin, written } if written.is_empty() => {
            writeln!(out, "up to date at {}; nothing written", pin.short())?;
        }
        Publication::Published { pin, written } => {
            writeln!(
                out,
                "pinned at {}; wrote {} in {ARCH_DIR}/",
                pin.short(),
                written.join(", ")
            )?;
        }
        Publication::Rejected(validation) => {
            validation.violations.iter().try_for_each(|violation| out.line(violation))?;
            out.flush()?;
            note(format_args!("not published: the index is invalid, and {ARCH_DIR}/ is as it was"));
        }
    }
    Ok(Outcome::passed_if(matches!(publication, Publication::Published { .. })))
}
