//! The one pass over the text.
//!
//! Each rule starts at a trigger and sees a bounded stretch around it. That keeps time linear, and
//! lets a stream give the same result however it is cut into chunks.

use std::ops::Range;

use super::{MARKER, keyed, private_key, tokens, url, values};

/// How far a rule sees back from its trigger.
pub(super) const LOOK_BEHIND: usize = 256;
/// How far a rule sees ahead. A longer secret is removed in several steps.
pub(super) const LOOK_AHEAD: usize = 16 << 10;
/// A secret must show itself within this stretch, so that a false alarm costs little.
const GLANCE: usize = 1 << 10;

/// Measures how much of a text continues a secret.
type Continuation = fn(&[u8]) -> usize;

#[derive(Debug, Default)]
pub(super) struct Scanner {
    count: usize,
    unfinished: Option<Continuation>,
}

impl Scanner {
    /// How many secrets it has removed.
    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// Tries each trigger in `range`, and copies the text to `clean` as far as the end of the last
    /// secret. Returns the position of the first byte that it has not dealt with.
    pub(super) fn scan(&mut self, text: &[u8], range: Range<usize>, clean: &mut Vec<u8>) -> usize {
        let (mut copied, mut at) = (range.start, range.start);
        let mut key_tails = private_key::tails(text).peekable();
        while at < range.end {
            if let Some(measure) = self.unfinished {
                let ahead = ahead(text, at);
                let length = measure(ahead);
                conceal(&ahead[..length], "", clean);
                self.unfinished.take_if(|_| length == 0);
                at += length;
                copied = at;
                continue;
            }
            while key_tails.next_if(|tail| tail.end <= at).is_some() {}
            let tail = key_tails.peek().filter(|tail| tail.start < range.end);
            let until = tail.map_or(range.end, |tail| tail.start.max(at));
            let (trigger, found) = match (next_trigger(text, at..until), tail) {
                (Some(trigger), _) => (trigger, find(text, trigger)),
                (None, Some(tail)) => (until, Some((0..tail.end - until, None))),
                (None, None) => break,
            };
            at = trigger + 1;
            if let Some((secret, continuation)) = found {
                clean.extend_from_slice(&text[copied..trigger + secret.start]);
                conceal(&text[trigger..][secret.clone()], MARKER, clean);
                self.count += 1;
                self.unfinished = continuation;
                at = trigger + secret.end;
                copied = at;
            }
        }
        copied
    }
}

fn ahead(text: &[u8], at: usize) -> &[u8] {
    &text[at..text.len().min(at + LOOK_AHEAD)]
}

fn next_trigger(text: &[u8], range: Range<usize>) -> Option<usize> {
    let is_trigger = |start: &[u8]| {
        matches!(start[0], b'=' | b':' | b'-')
            | tokens::may_start_with(start[0], start[1])
            | keyed::may_end_name(start)
    };
    let triples = &text[range.start..text.len().min(range.end + 2)];
    let last_pair = || text.len().checked_sub(2).filter(|at| range.contains(at));
    let found = triples.windows(3).position(is_trigger).map(|offset| range.start + offset);
    found.or_else(|| last_pair().filter(|&at| is_trigger(&text[at..])))
}

/// The secret that `trigger` announces, as a range counted from it.
fn find(text: &[u8], trigger: usize) -> Option<(Range<usize>, Option<Continuation>)> {
    let start = trigger.saturating_sub(LOOK_BEHIND);
    let behind = &text[start..trigger];
    let ahead = ahead(text, trigger);
    if let Some(body) = private_key::find(ahead) {
        let is_closed = private_key::is_end(&ahead[body.end..]);
        return Some((body, (!is_closed).then_some(private_key::body_length)));
    }
    let rule = |ahead: &[u8]| match ahead {
        [b':', b'/', b'/', ..] => url::credentials(ahead),
        [b'=' | b':', ..] => keyed::assigned(behind, ahead),
        [b'-', ..] => keyed::after_flag(behind, ahead),
        _ if keyed::may_end_name(ahead) => keyed::beside(&text[start..trigger + 2], ahead),
        _ => tokens::find(behind, ahead),
    };
    let glimpsed = rule(&ahead[..ahead.len().min(GLANCE)])?;
    let secret = rule(ahead).unwrap_or(glimpsed);
    let is_cut = secret.end == LOOK_AHEAD;
    Some((secret, is_cut.then_some(values::word_length)))
}

/// Writes `marker` for each stretch of `secret` between bytes that give a shell line its structure.
fn conceal(secret: &[u8], marker: &str, clean: &mut Vec<u8>) {
    let (mut start, mut at) = (0, 0);
    while at < secret.len() {
        let (length, is_kept) = match secret[at..] {
            [b'\\', escaped, ..] => (2, values::is_syntax(escaped)),
            [b'$', b'(', ..] => (2, true),
            _ => (1, values::is_syntax(secret[at])),
        };
        if is_kept {
            conceal_stretch(&secret[start..at], marker, clean);
            clean.extend_from_slice(&secret[at..at + length]);
            start = at + length;
        }
        at += length;
    }
    conceal_stretch(&secret[start..], marker, clean);
}

/// White space at either end stays, since it may separate words or commands.
fn conceal_stretch(stretch: &[u8], marker: &str, clean: &mut Vec<u8>) {
    let (space_before, rest) = stretch.split_at(stretch.len() - stretch.trim_ascii_start().len());
    let (content, space_after) = rest.split_at(rest.trim_ascii_end().len());
    clean.extend_from_slice(space_before);
    if !content.is_empty() {
        clean.extend_from_slice(marker.as_bytes());
    }
    clean.extend_from_slice(space_after);
}
