//! What the project calls itself.

use std::collections::BTreeMap;

use arm_core::RepoPath;

use super::{Manifest, Survey};
use crate::build::{
    wording::prose::{self, BlockKind},
    words,
};

/// The project's names. That of the clone's directory is not among them: it differs by machine.
#[derive(Debug, Default)]
pub(crate) struct ProjectName {
    /// As it is best shown.
    pub(crate) shown: Option<String>,
    /// The folded names that its packages and directories may repeat.
    folded: Vec<String>,
}

impl ProjectName {
    pub(super) fn new(survey: &Survey<'_>, readme: &str) -> Self {
        let manifests = &survey.manifests;
        let names = [declared(manifests), heading(readme), prefix(manifests), namespace(survey)];
        let names = names.into_iter().chain([in_build_file(survey)]).flatten();
        let names: Vec<_> = names.filter(|it| !words::fold(it).is_empty()).collect();
        let folded: Vec<_> = names.iter().map(|name| words::fold(name)).collect();
        let mut spellings =
            names.iter().map(String::as_str).chain(readme.split_whitespace().take(500));
        let is_spelling = |name: &&str| {
            let is_bare = name.chars().all(|c| c.is_alphanumeric() || c == ' ');
            is_bare
                && name.contains(char::is_uppercase)
                && Some(&words::fold(name)) == folded.first()
        };
        let shown =
            spellings.find(is_spelling).map(str::to_owned).or_else(|| names.first().cloned());
        Self { shown, folded }
    }

    /// Whether `name` is the project's own.
    pub(crate) fn is(&self, name: &str) -> bool {
        let name = words::fold(name);
        let unversioned = name.trim_end_matches(|c: char| c.is_ascii_digit());
        self.folded.iter().any(|own| *own == name || own == unversioned)
    }

    /// The words of `name` without a leading project name: `view` of `helix-view`.
    pub(crate) fn strip(&self, name: &str) -> Vec<String> {
        let mut words = words::split(name);
        if let Some(length) = (1..=words.len()).rfind(|&length| self.is(&words[..length].concat()))
        {
            let is_sliver = words[length..].concat().len() == 1;
            return words.split_off(if is_sliver { 0 } else { length });
        }
        if let Some(first) = words.first_mut()
            && let Some(rest) = self.folded.iter().find_map(|own| first.strip_prefix(own.as_str()))
            && rest.len() >= 3
            && first.len() - rest.len() >= 4
        {
            *first = rest.to_owned();
        }
        words
    }
}

fn declared(manifests: &BTreeMap<RepoPath, Manifest>) -> Option<String> {
    let is_version = |part: &str| part.strip_prefix('v').is_some_and(|n| n.parse::<u8>().is_ok());
    let name = manifests.get("")?.name.as_deref()?.rsplit('/').find(|part| !is_version(part))?;
    let name = name.trim_end_matches("-monorepo").trim_end_matches("-workspace");
    (!words::is_among(name, "root monorepo workspace app cli api server")).then(|| name.to_owned())
}

fn heading(readme: &str) -> Option<String> {
    let first = prose::blocks(readme).into_iter().next()?;
    let text = first.text.trim();
    let is_name = text.split(' ').count() <= 3 && !text.contains(['/', ':']);
    (first.kind == BlockKind::Heading(1) && is_name).then(|| text.to_owned())
}

/// What a CMake project, a solution or a pod at the root is called.
fn in_build_file(survey: &Survey<'_>) -> Option<String> {
    let at_root = survey.tracked.iter().filter(|file| file.segments().count() == 1);
    let mut names = at_root.filter_map(|file| match file.extension()? {
        "sln" | "podspec" => Some(super::stem(file.name()).to_owned()),
        "txt" if file.name() == "CMakeLists.txt" => {
            let text = survey.text(file)?;
            let call = text.lines().find_map(|line| line.strip_prefix("project("))?;
            let name = call.split([' ', ')']).next()?.trim_matches('"');
            (!name.contains('$')).then(|| name.to_owned())
        }
        _ => None,
    });
    names.next().filter(|first| names.all(|other| other == *first))
}

/// The innermost directory with a name of its own that holds nearly all the code.
fn namespace(survey: &Survey<'_>) -> Option<String> {
    let middle = &survey.files.get(survey.files.len() / 2)?.path;
    let directories = middle.ancestors().skip(1).filter_map(|it| RepoPath::root().join(it));
    let code = |it: &RepoPath| {
        survey
            .weight(survey.below(it).filter(|&file| !survey.files[file].language.is_declarative()))
    };
    let total = code(&RepoPath::root());
    let holds_all = |it: &RepoPath| code(it) * 100 >= total * 95;
    let name = directories.filter(holds_all).map(|it| it.name().to_owned()).next()?;
    let words = words::split(&name);
    let is_common =
        words::is_container(&name) || words::are_generic(&words) || words::theme(&words).is_some();
    (!is_common && survey.below(&middle.parent()?).len() < survey.files.len()).then_some(name)
}

/// The first word of most packages' directories.
fn prefix(manifests: &BTreeMap<RepoPath, Manifest>) -> Option<String> {
    let mut counts = BTreeMap::<_, u64>::new();
    for first in manifests.keys().filter_map(|path| words::split(path.name()).into_iter().next()) {
        *counts.entry(first).or_default() += 1;
    }
    let (word, count) = words::ranked(counts).into_iter().next()?;
    (count >= 3 && count * 3 >= manifests.len() as u64 * 2).then_some(word)
}
