//! The checks that need no code: a plan is consistent, and can be met.

use std::collections::BTreeMap;

use arm_core::RepoPath;
use rustc_hash::FxHashSet;

use super::document::{Document, PlannedComponent, PlannedPath, Status};
use crate::{Check, SCHEMA_VERSION, Violation, validate::is_kebab_case};

const fn shape(number: u8, name: &'static str) -> Check {
    Check::new("SHAPE", number, name)
}

pub(super) const FIELDS: Check = shape(0, "fields well-formed");
const PRESENT: Check = shape(1, "components present");
const VERSION: Check = shape(2, "schemaVersion known");
const KEBAB_CASE: Check = shape(3, "ids kebab-case");
const UNIQUE: Check = shape(3, "ids unique");
const STATUS: Check = shape(4, "status valid");
const PATHS: Check = shape(5, "intendedPaths declared");
const RATIONALE: Check = shape(6, "rationale non-empty");
const TITLE: Check = shape(7, "title non-empty");
const RELATIVE: Check = shape(8, "paths repo-relative");
const RESOLVE: Check = shape(9, "connections resolve");
const BIDIRECTIONAL: Check = shape(9, "connections bidirectional");
const SCOPE: Check = shape(10, "scope not self-contradictory");

/// With no limit, the report could be as long as the product of the plan's two lists.
const CONFLICTS_PER_PATH: usize = 10;

pub(super) fn check(plan: &Document) -> Vec<Violation> {
    if plan.components.is_empty() {
        return vec![PRESENT.on_root("`components` is missing or empty")];
    }
    let version = &plan.schema_version;
    let mut violations =
        Vec::from_iter((version != SCHEMA_VERSION).then(|| {
            VERSION.on_root(format_args!("'{version}' is not one of ['{SCHEMA_VERSION}']"))
        }));
    violations.extend(ids(plan));
    violations.extend(plan.components.iter().flat_map(component));
    let scope = plan.out_of_scope.iter().filter_map(misspelling);
    violations.extend(scope.map(|problem| RELATIVE.on_root(format_args!("outOfScope: {problem}"))));
    violations.extend(connections(plan));
    violations.extend(contradictions(plan));
    violations
}

fn ids(plan: &Document) -> impl Iterator<Item = Violation> {
    let mut seen = FxHashSet::default();
    plan.components.iter().flat_map(move |PlannedComponent { id, .. }| {
        let malformed = (!is_kebab_case(id)).then(|| KEBAB_CASE.on(id, "id is not kebab-case"));
        malformed.into_iter().chain((!seen.insert(id)).then(|| UNIQUE.on(id, "id is duplicated")))
    })
}

fn component(component: &PlannedComponent) -> impl Iterator<Item = Violation> {
    let PlannedComponent { id, title, status, intended_paths, .. } = component;
    let fields = [
        component.status().is_none().then(|| {
            let known = Status::ALL.map(Status::name).join("', '");
            STATUS.on(id, format_args!("status '{status}' is not one of ['{known}']"))
        }),
        component.paths().next().is_none().then(|| {
            PATHS.on(
                id,
                "declares no directories and no files, so nothing about it can ever be verified",
            )
        }),
        (intended_paths.rationale.trim().is_empty())
            .then(|| RATIONALE.on(id, "intendedPaths.rationale is empty")),
        title.trim().is_empty().then(|| TITLE.on(id, "title is empty")),
    ];
    let paths = component.paths().filter_map(|(_, path)| Some(RELATIVE.on(id, misspelling(path)?)));
    fields.into_iter().flatten().chain(paths)
}

fn misspelling(path: &PlannedPath) -> Option<String> {
    path.resolve().err().map(|problem| format!("'{}' {problem}", path.0))
}

fn connections(plan: &Document) -> Vec<Violation> {
    let arrows =
        || plan.components.iter().flat_map(|from| from.connections.iter().map(|to| (&from.id, to)));
    let ids: FxHashSet<_> = plan.components.iter().map(|component| &component.id).collect();
    let declared: FxHashSet<_> = arrows().collect();
    let problem = |(from, to): (&String, &String)| match to {
        _ if to == from => Some(RESOLVE.on(from, "connects to itself")),
        _ if !ids.contains(to) => Some(
            RESOLVE.on(from, format_args!("connects to '{to}', which is not a declared component")),
        ),
        _ if declared.contains(&(to, from)) => None,
        _ => Some(
            BIDIRECTIONAL
                .on(from, format_args!("connects to '{to}' but '{to}' does not connect back")),
        ),
    };
    arrows().filter_map(problem).collect()
}

/// A declared path at, under or over a path that is out of scope.
fn contradictions(plan: &Document) -> Vec<Violation> {
    // With a final slash, the paths at or below a directory are those that start with it.
    let key = |path: &str| if path.is_empty() { String::new() } else { format!("{path}/") };
    let scope: BTreeMap<String, &PlannedPath> = (plan.out_of_scope.iter())
        .filter_map(|entry| Some((key(entry.resolve().ok()?.as_str()), entry)))
        .collect();
    let conflicts = |path: RepoPath| -> Vec<&PlannedPath> {
        let over = path.ancestors().skip(1).filter_map(|above| scope.get(&key(above)));
        let start = key(path.as_str());
        let under = scope.range(start.clone()..).take_while(|(other, _)| other.starts_with(&start));
        over.chain(under.map(|(_, entry)| entry)).take(CONFLICTS_PER_PATH).copied().collect()
    };
    let mut violations = Vec::new();
    for component in &plan.components {
        for (_, path @ PlannedPath(declared)) in component.paths() {
            for PlannedPath(entry) in path.resolve().map(conflicts).unwrap_or_default() {
                let problem =
                    format_args!("declares '{declared}' while outOfScope lists '{entry}'");
                violations.push(SCOPE.on(&component.id, problem));
            }
        }
    }
    violations
}
