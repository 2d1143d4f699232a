//! Whether settings that the change need not touch leave out a test that was labelled or moved.

use std::io;

use rustc_hash::FxHashMap;

use super::{
    entries::{self, Entry},
    selection::Selection,
    tools::{self, Effect},
};
use crate::{
    Change, Side,
    paths::{self, Language},
};

#[rustfmt::skip]
const PYTHON_SETTINGS: &[&str] = &["pytest.ini", "pyproject.toml", "setup.cfg", "tox.ini", "conftest.py"];
#[rustfmt::skip]
const JAVASCRIPT_SETTINGS: &[&str] = &[
    "jest.config.js", "jest.config.ts", "jest.config.cjs", "jest.config.mjs", "vitest.config.ts",
    "vitest.config.mts", "vitest.config.js", "vite.config.ts", ".mocharc.json", ".mocharc.yml", "package.json",
];
const JAVA_SETTINGS: &[&str] = &["pom.xml", "build.gradle", "build.gradle.kts"];

pub(crate) struct Collection<'c> {
    change: &'c Change<'c>,
    /// The answers so far. All the tests of a file ask the same.
    known: FxHashMap<(String, String), bool>,
}

impl<'c> Collection<'c> {
    pub(crate) fn new(change: &'c Change<'c>) -> Self {
        Self { change, known: FxHashMap::default() }
    }

    /// `addopts = -m "not slow"`, `<excludedGroups>slow<…`, or a hook that skips `slow` unless asked.
    pub(crate) fn leaves_out_label(&mut self, path: &str, label: &str) -> io::Result<bool> {
        self.remembered(path, label, |change| {
            let has_label = |text: &str| {
                text.split(|it: char| !it.is_alphanumeric() && it != '_').any(|word| word == label)
            };
            for (file, text) in settings_above(change, path)? {
                if text.contains(&format!("\"{label}\" in item.keywords"))
                    && text.contains("getoption")
                {
                    return Ok(true);
                }
                let entries = entries::read(&file, &text);
                // Failsafe runs what Surefire leaves out.
                let runs_it = |it: &Entry| {
                    it.key == "groups"
                        && it.section.contains("failsafe")
                        && has_label(&it.values.join(" "))
                };
                if entries.iter().any(runs_it) {
                    return Ok(false);
                }
                for entry in entries {
                    let value = entry.values.join(" ");
                    let excludes = match entry.key.as_str() {
                        "addopts" => value
                            .split("not ")
                            .skip(1)
                            .any(|rest| has_label(rest.split(' ').next().unwrap_or_default())),
                        "excludedGroups" | "excludeTags" | "excludeCategories" => has_label(&value),
                        _ => false,
                    };
                    if excludes {
                        return Ok(true);
                    }
                }
            }
            Ok(false)
        })
    }

    /// `asyncio_mode = auto`, or the same for Trio or AnyIO.
    pub(crate) fn runs_coroutines(&mut self, path: &str) -> io::Result<bool> {
        self.remembered(path, "async def", |change| {
            let is_on = |it: &Entry| {
                ["asyncio_mode", "anyio_mode", "trio_mode"].contains(&it.key.as_str())
                    && it.values.iter().any(|it| ["auto", "true"].contains(&it.as_str()))
            };
            let settings = settings_above(change, path)?;
            Ok(settings.iter().any(|(file, text)| entries::read(file, text).iter().any(is_on)))
        })
    }

    /// Whether the runner looked at the file `old`, and does not look at `new`.
    pub(crate) fn loses_by_move(&mut self, old: &str, new: &str) -> io::Result<bool> {
        self.remembered(old, new, |change| match paths::language(new) {
            Some(Language::Rust) => is_stray_module(change, new),
            Some(Language::Java)
                if old.contains("src/test")
                    && !paths::directory(new).to_lowercase().contains("test") =>
            {
                Ok(!new.contains("src/it/"))
            }
            Some(Language::Python) if is_hidden_from_pytest(new) => Ok(!is_hidden_from_pytest(old)),
            Some(Language::JavaScript) if is_hidden_from_ava(new) && !is_hidden_from_ava(old) => {
                let text = change.text(Side::After, new)?.unwrap_or_default();
                Ok(text.contains("'ava'")
                    || text.contains("\"ava\"")
                    || is_deselected(change, old, new)?)
            }
            _ => is_deselected(change, old, new),
        })
    }

    /// Whether the runner finds the tests of this file whatever its name. Gradle goes by annotations,
    /// and Mocha, AVA and `node --test` run all of `test/` unless they are given a pattern.
    pub(crate) fn takes_any_name(&mut self, path: &str) -> io::Result<bool> {
        self.remembered(path, "", |change| {
            let settings = settings_above(change, path)?;
            let has_any = |words: &[&str]| {
                settings.iter().any(|(_, text)| words.iter().any(|it| text.contains(it)))
            };
            Ok(match paths::language(path) {
                Some(Language::Java) => {
                    path.contains("src/test/")
                        && !settings.is_empty()
                        && settings.iter().all(|(file, _)| file.contains(".gradle"))
                        && !has_any(&[
                            "include ",
                            "include(",
                            "exclude ",
                            "exclude(",
                            "TestsMatching",
                        ])
                }
                Some(Language::JavaScript) => {
                    paths::directory(path) == "test"
                        && has_any(&["\"mocha\"", "\"ava\"", " --test ", " --test\""])
                        && !has_any(&[
                            "\"jest\"",
                            "\"vitest\"",
                            "test.js",
                            "spec.js",
                            "test.ts",
                            "spec.ts",
                        ])
                }
                _ => false,
            })
        })
    }

    fn remembered(
        &mut self,
        one: &str,
        other: &str,
        answer: impl FnOnce(&Change<'_>) -> io::Result<bool>,
    ) -> io::Result<bool> {
        let key = (one.to_owned(), other.to_owned());
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        let answer = answer(self.change)?;
        self.known.insert(key, answer);
        Ok(answer)
    }
}

/// The path and new text of each file of settings that may apply to `test`, from the nearest.
fn settings_above(change: &Change<'_>, test: &str) -> io::Result<Vec<(String, String)>> {
    let names = match paths::language(test) {
        Some(Language::Python) => PYTHON_SETTINGS,
        Some(Language::JavaScript) => JAVASCRIPT_SETTINGS,
        Some(Language::Java) => JAVA_SETTINGS,
        _ => &[],
    };
    let mut found = Vec::new();
    for directory in paths::ancestors(test) {
        for path in names.iter().map(|name| paths::join(directory, name)) {
            found.extend(change.text(Side::After, &path)?.map(|text| (path, text)));
        }
    }
    Ok(found)
}

/// From `tests/` to `old/`, with `testpaths = tests`. The nearest settings that select files decide.
fn is_deselected(change: &Change<'_>, old: &str, new: &str) -> io::Result<bool> {
    for (file, text) in settings_above(change, new)? {
        let (entries, mut selections) = (entries::read(&file, &text), Vec::new());
        for tool in tools::of_file(&file) {
            // What one of several projects leaves out, another may take.
            let counts = |effect: Effect| {
                effect.selects_files()
                    && (matches!(effect, Effect::Includes) || !text.contains("projects:"))
            };
            for &(key, effect) in tool.keys.iter().filter(|(_, it)| counts(*it)) {
                let (values, _) = tool.values(key, &entries);
                selections.extend((!values.is_empty()).then(|| effect.selection(&values)));
            }
        }
        if selections.is_empty() {
            continue;
        }
        let directory = paths::directory(&file);
        let is_selected = |test| {
            paths::inside(directory, test)
                .is_some_and(|test| selections.iter().all(|it: &Selection| it.has(test)))
        };
        // Vitest finds tests of types by a setting of their own.
        return Ok(is_selected(old) && !is_selected(new) && !new.contains(".test-d."));
    }
    Ok(false)
}

fn is_hidden_from_pytest(path: &str) -> bool {
    paths::directory(path)
        .split('/')
        .any(|name| name.starts_with('.') || ["build", "dist", "venv"].contains(&name))
}

fn is_hidden_from_ava(path: &str) -> bool {
    let is_for_helpers = |name: &str| ["helper", "fixture"].contains(&name.trim_end_matches('s'));
    path.split('/')
        .any(|name| is_for_helpers(name) || (name.starts_with('_') && !name.starts_with("__")))
}

/// Cargo builds `tests/cart.rs`, and `tests/old/cart.rs` only if a module declares it.
fn is_stray_module(change: &Change<'_>, path: &str) -> io::Result<bool> {
    let (name, directory) = (paths::stem(path), paths::directory(path));
    let is_root = ["tests", "bin", "examples", "benches"].contains(&paths::file_name(directory));
    if is_root || ["main", "mod", "lib", "build"].contains(&name) {
        return Ok(false);
    }
    let parents = ["main.rs", "mod.rs", "lib.rs"].map(|it| paths::join(directory, it));
    let changed =
        change.paths.iter().filter(|it| it.ends_with(".rs") || it.ends_with("Cargo.toml"));
    for parent in parents.iter().chain([&format!("{directory}.rs")]).chain(changed) {
        let text = change.text(Side::After, parent)?.unwrap_or_default();
        if [&format!("mod {name};"), "automod", paths::file_name(path)]
            .iter()
            .any(|it| text.contains(it))
        {
            return Ok(false);
        }
    }
    Ok(true)
}
