//! Running the demo's commands and showing what they print.

use anyhow::{Result, ensure};
use arm_testkit::{Run, Scratch};

use crate::binaries::{Binaries, succeed, workspace};

/// A clone of this repository's HEAD, on the branch `demo`.
pub(super) struct Stage<'a> {
    pub(super) repo: Scratch,
    binaries: &'a Binaries,
}

impl<'a> Stage<'a> {
    pub(super) fn new(binaries: &'a Binaries) -> Result<Self> {
        let repo = Scratch::dir();
        let clone =
            ["-c", "advice.detachedHead=false", "clone", "--quiet", workspace().as_str(), "."];
        succeed(repo.command("git").args(clone))?;
        repo.git(["checkout", "--quiet", "-B", "demo"]);
        Ok(Self { repo, binaries })
    }

    /// Says what happens next.
    pub(super) fn say(&self, text: &str) {
        println!("# {text}");
    }

    /// Runs a script that must succeed, unseen, and returns its output.
    pub(super) fn quietly(&self, script: &str) -> Result<String> {
        self.output(script, 0)
    }

    /// Shows a command and what it prints. The demo fails unless it exits with `status`.
    pub(super) fn show(&self, command: &str, status: i32) -> Result<()> {
        println!("$ {command}");
        for line in self.output(command, status)?.lines() {
            println!("  {line}");
        }
        if status != 0 {
            println!("  (exit {status})");
        }
        Ok(())
    }

    fn output(&self, script: &str, status: i32) -> Result<String> {
        let finished = self.binaries.shell(&self.repo, &format!("exec 2>&1\n{script}")).run();
        let (actual, output) = (finished.status, finished.stdout);
        ensure!(actual == Some(status), "`{script}` gave {actual:?}, not exit {status}:\n{output}");
        Ok(output.replace(&format!("{}/", self.repo.root()), ""))
    }
}
