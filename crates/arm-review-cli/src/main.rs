//! The arm-review command: prepare, record and check reviews against raw evidence.

fn main() {}
