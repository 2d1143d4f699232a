//! When the condition of a skip, of an `if` or of a build flag holds.

mod build_flags;
mod constants;
mod places;
mod systems;
mod when;

pub(crate) use self::{
    build_flags::when_configured,
    constants::truth,
    places::{is_an_excuse, names_a_place, when_by_name},
    systems::{COMMON_SYSTEMS, common_systems_in, is_rare_system},
    when::When,
};
use crate::{
    bindings::Bindings,
    syntax::{Kind, Node},
};

/// When `condition` has the value `wanted`.
pub(crate) fn when<'a>(condition: &'a Node<'a>, wanted: bool, bindings: &Bindings<'a>) -> When {
    if systems::is_so_everywhere(condition, wanted) {
        return When::Always;
    }
    match (condition.kind, condition.operator, &condition.children[..]) {
        (Kind::Not, _, [inner]) => when(inner, !wanted, bindings),
        (Kind::Binary, operator @ ("and" | "&&" | "or" | "||"), [left, right]) => {
            let [left, right] = [left, right].map(|side| when(side, wanted, bindings));
            let needs_both = matches!(operator, "and" | "&&") == wanted;
            if needs_both { left.min(right) } else { left.max(right) }
        }
        _ => match truth(condition).or_else(|| constants::truth_of_flag(condition, bindings)) {
            Some(value) if value == wanted => When::Always,
            Some(_) => When::Never,
            None => places::when_undecided(condition, wanted, bindings),
        },
    }
}

/// When a skip with this condition and this reason takes effect.
pub(crate) fn when_skipped<'a>(
    condition: &'a Node<'a>,
    wanted: bool,
    reason: &str,
    bindings: &Bindings<'a>,
) -> When {
    match when(condition, wanted, bindings) {
        When::Sometimes
            if places::is_probe(condition, bindings) && places::names_a_lack(reason) =>
        {
            When::WithoutSupport
        }
        when => when,
    }
}
