//! The rules that no longer hold in full. It goes by their text, so one that is reworded counts.

use crate::{Rule, RuleKind, Selection};

/// A line for each of the `old` rules that none of the `new` ones covers.
pub(super) fn find<'r>(old: &'r [Rule], new: &'r [Rule]) -> impl Iterator<Item = String> {
    old.iter().filter(|rule| !new.iter().any(|other| covers(other, rule))).map(|rule| {
        let changed = new.iter().filter(|other| !old.contains(other) && likeness(other, rule) > 0);
        match changed.max_by_key(|other| likeness(other, rule)) {
            Some(successor) => format!("the rule \"{rule}\" became \"{successor}\""),
            None => format!("the rule \"{rule}\" is gone"),
        }
    })
}

/// Whether `new` forbids all that `old` does.
fn covers(new: &Rule, old: &Rule) -> bool {
    let options_hold = (new.indirect || !old.indirect)
        && (old.allow_types || !new.allow_types)
        && (old.allow_dynamic || !new.allow_dynamic)
        && (new.include_ignored || !old.include_ignored)
        && new.except.iter().all(|exception| old.except.contains(exception));
    options_hold && kind_covers(&new.kind, &old.kind)
}

fn kind_covers(new: &RuleKind, old: &RuleKind) -> bool {
    use RuleKind::{Acyclic, Deny, Independent, Layers, Only};
    match (new, old) {
        (Layers { layers: new }, Layers { layers: old }) => {
            let mut remaining = new.iter();
            old.iter()
                .all(|layer| remaining.any(|other| other == layer || is_longer_list(other, layer)))
        }
        (Deny { from, deny }, Deny { from: old_from, deny: old_deny }) => {
            includes(from, old_from) && includes(deny, old_deny)
        }
        (Only { to, only }, Only { to: old_to, only: old_only }) => {
            includes(to, old_to) && includes(old_only, only)
        }
        (Independent { independent: new }, Independent { independent: old })
        | (Acyclic { acyclic: new }, Acyclic { acyclic: old }) => {
            // A sole id or directory stands for what is in it, and in a list for itself.
            let is_sole = matches!(old.as_slice(), [sole] if !sole.as_str().contains('*'));
            includes(new, old) && (!is_sole || includes(old, new))
        }
        _ => false,
    }
}

fn includes(larger: &Selection, smaller: &Selection) -> bool {
    smaller.as_slice().iter().all(|selector| larger.as_slice().contains(selector))
}

fn is_longer_list(new: &Selection, old: &Selection) -> bool {
    matches!(new, Selection::Many(_)) && includes(new, old)
}

/// How many selectors two rules of one kind have in the same places.
fn likeness(new: &Rule, old: &Rule) -> usize {
    if std::mem::discriminant(&new.kind) != std::mem::discriminant(&old.kind) {
        return 0;
    }
    let mut common = 0;
    for (new, old) in new.kind.selections().into_iter().zip(old.kind.selections()) {
        common +=
            old.as_slice().iter().filter(|selector| new.as_slice().contains(selector)).count();
    }
    common
}
