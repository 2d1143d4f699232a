//! The rules that an index or a plan can break, and the line that reports each breach.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

/// A numbered rule.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Check {
    /// The word that starts its lines: `CHECK` for an index; `PLAN`, `SHAPE` or `BUILT` for a plan.
    pub family: &'static str,
    /// Its number within the family.
    pub number: u8,
    /// What holds when it passes.
    pub name: &'static str,
}

impl Check {
    /// Check 0: the index can be read, and has the right shape.
    pub const READABLE: Self = Self::new("CHECK", 0, "index readable");

    pub(crate) const fn new(family: &'static str, number: u8, name: &'static str) -> Self {
        Self { family, number, name }
    }

    /// A breach by the component `id`.
    pub(crate) fn on(self, id: &str, problem: impl fmt::Display) -> Violation {
        Violation { component: Some(id.to_owned()), ..self.on_root(problem) }
    }

    /// A breach by the document as a whole.
    pub(crate) fn on_root(self, problem: impl fmt::Display) -> Violation {
        Violation { check: self, component: None, problem: problem.to_string() }
    }
}

/// One breach of a [`Check`], displayed as `CHECK <n> <name>: '<id>': <problem>`.
///
/// It quotes the document, so escape it for the place where it is shown.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Violation {
    /// The rule.
    pub check: Check,
    /// The id of the component at fault, unless it is the whole document.
    pub component: Option<String>,
    /// What is wrong.
    pub problem: String,
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Check { family, number, name } = self.check;
        match &self.component {
            Some(id) => write!(f, "{family} {number} {name}: '{id}': {}", self.problem),
            None => write!(f, "{family} {number} {name}: <root>: {}", self.problem),
        }
    }
}
