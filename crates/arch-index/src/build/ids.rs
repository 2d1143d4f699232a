//! Ids for new components and parts.

use arch_build::words;
use rustc_hash::FxHashSet;

use super::code::Code;
use crate::{Id, Index, Selector};

/// The ids that are in use. Components and parts draw on the same ones.
pub(super) struct Ids(FxHashSet<String>);

impl Ids {
    /// A rule that names the directory `tools` would come to mean a part with that id, so it is taken too.
    pub(super) fn of(code: &Code<'_>, index: &Index) -> Self {
        let selectors = index.rules.iter().flat_map(|rule| rule.selectors()).map(Selector::as_str);
        let paths =
            selectors.filter(|it| it.parse().is_ok_and(|path| code.survey.is_tracked(&path)));
        Self(index.ids().map(Id::as_str).chain(paths).map(str::to_owned).collect())
    }

    /// `name` in kebab-case; if that is taken, with `suffix`; and then with a number too.
    pub(super) fn take(&mut self, name: &str, suffix: &str) -> Id {
        let plain = words::kebab_case(name);
        let suffixed = words::kebab_case(&format!("{plain}-{suffix}"));
        let mut id =
            if plain.is_empty() || self.0.contains(&plain) { suffixed.clone() } else { plain };
        let mut number = 1;
        while !self.0.insert(id.clone()) {
            number += 1;
            id = format!("{suffixed}-{number}");
        }
        id.into()
    }
}
