//! Prints the commands that failed: `cargo run -p activity-index --example failures -- LOG`.

use std::io::{self, Write};

use activity_index::{Filter, Log};

type Error = Box<dyn std::error::Error>;

fn main() -> Result<(), Error> {
    let path = std::env::args().nth(1).ok_or("name an activity log")?;
    let failed = Filter { failed: true, ..Filter::default() };
    let mut out = io::stdout().lock();
    let summary = Log::open(path.as_str().into())?.rows(None, |row, entry| {
        if failed.matches(&row, entry) {
            writeln!(out, "{}: exit {}: {:?}", row.id, row.exit_status, row.command)?;
        }
        Ok::<_, Error>(())
    })?;
    writeln!(out, "{} entries, digest {}", summary.counts.total(), summary.digest)?;
    Ok(())
}
