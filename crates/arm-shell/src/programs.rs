//! What is known about particular programs.

mod effects;
mod invocation;
mod launch;
mod role;
mod wrappers;

pub(crate) use self::{
    effects::{changes_worktree, directories, other_directory},
    invocation::{Invocation, is_cosmetic, narrows_work},
    launch::{Launch, RECORDER},
    role::Role,
    wrappers::unwrap,
};

/// Whether `word` is in the space-separated `list`.
fn is_in(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|item| item == word)
}

/// Whether one of `args` is in the space-separated `list`.
fn has_any(args: &[String], list: &str) -> bool {
    args.iter().any(|arg| is_in(arg, list))
}

/// The arguments that are not flags.
fn operands(args: &[String]) -> impl DoubleEndedIterator<Item = &str> + Clone {
    args.iter().map(String::as_str).filter(|arg| !arg.starts_with(['-', '+']))
}

/// `args` after the leading flags, of which those in `with_value` take the next argument.
fn after_flags<'a>(mut args: &'a [String], with_value: &str) -> &'a [String] {
    while let [flag, rest @ ..] = args
        && flag.starts_with('-')
    {
        if flag == "--" {
            return rest;
        }
        args = rest.get(usize::from(is_in(flag, with_value))..).unwrap_or_default();
    }
    args
}

/// The values of the `flags` in `args`, given as `--flag value` or as `--flag=value`.
fn flag_values<'a>(args: &'a [String], flags: &'a str) -> impl Iterator<Item = &'a str> {
    args.iter().enumerate().filter_map(move |(index, arg)| match arg.split_once('=') {
        Some((flag, value)) => is_in(flag, flags).then_some(value),
        None => args.get(index + 1).filter(|_| is_in(arg, flags)).map(String::as_str),
    })
}

/// Git's subcommand and the arguments after it.
fn git_subcommand(args: &[String]) -> Option<(&str, &[String])> {
    let (name, rest) = after_flags(args, "-C -c --git-dir --work-tree").split_first()?;
    Some((name, rest))
}
