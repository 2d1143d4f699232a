//! The `ignore` globs of an index, which follow the rules of `.gitignore` without `!`.

use std::{cell::RefCell, sync::Arc};

use arm_core::RepoPath;
use globset::{Glob, GlobBuilder, GlobSet};

const MAX_BYTES: usize = 1024;

/// An entry of `ignore`, or a selector, that cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("'{glob}' is not a usable glob: {reason}")]
pub struct GlobError {
    glob: String,
    reason: String,
}

/// The paths that are not runtime code.
///
/// A glob with no `/` before its end matches a name at any depth, and any other is relative to the
/// root. One that ends in `/` matches only directories. `*` stays within a name and `**` crosses
/// directories. All that is below a matching directory is ignored too.
#[derive(Debug, Clone, Default)]
pub(crate) struct Ignore {
    any_kind: GlobSet,
    directories: GlobSet,
}

impl Ignore {
    /// Compiles the globs, unless they are those of the last call. That takes a millisecond or two,
    /// and one build asks for the same ones a dozen times.
    pub(crate) fn shared(globs: &[String]) -> Result<Arc<Self>, GlobError> {
        thread_local! {
            static LAST: RefCell<(Vec<String>, Arc<Ignore>)> = RefCell::default();
        }
        LAST.with_borrow_mut(|(last_globs, compiled)| {
            if last_globs != globs {
                *compiled = Arc::new(Self::new(globs)?);
                *last_globs = globs.to_vec();
            }
            Ok(Arc::clone(compiled))
        })
    }

    /// Compiles the globs.
    pub(crate) fn new(globs: &[String]) -> Result<Self, GlobError> {
        let set = |for_directories: bool| {
            let chosen = globs.iter().filter(|glob| glob.ends_with('/') == for_directories);
            let parsed =
                chosen.map(|glob| parse(glob, Anchor::AnyDepth)).collect::<Result<Vec<_>, _>>()?;
            GlobSet::new(parsed).map_err(|error| refuse(error.glob().unwrap_or("…"), error.kind()))
        };
        Ok(Self { any_kind: set(false)?, directories: set(true)? })
    }

    /// Whether the file is ignored.
    pub(crate) fn matches(&self, file: &RepoPath) -> bool {
        self.matches_itself(file) || self.covers_directory(file.ancestors().skip(1))
    }

    /// Whether a glob matches the file itself, whatever is above it.
    pub(crate) fn matches_itself(&self, file: &RepoPath) -> bool {
        self.any_kind.is_match(file.as_str())
    }

    /// Whether all in a directory is ignored, given it and those above it.
    pub(crate) fn covers_directory<'p>(&self, ancestors: impl Iterator<Item = &'p str>) -> bool {
        let mut directories = ancestors.filter(|directory| !directory.is_empty());
        directories.any(|path| self.any_kind.is_match(path) || self.directories.is_match(path))
    }
}

/// Checks one glob without the cost of compiling it.
pub(crate) fn check(glob: &str) -> Result<(), GlobError> {
    parse(glob, Anchor::AnyDepth).map(drop)
}

/// Where a glob with no `/` before its end matches.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Anchor {
    AnyDepth,
    Root,
}

/// A glob for the name of a package, in which a backslash separates names, as in PHP.
pub(crate) fn parse_package(name: &str) -> Result<Glob, GlobError> {
    if name.trim().is_empty() || name.len() > MAX_BYTES {
        return Err(refuse(name, "a package's name has 1 to 1024 bytes"));
    }
    if name.contains(char::is_whitespace) {
        return Err(refuse(name, "a package's name has no space"));
    }
    // Code calls `node:fs` `fs` too, and the crate `serde-json` only `serde_json`.
    let plain = name.trim_start_matches("node:");
    let pattern = if plain.contains('[') { plain.to_owned() } else { plain.replace('-', "[_-]") };
    GlobBuilder::new(&pattern)
        .backslash_escape(false)
        .build()
        .map_err(|error| refuse(name, error.kind()))
}

/// A glob from the root. One that leads out of it could never match.
pub(crate) fn parse_selector(glob: &str) -> Result<Glob, GlobError> {
    if glob.split('/').any(|name| name == "..") {
        return Err(refuse(glob, "it leads out of the root"));
    }
    parse(glob, Anchor::Root)
}

/// The shortest start of `name` that `glob` matches: `net` for `net/http`, `std::fs` for `std::fs::read`.
#[cfg(feature = "imports")]
pub(crate) fn matched_package<'n>(glob: &globset::GlobMatcher, name: &'n str) -> Option<&'n str> {
    let starts = name.match_indices(['/', '.', '\\', ':']).map(|(at, _)| &name[..at]);
    starts.chain([name]).find(|start| glob.is_match(start))
}

pub(crate) fn parse(glob: &str, anchor: Anchor) -> Result<Glob, GlobError> {
    let body = glob.trim_end_matches('/');
    let pattern = match body.strip_prefix("./").or(body.strip_prefix('/')) {
        _ if body.trim().is_empty() => return Err(refuse(glob, "it is empty")),
        _ if body.len() > MAX_BYTES => return Err(refuse(glob, "it is over 1024 bytes long")),
        _ if body.starts_with('!') => return Err(refuse(glob, "negation is not supported")),
        Some(anchored) => anchored.to_owned(),
        None if anchor == Anchor::Root || body.contains('/') => body.to_owned(),
        None => format!("**/{body}"),
    };
    GlobBuilder::new(&pattern)
        .literal_separator(true)
        .backslash_escape(true)
        .build()
        .map_err(|error| refuse(glob, error.kind()))
}

fn refuse(glob: &str, reason: impl ToString) -> GlobError {
    GlobError { glob: glob.to_owned(), reason: reason.to_string() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn globs_follow_gitignore() {
        for (glob, file, expected) in [
            ("docs", "docs/a/b.md", true),
            ("docs", "api/docs/b.md", true),
            ("docs", "docs2/b.md", false),
            ("/docs", "api/docs/b.md", false),
            ("./docs/", "docs/b.md", true),
            ("docs/", "docs", false),
            ("docs/**", "docs/a/b.md", true),
            ("docs/**", "api/docs/b.md", false),
            ("*.md", "api/b.md", true),
            ("api/*.md", "api/v1/b.md", false),
            ("**/*_test.{go,py}", "a_test.go", true),
        ] {
            let ignore = Ignore::new(&[glob.to_owned()]).unwrap();
            assert_eq!(ignore.matches(&file.parse().unwrap()), expected, "{glob} on {file}");
        }
    }

    #[test]
    fn a_glob_that_would_mislead_is_refused() {
        for glob in ["", "/", "!docs", "a[", &"{".repeat(100_000)] {
            assert!(check(glob).is_err(), "{glob}");
        }
    }
}
