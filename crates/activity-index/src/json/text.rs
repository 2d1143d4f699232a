//! JSON strings.

use std::borrow::Cow;

use wide::u8x16;

use super::Fault;

const CHUNK: usize = u64::BITS as usize;
const LANES: usize = 16;

/// The inside of a valid JSON string, with its escapes still in it. It need not be UTF-8.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Text<'a> {
    raw: &'a [u8],
    has_escapes: bool,
}

impl<'a> Text<'a> {
    /// The string that starts `json`, and what follows it.
    #[inline]
    pub(super) fn split(json: &'a [u8]) -> Result<(Self, &'a [u8]), Fault> {
        let body = json.strip_prefix(b"\"").ok_or(Fault::before(json, "expected a key"))?;
        let (mut start, mut has_escapes) = (0, false);
        loop {
            let mut stops = stops_in(&body[start..]);
            let mut next = start + CHUNK;
            while stops != 0 {
                let (raw, rest) = body.split_at(start + stops.trailing_zeros() as usize);
                stops &= stops - 1;
                match rest {
                    [b'"', rest @ ..] => return Ok((Self { raw, has_escapes }, rest)),
                    [b'\\', b'n', ..] => {}
                    [b'\\', b'"' | b'\\', ..] => {
                        // The escaped byte is the next stop, in this chunk or first in the next.
                        stops &= stops.wrapping_sub(1);
                        next = next.max(raw.len() + 2);
                    }
                    _ if split_escape(rest).is_some() => {}
                    [b'\\', ..] => return Err(Fault::before(rest, "invalid escape")),
                    _ => return Err(Fault::before(rest, "control character in a string")),
                }
                has_escapes = true;
            }
            start = next;
        }
    }

    /// Its bytes, for comparing with a name.
    #[inline]
    pub(crate) fn bytes(self) -> Cow<'a, [u8]> {
        if self.has_escapes { self.unescape().into_bytes().into() } else { self.raw.into() }
    }

    /// Its characters. Invalid UTF-8 and lone surrogates become U+FFFD.
    #[inline]
    pub(crate) fn decode(self) -> Cow<'a, str> {
        if self.has_escapes { self.unescape().into() } else { lossy(self.raw) }
    }

    fn unescape(self) -> String {
        let mut text = String::with_capacity(self.raw.len());
        let mut rest = self.raw;
        while let Some(at) = memchr::memchr(b'\\', rest) {
            text += &lossy(&rest[..at]);
            rest = &rest[at..];
            let units = std::iter::from_fn(|| {
                let (unit, after) = split_escape(rest)?;
                rest = after;
                Some(unit)
            });
            text.extend(
                char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)),
            );
        }
        text + &lossy(rest)
    }
}

/// Validating first is the quicker way for text that is valid.
#[inline]
fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

/// The UTF-16 code unit of the escape that starts `json`, and what follows it.
#[inline]
fn split_escape(json: &[u8]) -> Option<(u16, &[u8])> {
    let [b'\\', letter, rest @ ..] = json else { return None };
    let byte = match letter {
        b'"' | b'\\' | b'/' => *letter,
        b'b' => 0x08,
        b'f' => 0x0c,
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        b'u' => {
            let (digits, rest) = rest.split_first_chunk::<4>()?;
            let add = |unit, &digit| Some(unit << 4 | char::from(digit).to_digit(16)? as u16);
            return Some((digits.iter().try_fold(0, add)?, rest));
        }
        _ => return None,
    };
    Some((byte.into(), rest))
}

/// A bit for each quote, backslash and control character in the first chunk of `json`. Its end
/// counts as a control character.
#[inline]
fn stops_in(json: &[u8]) -> u64 {
    let mut padded = [0; CHUNK];
    let chunk = json.first_chunk().unwrap_or_else(|| {
        padded[..json.len()].copy_from_slice(json);
        &padded
    });
    let mut stops = 0;
    for (index, &lanes) in chunk.as_chunks::<LANES>().0.iter().enumerate() {
        let bytes = u8x16::from_array(lanes);
        let is = |byte| bytes.simd_eq(u8x16::splat(byte));
        let is_control = bytes.min(u8x16::splat(0x1f)).simd_eq(bytes);
        stops |= u64::from((is(b'"') | is(b'\\') | is_control).to_bitmask()) << (index * LANES);
    }
    stops
}
