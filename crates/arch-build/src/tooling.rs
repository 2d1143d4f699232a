//! The parts that nothing in the product leads to, whatever they are called.
//!
//! Only a first map sets them aside. Later, a file that nothing imports may just be new.

use crate::{
    Hint, Part,
    limits::SLIGHT_SHARE,
    survey::Survey,
    ties::{PartId, Ties},
};

/// A Go program with a larger share of the code may be the product, even in `internal/`.
const MAX_INTERNAL_PROGRAM_SHARE: f64 = 0.03;

/// The maintainers' own tools among the top-level `parts`. What one of the `hints` names is none.
pub(crate) fn among<'a>(survey: &Survey<'a>, parts: &[Part<'a>], hints: &[Hint]) -> Vec<Part<'a>> {
    let ties = Ties::between(survey, parts);
    let is_at_root = |part: &&Part<'_>| part.directory.is_none() && part.container().is_empty();
    let root_share = survey.share(parts.iter().filter(is_at_root).map(Part::weight).sum());
    let is_tool = |id: PartId| {
        let part = &parts[id];
        let share = survey.share(part.weight);
        let is_entry_point = part.has_program_name() || part.is_front(survey);
        let mut hinted = hints.iter().flat_map(|hint| &hint.paths);
        let is_hinted =
            hinted.any(|it| part.paths().any(|own| own.contains(it) || it.contains(own)));
        if !ties.users[id].is_empty() || is_entry_point || is_hinted {
            return false;
        }
        // `release.py` beside the sources, or an unpublished crate that writes some of them.
        let stands_alone = ties.uses[id].is_empty()
            && share < SLIGHT_SHARE
            && match part.package {
                Some(package) => package.is_private,
                None => is_at_root(&part) && root_share < SLIGHT_SHARE,
            };
        // No other Go module can import `internal/generators`, so it is run by hand.
        let is_internal_program = survey.main_family(&part.files) == "go"
            && part.container() == "internal"
            && share < MAX_INTERNAL_PROGRAM_SHARE;
        stands_alone || is_internal_program
    };
    (0..parts.len()).filter(|&id| is_tool(id)).map(|id| parts[id].clone()).collect()
}
