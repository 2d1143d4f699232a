//! Which component a path belongs to.

use arm_core::RepoPath;
use rustc_hash::FxHashMap;

use crate::{Component, GlobError, Ignore, Index, project::is_in_arch_dir};

/// The claims of an index, arranged so that a lookup costs one probe per level of the path.
#[derive(Debug)]
pub struct Ownership<'a> {
    claims: FxHashMap<&'a str, Claim<'a>>,
    ignore: Ignore,
}

/// A claimed path and the components that claim it.
#[derive(Debug, Clone)]
pub struct Claim<'a> {
    /// The path as claimed.
    pub path: &'a RepoPath,
    /// The component that claims it as primary.
    pub primary: Option<&'a Component>,
    /// The components that claim it as shared, in the order of the index.
    pub shared: Vec<&'a Component>,
}

impl<'a> Ownership<'a> {
    /// Arranges the claims of `index`.
    pub fn new(index: &'a Index) -> Result<Self, GlobError> {
        let mut claims = FxHashMap::default();
        let unclaimed = |path| Claim { path, primary: None, shared: Vec::new() };
        for component in &index.components {
            for path in component.primary().paths() {
                let claim = claims.entry(path.as_str()).or_insert_with(|| unclaimed(path));
                claim.primary.get_or_insert(component);
            }
            for path in component.shared().into_iter().flat_map(|tier| tier.paths()) {
                let claim = claims.entry(path.as_str()).or_insert_with(|| unclaimed(path));
                if !claim.shared.last().is_some_and(|last| std::ptr::eq(*last, component)) {
                    claim.shared.push(component);
                }
            }
        }
        Ok(Self { claims, ignore: Ignore::new(&index.ignore)? })
    }

    /// The claims that cover `path`, the most specific first.
    pub fn claims(&self, path: &RepoPath) -> impl Iterator<Item = &Claim<'a>> {
        path.ancestors().filter_map(|ancestor| self.claims.get(ancestor))
    }

    /// The component with the most specific primary claim on `path`.
    pub fn owner(&self, path: &RepoPath) -> Option<&'a Component> {
        self.claims(path).find_map(|claim| claim.primary)
    }

    /// Whether the file is in `.arch/` or matches the index's `ignore`, claimed or not.
    pub fn is_ignored(&self, file: &RepoPath) -> bool {
        is_in_arch_dir(file) || self.ignore.matches(file)
    }

    /// Whether the index has nothing to say about the file: no claim and no `ignore` covers it.
    pub fn is_unclaimed(&self, file: &RepoPath) -> bool {
        self.claims(file).next().is_none() && !self.is_ignored(file)
    }
}
