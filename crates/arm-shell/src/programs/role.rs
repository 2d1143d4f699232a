//! Telling the work in a line from what surrounds it.

use super::{git_subcommand, has_any, is_in, operands, wrappers::without_runner};
use crate::command::file_name;

const INERT: &str = ": break cd clear continue declare echo exec exit export false head less local \
    more popd printf pushd read readonly return set shopt sleep tail tee trap true typeset ulimit \
    umask unset wait yes";
const UTILITIES: &str = ". awk basename cat chmod column command cp cut date df dirname du env \
    file find free git hostname id jq kill killall ln ls lscpu lsof mkdir mktemp mv nl nproc nvm \
    paste patch pgrep pkill printenv ps pwd readlink realpath rm rmdir sed seq sort source stat \
    tac tar touch tr tree ts type uname uniq unzip uptime wc which whoami";
const TOOLCHAINS: &str = "cargo conda docker go npm pip pip3 pnpm poetry rustup yarn";
/// With one of these, a toolchain only describes itself or the project.
const QUERIES: &str = "env freeze images info list ls metadata ps show tree";
const ASSERTIONS: &str = "[ [[ cmp diff egrep fgrep grep rg test";
const CHECKS: &str = "bats check clippy ctest e2e eslint flake8 jest lint mocha mypy nextest nox \
    phpunit pyright pytest rspec shellcheck spec test tests tox tsc typecheck unittest verify vet \
    vitest";
const PREPARING_VERBS: &str = "activate build configure download fetch fmt format generate migrate \
    restore setup start sync tidy up update use";
const TIDYING_VERBS: &str = "clean down kill logs rm stop";

/// How much a command's status matters. The commands of the highest role in a line are its work.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// It shapes the line or its output: `cd`, `echo`, `tail`.
    #[default]
    Inert,
    /// It looks at or arranges files: `ls`, `git`, `rm`.
    Utility,
    /// Its status answers a question: `grep`, `test`, `diff`.
    Assertion,
    /// Its failure would show in work that comes later: `npm install`, `cargo build`.
    Preparation,
    /// Any program that is not known to be something else.
    Program,
    /// A test run or a linter. It ranks with [`Program`](Self::Program).
    Check,
}

impl Role {
    pub(crate) fn of(words: &[String]) -> Self {
        let Some((path, args)) = without_runner(words).split_first() else { return Self::Inert };
        // `./test` is the project's own program, and `/usr/bin/test` is not.
        let program = if path.starts_with('/') { file_name(path) } else { path };
        let verbs = operands(args).take(2);
        let has_verb = |list| verbs.clone().any(|verb| is_in(verb, list));
        let names = |list| {
            let words = verbs.clone().chain([file_name(path)]);
            words.flat_map(|word| word.split(['/', '.', ':', '-', '_'])).any(|w| is_in(w, list))
        };
        let installs = (has_verb("install add") && !is_in(program, "make mvn ./mvnw gradle"))
            || (program == "npm" && verbs.clone().next() == Some("ci"));
        let is_query = matches!(args, [only] if is_in(only, "--version version"))
            || (is_in(program, TOOLCHAINS)
                && args.first().is_some_and(|verb| is_in(verb, QUERIES)));

        if is_in(program, INERT) {
            Self::Inert
        } else if is_in(program, ASSERTIONS) || (program == "git" && is_git_assertion(args)) {
            Self::Assertion
        } else if is_in(program, UTILITIES) || is_query {
            Self::Utility
        } else if installs || is_in(program, "venv virtualenv") || program.starts_with("$(") {
            Self::Preparation
        } else if names(CHECKS) || has_any(args, "--check") {
            Self::Check
        } else if names(PREPARING_VERBS)
            || program == "cmake"
            || (program == "make" && verbs.clone().count() == 0)
        {
            Self::Preparation
        } else if has_verb(TIDYING_VERBS) {
            Self::Utility
        } else {
            Self::Program
        }
    }

    /// The role for ranking.
    pub(crate) fn rank(self) -> Self {
        self.min(Self::Program)
    }
}

fn is_git_assertion(args: &[String]) -> bool {
    git_subcommand(args).is_some_and(|(name, rest)| {
        name == "grep"
            || has_any(rest, "--exit-code --check")
            || (name == "diff" && has_any(rest, "--quiet"))
    })
}
