//! What the names in a piece of code stand for.

use rustc_hash::FxHashMap;

use crate::syntax::{Field, Kind, Link, Node, links};

/// A value is followed for each assertion that names it, so a longer one is not looked into.
const LONGEST_FOLLOWED_BYTES: usize = 4096;
const MOST_FOLLOWED_VALUES: usize = 16;

#[derive(Default)]
pub(crate) struct Bindings<'a> {
    /// What each variable was last set to.
    values: FxHashMap<&'a str, &'a Node<'a>>,
    /// What each helper returns, if that is all that it does.
    results: FxHashMap<&'a str, &'a Node<'a>>,
    /// The statement that takes items out of a list that was written out.
    removals: FxHashMap<&'a str, &'a Node<'a>>,
    outer: Option<&'a Bindings<'a>>,
}

impl<'a> Bindings<'a> {
    pub(crate) fn within(outer: &'a Self) -> Self {
        Self { outer: Some(outer), ..Self::default() }
    }

    /// Takes note of an assignment. In `got, err := f()`, both names stand for the call.
    pub(crate) fn assign(&mut self, assignment: &'a Node<'a>) {
        let Some(target) = assignment.child(Field::Name) else { return };
        let Some(value) = assignment.child(Field::Value) else {
            // `var total int` hides any other variable of its name.
            if self.get(target.text).is_some() {
                self.values.insert(target.text, target);
            }
            return;
        };
        if target.kind == Kind::Member {
            return;
        }
        for name in std::iter::once(target).chain(&target.children) {
            if name.kind == Kind::Name {
                self.values.insert(name.text, value);
            }
        }
    }

    /// Takes note of a statement such as `rows.pop()` or `del rows[2]`.
    pub(crate) fn remove_from(&mut self, statement: &'a Node<'a>) {
        const REMOVALS: &[&str] = &["pop", "shift", "splice", "remove", "truncate", "clear"];
        let list = match (statement.kind, &statement.children[..]) {
            (Kind::Delete, [item]) => item.children.first(),
            (Kind::Call, [method, ..]) => match &method.children[..] {
                [list, name] if REMOVALS.contains(&name.text) => Some(list),
                _ => None,
            },
            _ => None,
        };
        let has_items = |it: &&Node<'_>| {
            let value = self.get(it.text);
            value.is_some_and(|it| it.text.ends_with(']') && !it.text.ends_with("[]"))
        };
        self.removals.extend(list.filter(has_items).map(|it| (it.text, statement)));
    }

    pub(crate) fn shortened_by(&self, list: &str) -> Option<&'a Node<'a>> {
        self.removals.get(list).copied().or_else(|| self.outer?.shortened_by(list))
    }

    /// After `from unittest import skip as later`, `later` stands for `skip`.
    pub(crate) fn import(&mut self, statement: &'a Node<'a>) {
        statement.visit(&mut |part| {
            if let (Some(original), Some(alias)) =
                (part.child(Field::Name), part.child(Field::Alias))
            {
                self.values.insert(alias.text, original.children.last().unwrap_or(original));
            }
        });
    }

    /// After `import { equal } from "node:assert"`, `equal` stands for that statement, as it would
    /// for the call of `require`.
    pub(crate) fn import_assertions(&mut self, statement: &'a Node<'a>) {
        statement.visit(&mut |part| {
            if part.kind == Kind::Name && !["assert", "strict"].contains(&part.text) {
                self.values.entry(part.text).or_insert(statement);
            }
        });
    }

    /// After `def rate(): return 0.2`, both `rate()` and the fixture `rate` stand for `0.2`.
    pub(crate) fn define(&mut self, helper: &'a str, body: &'a Node<'a>) {
        let mut statements = body.children.iter().filter(|it| !it.is_string());
        if let (Some(only), None) = (statements.next(), statements.next())
            && let (Kind::Return, [result]) = (only.kind, &only.children[..])
        {
            self.results.insert(helper, result);
        }
    }

    pub(crate) fn get(&self, name: &str) -> Option<&'a Node<'a>> {
        let own = self.values.get(name).or_else(|| self.results.get(name));
        own.copied().or_else(|| self.outer?.get(name))
    }

    /// Whether the function that is being read has set it.
    pub(crate) fn is_local(&self, name: &str) -> bool {
        self.outer.is_some() && self.values.contains_key(name)
    }

    fn result_of(&self, helper: &str) -> Option<&'a Node<'a>> {
        self.results.get(helper).copied().or_else(|| self.outer?.result_of(helper))
    }

    /// The value of `node` if that is known, or else `node`.
    pub(crate) fn resolve(&self, node: &'a Node<'a>) -> &'a Node<'a> {
        let value = match (node.kind, &node.children[..]) {
            (Kind::Name, _) => self.get(node.text),
            (Kind::Call, [callee]) => self.result_of(callee.text),
            _ => None,
        };
        value.unwrap_or(node)
    }

    /// As [`resolve`](Self::resolve), if the value is short.
    pub(crate) fn resolve_short(&self, node: &'a Node<'a>) -> &'a Node<'a> {
        let value = self.resolve(node);
        if value.text.len() <= LONGEST_FOLLOWED_BYTES { value } else { node }
    }

    /// `node`, the values of the variables in it, and those of theirs.
    pub(crate) fn with_values(&self, node: &'a Node<'a>) -> Vec<&'a Node<'a>> {
        let mut nodes = vec![node];
        let mut next = 0;
        while let Some(&current) = nodes.get(next) {
            current.visit(&mut |part| {
                let value = self.resolve_short(part);
                let is_known =
                    std::ptr::eq(value, part) || nodes.iter().any(|it| std::ptr::eq(*it, value));
                if !is_known && nodes.len() < MOST_FOLLOWED_VALUES {
                    nodes.push(value);
                }
            });
            next += 1;
        }
        nodes
    }

    /// The links of `chain`, with an alias at its start spelt out: after `later = pytest.skip`,
    /// `later("no")` is `pytest.skip("no")`.
    pub(crate) fn spelt_out(&self, chain: &'a Node<'a>) -> Vec<Link<'a>> {
        let written = links(chain);
        let Some((first, rest)) = written.split_first() else { return written };
        let is_alias = |value: &&Node<'_>| matches!(value.kind, Kind::Name | Kind::Member);
        let Some(original) = self.get(first.name).filter(is_alias) else { return written };
        let mut spelt = links(original);
        if let Some(last) = spelt.last_mut() {
            last.args = first.args;
        }
        spelt.extend(rest);
        spelt
    }

    pub(crate) fn variables(&self) -> impl Iterator<Item = (&'a str, &'a Node<'a>)> {
        self.values.iter().map(|(name, value)| (*name, *value))
    }
}
