//! Walks the body of a function, to find its assertions and what stands in their way.
//!
//! `walk` holds the state and picks the step for each node. The steps are in the other modules.

mod branches;
mod calls;
mod functions;
mod handlers;
mod statements;
mod walk;

use rustc_hash::{FxHashMap, FxHashSet};

use self::walk::Walk;
use crate::{
    assertion::Assertion,
    condition::When,
    obstacle::Obstacle,
    outline::{Declared, Outline},
    rounds::Rounds,
    stand_in::StandIn,
    syntax::Node,
    table::Case,
    words::Token,
};

/// What is known outside the function.
pub(crate) struct Context<'a, 'c> {
    pub(crate) file: &'a Outline<'a>,
    /// The helpers that hold assertions, so that a call of one is an assertion.
    pub(crate) asserting: &'c FxHashSet<&'a str>,
    pub(crate) effects: &'c FxHashMap<&'a str, Effect>,
}

/// How a helper can keep the test that uses it from failing.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Effect {
    Skips(When),
    /// It runs a function that it is given, and drops its failures.
    Swallows,
    /// As a decorator, it would throw the test away.
    IgnoresArgument,
}

#[derive(Default)]
pub(crate) struct Body<'a> {
    pub(crate) assertions: Vec<Assertion<'a>>,
    pub(crate) plain_calls: Vec<&'a Node<'a>>,
    pub(crate) cases: Vec<Case<'a>>,
    /// Those of the loops around its assertions.
    pub(crate) rounds: Vec<Rounds<'a>>,
    /// What keeps it from running to its end.
    pub(crate) obstacles: Vec<Obstacle>,
    pub(crate) silent_handler: Option<Obstacle>,
    pub(crate) stand_ins: Vec<StandIn<'a>>,
    /// The literals that only word a failure.
    pub(crate) messages: Vec<Token>,
}

impl<'a> Body<'a> {
    pub(crate) fn read(function: &'a Declared<'a>, context: &Context<'a, '_>) -> Self {
        let mut walk = Walk::new(function.body, context);
        match &function.own_statements {
            Some(statements) => statements.iter().for_each(|statement| walk.node(statement)),
            None => walk.node(function.body),
        }
        walk.body
    }
}
