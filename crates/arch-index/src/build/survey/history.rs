//! Which files change in the same commits.

use std::cell::OnceCell;

use arm_git::Renames;

use super::{FileId, Survey};
use crate::Result;

/// How far back to look, and how far if few of those commits change more than one source file.
const COMMITS: usize = 200;
const MAX_COMMITS: usize = 1000;
const ENOUGH_TELLING: usize = 25;
/// A wider commit is a sweep, such as a reformatting, and relates nothing.
const MAX_FILES_PER_COMMIT: usize = 40;

/// The recent commits, which are read only if they are asked for.
pub(crate) struct History<'a> {
    survey: &'a Survey<'a>,
    commits: OnceCell<Vec<Vec<FileId>>>,
}

impl<'a> History<'a> {
    pub(crate) fn new(survey: &'a Survey<'a>) -> Self {
        Self { survey, commits: OnceCell::new() }
    }

    /// The runtime files that each commit changed. Merges and first commits say nothing.
    pub(crate) fn commits(&self) -> Result<&[Vec<FileId>]> {
        if let Some(commits) = self.commits.get() {
            return Ok(commits);
        }
        let commits = self.read()?;
        Ok(self.commits.get_or_init(|| commits))
    }

    fn read(&self) -> Result<Vec<Vec<FileId>>> {
        let project = self.survey.project;
        let git = project.git()?;
        let mut commits = Vec::new();
        for (age, commit) in git.history(&project.head()?)?.take(MAX_COMMITS).enumerate() {
            if age >= COMMITS && commits.len() >= ENOUGH_TELLING {
                break;
            }
            let commit = commit?;
            let [parent] = commit.parents.as_slice() else { continue };
            let Some(parent) = git.find_commit(parent)? else { continue };
            let Some(old) = git.subtree(&parent.tree, project.prefix())? else { continue };
            let new = git.subtree(&commit.tree, project.prefix())?;
            let changes = git.changes(Some(&old), new.as_ref(), Renames::Ignore)?;
            let files: Vec<_> = changes.iter().filter_map(|c| self.survey.file(c.path())).collect();
            if (2..=MAX_FILES_PER_COMMIT).contains(&files.len()) {
                commits.push(files);
            }
        }
        Ok(commits)
    }
}
