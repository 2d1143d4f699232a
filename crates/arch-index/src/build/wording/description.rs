//! What the repository says of a unit: in its guides, manifests, READMEs and doc comments.

use arm_core::RepoPath;

use super::{Wording, comments, prose, spelling};
use crate::build::{
    survey::{FileId, without_tests},
    synthesis::{Shape, Unit},
    words,
};

/// How many files of a unit are opened in search of a comment.
const FILES_TRIED: usize = 40;

impl Wording<'_> {
    /// The best sentence on the unit.
    pub(super) fn description(&self, unit: &Unit) -> Option<String> {
        match &unit.shape {
            Shape::Named { purpose: Some(purpose), .. } => Some(purpose.clone()),
            Shape::Named { .. } if unit.claims.len() > 1 => None,
            Shape::Loose | Shape::Module => self.in_comments(unit),
            _ => (self.in_guides(unit).or_else(|| self.in_manifest(unit)))
                .or_else(|| self.in_module_doc(unit))
                .or_else(|| self.in_readme(unit))
                .or_else(|| self.in_type_doc(unit))
                .or_else(|| self.in_main_file(unit)),
        }
    }

    fn in_comments(&self, unit: &Unit) -> Option<String> {
        self.in_module_doc(unit).or_else(|| self.in_type_doc(unit))
    }

    fn in_guides(&self, unit: &Unit) -> Option<String> {
        let at_root = RepoPath::root().join(unit.path.name());
        let is_unambiguous = || at_root.as_ref().is_some_and(|it| self.survey.below(it).is_empty());
        let by_name = || {
            self.notes()
                .on(unit.path.name())
                .filter(|_| unit.shape == Shape::Package && is_unambiguous())
        };
        self.notes().on(unit.path.as_str()).or_else(by_name).map(str::to_owned)
    }

    /// A description that a whole workspace shares says nothing of one package.
    fn in_manifest(&self, unit: &Unit) -> Option<String> {
        let manifests = &self.survey.manifests;
        let text = manifests.get(&unit.path)?.description.as_ref()?;
        let alike = manifests.values().filter(|it| it.description.as_ref() == Some(text));
        prose::summary(text).filter(|_| alike.count() == 1)
    }

    fn in_readme(&self, unit: &Unit) -> Option<String> {
        prose::summary(&self.survey.text(self.survey.readme(&unit.path)?)?)
    }

    fn in_module_doc(&self, unit: &Unit) -> Option<String> {
        let is_head = |file: &FileId| {
            let file = &self.survey.files[*file];
            let is_namesake = words::fold(file.stem()) == words::fold(unit.path.name());
            let is_head = words::is_head(file.stem()) || is_namesake || file.language.is_go();
            unit.files.len() == 1 || (is_head && is_at_top(unit, &file.path))
        };
        let mut heads = unit.files.iter().copied().filter(is_head).take(FILES_TRIED);
        heads.find_map(|file| comments::of_module(&self.source(file)?))
    }

    /// From the type that the unit, or for its core the project, is named after. Failing that, a
    /// single file is described by the largest type with its name in it.
    fn in_type_doc(&self, unit: &Unit) -> Option<String> {
        let name = unit.words.concat();
        let is_namesake = |other: &str| {
            words::singular(&words::fold(other)) == words::singular(&name)
                || (words::are_generic(&unit.words) && self.survey.name.is(other))
        };
        let spelt = words::fold(&spelling::spell_in_prose(&unit.words));
        let is_related = |other: &str| {
            [&name, &spelt].iter().any(|own| words::fold(other).contains(words::singular(own)))
        };
        let may_have_it = |file: &FileId| {
            let stem = self.survey.files[*file].stem();
            unit.files.len() == 1 || stem == "__init__" || is_namesake(stem)
        };
        unit.files.iter().copied().filter(may_have_it).take(FILES_TRIED).find_map(|file| {
            let source = self.source(file)?;
            let types = comments::types(&source);
            let namesake =
                types.iter().filter(|it| is_namesake(it.name)).find_map(|it| it.doc.clone());
            namesake.or_else(|| {
                let mut related =
                    types.iter().filter(|it| unit.files.len() == 1 && is_related(it.name));
                related.find_map(|it| Some(built_around(it.name, it.doc.as_ref()?)))
            })
        })
    }

    /// From the largest file that has the unit's name in its own: `EntityMetadata` in `metadata`.
    fn in_main_file(&self, unit: &Unit) -> Option<String> {
        let name = unit.words.concat();
        if words::are_generic(&unit.words)
            || words::is_collection(&name)
            || words::theme(&unit.words).is_some()
        {
            return None;
        }
        let main = unit.files.iter().copied().max_by_key(|&file| self.survey.files[file].weight)?;
        let stem = words::fold(self.survey.files[main].stem());
        let source = self.source(main).filter(|_| stem.contains(words::singular(&name)))?;
        let own = comments::types(&source).into_iter().find(|it| words::fold(it.name) == stem)?;
        Some(built_around(own.name, &own.doc?))
    }

    pub(super) fn source(&self, file: FileId) -> Option<String> {
        Some(without_tests(&self.survey.text(&self.survey.files[file].path)?).to_owned())
    }
}

fn built_around(name: &str, doc: &str) -> String {
    let mut letters = doc.chars();
    let is_plain_word =
        doc.split(' ').next().is_some_and(|word| !word.chars().skip(1).any(char::is_uppercase));
    match letters.next().filter(|_| is_plain_word) {
        Some(first) => format!("Built around {name}: {}{}", first.to_lowercase(), letters.as_str()),
        None => format!("Built around {name}: {doc}"),
    }
}

/// Whether no directory with a name of its own lies between the unit and the file.
fn is_at_top(unit: &Unit, file: &RepoPath) -> bool {
    let between: Vec<_> = file.segments().skip(unit.path.segments().count()).collect();
    let is_own = |name: &str| words::fold(name) == words::fold(unit.path.name());
    between.iter().rev().skip(1).all(|name| words::is_container(name) || is_own(name))
}
