//! Finds the scripts in a file: package scripts, make targets, tasks, CI steps, or the file itself.

mod make;
mod pipeline;
mod python;
mod script;

use arm_core::escape::shell_command;

pub(super) use self::script::{Script, Step};
use super::entries::Entry;
use crate::paths;

const TASK_FILES: &[&str] =
    &["package.json", "deno.json", "pyproject.toml", "tox.ini", "mise.toml"];
const MAKEFILES: &[&str] = &["Makefile", "makefile", "GNUmakefile", "justfile", "Justfile"];
const PYTHON_FILES: &[&str] = &["noxfile.py", "tasks.py"];
#[rustfmt::skip]
const PIPELINES: &[&str] = &[
    ".gitlab-ci.yml", ".travis.yml", ".circleci/config.yml", "azure-pipelines.yml", "Taskfile.yml", "Taskfile.yaml",
];
const SCRIPT_DIRECTORIES: &[&str] = &["scripts", "script", "bin", "ci", ".ci"];

pub(crate) fn is_pipeline(path: &str) -> bool {
    path.starts_with(".github/workflows/") || PIPELINES.contains(&path)
}

pub(super) fn is_shell(path: &str) -> bool {
    match paths::extension(path) {
        "" => SCRIPT_DIRECTORIES.contains(&paths::file_name(paths::directory(path))),
        extension => extension == "sh" || extension == "bash",
    }
}

pub(super) fn are_in(path: &str) -> bool {
    let is_listed =
        [TASK_FILES, MAKEFILES, PYTHON_FILES].iter().any(|it| it.contains(&paths::file_name(path)));
    is_listed || is_pipeline(path) || is_shell(path)
}

pub(super) fn read(path: &str, text: &str, entries: &[Entry]) -> Vec<Script> {
    let name = paths::file_name(path);
    if MAKEFILES.contains(&name) {
        make::targets(text)
    } else if is_shell(path) {
        let steps = vec![Step { shell: text.replace("\r\n", "\n"), may_fail: false }];
        vec![Script { name: name.to_owned(), line: 0, steps }]
    } else if is_pipeline(path) {
        vec![pipeline::script(text, entries)]
    } else if PYTHON_FILES.contains(&name) {
        python::sessions(path, text)
    } else {
        entries.iter().filter_map(|entry| task(entry, entries)).collect()
    }
}

fn task(entry: &Entry, all: &[Entry]) -> Option<Script> {
    let name = match entry.key.as_str() {
        "commands" if entry.section.contains("testenv") => entry.section.trim(),
        "run" | "cmd" if entry.section.contains("tasks.") => entry.section.rsplit('.').next()?,
        key if entry.section.ends_with("scripts") || entry.section.ends_with("tasks") => key,
        _ => return None,
    };
    let text = with_default_arguments(&entry.values.join("\n").replace("\\\n", " "));
    let mut steps = Vec::from_iter(text.lines().map(Step::of_recipe));
    // tox's `setenv` holds for each command of its section.
    let settings = all.iter().filter(|it| ["setenv", "set_env"].contains(&it.key.as_str()));
    for line in settings.filter(|it| it.section == entry.section).flat_map(|it| &it.values) {
        if let Some((name, value)) =
            line.split_once('=').filter(|it| it.0.trim() == "PYTEST_ADDOPTS")
        {
            let assignment = format!("{}={}", name.trim(), shell_command(&[value.trim()]));
            steps.iter_mut().for_each(|step| step.shell = format!("{assignment} {}", step.shell));
        }
    }
    Some(Script { name: name.to_owned(), line: entry.line, steps })
}

/// tox's `pytest {posargs:-q tests}` is `pytest -q tests`, unless the user says otherwise.
fn with_default_arguments(commands: &str) -> String {
    let mut parts = commands.split("{posargs:");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        text.push_str(&part.replacen('}', "", 1));
    }
    text
}
