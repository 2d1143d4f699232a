//! Checks 10 to 12: titles name what exists and what it does, and every claim has its reason.

use super::{Findings, check};
use crate::{Check, Component, Index, Violation};

const WISHFUL: Check = check(10, "no negative or wishful titles");
const INFRASTRUCTURE: Check = check(11, "no pure-infrastructure titles");
const RATIONALES: Check = check(12, "every rationale non-empty");

#[rustfmt::skip]
const WISHFUL_WORDS: &[&str] = &[
    "recommended", "proposed", "planned", "future", "should", "todo", "tbd", "suggested",
    "potential", "ideal", "missing", "desired", "target-state", "to-be", "wanted", "eventual",
];

#[rustfmt::skip]
const INFRASTRUCTURE_WORDS: &[&str] = &[
    "static assets", "config files", "configuration files", "build system", "ci/cd", "ci cd", "cicd",
    "logging", "monitoring", "observability", "dockerfile", "environment variables", "env vars",
    "linting", "package manifest", "dependencies", "node_modules", "gitignore", "boilerplate",
    "scaffolding", "misc", "miscellaneous", "utils", "utilities",
];

/// A word or phrase for which check 10 or 11 would refuse `title`.
pub fn banned_word(title: &str) -> Option<&'static str> {
    first_of(WISHFUL_WORDS, title).or_else(|| first_of(INFRASTRUCTURE_WORDS, title))
}

pub(super) fn wishful_titles(index: &Index) -> Findings {
    titles(index, WISHFUL, |Component { id, title, .. }| {
        let word = first_of(WISHFUL_WORDS, title)?;
        let reason = "the index is reverse-only and must describe what exists";
        Some(WISHFUL.on(id, format_args!("title '{title}' contains '{word}'; {reason}")))
    })
}

pub(super) fn infrastructure_titles(index: &Index) -> Findings {
    titles(index, INFRASTRUCTURE, |Component { id, title, .. }| {
        let word = first_of(INFRASTRUCTURE_WORDS, title)?;
        let reason = "which names files rather than a business capability";
        Some(INFRASTRUCTURE.on(id, format_args!("title contains '{word}', {reason}")))
    })
}

pub(super) fn rationales(index: &Index) -> Findings {
    let (mut violations, mut total) = (Vec::new(), 0);
    for component in &index.components {
        // A component with no primary tier at all is for check 4.
        let primary = Some(component.primary()).filter(|tier| **tier != Default::default());
        for (name, tier) in [("primary", primary), ("shared", component.shared())] {
            total += usize::from(tier.is_some());
            if tier.is_some_and(|tier| tier.rationale.trim().is_empty()) {
                let problem = format_args!("codeOwnership.{name}.rationale is empty");
                violations.push(RATIONALES.on(&component.id, problem));
            }
        }
    }
    let detail = format!("{}/{total}", total - violations.len());
    Findings { check: RATIONALES, violations, detail }
}

fn titles(index: &Index, check: Check, judge: fn(&Component) -> Option<Violation>) -> Findings {
    let violations: Vec<_> = index.components.iter().filter_map(judge).collect();
    Findings { check, detail: format!("{} matches", violations.len()), violations }
}

/// The first of `phrases` that `title` has as whole words, whatever its case and spacing.
fn first_of(phrases: &[&'static str], title: &str) -> Option<&'static str> {
    let title = title.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    phrases.iter().copied().find(|phrase| {
        title.match_indices(phrase).any(|(at, _)| {
            !title[..at].ends_with(is_in_word)
                && !title[at + phrase.len()..].starts_with(is_in_word)
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_words_are_banned() {
        for (title, word) in [
            ("Blogging Platform API", None),
            ("Miscount Detector", None),
            ("Überfuture Engine", None),
            ("Blogging and LOGGING", Some("logging")),
            ("Static\u{a0} Assets", Some("static assets")),
            ("Orders (to-be)", Some("to-be")),
            ("CI/CD Pipeline", Some("ci/cd")),
        ] {
            assert_eq!(banned_word(title), word, "{title}");
        }
    }
}
