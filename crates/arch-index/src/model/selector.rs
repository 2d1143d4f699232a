//! How a rule names code.

use std::{fmt, slice};

use arm_core::RepoPath;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{GlobError, Index, ignore};

/// The id of a component or part, a path glob from the root, or `package:NAME` for a third-party
/// or standard module.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Selector(String);

/// One selector, or a list of them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Selection {
    /// Written alone.
    One(Selector),
    /// Written as a list, which is not empty.
    Many(Vec<Selector>),
}

impl Selector {
    pub(crate) const PACKAGE_PREFIX: &str = "package:";

    /// The selector as it is written.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The name after `package:`, if it is that kind.
    pub fn package(&self) -> Option<&str> {
        self.0.strip_prefix(Self::PACKAGE_PREFIX)
    }

    /// Whether it is a path or a glob: no package, and no id of `index`.
    pub(crate) fn is_of_paths(&self, index: &Index) -> bool {
        self.package().is_none() && index.ids().all(|id| id != self.as_str())
    }
}

/// The path before the first wildcard of `glob`, and the rest: `src/features` and `/*`.
pub(crate) fn split_at_wildcard(glob: &str) -> Option<(RepoPath, &str)> {
    let end = match glob.find(['*', '?', '[', '{', '\\']) {
        Some(wildcard) => glob[..wildcard].rfind('/').unwrap_or(0),
        None => glob.len(),
    };
    Some((RepoPath::root().join(&glob[..end])?, &glob[end..]))
}

impl TryFrom<String> for Selector {
    type Error = GlobError;

    fn try_from(text: String) -> Result<Self, GlobError> {
        let selector = Self(text);
        match selector.package() {
            Some(name) => drop(ignore::parse_package(name)?),
            None => drop(ignore::parse_selector(&selector.0)?),
        }
        Ok(selector)
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Selection {
    /// Its selectors.
    pub fn as_slice(&self) -> &[Selector] {
        match self {
            Self::One(selector) => slice::from_ref(selector),
            Self::Many(selectors) => selectors,
        }
    }

    pub(super) fn as_mut_slice(&mut self) -> &mut [Selector] {
        match self {
            Self::One(selector) => slice::from_mut(selector),
            Self::Many(selectors) => selectors,
        }
    }
}
