//! The folio-log command: write, read, capture and empty log entries.

fn main() {}
