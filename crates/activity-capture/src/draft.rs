//! Turning a finished command into an entry.

use activity_index::{Entry, ExitStatus, Tree};
use arm_core::{RepoPath, Timestamp, redact::redact};
use arm_git::{Repository, Snapshot};

use crate::{excerpt::Excerpt, line::Route};

const MAX_COMMAND_BYTES: usize = 4096;
/// How many paths an entry lists under `untracked`, and under `unsettled`.
const MAX_PATHS: usize = 10;

/// What is known of a command before its worktree is looked at.
pub(crate) struct Draft<'a> {
    /// A shell line, already redacted.
    pub(crate) command: &'a str,
    pub(crate) exit: ExitStatus,
    pub(crate) output: Excerpt,
    pub(crate) route: Route,
}

impl Draft<'_> {
    pub(crate) fn into_entry(
        self,
        repo: &Repository,
        content: Option<&Snapshot>,
        at: Timestamp,
    ) -> arm_git::Result<Entry> {
        let command = match self.command {
            short if short.len() <= MAX_COMMAND_BYTES => short,
            // What is left after the cut must not be blank.
            long => long.trim_start(),
        };
        let kept = &command[..command.floor_char_boundary(MAX_COMMAND_BYTES)];
        let route = self.route;
        let unsettled = content.into_iter().flat_map(|content| &content.unsettled);
        Ok(Entry {
            timestamp: at.to_seconds(),
            command: kept.to_owned(),
            command_cut: kept.len() < command.len(),
            exit: self.exit,
            head_sha: repo.head()?.map(|head| head.to_string()).unwrap_or_default(),
            output_hash: self.output.hash.to_string(),
            output_head: self.output.head,
            output_tail: self.output.tail,
            tree: content.map_or(Tree::Unknown, |content| Tree::Known(content.tree.clone())),
            untracked: first_few(content.into_iter().flat_map(|content| &content.untracked)),
            unsettled: first_few(route.detours.iter().chain(unsettled)),
            cwd: (!route.cwd.is_root()).then(|| redacted(&route.cwd)),
            root: route.root,
            ..Entry::default()
        })
    }
}

fn first_few<'a>(paths: impl IntoIterator<Item = &'a RepoPath>) -> Vec<String> {
    paths.into_iter().take(MAX_PATHS).map(redacted).collect()
}

fn redacted(path: &RepoPath) -> String {
    redact(path.as_str()).text.into_owned()
}
