//! What a part or a component is for: the maintainers' sentence, or else a list of what it holds.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use super::{
    Wording, definitions, doc_comment, markdown, prose,
    title::{Title, TitleKind},
};
use crate::{
    Part,
    group::COVERED_SHARE,
    part::FACADES,
    survey::{FileId, directory_of},
    words,
};

/// A purpose lists this many names, or one fewer and a count.
const NAMES_IN_PURPOSE: usize = 8;
/// That of a remainder, whose title names none of them, lists this many.
const NAMES_IN_REMAINDER: usize = 14;
/// Where it describes two parts, it lists this many for each.
const NAMES_IN_CLAUSE: usize = 5;
/// Files whose opening comment is about their directory, in the order in which to try them.
const HEAD_FILES: &[&str] = &["__init__", "lib", "mod", "main", "doc", "package-info", "index"];
/// A Go package with less of a part than this speaks for it only in a `doc.go`.
const MIN_GO_PACKAGE_SHARE: f64 = 0.1;
/// The project's README is about a package with this share of the code,
const MIN_MAIN_PACKAGE_SHARE: f64 = 0.5;
/// in so many of its headings and paragraphs. Later ones are about licences and sponsors.
const MAX_OPENING_BLOCKS: usize = 12;
/// A facade with this share of its directory is its main file, and no mere list of exports.
const MIN_MAIN_FACADE_SHARE: f64 = 0.4;
/// Any file of a Go package may have its comment. So many are tried.
const MAX_FILES_TRIED: usize = 30;

impl Wording<'_, '_> {
    /// What the manifest, the doc comment, a guide or the README says of `part`.
    pub(super) fn own_sentence(&self, part: &Part<'_>) -> Option<String> {
        self.description(part)
            .or_else(|| self.doc_comment(part).filter(|it| !self.is_copied(it)))
            .or_else(|| self.guides.on(part).map(str::to_owned))
            .or_else(|| self.readme(part))
            .or_else(|| self.project_readme(part))
            .filter(|it| !prose::only_repeats(it, &part.name))
    }

    /// What the comments of several of `parts` say alike, past "Package NAME". One was copied from
    /// the other, and nothing tells which.
    pub(super) fn copied_comments(&self, parts: &[Part<'_>]) -> BTreeSet<String> {
        let mut names = BTreeMap::<String, BTreeSet<String>>::new();
        let is_go = |part: &&Part<'_>| self.survey.main_family(&part.files) == "go";
        for comment in parts.iter().filter(is_go).filter_map(|it| self.doc_comment(it)) {
            if let Some((name, said)) = past_package_name(&comment) {
                names.entry(said.to_owned()).or_default().insert(name.to_owned());
            }
        }
        names.into_iter().filter(|(_, names)| names.len() > 1).map(|(said, _)| said).collect()
    }

    fn is_copied(&self, comment: &str) -> bool {
        past_package_name(comment).is_some_and(|(_, said)| self.copied.contains(said))
    }

    /// A description that several packages inherit is only about the one whose name it opens with:
    /// "Shop HTTP server" describes `shop`, and not `shop-store`.
    fn description(&self, part: &Part<'_>) -> Option<String> {
        let description = part.package?.description.as_deref()?;
        let same =
            self.survey.packages().filter(|it| it.description.as_deref() == Some(description));
        let names_it = words::split(description).starts_with(&words::split(&part.name));
        prose::sentence(description).filter(|_| same.count() == 1 || names_it)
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

    /// "Shop is a till that…", where the project's README says so, and the package `shop` is most
    /// of the project. A lesser one may have the project's name, and hold only its interfaces.
    fn project_readme(&self, part: &Part<'_>) -> Option<String> {
        let package = self.survey.below(part.package.and(part.directory.as_ref())?.as_str());
        if self.survey.share(self.survey.weight(package)) < MIN_MAIN_PACKAGE_SHARE {
            return None;
        }
        let starts = ["a", "an"].map(|it| format!("{} is {it} ", part.name.to_lowercase()));
        let blocks = markdown::blocks(&self.survey.text(self.survey.readme("")?)?);
        let mut opening = blocks.iter().take(MAX_OPENING_BLOCKS).map(|block| &block.text);
        let text =
            opening.find(|it| starts.iter().any(|start| it.to_lowercase().starts_with(start)))?;
        prose::sentence(text.trim_end_matches(':'))
    }

    /// The names of what is directly in `part`, the largest first.
    fn contents(&self, part: &Part<'_>) -> Vec<String> {
        let mut entries = crate::divide::entries(self.survey, part);
        entries.sort_by_key(|&(_, weight)| Reverse(weight));
        entries.retain(|(name, _)| !FACADES.contains(&name.as_str()) && name != "package-info");
        entries.into_iter().map(|(name, _)| name).collect()
    }

    /// "Holds a, b and c.", or "Holds a, b, c and more." if `part` has a directory of something else
    /// than runtime code and its tests, such as scripts or templates.
    fn holds(&self, part: &Part<'_>, names: &[impl AsRef<str>], limit: usize) -> String {
        let mut names = Vec::from_iter(names.iter().map(AsRef::as_ref));
        let directory = part.directory.as_ref().filter(|_| part.package.is_none());
        if names.len() < limit && directory.is_some_and(|it| self.survey.has_more_than_code(it)) {
            names.push("more");
        }
        format!("Holds {}.", words::list(&names, limit))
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
            (TitleKind::Rest, ..) if named.len() + others.len() > 1 => {
                let all = named.iter().chain(others).collect();
                return format!("Holds {}.", names(all, NAMES_IN_REMAINDER));
            }
            (TitleKind::Rest, [only], _) if !only.is_facade() => {
                format!("{}: {}", only.name, self.sentence(only, NAMES_IN_PURPOSE))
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
            _ => format!("Holds {}.", names(named.iter().collect(), NAMES_IN_PURPOSE)),
        };
        // A facade is left to the list of parts, as it may be empty.
        unsaid.retain(|part| !part.is_facade());
        if unsaid.is_empty() {
            return opening;
        }
        let reason = if self.only_serve(&unsaid, named, others) {
            ", which nothing else imports"
        } else {
            ""
        };
        format!("{opening} Also holds {}{reason}.", names(unsaid, NAMES_IN_PURPOSE))
    }

    /// Whether each of `guests` is imported, and only by the parts of their component.
    fn only_serve(&self, guests: &[&Part<'_>], named: &[Part<'_>], others: &[Part<'_>]) -> bool {
        let has = |part: &Part<'_>, file: FileId| part.files.binary_search(&file).is_ok();
        guests.iter().all(|guest| {
            let mut users = Vec::from_iter(&self.survey.links);
            users.retain(|link| has(guest, link.to) && !has(guest, link.from));
            !users.is_empty()
                && users.iter().all(|link| named.iter().chain(others).any(|it| has(it, link.from)))
        })
    }

    /// The maintainers' sentence, or the entries of a directory, or the types of a module.
    fn sentence(&self, part: &Part<'_>, limit: usize) -> String {
        if let Some(purpose) = &part.purpose {
            return purpose.clone();
        }
        let package = part.fronted_package(self.survey);
        if let Some(sentence) = package.and_then(|it| prose::sentence(it.description.as_deref()?)) {
            return sentence;
        }
        let contents = self.contents(part);
        let files = Vec::from_iter(part.files.iter().map(|&id| self.survey.files[id]));
        let mut main_file = files.iter().max_by_key(|it| it.weight);
        let is_facade = main_file.is_some_and(|it| FACADES.contains(&words::stem(it.path.name())));
        let least = if is_facade { MIN_MAIN_FACADE_SHARE } else { COVERED_SHARE };
        main_file = main_file.filter(|it| it.weight as f64 >= least * part.weight as f64);
        let source = main_file.and_then(|file| self.survey.text(file.path)).unwrap_or_default();
        let defined = definitions::of_module(&source, main_file.map_or("", |it| it.language));
        match (&defined[..], &contents[..]) {
            ([_, ..], [_, ..]) if is_facade => {
                let [defined, held] =
                    [words::list(&defined, NAMES_IN_CLAUSE), words::list(&contents, limit)];
                format!("Defines {defined}. Holds {held}.")
            }
            (_, [_, _, ..]) => self.holds(part, &contents, limit),
            ([_, ..], _) => format!("Defines {}.", words::list(&defined, limit)),
            (_, [only]) if files.len() > 1 && *only != part.name && main_file.is_none() => {
                self.holds(part, &contents, limit)
            }
            _ => self.holds(part, &Vec::from_iter(files.iter().map(|it| it.path.as_str())), limit),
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

/// "Package store keeps orders." gives `store` and "keeps orders."
fn past_package_name(comment: &str) -> Option<(&str, &str)> {
    comment.strip_prefix("Package ")?.split_once(' ')
}

/// The names of `parts`, those of facades last.
fn names(mut parts: Vec<&Part<'_>>, limit: usize) -> String {
    parts.sort_by_key(|part| part.is_facade());
    words::list(&Vec::from_iter(parts.iter().map(|part| &part.name)), limit)
}
