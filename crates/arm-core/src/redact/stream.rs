//! Redacting output that arrives in chunks.

use super::scanner::{LOOK_AHEAD, LOOK_BEHIND, Scanner};

/// Redacts a stream of any length in constant memory. The result does not depend on where the
/// chunks end, and the bytes need not be UTF-8.
///
/// ```
/// let mut redactor = arm_core::redact::Redactor::default();
/// let mut clean = Vec::new();
/// redactor.push(b"login --pass", &mut clean);
/// redactor.push(b"word sesame\n", &mut clean);
/// assert_eq!(redactor.finish(&mut clean), 1);
/// assert_eq!(clean, b"login --password REDACTED\n");
/// ```
#[derive(Debug, Default)]
pub struct Redactor {
    scanner: Scanner,
    /// A little text that has been passed on, for context, and then all that has not.
    window: Vec<u8>,
    passed_on: usize,
}

impl Redactor {
    /// Takes the next chunk, and appends to `clean` whatever later chunks cannot change. Up to
    /// 32 KiB is held back.
    pub fn push(&mut self, chunk: &[u8], clean: &mut Vec<u8>) {
        for piece in chunk.chunks(4 * LOOK_AHEAD) {
            self.window.extend_from_slice(piece);
            if self.window.len() >= self.passed_on + 2 * LOOK_AHEAD {
                self.pass_on(self.window.len() - LOOK_AHEAD, clean);
            }
        }
    }

    /// Appends the rest to `clean`, and returns how many secrets the stream had.
    pub fn finish(mut self, clean: &mut Vec<u8>) -> usize {
        self.pass_on(self.window.len(), clean);
        self.scanner.count()
    }

    fn pass_on(&mut self, until: usize, clean: &mut Vec<u8>) {
        let copied = self.scanner.scan(&self.window, self.passed_on..until, clean);
        let end = until.max(copied);
        clean.extend_from_slice(&self.window[copied..end]);
        self.passed_on = end.min(LOOK_BEHIND);
        self.window.drain(..end - self.passed_on);
    }
}
