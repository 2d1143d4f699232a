//! Choosing the commit to compare HEAD with.

use arm_core::{CommitId, Digest, RepoPath, input};
use arm_git::{Commit, EntryKind};

use super::{Basis, DriftBaseline};
use crate::{ARCH_DIR, Error, Project, Result, project::PIN_FILE};

pub(super) fn merge_base(
    project: &Project,
    head: &CommitId,
    revision: &str,
) -> Result<DriftBaseline> {
    let git = project.git()?;
    let commit = git.merge_base(head, &git.resolve(revision)?)?;
    let commit = commit.ok_or_else(|| Error::NoMergeBase(revision.to_owned()))?;
    Ok(DriftBaseline { commit, basis: Basis::MergeBase })
}

/// The pinned commit or, where a squash, a rebase or a shallow clone has lost it, a stand-in.
pub(super) fn for_pin(
    project: &Project,
    head: &CommitId,
    pin: &CommitId,
    pinned_tree: Option<Digest>,
) -> Result<DriftBaseline> {
    if project.git()?.find_commit(pin)?.is_some() {
        return Ok(DriftBaseline { commit: pin.clone(), basis: Basis::Pin });
    }
    if let Some(wanted) = pinned_tree
        && let Some(commit) = with_content(project, head, wanted)?
    {
        return Ok(DriftBaseline { commit, basis: Basis::PinnedTree });
    }
    let commit = before_pin(project, head, pin)?.ok_or_else(|| project.lacks(pin))?;
    Ok(DriftBaseline { commit, basis: Basis::BeforePin })
}

fn with_content(project: &Project, head: &CommitId, wanted: Digest) -> Result<Option<CommitId>> {
    for commit in project.git()?.history(head)? {
        let id = commit?.id;
        if project.fingerprint(&id)? == wanted {
            return Ok(Some(id));
        }
    }
    Ok(None)
}

/// The first parent of the commit that first had `pin` in its pin file.
fn before_pin(project: &Project, head: &CommitId, pin: &CommitId) -> Result<Option<CommitId>> {
    let git = project.git()?;
    let pin_file = project.prefix().join(&format!("{ARCH_DIR}/{PIN_FILE}")).unwrap_or_default();
    let mut oldest = git.commit(head)?;
    if !has_pin(project, &oldest, &pin_file, pin)? {
        return Ok(None);
    }
    'history: loop {
        for parent in &oldest.parents {
            // The pin may be older than a shallow clone can show.
            let Some(parent) = git.find_commit(parent)? else { return Ok(None) };
            if has_pin(project, &parent, &pin_file, pin)? {
                oldest = parent;
                continue 'history;
            }
        }
        return Ok(oldest.parents.into_iter().next());
    }
}

fn has_pin(project: &Project, commit: &Commit, file: &RepoPath, pin: &CommitId) -> Result<bool> {
    let git = project.git()?;
    let entry = git.entry_at(&commit.tree, file)?;
    let entry = entry.filter(|entry| matches!(entry.kind, EntryKind::File | EntryKind::Executable));
    let Some(entry) = entry else { return Ok(false) };
    let bytes = git.blob(&entry)?;
    Ok(input::text(&bytes).is_ok_and(|text| text.trim().eq_ignore_ascii_case(pin.as_str())))
}
