//! The settings of runners and build tools that choose tests, or let them fail.

use super::{entries::Entry, selection::Selection};
use crate::{
    condition::names_a_place,
    paths::{self, Language},
    words::{has_any, words_of},
};

#[derive(Clone, Copy)]
pub(super) enum Effect {
    Includes,
    Excludes,
    /// Its values are globs for the names of directories.
    SkipsDirectories,
    /// Its value is arguments for this runner.
    Arguments(&'static str),
    /// Any new value leaves tests out.
    Filters,
    /// This value turns tests off, or lets them fail.
    DisarmsAt(&'static str),
}

pub(super) struct Tool {
    /// How the names of its files start.
    files: &'static [&'static str],
    /// A word that the section must have, in any case.
    section: &'static str,
    pub(super) language: Language,
    pub(super) keys: &'static [(&'static str, Effect)],
}

use Effect::{Arguments as ArgumentsOf, DisarmsAt, Excludes, Filters, Includes, SkipsDirectories};

#[rustfmt::skip]
const JEST: &[(&str, Effect)] = &[
    ("testMatch", Includes), ("testRegex", Includes), ("roots", Includes),
    ("testPathIgnorePatterns", Excludes), ("modulePathIgnorePatterns", Excludes),
    ("testNamePattern", Filters), ("testFailureExitCode", DisarmsAt("0")),
];
#[rustfmt::skip]
const MOCHA: &[(&str, Effect)] = &[
    ("spec", Includes), ("ignore", Excludes), ("exclude", Excludes), ("grep", Filters), ("fgrep", Filters),
    ("dry-run", DisarmsAt("true")), ("pass-on-failing-test-suite", DisarmsAt("true")),
];
#[rustfmt::skip]
const MAVEN: &[(&str, Effect)] = &[
    ("skipTests", DisarmsAt("true")), ("skipExec", DisarmsAt("true")), ("maven.test.skip", DisarmsAt("true")),
    ("testFailureIgnore", DisarmsAt("true")), ("maven.test.failure.ignore", DisarmsAt("true")),
];
#[rustfmt::skip]
const TOOLS: &[Tool] = &[
    Tool {
        files: &["pyproject.toml", "pytest.", ".pytest.", "setup.cfg", "tox.ini"], section: "pytest", language: Language::Python,
        keys: &[
            ("addopts", ArgumentsOf("pytest")), ("testpaths", Includes), ("python_files", Includes),
            ("norecursedirs", SkipsDirectories), ("python_functions", Filters), ("python_classes", Filters),
        ],
    },
    Tool { files: &["tox.ini"], section: "testenv", language: Language::Python, keys: &[("ignore_outcome", DisarmsAt("true"))] },
    Tool { files: &["conftest.py"], section: "", language: Language::Python, keys: &[("collect_ignore", Excludes), ("collect_ignore_glob", Excludes)] },
    Tool { files: &["jest.config."], section: "", language: Language::JavaScript, keys: JEST },
    Tool { files: &["package.json"], section: "jest", language: Language::JavaScript, keys: JEST },
    Tool { files: &[".mocharc"], section: "", language: Language::JavaScript, keys: MOCHA },
    Tool { files: &["package.json"], section: "mocha", language: Language::JavaScript, keys: MOCHA },
    Tool { files: &["package.json"], section: "ava", language: Language::JavaScript, keys: &[("files", Includes)] },
    Tool { files: &["ava.config."], section: "", language: Language::JavaScript, keys: &[("files", Includes)] },
    Tool {
        files: &["vitest.config.", "vite.config."], section: "test", language: Language::JavaScript,
        keys: &[("include", Includes), ("exclude", Excludes), ("testNamePattern", Filters), ("dangerouslyIgnoreUnhandledErrors", DisarmsAt("true"))],
    },
    Tool {
        files: &["playwright.config."], section: "", language: Language::JavaScript,
        keys: &[("testMatch", Includes), ("testIgnore", Excludes), ("grep", Filters), ("grepInvert", Filters), ("ignoreSnapshots", DisarmsAt("true"))],
    },
    Tool {
        files: &["Cargo.toml"], section: "", language: Language::Rust,
        keys: &[("autotests", DisarmsAt("false")), ("test", DisarmsAt("false")), ("harness", DisarmsAt("false")), ("doctest", DisarmsAt("false"))],
    },
    Tool { files: &["Cargo.toml"], section: "test", language: Language::Rust, keys: &[("required-features", Filters)] },
    Tool { files: &["nextest.toml"], section: "default", language: Language::Rust, keys: &[("default-filter", Filters)] },
    Tool { files: &["pom.xml"], section: "", language: Language::Java, keys: MAVEN },
    Tool { files: &["testng"], section: "suite", language: Language::Java, keys: &[("exclude", Filters)] },
    Tool { files: &["maven.config"], section: "", language: Language::Java, keys: &[("", ArgumentsOf("mvn"))] },
    Tool {
        files: &["pom.xml"], section: "surefire", language: Language::Java,
        keys: &[("skip", DisarmsAt("true")), ("include", Includes), ("exclude", Excludes), ("test", Filters), ("groups", Filters), ("excludedGroups", Filters)],
    },
    Tool {
        files: &["pom.xml"], section: "failsafe", language: Language::Java,
        keys: &[("skip", DisarmsAt("true")), ("skipITs", DisarmsAt("true")), ("exclude", Excludes)],
    },
    Tool {
        files: &["build.gradle"], section: "test", language: Language::Java,
        keys: &[
            ("ignoreFailures", DisarmsAt("true")), ("enabled", DisarmsAt("false")), ("isEnabled", DisarmsAt("false")),
            ("onlyIf", DisarmsAt("{ false }")), ("include", Includes), ("exclude", Excludes),
            ("excludeTestsMatching", Filters), ("includeTestsMatching", Filters), ("excludeTags", Filters), ("includeTags", Filters),
        ],
    },
    Tool {
        files: &["build.gradle"], section: "", language: Language::Java,
        keys: &[("test.ignoreFailures", DisarmsAt("true")), ("test.enabled", DisarmsAt("false"))],
    },
];
/// Sections whose keys have the same names, and are about something else or apply only on request.
#[rustfmt::skip]
const OTHER_SECTIONS: &[&str] = &[
    "coverage", "typecheck", "benchmark", "deps", "profiles", "bench", "example", "bin", "dependencies",
];
/// Gradle names the tasks of these after the code that they work on, as in `checkstyleTest`.
const OTHER_TASKS: &[&str] = &["checkstyle", "spotbugs", "pmd", "jacoco", "javadoc"];

pub(super) fn of_file(path: &str) -> impl Iterator<Item = &'static Tool> {
    let name = paths::file_name(path);
    TOOLS.iter().filter(move |tool| tool.files.iter().any(|start| name.starts_with(start)))
}

impl Tool {
    /// All that is given for `key`, and the last line that gives any.
    pub(super) fn values(&self, key: &str, entries: &[Entry]) -> (Vec<String>, u32) {
        let (mut values, mut line) = (Vec::new(), 1);
        for entry in entries.iter().filter(|entry| entry.key == key) {
            if entry.section.to_lowercase().contains(self.section) && !is_set_apart(&entry.section)
            {
                values.extend(entry.values.iter().cloned());
                line = entry.line;
            }
        }
        (values, line)
    }
}

impl Effect {
    pub(super) fn selects_files(self) -> bool {
        matches!(self, Includes | Excludes | SkipsDirectories)
    }

    /// The files that a key with this effect and these values leaves in.
    pub(super) fn selection(self, values: &[String]) -> Selection {
        let words = values.iter().flat_map(|value| value.split_whitespace());
        let words = words.map(|word| word.trim_matches(['"', '\'']));
        // The glob `.*` wants a dot, as the regular expression does not.
        let directory = |name: &str| format!("/{}/", name.trim_matches('/').replace(".*", ".?*"));
        let patterns: Vec<String> = match self {
            SkipsDirectories => words.map(directory).collect(),
            _ => words.map(str::to_owned).collect(),
        };
        match self {
            Includes => {
                let (denied, included): (Vec<_>, _) =
                    patterns.into_iter().partition(|it| it.starts_with('!'));
                let excluded = denied.iter().map(|it| it[1..].to_owned()).collect();
                Selection { included, excluded, ..Selection::default() }
            }
            _ => Selection { excluded: patterns, ..Selection::default() },
        }
    }
}

/// Besides those sections, a Gradle task that is registered beside `test`, and an `if` about the platform.
fn is_set_apart(section: &str) -> bool {
    let is_for_a_place =
        section.split_once(" if").is_some_and(|(_, condition)| names_a_place(condition));
    section.split(' ').any(|it| OTHER_SECTIONS.contains(&it))
        || has_any(&words_of(section), OTHER_TASKS)
        || section.contains("register")
        || is_for_a_place
}
