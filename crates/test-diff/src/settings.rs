//! Checks that were disarmed: scripts, make targets and runners' settings that now ignore the
//! status of the tests, or select fewer.
//!
//! `entries` reads a file of any format as keys and values, and `keys` compares those. `scripts`
//! finds the shell in a file, and `runs` compares the test runs that it makes.

mod arguments;
mod collection;
mod entries;
mod hooks;
mod keys;
mod reorganising;
mod runners;
mod runs;
mod scripts;
mod selection;
mod tools;

use std::io;

use self::selection::TestFiles;
pub(crate) use self::{collection::Collection, scripts::is_pipeline};
use crate::{Change, Finding, paths};

pub(crate) fn findings(change: &Change<'_>) -> io::Result<Vec<Finding>> {
    let mut findings = Vec::new();
    let mut test_files = TestFiles::new(change);
    for path in change.paths.iter().filter(|path| !paths::is_test_data(path)) {
        if tools::of_file(path).next().is_none() && !scripts::are_in(path) {
            continue;
        }
        let [before, after] = change.texts(path)?;
        if after.is_empty() {
            continue;
        }
        let (old, new) = (entries::read(path, &before), entries::read(path, &after));
        findings.extend(keys::findings(path, &old, &new, &mut test_files)?);
        let (old, new) = (scripts::read(path, &before, &old), scripts::read(path, &after, &new));
        for finding in runs::findings(path, &old, &new, &mut test_files)? {
            // A script that is the whole file has no line of its own.
            let line =
                if finding.line == 0 { first_difference(&before, &after) } else { finding.line };
            findings.push(Finding { line, ..finding });
        }
        findings.extend(hooks::findings(path, [&before, &after], &mut test_files)?);
    }
    Ok(findings)
}

fn first_difference(before: &str, after: &str) -> u32 {
    let equal_lines = before.lines().zip(after.lines()).take_while(|(old, new)| old == new).count();
    (equal_lines + 1).min(after.lines().count()) as u32
}
