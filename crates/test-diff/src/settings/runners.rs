//! The flags with which each test runner can be made to run less.

use crate::paths::Language;

pub(super) struct Runner {
    pub(super) names: &'static [&'static str],
    pub(super) language: Language,
    /// Flags that choose tests by name or kind, or that drop the status.
    pub(super) filters: &'static [&'static str],
    /// Flags whose value is a path to leave out.
    pub(super) excluders: &'static [&'static str],
    /// Flags that choose some packages of a workspace.
    pub(super) package_flags: &'static [&'static str],
}

#[rustfmt::skip]
pub(super) const RUNNERS: &[Runner] = &[
    Runner {
        names: &["pytest", "py.test", "unittest"],
        language: Language::Python,
        filters: &[
            "-k", "-m", "--deselect", "--co", "--collect-only", "--lf", "--last-failed", "--version", "--help",
            "--pattern", "--setup-plan", "--setup-only", "--fixtures", "--suppress-tests-failed-exit-code", "--snapshot-update",
        ],
        excluders: &["--ignore", "--ignore-glob"],
        package_flags: &[],
    },
    Runner {
        names: &["jest", "vitest", "mocha", "ava", "bun", "deno", "node", "tsx", "playwright", "react-scripts"],
        language: Language::JavaScript,
        filters: &[
            "-t", "--testNamePattern", "--test-name-pattern", "--test-skip-pattern", "--test-only", "-g", "--grep",
            "--grep-invert", "--fgrep", "--match", "--onlyChanged", "--onlyFailures", "--changed", "--changedSince",
            "--findRelatedTests", "--listTests", "--list", "--dry-run", "--version", "--help",
            "--pass-on-failing-test-suite", "--testFailureExitCode", "--dangerouslyIgnoreUnhandledErrors",
            "-u", "--update", "--updateSnapshot", "--update-snapshots",
        ],
        excluders: &["--testPathIgnorePatterns", "--exclude", "--ignore"],
        package_flags: &[],
    },
    Runner {
        names: &["go", "gotestsum"],
        language: Language::Go,
        filters: &["-run", "-skip", "-short", "-list", "-exec", "-c", "-update"],
        excluders: &[],
        package_flags: &[],
    },
    Runner {
        names: &["cargo"],
        language: Language::Rust,
        filters: &["--lib", "--doc", "--bins", "--test", "--skip", "--no-run", "--list", "--exclude", "-E", "--ignored"],
        excluders: &[],
        package_flags: &["-p", "--package"],
    },
    Runner {
        names: &["mvn", "mvnw", "gradle", "gradlew"],
        language: Language::Java,
        filters: &[
            "-Dtest", "-DskipTests", "-Dmaven.test.skip", "-Dmaven.test.failure.ignore", "-DtestFailureIgnore",
            "-DexcludedGroups", "-Dgroups", "-fn", "--fail-never", "--tests", "-x", "--dry-run",
        ],
        excluders: &[],
        package_flags: &[],
    },
];
