//! Drafts the index of the repository around the current directory, and prints its components.
//! It writes nothing.

#![allow(clippy::print_stdout)]

use arch_index::{BuildOptions, Project};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let project = Project::discover(".".into())?;
    let build = project.build(&BuildOptions { fresh: true, ..BuildOptions::default() })?;
    for notice in &build.notices {
        println!("note: {notice}");
    }
    for component in build.draft?.index.components {
        println!("{}: {}", component.title, component.purpose);
    }
    Ok(())
}
