//! The names by which tests, docs, samples, translations and tooling usually go.

use std::sync::LazyLock;

use arm_core::RepoPath;
use globset::{Glob, GlobSet};

use super::directory_of;
use crate::words;

/// Where a rule's names apply.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// A file or directory at any depth.
    Anywhere,
    /// A directory at any depth.
    Directory,
    /// A directory at the root or at the top of a package. Its glob covers the root.
    Top,
    /// As `Top`, for names that runtime code may take later. It has no glob.
    TopToday,
}

#[derive(Debug)]
pub(super) struct Rule {
    pub(super) reach: Reach,
    /// Whether it holds even for what runtime code imports.
    pub(super) is_firm: bool,
    pub(super) names: &'static [&'static str],
}

const fn firm(reach: Reach, names: &'static [&'static str]) -> Rule {
    Rule { reach, is_firm: true, names }
}

const fn likely(reach: Reach, names: &'static [&'static str]) -> Rule {
    Rule { reach, is_firm: false, names }
}

#[rustfmt::skip]
pub(super) const RULES: &[Rule] = &[
    firm(Reach::Anywhere, &[".*"]),
    firm(Reach::Directory, &[
        "test", "tests", "Tests", "__tests__", "testdata", "e2e", "__mocks__", "__snapshots__",
        "__testfixtures__",
    ]),
    firm(Reach::Anywhere, &[
        "*_test.*", "*_tests.*", "*.test.*", "*.test-d.*", "*.spec.*", "*_spec.rb", "test_*.py",
        "conftest.py", "tests.py", "tests.rs", "*.stories.*", "*.bench.*",
    ]),
    firm(Reach::Directory, &["node_modules", "third_party", "third-party", "_vendor"]),
    firm(Reach::Top, &["vendor", "dist", "examples"]),
    likely(Reach::Directory, &[
        "docs", "doc", "examples", "fixtures", "mocks", "benches", "benchmarks", "fuzz",
    ]),
    likely(Reach::Top, &[
        "documentation", "website", "man", "example", "samples", "demo", "demos", "spec",
        "acceptance", "cypress",
    ]),
    likely(Reach::Top, &[
        "scripts", "script", "tools", "tooling", "hack", "ci", "xtask", "build", "packaging",
        "debian", "deploy", "docker", "k8s", "helm",
    ]),
    likely(Reach::TopToday, &[
        "www", "site", "book", "guide", "guides", "tutorial", "tutorials", "sample", "sandbox",
        "contrib", "extra", "extras", "misc", "dev", "gradle", "buildSrc", "build-*", "cmake", "infra",
        "deployment", "deployments", "assets", "static", "public", "integration", "profiling",
        "release", "releng", "maint", "t", "debug",
    ]),
    likely(Reach::Anywhere, &[
        "*.config.js", "*.config.cjs", "*.config.mjs", "*.config.ts", "*.config.mts",
        "*.config.*.js", "*.config-*.js", "*.config.*.ts", "*.conf.js", "*.conf.cjs", "*.d.ts", "*.d.cts", "*.d.mts", "*.min.js",
        "setupTests.*", "test-setup.*", "*.setup.js", "*.setup.ts", "gulpfile.*", "Gruntfile.*",
        "Makefile.*",
    ]),
    likely(Reach::Anywhere, &[
        "build.rs", "build.zig", "setup.py", "manage.py", "noxfile.py", "module-info.java",
        "AssemblyInfo.cs", "tools.go", "runtests.py", "hatch_build.py", "*Test.php", "*TestCase.php",
    ]),
    likely(Reach::Anywhere, &["*.sh", "*.bash", "*.zsh", "*.fish", "*.nu", "*.ps1", "*.bat", "*.cmd"]),
    firm(Reach::Anywhere, &[
        "README*", "LICENSE*", "LICENCE*", "COPYING*", "NOTICE*", "AUTHORS*", "CHANGELOG*",
        "CODEOWNERS", "Makefile", "Dockerfile*", "Gemfile", "Rakefile", "justfile", "go.mod",
        "go.sum", "go.work", "Package.swift", "mix.exs", "gradlew", "mvnw", "py.typed",
    ]),
    firm(Reach::Anywhere, &[
        "*.md", "*.mdx", "*.rst", "*.adoc", "*.txt", "*.pdf", "*.png", "*.jpg", "*.jpeg", "*.gif",
        "*.svg", "*.webp", "*.ico",
    ]),
    firm(Reach::Anywhere, &[
        "*.json", "*.jsonc", "*.yml", "*.yaml", "*.toml", "*.ini", "*.cfg", "*.in", "*.xml",
        "*.lock", "*.nix", "*.mk", "*.gradle", "*.kts", "*.properties", "*.sln", "*.props",
        "*.csproj", "*.cmake", "*.gemspec",
    ]),
];

/// Words that mark a directory wherever they stand in its name, as in `api-tests` or `jvmTest`.
#[rustfmt::skip]
const TELLING_WORDS: &[&str] = &[
    "test", "tests", "testing", "testkit", "testutil", "testutils", "testsuite", "e2e", "fixtures",
    "bench", "benchmark", "benchmarks", "benchsuite", "microbench", "perf", "fuzz", "fuzzers", "fuzzing",
    "docs", "examples", "playground", "storybook", "xtask", "jmh",
];

/// Directories of translations, if they have an entry for some of [`LANGUAGE_CODES`].
const TRANSLATIONS: &[&str] = &["lang", "languages", "locale", "locales", "i18n", "l10n"];
const LANGUAGE_CODES: &[&str] = &["de", "en", "es", "fr", "ja", "pt", "ru", "zh"];

/// One name of a rule.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pattern {
    pub(super) rule: &'static Rule,
    pub(super) name: &'static str,
}

static PATTERNS: LazyLock<(Vec<Pattern>, GlobSet)> = LazyLock::new(|| {
    let (mut patterns, mut globs) = (Vec::new(), Vec::new());
    for rule in RULES {
        for &name in rule.names {
            if let Ok(glob) = Glob::new(name) {
                patterns.push(Pattern { rule, name });
                globs.push(glob);
            }
        }
    }
    (patterns, GlobSet::new(globs).unwrap_or_default())
});

/// The patterns that the name of a file or directory matches, wherever it is.
pub(super) fn matching(name: &str) -> impl Iterator<Item = Pattern> {
    let (patterns, globs) = &*PATTERNS;
    globs.matches(name).into_iter().map(|at| patterns[at])
}

/// Whether a name on the way to `file` sets it aside for good, as that of `db/rows_test.go` does.
pub(super) fn is_never_runtime(file: &RepoPath) -> bool {
    file.segments().flat_map(matching).any(|it| it.rule.is_firm && it.rule.reach != Reach::Top)
}

pub(super) fn has_telling_word(name: &str) -> bool {
    words::split(name).iter().any(|word| TELLING_WORDS.contains(&word.as_str()))
}

/// Whether a package's name says that it shows how to use the others: `plugin-example`, or
/// `example-web`. That of a directory would not, as `com/example/` shows.
pub(super) fn is_sample(name: &str) -> bool {
    const ENDINGS: &[&str] = &["example", "examples", "sample", "samples", "demo"];
    name.starts_with("example-")
        || words::split(name).last().is_some_and(|word| ENDINGS.contains(&word.as_str()))
}

/// Whether a directory's name says that it is copied to start a project: `template-react`.
/// A `templater` is code.
pub(super) fn is_template(name: &str) -> bool {
    let is_the_word = |word: &String| matches!(word.as_str(), "template" | "templates");
    name.contains("{{") || words::split(name).iter().any(is_the_word)
}

/// Whether a directory holds translations, given the names of its entries.
pub(super) fn is_translations<'a>(name: &str, entries: impl Iterator<Item = &'a str>) -> bool {
    if !TRANSLATIONS.contains(&name) {
        return false;
    }
    let mut codes: Vec<_> = entries.filter_map(|it| words::split(it).into_iter().next()).collect();
    codes.retain(|code| LANGUAGE_CODES.contains(&code.as_str()));
    codes.dedup();
    codes.len() > 1
}

/// Whether `file` only declares the types of other code: `cart.d.ts`, `cart.pyi`.
pub(super) fn is_declarations(file: &RepoPath) -> bool {
    [".d.ts", ".d.cts", ".d.mts", ".pyi"].iter().any(|ending| file.as_str().ends_with(ending))
}

/// Whether `file` is named after a language in a directory of translations: `locales/pt-BR.ts`.
pub(super) fn is_translation(file: &RepoPath) -> bool {
    const CODE_LETTERS: usize = 2;
    TRANSLATIONS.contains(&words::last_name(directory_of(file)))
        && words::split(file.name()).first().is_some_and(|word| word.len() == CODE_LETTERS)
}

/// Whether `file` is one step in the history of a database: `migrations/0007_add_tax.py`.
pub(super) fn is_migration(file: &RepoPath) -> bool {
    const MIN_DIGITS: usize = 3;
    words::last_name(directory_of(file)).to_lowercase().contains("migrat")
        && file.name().matches(|it: char| it.is_ascii_digit()).count() >= MIN_DIGITS
}

/// One glob for some of a rule's names, such as `{docs,examples}/`.
pub(super) fn glob(reach: Reach, names: &[&str]) -> Option<String> {
    let extensions: Option<Vec<_>> = names.iter().map(|name| name.strip_prefix("*.")).collect();
    let body = match (names, extensions) {
        ([], _) => return None,
        ([name], _) => (*name).to_owned(),
        (_, Some(extensions)) => format!("*.{{{}}}", extensions.join(",")),
        (_, None) => format!("{{{}}}", names.join(",")),
    };
    match reach {
        Reach::Anywhere => Some(body),
        Reach::Directory => Some(format!("{body}/")),
        Reach::Top => Some(format!("/{body}/")),
        Reach::TopToday => None,
    }
}
