//! What a file is, going by its path.

use crate::words::words_of;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    Python,
    /// With TypeScript.
    JavaScript,
    Go,
    Rust,
    Java,
}

#[rustfmt::skip]
const TEST_DIRECTORIES: &[&str] = &[
    "test", "tests", "testing", "__tests__", "spec", "specs", "e2e", "testsuite", "testdata",
    "fixtures", "__fixtures__", "__mocks__", "__snapshots__", "snapshots", "testutil", "testutils",
];
const DATA_DIRECTORIES: &[&str] =
    &["testdata", "fixtures", "__fixtures__", "node_modules", "vendor"];
#[rustfmt::skip]
const UNREAD_SOURCES: &[&str] = &[
    "c", "cc", "cpp", "cxx", "h", "hpp", "cs", "fs", "rb", "php", "kt", "scala", "groovy", "swift",
    "m", "dart", "ex", "exs", "erl", "clj", "hs", "lua", "pl", "r", "jl", "zig", "sh", "bats",
    "pyx", "vue", "svelte", "coffee",
];
#[rustfmt::skip]
const SNAPSHOT_EXTENSIONS: &[&str] = &[
    "snap", "snapshot", "ambr", "golden", "expected", "approved", "stdout", "stderr",
];

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Empty at the top.
pub(crate) fn directory(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(directory, _)| directory)
}

/// The directories that hold `path`, from the nearest to the top.
pub(crate) fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(directory(path)), |it| (!it.is_empty()).then(|| directory(it)))
}

pub(crate) fn join(directory: &str, name: &str) -> String {
    if directory.is_empty() { name.to_owned() } else { format!("{directory}/{name}") }
}

/// `path` as seen from `directory`, if it is inside.
pub(crate) fn inside<'a>(directory: &str, path: &'a str) -> Option<&'a str> {
    if directory.is_empty() { Some(path) } else { path.strip_prefix(directory)?.strip_prefix('/') }
}

/// The file's name up to its first dot.
pub(crate) fn stem(path: &str) -> &str {
    file_name(path).split('.').next().unwrap_or_default()
}

pub(crate) fn extension(path: &str) -> &str {
    file_name(path).rsplit_once('.').map_or("", |(_, extension)| extension)
}

pub(crate) fn language(path: &str) -> Option<Language> {
    match extension(path) {
        "py" => Some(Language::Python),
        "js" | "jsx" | "mjs" | "cjs" | "ts" | "tsx" | "mts" | "cts" => Some(Language::JavaScript),
        "go" => Some(Language::Go),
        "rs" => Some(Language::Rust),
        "java" => Some(Language::Java),
        _ => None,
    }
}

/// Whether it is code, in a language that we read or not.
pub(crate) fn is_source(path: &str) -> bool {
    language(path).is_some() || UNREAD_SOURCES.contains(&extension(path))
}

/// Whether its name marks it as a file of tests, for the usual runner of its language.
pub(crate) fn is_named_as_test(path: &str) -> bool {
    let (name, stem) = (file_name(path), stem(path));
    match language(path) {
        Some(Language::Python) => {
            stem.starts_with("test_")
                || stem.ends_with("_test")
                || stem == "tests"
                || stem == "test"
        }
        Some(Language::JavaScript) => {
            let marks = name
                .split(['.', '_', '-'])
                .skip(1)
                .any(|it| ["test", "spec", "cy", "tst"].contains(&it));
            marks || stem == "test" || path.contains("__tests__/")
        }
        Some(Language::Go) => name.ends_with("_test.go"),
        Some(Language::Rust) => stem == "tests" || stem.ends_with("_tests"),
        Some(Language::Java) => {
            let is_shipped = path.contains("src/main/");
            let endings = ["Test", "Tests", "TestCase", "IT"];
            !is_shipped && (stem.starts_with("Test") || endings.iter().any(|it| stem.ends_with(it)))
        }
        None => {
            let words = words_of(stem);
            let ends = [words.first(), words.last()].into_iter().flatten();
            let is_marked =
                ends.into_iter().any(|it| ["test", "tests", "spec"].contains(&it.as_str()));
            // `test.sh` and `run_tests.sh` run tests, and hold none.
            let is_among_tests = path.contains("tests/") || path.contains("test/");
            let is_runner = extension(path) == "sh" && (!is_among_tests || stem.starts_with("run"));
            is_source(path)
                && ((is_marked && words.len() > 1 && !is_runner) || extension(path) == "bats")
        }
    }
}

/// Whether it holds tests or what only they use.
pub(crate) fn belongs_to_tests(path: &str) -> bool {
    let is_in_test_directory = directory(path).split('/').any(|name| {
        TEST_DIRECTORIES.contains(&name) || name.ends_with("-tests") || name.ends_with("_tests")
    });
    let is_shipped = match language(path) {
        Some(Language::Java) => path.contains("src/main/"),
        Some(Language::Go) => !is_test_data(path),
        _ => false,
    };
    is_named_as_test(path)
        || (is_in_test_directory && !is_shipped)
        || file_name(path) == "conftest.py"
        || is_snapshot(path)
}

/// Whether it is an input of tests, or another project's, and so no test even if it looks like one.
pub(crate) fn is_test_data(path: &str) -> bool {
    directory(path).split('/').any(|name| DATA_DIRECTORIES.contains(&name))
}

pub(crate) fn is_snapshot(path: &str) -> bool {
    file_name(path).split('.').skip(1).any(|part| SNAPSHOT_EXTENSIONS.contains(&part))
}

/// Whether it looks like a file of tests, in a language that we do not read.
pub(crate) fn is_unread_test(path: &str) -> bool {
    language(path).is_none() && is_named_as_test(path) && !is_test_data(path)
}

/// Whether no test can be expected to depend on it.
pub(crate) fn is_prose(path: &str) -> bool {
    ["md", "mdx", "rst", "adoc"].contains(&extension(path))
        || ["README", "CHANGELOG", "CHANGES", "LICENSE", "NEWS"].contains(&stem(path))
}

/// Whether it is a snapshot, or other data of tests.
pub(crate) fn may_hold_expectations(path: &str) -> bool {
    is_snapshot(path) || is_test_data(path) || (belongs_to_tests(path) && !is_source(path))
}
