//! The file-level import graph of a source tree, and the packages that its manifests declare.
//!
//! Paths are [`camino::Utf8Path`]s. In the example, `root` could be `".".into()`.
//!
//! ```
//! use arm_core::RepoPath;
//!
//! # let scratch = arm_testkit::Scratch::dir();
//! # let root = scratch.root();
//! # scratch.write("go.mod", "module example.test/shop\n");
//! # scratch.write("api/api.go", "package api\n\nimport \"example.test/shop/store\"\n");
//! # scratch.write("store/store.go", "package store\n");
//! let files = ["go.mod", "api/api.go", "store/store.go"].map(RepoPath::parse);
//! let files = files.into_iter().collect::<Result<Vec<_>, _>>()?;
//!
//! let graph = arch_imports::scan(root, &files);
//!
//! assert!(graph.is_complete());
//! let edge = &graph.edges[0];
//! assert_eq!((edge.from.as_str(), edge.line, edge.to.as_str()), ("api/api.go", 3, "store"));
//! # Ok::<(), arm_core::RepoPathError>(())
//! ```

mod brackets;
mod bytes;
mod fault;
mod frontend;
mod go;
mod graph;
mod javascript;
mod language;
mod lines;
mod package;
mod python;
mod rust;
mod tree;

use arm_core::RepoPath;
use camino::Utf8Path;
pub use graph::{Edge, ImportGraph, Problem, Source, Tags, TargetKind, Unresolved};
pub use language::{Language, language_name};
pub use package::{Ecosystem, Package};
use rayon::prelude::*;

/// Reads the imports of `files`, which lie under `root`, in parallel.
///
/// `files` is the whole world: it should list manifests and assets as well as source code, and an
/// import of anything else is not an edge. Nothing stops a scan. What could not be read is in
/// [`ImportGraph::unreadable`].
pub fn scan<'a>(root: &'a Utf8Path, files: impl IntoIterator<Item = &'a RepoPath>) -> ImportGraph {
    let tree = tree::Tree::new(root, files);
    let frontends = [
        frontend::run::<rust::Rust>,
        frontend::run::<python::Python>,
        frontend::run::<javascript::JavaScript>,
        frontend::run::<go::Go>,
    ];
    let parts = frontends.into_par_iter().with_max_len(1).map(|run| run(&tree));
    let mut graph = parts.reduce(ImportGraph::default, ImportGraph::merged);
    graph.other_languages = language::count_others(tree.files());
    graph.sort();
    graph
}
