//! What the recorder has to know about a shell line, and can find out only where it ran.

use arm_core::{RepoPath, escape};
use arm_git::Repository;
use arm_shell::{Command, Context, Line};
use camino::{Utf8Path, Utf8PathBuf};

use crate::Invocation;

const WRAPPER: &str = "activity-index";

/// How a line gets to its work.
pub(crate) struct Route {
    /// Where it starts.
    pub(crate) cwd: RepoPath,
    /// Whether it visibly edits the worktree, as `cargo fmt && cargo test` does.
    pub(crate) edits: bool,
    /// The worktree's root as the line spells it, if it does.
    pub(crate) root: Option<String>,
    /// Where it works in paths that look like part of this worktree and are not.
    pub(crate) detours: Vec<RepoPath>,
}

impl Route {
    pub(crate) fn of(
        line: &str,
        cwd: RepoPath,
        repo: &Repository,
        home: Option<&Utf8Path>,
    ) -> Self {
        let Ok(line) = Line::parse(line) else {
            return Self { cwd, edits: false, root: None, detours: Vec::new() };
        };
        let root = line.spelling_of_root(|spelled| {
            let path = match spelled.strip_prefix('~') {
                Some(rest) => home.map(|home| Utf8PathBuf::from(format!("{home}{rest}"))),
                None => Some(spelled.into()),
            };
            path.is_some_and(|path| path.canonicalize().is_ok_and(|real| real == repo.work_dir()))
        });
        let context = Context { pipefail: false, cwd: cwd.as_str(), root: root.as_deref() };
        let places = line.places_inside(context).into_iter();
        let places = places.filter_map(|place| RepoPath::root().join(&place));
        let detours = places.filter(|place| is_elsewhere(place, repo)).collect();
        Self { edits: line.edits_worktree(context), detours, cwd, root }
    }
}

fn is_elsewhere(place: &RepoPath, repo: &Repository) -> bool {
    let Ok(real) = place.under(repo.work_dir()).canonicalize_utf8() else { return false };
    if !real.starts_with(repo.work_dir()) {
        return true;
    }
    let below_top = real.ancestors().take_while(|path| *path != repo.work_dir());
    let nested = below_top.filter(|path| path.join(".git").exists()).last();
    // A submodule is part of the tree, by its commit.
    let is_tracked = |path: &Utf8Path| {
        let path = path.strip_prefix(repo.work_dir()).unwrap_or(path);
        repo.index().is_ok_and(|index| index.tracks(path))
    };
    nested.is_some_and(|checkout| !is_tracked(checkout))
}

/// Where a line started, given where the shell was at its `end`. `None` if that may have been
/// another worktree.
pub(crate) fn start_before(line: &str, end: &RepoPath) -> Option<RepoPath> {
    match Line::parse(line) {
        Ok(line) if line.leaves_after_working() => None,
        Ok(line) => RepoPath::root().join(&line.start_directory(end.as_str())),
        Err(_) => Some(end.clone()),
    }
}

/// The words of the last simple command, if the line parses.
pub(crate) fn last_command(line: &str) -> Option<Vec<String>> {
    let line = Line::parse(line).ok()?;
    let words = |last: &Command| [&[last.program().to_owned()], last.args()].concat();
    Some(line.last_command().map(words).unwrap_or_default())
}

/// What the line gives to `activity-index run`, if it has no other work.
pub(crate) fn wrapped_commands(line: &str) -> Option<Vec<Invocation>> {
    let line = line.contains(WRAPPER).then(|| Line::parse(line).ok())??;
    let (mut commands, mut wrapped) = (line.commands(), Vec::new());
    while let Some(command) = commands.next() {
        let Some((invocation, text)) = invocation(command) else {
            if command.is_work() {
                return None;
            }
            continue;
        };
        // The commands that it runs follow it in the list.
        let inner = Line::parse(&text).ok()?.commands().count();
        commands.by_ref().take(inner).for_each(drop);
        wrapped.push(invocation);
    }
    (!wrapped.is_empty()).then_some(wrapped)
}

/// What `command` has the wrapper run, and the same as a shell line.
fn invocation(command: &Command) -> Option<(Invocation, String)> {
    let (verb, args) = after_options(command.args()).split_first()?;
    if command.program() != WRAPPER || verb != "run" {
        return None;
    }
    let words = match after_options(args) {
        [flag, line, ..] if flag == "-c" => {
            return Some((Invocation::Shell(line.clone()), line.clone()));
        }
        [flag, words @ ..] if flag == "--" => words,
        [flag, ..] if flag.starts_with('-') => return None,
        words => words,
    };
    let (program, args) = words.split_first()?;
    let invocation = Invocation::Program(program.into(), args.iter().map(Into::into).collect());
    Some((invocation, escape::shell_command(words)))
}

fn after_options(args: &[String]) -> &[String] {
    match args {
        [flag, _, rest @ ..] if flag == "--repo-root" => rest,
        [flag, rest @ ..] if flag.starts_with("--repo-root=") => rest,
        _ => args,
    }
}
