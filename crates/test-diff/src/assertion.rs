//! Recognises assertions, and says what each demands in terms that no library owns.
//!
//! `call` and `condition` read the syntax into a [`Demand`], with the help of `matcher`. An
//! [`Assertion`] is a demand in the form in which two versions of a test are compared.

mod apply;
mod blur;
mod call;
mod compared;
mod condition;
mod demand;
mod exceptions;
mod matcher;
mod operands;
mod tolerance;

pub(crate) use self::{
    blur::Blur,
    call::{demands_of_call, is_failure, is_fluent, is_from_node_assert, is_idle_tester},
    compared::Assertion,
    condition::demands_of_condition,
    demand::{Demand, Strength, Topic},
    exceptions::expected_by_mark,
};
