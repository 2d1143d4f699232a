//! What a component is for.

use std::collections::BTreeMap;

use indexmap::IndexSet;

use super::{Wording, comments, spelling, title};
use crate::build::{
    survey::{FileId, stem},
    synthesis::{Shape, Unit},
    words,
};

const NAMES_LISTED: usize = 5;
/// A longer description needs no list of contents after it.
const SHORT_DESCRIPTION: usize = 60;

const TIES_LISTED: usize = 2;

/// The anchors of the components that use one, and of those that it uses, the closest first.
#[derive(Default)]
pub(crate) struct Ties<'a> {
    pub(crate) users: Vec<&'a Unit>,
    pub(crate) used: Vec<&'a Unit>,
}

impl Wording<'_> {
    /// What the anchor says of itself, or else what it holds and where it stands among the others.
    /// Then what else the component has.
    pub(crate) fn purpose(&self, members: &[&Unit], ties: &Ties<'_>) -> String {
        let Some((anchor, others)) = members.split_first() else { return String::new() };
        let description = self.description(anchor);
        let mut topics = self.topics(anchor);
        topics.retain(|topic| description.iter().all(|it| !it.contains(&format!(" {topic}:"))));
        let listed = words::list(&topics[..topics.len().min(NAMES_LISTED)], NAMES_LISTED);
        let mut purpose = match description {
            Some(own)
                if anchor.files.len() == 1 || topics.len() < 2 || own.len() > SHORT_DESCRIPTION =>
            {
                own
            }
            Some(own) => format!("{own} Its main parts are {listed}."),
            None => {
                let contents = match topics.len() {
                    0 => String::new(),
                    1..=NAMES_LISTED => format!(": {listed}"),
                    _ => format!(", chiefly {listed}"),
                };
                let project = self.qualifier(anchor);
                let whole = project.as_deref().unwrap_or("the system");
                match self.role(anchor, whole) {
                    Some(role) => format!("{role}{contents}."),
                    None => {
                        let name = spelling::spell_in_prose(&anchor.words);
                        format!("The {name} part of {whole}{contents}.{}", ties.sentence())
                    }
                }
            }
        };
        let others: IndexSet<_> = others.iter().filter_map(|unit| label(unit)).collect();
        let others = Vec::from_iter(others);
        if !others.is_empty() {
            purpose += &format!(" Also holds {}.", words::list(&others, NAMES_LISTED));
        }
        purpose
    }

    /// What can be said of a unit from its name and its kind of files.
    fn role(&self, unit: &Unit, whole: &str) -> Option<String> {
        Some(if let Some(theme) = words::theme(&unit.words) {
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
            return None;
        })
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
                && !words::is_container(name)
                && !["Error", "Exception"].iter().any(|ending| name.ends_with(ending))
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

impl Ties<'_> {
    /// With a space before it, or empty.
    fn sentence(&self) -> String {
        let clause = |verb: &str, units: &[&Unit]| {
            let name = |unit: &&Unit| match unit.words.as_slice() {
                [] => "core".to_owned(),
                _ if unit.shape == Shape::Loose => "core".to_owned(),
                name if words::is_command_line(name) => "command-line".to_owned(),
                name => spelling::spell_in_prose(name),
            };
            let names: IndexSet<_> = units.iter().take(TIES_LISTED).map(name).collect();
            let names = words::list(&Vec::from_iter(names), TIES_LISTED);
            (!units.is_empty()).then(|| format!("{verb} the {names} code"))
        };
        match (clause("serves", &self.users), clause("builds on", &self.used)) {
            (Some(users), Some(used)) => format!(" It {users}, and {used}."),
            (Some(only), None) | (None, Some(only)) => format!(" It {only}."),
            (None, None) => String::new(),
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
