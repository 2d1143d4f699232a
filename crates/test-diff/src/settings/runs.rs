//! Compares the test runs that a script makes before and after.

use std::io;

use arm_core::escape::shell_command;
use arm_shell::{CheckKind, Command, Context, Line, Mask, Ran};

use super::{
    arguments::{Arguments, dropped_manifest, narrowing},
    keys::shell_words,
    reorganising::excuse_for_selecting_fewer,
    scripts::{Script, are_in, is_pipeline, is_shell},
    selection::TestFiles,
};
use crate::{
    Change, Finding, FindingKind,
    paths::{self, Language},
    syntax::excerpt,
};

/// Programs that run another script of the same file.
const TASK_RUNNERS: &[&str] =
    &["npm", "pnpm", "yarn", "bun", "make", "just", "run-s", "run-p", "npm-run-all"];
const IDLE: &[&str] = &["", "echo", "printf", "true", ":", "exit", "sleep", "cd", "set"];
const INTERPRETERS: &[&str] = &["node", "python", "sh", "bash", "ruby", "perl", "bun"];
/// Variables whose value a runner adds to its arguments.
const OPTION_VARIABLES: &[&str] = &["PYTEST_ADDOPTS", "GOFLAGS", "MAVEN_ARGS"];
/// A pipeline with so many new commands is rebuilt, and not only edited.
const MANY_COMMANDS: usize = 3;
/// How many scripts are read for one, with all that it calls.
const MOST_CALLED: usize = 50;

/// A command of a script, or of one that it calls.
struct Run {
    words: Vec<String>,
    kind: Option<CheckKind>,
    status: Status,
}

/// What it means to a script that a command fails.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Lost,
    /// The script fails, but may also end well before that, as by `[ -n "$OLD" ] && exit 0`.
    CountsIfReached,
    Counts,
}

pub(super) fn findings(
    path: &str,
    old: &[Script],
    new: &[Script],
    files: &mut TestFiles<'_>,
) -> io::Result<Vec<Finding>> {
    let mut findings = Vec::new();
    let is_same = |one: &Script, other: &Script| one.name == other.name && one.steps == other.steps;
    let is_extended = new.iter().any(|script| !old.iter().any(|it| it.name == script.name));
    let is_shared_out = is_extended && pipeline_runs_a_new_script(old, new, files.change)?;
    for script in new.iter().filter(|script| !old.iter().any(|it| is_same(it, script))) {
        // `go test -bench . -run ^$` is meant to run no test.
        if script.name.contains("bench") {
            continue;
        }
        // A script that is gone fails when it is asked for, so only one that stays is disarmed.
        let Some(earlier) = old.iter().find(|it| it.name == script.name) else { continue };
        let (mut before, after) = (runs(earlier, old), runs(script, new));
        // `go test -run=^$ -bench=.` ran no test either.
        before.retain(|run| !run.words.iter().any(|it| it.ends_with("^$")));
        if is_pipeline(path) {
            before.retain(|run| run.is_test() || run.kind.is_none());
        }
        // With a new script beside it, or another pipeline, the tests may have been shared out.
        let may_have_moved = is_pipeline(path)
            && (is_rebuilt(&before, &after)
                || files.change.paths.iter().any(|it| it != path && are_in(it)));
        let mut message = statuses_to_keep(script)
            .iter()
            .find_map(|&least| ignored_status(&before, &after, is_pipeline(path), least));
        let cannot_fail = message.is_some() || after.iter().all(Run::is_idle);
        if message.is_none() && !may_have_moved {
            before.retain(|run| !is_of_retired_runner(run, new));
            message = dropped_run(&before, &after);
        }
        if message.is_none()
            && !may_have_moved
            && (!is_extended || (script.name == "test" && !is_shared_out))
        {
            message = narrowed(path, &before, &after, files)?;
        }
        let Some(message) = message else { continue };
        let excuse = if cannot_fail { None } else { excuse_for_selecting_fewer(files.change)? };
        let finding = Finding::new(FindingKind::Disarmed, path, script.line, &script.name, message);
        findings.push(Finding { excuse, ..finding });
    }
    Ok(findings)
}

/// The statuses that no check of `script` may fall below. A loop over packages may pass over some,
/// as by `[ -f Cargo.toml ] || continue`.
fn statuses_to_keep(script: &Script) -> &'static [Status] {
    let has_filtered_loop = script.steps.iter().any(|it| {
        it.shell.contains("continue")
            && (it.shell.contains("if ") || it.shell.contains("|| continue"))
    });
    if has_filtered_loop {
        &[Status::CountsIfReached]
    } else {
        &[Status::Counts, Status::CountsIfReached]
    }
}

/// Whether several commands are new, so that the tests may be run in some way that is not known.
fn is_rebuilt(before: &[Run], after: &[Run]) -> bool {
    after.iter().filter(|run| !run.is_idle() && !run.is_among(before)).count() >= MANY_COMMANDS
}

/// Whether no script uses this runner any longer, and the main one runs the tests with another.
fn is_of_retired_runner(run: &Run, scripts: &[Script]) -> bool {
    let is_used = |script: &Script| script.steps.iter().any(|it| it.shell.contains(&run.words[0]));
    let has_heir = |script: &Script| {
        let is_heir = |it: &Run| it.is_test() && it.counts() && it.language() == run.language();
        script.name == "test" && runs(script, scripts).iter().any(is_heir)
    };
    run.is_test() && !scripts.iter().any(is_used) && scripts.iter().any(has_heir)
}

/// What `test` leaves out is still run, if `test:tools` is new, runs tests, and a pipeline now calls it.
fn pipeline_runs_a_new_script(
    old: &[Script],
    new: &[Script],
    change: &Change<'_>,
) -> io::Result<bool> {
    let runs_tests =
        |script: &&Script| runs(script, new).iter().any(|run| run.is_test() && run.counts());
    let added: Vec<_> = new
        .iter()
        .filter(|script| !old.iter().any(|it| it.name == script.name))
        .filter(runs_tests)
        .collect();
    for path in change.paths.iter().filter(|path| is_pipeline(path)) {
        let [before, after] = change.texts(path)?;
        if added.iter().any(|script| after.contains(&script.name) && !before.contains(&script.name))
        {
            return Ok(true);
        }
    }
    Ok(false)
}

impl Run {
    fn counts(&self) -> bool {
        self.status == Status::Counts
    }

    fn is_check(&self) -> bool {
        self.kind.is_some_and(|kind| kind != CheckKind::Build)
    }

    fn is_test(&self) -> bool {
        self.kind == Some(CheckKind::Test)
    }

    /// `true`, `echo ok`, `node -e ""`
    fn is_idle(&self) -> bool {
        let is_inline = INTERPRETERS.iter().any(|it| self.words[0].starts_with(it))
            && self.words.get(1).is_some_and(|flag| flag == "-e" || flag == "-c")
            && !self.words.last().is_some_and(|code| code.contains("test"));
        is_inline || IDLE.contains(&self.words[0].as_str())
    }

    fn is_among(&self, runs: &[Self]) -> bool {
        runs.iter().any(|it| it.words == self.words && it.status == self.status)
    }

    fn language(&self) -> Option<Language> {
        Arguments::parse(&self.words).map(|it| it.runner.language)
    }
}

/// A pipeline may well let a linter fail, so there only tests count.
fn ignored_status(
    before: &[Run],
    after: &[Run],
    only_tests: bool,
    least: Status,
) -> Option<String> {
    let matters = |run: &&Run| run.is_test() || (run.kind.is_some() && !only_tests);
    let gating = |runs: &[Run]| {
        runs.iter().filter(matters).filter(|run| run.is_check() && run.status >= least).count()
    };
    // A linter whose status was ignored before may have new arguments.
    let was_ignored = |run: &Run| {
        let is_same_linter =
            |it: &Run| it.words[0] == run.words[0] && it.kind == run.kind && !run.is_test();
        before.iter().any(|it| it.status < least && (it.words == run.words || is_same_linter(it)))
    };
    let ignored =
        after.iter().filter(matters).find(|run| run.status < least && !was_ignored(run))?;
    let command = excerpt(&ignored.words.join(" "));
    (gating(after) < gating(before)).then(|| format!("now passes even if `{command}` does not"))
}

/// A program that is new, and no other kind of check, may be what runs the tests now. A linter
/// may move to another script, as long as this one still does something.
fn dropped_run(before: &[Run], after: &[Run]) -> Option<String> {
    let is_heir = |old: &Run, new: &Run| match new.kind {
        _ if old.language().is_none() || !old.is_test() => !new.is_idle(),
        None => !new.is_among(before) && !new.is_idle(),
        Some(_) => {
            new.is_test()
                && (new.language().is_none_or(|it| Some(it) == old.language())
                    || !new.is_among(before))
        }
    };
    let dropped = before
        .iter()
        .find(|old| old.is_check() && old.counts() && !after.iter().any(|new| is_heir(old, new)))?;
    Some(format!("no longer runs `{}`", excerpt(&dropped.words.join(" "))))
}

fn narrowed(
    path: &str,
    before: &[Run],
    after: &[Run],
    files: &mut TestFiles<'_>,
) -> io::Result<Option<String>> {
    let parse = |runs: &[Run]| -> Vec<_> {
        runs.iter().filter(|it| it.is_test()).filter_map(|it| Arguments::parse(&it.words)).collect()
    };
    let (old, new) = (parse(before), parse(after));
    let directory = if is_shell(path) || is_pipeline(path) { "" } else { paths::directory(path) };
    if let Some(manifest) = dropped_manifest(&old, &new, files.change)? {
        return Ok(Some(format!("no longer runs the tests of {manifest}")));
    }
    for run in &new {
        let is_alike = |it: &&Arguments| {
            it.runner.language == run.runner.language && it.manifest == run.manifest
        };
        let [old, new] = [&old, &new].map(|all| all.iter().filter(is_alike).collect::<Vec<_>>());
        if let Some(message) = narrowing(directory, &old, &new, files)? {
            return Ok(Some(message));
        }
    }
    Ok(None)
}

fn runs(script: &Script, all: &[Script]) -> Vec<Run> {
    let (mut runs, mut waiting) = (Vec::new(), vec![(script, Status::Counts)]);
    for _ in 0..MOST_CALLED {
        let Some((script, of_script)) = waiting.pop() else { break };
        for step in script.steps.iter().filter(|step| !step.shell.trim().is_empty()) {
            let shell: Vec<_> = step.shell.lines().map(last_attempt).collect();
            let Ok(line) = Line::parse(&shell.join("\n")) else {
                // It is some program, which may be what runs the tests.
                runs.push(Run {
                    words: vec![step.shell.clone()],
                    kind: None,
                    status: Status::Lost,
                });
                continue;
            };
            for command in line.commands() {
                let mut words = [&[command.program().to_owned()], command.args()].concat();
                let kind = command.check_kind().filter(|_| !is_coverage_report(&words));
                let called: Vec<_> = all
                    .iter()
                    .filter(|it| it.name != script.name && calls(command, &it.name))
                    .collect();
                let matters = kind.is_some() || !called.is_empty();
                let status = if matters && !step.may_fail {
                    status_in(&line, &words).min(of_script)
                } else {
                    Status::Lost
                };
                waiting.extend(called.iter().map(|called| (*called, status)));
                if called.is_empty() {
                    let options =
                        line.assignments().filter(|(name, _)| OPTION_VARIABLES.contains(name));
                    words.extend(shell_words(
                        &options.map(|(_, value)| value.to_owned()).collect::<Vec<_>>(),
                    ));
                    runs.push(Run { words, kind, status });
                }
            }
        }
    }
    runs
}

/// `coverage combine` only works on what an earlier run has measured.
fn is_coverage_report(words: &[String]) -> bool {
    words.windows(2).any(|it| {
        it[0] == "coverage" && ["combine", "html", "xml", "json"].contains(&it[1].as_str())
    })
}

/// Of `pytest || pytest --lf`, the last decides. Any other line is given back whole.
fn last_attempt(line: &str) -> &str {
    let mut attempts = line.split(" || ").map(str::trim);
    let first = attempts.next().unwrap_or_default();
    let is_retry = |attempt: &str| {
        let program = |command| str::split(command, ' ').take_while(|it| !it.starts_with('-'));
        program(attempt).eq(program(first))
    };
    let is_only_retries = !line.contains([';', '&']) && attempts.clone().all(is_retry);
    attempts.last().filter(|_| is_only_retries).unwrap_or(line)
}

fn calls(command: &Command, script: &str) -> bool {
    let is_own_command =
        command.program() == "bun" && command.args().first().is_some_and(|it| it == "test");
    TASK_RUNNERS.contains(&command.program())
        && !is_own_command
        && command.args().iter().any(|it| names_script(it, script))
}

/// By its name, or by a pattern such as `test:*` or pnpm's `/^test:.*/`.
fn names_script(argument: &str, script: &str) -> bool {
    let pattern =
        argument.strip_prefix("/^").map_or(argument, |it| it.trim_end_matches(['/', '$']));
    let start =
        pattern.strip_suffix(".*").or(pattern.strip_suffix('*')).filter(|it| !it.is_empty());
    argument == script || start.is_some_and(|it| script.starts_with(it))
}

fn status_in(line: &Line, words: &[String]) -> Status {
    let mask = line.judge(Context::default()).ok().and_then(|it| Some((it.mask()?, it)));
    let Some((mask, judgement)) = mask else { return Status::Counts };
    if Line::parse(&shell_command(words)).is_ok_and(|it| judgement.ran(&it) != Ran::No) {
        return Status::Counts;
    }
    match mask {
        Mask::Skip(_) => Status::CountsIfReached,
        Mask::Failure(_) => Status::Lost,
    }
}
