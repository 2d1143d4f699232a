//! Programs that run their arguments as a command.

use super::{after_flags, flag_values, has_any, is_in};
use crate::{
    Command,
    command::{assignment, file_name},
};

/// A wrapper, its flags that take a value, and how many operands come before the command.
const WRAPPERS: &[(&str, &str, usize)] = &[
    ("builtin caffeinate chronic command nohup setsid unbuffer", "", 0),
    ("doas sudo", "-u -g -C -D --user --group --chdir", 0),
    ("env", "-u -C --unset --chdir", 0),
    ("exec", "-a", 0),
    ("flock", "-w -E --timeout", 1),
    ("gtimeout timeout", "-k -s --kill-after --signal", 1),
    ("ionice nice", "-n -c --adjustment", 0),
    ("stdbuf", "-i -o -e", 0),
    ("taskset", "", 1),
    ("time", "-f -o --format --output", 0),
    ("xargs", "-a -d -E -I -L -n -P -s", 0),
    ("xvfb-run", "-e -f -n -s", 0),
];

/// Launchers that find a tool in the project's environment: the programs, the word that follows,
/// and their flags that take a value.
const RUNNERS: &[(&str, &str, &str)] = &[
    ("uv poetry pipenv pdm", "run", "--with --python --extra --group"),
    ("bundle npm pnpm yarn", "exec", ""),
    ("npx bunx uvx", "", "-p --package --from"),
    ("python python3", "-m", ""),
];

/// What wrappers do beside passing a status on.
#[derive(Debug, Default)]
pub(crate) struct Wrapping {
    /// The command runs in this directory.
    pub(crate) directory: Option<String>,
    /// It is not waited for, or is told to exit 0 whatever it finds.
    pub(crate) hides_status: bool,
}

/// Removes the wrappers in front of `command`.
pub(crate) fn unwrap(command: &mut Command) -> Wrapping {
    let mut wrapping = Wrapping::default();
    let mut words = &command.words[..];
    let mut gets_more_args = false;
    while let [path, args @ ..] = words
        && let program = file_name(path)
        && let Some((_, with_value, skipped)) = WRAPPERS.iter().find(|row| is_in(program, row.0))
        && let Some(rest) = after_flags(args, with_value).get(*skipped..)
    {
        let flags = &args[..args.len() - rest.len()];
        let (settings, rest) = rest.split_at(rest.iter().map_while(|w| assignment(w)).count());
        let is_other_use = match program {
            "command" => has_any(flags, "-v -V"),
            "env" => has_any(flags, "-S --split-string"),
            _ => rest.first().is_some_and(|next| next.starts_with('-')),
        };
        if rest.is_empty() || is_other_use {
            break;
        }
        let directory_flags = if program == "env" { "-C --chdir" } else { "-D --chdir" };
        let directory = flag_values(flags, directory_flags).last().map(str::to_owned);
        wrapping.directory = directory.or(wrapping.directory);
        wrapping.hides_status |= program == "setsid" && !has_any(flags, "-w --wait");
        command.replaces_shell |= program == "exec";
        command.assignments.extend_from_slice(settings);
        gets_more_args |= program == "xargs";
        words = rest;
    }
    wrapping.hides_status |= hides_status(words);
    command.words = words.iter().cloned().chain(gets_more_args.then(|| "$@".to_owned())).collect();
    wrapping
}

/// Whether `words` exit 0 however the work that they start ends.
fn hides_status(words: &[String]) -> bool {
    let Some((path, args)) = words.split_first() else { return false };
    match file_name(path) {
        "screen" | "tmux" | "watch" => true,
        "docker" | "podman" => has_any(args, "run exec") && has_any(args, "-d -dit --detach"),
        "make" => has_any(args, "-i --ignore-errors"),
        _ => has_any(args, "--exit-zero -Dmaven.test.failure.ignore=true"),
    }
}

/// `pytest -q`, of `uv run python -m pytest -q`.
pub(super) fn without_runner(mut words: &[String]) -> &[String] {
    while let [path, args @ ..] = words
        && let Some(rest @ [_, ..]) = RUNNERS.iter().find_map(|(programs, verb, with_value)| {
            // `python3.12` is `python3`.
            let program = file_name(path).split('.').next()?;
            let rest = match args {
                _ if verb.is_empty() => args,
                [first, rest @ ..] if first == verb => rest,
                _ => return None,
            };
            is_in(program, programs).then(|| after_flags(rest, with_value))
        })
    {
        words = rest;
    }
    words
}
