//! When two commands are the same.

use std::{collections::BTreeSet, fmt};

use super::{is_in, operands, wrappers::without_runner};
use crate::{
    Command,
    command::{assignment, file_name},
    directory,
};

/// Flags that leave out none of a tool's work. Any other flag might, as `--no-run` does. A flag
/// that ends in `=` takes a value.
struct HarmlessFlags {
    programs: &'static str,
    /// They change only what is shown, or how fast.
    cosmetic: &'static str,
    /// They ask for more, or for it to be stricter.
    widening: &'static str,
}

const COSMETIC_EVERYWHERE: &str = "-- --color= --no-color --quiet --silent --verbose";

const HARMLESS_FLAGS: &[HarmlessFlags] = &[
    HarmlessFlags {
        programs: "cargo",
        cosmetic: "-q -v -vv -j= --jobs= --message-format= --no-capture --no-fail-fast --nocapture \
            --offline --show-output --test-threads=",
        widening: "--all --all-features --frozen --include-ignored --locked --workspace",
    },
    HarmlessFlags {
        programs: "pytest unittest",
        cosmetic: "-q -qq -v -vv -vvv -s -x -xvs -xq -xv -sv -ra -rA -n= --disable-warnings \
            --durations= --exitfirst --junitxml= --maxfail= --no-header --tb=",
        widening: "--strict-markers",
    },
    HarmlessFlags {
        programs: "go",
        cosmetic: "-v -count=1 -cover -coverprofile= -failfast -json -p= -timeout=",
        widening: "-race",
    },
    HarmlessFlags {
        programs: "make",
        cosmetic: "-k -s -j= --jobs= --keep-going --no-print-directory",
        widening: "-B",
    },
    HarmlessFlags {
        programs: "npm pnpm yarn bun jest vitest",
        cosmetic: "--ci --reporter= --run --runInBand --watch=false --watchAll=false",
        widening: "--coverage",
    },
    HarmlessFlags {
        programs: "mvn mvnw gradle gradlew",
        cosmetic: "-q -B --batch-mode --console= --info --no-daemon --stacktrace",
        widening: "--rerun-tasks",
    },
];

const COSMETIC_VARIABLES: &str = "CARGO_TERM_COLOR CI FORCE_COLOR NO_COLOR PYTHONUNBUFFERED \
    RUST_BACKTRACE RUST_LOG TERM";
/// Variables through which a tool takes more arguments, or is replaced.
const ARGUMENT_VARIABLES: &str = "GOFLAGS MAKEFLAGS MAVEN_ARGS PYTEST_ADDOPTS SPEC TEST TESTS";
/// Words in the names of variables that leave work out, or make it accept whatever it finds.
const NARROWING_WORDS: &str =
    "ARGS BLESS DRY EXCLUDE FILTER GREP IGNORE ONLY RUNNER SKIP TESTARGS UPDATE";
/// Commands of a package manager that are not the project's script of the same name.
const PACKAGE_COMMANDS: &str = "add audit check ci config dedupe deploy doctor info init install \
    licenses link list outdated pack prune publish rebuild setup update upgrade version";

/// A command without what makes no difference to the work that it does.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Invocation {
    words: Vec<String>,
    /// What a run may add, and must have if the contract does.
    widening: BTreeSet<String>,
}

impl Invocation {
    pub(crate) fn of(command: &Command) -> Self {
        let mut invocation = Self { words: Vec::new(), widening: BTreeSet::new() };
        let Some((path, mut args)) = without_runner(&command.words).split_first() else {
            return invocation;
        };
        let name = file_name(path);
        invocation.words.extend(command.is_negated.then(|| "!".to_owned()));
        invocation.words.push(program_at(path));
        invocation.widening.extend(command.input.as_ref().map(|input| format!("<{input}")));

        match args {
            [toolchain, rest @ ..] if name == "cargo" && toolchain.starts_with('+') => {
                invocation.widening.insert(toolchain.clone());
                args = rest;
            }
            [run, rest @ ..] if run == "run" && runs_script_anyway(name, rest) => args = rest,
            _ => {}
        }
        let known = HARMLESS_FLAGS.iter().find(|flags| is_in(name, flags.programs));
        let (cosmetic, widening) = known.map_or(("", ""), |flags| (flags.cosmetic, flags.widening));
        while let [arg, rest @ ..] = args {
            let skipped =
                flag_length(args, cosmetic).or_else(|| flag_length(args, COSMETIC_EVERYWHERE));
            if is_in(arg, widening) {
                invocation.widening.insert(arg.clone());
            } else if skipped.is_none() {
                invocation
                    .words
                    .push(arg.trim_start_matches("./").trim_end_matches('/').to_owned());
            }
            args = skipped.map_or(rest, |count| &args[count..]);
        }
        invocation
    }

    pub(crate) fn into_words(self) -> Vec<String> {
        self.words
    }

    /// Whether it does all the work of `other`.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        self.words == other.words && self.widening.is_superset(&other.widening)
    }
}

impl fmt::Display for Invocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.words).entries(&self.widening).finish()
    }
}

/// An installed tool is the same wherever it is, and a program of the project is known by its path.
fn program_at(path: &str) -> String {
    let name = file_name(path);
    let folder = path.strip_suffix(name).and_then(|folder| folder.strip_suffix("bin/"));
    let is_installed = folder.is_some_and(|folder| {
        folder.starts_with(['/', '~', '$'])
            || ["env/", "node_modules/.", "vendor/"].iter().any(|end| folder.ends_with(end))
    });
    match if is_installed { name } else { path } {
        "python3" => "python".to_owned(),
        program => directory::normalize(program),
    }
}

/// Whether `program run ARGS` is `program ARGS`. `npm run test` is, and `npm run ci` is not.
fn runs_script_anyway(program: &str, args: &[String]) -> bool {
    operands(args).next().is_some_and(|script| match program {
        "npm" => is_in(script, "restart start stop test"),
        "pnpm" | "yarn" => !is_in(script, PACKAGE_COMMANDS),
        _ => false,
    })
}

/// How many of `args` are one flag from `list` with its value.
fn flag_length(args: &[String], list: &str) -> Option<usize> {
    let (arg, rest) = args.split_first()?;
    list.split_ascii_whitespace().find_map(|flag| {
        let Some(name) = flag.strip_suffix('=') else { return (arg == flag).then_some(1) };
        match arg.strip_prefix(name)? {
            "" => Some(1 + usize::from(rest.first().is_some_and(|next| is_flag_value(next)))),
            value => {
                (value.starts_with('=') || (name.len() == 2 && is_flag_value(value))).then_some(1)
            }
        }
    })
}

/// The value of some flags is optional, so only what cannot be a target or a filter is taken for one.
fn is_flag_value(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
        || is_in(word, "always auto never no short long line native plain")
        || word == "$(nproc)"
}

/// Whether the setting `NAME=value` changes only what is shown.
pub(crate) fn is_cosmetic(setting: &str) -> bool {
    assignment(setting).is_some_and(|(name, _)| is_in(name, COSMETIC_VARIABLES))
}

/// Whether the setting `NAME=value` may make a tool leave out some of its work, or do it on other
/// code.
pub(crate) fn narrows_work(setting: &str) -> bool {
    assignment(setting).is_some_and(|(name, value)| {
        let says_so = name.split('_').any(|word| is_in(word, NARROWING_WORDS));
        let loads_other_code = is_in(name, "NODE_PATH PYTHONPATH RUBYLIB")
            && value.split(':').any(|path| path.starts_with("../"));
        !value.is_empty() && (says_so || loads_other_code || is_in(name, ARGUMENT_VARIABLES))
    })
}
