//! Titles and purposes, in the repository's own words or else as plain facts.

mod definitions;
mod doc_comment;
mod guides;
pub(crate) mod markdown;
mod own_sentence;
pub(crate) mod prose;
mod purpose;
mod title;
mod tree;
mod type_comment;

use std::collections::BTreeSet;

use arm_core::RepoPath;

use self::guides::Guides;
pub(crate) use self::title::Title;
use crate::{
    Component, Part, divide,
    survey::{FileId, Survey},
};

/// The words that a repository has for its parts.
pub(crate) struct Wording<'s, 'a> {
    survey: &'s Survey<'a>,
    guides: Guides,
    /// What the comments of several Go packages say alike.
    copied: BTreeSet<String>,
}

impl<'s, 'a> Wording<'s, 'a> {
    pub(crate) fn new(survey: &'s Survey<'a>, top_level: &[Part<'a>]) -> Self {
        let wording =
            Self { survey, guides: Guides::read(survey, top_level), copied: BTreeSet::new() };
        Self { copied: wording.copied_comments(top_level), ..wording }
    }

    /// Divides a top-level part, and gives it and its divisions their purposes.
    pub(crate) fn finish(&self, mut part: Part<'a>, exceptions: &BTreeSet<FileId>) -> Part<'a> {
        divide::subdivide(self.survey, &mut part, exceptions);
        self.describe(&mut part);
        part
    }

    fn describe(&self, part: &mut Part<'a>) {
        if !part.name.is_empty() {
            part.purpose = self.own_sentence(part);
        }
        part.parts.iter_mut().for_each(|inner| self.describe(inner));
    }

    /// A component of the parts that are `named` by its title, and of `others`.
    pub(crate) fn component(
        &self,
        title: Title,
        mut named: Vec<Part<'a>>,
        others: Vec<Part<'a>>,
    ) -> Component<'a> {
        let purpose = self.purpose(&title, &named, &others);
        named.extend(others);
        Component { title: title.text, name: title.name, purpose, parts: named }
    }
}

impl Survey<'_> {
    /// The repository's own sentence about itself, and the file that has it.
    pub fn summary(&self) -> Option<(String, &RepoPath)> {
        let declared = self.packages.get("").and_then(|package| {
            Some((prose::sentence(package.description.as_deref()?)?, &package.manifest))
        });
        declared.or_else(|| {
            let readme = self.readme("")?;
            Some((prose::opening(&self.text(readme)?)?, readme))
        })
    }
}
