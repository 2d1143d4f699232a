//! What a build knows of the repository.

use std::{cell::OnceCell, ops::Range};

use arch_build::{Survey, literal_glob};
use arch_imports::ImportGraph;
use arm_core::RepoPath;
use arm_git::{EntryKind, Renames};
use rustc_hash::FxHashSet;

use super::history;
use crate::{ARCH_DIR, PathKind, Project, Result};

/// How many commits to look back, and how many if those leave some code unconnected.
const HISTORY_DEPTHS: [usize; 2] = [200, 1000];
/// A wider commit is a sweep, such as a reformatting, and relates nothing.
const MAX_FILES_PER_COMMIT: usize = 40;

/// The files of HEAD, as they are in the worktree.
pub(super) struct Code<'a> {
    pub(super) project: &'a Project,
    /// Every committed file outside `.arch/`, sorted.
    pub(super) tracked: &'a [RepoPath],
    pub(super) graph: &'a ImportGraph,
    pub(super) survey: Survey<'a>,
    histories: [OnceCell<Vec<Vec<RepoPath>>>; 2],
}

impl<'a> Code<'a> {
    pub(super) fn new(
        project: &'a Project,
        tracked: &'a [RepoPath],
        graph: &'a ImportGraph,
    ) -> Self {
        let survey = Survey::new(project.root(), tracked, graph);
        Self { project, tracked, graph, survey, histories: Default::default() }
    }

    pub(super) fn kind_of(&self, path: &RepoPath) -> PathKind {
        if self.tracked.binary_search(path).is_ok() { PathKind::File } else { PathKind::Directory }
    }

    /// The glob that ignores `path` and nothing else.
    pub(super) fn glob_for(&self, path: &RepoPath) -> String {
        literal_glob(path.as_str(), self.kind_of(path) == PathKind::Directory)
    }

    /// The runtime files and manifests that each recent commit changed, and then the same for a
    /// longer history. Each is read only when it is asked for.
    pub(super) fn histories(&self) -> impl Iterator<Item = &[Vec<RepoPath>]> {
        let (mut shorter, mut read): (&[Vec<RepoPath>], usize) = (&[], 0);
        self.histories.iter().zip(HISTORY_DEPTHS).map(move |(history, depth)| {
            shorter = history.get_or_init(|| [shorter, &self.read_history(read..depth)].concat());
            read = depth;
            shorter
        })
    }

    /// The commits at these `places`, counted from the newest.
    fn read_history(&self, places: Range<usize>) -> Vec<Vec<RepoPath>> {
        let manifests: FxHashSet<_> = self.survey.packages().map(|it| &it.manifest).collect();
        let matters = |file: &RepoPath| self.survey.is_runtime(file) || manifests.contains(file);
        let wanted = self.tracked.iter().filter(|file| matters(file));
        let tops = wanted.filter_map(|file| file.segments().next()).collect();
        // A partial clone lacks old trees. Less history can only give fewer connections.
        let mut commits = history::changed_files(self.project, places, &tops).unwrap_or_default();
        commits.retain_mut(|files| {
            files.retain(matters);
            (2..=MAX_FILES_PER_COMMIT).contains(&files.len())
        });
        commits
    }
}

pub(super) fn committed_files(project: &Project) -> Result<Vec<RepoPath>> {
    let tree = project.tree_at(&project.head()?)?;
    let changes = project.git()?.changes(None, tree.as_ref(), Renames::Ignore)?;
    let mut files = Vec::new();
    for entry in changes.iter().filter_map(|change| change.after()) {
        if entry.kind != EntryKind::Submodule && entry.path.segments().next() != Some(ARCH_DIR) {
            files.push(entry.path.clone());
        }
    }
    files.sort();
    Ok(files)
}
