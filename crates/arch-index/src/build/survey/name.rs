//! What the project calls itself.

use std::collections::BTreeMap;

use arm_core::RepoPath;

use super::Manifest;
use crate::build::{
    wording::prose::{self, BlockKind},
    words,
};

/// The project's names. That of the clone's directory is not among them: it differs by machine.
#[derive(Debug, Default)]
pub(crate) struct ProjectName {
    /// As it is best shown.
    pub(crate) shown: Option<String>,
    /// The folded names that its packages and directories may repeat.
    folded: Vec<String>,
}

impl ProjectName {
    pub(super) fn new(manifests: &BTreeMap<RepoPath, Manifest>, readme: Option<&str>) -> Self {
        let is_version =
            |part: &str| part.strip_prefix('v').is_some_and(|n| n.parse::<u8>().is_ok());
        let declared = (manifests.get("").and_then(|root| root.name.as_deref()))
            .and_then(|name| name.rsplit('/').find(|part| !is_version(part)))
            .filter(|name| !words::is_among(name, "root monorepo workspace app cli api server"));
        let heading = readme.and_then(|readme| {
            let first = prose::blocks(readme).into_iter().next()?;
            let is_name = first.kind == BlockKind::Heading(1) && first.text.split(' ').count() <= 3;
            is_name.then(|| first.text.trim().to_owned())
        });
        let names = declared.map(str::to_owned).into_iter().chain(heading).chain(prefix(manifests));
        let names: Vec<_> = names.filter(|name| !words::fold(name).is_empty()).collect();
        let folded: Vec<_> = names.iter().map(|name| words::fold(name)).collect();
        let spellings = names.iter().filter(|name| Some(&words::fold(name)) == folded.first());
        let shown = spellings.max_by_key(|name| name.contains(char::is_uppercase)).cloned();
        Self { shown, folded }
    }

    /// Whether `name` is the project's own.
    pub(crate) fn is(&self, name: &str) -> bool {
        self.folded.contains(&words::fold(name))
    }

    /// The words of `name` without a leading project name: `view` of `helix-view`.
    pub(crate) fn strip(&self, name: &str) -> Vec<String> {
        let mut words = words::split(name);
        if let Some(length) = (1..=words.len()).rfind(|&length| self.is(&words[..length].concat()))
        {
            return words.split_off(length);
        }
        if let Some(first) = words.first_mut()
            && let Some(rest) = self.folded.iter().find_map(|own| first.strip_prefix(own.as_str()))
            && rest.len() >= 3
            && first.len() - rest.len() >= 4
        {
            *first = rest.to_owned();
        }
        words
    }
}

/// The first word of most packages' directories.
fn prefix(manifests: &BTreeMap<RepoPath, Manifest>) -> Option<String> {
    let mut counts = BTreeMap::<_, u64>::new();
    for first in manifests.keys().filter_map(|path| words::split(path.name()).into_iter().next()) {
        *counts.entry(first).or_default() += 1;
    }
    let (word, count) = words::ranked(counts).into_iter().next()?;
    (count >= 3 && count * 3 >= manifests.len() as u64 * 2).then_some(word)
}
