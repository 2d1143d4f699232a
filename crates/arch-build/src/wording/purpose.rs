//! What a component is for: the maintainers' sentences about its parts, or else a list of what it holds.

use std::cmp::Reverse;

use arch_imports::Package;

use super::{
    Wording, definitions,
    own_sentence::MIN_MAIN_FACADE_SHARE,
    prose,
    title::{Title, TitleKind},
};
use crate::{Part, SourceFile, group::COVERED_SHARE, part::FACADES, survey::FileId, words};

/// A purpose lists this many names, or one fewer and a count.
const NAMES_IN_PURPOSE: usize = 8;
/// That of a remainder, whose title names none of them, lists this many.
const NAMES_IN_REMAINDER: usize = 14;
/// Where it describes two parts, it lists this many for each.
const NAMES_IN_CLAUSE: usize = 5;

impl Wording<'_, '_> {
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
            (TitleKind::Root, ..) if named.len() + others.len() > 1 => {
                let all = names(named.iter().chain(others).collect(), NAMES_IN_REMAINDER);
                return format!(
                    "The root of {}, with the parts that have no component of their own: {all}.",
                    title.text
                );
            }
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
        let reason =
            if self.only_serve(&unsaid, named, others) { ", imported only here" } else { "" };
        format!("{opening} Also holds {}{reason}.", names(unsaid, NAMES_IN_PURPOSE))
    }

    /// Whether each of `guests` is imported, and only by the parts of their component. Nor may the
    /// manifest of another need it.
    fn only_serve(&self, guests: &[&Part<'_>], named: &[Part<'_>], others: &[Part<'_>]) -> bool {
        let has = |part: &Part<'_>, file: FileId| part.files.binary_search(&file).is_ok();
        guests.iter().all(|guest| {
            let mut users = Vec::from_iter(&self.survey.links);
            users.retain(|link| has(guest, link.to) && !has(guest, link.from));
            let is_needed_elsewhere = |package: &Package| {
                let mut ours = named.iter().chain(others).filter_map(|it| it.package);
                guest.package.is_some_and(|it| package.local_dependencies.contains(&it.directory))
                    && !ours.any(|it| it.directory == package.directory)
            };
            !users.is_empty()
                && !self.survey.packages().any(is_needed_elsewhere)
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
        // A header repeats what its C file defines.
        let is_pair = part.directory.is_none() && files.len() == 2;
        let is_header = |file: &SourceFile<'_>| is_pair && file.path.extension() == Some("h");
        let mut main_file = files.iter().max_by_key(|it| (!is_header(it), it.weight));
        let headers: u64 = files.iter().filter(|it| is_header(it)).map(|it| it.weight).sum();
        let is_facade = main_file.is_some_and(|it| FACADES.contains(&words::stem(it.path.name())));
        let least = if is_facade { MIN_MAIN_FACADE_SHARE } else { COVERED_SHARE };
        main_file =
            main_file.filter(|it| it.weight as f64 >= least * (part.weight - headers) as f64);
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

/// The names of `parts`, those of facades last.
fn names(mut parts: Vec<&Part<'_>>, limit: usize) -> String {
    parts.sort_by_key(|part| part.is_facade());
    words::list(&Vec::from_iter(parts.iter().map(|part| &part.name)), limit)
}
