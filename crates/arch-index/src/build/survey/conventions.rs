//! The names by which tests, docs, assets and tooling usually go.

use globset::{Glob, GlobSet};

use crate::build::words;

/// Where a rule's names apply, and how they are written as one glob.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Reach {
    /// A file's extension.
    Extension,
    /// A file or directory at any depth.
    Name,
    /// A directory at any depth.
    Directory,
    /// A directory at the root or at the top of a package. The glob covers the root.
    Top,
    /// As `Top`, for names that runtime code may take later: only today's are written down.
    TopToday,
}

struct Rule {
    reach: Reach,
    /// Whether it holds even for what runtime code imports.
    firm: bool,
    names: &'static str,
}

const fn firm(reach: Reach, names: &'static str) -> Rule {
    Rule { reach, firm: true, names }
}

const fn likely(reach: Reach, names: &'static str) -> Rule {
    Rule { reach, firm: false, names }
}

const RULES: &[Rule] = &[
    firm(Reach::Name, ".*"),
    firm(
        Reach::Directory,
        "test tests Tests __tests__ testdata e2e __mocks__ __snapshots__ __benchmarks__",
    ),
    firm(Reach::Name, "*_test.* *_tests.* *.test.* *.spec.* *_spec.rb test_*.py conftest.py"),
    firm(Reach::Name, "tests.py tests.rs setupTests.* *.stories.* *.bench.* *_fuzz.go"),
    firm(Reach::Directory, "node_modules third_party third-party _vendor"),
    firm(Reach::Top, "vendor dist"),
    likely(Reach::Directory, "docs doc examples fixtures mocks benches benchmarks fuzz"),
    likely(Reach::Top, "documentation website man example samples demo demos playground"),
    likely(Reach::Top, "scripts script tools tooling hack ci xtask build packaging debian"),
    likely(Reach::Top, "bench benchmark spec acceptance cypress deploy docker k8s helm"),
    likely(Reach::TopToday, "www site book guide guides tutorial tutorials sample sandbox"),
    likely(Reach::TopToday, "contrib extra extras misc dev devtools tool rake gradle buildSrc"),
    likely(
        Reach::TopToday,
        "deps external build-logic hooks infra deployment deployments charts cmake",
    ),
    likely(Reach::TopToday, "assets static public features integration perf"),
    likely(Reach::Name, "*.config.js *.config.cjs *.config.mjs *.config.ts *.config.mts"),
    likely(Reach::Name, "*.config.*.js *.config.*.ts *.conf.js *.conf.cjs"),
    likely(Reach::Name, "build.rs build.zig setup.py manage.py noxfile.py gulpfile.* Gruntfile.*"),
    firm(Reach::Name, "README* LICENSE* LICENCE* COPYING* NOTICE* AUTHORS* CHANGELOG* CODEOWNERS"),
    firm(Reach::Name, "Makefile Dockerfile* Gemfile Rakefile justfile go.mod go.sum go.work"),
    firm(Reach::Name, "Package.swift Package@* mix.exs NEWS TODO UNLICENSE gradlew mvnw py.typed"),
    likely(Reach::Extension, "sh bash zsh fish ps1 bat cmd"),
    firm(Reach::Extension, "md mdx markdown rst adoc txt pdf png jpg jpeg gif svg webp ico"),
    firm(Reach::Extension, "gemspec properties cff sln props am ac m4 cmake example"),
    firm(Reach::Extension, "json jsonc yml yaml toml ini cfg in xml lock nix mk gradle kts"),
];

/// Directories of odds and ends, unless a manifest makes them a product.
const ADD_ONS: &str = "contrib extra extras";

/// Words that mark a directory as tests or tooling wherever they stand in its name.
const TELLING_WORDS: &str = "test tests testing testkit testutil testutils testhelper testhelpers \
    testsuite testmocks e2e fixtures bench benchmark benchmarks benchsuite docs examples";

/// Words that do so too, unless the directory is so large that it must be the product.
const SUSPECT_WORDS: &str = "mock mocks fuzz fuzzer playground storybook eslint rubocop tsconfig";

/// One of a rule's names.
pub(super) type Pattern = (usize, &'static str);

/// A file or directory that a rule sets aside, with all that is below it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Mark {
    /// `None` if no glob says it: only this very path is meant.
    pub(super) pattern: Option<Pattern>,
    pub(super) firm: bool,
    pub(super) is_directory: bool,
}

/// One glob for each rule, with those of its names that `hold`.
pub(super) fn globs(hold: impl Fn(Pattern) -> bool) -> Vec<String> {
    let glob = |(at, rule): (usize, &Rule)| {
        let names: Vec<_> = rule.names.split(' ').filter(|name| hold((at, name))).collect();
        match names.as_slice() {
            [] => None,
            [name] => rule.reach.glob(name),
            _ => rule.reach.glob(&format!("{{{}}}", names.join(","))),
        }
    };
    RULES.iter().enumerate().filter_map(glob).collect()
}

/// The glob for one name of a rule.
pub(super) fn glob((rule, name): Pattern) -> Option<String> {
    RULES[rule].reach.glob(name)
}

impl Reach {
    fn glob(self, names: &str) -> Option<String> {
        match self {
            Self::Extension => Some(format!("*.{names}")),
            Self::Name => Some(names.to_owned()),
            Self::Directory => Some(format!("{names}/")),
            Self::Top => Some(format!("/{names}/")),
            Self::TopToday => None,
        }
    }
}

/// The names of all rules, ready for matching.
pub(super) struct Names {
    patterns: Vec<Pattern>,
    set: GlobSet,
}

impl Names {
    pub(super) fn new() -> Self {
        let rules = RULES.iter().enumerate();
        let all = rules.flat_map(|(at, rule)| rule.names.split(' ').map(move |name| (at, name)));
        let (patterns, globs): (Vec<_>, Vec<_>) = all
            .filter_map(|(rule, name)| {
                let star = if RULES[rule].reach == Reach::Extension { "*." } else { "" };
                Some(((rule, name), Glob::new(&format!("{star}{name}")).ok()?))
            })
            .unzip();
        Self { patterns, set: GlobSet::new(globs).unwrap_or_default() }
    }

    pub(super) fn marks(
        &self,
        path: &str,
        is_directory: bool,
        is_package: impl Fn(&str) -> bool,
    ) -> Vec<Mark> {
        let (parent, name) = path.rsplit_once('/').unwrap_or(("", path));
        let matching = self.set.matches(name).into_iter().map(|at| self.patterns[at]);
        let mut marks: Vec<_> = matching
            .filter_map(|pattern| {
                let Rule { reach, firm, .. } = RULES[pattern.0];
                let is_general = match reach {
                    Reach::Extension | Reach::Name => true,
                    _ if !is_directory => return None,
                    Reach::Directory => true,
                    _ if words::is_among(name, ADD_ONS) && is_package(path) => return None,
                    Reach::Top if parent.is_empty() => true,
                    _ if parent.is_empty() || is_package(parent) => false,
                    Reach::Top | Reach::TopToday => return None,
                };
                Some(Mark { pattern: is_general.then_some(pattern), firm, is_directory })
            })
            .collect();
        // Further down, `example` is as likely to be part of a Java package's name.
        let is_sample = || {
            let is_sample =
                |word: &String| words::is_among(word, "example sample samples demo documentation");
            parent.is_empty() && words::split(name).last().is_some_and(is_sample)
        };
        if is_directory && marks.is_empty() && (is_telling(name) || is_sample()) {
            marks.push(Mark { pattern: None, firm: false, is_directory });
        }
        marks
    }
}

/// Whether a name says tests or tooling, as `api-tests` does.
pub(super) fn is_telling(name: &str) -> bool {
    words::split(name).iter().any(|word| words::is_among(word, TELLING_WORDS))
}

/// Whether it may, as `httpmock`, `apitest` and `template-react` do.
pub(super) fn is_suspect(name: &str) -> bool {
    const INNOCENT: &str = "latest contest attest protest fastest hammock";
    let words = words::split(name);
    let is_template =
        matches!(&words[..], [first, .., last] if first == "template" || last == "template");
    is_template
        || words.iter().any(|word| {
            let ends_so = ["test", "mock"].iter().any(|ending| word.ends_with(ending));
            words::is_among(word, SUSPECT_WORDS) || (ends_so && !words::is_among(word, INNOCENT))
        })
}
