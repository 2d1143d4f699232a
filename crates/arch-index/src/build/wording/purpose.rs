//! What a component is for.

use std::collections::BTreeMap;

use arm_core::RepoPath;

use super::{Wording, comments, prose};
use crate::build::{
    survey::{FileId, stem},
    synthesis::{Shape, Unit},
    words,
};

/// Files that stand for their directory.
const HEADS: &str = "lib mod main __init__ __main__ index doc package-info";
const NAMES_LISTED: usize = 6;

impl Wording<'_> {
    /// What the anchor says of itself or else holds, then what else the component has.
    pub(crate) fn purpose(&self, members: &[&Unit]) -> String {
        let Some((anchor, others)) = members.split_first() else { return String::new() };
        let topics = self.topics(anchor);
        let listed = words::list(&topics, NAMES_LISTED);
        let theme = words::theme(&anchor.words).map(|theme| theme.purpose);
        let theme =
            theme.or(anchor.is_front_end(self.survey).then_some("Draws the user interface"));
        let mut purpose = match (self.description(anchor), theme) {
            (Some(own), _) if topics.len() < 2 || own.len() > 90 => own,
            (Some(own), _) => format!("{own} Covers {listed}."),
            (None, Some(theme)) if topics.len() < 2 => format!("{theme}."),
            (None, Some(theme)) => format!("{theme}: {listed}."),
            (None, None) if topics.is_empty() => format!("Implements {}.", self.label(anchor)),
            (None, None) => format!("Implements {listed}."),
        };
        let others = others
            .iter()
            .filter(|unit| !is_plumbing(unit.path.name()) || unit.shape != Shape::Module);
        let others: Vec<_> = others.map(|unit| self.label(unit)).collect();
        if !others.is_empty() {
            purpose += &format!(" Also holds {}.", words::list(&others, NAMES_LISTED));
        }
        purpose
    }

    /// What the repository says of the unit, in one sentence.
    pub(super) fn description(&self, unit: &Unit) -> Option<String> {
        if let Shape::Named { purpose: Some(purpose), .. } = &unit.shape {
            return Some(purpose.clone());
        }
        let survey = self.survey;
        let is_directory = matches!(unit.shape, Shape::Directory | Shape::Package);
        let manifest = survey.manifests.get(&unit.path).filter(|_| is_directory);
        let noted = || {
            let name = manifest.map(|_| unit.path.name());
            let files = unit.files.iter().filter(|_| unit.shape == Shape::Module);
            let files = files.map(|&file| survey.files[file].path.as_str());
            let directory = is_directory.then_some(unit.path.as_str());
            let mut subjects = directory.into_iter().chain(name).chain(files);
            subjects.find_map(|subject| self.notes().on(subject)).map(str::to_owned)
        };
        // A description that a whole workspace shares says nothing of one package.
        let declared = || {
            let text = manifest?.description.as_ref()?;
            let same = survey.manifests.values().filter(|it| it.description.as_ref() == Some(text));
            prose::sentence(text).filter(|text| text.contains(' ') && same.count() == 1)
        };
        let readme =
            || prose::summary(&survey.text(survey.readme(&unit.path).filter(|_| is_directory)?)?);
        noted()
            .or_else(declared)
            .or_else(|| self.module_doc(unit))
            .or_else(readme)
            .or_else(|| self.type_doc(unit))
    }

    fn module_doc(&self, unit: &Unit) -> Option<String> {
        let is_head = |file: &FileId| {
            let file = &self.survey.files[*file];
            let (name, depth) = (stem(file.path.name()), depth_in(unit, &file.path));
            let is_namesake = words::fold(name) == words::fold(unit.path.name());
            let is_head = words::is_among(name, HEADS) || is_namesake || file.language.is_go();
            unit.files.len() == 1 || (is_head && depth == 0)
        };
        let heads = unit.files.iter().copied().filter(is_head);
        heads.take(40).find_map(|file| comments::of_module(&self.source(file)?))
    }

    /// The doc comment of the type that the unit, or for its core the project, is named after.
    fn type_doc(&self, unit: &Unit) -> Option<String> {
        let name = words::singular(&unit.words.concat()).to_owned();
        let is_core = super::title::is_generic(&unit.words);
        let is_namesake = |folded: &str| {
            words::singular(folded) == name || (is_core && self.survey.name.is(folded))
        };
        let is_related = |folded: &str| !name.is_empty() && folded.contains(&name);
        let has_it = |file: &FileId| {
            let stem = stem(self.survey.files[*file].path.name());
            unit.shape == Shape::Module || stem == "__init__" || is_namesake(&words::fold(stem))
        };
        unit.files.iter().copied().filter(has_it).take(8).find_map(|file| {
            let source = self.source(file)?;
            let related =
                || comments::of_type(&source, is_related).filter(|_| unit.files.len() == 1);
            comments::of_type(&source, is_namesake).or_else(related)
        })
    }

    fn source(&self, file: FileId) -> Option<String> {
        self.survey.text(&self.survey.files[file].path)
    }

    /// The names of the unit's largest entries, past any directory that holds nearly all of it.
    fn topics(&self, unit: &Unit) -> Vec<String> {
        let mut files = unit.files.clone();
        for depth in unit.path.segments().count().. {
            let mut entries = BTreeMap::<_, Vec<_>>::new();
            for &file in
                files.iter().filter(|&&file| unit.path.contains(&self.survey.files[file].path))
            {
                let name = self.survey.files[file].path.segments().nth(depth);
                entries.entry(name.map_or("", stem)).or_default().push(file);
            }
            entries.remove("");
            let weighted = entries.into_iter().map(|it| (it.clone(), self.survey.weight(it.1)));
            let ranked = words::ranked(weighted);
            match ranked.first() {
                Some(((name, main), weight))
                    if main.len() > 2
                        && (weight * 10 >= unit.weight * 8 || words::is_container(name)) =>
                {
                    files = main.clone();
                }
                _ => {
                    let names = ranked.into_iter().map(|((name, _), _)| name);
                    return names.filter(|name| !is_plumbing(name)).map(str::to_owned).collect();
                }
            }
        }
        Vec::new()
    }

    fn label(&self, unit: &Unit) -> String {
        match &unit.shape {
            Shape::Named { name, .. } => name.clone(),
            Shape::Loose if unit.path.is_root() => "the files at the root".to_owned(),
            Shape::Loose => format!("the top level of {}", unit.path),
            _ => unit.path.name().to_owned(),
        }
    }
}

fn is_plumbing(name: &str) -> bool {
    words::is_among(name, HEADS) || words::are_helpers(&words::split(name))
}

/// How many directories with a name of their own lie between the unit and the file.
fn depth_in(unit: &Unit, file: &RepoPath) -> usize {
    let own = words::fold(unit.path.name());
    let between = file.segments().skip(unit.path.segments().count()).collect::<Vec<_>>();
    let directories = between.iter().rev().skip(1);
    directories.filter(|name| !words::is_container(name) && words::fold(name) != own).count()
}
