//! Tests of the library. The expected results are model-labelled.

#![allow(clippy::unwrap_used)]

mod bad_input;
mod blurs;
mod chains;
mod control_flow;
mod edit;
mod equivalents;
mod excuses;
mod go;
mod java;
mod javascript;
mod neighbours;
mod python;
mod rewrites;
mod rust;
mod settings;
mod skips;
