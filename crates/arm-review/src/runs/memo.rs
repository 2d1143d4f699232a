//! Remembering answers. Agents repeat their commands, and parsing one is slow.

use std::{cell::RefCell, collections::HashMap, hash::Hash};

/// With this many answers it starts afresh, so a log of distinct lines takes little memory.
const CAPACITY: usize = 4096;

pub(super) struct Memo<K, V>(RefCell<HashMap<K, V>>);

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub(super) fn new() -> Self {
        Self(RefCell::default())
    }

    pub(super) fn get(&self, key: K, work_out: impl FnOnce(&K) -> V) -> V {
        let mut known = self.0.borrow_mut();
        if known.len() == CAPACITY {
            known.clear();
        }
        known.entry(key).or_insert_with_key(work_out).clone()
    }
}
