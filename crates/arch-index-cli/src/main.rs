//! The arch-index command: build, validate and reconcile the architecture index.

fn main() {}
