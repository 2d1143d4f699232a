//! Examples in documentation that are run as tests, and can be deleted or switched off where they stand.

use std::io;

use rustc_hash::{FxHashMap, FxHashSet};

use super::code::Code;
use crate::{Change, Excuse, Finding, FindingKind, Side, paths, syntax::excerpt};

/// After the fence of a Rust example, each keeps it from being run, or lets it fail.
const RUST_SWITCHES: &[&str] = &["ignore", "no_run", "text", "compile_fail", "should_panic"];

/// An example, known by its code.
#[derive(Default)]
struct Example {
    code: String,
    /// The result that a Python example shows.
    output: String,
    line: u32,
    /// What switches it off.
    switch: Option<&'static str>,
}

/// Python's examples are tests only in a project that says so in one of these.
const PYTHON_SETTINGS: &[&str] = &["pyproject.toml", "pytest.ini", "setup.cfg", "tox.ini"];

pub(super) fn findings<'c>(
    change: &'c Change<'c>,
    code: &mut Code<'c>,
) -> io::Result<Vec<Finding>> {
    let (mut findings, mut deletions, mut has_new_examples) = (Vec::new(), Vec::new(), false);
    for path in change.paths.iter().filter(|path| !paths::is_test_data(path)) {
        let read = match paths::extension(path) {
            "rs" => rust_examples,
            "py" => python_examples,
            _ => continue,
        };
        let [old, new] = change.texts(path)?.map(|text| read(&text));
        let failed_as = change.failed_tests.iter().find(|it| names_a_doc_test(it, path));
        let finding = |kind, example: &Example, message, excuse: Option<Excuse>| Finding {
            failed_as: failed_as.cloned(),
            excuse: excuse.filter(|_| failed_as.is_none()),
            ..Finding::new(kind, path, example.line, "a doc test", message)
        };
        has_new_examples |= !only_in(&new, &old).is_empty();
        let lost = if new.len() < old.len() { only_in(&old, &new) } else { Vec::new() };
        let altered = with_other_output(&old, &new);
        if (!lost.is_empty() || !altered.is_empty()) && are_run(change, path)? {
            let is_rewritten = code.edit(path)?.rewrites;
            let subject = is_rewritten.then(|| Excuse::SubjectChanged { path: path.clone() });
            for example in lost {
                let message = "was deleted, or no longer asserts".to_owned();
                deletions.push(finding(
                    FindingKind::NoLongerRuns,
                    example,
                    message,
                    subject.clone(),
                ));
            }
            for (was, is) in altered {
                let message = format!(
                    "now expects `{}`, for `{}`",
                    excerpt(&is.output),
                    excerpt(&was.output)
                );
                if is_blurred(&was.output, &is.output) {
                    findings.push(finding(FindingKind::AssertsLess, is, message, subject.clone()));
                } else if code.is_unchanged()? {
                    let excuse = Some(Excuse::NotKnownToFail);
                    findings.push(finding(FindingKind::ExpectationChanged, is, message, excuse));
                }
            }
        }
        let (ran, runs) = (running_counts(&old), running_counts(&new));
        for example in &new {
            if let Some(switch) = example.switch
                && runs.get(&example.code) < ran.get(&example.code)
            {
                let message = format!("is now switched off by `{switch}`");
                findings.push(finding(FindingKind::Skipped, example, message, None));
            }
        }
    }
    // An example has no name, so any new one may be an old one in other words, or several merged.
    findings.extend(deletions.into_iter().filter(|it| !has_new_examples || it.failed_as.is_some()));
    Ok(findings)
}

/// `shop/cart.py::shop.cart.total` or `src/cart.rs - total (line 3)`, and not `shop/cart.py::test_total`.
fn names_a_doc_test(failed: &str, path: &str) -> bool {
    let Some((file, name)) = failed.split_once(" - ").or_else(|| failed.split_once("::")) else {
        return false;
    };
    let is_dotted = name.split('[').next().is_some_and(|it| it.contains('.'));
    path.ends_with(file) && (is_dotted || name.contains("(line "))
}

/// Each new example that shows a result which no old one with its code did, after such an old one.
fn with_other_output<'e>(
    old: &'e [Example],
    new: &'e [Example],
) -> Vec<(&'e Example, &'e Example)> {
    let shown = |all: &'e [Example]| -> FxHashSet<_> {
        all.iter().map(|it| (&it.code, &it.output)).collect()
    };
    let (before, after) = (shown(old), shown(new));
    let gone =
        old.iter().filter(|it| it.switch.is_none() && !after.contains(&(&it.code, &it.output)));
    let gone: FxHashMap<_, _> = gone.map(|it| (&it.code, it)).collect();
    let came = new.iter().filter(|it| !before.contains(&(&it.code, &it.output)));
    came.filter_map(|it| Some((*gone.get(&it.code)?, it))).collect()
}

/// `[1, ...]` for `[1, 2, 3]`. The stack of a traceback was never compared.
fn is_blurred(old: &str, new: &str) -> bool {
    new.matches("...").count() > old.matches("...").count()
        && (!old.starts_with("Traceback") || new.ends_with("..."))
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
                open.get_or_insert(Example { line: number, ..Example::default() });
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
                open = Some(Example { line: number, switch, ..Example::default() });
            }
            (None, Some(example)) => example.code.push_str(doc),
            (None, None) => {}
        }
    }
    examples
}

/// `>>> total([1, 2])  # doctest: +SKIP`. One that shows no result only prepares for the next.
fn python_examples(text: &str) -> Vec<Example> {
    const QUOTES: [&str; 2] = ["\"\"\"", "'''"];
    let (mut examples, mut open) = (Vec::new(), None::<Example>);
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        if line.is_empty()
            || line.starts_with(">>>")
            || QUOTES.iter().any(|it| line.starts_with(it))
        {
            examples.extend(open.take());
        }
        if line.starts_with(">>> ") {
            open = Some(Example { line: number, ..Example::default() });
        }
        let Some(example) = &mut open else { continue };
        let continued = line.strip_prefix("... ").filter(|_| example.output.is_empty());
        if let Some(statement) = line.strip_prefix(">>> ").or(continued) {
            let (code, options) = statement.split_once("# doctest:").unwrap_or((statement, ""));
            example.code.push_str(code.trim());
            example.switch = example.switch.or(options.contains("+SKIP").then_some("+SKIP"));
        } else if line != "..." || !example.output.is_empty() {
            example.output.push_str(line.trim_end_matches(QUOTES[0]));
            if QUOTES.iter().any(|it| line.ends_with(it)) {
                examples.extend(open.take());
            }
        }
    }
    examples.retain(|it| !it.output.is_empty());
    examples
}
