//! What a component is for.

use std::collections::BTreeMap;

use indexmap::IndexSet;

use super::{Wording, comments, title};
use crate::build::{
    survey::{FileId, stem},
    synthesis::{Shape, Unit},
    words,
};

const NAMES_LISTED: usize = 5;
/// A longer description needs no list of contents after it.
const SHORT_DESCRIPTION: usize = 60;

impl Wording<'_> {
    /// What the anchor says of itself or else holds, then what else the component has.
    pub(crate) fn purpose(&self, members: &[&Unit]) -> String {
        let Some((anchor, others)) = members.split_first() else { return String::new() };
        let topics = self.topics(anchor);
        let listed = words::list(&topics[..topics.len().min(NAMES_LISTED)], NAMES_LISTED);
        let mut purpose = match self.description(anchor) {
            Some(own)
                if anchor.files.len() == 1 || topics.len() < 2 || own.len() > SHORT_DESCRIPTION =>
            {
                own
            }
            Some(own) => format!("{own} Its main parts are {listed}."),
            None if topics.is_empty() => format!("{}.", self.role(anchor)),
            None if topics.len() > NAMES_LISTED => {
                format!("{}, chiefly {listed}.", self.role(anchor))
            }
            None => format!("{}: {listed}.", self.role(anchor)),
        };
        let others: IndexSet<_> = others.iter().filter_map(|unit| label(unit)).collect();
        let others = Vec::from_iter(others);
        if !others.is_empty() {
            purpose += &format!(" Also holds {}.", words::list(&others, NAMES_LISTED));
        }
        purpose
    }

    /// What can be said of a unit from its name and its kind of files.
    fn role(&self, unit: &Unit) -> String {
        let project = self.qualifier(unit);
        let whole = project.as_deref().unwrap_or("the system");
        if let Some(theme) = words::theme(&unit.words) {
            theme.purpose.to_owned()
        } else if unit.is_front_end(self.survey) && unit.shape != Shape::Package
            || title::is_web(self.survey, unit)
        {
            "Draws the user interface".to_owned()
        } else if unit.words == ["include"] {
            "Declares what callers may use".to_owned()
        } else if unit.is_helper()
            || (unit.shape == Shape::Directory && words::is_container(unit.path.name()))
        {
            format!("Supports the rest of {whole}")
        } else if words::are_generic(&unit.words) {
            format!("The central code of {whole}")
        } else {
            format!("The {} part of {whole}", title::spell_in_prose(&unit.words))
        }
    }

    /// The names of the unit's largest parts: its entries, or a single file's types and functions.
    fn topics(&self, unit: &Unit) -> Vec<String> {
        let names = match (&unit.files[..], &unit.shape) {
            (_, Shape::Named { .. }) if unit.claims.len() > 1 => {
                unit.claims.iter().map(|(_, path)| stem(path.name()).to_owned()).collect()
            }
            (&[file], _) => comments::definitions(&self.source(file).unwrap_or_default()),
            _ => self.entries(unit),
        };
        let is_telling = |name: &String| {
            name.starts_with(char::is_alphabetic)
                && name.len() <= 30
                && !words::is_head(name)
                && !words::are_helpers(&words::split(name))
                && words::fold(name) != words::fold(unit.path.name())
        };
        names.into_iter().filter(is_telling).collect()
    }

    /// Largest first, and past any directory that only holds the others.
    fn entries(&self, unit: &Unit) -> Vec<String> {
        let path = |file: FileId| &self.survey.files[file].path;
        let mut files: Vec<_> =
            unit.files.iter().copied().filter(|&it| unit.path.contains(path(it))).collect();
        let mut depth = unit.path.segments().count();
        loop {
            let mut entries = BTreeMap::<_, Vec<_>>::new();
            for (name, file) in
                files.iter().filter_map(|&it| Some((path(it).segments().nth(depth)?, it)))
            {
                entries.entry(stem(name)).or_default().push(file);
            }
            let ranked = words::ranked(
                entries.iter().map(|it| (it, self.survey.weight(it.1.iter().copied()))),
            );
            let is_shell = |&&((name, main), weight): &&((&&str, &Vec<_>), u64)| {
                main.len() > 2 && (weight * 100 >= unit.weight * 92 || words::is_container(name))
            };
            let Some(((_, main), _)) = ranked.first().filter(is_shell) else {
                return ranked.into_iter().map(|((name, _), _)| (*name).to_owned()).collect();
            };
            (files, depth) = (main.to_vec(), depth + 1);
        }
    }
}

/// `None` for a file that only stands for its directory.
fn label(unit: &Unit) -> Option<String> {
    Some(match &unit.shape {
        Shape::Named { name, .. } => name.clone(),
        Shape::Module if words::is_head(unit.path.name()) => return None,
        Shape::Loose if unit.path.is_root() => "the files at the root".to_owned(),
        Shape::Loose => format!("the top level of {}", unit.path.name()),
        _ => unit.path.name().to_owned(),
    })
}
