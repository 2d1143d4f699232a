//! Tests of the library. The expected results are model-labelled.

#![allow(clippy::unwrap_used)]

mod bad_input;
mod blurs;
mod borrowed;
mod chains;
mod control_flow;
mod doc_tests;
mod edit;
mod equivalents;
mod excuses;
mod go;
mod idioms;
mod java;
mod javascript;
mod left_behind;
mod macros;
mod neighbours;
mod other_runners;
mod python;
mod rewrites;
mod rounds;
mod rust;
mod settings;
mod skips;
mod thrown;
