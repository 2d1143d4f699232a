//! Entry ids.

use arm_core::Timestamp;

use crate::NonEmpty;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const SUFFIX_LENGTH: u32 = 6;
const SUFFIXES: u32 = 36u32.pow(SUFFIX_LENGTH);
/// Left free above a random suffix for the ids that follow it in the same millisecond.
const HEADROOM: u32 = 1 << 24;

/// Makes ids that sort in the order they were made, even within one millisecond.
#[derive(Debug)]
pub(crate) struct Ids {
    rng: fastrand::Rng,
    last: Option<(String, u32)>,
}

impl Ids {
    pub(crate) fn new(rng: fastrand::Rng) -> Self {
        Self { rng, last: None }
    }

    pub(crate) fn next(&mut self, at: Timestamp) -> NonEmpty {
        let stamp = at.to_millis().replace([':', '.'], "-");
        let number = match &self.last {
            Some((last, number)) if *last == stamp => (number + self.rng.u32(1..64)) % SUFFIXES,
            _ => self.rng.u32(..SUFFIXES - HEADROOM),
        };
        let digit = |place| char::from(DIGITS[(number / 36u32.pow(place) % 36) as usize]);
        let suffix: String = (0..SUFFIX_LENGTH).rev().map(digit).collect();
        let id = NonEmpty::joined(&stamp, '-', &suffix);
        self.last = Some((stamp, number));
        id
    }
}

/// `<id>.json`, if that is a plain, visible name on every file system.
pub(crate) fn file_name(id: &str) -> Option<String> {
    let is_plain = |c: char| c.is_alphanumeric() || "-_.+@".contains(c);
    (id.len() <= 200 && !id.starts_with('.') && id.chars().all(is_plain))
        .then(|| format!("{id}.json"))
}
