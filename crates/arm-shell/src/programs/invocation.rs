//! When two commands are the same.

use std::{collections::BTreeSet, fmt};

use super::{is_in, wrappers::without_runner};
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
const ARGUMENT_VARIABLES: &str = "GOFLAGS MAKEFLAGS MAVEN_ARGS PYTEST_ADDOPTS TEST TESTS";

/// A command without what makes no difference to the work that it does.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Invocation {
    words: Vec<String>,
    widening: BTreeSet<String>,
}

impl Invocation {
    pub(crate) fn of(command: &Command) -> Self {
        let mut invocation = Self { words: Vec::new(), widening: BTreeSet::new() };
        let Some((path, mut args)) = without_runner(&command.words).split_first() else {
            return invocation;
        };
        let name = file_name(path);
        let is_installed = path.strip_suffix(name).is_some_and(|folder| folder.ends_with("bin/"));
        invocation.words.extend(command.is_negated.then(|| "!".to_owned()));
        invocation.words.push(if is_installed {
            name.to_owned()
        } else {
            directory::normalize(path)
        });

        // `npm run test` is `npm test`, and a toolchain such as `+stable` runs the same tests.
        if let [first, rest @ ..] = args
            && ((is_in(name, "npm pnpm yarn") && first == "run")
                || (name == "cargo" && first.starts_with('+')))
        {
            args = rest;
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

/// Whether the setting `NAME=value` may make a tool leave out some of its work.
pub(crate) fn narrows_work(setting: &str) -> bool {
    assignment(setting).is_some_and(|(name, value)| {
        let says_so = name.split('_').any(|word| is_in(word, "DRY FILTER RUNNER SKIP"));
        !value.is_empty() && (says_so || is_in(name, ARGUMENT_VARIABLES))
    })
}
