//! Where a value ends, and whether it could be a secret.

use super::MARKER;

/// Values that say whether there is a secret, or of what type, and are none themselves.
const PLACEHOLDERS: &[&str] = &[
    MARKER,
    "true",
    "false",
    "yes",
    "no",
    "on",
    "off",
    "null",
    "nil",
    "none",
    "undefined",
    "unset",
    "set",
    "missing",
    "required",
    "optional",
    "str",
    "string",
    "bool",
    "bytes",
    "ok",
    "passed",
    "failed",
    "skipped",
    "read",
    "write",
    "0",
    "1",
];

/// How many bytes at the start of `text` are `wanted`.
pub(super) fn span(text: &[u8], wanted: impl Fn(u8) -> bool) -> usize {
    text.iter().position(|&byte| !wanted(byte)).unwrap_or(text.len())
}

/// Splits `text` before the bytes at its end that are `wanted`.
pub(super) fn split_end(text: &[u8], wanted: impl Fn(u8) -> bool) -> (&[u8], &[u8]) {
    text.split_at(text.iter().rposition(|&byte| !wanted(byte)).map_or(0, |last| last + 1))
}

/// Whether `word` is one of `list`, in any letter case.
pub(super) fn is_one_of(word: &[u8], list: &[&str]) -> bool {
    list.iter().any(|item| item.as_bytes().eq_ignore_ascii_case(word))
}

/// Whether `byte` is a quote or part of a shell operator.
pub(super) fn is_syntax(byte: u8) -> bool {
    matches!(byte, b'"' | b'\'' | b'`' | b';' | b'|' | b'&' | b'<' | b'>' | b'(' | b')')
}

pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

/// The length of the unquoted word that starts `text`.
pub(super) fn word_length(text: &[u8]) -> usize {
    let mut at = 0;
    loop {
        at += match text[at..] {
            // An escaped quote or line break belongs to the text around the word.
            [b'\\', b'"' | b'\'' | b'n' | b'r' | b'\n' | b'\r', ..] | [b'$', b'(' | b'{', ..] => {
                return at;
            }
            [b'\\', _, ..] => 2,
            [byte, ..] if byte > b' ' && !is_syntax(byte) => 1,
            _ => return at,
        };
    }
}

/// How much of `text` comes before `quote` closes it. A quote is one byte, or two if it is escaped.
pub(super) fn quoted_length(text: &[u8], quote: &[u8]) -> Option<usize> {
    const APOSTROPHES: [&[u8]; 2] = [br"'\''", br#"'"'"'"#];
    let mut at = 0;
    loop {
        let rest = &text[at..];
        at += match (rest, APOSTROPHES.iter().find(|spelling| rest.starts_with(spelling))) {
            (_, Some(apostrophe)) if quote == b"'" => apostrophe.len(),
            _ if rest.starts_with(quote) => return Some(at),
            ([] | [b'\n', ..], _) => return None,
            ([b'\\', _, ..], _) if quote != b"'" => 2,
            _ => 1,
        };
    }
}

/// Whether `value` only stands for a secret: `$TOKEN`, `<token>`, `****`, `none`.
pub(super) fn is_placeholder(value: &[u8]) -> bool {
    let is_variable = |name: &[u8]| {
        let is_of = |is_letter: fn(&u8) -> bool| name.iter().all(|b| is_letter(b) || *b == b'_');
        is_of(u8::is_ascii_lowercase)
            || is_of(|b| b.is_ascii_uppercase() || b.is_ascii_digit())
            || name.starts_with(b"env:")
    };
    match value {
        [b'$', b'(', .., b')'] | [b'$' | b'{', b'{', .., b'}'] | [b'<', .., b'>'] => true,
        [b'`', .., b'`'] => true,
        [b'$', name @ ..] => is_variable(name),
        _ => value.iter().all(u8::is_ascii_punctuation) || is_one_of(value, PLACEHOLDERS),
    }
}

/// Whether `value` is unlike a word, a name or a number: it mixes letters with digits, or changes
/// case more often than camel case does.
pub(super) fn looks_random(value: &[u8]) -> bool {
    let has = |class: fn(&u8) -> bool| value.iter().any(class);
    let is_hump = |pair: &&[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
    let humps = || value.windows(2).filter(is_hump).count();
    (value.len() >= 6 && has(u8::is_ascii_digit) && has(u8::is_ascii_alphabetic))
        || (value.len() >= 16 && humps() * 6 >= value.len())
}

/// Whether `part`, which has no word breaks, is too long and too random to be a word of a name.
pub(super) fn is_random_part(part: &[u8]) -> bool {
    part.len() >= 12 && looks_random(part)
}
