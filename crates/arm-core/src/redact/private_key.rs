//! PEM, OpenSSH and PGP private key blocks.

use std::ops::Range;

use memchr::memmem;

use super::values::span;

const DASHES: &[u8] = b"-----";
/// A run of base64 this long is taken for a line of the key.
const KEY_LINE: usize = 24;
/// Room between two lines for headers, line numbers or a file name.
const LONGEST_GAP: usize = 160;

/// The body of the block that opens `ahead`.
pub(super) fn find(ahead: &[u8]) -> Option<Range<usize>> {
    let rest = ahead.strip_prefix(b"-----BEGIN ")?;
    let (label, rest) = rest.split_at(span(rest, |b| b.is_ascii_alphanumeric() || b == b' '));
    memmem::find(label, b"PRIVATE KEY")?;
    let body = rest.strip_prefix(DASHES)?;
    let start = ahead.len() - body.len();
    let length = body_length(body);
    (length > 0 && body[..length].trim_ascii() != super::MARKER.as_bytes())
        .then_some(start..start + length)
}

/// Whether `text` starts with a block's closing line.
pub(super) fn is_end(text: &[u8]) -> bool {
    text.starts_with(b"-----END ")
}

/// Up to the closing line. Where that is not in sight, as after `head key.pem`, for as long as lines
/// of base64 follow one another.
pub(super) fn body_length(text: &[u8]) -> usize {
    let next_rule = memmem::find(text, DASHES).unwrap_or(text.len());
    if is_end(&text[next_rule..]) {
        return next_rule;
    }
    let text = &text[..next_rule];
    let (mut end, mut at) = (0, 0);
    while at < text.len() && at - end <= LONGEST_GAP {
        let run = &text[at..][..span(&text[at..], is_base64)];
        // Output that is cut short can end with a part of a line.
        let is_last_part = end > 0 && at == end + 1 && at + run.len() == text.len();
        if is_last_part || (run.len() >= KEY_LINE && run.iter().any(u8::is_ascii_uppercase)) {
            end = at + run.len();
        }
        at += run.len() + 1;
    }
    end
}

fn is_base64(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'=')
}
