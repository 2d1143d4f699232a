//! Putting what `arch-build` proposes into an index.
//!
//! A name selects the same code wherever it can. So a component of one part has that part's name as
//! its id, and the part has `-code` after it. A component of several yields its name to the part of
//! that name, and has `-group` after it.

use arch_build::Proposal;

use super::{code::Code, ids::Ids};
use crate::{Component, Id, Index, Part, Tier, banned_word};

const RATIONALE: &str = "The code that its title and purpose name.";

pub(super) fn is_valid_title(title: &str) -> bool {
    banned_word(title).is_none()
}

/// Fills an index that has no components.
pub(super) fn add_proposal(code: &Code<'_>, index: &mut Index, proposal: &Proposal<'_>) {
    let mut ids = Ids::of(code, index);
    let mut component_ids = Vec::new();
    for component in &proposal.components {
        component_ids
            .push((component.parts.len() == 1).then(|| ids.take(&component.name, "group")));
    }
    let members = proposal.components.iter().flat_map(|component| &component.parts);
    let top_level: Vec<_> = members.chain(proposal.shared.iter().map(|it| &it.part)).collect();
    let mut parts = to_parts(&mut ids, &top_level).into_iter();

    for (proposed, id) in proposal.components.iter().zip(component_ids) {
        let id = id.unwrap_or_else(|| ids.take(&proposed.name, "group"));
        let mut component = to_component(code, id, proposed);
        component.parts.extend(parts.by_ref().take(proposed.parts.len()));
        component.parts.sort_by(|one, other| one.paths.cmp(&other.paths));
        index.components.push(component);
    }
    index.parts.extend(parts);
    for path in proposal.tooling.iter().flat_map(arch_build::Part::paths) {
        index.ignore.push(code.glob_for(path));
    }
    for shared in &proposal.shared {
        for &user in &shared.users {
            let id = index.components[user].id.clone();
            shared.part.paths().for_each(|path| index.share(&id, code.kind_of(path), path));
        }
    }
}

/// A component with the proposed wording and paths, and as yet no parts and no connections.
pub(super) fn to_component(
    code: &Code<'_>,
    id: Id,
    proposed: &arch_build::Component<'_>,
) -> Component {
    let mut primary = Tier::new(Vec::new(), Vec::new(), RATIONALE);
    for path in proposed.parts.iter().flat_map(arch_build::Part::paths) {
        primary.claim(code.kind_of(path), path);
    }
    let mut component = Component::new(id, &proposed.title, &proposed.purpose, primary);
    component.depends_on = Some(Vec::new());
    component
}

/// Top-level parts take their ids first, so that the package `hir-def` keeps its name even if
/// `hir` has a directory `def`.
pub(super) fn to_parts(ids: &mut Ids, top_level: &[&arch_build::Part<'_>]) -> Vec<Part> {
    let mut parts: Vec<_> =
        top_level.iter().map(|it| bare(ids.take(&it.name, "code"), it)).collect();
    for (part, proposed) in parts.iter_mut().zip(top_level) {
        part.parts = inner_parts(ids, &proposed.name, proposed);
    }
    parts
}

/// An inner part's id follows its parent's: `store-rows`, and `store-files` for the loose files.
pub(super) fn inner_parts(ids: &mut Ids, prefix: &str, parent: &arch_build::Part<'_>) -> Vec<Part> {
    let mut parts = Vec::new();
    for proposed in &parent.parts {
        let name = if proposed.name.is_empty() { "files" } else { &proposed.name };
        let name = format!("{prefix}-{name}");
        let mut part = bare(ids.take(&name, "code"), proposed);
        part.parts = inner_parts(ids, &name, proposed);
        parts.push(part);
    }
    parts
}

fn bare(id: Id, proposed: &arch_build::Part<'_>) -> Part {
    Part::new(id, proposed.purpose.clone().unwrap_or_default(), proposed.paths().cloned().collect())
}
