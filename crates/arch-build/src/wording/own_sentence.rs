//! The sentence in which the maintainers say what a part is for.

use std::collections::{BTreeMap, BTreeSet};

use arch_imports::{Ecosystem, Package};
use arm_core::RepoPath;

use super::{Wording, definitions, doc_comment, markdown, prose, type_comment};
use crate::{
    Part,
    limits::SLIGHT_SHARE,
    part::FACADES,
    survey::{FileId, SourceFile, directory_of},
    words,
};

/// Files whose opening comment is about their directory, in the order in which to try them.
const HEAD_FILES: &[&str] = &["__init__", "lib", "mod", "main", "doc", "package-info", "index"];
/// A Go package with less of a part than this speaks for it only in a `doc.go`.
const MIN_GO_PACKAGE_SHARE: f64 = 0.1;
/// The project's README is about a package with this share of the code,
const MIN_MAIN_PACKAGE_SHARE: f64 = 0.5;
/// in so many of its headings and paragraphs. Later ones are about licences and sponsors.
const MAX_OPENING_BLOCKS: usize = 12;
/// A facade with this share of its directory is its main file, and no mere list of exports.
pub(super) const MIN_MAIN_FACADE_SHARE: f64 = 0.4;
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
            .or_else(|| self.comment_of_its_type(part))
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
    /// "Shop HTTP server" describes `shop`, and not `shop-store`. Or it is about the one that is most
    /// of the project, if the only other that has it is a slight front for that.
    fn description(&self, part: &Part<'_>) -> Option<String> {
        let description = part.package?.description.as_deref()?;
        let same =
            self.survey.packages().filter(|it| it.description.as_deref() == Some(description));
        let names_it = words::split(description).starts_with(&words::split(&part.name));
        let others =
            same.filter(|it| Some(&it.directory) != part.package.map(|own| &own.directory));
        let others = Vec::from_iter(others.map(|it| self.survey.share_below(&it.directory)));
        let is_behind_a_front = matches!(others[..], [front] if front < SLIGHT_SHARE)
            && self.survey.share(part.weight) >= MIN_MAIN_PACKAGE_SHARE;
        let is_its_own =
            others.is_empty() && !self.is_left_at_default(part, description) || is_behind_a_front;
        prose::sentence(description).filter(|_| is_its_own || names_it)
    }

    /// Whether `part` is a small crate with the `description` that its workspace has for the project.
    fn is_left_at_default(&self, part: &Part<'_>, description: &str) -> bool {
        let is_member = |it: &Package| it.ecosystem == Ecosystem::Cargo && !it.directory.is_root();
        let workspace = || self.survey.text(&RepoPath::root().join("Cargo.toml")?);
        part.package.is_some_and(is_member)
            && self.survey.share(part.weight) < SLIGHT_SHARE
            && workspace().is_some_and(|it| it.contains(description))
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
            let source = self.survey.text(file.path)?;
            let for_directory = part.directory.is_some() && part.files.len() > 1;
            let comment = doc_comment::of_module(file, &source, for_directory)?;
            let sentence = prose::opening(&comment)?;
            (!is_about_the_head_file(&sentence, part, file, &source)).then_some(sentence)
        })
    }

    /// What the comment of the type `OrderBook` says, if that is the main thing in `order_book.py`.
    fn comment_of_its_type(&self, part: &Part<'_>) -> Option<String> {
        let ([id], None) = (&part.files[..], &part.directory) else { return None };
        let file = &self.survey.files[*id];
        let source = self.survey.text(file.path)?;
        let main = *definitions::of_module(&source, file.language).first()?;
        let is_namesake = main.starts_with(char::is_uppercase)
            && words::split(main).concat() == words::split(&part.name).concat();
        if !is_namesake {
            return None;
        }
        prose::opening(&type_comment::of(&source, main, file.language)?)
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
        if self.survey.share_below(part.package.and(part.directory.as_ref())?)
            < MIN_MAIN_PACKAGE_SHARE
        {
            return None;
        }
        let starts = ["a", "an"].map(|it| format!("{} is {it} ", part.name.to_lowercase()));
        let blocks = markdown::blocks(&self.survey.text(self.survey.readme("")?)?);
        let mut opening = blocks.iter().take(MAX_OPENING_BLOCKS).map(|block| &block.text);
        let text =
            opening.find(|it| starts.iter().any(|start| it.to_lowercase().starts_with(start)))?;
        prose::sentence(text.trim_end_matches(':'))
    }
}

/// "Base class for commands" is about `commands/__init__.py`, and not its directory. In Python, where
/// that file often holds what the others share, so is "Utilities for commands". So is "Looks up a
/// class", if the file has a little code of its own and the sentence does not name the directory.
fn is_about_the_head_file(
    sentence: &str,
    part: &Part<'_>,
    file: &SourceFile<'_>,
    source: &str,
) -> bool {
    const SIGNS: &[&str] = &["base class", "superclass", "this file", "this script"];
    let sentence = sentence.to_lowercase();
    let is_about_helpers = sentence.starts_with("utilit") && !part.has_helper_name();
    let names_the_whole = sentence.contains("package")
        || words::split(&part.name).iter().any(|it| sentence.contains(it.trim_end_matches('s')));
    let has_lesser_code = (file.weight as f64) < MIN_MAIN_FACADE_SHARE * part.weight as f64
        && !definitions::of_module(source, file.language).is_empty();
    let is_about_its_code = is_about_helpers || has_lesser_code && !names_the_whole;
    part.files.len() > 1
        && (SIGNS.iter().any(|it| sentence.contains(it))
            || file.language == "python" && is_about_its_code)
}

/// "Package store keeps orders." gives `store` and "keeps orders."
fn past_package_name(comment: &str) -> Option<(&str, &str)> {
    comment.strip_prefix("Package ")?.split_once(' ')
}
