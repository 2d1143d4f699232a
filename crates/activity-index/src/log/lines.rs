//! Cutting blocks into lines.

use super::MAX_LINE_BYTES;

/// A line without its `\n`.
pub(super) enum RawLine<'a> {
    Whole(&'a [u8]),
    TooLong,
}

/// Holds the line that the last block left open.
#[derive(Default)]
pub(super) struct Splitter {
    start: Vec<u8>,
    /// The open line's length so far. Its bytes are not kept once it is past the limit.
    length: usize,
}

impl Splitter {
    /// Shows `visit` each line that ends in `block`, which is itself shorter than the limit.
    pub(super) fn feed<E>(
        &mut self,
        block: &[u8],
        mut visit: impl FnMut(RawLine<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut from = 0;
        for end in memchr::memchr_iter(b'\n', block) {
            let piece = &block[from..end];
            from = end + 1;
            if self.length == 0 {
                visit(RawLine::Whole(piece))?;
            } else {
                self.keep(piece);
                visit(self.open_line())?;
                self.start.clear();
                self.length = 0;
            }
        }
        self.keep(&block[from..]);
        Ok(())
    }

    /// Shows `visit` a last line that has no newline.
    pub(super) fn finish<E>(
        self,
        visit: impl FnOnce(RawLine<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.length == 0 { Ok(()) } else { visit(self.open_line()) }
    }

    fn keep(&mut self, piece: &[u8]) {
        self.length = self.length.saturating_add(piece.len());
        if self.length <= MAX_LINE_BYTES {
            self.start.extend_from_slice(piece);
        }
    }

    fn open_line(&self) -> RawLine<'_> {
        if self.length <= MAX_LINE_BYTES { RawLine::Whole(&self.start) } else { RawLine::TooLong }
    }
}
