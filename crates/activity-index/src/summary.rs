//! What a whole log adds up to, and whether that is what was expected.

use std::io::{self, Read};

use arm_core::Digest;
use camino::Utf8PathBuf;

use crate::{EntryRef, Head, Line, Log, LogError, Malformed, Row};

const REPORTED_LINES: usize = 20;

/// A log that could not be indexed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// It could not be read.
    #[error(transparent)]
    Log(#[from] LogError),
    /// No entry is at the given head, but some entry's head starts with it.
    #[error("the head {given} is only the start of the logged id {logged}; give the full id")]
    AbbreviatedHead {
        /// The head that was asked for.
        given: Head,
        /// The longer id in the log.
        logged: String,
    },
    /// A large index did not fit in the temporary directory.
    #[error("cannot hold the index in a temporary file")]
    Spool(#[source] io::Error),
}

/// The totals of one pass over a log.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Summary {
    /// Where the log is, as it was named.
    pub log_path: Utf8PathBuf,
    /// The SHA-256 of its bytes.
    pub digest: Digest,
    /// How many entries it has.
    pub counts: Counts,
    /// Its malformed lines.
    pub skipped: Skipped,
}

/// Entries, by whether they were logged at the delivered commit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Counts {
    /// Those that were.
    pub delivery_head: u64,
    /// All others.
    pub earlier: u64,
}

impl Counts {
    /// Both together.
    pub fn total(self) -> u64 {
        self.delivery_head.saturating_add(self.earlier)
    }
}

/// The lines that are neither blank nor entries.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Skipped {
    /// The first twenty.
    pub first: Vec<Malformed>,
    /// How many there are in all.
    pub count: usize,
}

/// What a log is said to be, as by a review bundle.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Expected {
    /// Its digest, if that is to be checked.
    pub digest: Option<Digest>,
    /// Its counts, if they are to be checked.
    pub counts: Option<Counts>,
}

/// How a log differs from what was [`Expected`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant has what was found and what was expected")]
pub enum Mismatch {
    /// Its bytes differ.
    #[error("Activity log digest mismatch: computed {found}, expected {expected}")]
    Digest { found: Digest, expected: Digest },
    /// It has more or fewer entries.
    #[error(
        "Entry count mismatch: log contains {found}, but DeliveryHeadCount + EarlierCount = {expected}"
    )]
    Total { found: u64, expected: u64 },
    /// The total is right, but not the number at the head.
    #[error(
        "Head count mismatch: log contains {found} at the delivery head, but DeliveryHeadCount = {expected}"
    )]
    Split { found: u64, expected: u64 },
}

impl Expected {
    /// Checks only the digest.
    pub fn check_digest(&self, found: Digest) -> Result<(), Mismatch> {
        match self.digest {
            Some(expected) if expected != found => Err(Mismatch::Digest { found, expected }),
            _ => Ok(()),
        }
    }
}

impl Summary {
    /// Checks the digest, then the total, then its split.
    pub fn check(&self, expected: &Expected) -> Result<(), Mismatch> {
        expected.check_digest(self.digest)?;
        let found = self.counts;
        match expected.counts {
            Some(expected) if expected.total() != found.total() => {
                Err(Mismatch::Total { found: found.total(), expected: expected.total() })
            }
            Some(expected) if expected != found => Err(Mismatch::Split {
                found: found.delivery_head,
                expected: expected.delivery_head,
            }),
            _ => Ok(()),
        }
    }
}

impl<R: Read + Send> Log<R> {
    /// Shows `visit` each entry with its row of the index. With no `head`, as on an unborn branch,
    /// no entry is anchored.
    pub fn rows<E: From<Error>>(
        self,
        head: Option<&Head>,
        mut visit: impl FnMut(Row<'_>, &EntryRef<'_>) -> Result<(), E>,
    ) -> Result<Summary, E> {
        let log_path = self.path().to_owned();
        let (mut counts, mut skipped) = (Counts::default(), Skipped::default());
        let mut longer_id = None;
        let digest = self.scan(|line| match line {
            Line::Entry(entry) => {
                let row = Row::new(entry, head);
                counts.delivery_head += u64::from(row.head_anchor);
                counts.earlier += u64::from(!row.head_anchor);
                if head.is_some_and(|head| head.abbreviates(entry.head_sha())) {
                    longer_id.get_or_insert_with(|| entry.head_sha().to_owned());
                }
                visit(row, entry).map_err(Stop)
            }
            Line::Malformed(line) => {
                skipped.first.extend((skipped.count < REPORTED_LINES).then_some(line));
                skipped.count += 1;
                Ok(())
            }
        });
        let digest = digest.map_err(|Stop(error)| error)?;
        if let (Some(given), Some(logged), 0) = (head, longer_id, counts.delivery_head) {
            return Err(Error::AbbreviatedHead { given: given.clone(), logged }.into());
        }
        Ok(Summary { log_path, digest, counts, skipped })
    }
}

/// Lets a caller's error type take a [`LogError`] by way of [`Error`].
struct Stop<E>(E);

impl<E: From<Error>> From<LogError> for Stop<E> {
    fn from(error: LogError) -> Self {
        Self(Error::Log(error).into())
    }
}
