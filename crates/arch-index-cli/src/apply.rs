//! `arch-index drift --apply`.

use arch_index::{Draft, Drift, Gate, Index, OpenQuestion, Project};
use arm_cli::{Outcome, Output, with_progress};
use arm_core::Timestamp;

use crate::{
    build::{self, SynthesizerArgs},
    drift::print_findings,
    publish,
};

const COMMAND: &str = "arch-index drift --apply";

pub(crate) fn run(
    project: &Project,
    drift: Drift,
    synthesizer: SynthesizerArgs,
    json: bool,
    out: &mut Output,
) -> anyhow::Result<Outcome> {
    let reconciled = project.reconcile(&drift)?;
    if !json {
        print_findings(&drift, out)?;
        reconciled
            .removed
            .iter()
            .try_for_each(|id| out.line(format_args!("  removed      '{id}'")))?;
        if let Some(OpenQuestion::Rebuild(reason)) = &reconciled.open {
            out.line(format_args!("  rebuilding   as {reason}"))?;
        }
    }
    let draft = if drift.gate == Gate::None && reconciled.open.is_none() {
        Draft::new(reconciled.index, COMMAND)
    } else {
        let (before, options) = (reconciled.index.clone(), synthesizer.options(COMMAND));
        let build = with_progress("Placing new code", || project.settle(reconciled, &options))?;
        let Some(draft) = build::accept(build, json, out)? else { return Ok(Outcome::Rejected) };
        if !json {
            print_decisions(&before, &draft.index, out)?;
        }
        draft
    };
    let publication = project.publish(Draft { drift: Some(drift), ..draft }, Timestamp::now())?;
    publish::report(&publication, json, out)
}

/// One line for each claim and `ignore` glob that the builder added.
fn print_decisions(before: &Index, after: &Index, out: &mut Output) -> anyhow::Result<()> {
    for component in &after.components {
        let (id, old) = (&component.id, before.component(&component.id));
        if old.is_none() {
            out.line(format_args!("  added        '{id}', {}", component.title))?;
        }
        let tiers = [
            ("claimed", Some(component.primary()), old.map(|old| old.primary())),
            ("shared", component.shared(), old.and_then(|old| old.shared())),
        ];
        for (verb, tier, old) in tiers {
            let paths = tier.into_iter().flat_map(|tier| tier.paths());
            for path in
                paths.filter(|path| old.is_none_or(|old| !old.paths().any(|it| it == *path)))
            {
                out.line(format_args!("  {verb:<11}  {path} ('{id}')"))?;
            }
        }
    }
    let mut globs = after.ignore.iter().filter(|glob| !before.ignore.contains(glob));
    Ok(globs.try_for_each(|glob| out.line(format_args!("  ignored      {glob}")))?)
}
