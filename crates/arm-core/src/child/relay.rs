//! Copying a child's output to where this process's own goes.

use std::{
    fs::File,
    io::{self, PipeReader, PipeWriter, Read, Write},
    os::{
        fd::{AsFd, BorrowedFd},
        unix::fs::MetadataExt,
    },
    process::{Command, Stdio},
    thread,
};

use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::{ioctl_fionread, retry_on_intr},
};

/// The size of one read, and the most that is held back while a line is unfinished.
const BLOCK: usize = 1 << 16;

/// The pipes from a child's stdout and stderr.
pub(super) struct Relays(Vec<Relay>);

impl Relays {
    /// Redirects the output of `command`. If both streams go to one place they share one pipe,
    /// which keeps their order.
    pub(super) fn attach(command: &mut Command) -> io::Result<Self> {
        let (out, to_out) = Relay::new(io::stdout().as_fd())?;
        let (err, to_err) = Relay::new(io::stderr().as_fd())?;
        if out.destination()? == err.destination()? {
            command.stdout(to_out.try_clone()?).stderr(to_out);
            return Ok(Self(vec![out]));
        }
        command.stdout(to_out).stderr(to_err);
        Ok(Self(vec![out, err]))
    }

    /// Copies until `ended` is closed, and then what the child left in the pipes.
    pub(super) fn copy_until(
        mut self,
        ended: &PipeReader,
        tap: &mut dyn FnMut(&[u8]),
    ) -> io::Result<()> {
        let mut block = vec![0; BLOCK];
        while let Some(ready) = self.wait(ended)? {
            for (relay, _) in self.0.iter_mut().zip(ready).filter(|(_, is_ready)| *is_ready) {
                relay.copy(&mut block, tap);
            }
        }
        self.0.into_iter().map(|relay| relay.finish(&mut block, tap)).fold(Ok(()), Result::and)
    }

    /// Which pipes can be read, or `None` once the child has ended.
    fn wait(&self, ended: &PipeReader) -> io::Result<Option<Vec<bool>>> {
        // A pipe that was closed is stood in for by `ended`, so that positions stay the same.
        let pipes = self.0.iter().map(|relay| relay.source.as_ref().unwrap_or(ended));
        let mut watched: Vec<_> =
            pipes.chain([ended]).map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
        retry_on_intr(|| poll(&mut watched, None))?;
        let mut ready: Vec<_> = watched.iter().map(|fd| !fd.revents().is_empty()).collect();
        Ok((ready.pop() == Some(false)).then_some(ready))
    }
}

struct Relay {
    /// `None` after the end of the stream or a failure.
    source: Option<PipeReader>,
    sink: File,
    lines: WholeLines,
    result: io::Result<()>,
}

impl Relay {
    fn new(sink: BorrowedFd<'_>) -> io::Result<(Self, PipeWriter)> {
        let (source, writer) = io::pipe()?;
        let sink = sink.try_clone_to_owned()?.into();
        let lines = WholeLines::default();
        Ok((Self { source: Some(source), sink, lines, result: Ok(()) }, writer))
    }

    fn destination(&self) -> io::Result<(u64, u64)> {
        self.sink.metadata().map(|metadata| (metadata.dev(), metadata.ino()))
    }

    /// Copies one block and returns its size. If the sink fails the pipe is closed, so that the
    /// child's next write fails as well.
    fn copy(&mut self, block: &mut [u8], tap: &mut dyn FnMut(&[u8])) -> usize {
        let Some(source) = &mut self.source else { return 0 };
        let copied = source.read(block).and_then(|size| {
            self.lines.push(&block[..size], tap);
            Blocking(&self.sink).write_all(&block[..size]).map(|()| size)
        });
        match copied {
            Ok(size @ 1..) => return size,
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => self.result = Err(error),
            _ => {}
        }
        self.source = None;
        0
    }

    fn finish(mut self, block: &mut [u8], tap: &mut dyn FnMut(&[u8])) -> io::Result<()> {
        // Only what is there now: a background process may write for ever.
        let mut left = self.source.as_ref().map_or(Ok(0), ioctl_fionread)?;
        while left > 0 && self.source.is_some() {
            left = left.saturating_sub(self.copy(block, tap) as u64);
        }
        self.lines.flush(tap);
        match self.source {
            Some(source) if !is_spent(&source)? => hand_over(source, self.sink),
            _ => self.result,
        }
    }
}

/// Whether the pipe is empty and nobody can write to it any more.
fn is_spent(pipe: &PipeReader) -> io::Result<bool> {
    let mut watched = [PollFd::new(pipe, PollFlags::IN)];
    retry_on_intr(|| poll(&mut watched, Some(&Timespec::default())))?;
    Ok(watched[0].revents().contains(PollFlags::HUP) && ioctl_fionread(pipe)? == 0)
}

/// Gives the pipe a reader that outlives this process. Without one, a server that the child left
/// running would die of `SIGPIPE` at its next message.
fn hand_over(source: PipeReader, sink: File) -> io::Result<()> {
    let mut cat = Command::new("cat").stdin(source).stdout(sink).stderr(Stdio::null()).spawn()?;
    thread::spawn(move || cat.wait());
    Ok(())
}

/// Waits for room in a file that whoever shares it may have made non-blocking.
struct Blocking<'a>(&'a File);

impl Write for Blocking<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        loop {
            match self.0.write(bytes) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    poll(&mut [PollFd::new(self.0, PollFlags::OUT)], None)?;
                }
                result => return result,
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Holds back an unfinished line. Text from the other stream would otherwise land in the middle of
/// it, and a secret cut in two is not recognised.
#[derive(Default)]
struct WholeLines(Vec<u8>);

impl WholeLines {
    fn push(&mut self, bytes: &[u8], tap: &mut dyn FnMut(&[u8])) {
        let (whole, rest) = bytes.split_at(memchr::memrchr(b'\n', bytes).map_or(0, |at| at + 1));
        if !whole.is_empty() {
            self.flush(tap);
            tap(whole);
        }
        self.0.extend_from_slice(rest);
        if self.0.len() >= BLOCK {
            self.flush(tap);
        }
    }

    fn flush(&mut self, tap: &mut dyn FnMut(&[u8])) {
        if !self.0.is_empty() {
            tap(&self.0);
            self.0.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_stream_never_splits_a_line_of_the_other() {
        let (mut out, mut err) = (WholeLines::default(), WholeLines::default());
        let mut seen = Vec::new();
        let tap = &mut |bytes: &[u8]| seen.extend_from_slice(bytes);
        out.push(b"one\ntw", tap);
        err.push(b"warning\n", tap);
        out.push(b"o\nthree", tap);
        out.flush(tap);
        assert_eq!(seen, b"one\nwarning\ntwo\nthree");
    }
}
