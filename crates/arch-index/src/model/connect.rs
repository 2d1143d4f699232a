//! Letting one component import more, and nothing else that it could not before.

use arm_core::RepoPath;

use super::{Component, Id, Index, PathKind, Tier, label_key};

impl Index {
    /// Lets the component `from` import the primary code of `to`, and connects the two if need be.
    pub fn allow_component(&mut self, from: &Id, to: &Id) {
        self.connect(from, to);
        if let Some(allowed) = self.component_mut(from).and_then(|it| it.depends_on.as_mut()) {
            insert_sorted(allowed, to);
        }
    }

    /// Connects two components, and lets neither import the other for that.
    pub(crate) fn connect(&mut self, one: &Id, other: &Id) {
        for (one, other) in [(one, other), (other, one)] {
            if let Some(component) = self.component_mut(one).filter(|it| !it.connects_to(other)) {
                // With no `dependsOn` it may import any connection, the new one included.
                component.depends_on.get_or_insert_with(|| component.connections.clone());
                insert_sorted(&mut component.connections, other);
            }
        }
    }

    /// Ends the connection of two components, with its labels and evidence.
    pub fn disconnect(&mut self, one: &Id, other: &Id) {
        for (from, to) in [(one, other), (other, one)] {
            if let Some(Component { connections, depends_on, .. }) = self.component_mut(from) {
                connections.retain(|id| id != to);
                depends_on.iter_mut().for_each(|allowed| allowed.retain(|id| id != to));
            }
            self.connection_labels.shift_remove(&label_key(from, to));
            self.connection_evidence.shift_remove(&label_key(from, to));
        }
    }

    /// Adds `path` to the shared paths of the component `id`.
    pub fn share(&mut self, id: &Id, kind: PathKind, path: &RepoPath) {
        let Some(component) = self.component_mut(id) else { return };
        let blank = || Tier::new(Vec::new(), Vec::new(), "It may import this code, as others do.");
        component.code_ownership.shared.get_or_insert_with(blank).claim(kind, path);
    }

    /// The component with this id, to change.
    pub fn component_mut(&mut self, id: &str) -> Option<&mut Component> {
        self.components.iter_mut().find(|component| component.id == id)
    }
}

impl Tier {
    /// Adds `path` unless it is there, and keeps a sorted list sorted.
    pub fn claim(&mut self, kind: PathKind, path: &RepoPath) {
        let paths = match kind {
            PathKind::Directory => &mut self.directories,
            PathKind::File => &mut self.files,
        };
        insert_sorted(paths, path);
    }
}

/// Adds `item` before the first greater one, unless it is there.
pub(crate) fn insert_sorted<T: Ord + Clone>(list: &mut Vec<T>, item: &T) {
    if !list.contains(item) {
        list.insert(list.iter().position(|other| other > item).unwrap_or(list.len()), item.clone());
    }
}
