//! The code around a library at the root, which tries it out or maintains it whatever it is called.

use arch_imports::{Ecosystem, Package};
use arm_core::RepoPath;

use crate::survey::{SourceFile, family};

/// A Python project has all that it ships in one directory, if that has this share of the code.
const MIN_LIBRARY_SHARE: f64 = 2.0 / 3.0;

/// Their directories. `share` gives that of the code below a directory.
pub(super) fn find<'a>(
    sources: &[&SourceFile<'a>],
    packages: &'a [Package],
    share: impl Fn(&str) -> f64,
) -> Vec<&'a str> {
    let mut found = Vec::new();
    for root in packages.iter().filter(|it| it.directory.is_root() && !it.is_private) {
        match root.ecosystem {
            Ecosystem::Python => found.extend(script_directories(root, sources, packages, &share)),
            Ecosystem::Npm if share("src") + share("lib") > 0.0 => {
                found.extend(trial_applications(root, packages));
            }
            _ => {}
        }
    }
    found
}

/// `tasks/` beside `src/` or `shop/`: it is all Python, and yet no package that could be installed.
fn script_directories<'a>(
    root: &Package,
    sources: &[&SourceFile<'a>],
    packages: &[Package],
    share: impl Fn(&str) -> f64,
) -> Vec<&'a str> {
    let module = root.name.to_lowercase().replace('-', "_");
    let Some(main) = ["src", &module].into_iter().find(|it| share(it) >= MIN_LIBRARY_SHARE) else {
        return Vec::new();
    };
    let top = |path: &'a RepoPath| path.as_str().split_once('/').map(|(top, _)| top);
    let mut found = Vec::new();
    for files in sources.chunk_by(|one, other| top(one.path) == top(other.path)) {
        let Some(directory) = top(files[0].path).filter(|&it| it != main) else { continue };
        let is_script = |file: &&SourceFile<'_>| {
            family(file.language) == "python" && file.path.name() != "__init__.py"
        };
        let has_package =
            packages.iter().any(|it| it.directory.ancestors().any(|it| it == directory));
        found.extend((files.iter().all(is_script) && !has_package).then_some(directory));
    }
    found
}

/// `app/` in a library, if it needs the library or has borrowed its name, and does not describe itself.
fn trial_applications<'a>(root: &Package, packages: &'a [Package]) -> Vec<&'a str> {
    let tries_it = |it: &&Package| {
        it.ecosystem == Ecosystem::Npm
            && !it.directory.is_root()
            && it.description.is_none()
            && (it.name == root.name
                || it.is_private && it.local_dependencies.contains(&root.directory))
    };
    let applications = packages.iter().filter(|_| root.description.is_some()).filter(tries_it);
    applications
        .map(|it| it.directory.as_str())
        .filter(|it| !matches!(*it, "src" | "lib"))
        .collect()
}
