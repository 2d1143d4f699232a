//! Checks 5 and 6: every claimed path is really there.

use super::{Findings, PathCounts, check};
use crate::{
    Check, Index, Result, Tier, Violation,
    worktree::{Presence, Worktree},
};

const PRIMARY: Check = check(5, "every primary path resolves on disk");
const SHARED: Check = check(6, "every shared path resolves on disk");

pub(super) fn primary(
    index: &Index,
    worktree: &Worktree<'_>,
    counts: &mut PathCounts,
) -> Result<Findings> {
    resolve_all(PRIMARY, tiers(index, PRIMARY), worktree, counts)
}

pub(super) fn shared(
    index: &Index,
    worktree: &Worktree<'_>,
    counts: &mut PathCounts,
) -> Result<Findings> {
    resolve_all(SHARED, tiers(index, SHARED), worktree, counts)
}

/// The claims that can be refused from their spelling alone.
pub(super) fn malformed(index: &Index) -> impl Iterator<Item = Violation> {
    [PRIMARY, SHARED].into_iter().flat_map(|check| {
        tiers(index, check).flat_map(move |(id, tier)| malformed_in(check, id, tier))
    })
}

fn tiers(index: &Index, check: Check) -> impl Iterator<Item = (&str, &Tier)> {
    index.components.iter().filter_map(move |component| {
        let tier = if check == PRIMARY { component.primary() } else { component.shared()? };
        Some((component.id.as_str(), tier))
    })
}

fn malformed_in(check: Check, id: &str, tier: &Tier) -> impl Iterator<Item = Violation> {
    tier.malformed.iter().map(move |error| check.on(id, error))
}

fn resolve_all<'a>(
    check: Check,
    tiers: impl Iterator<Item = (&'a str, &'a Tier)>,
    worktree: &Worktree<'_>,
    counts: &mut PathCounts,
) -> Result<Findings> {
    let (mut violations, mut total) = (Vec::new(), 0);
    for (id, tier) in tiers {
        total += tier.malformed.len() + tier.paths().count();
        violations.extend(malformed_in(check, id, tier));
        let found = tier.claims().map(|(kind, path)| worktree.presence(kind, path));
        let found = found.collect::<Result<Vec<_>>>()?;
        // Generated code may be part of a component, but a clean checkout must have some of it.
        let may_be_untracked = check == SHARED || found.contains(&Presence::Tracked);
        for ((kind, path), presence) in tier.claims().zip(found) {
            let problem = match presence {
                Presence::Tracked => continue,
                Presence::Untracked if may_be_untracked => {
                    counts.untracked_but_present += 1;
                    continue;
                }
                Presence::Untracked if worktree.is_git_ignored(kind, path)? => {
                    "is ignored by git, and the component has no tracked primary path".to_owned()
                }
                Presence::Untracked => {
                    "is not tracked, so it is absent from a clean checkout; add it to git"
                        .to_owned()
                }
                Presence::Missing(absence) => absence.to_string(),
            };
            violations.push(check.on(id, format_args!("'{path}' {problem}")));
        }
    }
    let verified = total - violations.len();
    counts.verified += verified;
    counts.missing += violations.len();
    Ok(Findings { check, violations, detail: format!("{verified}/{total} verified") })
}
