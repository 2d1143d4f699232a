//! Scratch git repositories and sealed commands for the tests.
