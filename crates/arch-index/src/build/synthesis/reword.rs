//! New words for a component that has lost the code that it was named after.

use std::{cmp::Reverse, collections::BTreeSet};

use arm_core::RepoPath;

use super::divide::divide;
use crate::{
    Component, Index, Ownership, Result,
    build::{
        Notice,
        survey::{Survey, stem},
        wording::{Ties, Wording, rationale},
    },
};

/// Describes such components of `index` by what they have left. `before` is the index as it was
/// before dead paths were dropped. Ids stay, and so does a title that someone chose.
pub(crate) fn reword(
    survey: &Survey<'_>,
    before: &Index,
    index: &mut Index,
) -> Result<Vec<Notice>> {
    let wording = Wording::new(survey);
    let mut notices = Vec::new();
    for at in 0..index.components.len() {
        let component = &index.components[at];
        let lost = before.component(&component.id).and_then(|old| lost_anchor(old, component));
        let Some(lost) = lost.filter(|it| wording.is_named_after(&component.title, it)) else {
            continue;
        };
        let ownership = Ownership::new(index)?;
        let is_own = |file: &usize| {
            let claim = ownership.claims(&survey.files[*file].path).next();
            claim.and_then(|it| it.primary).is_some_and(|owner| owner.id == component.id)
        };
        let files: Vec<_> = (0..survey.files.len()).filter(is_own).collect();
        let mut units = divide(survey, &[], &files, &BTreeSet::new());
        units.sort_by_key(|unit| (unit.is_helper(), Reverse(unit.weight)));
        let members = Vec::from_iter(&units);
        if !members.is_empty() {
            let (_, title) = wording.name(&members, &index.components);
            let component = &mut index.components[at];
            component.title.clone_from(&title);
            component.purpose = wording.purpose(&members, &Ties::default());
            component.code_ownership.primary.rationale = rationale::of(&members);
            notices.push(Notice::Reworded { id: component.id.clone(), title, lost });
        }
    }
    Ok(notices)
}

/// The path that a build named the component after, if it was deleted and not moved.
fn lost_anchor(old: &Component, new: &Component) -> Option<RepoPath> {
    let anchor = rationale::anchor(&old.primary().rationale)?;
    let is_anchor = |path: &RepoPath| {
        *path == anchor || (path.parent() == anchor.parent() && stem(path.name()) == anchor.name())
    };
    let is_minor = |path| !is_anchor(path) && old.primary().paths().any(|known| known == path);
    (old.primary().paths().any(is_anchor) && new.primary().paths().all(is_minor)).then_some(anchor)
}
