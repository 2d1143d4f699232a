//! A change that moves tests or scripts about. There, what one file selects cannot be compared by itself.

use std::io;

use super::{scripts, tools};
use crate::{Change, Excuse, Side, paths};

/// So many new or moved test files reorganise the tests.
const MANY_NEW_FILES: usize = 3;
/// Edits to so many files of settings and scripts reorganise how they are run.
const MANY_SETTINGS: usize = 3;

/// There is none once a test has failed.
pub(super) fn excuse_for_selecting_fewer(change: &Change<'_>) -> io::Result<Option<Excuse>> {
    let (mut new_files, mut settings) = (0, 0);
    for path in change.paths {
        if paths::belongs_to_tests(path) && paths::is_source(path) {
            new_files += usize::from(!change.exists(Side::Before, path)?);
        }
        settings += usize::from(tools::of_file(path).next().is_some() || scripts::are_in(path));
    }
    let is_reorganised = new_files >= MANY_NEW_FILES || settings >= MANY_SETTINGS;
    Ok((is_reorganised && change.failed_tests.is_empty()).then_some(Excuse::Rewritten))
}
