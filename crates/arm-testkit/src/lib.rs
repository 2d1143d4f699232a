//! Scratch git repositories and sealed commands for the tests.
//!
//! ```
//! let repo = arm_testkit::Scratch::repo();
//! repo.write("api/a.py", "print()\n");
//! let commit = repo.commit("Add the API");
//! assert_eq!(repo.git(["rev-parse", "HEAD"]), commit);
//! ```

#![expect(clippy::unwrap_used, clippy::panic, reason = "a failed set-up fails the test")]

mod command;
mod mutate;
mod schemas;
mod scratch;

pub use command::{Finished, Run, sealed};
pub use mutate::{mutated, seeded};
pub use schemas::{assert_schemas_are_current, printed_schemas, schema_directory};
pub use scratch::{Scratch, snapshot};
