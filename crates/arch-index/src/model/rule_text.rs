//! A rule in words.

use std::fmt;

use super::{Rule, RuleKind, Selection};

/// `core may not import web, package:react; indirect`. The reason is left out.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.kind {
            RuleKind::Layers { layers } => {
                let layers: Vec<_> = layers.iter().map(ToString::to_string).collect();
                write!(f, "layers {}", layers.join(" > "))
            }
            RuleKind::Deny { from, deny } => write!(f, "{from} may not import {deny}"),
            RuleKind::Independent { independent } => write!(f, "{independent} are independent"),
            RuleKind::Only { to, only } => write!(f, "{to} is open only by way of {only}"),
            RuleKind::Acyclic { acyclic } => write!(f, "{acyclic} have no cycle"),
        }?;
        if self.indirect {
            f.write_str("; chains count")?;
        }
        if self.allow_types {
            f.write_str("; types are exempt")?;
        }
        if self.allow_dynamic {
            f.write_str("; dynamic imports are exempt")?;
        }
        if self.include_ignored {
            f.write_str("; ignored files count")?;
        }
        self.except.iter().try_for_each(|it| write!(f, "; except from {} to {}", it.from, it.to))
    }
}

impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let selectors: Vec<_> = self.as_slice().iter().map(|selector| selector.as_str()).collect();
        f.write_str(&selectors.join(", "))
    }
}
