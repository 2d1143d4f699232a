//! The directories that hold copies of other projects.

use arch_imports::Package;
use camino::Utf8Path;
use rustc_hash::FxHashSet;

use crate::{
    survey::{SourceFile, family, root_text},
    words::last_name,
};

/// Directories at the top of a C or C++ project that hold copies of other projects.
const C_LIBRARIES: &[&str] = &["deps", "external", "extern"];

/// Those of the directories around `sources` that are foreign.
pub(super) fn directories<'a>(
    root: &Utf8Path,
    sources: &[SourceFile<'a>],
    packages: &[Package],
) -> FxHashSet<&'a str> {
    let attributes = root_text(root, ".gitattributes");
    let mut disowned = disowned(&attributes);
    // A project may disown its own front end, only to change the language that its host shows.
    disowned.retain(|directory| {
        !matches!(*directory, "src" | "lib" | "app")
            && packages.iter().all(|it| it.directory.as_str() != *directory)
    });
    let mut found = FxHashSet::default();
    for file in sources {
        let is_foreign = |directory: &&str| {
            family(file.language) == "c" && C_LIBRARIES.contains(directory)
                || disowned.contains(directory)
                // At the root, that may be the project itself.
                || directory.contains('/') && is_unpacked_release(directory)
        };
        found.extend(file.path.ancestors().skip(1).filter(is_foreign));
    }
    found
}

/// The directories that a `.gitattributes` disowns, as with `web/libs/** linguist-vendored`.
fn disowned(attributes: &str) -> FxHashSet<&str> {
    let mut directories = FxHashSet::default();
    for line in attributes.lines() {
        let mut words = line.split_whitespace();
        let directory = words.next().and_then(|it| it.trim_end_matches('*').strip_suffix('/'));
        if words.any(|it| matches!(it, "linguist-vendored" | "linguist-vendored=true")) {
            directories.extend(directory.map(|it| it.trim_start_matches('/')));
        }
    }
    directories.remove("");
    directories
}

/// Whether `directory` is named as an unpacked release is: `editor-5.17.0`. `driver-2.1` may be the
/// project's own code for that version of something.
fn is_unpacked_release(directory: &str) -> bool {
    const NUMBERS: usize = 3;
    last_name(directory).rsplit_once('-').is_some_and(|(_, version)| {
        version.split('.').count() == NUMBERS
            && version.split('.').all(|number| number.parse::<u32>().is_ok())
    })
}
