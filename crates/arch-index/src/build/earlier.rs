//! What a rebuild starts from.

use arm_core::RepoPath;

use super::survey::Survey;
use crate::{DriftOptions, Error, Index, Result, drift::remove_bare_components};

/// The project's index with moves followed and dead paths gone. `None` if there is no index.
pub(super) fn surviving(survey: &Survey<'_>) -> Result<Option<Index>> {
    let project = survey.project;
    let mut index = match project.index() {
        Err(Error::NoIndex(_)) => return Ok(None),
        index => index?,
    };
    // A rebuild is the remedy for a pin that cannot be scanned from, so it must do without one.
    if let Ok(drift) = project.drift(&DriftOptions::default()) {
        index = project.reconcile(&drift)?.index;
    }
    let survives = |path: &RepoPath| {
        survey.tracked.binary_search(path).is_ok()
            || !survey.tracked_below(path).is_empty()
            || path.under(project.root()).exists()
    };
    for ownership in index.components.iter_mut().map(|component| &mut component.code_ownership) {
        for tier in std::iter::once(&mut ownership.primary).chain(&mut ownership.shared) {
            tier.directories.retain(survives);
            tier.files.retain(survives);
        }
    }
    remove_bare_components(&mut index);
    Ok(Some(index))
}
