//! The commit that entries are anchored to.

use std::{fmt, str::FromStr};

use arm_core::CommitId;

/// The id of the delivered commit, in hex digits of either case.
///
/// Unlike a [`CommitId`] it may have any length, since it is only compared with what a log holds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Head(String);

/// Text that is not a [`Head`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a commit id")]
pub struct HeadError(String);

impl Head {
    /// Whether `logged` is this id.
    pub fn is(&self, logged: &str) -> bool {
        self.0 == logged || self.0.eq_ignore_ascii_case(logged)
    }

    pub(crate) fn abbreviates(&self, logged: &str) -> bool {
        logged.len() > self.0.len() && logged.get(..self.0.len()).is_some_and(|part| self.is(part))
    }
}

impl FromStr for Head {
    type Err = HeadError;

    fn from_str(text: &str) -> Result<Self, HeadError> {
        let is_id = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        if is_id { Ok(Self(text.to_ascii_lowercase())) } else { Err(HeadError(text.to_owned())) }
    }
}

impl From<&CommitId> for Head {
    fn from(id: &CommitId) -> Self {
        Self(id.as_str().to_owned())
    }
}

impl fmt::Display for Head {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
