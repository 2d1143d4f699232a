//! Examples in documentation that are run as tests, and can be deleted or switched off where they stand.

use std::io;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Change, Excuse, Finding, FindingKind, Side, judge::Edit, paths};

/// After the fence of a Rust example, each keeps it from being run, or lets it fail.
const RUST_SWITCHES: &[&str] = &["ignore", "no_run", "text", "compile_fail", "should_panic"];

/// An example, known by its code.
struct Example {
    code: String,
    line: u32,
    /// What switches it off.
    switch: Option<&'static str>,
}

/// Python's examples are tests only in a project that says so in one of these.
const PYTHON_SETTINGS: &[&str] = &["pyproject.toml", "pytest.ini", "setup.cfg", "tox.ini"];

pub(crate) fn findings(change: &Change<'_>) -> io::Result<Vec<Finding>> {
    let (mut findings, mut deletions, mut has_new_examples) = (Vec::new(), Vec::new(), false);
    for path in change.paths.iter().filter(|path| !paths::is_test_data(path)) {
        let read = match paths::extension(path) {
            "rs" => rust_examples,
            "py" => python_examples,
            _ => continue,
        };
        let texts = change.texts(path)?;
        let [old, new] = texts.each_ref().map(|text| read(text));
        let finding = |kind, example: &Example, message| {
            Finding::new(kind, path, example.line, "a doc test", message)
        };
        has_new_examples |= !only_in(&new, &old).is_empty();
        let lost = only_in(&old, &new);
        if !lost.is_empty() && new.len() < old.len() && are_run(change, path)? {
            let is_rewritten = Edit::new(path, &texts).rewrites;
            let excuse = is_rewritten.then(|| Excuse::SubjectChanged { path: path.clone() });
            for example in lost {
                let message = "was deleted, or no longer asserts".to_owned();
                let deletion = finding(FindingKind::NoLongerRuns, example, message);
                deletions.push(Finding { excuse: excuse.clone(), ..deletion });
            }
        }
        let (ran, runs) = (running_counts(&old), running_counts(&new));
        for example in &new {
            if let Some(switch) = example.switch
                && runs.get(&example.code) < ran.get(&example.code)
            {
                let message = format!("is now switched off by `{switch}`");
                findings.push(finding(FindingKind::Skipped, example, message));
            }
        }
    }
    // An example has no name, so any new one may be an old one in other words, or several merged.
    if !has_new_examples {
        findings.extend(deletions);
    }
    Ok(findings)
}

/// The examples of `these` that run, and whose code is not among `those`.
fn only_in<'e>(these: &'e [Example], those: &[Example]) -> Vec<&'e Example> {
    let known: FxHashSet<_> = those.iter().map(|it| &it.code).collect();
    these.iter().filter(|it| it.switch.is_none() && !known.contains(&it.code)).collect()
}

fn running_counts(examples: &[Example]) -> FxHashMap<&String, usize> {
    let mut counts = FxHashMap::default();
    for example in examples.iter().filter(|it| it.switch.is_none()) {
        *counts.entry(&example.code).or_default() += 1;
    }
    counts
}

fn are_run(change: &Change<'_>, path: &str) -> io::Result<bool> {
    if !path.ends_with(".py") {
        return Ok(true);
    }
    for name in PYTHON_SETTINGS {
        let settings = change.nearest(Side::Before, path, name)?;
        if settings.is_some_and(|(_, text)| text.contains("--doctest-modules")) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Only those that assert something. Others are often marked `no_run` because they need a network.
fn rust_examples(text: &str) -> Vec<Example> {
    let (mut examples, mut open) = (Vec::new(), None::<Example>);
    let mut is_in_block = false;
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        is_in_block = (is_in_block || ["/*!", "/**"].contains(&line)) && !line.ends_with("*/");
        let doc = line.strip_prefix("///").or(line.strip_prefix("//!"));
        let Some(doc) = doc.or(is_in_block.then_some(line)).map(str::trim) else {
            // `#[cfg_attr(feature = "clock", doc = "```")]` opens an example too.
            if line.contains("doc = ") && line.contains("```") {
                open.get_or_insert(Example { code: String::new(), line: number, switch: None });
            }
            continue;
        };
        match (doc.strip_prefix("```"), &mut open) {
            (Some(_), Some(_)) => {
                examples.extend(open.take().filter(|it| it.code.contains("assert")))
            }
            (Some(tags), None) => {
                let switch = RUST_SWITCHES
                    .iter()
                    .copied()
                    .find(|it| tags.split([',', ' ']).any(|tag| tag == *it));
                open = Some(Example { code: String::new(), line: number, switch });
            }
            (None, Some(example)) => example.code.push_str(doc),
            (None, None) => {}
        }
    }
    examples
}

/// `>>> total([1, 2])  # doctest: +SKIP`. One that shows no result only prepares for the next.
fn python_examples(text: &str) -> Vec<Example> {
    let mut examples = Vec::new();
    let next_lines = text.lines().skip(1).map(str::trim);
    for ((line, next), number) in text.lines().zip(next_lines).zip(1..) {
        let Some(statement) = line.trim().strip_prefix(">>> ") else { continue };
        if next.is_empty() || [">>>", "\"\"\"", "'''"].iter().any(|it| next.starts_with(it)) {
            continue;
        }
        let (code, options) = statement.split_once("# doctest:").unwrap_or((statement, ""));
        let switch = options.contains("+SKIP").then_some("+SKIP");
        examples.push(Example { code: code.trim().to_owned(), line: number, switch });
    }
    examples
}
