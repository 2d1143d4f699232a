//! The builder's guesses, on small repositories.

#![expect(clippy::unwrap_used, reason = "helpers of tests may panic too")]

mod aside;
mod crowded;
mod grouping;
mod leftovers;
mod parts;
mod repository;
mod tooling;
mod wording;
