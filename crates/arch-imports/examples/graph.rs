//! Prints the imports among the files listed on standard input:
//! `git ls-files | cargo run -p arch-imports --example graph`.

use std::io::{self, Write};

use arm_core::RepoPath;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let listing = io::read_to_string(io::stdin())?;
    let files = listing.lines().map(RepoPath::parse).collect::<Result<Vec<_>, _>>()?;
    let root = camino::Utf8PathBuf::try_from(std::env::current_dir()?)?;

    let graph = arch_imports::scan(&root, &files);

    let mut out = io::BufWriter::new(io::stdout().lock());
    for edge in &graph.edges {
        let tags: Vec<_> = edge.tags.names().collect();
        writeln!(out, "{}:{} -> {} {tags:?}", edge.from, edge.line, edge.to)?;
    }
    for import in &graph.unresolved {
        writeln!(out, "unresolved: {}:{}: {}", import.from, import.line, import.specifier)?;
    }
    for problem in &graph.unreadable {
        writeln!(out, "unreadable: {problem}")?;
    }
    for problem in &graph.warnings {
        writeln!(out, "warning: {problem}")?;
    }
    Ok(out.flush()?)
}
