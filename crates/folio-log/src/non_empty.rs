//! Text that cannot be empty.

use std::{borrow::Borrow, fmt, ops::Deref, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Text with at least one character, so that an unset shell variable names nothing.
#[derive(
    Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(try_from = "String")]
#[schemars(inline, description = "", extend("minLength" = 1))]
pub struct NonEmpty(String);

/// The empty string, where a [`NonEmpty`] is needed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the value is empty")]
pub struct EmptyError;

impl NonEmpty {
    /// `None` for the empty string.
    pub fn new(text: impl Into<String>) -> Option<Self> {
        Some(Self(text.into())).filter(|text| !text.is_empty())
    }

    pub(crate) fn joined(left: &str, separator: char, right: &str) -> Self {
        Self(format!("{left}{separator}{right}"))
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for NonEmpty {
    type Error = EmptyError;

    fn try_from(text: String) -> Result<Self, EmptyError> {
        Self::new(text).ok_or(EmptyError)
    }
}

impl FromStr for NonEmpty {
    type Err = EmptyError;

    fn from_str(text: &str) -> Result<Self, EmptyError> {
        Self::new(text).ok_or(EmptyError)
    }
}

impl Deref for NonEmpty {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for NonEmpty {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for NonEmpty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
