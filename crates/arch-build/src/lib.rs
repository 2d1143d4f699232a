//! Proposes the parts and components of a repository, from its files and their import graph.
//!
//! This crate guesses, and `arch-index` checks. It knows nothing of git or of `.arch/`.
//!
//! A [`Survey`] tells runtime code from tests, docs and tooling. [`Survey::propose`] divides that
//! code into the [`Part`]s that its maintainers made, groups them into three to eight
//! [`Component`]s with no new cycle, and words each as the repository does. For a map that exists
//! already, [`Survey::parts_of`] divides the code that has no part yet, and [`Survey::homes`] says
//! where a new part fits.
//!
//! ```
//! use arch_build::{Options, Survey};
//! use arm_core::RepoPath;
//!
//! # let scratch = arm_testkit::Scratch::dir();
//! # let root = scratch.root();
//! # scratch.write("web/page.py", "import orders.cart\n").write("store/rows.py", "");
//! # scratch.write("orders/cart.py", "import store.rows\n").write("tests/a.py", "");
//! let files = ["orders/cart.py", "store/rows.py", "tests/a.py", "web/page.py"];
//! let files = files.map(RepoPath::parse).into_iter().collect::<Result<Vec<_>, _>>()?;
//! let graph = arch_imports::scan(root, &files);
//!
//! let proposal = Survey::new(root, &files, &graph).propose(&Options::default());
//!
//! let titles: Vec<_> = proposal.components.iter().map(|it| it.title.as_str()).collect();
//! assert_eq!(titles, ["web", "orders", "store"]);
//! # Ok::<(), arm_core::RepoPathError>(())
//! ```

mod divide;
mod group;
pub mod hints;
mod homes;
mod limits;
mod options;
mod part;
mod propose;
mod survey;
mod ties;
mod tooling;
mod wording;
pub mod words;

pub use hints::Hint;
pub use homes::Home;
pub use options::{CommitTest, Options};
pub use part::{Component, Part};
pub use propose::{Proposal, SharedPart};
pub use survey::{SourceFile, Survey, Technology, TechnologyKind, literal_glob};
