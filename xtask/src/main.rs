//! Development tasks: fixtures, demo, benchmarks and installation.

fn main() {}
