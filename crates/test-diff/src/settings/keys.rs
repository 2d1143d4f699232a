//! Compares the values of the keys in a file of settings.

use std::io;

use super::{
    arguments::{Arguments, narrowing},
    entries::{self, Entry},
    reorganising::excuse_for_selecting_fewer,
    selection::TestFiles,
    tools::{self, Effect},
};
use crate::{
    Change, Finding, FindingKind, Side,
    paths::{self, Language},
};

pub(super) fn findings(
    path: &str,
    old: &[Entry],
    new: &[Entry],
    files: &mut TestFiles<'_>,
) -> io::Result<Vec<Finding>> {
    let mut findings = Vec::new();
    let directory = paths::directory(path)
        .trim_end_matches(".mvn")
        .trim_end_matches(".config")
        .trim_end_matches('/');
    for tool in tools::of_file(path) {
        for &(key, effect) in tool.keys {
            let ((mut old_values, _), (new_values, line)) =
                (tool.values(key, old), tool.values(key, new));
            if old_values.is_empty() && !new_values.is_empty() {
                old_values = values_in_former_file(files.change, path, key)?;
            }
            if old_values.join(" ") == new_values.join(" ") || new_values.is_empty() {
                continue;
            }
            // A new package, or a new target of one, has no tests to lose.
            if is_of_new_target(key, old, new, files.change.paths)
                || is_of_new_environment(line, old, new)
                || is_new_variant(path, old)
                || (key == "required-features" && lines_with(key, new) <= lines_with(key, old))
                || (key == "test"
                    && is_of_library_without_tests(line, directory, new, files.change)?)
                || (key == "autotests" && declares_all_tests(directory, new, files)?)
                || (!matches!(effect, Effect::DisarmsAt(_))
                    && is_of_new_runner(files.change, path)?)
                || !files.has_any(directory, tool.language)?
            {
                continue;
            }
            if let Some(message) =
                weakening(effect, tool.language, directory, [&old_values, &new_values], files)?
            {
                let name = if key.is_empty() { paths::file_name(path) } else { key };
                let excuse = match effect {
                    Effect::DisarmsAt(_) => None,
                    _ => excuse_for_selecting_fewer(files.change)?,
                };
                findings.push(Finding {
                    excuse,
                    ..Finding::new(FindingKind::Disarmed, path, line, name, message)
                });
            }
        }
    }
    Ok(findings)
}

/// What `key` was in another file of its directory that has lost it, as when `setup.cfg` becomes `pyproject.toml`.
fn values_in_former_file(change: &Change<'_>, path: &str, key: &str) -> io::Result<Vec<String>> {
    for other in change
        .paths
        .iter()
        .filter(|it| *it != path && paths::directory(it) == paths::directory(path))
    {
        for tool in
            tools::of_file(other).filter(|tool| tool.keys.iter().any(|(own, _)| *own == key))
        {
            let [old, new] =
                change.texts(other)?.map(|text| tool.values(key, &entries::read(other, &text)).0);
            if !old.is_empty() && new.is_empty() {
                return Ok(old);
            }
        }
    }
    Ok(Vec::new())
}

/// Whether the file configures a runner that its package gets only with this change, beside the one that it had.
fn is_of_new_runner(change: &Change<'_>, path: &str) -> io::Result<bool> {
    if paths::file_name(path) == "pom.xml" {
        // Failsafe runs the integration tests that Surefire is told to leave out.
        let [before, after] = change.texts(path)?.map(|it| it.contains("maven-failsafe-plugin"));
        return Ok(after && !before);
    }
    let Some((runner, _)) = paths::file_name(path).split_once(".config.") else { return Ok(false) };
    let [before, after] = change.texts(&paths::join(paths::directory(path), "package.json"))?;
    let is_new = |name: &str| !before.contains(name) && after.contains(name);
    let is_kept = |name: &&str| before.contains(name) && after.contains(name);
    Ok(is_new(if runner == "vite" { "vitest" } else { runner })
        && ["jest", "vitest", "mocha", "playwright"].iter().any(is_kept))
}

/// Whether `key` came with a `[[test]]` table for a new file.
fn is_of_new_target(key: &str, old: &[Entry], new: &[Entry], changed: &[String]) -> bool {
    let targets = |entries: &[Entry]| {
        entries.iter().filter(|it| it.section == " test" && it.key == "name").count()
    };
    ["harness", "autotests", "test", "required-features"].contains(&key)
        && targets(new) > targets(old)
        && changed.iter().any(|path| path.ends_with(".rs"))
}

/// A target that needed a feature before may need another.
fn lines_with(key: &str, entries: &[Entry]) -> usize {
    entries.iter().filter(|it| it.key == key).count()
}

/// A new `jest.config.unit.js` is read only by a script that names it.
fn is_new_variant(path: &str, old: &[Entry]) -> bool {
    let rest = paths::file_name(path).split_once(".config.");
    old.is_empty() && rest.is_some_and(|(_, rest)| rest.contains('.'))
}

/// Whether each file that Cargo would have found in `tests/` has a `[[test]]` table, or is a module of
/// one that has.
fn declares_all_tests(
    directory: &str,
    manifest: &[Entry],
    files: &mut TestFiles<'_>,
) -> io::Result<bool> {
    let declared = manifest.iter().filter(|it| it.section == " test").flat_map(|it| &it.values);
    let declared: Vec<_> = declared.map(|it| paths::stem(it)).collect();
    let mut roots = String::new();
    for name in &declared {
        let path = paths::join(directory, &format!("tests/{name}.rs"));
        roots.extend(files.change.text(Side::After, &path)?);
    }
    for file in files.under(directory, Language::Rust)? {
        let target = match file.split('/').collect::<Vec<_>>()[..] {
            ["tests", name] | ["tests", name, "main.rs"] => paths::stem(name),
            _ => continue,
        };
        if !declared.contains(&target) && !roots.contains(&format!("mod {target};")) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// `[lib] test = false` only spares Cargo a build, if no file of the library has a test.
fn is_of_library_without_tests(
    line: u32,
    directory: &str,
    manifest: &[Entry],
    change: &Change<'_>,
) -> io::Result<bool> {
    if !manifest.iter().any(|it| it.line == line && it.section.trim() == "lib") {
        return Ok(false);
    }
    let sources = paths::join(directory, "src");
    for path in change.files.list()?.iter().filter(|it| paths::inside(&sources, it).is_some()) {
        if change.text(Side::After, path)?.is_some_and(|text| text.contains("test]")) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether the key at `line` is in a section such as `[testenv:py314]` that is new.
fn is_of_new_environment(line: u32, old: &[Entry], new: &[Entry]) -> bool {
    let section = new.iter().find(|it| it.line == line).map_or("", |it| &it.section);
    section.contains("testenv:") && !old.iter().any(|it| it.section == section)
}

fn weakening(
    effect: Effect,
    language: Language,
    directory: &str,
    [old, new]: [&[String]; 2],
    files: &mut TestFiles<'_>,
) -> io::Result<Option<String>> {
    match effect {
        Effect::Includes | Effect::Excludes | Effect::SkipsDirectories => {
            let dropped = files.dropped(
                directory,
                language,
                &[effect.selection(old)],
                &[effect.selection(new)],
            )?;
            Ok(dropped.map(|path| format!("no longer selects {path}")))
        }
        Effect::Arguments(runner) => {
            let parse =
                |values| Arguments::parse(&[vec![runner.to_owned()], shell_words(values)].concat());
            let (Some(old), Some(new)) = (parse(old), parse(new)) else { return Ok(None) };
            narrowing(directory, &[&old], &[&new], files)
        }
        Effect::Filters => {
            // `Test*` selects all that `Test_*` did.
            let is_wider = |value: &str| {
                let start = value.strip_suffix('*');
                !old.is_empty()
                    && start.is_some_and(|start| old.iter().all(|it| it.starts_with(start)))
            };
            let added = new.iter().find(|it| !old.contains(it) && !is_wider(it));
            Ok(added.map(|value| format!("now has `{value}`")))
        }
        Effect::DisarmsAt(value) => {
            let count = |values: &[String]| {
                values.iter().filter(|it| it.to_lowercase().starts_with(value)).count()
            };
            Ok((count(new) > count(old)).then(|| format!("is now `{value}`")))
        }
    }
}

/// `-m "not slow"` is two words, in one string or in a list of two.
pub(super) fn shell_words(values: &[String]) -> Vec<String> {
    let mut words = Vec::new();
    for value in values {
        let line =
            arm_shell::Line::parse(&format!("x {value}")).ok().filter(|_| value.starts_with('-'));
        let command = line.as_ref().and_then(|line| line.commands().next());
        words.extend(command.map_or(vec![value.clone()], |command| command.args().to_vec()));
    }
    words
}
