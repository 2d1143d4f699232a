//! Plans: saying where work will land, and holding the finished work to that.

mod built;
mod document;
mod shape;

use std::collections::BTreeMap;

use arm_core::{
    RepoPath,
    input::{self, MIB},
    json::{self, JsonError},
};
use camino::Utf8Path;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use self::document::Document;
use crate::{Check, Id, Index, PartRef, PartTree, Project, Result, Violation};

const READABLE: Check = Check::new("PLAN", 0, "readable");

/// A plan as it was read. [`declare`](Self::declare) tells whether it is sound.
#[derive(Debug, Clone, JsonSchema)]
#[schemars(transparent)]
pub struct Plan {
    #[schemars(with = "Document")]
    json: Value,
    #[schemars(skip)]
    exclaves: Exclaves,
}

/// For each entry whose paths come from the index, the paths inside those that are another's.
type Exclaves = BTreeMap<String, Vec<RepoPath>>;

/// The outcome of checking a plan.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PlanReport {
    /// Every breach. The plan passes if there is none.
    pub violations: Vec<Violation>,
    /// How many components the plan has.
    pub components: usize,
    /// What was found of the work, if a sound plan was verified.
    pub work: Option<WorkCounts>,
}

/// The work that was held against a plan.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct WorkCounts {
    /// The declared paths that are there.
    pub built: usize,
    /// The declared paths that are missing or empty.
    pub missing: usize,
    /// The files changed since the declaration, unless its commit is absent.
    pub changed: Option<usize>,
    /// Those among them that are out of scope.
    pub out_of_scope: usize,
    /// The entries of `outOfScope` that name nothing, then or now. They may be misspelt.
    pub unknown_scope_entries: Vec<String>,
    /// The components that were declared `modified`, in which no file has changed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unmodified: Vec<Id>,
}

impl From<Violation> for PlanReport {
    fn from(violation: Violation) -> Self {
        Self { violations: vec![violation], ..Self::default() }
    }
}

impl Plan {
    /// The size of the largest plan that is read.
    pub const MAX_BYTES: u64 = 4 * MIB;

    /// Reads a plan from its file.
    ///
    /// # Errors
    /// `PLAN 0`, if the file is absent, too large or not JSON.
    pub fn read(path: &Utf8Path) -> Result<Self, Violation> {
        let bytes =
            input::read(path, Self::MAX_BYTES).map_err(|error| match error.is_not_found() {
                true => READABLE.on_root(format_args!("plan not found at {path}")),
                false => READABLE.on_root(format_args!("{error}: {}", error.source)),
            })?;
        Self::parse(&bytes)
    }

    /// Parses a plan.
    ///
    /// # Errors
    /// `PLAN 0`, if the bytes are not JSON.
    pub fn parse(bytes: &[u8]) -> Result<Self, Violation> {
        let json = json::from_slice(bytes).map_err(|error| match error {
            JsonError::Encoding(cause) => {
                READABLE.on_root(format_args!("plan cannot be read: {cause}"))
            }
            other => READABLE.on_root(format_args!("plan is {other}")),
        })?;
        Ok(Self { json, exclaves: Exclaves::new() })
    }

    /// Gives the paths that `index` has to each entry that names one of its components or parts
    /// and has no `intendedPaths`.
    pub fn with_paths_from(mut self, index: &Index, project: &Project) -> Self {
        let entries = self.json.get_mut("components").and_then(Value::as_array_mut);
        for entry in entries.into_iter().flatten().filter_map(Value::as_object_mut) {
            let Some(id) = entry.get("id").and_then(Value::as_str) else { continue };
            let (title, paths): (&str, Vec<_>) = match (index.component(id), index.part(id)) {
                (Some(component), _) => (&component.title, component.primary().paths().collect()),
                (_, Some(part)) => (&part.id, part.paths.iter().collect()),
                _ => continue,
            };
            if !entry.contains_key("intendedPaths") {
                self.exclaves.insert(id.to_owned(), exclaves(index, id, &paths));
                let (files, directories): (Vec<_>, Vec<_>) =
                    paths.into_iter().partition(|path| path.under(project.root()).is_file());
                let intended = json!({ "directories": directories, "files": files, "rationale": "From the index." });
                entry.insert("intendedPaths".to_owned(), intended);
                entry.entry("title").or_insert_with(|| title.into());
            }
        }
        self
    }

    /// Checks the plan's shape, before any work. It looks at no file.
    pub fn declare(&self) -> PlanReport {
        self.check_shape().0
    }

    /// Checks the shape and, if that is sound, the work in `project`, committed or not.
    pub fn verify(&self, project: &Project) -> Result<PlanReport> {
        match self.check_shape() {
            (report, Some(plan)) if report.violations.is_empty() => {
                built::check(&plan, &self.exclaves, project)
            }
            (report, _) => Ok(report),
        }
    }

    fn check_shape(&self) -> (PlanReport, Option<Document>) {
        let (violations, plan) = match Document::read(self.json.clone()) {
            Ok(plan) => (shape::check(&plan), Some(plan)),
            Err(problems) => (problems.iter().map(|p| shape::FIELDS.on_root(p)).collect(), None),
        };
        let components = self.json["components"].as_array().map_or(0, Vec::len);
        (PlanReport { violations, components, work: None }, plan)
    }
}

/// The paths of other components and parts that lie within the `own` paths of `id`: a directory that
/// is a component by itself, or the directories beside a part of loose files.
fn exclaves(index: &Index, id: &str, own: &[&RepoPath]) -> Vec<RepoPath> {
    let tree = PartTree::new(index);
    let is_of_it = |part: PartRef| {
        tree.component(part).is_some_and(|it| it.id == id)
            || tree.lineage(part).iter().any(|&it| tree.get(it).id == id)
    };
    let parts = tree.iter().filter(|(at, _)| !is_of_it(*at)).flat_map(|(_, part)| &part.paths);
    let components = index.components.iter().filter(|it| it.id != id);
    let others = components.flat_map(|it| it.primary().paths()).chain(parts);
    let is_within =
        |path: &&RepoPath| !own.contains(path) && own.iter().any(|it| it.contains(path));
    others.filter(is_within).cloned().collect()
}
