//! The index as a JSON document.

use std::io::{self, Read, Seek, Write};

use arm_core::Digest;
use schemars::JsonSchema;
use serde::Serialize;
use tempfile::{SpooledData, SpooledTempFile};

use crate::{Error, Head, Log, Row, Summary};

/// The document states the digest before the rows, so they must wait for the end of the log. Past
/// this size they wait in a temporary file.
const ROWS_IN_MEMORY: usize = 40 << 20;
const BATCH_BYTES: usize = 32 << 10;

/// A finding aid for an activity log. It is never citable: reviews cite the raw entries.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "ActivityIndex")]
pub(crate) struct Document<'a> {
    /// Always 1.
    #[schemars(extend("const" = 1))]
    schema_version: u8,
    /// Where the log is.
    log_path: &'a str,
    /// The SHA-256 of the whole log.
    log_digest: Digest,
    /// How many entries it has.
    entry_count: u64,
    /// How many were logged at the delivered commit.
    delivery_head_count: u64,
    /// How many were not.
    earlier_count: u64,
    /// The entries, in the log's order.
    entries: &'a [Row<'a>],
}

impl<'a> Document<'a> {
    pub(crate) fn without_rows(summary: &'a Summary) -> Self {
        Self {
            schema_version: 1,
            log_path: summary.log_path.as_str(),
            log_digest: summary.digest,
            entry_count: summary.counts.total(),
            delivery_head_count: summary.counts.delivery_head,
            earlier_count: summary.counts.earlier,
            entries: &[],
        }
    }
}

/// How the JSON is laid out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// On one line.
    Compact,
    /// Indented by two spaces.
    Pretty,
}

impl Layout {
    fn write_row(self, row: &Row<'_>, out: &mut Vec<u8>) -> io::Result<()> {
        match self {
            Self::Compact => row.write_compact(out)?,
            Self::Pretty => {
                for line in serde_json::to_string_pretty(row)?.lines() {
                    out.extend_from_slice(b"\n    ");
                    out.extend_from_slice(line.as_bytes());
                }
            }
        }
        Ok(())
    }
}

/// A finished index. [Check](Summary::check) its summary, then write it.
#[derive(Debug)]
pub struct Index {
    summary: Summary,
    layout: Layout,
    rows: SpooledTempFile,
}

impl<R: Read + Send> Log<R> {
    /// Builds the index. Its memory does not grow past about 50 MiB, whatever the log's size.
    pub fn index(self, head: Option<&Head>, layout: Layout) -> Result<Index, Error> {
        let mut rows = SpooledTempFile::new(ROWS_IN_MEMORY);
        let mut batch = Vec::new();
        let mut add = |row: Row<'_>| {
            if !batch.is_empty() {
                batch.push(b',');
            }
            if batch.len() >= BATCH_BYTES {
                rows.write_all(&batch)?;
                batch.clear();
            }
            layout.write_row(&row, &mut batch)
        };
        let summary = self.rows(head, |row, _| add(row).map_err(Error::Spool))?;
        rows.write_all(&batch).map_err(Error::Spool)?;
        Ok(Index { summary, layout, rows })
    }
}

impl Index {
    /// The JSON Schema of the document.
    pub fn schema() -> schemars::Schema {
        schemars::schema_for!(Document<'_>)
    }

    /// The digest, counts and malformed lines of its log.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Writes the document and a newline.
    pub fn write_to(self, out: &mut impl Write) -> io::Result<()> {
        let document = Document::without_rows(&self.summary);
        let (frame, before_end) = match self.layout {
            Layout::Compact => (serde_json::to_string(&document)?, ""),
            Layout::Pretty => (serde_json::to_string_pretty(&document)?, "\n  "),
        };
        // The rows go inside the frame's last brackets, those of `entries`.
        let (opening, closing) = frame.split_at(frame.rfind(']').unwrap_or_default());
        out.write_all(opening.as_bytes())?;
        match self.rows.into_inner() {
            SpooledData::InMemory(rows) => out.write_all(rows.get_ref())?,
            SpooledData::OnDisk(mut rows) => {
                rows.rewind()?;
                io::copy(&mut io::BufReader::with_capacity(8 * BATCH_BYTES, rows), out)?;
            }
        }
        writeln!(out, "{}{closing}", if document.entry_count == 0 { "" } else { before_end })
    }
}
