//! Prints what `git add -A && git commit` would commit here, and writes nothing:
//! `cargo run -p arm-git --example uncommitted`.

use std::io::{self, Write};

use arm_git::{Change, Repository};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let repo = Repository::containing(".".into())?;
    let mut out = io::stdout().lock();
    for change in repo.uncommitted()? {
        let verb = match change {
            Change::Added(_) => "added",
            Change::Deleted(_) => "deleted",
            Change::Modified { .. } | Change::Renamed { .. } => "changed",
        };
        writeln!(out, "{verb:<7} {}", change.path())?;
    }
    Ok(writeln!(out, "tree {}", repo.snapshot(None)?.tree)?)
}
