//! Where a command works, and whether it visibly edits the worktree.

use super::{
    Role, flag_values, git_subcommand, has_any, is_in, operands, wrappers::without_runner,
};
use crate::{Command, command::file_name, directory::Place};

/// Flags that point a tool at a project.
const DIRECTORY_FLAGS: &str = "-C --chdir --cwd --dir --directory --git-dir --manifest-path \
    --prefix --project --project-dir --rootdir --work-tree";
/// Files and folders that hold no source.
const BY_PRODUCTS: &str = ".coverage .git .mypy_cache .pytest_cache .ruff_cache .tox .venv \
    __pycache__ htmlcov node_modules target";
const PACKAGE_MANAGERS: &str = "bun bundle cargo composer go npm pnpm poetry uv yarn";
const FORMATTERS: &str = "autopep8 black isort rustfmt";

/// The place outside the worktree that `command`, started `here`, is pointed at.
pub(crate) fn other_directory(
    command: &Command,
    here: &Place,
    root: Option<&str>,
) -> Option<Place> {
    directories(command, here, root).into_iter().find(|place| !place.is_inside())
}

/// Where `command` is started, and each place that it is pointed at.
pub(crate) fn directories(command: &Command, here: &Place, root: Option<&str>) -> Vec<Place> {
    let args = command.args();
    let flags = if is_in(command.program(), "make mvn") { "-f --file --makefile" } else { "" };
    let named = flag_values(args, DIRECTORY_FLAGS).chain(flag_values(args, flags));
    let attached =
        args.iter().filter_map(|arg| arg.strip_prefix("-C").filter(|path| path.contains('/')));
    // After a flag, such a path is more likely to be for a report or a cache.
    let climbing = command.words.windows(2).filter_map(|pair| {
        (pair[1].starts_with("..") && !pair[0].starts_with("--")).then_some(pair[1].as_str())
    });
    let script =
        command.words.first().filter(|path| path.starts_with("..") && !path.contains("bin/"));
    let paths = named.chain(attached).chain(climbing).chain(script.map(String::as_str));
    std::iter::once(here.clone()).chain(paths.map(|path| here.join(path, root))).collect()
}

/// Whether `command`, started `here`, edits files of the worktree.
pub(crate) fn changes_worktree(command: &Command, here: &Place, root: Option<&str>) -> bool {
    let is_source = |path: &str| may_be_source(&here.join(path, root), root.is_some());
    // Saving the output of the work is part of the work.
    let saves_output = command.is_filter || command.role >= Role::Preparation;
    let is_overwritten = |path: &str| is_source(path) && !(saves_output && is_report(path));
    if command.outputs.iter().any(|path| is_overwritten(path)) {
        return true;
    }
    let Some((path, args)) = without_runner(&command.words).split_first() else { return false };
    let mut files = operands(args);
    match file_name(path) {
        "git" => {
            is_source(flag_values(args, "-C").next().unwrap_or(".")) && git_changes_files(args)
        }
        "rm" | "mv" | "touch" | "truncate" | "unlink" => files.any(is_source),
        "cp" | "install" | "ln" | "rsync" | "chmod" => files.next_back().is_some_and(is_source),
        "tee" => files.any(is_overwritten),
        "curl" | "wget" => flag_values(args, "-o -so -sSo -Lo -O --output").any(is_overwritten),
        "dd" => flag_values(args, "of").any(is_source),
        "tar" => extracts(args) && is_source(flag_values(args, "-C").next().unwrap_or(".")),
        "unzip" => {
            !has_any(args, "-l -p -t") && is_source(flag_values(args, "-d").next().unwrap_or("."))
        }
        "sed" | "perl" => {
            args.iter().any(|arg| edits_in_place(arg)) && files.next_back().is_some_and(is_source)
        }
        "find" => {
            has_any(args, "-delete")
                && files.next().is_some_and(is_source)
                && !has_any(args, BY_PRODUCTS)
        }
        "patch" | "apply_patch" => is_source(".") && !has_any(args, "--dry-run"),
        program => {
            command.role >= Role::Preparation && is_source(".") && rewrites_files(program, args)
        }
    }
}

fn may_be_source(place: &Place, is_root_known: bool) -> bool {
    let path = place.as_str().to_ascii_lowercase();
    let is_scratch = ["tmp", "/dev/", "/var/"].iter().any(|mark| path.contains(mark));
    match place {
        _ if path.ends_with(".log") => false,
        Place::Inside(_) => !path.split('/').any(|name| is_in(name, BY_PRODUCTS)),
        Place::Outside(_) => !is_root_known && !is_scratch && !path.starts_with(".."),
        Place::Unknown(_) => !is_scratch && !path.contains("log"),
    }
}

fn is_report(path: &str) -> bool {
    let ending = file_name(path).rsplit_once('.').map(|(_, ending)| ending);
    ending.is_none_or(|ending| is_in(ending, "csv err html info json lcov out tap txt xml"))
}

/// `tar xf`, `tar -xzf` or `tar --extract`.
fn extracts(args: &[String]) -> bool {
    has_any(args, "-x --extract")
        || args.first().is_some_and(|mode| !mode.starts_with("--") && mode.contains('x'))
}

/// `-i`, `-i.bak`, `-pi` or `--in-place`.
fn edits_in_place(arg: &str) -> bool {
    let letters =
        arg.strip_prefix('-').map(|rest| rest.trim_start_matches(['p', 'n', 'r', 'E', '0']));
    arg.starts_with("--in-place") || letters.is_some_and(|rest| rest.starts_with('i'))
}

fn git_changes_files(args: &[String]) -> bool {
    let Some((name, args)) = git_subcommand(args) else { return false };
    let has = |flags| has_any(args, flags);
    match name {
        "am" | "checkout-index" | "cherry-pick" | "merge" | "mv" | "pull" | "rebase" | "revert" => {
            true
        }
        "bisect" => !has("log"),
        "submodule" => has("add deinit update"),
        "stash" => !has("list show drop clear"),
        "checkout" | "switch" => !(has("-b -B -c -C") && operands(args).count() == 1),
        "restore" => !has("--staged -S") || has("--worktree -W"),
        "reset" => has("--hard --merge --keep"),
        "apply" => !has("--check --stat --cached"),
        "clean" => !has("-n --dry-run"),
        "rm" => !has("--cached"),
        _ => false,
    }
}

fn rewrites_files(program: &str, args: &[String]) -> bool {
    let has = |flags| has_any(args, flags);
    let is_rewriter = is_in(program, FORMATTERS)
        || operands(args).take(2).any(|verb| is_in(verb, "fix fmt format tidy update upgrade"))
        || (is_in(program, "gofmt goimports prettier shfmt") && has("-w"));
    let only_reports = has("--check --check-only --diff --dry-run -check");
    has("--fix --write") || ((is_rewriter || edits_manifest(program, args)) && !only_reports)
}

/// `cargo add serde` or `npm install left-pad`, but not `npm install` or `cargo install ripgrep`.
fn edits_manifest(program: &str, args: &[String]) -> bool {
    let mut words = operands(args);
    let Some((verb, _package)) = words.next().zip(words.next()) else { return false };
    (is_in(program, PACKAGE_MANAGERS) && is_in(verb, "add get remove require version"))
        || (is_in(program, "bun npm pnpm") && is_in(verb, "i install uninstall"))
}
