//! Removing secrets from text before it is stored.
//!
//! ```
//! use arm_core::redact::redact;
//!
//! let redacted = redact("DB_PASSWORD='open sesame' make test max_tokens=100 | tail");
//! assert_eq!(redacted.text, "DB_PASSWORD='REDACTED' make test max_tokens=100 | tail");
//! assert_eq!(redacted.count, 1);
//! ```
//!
//! It finds the token formats of large providers, JWTs, private key blocks, credentials in URLs,
//! `Authorization` headers, and the values of secret-named flags, variables and keys. Time is
//! linear, and there is nothing to set up.
//!
//! Quotes and shell operators are never removed, even from inside a secret, and the marker is a
//! plain word. So a redacted line parses as the original does, and `| tail` cannot get lost.

mod args;
mod keyed;
mod names;
mod private_key;
mod scanner;
mod stream;
#[cfg(test)]
mod tests;
mod tokens;
mod url;
mod values;

use std::borrow::Cow;

pub use self::{
    args::{RedactedArgs, redact_args},
    stream::Redactor,
};
use self::{names::Secrecy, scanner::Scanner};

/// What stands in for a secret.
pub const MARKER: &str = "REDACTED";

/// Text without its secrets.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Redacted<'a> {
    /// The text. It is borrowed if nothing was removed.
    pub text: Cow<'a, str>,
    /// How many secrets were removed.
    pub count: usize,
}

/// Replaces each secret in `text` with [`MARKER`].
pub fn redact(text: &str) -> Redacted<'_> {
    let mut scanner = Scanner::default();
    let mut clean = Vec::new();
    let rest = scanner.scan(text.as_bytes(), 0..text.len(), &mut clean);
    if scanner.count() == 0 {
        return Redacted { text: text.into(), count: 0 };
    }
    clean.extend_from_slice(&text.as_bytes()[rest..]);
    Redacted { text: String::from_utf8_lossy(&clean).into_owned().into(), count: scanner.count() }
}

/// Redacts the `value` of a key or variable: all of it if `name` says that it is a secret, and
/// otherwise as [`redact`] does.
pub fn redact_value<'a>(name: &str, value: &'a str) -> Redacted<'a> {
    if Secrecy::of(name.as_bytes()).covers(value.as_bytes()) {
        Redacted { text: MARKER.into(), count: 1 }
    } else {
        redact(value)
    }
}
