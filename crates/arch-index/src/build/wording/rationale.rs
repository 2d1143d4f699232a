//! Why a component has its paths.

use arm_core::RepoPath;

use crate::build::{
    synthesis::{Shape, Unit},
    words,
};

const PACKAGE: &str = "The package at ";
const MODULE: &str = "The module at ";
const OTHERS: &str = ", with ";

/// The rationale for a group of units, its anchor first.
pub(crate) fn of(members: &[&Unit]) -> String {
    let Some((anchor, others)) = members.split_first() else { return String::new() };
    let path = &anchor.path;
    let start = match &anchor.shape {
        Shape::Package => format!("{PACKAGE}{path}"),
        Shape::Loose if path.is_root() => "The source files at the root".to_owned(),
        Shape::Loose => format!("The source files directly in {path}"),
        Shape::Named { name, .. } => format!("The paths that the source lists under {name}"),
        Shape::Directory | Shape::Module | Shape::Kept { .. } => format!("{MODULE}{path}"),
    };
    match others.len() {
        0 => format!("{start}."),
        count => {
            let others = words::count(count, "smaller part");
            format!("{start}{OTHERS}{others} that imports, names or place tie most closely to it.")
        }
    }
}

/// The package or module that a component was named after, if a build wrote its rationale.
pub(crate) fn anchor(rationale: &str) -> Option<RepoPath> {
    let rest = rationale.strip_prefix(PACKAGE).or_else(|| rationale.strip_prefix(MODULE))?;
    let path = rest.rsplit_once(OTHERS).map(|(path, _)| path).or_else(|| rest.strip_suffix('.'))?;
    RepoPath::root().join(path)
}
