//! The code around a library at the root, which tries it out or maintains it whatever it is called.

use arch_imports::{Ecosystem, Package};
use arm_core::RepoPath;
use camino::Utf8Path;

use super::manifest::Manifest;
use crate::{
    part::PROGRAMS,
    survey::{SourceFile, directory_of, family, range_below},
};

/// A project has its sources in one directory, if that has this share of the code.
const MIN_LIBRARY_SHARE: f64 = 2.0 / 3.0;

/// Its directories and files. `share` gives that of the code below a directory.
pub(super) fn find<'a>(
    checkout: &Utf8Path,
    npm_manifest: &Manifest,
    sources: &[&SourceFile<'a>],
    packages: &'a [Package],
    share: impl Fn(&str) -> f64,
) -> Vec<&'a str> {
    let mut found = Vec::new();
    let in_src_or_lib = share("src") + share("lib");
    if in_src_or_lib >= MIN_LIBRARY_SHARE {
        found.extend(unshipped(npm_manifest, sources, packages));
    }
    for root in packages.iter().filter(|it| it.directory.is_root() && !it.is_private) {
        match root.ecosystem {
            Ecosystem::Python => found.extend(script_directories(root, sources, packages, &share)),
            Ecosystem::Npm if in_src_or_lib > 0.0 => {
                found.extend(trial_applications(root, packages));
            }
            Ecosystem::Composer if share("src") >= MIN_LIBRARY_SHARE => {
                found.extend(unloaded_scripts(
                    &Manifest::at_root(checkout, "composer.json"),
                    sources,
                ));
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
    top_directories(sources, packages, |directory, files| {
        let is_script = |file: &&SourceFile<'_>| {
            family(file.language) == "python" && file.path.name() != "__init__.py"
        };
        directory != main && files.iter().all(is_script)
    })
}

/// `support/` beside `src/`, if the npm `manifest` is that of a library, and names the directory
/// neither among its `files` nor in an entry point. If it names a few files of it, only the others
/// are meant. A `cli/` may be compiled into what is shipped.
fn unshipped<'a>(
    manifest: &Manifest,
    sources: &[&SourceFile<'a>],
    packages: &[Package],
) -> Vec<&'a str> {
    // Even a private one is a library, if it is published from a built copy.
    let is_library =
        ["files", "exports", "module"].iter().any(|&key| manifest.json.get(key).is_some());
    let is_unshipped =
        |file: &SourceFile<'_>| family(file.language) == "javascript" && !manifest.names(file.path);
    let directories = top_directories(sources, packages, |directory, files| {
        is_library
            && !matches!(directory, "src" | "lib")
            && !PROGRAMS.contains(&directory)
            && 2 * files.iter().filter(|it| is_unshipped(it)).count() > files.len()
    });
    let mut found = Vec::new();
    for directory in directories {
        let files = &sources[range_below(sources, directory, |file| file.path)];
        if files.iter().any(|file| manifest.names(file.path)) {
            found.extend(files.iter().filter(|it| is_unshipped(it)).map(|it| it.path.as_str()));
        } else {
            found.push(directory);
        }
    }
    found
}

/// The PHP files at the root of a library or in its `bin/`, which Composer's `manifest` neither
/// loads nor installs. An application starts from such files, as from `index.php`.
fn unloaded_scripts<'a>(manifest: &Manifest, sources: &[&SourceFile<'a>]) -> Vec<&'a str> {
    let is_application = manifest.json["type"] == "project"
        || sources.iter().any(|it| it.path.name() == "index.php");
    let scripts = sources.iter().filter(|file| {
        !is_application
            && file.language == "php"
            && matches!(directory_of(file.path), "" | "bin")
            && !manifest.names(file.path)
    });
    scripts.map(|file| file.path.as_str()).collect()
}

/// The directories at the root that are `wanted` given their files. One is left out if it holds a
/// package with a description or with needs of its own.
fn top_directories<'a>(
    sources: &[&SourceFile<'a>],
    packages: &[Package],
    wanted: impl Fn(&str, &[&SourceFile<'a>]) -> bool,
) -> Vec<&'a str> {
    let top = |path: &'a RepoPath| path.as_str().split_once('/').map(|(top, _)| top);
    let mut found = Vec::new();
    for files in sources.chunk_by(|one, other| top(one.path) == top(other.path)) {
        let Some(directory) = top(files[0].path) else { continue };
        let has_package = packages.iter().any(|it| {
            let is_product = it.description.is_some() || !it.external_dependencies.is_empty();
            is_product && it.directory.ancestors().any(|it| it == directory)
        });
        found.extend((!has_package && wanted(directory, files)).then_some(directory));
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
