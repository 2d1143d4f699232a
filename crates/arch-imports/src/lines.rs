//! Line numbers for byte offsets.

/// Counts from the offset last asked for, so that a pass over a file takes linear time.
pub(crate) struct Lines<'a> {
    text: &'a [u8],
    offset: usize,
    line: u32,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), offset: 0, line: 1 }
    }

    /// The line, from 1, that holds the byte at `offset`.
    pub(crate) fn at(&mut self, offset: usize) -> u32 {
        let offset = offset.min(self.text.len());
        let breaks = |range| memchr::memchr_iter(b'\n', &self.text[range]).count() as u32;
        if offset >= self.offset {
            self.line += breaks(self.offset..offset);
        } else {
            self.line -= breaks(offset..self.offset);
        }
        self.offset = offset;
        self.line
    }
}
