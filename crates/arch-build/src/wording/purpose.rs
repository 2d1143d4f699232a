//! What a part or a component is for: the maintainers' sentence, or else a list of what it holds.

use std::cmp::Reverse;

use super::{
    Wording, definitions, doc_comment, markdown, prose,
    title::{Title, TitleKind},
};
use crate::{
    Part,
    group::COVERED_SHARE,
    part::FACADES,
    survey::{FileId, directory_of, family},
    words,
};

/// A purpose lists this many names, or one fewer and a count.
const NAMES_IN_PURPOSE: usize = 8;
/// Where it describes two parts, it lists this many for each.
const NAMES_IN_CLAUSE: usize = 5;
/// Files whose opening comment is about their directory, in the order in which to try them.
const HEAD_FILES: &[&str] = &["__init__", "lib", "mod", "main", "doc", "package-info", "index"];
/// A Go package with less of a part than this speaks for it only in a `doc.go`.
const MIN_GO_PACKAGE_SHARE: f64 = 0.1;
/// Any file of a Go package may have its comment. So many are tried.
const MAX_FILES_TRIED: usize = 30;

impl Wording<'_, '_> {
    /// What the manifest, the doc comment, a guide or the README says of `part`.
    pub(super) fn own_sentence(&self, part: &Part<'_>) -> Option<String> {
        self.description(part)
            .or_else(|| self.doc_comment(part))
            .or_else(|| self.guides.on(part).map(str::to_owned))
            .or_else(|| self.readme(part))
            .or_else(|| self.project_readme(part))
    }

    /// A description that the whole workspace has is about none of its packages.
    fn description(&self, part: &Part<'_>) -> Option<String> {
        let description = part.package?.description.as_deref()?;
        let same =
            self.survey.packages().filter(|it| it.description.as_deref() == Some(description));
        prose::sentence(description).filter(|_| same.count() == 1)
    }

    fn doc_comment(&self, part: &Part<'_>) -> Option<String> {
        let is_go = |&id: &FileId| self.survey.files[id].language == "go";
        let stem = |&id: &FileId| words::stem(self.survey.files[id].path.name());
        let mut files = self.top_files(part);
        if part.directory.is_some() {
            // `db.rs` speaks for `db/`, while `db/db.py` is one module among others.
            let is_rust = |&id: &FileId| self.survey.files[id].language == "rust";
            let is_head =
                |id: &FileId| stem(id) == part.name && (is_rust(id) || part.files.len() == 1);
            files.retain(|id| is_go(id) || HEAD_FILES.contains(&stem(id)) || is_head(id));
        } else {
            // A facade's comment is about the whole package, of which it is a small piece.
            files.retain(|id| is_go(id) || stem(id) == part.name && !FACADES.contains(&stem(id)));
        }
        // In Go, a directory's comment is about its own files, and those below are other packages.
        let own = self.survey.weight(files.iter().copied().filter(is_go));
        if (own as f64) < MIN_GO_PACKAGE_SHARE * part.weight as f64 {
            files.retain(|id| !is_go(id) || stem(id) == "doc");
        }
        let rank = |id: &FileId| HEAD_FILES.iter().position(|&name| name == stem(id));
        files.sort_by_key(|id| (rank(id).unwrap_or(HEAD_FILES.len()), stem(id) != part.name));
        files.iter().take(MAX_FILES_TRIED).find_map(|&id| {
            let file = &self.survey.files[id];
            let comment = doc_comment::of_module(
                file,
                &self.survey.text(file.path)?,
                part.directory.is_some() && part.files.len() > 1,
            )?;
            prose::opening(&comment).filter(|it| !is_about_the_head_file(it, part, file.language))
        })
    }

    /// The files of `part` that are nearest to its top: in its directory, or else in its `src/`.
    fn top_files(&self, part: &Part<'_>) -> Vec<FileId> {
        let Some(directory) = &part.directory else { return part.files.clone() };
        let src = format!("{directory}/src");
        let module = format!("{directory}/{}", part.name.replace('-', "_"));
        let places =
            [directory.as_str(), &src, &module, &module.replacen(directory.as_str(), &src, 1)];
        let places = if part.package.is_some() { &places[..] } else { &places[..2] };
        let is_top = |&id: &FileId| {
            let path = self.survey.files[id].path;
            // `db.rs` speaks for `db/`, which `db.ts` need not.
            let is_head = !directory.contains(path) && self.survey.files[id].language == "rust";
            is_head || places.contains(&directory_of(path))
        };
        part.files.iter().copied().filter(is_top).collect()
    }

    /// A README often opens with a notice or an instruction, so its sentence must look like a
    /// description.
    fn readme(&self, part: &Part<'_>) -> Option<String> {
        let readme = self.survey.readme(part.directory.as_ref()?.as_str())?;
        let sentence = prose::opening(&self.survey.text(readme)?)?;
        let words = words::split(&sentence);
        let describes = match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["a" | "an", ..]
            | ["this", "is" | "directory" | "folder" | "package" | "module" | "crate", ..] => true,
            _ => words.starts_with(&words::split(&part.name)),
        };
        describes.then_some(sentence)
    }

    /// "Shop is a till that…", where the project's README says so of the package `shop`.
    fn project_readme(&self, part: &Part<'_>) -> Option<String> {
        let start = format!("{} is a", part.package.and(Some(&part.name))?.to_lowercase());
        let blocks = markdown::blocks(&self.survey.text(self.survey.readme("")?)?);
        let block = blocks.iter().find(|block| block.text.to_lowercase().starts_with(&start))?;
        prose::sentence(block.text.trim_end_matches(':'))
    }

    /// The names of what is directly in `part`, the largest first.
    fn contents(&self, part: &Part<'_>) -> Vec<String> {
        let mut entries = crate::divide::entries(self.survey, part);
        entries.sort_by_key(|&(_, weight)| Reverse(weight));
        entries.retain(|(name, _)| !FACADES.contains(&name.as_str()) && name != "package-info");
        entries.into_iter().map(|(name, _)| name).collect()
    }

    /// What the parts that are `named` by the title are for, and then which `others` there are.
    pub(super) fn purpose(&self, title: &Title, named: &[Part<'_>], others: &[Part<'_>]) -> String {
        let mut unsaid: Vec<_> = others.iter().collect();
        // "Holds db and db-macros" says less than what `db` holds, if that is nearly all.
        let weight: u64 = named.iter().map(Part::weight).sum();
        let says_more = |part: &Part<'_>| {
            part.purpose.is_some() || part.weight as f64 >= COVERED_SHARE * weight as f64
        };
        let namesake = named.iter().find(|part| part.name == title.text && says_more(part));
        let opening = match (&title.kind, named, namesake) {
            (TitleKind::Described(purpose), ..) => purpose.clone(),
            (TitleKind::Rest, [_, _, ..], _) => {
                format!("Other code in {}: {}.", title.text, names(named.iter().collect()))
            }
            (_, [only], _) => self.sentence(only, NAMES_IN_PURPOSE),
            (TitleKind::List, ..) => {
                let clause =
                    |it: &Part<'_>| format!("{}: {}", it.name, self.sentence(it, NAMES_IN_CLAUSE));
                Vec::from_iter(named.iter().map(clause)).join(" ")
            }
            (_, _, Some(namesake)) => {
                unsaid.splice(..0, named.iter().filter(|part| part.name != namesake.name));
                self.sentence(namesake, NAMES_IN_PURPOSE)
            }
            _ => format!("Holds {}.", names(named.iter().collect())),
        };
        // A facade is left to the list of parts, as it may be empty.
        unsaid.retain(|part| !part.is_facade());
        if unsaid.is_empty() { opening } else { format!("{opening} Also holds {}.", names(unsaid)) }
    }

    /// The maintainers' sentence, or the entries of a directory, or the types of a module.
    fn sentence(&self, part: &Part<'_>, limit: usize) -> String {
        if let Some(purpose) = &part.purpose {
            return purpose.clone();
        }
        // The facade, or `shop.js` at the root of `shop`, is all that users see of its package.
        if part.directory.is_none()
            && let Some(file) = part.paths().next()
            && let Some(package) = file.ancestors().find_map(|it| self.survey.packages.get(it))
            && (part.is_facade() || package.name == part.name)
            && let Some(sentence) = package.description.as_deref().and_then(prose::sentence)
        {
            return sentence;
        }
        let contents = self.contents(part);
        if contents.len() > 1 {
            return format!("Holds {}.", words::list(&contents, limit));
        }
        let files: Vec<_> = part.files.iter().map(|&id| self.survey.files[id]).collect();
        // A function of C starts with no keyword, so only stray types would be found.
        let largest =
            files.iter().max_by_key(|it| it.weight).filter(|it| family(it.language) != "c");
        let source = largest.and_then(|file| self.survey.text(file.path)).unwrap_or_default();
        match &definitions::of_module(&source, largest.map_or("", |it| it.language))[..] {
            [] if files.len() > 1 && contents.first().is_some_and(|it| *it != part.name) => {
                format!("Holds {}.", contents[0])
            }
            [] => {
                let paths: Vec<_> = files.iter().map(|file| file.path.as_str()).collect();
                format!("Holds {}.", words::list(&paths, limit))
            }
            names => format!("Defines {}.", words::list(names, limit)),
        }
    }
}

/// "Base class for commands" is about `commands/__init__.py`, and not its directory. In Python, where
/// that file often holds what the others share, so is "Utilities for commands".
fn is_about_the_head_file(sentence: &str, part: &Part<'_>, language: &str) -> bool {
    let sentence = sentence.to_lowercase();
    let is_about_helpers =
        language == "python" && sentence.starts_with("utilit") && !part.has_helper_name();
    let is_about_a_class = ["base class", "superclass"].iter().any(|it| sentence.contains(it));
    part.files.len() > 1 && (is_about_helpers || is_about_a_class)
}

/// The names of `parts`, those of facades last.
fn names(mut parts: Vec<&Part<'_>>) -> String {
    parts.sort_by_key(|part| part.is_facade());
    words::list(&Vec::from_iter(parts.iter().map(|part| &part.name)), NAMES_IN_PURPOSE)
}
