//! Packages that are one of a kind with many others.

use std::collections::{BTreeMap, BTreeSet};

use super::Layers;
use crate::ties::PartId;

/// A package has add-ons if it has this share of the code, which none of them has,
const BASE_SHARE: f64 = 0.1;
/// and is the main dependency of this many.
const MIN_ADD_ONS: usize = 6;

/// The many small packages around one large one, such as its adapters for a dozen frameworks.
#[derive(Default)]
pub(super) struct AddOns(BTreeSet<PartId>);

impl AddOns {
    /// Whether to name `parts` and not the other add-ons would be arbitrary.
    pub(super) fn are_some_of_many(&self, parts: &[PartId]) -> bool {
        self.0.contains(&parts[0]) && parts.len() < MIN_ADD_ONS
    }

    pub(super) fn find(layers: &Layers<'_, '_>) -> Self {
        let is_base = |id: PartId| layers.share(&[id]) >= BASE_SHARE;
        let mut by_base = BTreeMap::<PartId, BTreeSet<PartId>>::new();
        for (id, part) in layers.parts.iter().enumerate() {
            let most_used = layers.ties.uses[id].iter().max_by_key(|(_, imports)| **imports);
            if let Some((&base, _)) = most_used
                && part.package.is_some()
                && is_base(base)
                && !is_base(id)
            {
                by_base.entry(base).or_default().insert(id);
            }
        }
        let mut found = BTreeSet::new();
        for peers in by_base.values().filter(|peers| peers.len() >= MIN_ADD_ONS) {
            // One that puts several others together is an application.
            for &id in peers {
                let used = layers.ties.uses[id].keys().filter(|it| peers.contains(it));
                found.extend((used.count() <= 1).then_some(id));
            }
        }
        Self(found)
    }
}
