//! Restrictions on imports that people write, beyond the edges that the index records.

use schemars::JsonSchema;

use super::{Selection, Selector};
use crate::fields::KeyOrder;

/// A restriction on imports. It holds whatever the components and parts allow.
#[derive(Debug, Clone, PartialEq, JsonSchema)]
#[schemars(rename_all = "camelCase")]
pub struct Rule {
    /// What it forbids.
    #[schemars(flatten)]
    pub kind: RuleKind,
    /// The reason, which is printed with each violation.
    pub because: Option<String>,
    /// Whether chains of imports through other code count too.
    #[schemars(default)]
    pub indirect: bool,
    /// Whether imports that only a type checker sees are exempt.
    #[schemars(default)]
    pub allow_types: bool,
    /// Whether imports that a call makes, such as `import("./page")`, are exempt.
    #[schemars(default)]
    pub allow_dynamic: bool,
    /// Whether it also binds the files that the index ignores, such as tests.
    #[schemars(default)]
    pub include_ignored: bool,
    /// Imports that this rule does not see, in a chain either.
    #[schemars(default = "super::empty_list")]
    pub except: Vec<Exception>,
    #[schemars(skip)]
    pub(crate) layout: KeyOrder,
}

/// The five kinds of rule.
#[derive(Debug, Clone, PartialEq, JsonSchema)]
#[schemars(untagged)]
pub enum RuleKind {
    /// No layer imports one above it.
    Layers {
        /// From the top down. Those in one inner list may not import each other.
        layers: Vec<Selection>,
    },
    /// Some code does not import some other.
    Deny {
        /// The importers.
        from: Selection,
        /// What they may not import.
        deny: Selection,
    },
    /// None of the matches imports another.
    Independent {
        /// Each match of a glob is one. A sole id or directory stands for what is inside it.
        independent: Selection,
    },
    /// Some code is imported from outside only in certain ways.
    Only {
        /// The code that is protected.
        to: Selection,
        /// The files inside it that anyone may import, and the code outside it that may import
        /// any of it.
        only: Selection,
    },
    /// The matches form no cycle.
    Acyclic {
        /// Each match of a glob is one. A sole id or directory stands for what is inside it.
        acyclic: Selection,
    },
}

/// The imports from some code into some other.
#[derive(Debug, Clone, PartialEq, serde::Serialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Exception {
    /// The importers.
    pub from: Selection,
    /// What they import.
    pub to: Selection,
}

impl RuleKind {
    /// The code that it speaks of.
    pub fn selections(&self) -> Vec<&Selection> {
        match self {
            Self::Layers { layers } => layers.iter().collect(),
            Self::Deny { from, deny } => vec![from, deny],
            Self::Independent { independent } => vec![independent],
            Self::Only { to, only } => vec![to, only],
            Self::Acyclic { acyclic } => vec![acyclic],
        }
    }
}

impl Rule {
    /// A rule on direct imports, with no reason and no exception.
    pub fn new(kind: RuleKind) -> Self {
        let (except, layout) = Default::default();
        Self {
            kind,
            because: None,
            indirect: false,
            allow_types: false,
            allow_dynamic: false,
            include_ignored: false,
            except,
            layout,
        }
    }

    /// Whether it denies or protects a third-party or standard module.
    pub fn names_a_package(&self) -> bool {
        let (RuleKind::Deny { deny: targets, .. } | RuleKind::Only { to: targets, .. }) =
            &self.kind
        else {
            return false;
        };
        targets.as_slice().iter().any(|selector| selector.package().is_some())
    }

    /// Every selector in it, those of the exceptions included.
    pub fn selectors(&self) -> impl Iterator<Item = &Selector> {
        let selections = self.kind.selections();
        let exceptions = self.except.iter().flat_map(|Exception { from, to }| [from, to]);
        selections.into_iter().chain(exceptions).flat_map(Selection::as_slice)
    }

    /// As [`selectors`](Self::selectors), to change.
    pub fn selectors_mut(&mut self) -> impl Iterator<Item = &mut Selector> {
        let selections = match &mut self.kind {
            RuleKind::Layers { layers } => layers.iter_mut().collect(),
            RuleKind::Deny { from, deny } => vec![from, deny],
            RuleKind::Independent { independent } => vec![independent],
            RuleKind::Only { to, only } => vec![to, only],
            RuleKind::Acyclic { acyclic } => vec![acyclic],
        };
        let exceptions = self.except.iter_mut().flat_map(|Exception { from, to }| [from, to]);
        selections.into_iter().chain(exceptions).flat_map(Selection::as_mut_slice)
    }
}
