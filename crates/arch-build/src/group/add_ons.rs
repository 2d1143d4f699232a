//! Packages that are one of a kind with many others.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    Part,
    limits::MAX_COMPONENTS,
    survey::Survey,
    ties::{PartId, Ties},
    words,
};

/// A package has add-ons if it has this share of the code, which none of them has,
const BASE_SHARE: f64 = 0.1;
/// and is the main dependency of this many.
const MIN_ADD_ONS: usize = 6;

/// The many small packages around one large one, such as its adapters for a dozen frameworks, each
/// with that base.
pub(super) struct AddOns(BTreeMap<PartId, PartId>);

impl AddOns {
    /// Whether to name `parts` and not the other add-ons would be arbitrary. A group is more than
    /// that, unless it is small and named after the base, as `web-store` is after `store-core`.
    pub(super) fn are_some_of_many(&self, all: &[Part<'_>], parts: &[PartId]) -> bool {
        let Some(&base) = self.0.get(&parts[0]) else { return false };
        let [ours, theirs] = [parts[0], base].map(|id| words::split(&all[id].name));
        let is_named_after_it = ours.iter().any(|word| theirs.contains(word));
        // The maintainers themselves set apart those in `store-drivers/`.
        let directory = all[parts[0]].container();
        let is_set_apart =
            || (0..all.len()).all(|id| (all[id].container() == directory) == parts.contains(&id));
        parts.len() == 1 || parts.len() < MIN_ADD_ONS && is_named_after_it && !is_set_apart()
    }

    pub(super) fn find(survey: &Survey<'_>, parts: &[Part<'_>], ties: &Ties) -> Self {
        // Where each part can be a component, none is chosen over another.
        if parts.len() <= MAX_COMPONENTS {
            return Self(BTreeMap::new());
        }
        let is_base = |id: PartId| survey.share(parts[id].weight) >= BASE_SHARE;
        let mut by_base = BTreeMap::<PartId, BTreeSet<PartId>>::new();
        for (id, part) in parts.iter().enumerate() {
            let most_used = ties.uses[id].iter().max_by_key(|(_, imports)| **imports);
            if let Some((&base, _)) = most_used
                && part.package.is_some()
                && is_base(base)
                && !is_base(id)
            {
                by_base.entry(base).or_default().insert(id);
            }
        }
        let mut found = BTreeMap::new();
        for (&base, peers) in by_base.iter().filter(|(_, peers)| peers.len() >= MIN_ADD_ONS) {
            // One that puts several others together is an application.
            for &id in peers {
                let used = ties.uses[id].keys().filter(|it| peers.contains(it));
                found.extend((used.count() <= 1).then_some((id, base)));
            }
        }
        Self(found)
    }
}
