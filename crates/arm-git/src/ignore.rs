//! What git ignores.

use std::path::Path;

use gix::{
    index::{State, entry::Mode},
    worktree::stack::state::ignore::Source,
};

use crate::{Repository, Result, error::Context};

/// The `.gitignore` files on disk, `info/exclude` and the user's own list.
///
/// Each file is read when first needed, so it is fastest to ask about neighbours together.
pub struct IgnoreRules<'repo>(gix::AttributeStack<'repo>);

impl IgnoreRules<'_> {
    /// Whether a rule matches `path`, from the top of the worktree, or a directory above it.
    /// Git applies the rules to untracked paths only.
    pub fn matches(&mut self, path: impl AsRef<Path>, is_directory: bool) -> Result<bool> {
        let path = path.as_ref();
        if path.as_os_str().is_empty() {
            return Ok(false);
        }
        let found = self.0.at_path(path, Some(if is_directory { Mode::DIR } else { Mode::FILE }));
        let action = format_args!("tell whether git ignores {}", path.display());
        Ok(found.context(action)?.is_excluded())
    }
}

impl Repository {
    /// The rules by which git ignores files in this worktree.
    pub fn ignore_rules(&self) -> Result<IgnoreRules<'_>> {
        self.ignore_rules_with(&State::new(self.git.object_hash()))
    }

    /// Also the rules of the `.gitignore` files that a sparse checkout leaves in `index`.
    pub(crate) fn ignore_rules_with(&self, index: &State) -> Result<IgnoreRules<'_>> {
        let rules = self.git.excludes(index, None, Source::WorktreeThenIdMappingIfNotSkipped);
        Ok(IgnoreRules(rules.context("read git's ignore rules")?))
    }
}
