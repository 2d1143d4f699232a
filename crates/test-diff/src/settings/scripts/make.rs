//! The targets of a Makefile, and the recipes of a justfile.

use rustc_hash::FxHashMap;

use super::script::{Script, Step};

/// A variable may be defined by two copies of another, and so on.
const LONGEST_VALUE_CHARS: usize = 1000;

pub(super) fn targets(text: &str) -> Vec<Script> {
    let ignores_all = text.lines().any(ignores_errors);
    let mut variables = FxHashMap::from_iter([("MAKE".to_owned(), "make".to_owned())]);
    let (mut scripts, mut pending) = (Vec::<Script>::new(), String::new());
    for (part, number) in text.lines().zip(1..) {
        pending.push_str(part);
        if pending.ends_with('\\') {
            pending.pop();
            continue;
        }
        let line = expanded(&without_functions(&std::mem::take(&mut pending)), &variables);
        if line.trim_start().starts_with('#') {
            continue;
        }
        if let Some(script) = scripts.last_mut().filter(|_| line.starts_with(['\t', ' '])) {
            let step = Step::of_recipe(&line);
            script.steps.push(Step { may_fail: step.may_fail || ignores_all, ..step });
        } else if !define(&line, &mut variables) {
            scripts.extend(target(&line, number));
        }
    }
    scripts
}

fn ignores_errors(line: &str) -> bool {
    let has_flag = line.contains(" -i") || line.contains("--ignore-errors");
    line.starts_with(".IGNORE:") || (line.starts_with("MAKEFLAGS") && has_flag)
}

/// Takes note of `NAME = value` or `NAME += value`, and says whether the line is one of those.
fn define(line: &str, variables: &mut FxHashMap<String, String>) -> bool {
    let Some((head, value)) = line.split_once('=') else { return false };
    if head.trim_end_matches(':').contains(':') {
        return false;
    }
    let name = head.trim_end_matches([':', '?', '+', ' ']);
    let earlier = variables.get(name).filter(|_| head.ends_with('+')).map_or("", String::as_str);
    let value =
        format!("{earlier} {}", value.trim()).trim().chars().take(LONGEST_VALUE_CHARS).collect();
    variables.insert(name.to_owned(), value);
    true
}

/// `check: lint test ; echo done` first runs `make lint` and `make test`.
fn target(line: &str, number: u32) -> Option<Script> {
    let (names, rest) = line.split_once(':')?;
    let rest = rest.split('#').next().unwrap_or_default();
    let (needed, recipe) = rest.split_once(';').unwrap_or((rest, ""));
    let mut steps: Vec<_> =
        needed.split_whitespace().map(|it| Step::of_recipe(&format!("make {it}"))).collect();
    steps.push(Step::of_recipe(recipe));
    // `.PHONY` and its like run nothing.
    let name = names.split_whitespace().next().filter(|it| !it.starts_with('.'))?;
    Some(Script { name: name.to_owned(), line: number, steps })
}

/// `$(foreach dir,$(DIRS),go test $(dir);)` is read as one round of its loop, and
/// `$(if $(NAME),-run $(NAME))` as it is when the variable is not set.
fn without_functions(line: &str) -> String {
    let line = with_third_argument(line, "$(foreach ").unwrap_or_else(|| line.to_owned());
    with_third_argument(&line, "$(if ").unwrap_or(line)
}

/// `line`, with the call that starts with `opening` replaced by its third argument, if it has one.
fn with_third_argument(line: &str, opening: &str) -> Option<String> {
    let (head, call) = line.split_once(opening)?;
    let (mut depth, mut commas) = (0, Vec::new());
    for (at, letter) in call.char_indices() {
        match (letter, depth) {
            (')', 0) => {
                let third = commas.get(1).map_or("", |comma| &call[comma + 1..at]);
                return Some([head, third, &call[at + 1..]].concat());
            }
            ('(', _) => depth += 1,
            (')', _) => depth -= 1,
            (',', 0) => commas.push(at),
            _ => {}
        }
    }
    None
}

/// Puts in the value of each `$(NAME)`. One that is not known becomes a variable of the shell's.
fn expanded(line: &str, variables: &FxHashMap<String, String>) -> String {
    let line = with_round_brackets(line, variables);
    let mut parts = line.split("$(");
    let mut result = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once(')') {
            Some((name, rest)) if !result.ends_with('$') => {
                match name.strip_prefix("shell ") {
                    Some(command) => result.push_str(&format!("$({command})")),
                    None => result.push_str(variables.get(name).map_or("$UNKNOWN", String::as_str)),
                }
                result.push_str(rest);
            }
            _ => result.push_str(&format!("$({part}")),
        }
    }
    result.replace("$$", "$")
}

/// `$(NAME)` for each `${NAME}` that is one of the file's `variables`.
fn with_round_brackets(line: &str, variables: &FxHashMap<String, String>) -> String {
    let mut parts = line.split("${");
    let mut result = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once('}').filter(|(name, _)| variables.contains_key(*name)) {
            Some((name, rest)) => result.push_str(&format!("$({name}){rest}")),
            None => result.push_str(&format!("${{{part}")),
        }
    }
    result
}
