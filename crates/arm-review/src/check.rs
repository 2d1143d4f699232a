//! The gate for CI. An export is untrusted: all that it states is worked out again, and no path
//! in it is followed.

use std::io;

use arm_core::{
    CommitId, RepoPath, TreeId,
    input::{self, MIB, ReadError},
    json,
};
use arm_git::{Change, Renames, Repository, tree_of_commit_object};
use camino::{Utf8Path, Utf8PathBuf};

use crate::{
    Assessment, Attestation, Bundle, Contract, Delivery, Judgement, Problem, Rating, Reason,
    RecordedReview, Result, Review, Status, Store,
    delivery::{self, is_tool_state},
    export::{self, is_export_file},
    gate::{Case, Findings},
    problem::some_of,
    runs::Delivered,
};

/// Checks the export in `directory` against the revision `head`.
///
/// It is accepted only if it passes the [`Gate`](crate::Gate) again, is green, and reviewed the
/// content of `head`, which may differ by the export's own files and nothing else. `contract` is
/// the one to enforce; without it, the issue's current contract in `repo` is, if it has one.
pub fn check(
    repo: &Repository,
    directory: &Utf8Path,
    head: &str,
    contract: Option<Contract>,
) -> Result<Judgement<Review>> {
    let export = Export::open(repo, directory)?;
    let head = repo.resolve(head)?;
    let bundle = Bundle::read(&export.file(export::BUNDLE)?)?;
    let attested: Attestation = json::read(&export.file(export::ATTESTATION)?, MIB)?;
    let assessment = input::read(&export.file(export::ASSESSMENT)?, Assessment::SIZE_LIMIT)?;

    let mut findings = Findings::default();
    let contract = match contract {
        None => Store::new(repo).terms(&bundle.issue.id)?.map(|terms| terms.contract),
        given => given,
    };
    if contract.is_none() {
        findings.warnings.push("no contract was supplied, so the export's own is taken".to_owned());
    }
    let gate_log = |digest| export.file(&export::gate_log_name(digest));
    let gate_logs =
        bundle.gate_runs().iter().map(|run| run.output_hash().map_or(Ok("".into()), gate_log));
    let tree = export.compare_content(&bundle.delivery, &head, &mut findings)?;
    let case = Case {
        bundle: &bundle,
        delivered: Delivered::new(&bundle, tree, Some(repo)).readable_as(repo.commit(&head)?.tree),
        contract,
        log: bundle.activity.as_ref().map(|_| export.file(export::ACTIVITY)).transpose()?,
        gate_logs: gate_logs.collect::<Result<_, _>>()?,
    };
    let review = match Assessment::from_slice(&assessment) {
        Ok(assessment) => case.judge(&assessment, &mut findings)?,
        Err(error) => {
            findings.problems.push(Problem::malformed_assessment(&error));
            None
        }
    };
    if let Some(review) = &review {
        let known_here = Store::new(repo).reviews(&bundle.issue.id)?;
        check_rating(review, &attested, &known_here, &mut findings);
    }
    Ok(findings.conclude(review))
}

fn check_rating(
    review: &Review,
    attested: &Attestation,
    known_here: &[RecordedReview],
    findings: &mut Findings,
) {
    let rating = review.attestation.rating;
    // What it says of earlier reviews is all that cannot be worked out again.
    if findings.problems.is_empty() && attested.clone().after([]) != review.attestation {
        findings.reject(Reason::NotRecorded, "the attestation is not of this assessment");
    }
    for verdict in review.verdicts.iter().filter(|verdict| verdict.status != Status::Satisfied) {
        let message = format!("the verdict is {}, and the review is {rating}", verdict.status);
        findings.problems.push(Problem::new(Reason::NotGreen, message).about(&verdict.id));
    }
    // A yellow review lacked evidence, which a later run can supply. A red one found a fault.
    let weighed =
        review.attestation.clone().after(known_here.iter().map(|it| &it.review.attestation));
    let conflicts = [attested.conflicts_with_rating, weighed.conflicts_with_rating];
    if rating == Rating::Green && conflicts.contains(&Some(Rating::Red)) {
        findings.reject(Reason::EarlierRed, "another review of this very delivery is red");
    }
}

struct Export<'a> {
    repo: &'a Repository,
    directory: &'a Utf8Path,
    /// Where it is in the worktree, if it is.
    place: Option<RepoPath>,
}

impl<'a> Export<'a> {
    fn open(repo: &'a Repository, directory: &'a Utf8Path) -> Result<Self> {
        let real = directory.canonicalize_utf8().map_err(ReadError::at(directory))?;
        Ok(Self { repo, directory, place: repo.relative(&real) })
    }

    /// A symlink could lead anywhere on the machine that checks, so only a plain file is read.
    fn file(&self, name: &str) -> Result<Utf8PathBuf, ReadError> {
        let path = self.directory.join(name);
        if path.symlink_metadata().map_err(ReadError::at(&path))?.is_file() {
            Ok(path)
        } else {
            Err(ReadError::at(&path)(io::Error::other("it is not a plain file")))
        }
    }

    /// Whether committing this export, or another among the review tools' state, makes `change`.
    fn explains(&self, change: &Change) -> bool {
        let path = change.path();
        is_export_file(path.name()) && (path.parent() == self.place || is_tool_state(path))
    }

    /// Checks that `head` holds the delivered content and that the diff is true. Gives the
    /// delivered tree.
    fn compare_content(
        &self,
        delivery: &Delivery,
        head: &CommitId,
        findings: &mut Findings,
    ) -> Result<Option<TreeId>> {
        let repo = self.repo;
        let Some(delivered) = repo.find_commit(&delivery.head_sha)? else {
            return self.compare_rewritten(delivery, head, findings);
        };
        let current = repo.commit(head)?.tree;
        let since = repo.changes(Some(&delivered.tree), Some(&current), Renames::Ignore)?;
        let unreviewed = since.iter().filter(|change| !self.explains(change));
        let unreviewed: Vec<_> = unreviewed.map(|change| change.path().as_str()).collect();
        if !unreviewed.is_empty() {
            let message = format!("{} in {}", differs(head, delivery), some_of(&unreviewed));
            findings.reject(Reason::HeadDiffers, message);
        }
        let changes = delivery::changes(repo, &delivery.base_sha, &delivered.id, Renames::Ignore)?;
        findings.problems.extend(delivery.misstatement(repo, &changes)?);
        Ok(Some(delivered.tree))
    }

    /// As [`compare_content`](Self::compare_content), when a squash or rebase has left this clone
    /// without the delivered commit.
    fn compare_rewritten(
        &self,
        delivery: &Delivery,
        head: &CommitId,
        findings: &mut Findings,
    ) -> Result<Option<TreeId>> {
        let repo = self.repo;
        let object = input::read(&self.file(export::HEAD_COMMIT)?, MIB)?;
        let Some(delivered) = tree_of_commit_object(&delivery.head_sha, &object) else {
            let message = format!("{} is not the delivered commit", export::HEAD_COMMIT);
            findings.reject(Reason::BundleAltered, message);
            return Ok(None);
        };
        let current = repo.commit(head)?.tree;
        let fork = delivery::fork_tree(repo, &delivery.base_sha, head)?;
        let all = repo.changes(Some(&fork), Some(&current), Renames::Ignore)?;
        let (exported, changes): (Vec<_>, _) =
            all.into_iter().partition(|change| current != delivered && self.explains(change));
        if repo.tree_without(&current, &exported)? == delivered {
            let changes = delivery::without_tool_state(changes);
            findings.problems.extend(delivery.misstatement(repo, &changes)?);
        } else {
            findings.reject(Reason::HeadDiffers, differs(head, delivery));
        }
        Ok(Some(delivered))
    }
}

fn differs(head: &CommitId, delivery: &Delivery) -> String {
    format!("{} differs from the reviewed commit {}", head.short(), delivery.head_sha.short())
}
