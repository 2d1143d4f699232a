//! Selectors that match nothing, whose rule would pass only because it has nothing to check.

use std::fmt;

use arm_core::RepoPath;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Result, RuleKind, Selection, Selector,
    code_graph::{CodeGraph, Name},
    judge::selection::Matcher,
    sorted_paths,
};

/// A selector that matches nothing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct UnmatchedSelector {
    /// The position of its rule in the index's `rules`, from 0.
    pub rule_position: usize,
    /// The selector.
    pub selector: Selector,
}

/// Whether it is a fault for a glob or a package to match nothing.
#[derive(Clone, Copy, PartialEq)]
enum Absence {
    Fault,
    /// The rule may be all that keeps it out of the repository.
    Expected,
}

pub(super) fn unmatched(
    graph: &CodeGraph<'_>,
    files: &[RepoPath],
) -> Result<Vec<UnmatchedSelector>> {
    let mut unmatched = Vec::new();
    for (rule_position, rule) in graph.index.rules.iter().enumerate() {
        for (selection, absence) in selections(&rule.kind) {
            for selector in selection.as_slice() {
                let matcher = Matcher::new(graph.index, &graph.ownership, selector)?;
                let is_mistaken = matcher.is_bare_word() || is_of_own_package(selector, graph);
                if absence == Absence::Expected && !is_mistaken {
                    continue;
                }
                let packages = graph.outside.iter().map(|it| Name::Package(it.package));
                let mut names = files.iter().map(Name::Path).chain(packages);
                let has_code = matcher
                    .claimed_paths(graph)
                    .iter()
                    .any(|path| sorted_paths::holds(files, path));
                if !has_code && !names.any(|name| matcher.matches_name(name)) {
                    unmatched.push(UnmatchedSelector { rule_position, selector: selector.clone() });
                }
            }
        }
    }
    Ok(unmatched)
}

/// `package:@shop/cart`, in the workspace that has `@shop/cart`. Its imports lead to files.
fn is_of_own_package(selector: &Selector, graph: &CodeGraph<'_>) -> bool {
    let rest = |own: &str| selector.package()?.strip_prefix(own);
    let mut rests = graph.imports.packages.iter().filter_map(|package| rest(&package.name));
    rests.any(|it| it.is_empty() || it.starts_with(['/', ':']))
}

/// An exception that matches nothing lifts nothing, so those are left out.
fn selections(kind: &RuleKind) -> Vec<(&Selection, Absence)> {
    match kind {
        RuleKind::Layers { layers } => layers.iter().map(|it| (it, Absence::Fault)).collect(),
        RuleKind::Deny { from, deny } => vec![(from, Absence::Fault), (deny, Absence::Expected)],
        RuleKind::Only { to, only } => vec![(to, Absence::Fault), (only, Absence::Fault)],
        RuleKind::Independent { independent: peers } | RuleKind::Acyclic { acyclic: peers } => {
            vec![(peers, Absence::Fault)]
        }
    }
}

impl fmt::Display for UnmatchedSelector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rule_position, selector } = self;
        if selector.package().is_some() {
            return write!(
                f,
                "rules[{rule_position}]: '{selector}' matches no import from outside the repository; \
                 name a package of its own by id or by path"
            );
        }
        write!(
            f,
            "rules[{rule_position}]: '{selector}' matches no file, by id or by path, so the rule cannot \
             hold as written; mend or remove it"
        )
    }
}
