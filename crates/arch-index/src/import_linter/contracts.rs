//! From each type of contract to rules.

mod acyclic_siblings;
mod layers;

use super::{
    Translation, Untranslated,
    config::{Config, Options},
    modules::{Extent, Modules},
};
use crate::{Exception, Rule, RuleKind, Selection, Selector};

/// Each names imports that a contract does not see.
const EXCEPTION_OPTIONS: &[&str] = &["ignore_imports", "ignored_imports", "allowed_imports"];

/// The other options that are translated, or that change no verdict on an import.
#[rustfmt::skip]
const KNOWN_OPTIONS: &[&str] = &[
    "id", "name", "type", "layers", "containers", "modules", "source_modules", "forbidden_modules",
    "allow_indirect_imports", "as_packages", "protected_modules", "allowed_importers", "ancestors",
    "depth", "skip_descendants", "exhaustive", "exhaustive_ignores", "broken_contract_guidance",
    "unmatched_ignore_imports_alerting", "unmatched_ignored_imports_alerting",
    "exclude_type_checking_imports", "include_external_packages",
];

pub(super) fn translate(
    config: &Config,
    modules: &Modules<'_>,
    ways_out: &[String],
) -> Translation {
    let mut translation = Translation::default();
    for options in &config.contracts {
        let name = options.text("name").or(options.text("id")).unwrap_or("unnamed");
        let mut contract = Contract { options, modules, ways_out, omissions: Vec::new() };
        let types_option = "exclude_type_checking_imports";
        let allow_types = options.flag(types_option).or(config.session.flag(types_option));
        match contract.rules() {
            Ok(rules) => translation.rules.extend(rules.into_iter().map(|rule| Rule {
                because: Some(name.to_owned()),
                allow_types: allow_types.unwrap_or(false),
                allow_dynamic: true,
                include_ignored: true,
                ..rule
            })),
            Err(reason) => contract.omissions = vec![format!("all of it, as {reason}")],
        }
        let omissions = contract.omissions.into_iter();
        translation
            .untranslated
            .extend(omissions.map(|reason| Untranslated { contract: name.to_owned(), reason }));
    }
    translation
}

struct Contract<'a> {
    options: &'a Options,
    modules: &'a Modules<'a>,
    ways_out: &'a [String],
    omissions: Vec<String>,
}

impl Contract<'_> {
    fn rules(&mut self) -> Result<Vec<Rule>, String> {
        let mut rules = match self.options.text("type").unwrap_or_default() {
            "layers" => self.layers()?,
            "forbidden" => vec![self.forbidden()?],
            "independence" => vec![self.independence()?],
            "protected" => vec![self.protected()?],
            "acyclic_siblings" => self.acyclic_siblings()?,
            other => return Err(format!("no rule matches the type '{other}'")),
        };
        let exceptions = self.exceptions()?;
        for rule in &mut rules {
            rule.except.extend(exceptions.iter().cloned());
            let mut unread = self.modules.non_packages().to_vec();
            unread.extend(self.ways_out.iter().filter(|_| rule.indirect).cloned());
            if !unread.is_empty() {
                let anything = selection(vec!["**".to_owned(), "package:*".to_owned()])?;
                rule.except.push(Exception { from: selection(unread)?, to: anything });
            }
        }
        for key in self.options.keys() {
            if !KNOWN_OPTIONS.contains(&key) && !EXCEPTION_OPTIONS.contains(&key) {
                self.omissions.push(format!("the unknown option {key}"));
            }
        }
        Ok(rules)
    }

    fn forbidden(&self) -> Result<Rule, String> {
        let from = self.required("source_modules")?;
        let deny = self.selected("forbidden_modules")?;
        let indirect = self.options.flag("allow_indirect_imports") != Some(true);
        Ok(Rule { indirect, ..Rule::new(RuleKind::Deny { from, deny }) })
    }

    fn independence(&self) -> Result<Rule, String> {
        let independent = self.required("modules")?;
        Ok(Rule { indirect: true, ..Rule::new(RuleKind::Independent { independent }) })
    }

    /// An `only` rule would also bind the code outside the root packages, which import-linter does
    /// not read.
    fn protected(&self) -> Result<Rule, String> {
        let (from, deny) =
            (selection(self.modules.root_selectors())?, self.selected("protected_modules")?);
        let mut except = Vec::new();
        let allowed = self
            .options
            .list("allowed_importers")
            .into_iter()
            .filter(|it| self.modules.is_internal(it));
        let allowed: Vec<_> =
            allowed.flat_map(|it| self.modules.selectors(it, self.extent())).collect();
        if !allowed.is_empty() {
            except.push(Exception { from: selection(allowed)?, to: deny.clone() });
        }
        Ok(Rule { except, ..Rule::new(RuleKind::Deny { from, deny }) })
    }

    fn exceptions(&self) -> Result<Vec<Exception>, String> {
        let mut exceptions = Vec::new();
        for import in EXCEPTION_OPTIONS.iter().flat_map(|key| self.options.list(key)) {
            let (from, to) =
                import.split_once("->").ok_or_else(|| format!("'{import}' has no ->"))?;
            let side = |name: &str| selection(self.modules.selectors(name.trim(), Extent::Alone));
            if self.modules.is_internal(from.trim()) {
                exceptions.push(Exception { from: side(from)?, to: side(to)? });
            }
        }
        Ok(exceptions)
    }

    /// As [`selected`](Self::selected), where each must match a module.
    fn required(&self, key: &str) -> Result<Selection, String> {
        self.options.list(key).into_iter().try_for_each(|it| self.existing(it).map(drop))?;
        self.selected(key)
    }

    fn selected(&self, key: &str) -> Result<Selection, String> {
        let extent = self.extent();
        let expressions = self.options.list(key);
        if expressions.is_empty() {
            return Err(format!("it has no {key}"));
        }
        selection(
            expressions.into_iter().flat_map(|it| self.modules.selectors(it, extent)).collect(),
        )
    }

    fn extent(&self) -> Extent {
        let is_alone = self.options.flag("as_packages") == Some(false);
        if is_alone { Extent::Alone } else { Extent::WithDescendants }
    }

    fn existing(&self, expression: &str) -> Result<Vec<&str>, String> {
        let names = self.modules.matching(expression);
        if names.is_empty() {
            Err(format!("the module {expression} is not in the project"))
        } else {
            Ok(names)
        }
    }
}

fn selection(texts: Vec<String>) -> Result<Selection, String> {
    let selectors: Result<Vec<_>, _> = texts.into_iter().map(Selector::try_from).collect();
    match <[Selector; 1]>::try_from(selectors.map_err(|error| error.to_string())?) {
        Ok([selector]) => Ok(Selection::One(selector)),
        Err(selectors) => Ok(Selection::Many(selectors)),
    }
}
