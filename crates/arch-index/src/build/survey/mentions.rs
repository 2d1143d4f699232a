//! References between files in languages that the import graph does not cover.
//!
//! Nearly all of those languages name a file after the type in it, or load a file by its path. So
//! a file refers to another if its code has that type's name or that path. This informs the
//! grouping and backs a connection; it is too rough to enforce a boundary with.

use arm_core::RepoPath;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{FileId, language::Language};
use crate::build::words;

/// Types that a language's own library is likelier to mean than a file of that name.
const BUILT_IN: &str = "string list map set array hash file path error exception object type \
    time date value result option task base application main test module class logger";

/// Source files by their folded name without the extension.
pub(super) struct Targets<'a> {
    by_stem: FxHashMap<String, Vec<(FileId, &'a RepoPath, Language)>>,
}

impl<'a> Targets<'a> {
    pub(super) fn new(files: impl Iterator<Item = (FileId, &'a RepoPath, Language)>) -> Self {
        let mut by_stem = FxHashMap::<_, Vec<_>>::default();
        for file in files {
            by_stem.entry(words::fold(super::stem(file.1.name()))).or_default().push(file);
        }
        Self { by_stem }
    }

    /// The files that the source `text` refers to, each once.
    pub(super) fn mentioned_in(&self, text: &str, language: Language) -> Vec<FileId> {
        let (mut found, mut names) = (Vec::new(), FxHashSet::default());
        let names_types = language.family() != "c";
        for line in text.lines().map(str::trim_ascii_start) {
            let first_word = line.bytes().position(|byte| matches!(byte, b' ' | b'('));
            let (keyword, rest) = line.split_at(first_word.unwrap_or(0));
            if is_loader(keyword) {
                found.extend(self.loaded(&rest[1..], language));
            } else if names_types && !is_comment(line) {
                add_capitalised_names(line, &mut names);
            }
        }
        found.extend(names.into_iter().filter_map(|name| self.named(name, language)));
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The one file whose path ends as the operand of an import does, such as `a.b.C` or `"b/c.h"`.
    fn loaded(&self, operand: &str, language: Language) -> Option<FileId> {
        let operand = operand.trim_start_matches("static ");
        let quoted = operand.split(['"', '\'', '<', '>']).nth(1);
        let (segments, file_name): (Vec<_>, _) = match quoted {
            Some(path) => (path.split('/').map(super::stem).collect(), path.rsplit('/').next()),
            None => {
                (operand.split([' ', ';', ',']).next()?.split(['.', ':', '\\']).collect(), None)
            }
        };
        let file_name = file_name.filter(|name| name.contains('.'));
        let mut wanted = segments.into_iter().rev().map(words::fold).filter(|s| !s.is_empty());
        let candidates = self.candidates(&wanted.next()?, language);
        let directory = wanted.next();
        only(candidates.filter(|(_, path)| {
            let parent = path.segments().nth_back(1).map(words::fold);
            file_name.is_none_or(|name| path.name() == name)
                && (directory.is_none() || directory == parent || is_near_top(path))
        }))
    }

    /// The one file that is named after this type.
    fn named(&self, name: &str, language: Language) -> Option<FileId> {
        let is_type = name.len() > 2 && name.bytes().any(|byte| byte.is_ascii_lowercase());
        let folded = is_type.then(|| words::fold(name))?;
        only(self.candidates(&folded, language)).filter(|_| !words::is_among(name, BUILT_IN))
    }

    fn candidates(
        &self,
        stem: &str,
        language: Language,
    ) -> impl Iterator<Item = (FileId, &'a RepoPath)> + use<'_, 'a> {
        let files = self.by_stem.get(stem).into_iter().flatten();
        files.filter(move |file| language.can_name(file.2)).map(|file| (file.0, file.1))
    }
}

/// A file directly in `src` or `lib` goes by the namespace of its package, which no directory has.
fn is_near_top(path: &RepoPath) -> bool {
    path.segments().nth_back(1).is_none_or(words::is_container)
}

fn only<'a>(mut files: impl Iterator<Item = (FileId, &'a RepoPath)>) -> Option<FileId> {
    files.next().filter(|_| files.next().is_none()).map(|(file, _)| file)
}

fn is_loader(keyword: &str) -> bool {
    matches!(
        keyword.trim_start_matches(['#', '@', '-']),
        "import"
            | "include"
            | "include_once"
            | "require"
            | "require_once"
            | "require_relative"
            | "load"
            | "source"
            | "use"
            | "using"
            | "alias"
            | "open"
    )
}

fn is_comment(line: &str) -> bool {
    matches!(
        line.as_bytes(),
        [b'*' | b'#' | b';' | b'%', ..] | [b'/', b'/' | b'*', ..] | [b'-', b'-', ..]
    )
}

/// Adds the ASCII names that start with a capital and stand outside double quotes.
fn add_capitalised_names<'a>(line: &'a str, names: &mut FxHashSet<&'a str>) {
    let (mut start, mut is_quoted) = (0, false);
    for (at, byte) in line.bytes().chain([b' ']).enumerate() {
        if !byte.is_ascii_alphanumeric() && byte != b'_' {
            if !is_quoted && start < at && line.as_bytes()[start].is_ascii_uppercase() {
                names.extend(line.get(start..at));
            }
            is_quoted ^= byte == b'"';
            start = at + 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn imports_and_type_names_lead_to_files() {
        let files =
            ["shop/Order.java", "shop/List.java", "db/log.h", "db/log.cc", "app/line_item.rb"]
                .map(|path| path.parse::<RepoPath>().unwrap());
        let language = |at: usize| Language::of(&files[at]).unwrap();
        let targets = Targets::new(files.iter().enumerate().map(|(at, f)| (at, f, language(at))));
        for (text, like, expected) in [
            ("import com.shop.Order;", 0, &[0][..]),
            ("import java.util.List;\nList<Order> all;", 0, &[0]),
            ("import org.other.Order;", 0, &[]),
            ("// an Order\nlog(\"Order\");", 0, &[]),
            ("#include \"db/log.h\"", 3, &[2]),
            ("LineItem.find(Order)", 4, &[4]),
            ("require_relative '../app/line_item'", 4, &[4]),
        ] {
            assert_eq!(targets.mentioned_in(text, language(like)), expected, "{text}");
        }
    }
}
