//! The activity-index command: record, index and query the commands that an agent ran.

fn main() {}
