//! Finds tests that a change removed, skipped or weakened.
//!
//! ```
//! use test_diff::{Change, FindingKind, InMemory, compare};
//!
//! let files = InMemory::default()
//!     .before("test_cart.py", "def test_total():\n    assert total([1, 2]) == 3\n")
//!     .after("test_cart.py", "def test_total():\n    assert total([1, 2]) is not None\n");
//! let report = compare(&Change { paths: &files.changed(), files: &files, failed_tests: &[] })?;
//!
//! let finding = &report.findings[0];
//! assert_eq!((finding.kind, finding.line), (FindingKind::AssertsLess, 2));
//! assert!(finding.is_refused());
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! It knows nothing of git. Each changed test file is parsed into one tree for all languages
//! (`syntax`), in which a small reader for the language finds the tests (`outline`). One walk of
//! each test's body gives its assertions, and the obstacles in their way (`body`). `judge` pairs the
//! old tests with the new and says what was lost, and `settings` does so for scripts and runners.

mod assertion;
mod bindings;
mod body;
mod change;
mod compare;
mod condition;
mod finding;
mod helpers;
mod judge;
mod marks;
mod neighbours;
mod obstacle;
mod outline;
mod paths;
mod rounds;
mod settings;
mod skips;
mod stand_in;
mod suite;
mod swallowing;
mod syntax;
mod table;
mod unit;
mod words;

pub use change::{Change, Files, InMemory, Side};
pub use compare::compare;
pub use finding::{Excuse, Finding, FindingKind, Report, Unchecked};
