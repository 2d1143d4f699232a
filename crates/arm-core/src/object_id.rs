//! Full ids of git objects.

use std::{fmt, str::FromStr};

use crate::string_form::string_form;

/// Text that is not a full id of a git object.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a {kind} id (40 or 64 hex digits)")]
pub struct ObjectIdError {
    text: String,
    kind: &'static str,
}

macro_rules! object_id {
    ($name:ident, $kind:literal) => {
        #[doc = concat!("The full SHA-1 or SHA-256 id of a git ", $kind, ", in lower case.")]
        #[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(Box<str>);

        impl $name {
            /// All hex digits.
            pub fn as_str(&self) -> &str {
                &self.0
            }

            /// The first twelve hex digits, for messages.
            pub fn short(&self) -> &str {
                &self.0[..12]
            }
        }

        impl FromStr for $name {
            type Err = ObjectIdError;

            fn from_str(text: &str) -> Result<Self, ObjectIdError> {
                if matches!(text.len(), 40 | 64) && text.bytes().all(|b| b.is_ascii_hexdigit()) {
                    Ok(Self(text.to_ascii_lowercase().into()))
                } else {
                    Err(ObjectIdError { text: text.to_owned(), kind: $kind })
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }

        string_form!($name, { "type": "string", "pattern": "^[0-9a-fA-F]{40}([0-9a-fA-F]{24})?$" });
    };
}

object_id!(CommitId, "commit");
object_id!(TreeId, "tree");

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_full_hex_ids_are_read() {
        assert_eq!("AB".repeat(20).parse::<CommitId>().unwrap().as_str(), "ab".repeat(20));
        assert_eq!("ab".repeat(32).parse::<TreeId>().unwrap().short(), "abababababab");
        for text in ["", "HEAD", "abc1234", "ref: refs/heads/a-name-of-24-characters-"] {
            assert!(text.parse::<CommitId>().is_err(), "{text}");
        }
    }
}
