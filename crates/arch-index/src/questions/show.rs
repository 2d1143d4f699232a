//! `show`: the map, or the inside of one piece of it, in few words.

mod restrictions;
mod view;

use arm_core::RepoPath;
use schemars::JsonSchema;
use serde::Serialize;

use self::view::View;
use crate::{
    Id, Index, Project, Result, Rule, Subject,
    code_graph::{CodeGraph, Scope},
};

/// The whole map, or one component, part or path.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Overview {
    /// What is shown. Null for the whole map.
    pub subject: Option<Subject>,
    /// A component's title.
    pub title: Option<String>,
    /// What a component or part is for. It may be empty.
    pub purpose: String,
    /// The component and the parts that it lies in, from the top down.
    pub within: Vec<Id>,
    /// The paths of a component or part.
    pub paths: Vec<RepoPath>,
    /// Its source files, without the ignored ones.
    pub files: usize,
    /// The parts directly in it. For the map, the components and the parts of shared code.
    pub inside: Vec<Inner>,
    /// What it imports, the most used first.
    pub uses: Vec<Usage>,
    /// What imports it, likewise.
    pub used_by: Vec<Usage>,
    /// The components and parts that a new run-time import may not lead into, rules aside.
    pub may_not_import: Vec<Id>,
    /// Whether any other new edge between parts is forbidden too.
    pub strict: bool,
    /// The rules that speak of it.
    pub rules: Vec<Rule>,
}

/// A component or part inside what is shown.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Inner {
    /// Its id.
    pub id: Id,
    /// A component's title.
    pub title: Option<String>,
    /// What it is for. It may be empty.
    pub purpose: String,
    /// Its source files, without the ignored ones.
    pub files: usize,
    /// The parts directly in it.
    pub parts: Vec<Id>,
    /// Those beside it that it imports.
    pub uses: Vec<Id>,
    /// Those of `uses` from which it imports only types.
    #[serde(rename = "typesOnly", default, skip_serializing_if = "Vec::is_empty")]
    pub types_only: Vec<Id>,
}

/// The imports between what is shown and one other piece of code.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Usage {
    /// Its id or, for code in no component or part, its path.
    pub name: String,
    /// How many pairs of importing file and target there are.
    pub imports: usize,
    /// Whether only a type checker sees them.
    pub type_only: bool,
}

impl Project {
    /// The map or, given an id or a path from the root, that piece of it.
    pub fn show(&self, index: &Index, name: Option<&str>) -> Result<Overview> {
        self.answer_from_scan(|files, imports, edges| {
            let subject = name.map(|name| Subject::resolve(name, index, files)).transpose()?;
            let graph = CodeGraph::of_numbered(index, imports, edges, Scope::Runtime)?;
            let view = View::new(&graph, subject.as_ref());
            let mut overview = view.describe(subject.as_ref());
            overview.rules = view.rules()?;
            Ok(Overview { subject, strict: index.strict, ..overview })
        })
    }
}
