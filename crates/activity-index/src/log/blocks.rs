//! Reading and hashing a stream in blocks, ahead of whoever parses them.

use std::{
    io::{self, Read},
    panic,
    sync::mpsc,
    thread,
};

use arm_core::{Digest, Hasher};

/// A short log goes through one small buffer, which costs less than a thread and fresh pages.
const SMALL_BLOCK_BYTES: usize = 32 << 10;
const SMALL_BLOCKS: usize = 32;

const LARGE_BLOCK_BYTES: usize = 256 << 10;
const BLOCKS_AHEAD: usize = 8;

/// Shows `visit` all of `source`, a block at a time, and returns its digest.
pub(super) fn for_each<E>(
    source: impl Read + Send,
    unreadable: impl Fn(io::Error) -> E,
    mut visit: impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<Digest, E> {
    let mut reader = HashingReader { source, hasher: Hasher::default() };
    let mut block = vec![0; SMALL_BLOCK_BYTES];
    for _ in 0..SMALL_BLOCKS {
        let is_full = reader.fill(&mut block).map_err(&unreadable)?;
        visit(&block)?;
        if !is_full {
            return Ok(reader.hasher.finish());
        }
    }

    thread::scope(|scope| {
        let (send_filled, filled) = mpsc::sync_channel(BLOCKS_AHEAD);
        let (send_spare, spare) = mpsc::channel();
        let read_ahead = move || loop {
            let mut block = spare.try_recv().unwrap_or_else(|_| vec![0; LARGE_BLOCK_BYTES]);
            let is_full = reader.fill(&mut block)?;
            if send_filled.send(block).is_err() || !is_full {
                return Ok(reader.hasher.finish());
            }
        };
        let thread = thread::Builder::new().spawn_scoped(scope, read_ahead).map_err(&unreadable)?;
        for block in filled {
            visit(&block)?;
            // The reader takes no more once it has reached the end.
            let _ = send_spare.send(block);
        }
        thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)).map_err(&unreadable)
    })
}

struct HashingReader<R> {
    source: R,
    hasher: Hasher,
}

impl<R: Read> HashingReader<R> {
    /// Overwrites `block` and says whether it is full. If the stream ended, it is cut to fit.
    fn fill(&mut self, block: &mut Vec<u8>) -> io::Result<bool> {
        let mut length = 0;
        while length < block.len() {
            match self.source.read(&mut block[length..]) {
                Ok(0) => break,
                Ok(count) => length += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        let is_full = length == block.len();
        block.truncate(length);
        self.hasher.update(block);
        Ok(is_full)
    }
}
