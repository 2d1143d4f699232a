//! The state of the walk.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::{Body, Context};
use crate::{
    assertion::{Assertion, Demand, Strength, demands_of_condition},
    bindings::Bindings,
    condition::When,
    obstacle::{Cause, Obstacle},
    paths::Language,
    skips,
    syntax::{Kind, Node},
    words::{Words, minus},
};

/// Each assertion keeps a copy of those in its way, so past this many only worse ones are kept.
const MOST_OBSTACLES: usize = 8;

pub(super) struct Walk<'a, 'c> {
    pub(super) context: &'c Context<'a, 'c>,
    pub(super) language: Language,
    pub(super) root: &'a Node<'a>,
    /// How often each name occurs in the function.
    mentions: OnceCell<FxHashMap<&'a str, usize>>,
    pub(super) bindings: Bindings<'a>,
    /// What is around the current node. What came before it is in `body.obstacles`.
    pub(super) guards: Vec<Guard>,
    /// How many functions inside the function are around the current node.
    pub(super) inner_functions: usize,
    pub(super) body: Body<'a>,
}

/// A construct around some code.
pub(super) struct Guard {
    /// What it does to an assertion inside.
    pub(super) obstacle: Obstacle,
    /// When a skip or `return` inside is reached.
    pub(super) reached: When,
}

impl Guard {
    pub(super) fn of(obstacle: Obstacle) -> Self {
        Self { obstacle, reached: When::Always }
    }

    pub(super) fn always(cause: Cause, code: &Node<'_>) -> Self {
        Self::of(Obstacle::new(cause, When::Always, code))
    }

    /// One of several branches, such as an arm or a handler. It weakens no assertion.
    pub(super) fn alternative(code: &Node<'_>, reached: When) -> Self {
        Self { obstacle: Obstacle::new(Cause::Guarded, When::Never, code), reached }
    }
}

impl<'a, 'c> Walk<'a, 'c> {
    pub(super) fn new(root: &'a Node<'a>, context: &'c Context<'a, 'c>) -> Self {
        Self {
            context,
            language: context.file.language,
            root,
            mentions: OnceCell::new(),
            bindings: Bindings::within(&context.file.constants),
            guards: Vec::new(),
            inner_functions: 0,
            body: Body::default(),
        }
    }

    pub(super) fn node(&mut self, node: &'a Node<'a>) {
        match (node.kind, &node.children[..]) {
            (Kind::Call | Kind::Member, _) => self.chain(node),
            (Kind::Assert, [condition, ..]) => {
                self.record(demands_of_condition(condition, true), node)
            }
            (Kind::Throw, [thrown, ..]) if skips::is_thrown_skip(thrown, &self.bindings) => {
                self.stop(Cause::Skipped, When::Always, node)
            }
            (Kind::Throw, _) if node.text.contains("Assertion") => {
                self.record(vec![Demand::new(Strength::Unknown, [])], node)
            }
            (Kind::Block, statements) => self.block(statements),
            (Kind::If, [condition, consequence, alternatives @ ..]) => {
                self.branch(node, condition, consequence, alternatives)
            }
            (Kind::Binary, [left, right]) if ["&&", "||"].contains(&node.operator) => {
                self.short_circuit(left, right, node.operator == "&&")
            }
            (Kind::Choice, [condition, yes, no]) => self.choice(condition, yes, no),
            (Kind::Arm, _) => self.arm(node),
            (Kind::Other, [.., last]) if last.kind == Kind::Arm => self.arms(node),
            (Kind::Loop, _) => self.repeat(node),
            (Kind::Try, _) => self.attempt(node),
            (Kind::With, [managers @ .., block]) => self.managed(managers, block),
            (Kind::Defer, _) => self.deferred(node),
            (Kind::Assign, _) => self.assignment(node),
            (Kind::Function, _) => self.definition(node),
            (Kind::Import, _) => self.bindings.import(node),
            (Kind::Class, _) => self.inner_class(node),
            (Kind::Decoration, _) => {}
            _ => self.children(node),
        }
    }

    pub(super) fn children(&mut self, node: &'a Node<'a>) {
        for child in &node.children {
            self.node(child);
        }
    }

    pub(super) fn within(&mut self, guard: Option<Guard>, walk: impl FnOnce(&mut Self)) {
        let outer = self.guards.len();
        self.guards.extend(guard);
        walk(self);
        self.guards.truncate(outer);
    }

    /// Notes that what follows is not run, as far as the enclosing conditions go.
    pub(super) fn stop(&mut self, cause: Cause, when: When, code: &Node<'_>) {
        let when = self.guards.iter().map(|guard| guard.reached).fold(when, When::min);
        let conditions: Vec<_> =
            self.guards.iter().map(|guard| guard.obstacle.how.as_str()).collect();
        self.add_obstacle(Obstacle {
            conditions: conditions.join(" "),
            ..Obstacle::new(cause, when, code)
        });
    }

    pub(super) fn add_obstacle(&mut self, obstacle: Obstacle) {
        let known = &self.body.obstacles;
        if obstacle.when > When::Never
            && (known.len() < MOST_OBSTACLES || obstacle.is_new(known.iter()))
        {
            self.body.obstacles.push(obstacle);
        }
    }

    /// A `continue` ends with its loop, and a skip ends the test.
    pub(super) fn keep_only_skips_since(&mut self, earlier: usize) {
        self.body.obstacles.extract_if(earlier.., |it| it.cause != Cause::Skipped).for_each(drop);
    }

    pub(super) fn record(&mut self, demands: Vec<Demand<'a>>, code: &'a Node<'a>) {
        if demands.is_empty() {
            return;
        }
        let mut used = Vec::new();
        for demand in
            demands.into_iter().flat_map(|it| it.through_flag(&self.bindings)).collect::<Vec<_>>()
        {
            let demand = demand.through_diff(&self.bindings);
            let mut assertion = Assertion::new(&demand, code, &self.bindings);
            assertion.is_repeat = self.repeats_an_error_check(&assertion, &demand);
            assertion.is_circular = assertion.is_circular
                && !demand.operands.iter().any(|it| self.was_set_before_a_step(it));
            let around =
                self.guards.iter().map(|guard| &guard.obstacle).filter(|it| it.when > When::Never);
            assertion.obstacles = around.chain(&self.body.obstacles).cloned().collect();
            used.extend(&assertion.words.literals);
            self.body.assertions.push(assertion);
        }
        self.body.messages.extend(minus(&Words::of(code).literals, &used));
    }

    /// A second `if err != nil`, when nothing has set `err` since the first.
    fn repeats_an_error_check(&self, assertion: &Assertion<'a>, demand: &Demand<'a>) -> bool {
        let [error] = demand.operands[..] else { return false };
        let set_at = self.bindings.resolve(error).line;
        let mut since = self.body.assertions.iter().rev().take_while(|it| it.line > set_at);
        assertion.wants_no_error() && since.any(|it| it.key == assertion.key && it.can_fail())
    }

    /// `before = count(); reload(); assert count() == before` asks that nothing has changed.
    fn was_set_before_a_step(&self, operand: &'a Node<'a>) -> bool {
        let value = self.bindings.resolve(operand);
        let is_local = self.bindings.is_local(operand.text);
        let is_step = |it: &Node<'_>| {
            it.kind == Kind::Call
                && (value.line + 1..operand.line).contains(&it.line)
                && !value.text.contains(it.text)
        };
        is_local
            && (self.body.plain_calls.last().is_some_and(|step| step.line > value.line)
                || self.root.any(&is_step))
    }

    pub(super) fn mentions(&self, name: &str) -> usize {
        let count = || {
            let mut counts = FxHashMap::default();
            self.root.visit(&mut |node| {
                if node.kind == Kind::Name {
                    *counts.entry(node.text).or_default() += 1;
                }
            });
            counts
        };
        self.mentions.get_or_init(count).get(name).copied().unwrap_or_default()
    }
}
