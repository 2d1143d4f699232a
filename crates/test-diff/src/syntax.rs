//! One small syntax tree for all the languages, so that what tests do is worked out only once.

mod chain;
mod grammar;
mod lower;
mod macro_tests;
mod macros;
mod node;

pub(crate) use self::{
    chain::{Link, links},
    lower::{Parsed, parse},
    node::{Field, Kind, Node, excerpt},
};
