//! Finding the runtime source files, their weights and their references to each other.

use std::collections::BTreeMap;

use arch_imports::{Edge, ImportGraph, TargetKind};
use arm_core::RepoPath;
use camino::Utf8Path;
use rayon::prelude::*;

use super::{
    FileId, Language, Reference, SourceFile, aside::Aside, mentions::Targets, range_below, read,
    without_tests,
};

/// A source file that may prove to be runtime code.
struct Candidate {
    file: SourceFile,
    mentions: Vec<FileId>,
}

/// What `aside` covers is left out, unless runtime code turns out to use it.
pub(super) fn find(
    root: &Utf8Path,
    tracked: &[RepoPath],
    graph: &ImportGraph,
    aside: &mut Aside,
) -> (Vec<SourceFile>, Vec<Reference>) {
    let candidates = read_candidates(root, tracked, aside);
    let references = references(&candidates, graph);
    spare_what_is_used(aside, &candidates, &references);

    let mut files = Vec::new();
    let mut keep = |Candidate { file, .. }| {
        (!aside.covers(&file.path)).then(|| {
            files.push(file);
            files.len() - 1
        })
    };
    let ids: Vec<Option<FileId>> = candidates.into_iter().map(&mut keep).collect();
    let renumber =
        |old: Reference| Some(Reference { from: ids[old.from]?, to: ids[old.to]?, ..old });
    let references = references.into_iter().filter_map(renumber).collect();
    (files, references)
}

fn read_candidates(root: &Utf8Path, tracked: &[RepoPath], aside: &Aside) -> Vec<Candidate> {
    let sources: Vec<_> = (tracked.par_iter())
        .filter_map(|path| Some((path, Language::of(path)?)))
        .filter(|(path, _)| !aside.covers_firmly(path))
        .collect();
    let is_unparsed = |path| arch_imports::Language::of(path).is_none();
    let numbered = sources.iter().enumerate().map(|(id, &(path, language))| (id, path, language));
    let targets = Targets::new(numbered.filter(|(_, path, _)| is_unparsed(path)));
    let candidates = sources.par_iter().map(|&(path, language)| {
        let text = read(root, path);
        let is_on_disk = text.is_some() || path.under(root).symlink_metadata().is_ok();
        let text = text.unwrap_or_default();
        let file = SourceFile {
            path: path.clone(),
            language,
            weight: weight(path, &text, language),
            is_on_disk,
        };
        let mentions = is_unparsed(path).then(|| targets.mentioned_in(&text, language));
        Candidate { file, mentions: mentions.unwrap_or_default() }
    });
    candidates.collect()
}

fn weight(path: &RepoPath, text: &str, language: Language) -> u64 {
    const PER_FILE: u64 = 10;
    const MAX_LINES: u64 = 2000;
    let lines = (without_tests(text).lines().count() as u64).min(MAX_LINES);
    let is_generated = text.lines().take(4).map(str::to_lowercase).any(|line| {
        ["do not edit", "@generated", "auto-generated"].iter().any(|sign| line.contains(sign))
    });
    let is_declarative = language.is_declarative() || path.name().contains(".d.");
    PER_FILE + if is_generated || is_declarative { lines / 5 } else { lines }
}

fn references(candidates: &[Candidate], graph: &ImportGraph) -> Vec<Reference> {
    let id = |path: &RepoPath| candidates.binary_search_by(|known| known.file.path.cmp(path)).ok();
    // One file stands for an imported package: one directly in it, if there is any.
    let target = |edge: &Edge| match edge.kind {
        TargetKind::File => id(&edge.to),
        TargetKind::Directory => {
            let below = range_below(candidates, &edge.to, |known| &known.file.path);
            let parent = |at: &usize| candidates[*at].file.path.ancestors().nth(1);
            below.clone().find(|at| parent(at) == Some(edge.to.as_str())).or(below.min())
        }
    };
    let imports = (graph.edges.iter().filter(|edge| !edge.tags.test)).filter_map(|edge| {
        Some(Reference { from: id(&edge.from)?, to: target(edge)?, is_import: true })
    });
    let mentions = candidates.iter().enumerate().flat_map(|(from, candidate)| {
        candidate.mentions.iter().map(move |&to| Reference { from, to, is_import: false })
    });
    let mut references: Vec<_> = imports.chain(mentions).filter(|r| r.from != r.to).collect();
    references.sort_unstable();
    references.dedup();
    references
}

/// What runtime code imports is runtime code, whatever its name suggests. A mere mention can be a
/// coincidence, so it takes several of those.
fn spare_what_is_used(aside: &mut Aside, candidates: &[Candidate], references: &[Reference]) {
    const ENOUGH: usize = 3;
    loop {
        let is_aside: Vec<_> = candidates.iter().map(|c| aside.covers(&c.file.path)).collect();
        let mut uses = BTreeMap::<FileId, usize>::new();
        for reference in references.iter().filter(|r| !is_aside[r.from] && is_aside[r.to]) {
            *uses.entry(reference.to).or_default() += if reference.is_import { ENOUGH } else { 1 };
        }
        uses.retain(|_, count| *count >= ENOUGH);
        if uses.is_empty() {
            return;
        }
        uses.keys().for_each(|&file| aside.spare(&candidates[file].file.path));
    }
}
