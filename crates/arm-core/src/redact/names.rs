//! What the name of a flag, variable or key says about its value.

use super::values::{is_one_of, is_placeholder, looks_random};

/// A word that ends in one of these names a secret, as in `PGPASSWORD`.
const SECRET_ENDINGS: &[&str] = &[
    "password",
    "passwd",
    "passphrase",
    "secret",
    "token",
    "apikey",
    "accesskey",
    "secretkey",
    "privatekey",
    "authorization",
    "credential",
    "credentials",
    "cookie",
];
/// These name a secret in `DB_PASS`, and often something else when they stand alone.
const SHORT_SECRET_WORDS: &[&str] = &["pass", "pwd", "pw", "auth", "pat", "sig"];
const SECRET_KINDS_OF_KEY: &[&str] = &[
    "api",
    "access",
    "account",
    "admin",
    "app",
    "auth",
    "client",
    "deploy",
    "encryption",
    "hmac",
    "jwt",
    "license",
    "master",
    "private",
    "secret",
    "service",
    "session",
    "signing",
    "subscription",
];
const OPEN_KINDS_OF_KEY: &[&str] =
    &["cache", "foreign", "idempotency", "object", "partition", "primary", "pub", "public", "sort"];
/// A name that ends in one of these is about a secret and does not hold it.
const ATTRIBUTES: &[&str] = &[
    "arn", "at", "command", "count", "dir", "endpoint", "env", "expiry", "file", "helper", "id",
    "length", "limit", "method", "mode", "name", "path", "sock", "stdin", "ttl", "type", "uri",
    "url", "var", "version",
];
/// A name that starts with one of these is a switch or a quantity, as in `--no-password`.
const SWITCHES: &[&str] =
    &["ask", "has", "is", "max", "min", "no", "num", "prompt", "show", "skip", "use", "with"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Secrecy {
    /// The value is no secret.
    None,
    /// The value is a secret if it looks like one.
    Possible,
    /// Whatever the value is, it is a secret.
    Certain,
}

impl Secrecy {
    pub(super) fn of(name: &[u8]) -> Self {
        let mut words = words_backwards(name);
        let Some(last) = words.next() else { return Self::None };
        let previous = words.clone().next();
        let previous_is = |kinds| previous.is_some_and(|word| is_one_of(word, kinds));
        let secrecy = if has_secret_ending(last) {
            Self::Certain
        } else if is_one_of(last, SHORT_SECRET_WORDS) {
            if previous.is_some() { Self::Certain } else { Self::Possible }
        } else if is_one_of(last, &["key"]) && previous_is(SECRET_KINDS_OF_KEY) {
            Self::Certain
        } else if is_one_of(last, &["key"]) {
            // Alone, only the spelling of an environment variable says more than "an index".
            if (previous.is_none() && last != b"KEY") || previous_is(OPEN_KINDS_OF_KEY) {
                Self::None
            } else {
                Self::Possible
            }
        } else if is_one_of(last, &["signature", "passwords", "secrets", "tokens"])
            || (words.clone().any(|word| has_secret_ending(word) || is_one_of(word, &["key"]))
                && !is_one_of(last, ATTRIBUTES))
        {
            Self::Possible
        } else {
            return Self::None;
        };
        let is_switch = words.last().is_some_and(|first| is_one_of(first, SWITCHES));
        if is_switch && secrecy == Self::Certain { Self::Possible } else { secrecy }
    }

    /// Whether `value`, under such a name, is a secret.
    pub(super) fn covers(self, value: &[u8]) -> bool {
        let is_path = matches!(value, [b'/' | b'~' | b'.', ..]);
        match self {
            Self::None => false,
            Self::Possible => !is_path && looks_random(value) && !is_placeholder(value),
            Self::Certain => !is_placeholder(value),
        }
    }
}

pub(super) fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.')
}

fn has_secret_ending(word: &[u8]) -> bool {
    SECRET_ENDINGS.iter().any(|ending| {
        let start = word.len().checked_sub(ending.len());
        start.is_some_and(|start| word[start..].eq_ignore_ascii_case(ending.as_bytes()))
    })
}

/// The words of a name in snake, kebab or camel case, last first and without digits.
fn words_backwards(name: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let is_one_word = |a: &u8, b: &u8| {
        a.is_ascii_alphabetic()
            && b.is_ascii_alphabetic()
            && (a.is_ascii_uppercase() || b.is_ascii_lowercase())
    };
    name.chunk_by(is_one_word).rev().filter(|word| word[0].is_ascii_alphabetic())
}
