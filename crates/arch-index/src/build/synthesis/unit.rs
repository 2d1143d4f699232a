//! The pieces that components are put together from.

use arm_core::RepoPath;

use crate::{
    PathKind,
    build::{
        survey::{FileId, Language, Survey, is_view},
        words,
    },
};

/// A place in the list of units.
pub(crate) type UnitId = usize;

/// Runtime files that stay together.
#[derive(Debug, Clone)]
pub(crate) struct Unit {
    pub(crate) shape: Shape,
    /// Its directory. For a module, the directory that it has or would have.
    pub(crate) path: RepoPath,
    /// The words of its name, without the project's.
    pub(crate) words: Vec<String>,
    pub(crate) files: Vec<FileId>,
    /// The paths that claim those files.
    pub(crate) claims: Vec<(PathKind, RepoPath)>,
    pub(crate) weight: u64,
    pub(crate) language: Option<Language>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Shape {
    /// A directory, less any units that were taken out of it.
    Directory,
    /// A directory with a manifest, likewise.
    Package,
    /// The files directly in a directory.
    Loose,
    /// The files of one name, such as `db.h` and `db.c`.
    Module,
    /// A group that a source of prior art names.
    Named { name: String, purpose: Option<String> },
    /// A component of the earlier index. These come first among the units, in their own order.
    Kept {
        /// The places of the components that it may import.
        may_import: Vec<usize>,
    },
}

impl Unit {
    pub(crate) fn new(
        survey: &Survey<'_>,
        shape: Shape,
        path: RepoPath,
        files: Vec<FileId>,
        claims: Vec<(PathKind, RepoPath)>,
    ) -> Self {
        let name = match &shape {
            Shape::Named { name, .. } => name,
            // The manifest of `cart` may lie in `cart/src`.
            Shape::Package if path.name() == "src" => path.segments().nth_back(1).unwrap_or("src"),
            _ => path.name(),
        };
        let weight = survey.weight(files.iter().copied());
        let language = survey.languages(files.iter().copied()).first().map(|main| main.0);
        Self { words: survey.name.strip(name), shape, path, files, claims, weight, language }
    }

    /// A unit that was not found in the tree. It stands at its heaviest claim.
    pub(crate) fn given(
        survey: &Survey<'_>,
        shape: Shape,
        files: Vec<FileId>,
        claims: Vec<(PathKind, RepoPath)>,
    ) -> Self {
        let paths = claims.iter().map(|(_, path)| path);
        let path =
            paths.max_by_key(|path| survey.weight(survey.below(path).chain(survey.file(path))));
        Self::new(survey, shape, path.cloned().unwrap_or_default(), files, claims)
    }

    /// Whether its name says that it only helps other code.
    pub(crate) fn is_helper(&self) -> bool {
        match self.words.split_last() {
            Some((last, name)) if words::singular(last) == "layer" => words::are_helpers(name),
            _ => words::are_helpers(&self.words),
        }
    }

    /// Whether much of it draws a web interface.
    pub(crate) fn is_front_end(&self, survey: &Survey<'_>) -> bool {
        let views = self.files.iter().copied().filter(|&file| is_view(&survey.files[file].path));
        survey.weight(views) * 3 > self.weight
    }

    /// Whether the crawl found it, so that the synthesis is free to place it.
    pub(crate) fn is_found(&self) -> bool {
        !matches!(self.shape, Shape::Named { .. } | Shape::Kept { .. })
    }

    pub(crate) fn is_kept(&self) -> bool {
        matches!(self.shape, Shape::Kept { .. })
    }
}

/// The weight from which a part is worth a component. The largest part is left out of the
/// reckoning, or it would dwarf all the others.
pub(crate) fn significant_weight(weights: impl Iterator<Item = u64>) -> u64 {
    let (total, largest) =
        weights.fold((0, 0), |(sum, max), weight| (sum + weight, weight.max(max)));
    ((total - largest) / 25).max(total / 100)
}
