//! Conditions and loops.

use super::{
    statements::hands_on_an_error,
    walk::{Guard, Walk},
};
use crate::{
    assertion::{Assertion, Strength, demands_of_condition},
    condition::{COMMON_SYSTEMS, When, common_systems_in, names_a_place, when, when_skipped},
    obstacle::{Cause, Obstacle},
    paths::Language,
    rounds::Rounds,
    syntax::{Field, Kind, Node, links},
    table::{cases_of, obstacle_in},
    words::Words,
};

const GO_LOGS: &[&str] = &["Log", "Logf", "Println", "Printf"];

impl<'a> Walk<'a, '_> {
    pub(super) fn branch(
        &mut self,
        statement: &'a Node<'a>,
        condition: &'a Node<'a>,
        consequence: &'a Node<'a>,
        alternatives: &'a [Node<'a>],
    ) {
        let steps = consequence.statements();
        // `if got != want { t.Error(…) }` is an assertion, and with `t.Log` one that is swallowed.
        let only_logs = self.language == Language::Go
            && steps.iter().all(is_log)
            && !alternatives.iter().any(is_idle);
        let failure = steps.iter().position(|step| self.fails(step));
        if only_logs || failure.is_some() {
            let escape = steps[..failure.unwrap_or(0)].iter().find(|it| it.kind == Kind::Return);
            let swallower = if only_logs { steps.first().or(Some(statement)) } else { escape };
            self.within(swallower.map(|it| Guard::always(Cause::Swallowed, it)), |walk| {
                walk.record(demands_of_condition(condition, false), statement)
            });
            return alternatives.iter().for_each(|it| self.node(it));
        }
        // `if (error) return done(error)` can stand in for an assertion, as `unwrap` can.
        if condition.kind == Kind::Name
            && steps.first().is_some_and(|it| it.any(&hands_on_an_error))
        {
            for demand in demands_of_condition(condition, false) {
                self.record_as_implicit(&demand, statement);
            }
        }
        // Under `if t.Failed()`, there is no failure left to hide.
        if condition.text.ends_with(".Failed()") && condition.kind == Kind::Call {
            return alternatives.iter().for_each(|it| self.node(it));
        }
        let earlier = self.body.assertions.len();
        self.node(condition);
        // In testify's `if assert.NoError(t, err) { … }`, the test has failed if the block is missed.
        if condition.kind == Kind::Call
            && self.body.assertions[earlier..].iter().any(|it| !it.is_implicit)
        {
            self.block(steps);
            return alternatives.iter().for_each(|it| self.node(it));
        }
        let mut guard = self.guard(condition, true, alternatives);
        if let Some(skip) = steps.first().filter(|it| it.text.to_lowercase().contains("skip")) {
            guard.reached =
                guard.reached.min(when_skipped(condition, true, skip.text, &self.bindings));
        }
        self.within(Some(guard), |walk| walk.block(steps));
        let guard = self.guard(condition, false, std::slice::from_ref(consequence));
        self.within(Some(guard), |walk| alternatives.iter().for_each(|it| walk.node(it)));
    }

    /// `isStrict && expect(…)`, `isLax || expect(…)`
    pub(super) fn short_circuit(&mut self, left: &'a Node<'a>, right: &'a Node<'a>, is_and: bool) {
        self.node(left);
        let guard = (self.language == Language::JavaScript).then(|| self.guard(left, is_and, &[]));
        self.within(guard, |walk| walk.node(right));
    }

    /// `isStrict ? expect(…) : null`
    pub(super) fn choice(&mut self, condition: &'a Node<'a>, yes: &'a Node<'a>, no: &'a Node<'a>) {
        self.node(condition);
        for (branch, other, wanted) in [(yes, no, true), (no, yes, false)] {
            let others = if other.is_constant() { &[] } else { std::slice::from_ref(other) };
            let guard = self.guard(condition, wanted, others);
            self.within(Some(guard), |walk| walk.node(branch));
        }
    }

    /// A `return` in one arm cuts off what follows the `switch`, and not the other arms.
    pub(super) fn arms(&mut self, switch: &'a Node<'a>) {
        let (earlier, mut from_arms) = (self.body.obstacles.len(), Vec::new());
        let is_by_place = switch
            .children
            .first()
            .is_some_and(|it| it.kind != Kind::Arm && names_a_place(it.text));
        // Rust's `None => {}` lets the test pass without the assertions of the other arms.
        let way_out = switch.children.iter().find(|it| is_idle_arm(it));
        for part in &switch.children {
            // `switch runtime.GOOS { case "plan9", "windows": … }`
            let labels = part.text.lines().next().unwrap_or_default();
            let is_for_some = is_by_place
                && labels.starts_with("case")
                && common_systems_in(labels) < COMMON_SYSTEMS.len();
            let guard = is_for_some.then(|| Guard::alternative(part, When::InSomePlaces));
            let guard = guard.or_else(|| {
                let is_other_arm =
                    |it: &&Node<'_>| part.kind == Kind::Arm && !std::ptr::eq(*it, part);
                let arm = way_out.filter(is_other_arm)?;
                Some(Guard::of(Obstacle::new(Cause::Guarded, When::Sometimes, arm)))
            });
            self.within(guard, |walk| walk.node(part));
            from_arms.append(&mut self.body.obstacles.split_off(earlier));
        }
        for obstacle in from_arms {
            self.add_obstacle(obstacle);
        }
    }

    pub(super) fn arm(&mut self, arm: &'a Node<'a>) {
        self.within(Some(Guard::alternative(arm, When::Sometimes)), |walk| {
            walk.children(arm);
            // Rust's `Err(_) => return`
            let exit = arm.child(Field::Value).filter(|it| it.kind == Kind::Return);
            if let Some(exit) = exit.filter(|it| !it.text.contains("Err(")) {
                walk.stop(Cause::CutOff, When::Always, exit);
            }
        });
    }

    /// For the branch that is taken when `condition` has the value `wanted`.
    fn guard(&self, condition: &'a Node<'a>, wanted: bool, other_branches: &[Node<'_>]) -> Guard {
        let mut reached = when(condition, wanted, &self.bindings);
        let mut missed = when(condition, !wanted, &self.bindings);
        if missed != When::Always && reached != When::Always && self.was_asserted(condition) {
            // `expect(r.ok).toBe(true); if (r.ok) …` only narrows a type.
            (reached, missed) = (When::Never, When::Never);
        } else if missed != When::Always && !other_branches.iter().all(is_idle) {
            missed = When::Never;
        }
        Guard { obstacle: Obstacle::new(Cause::Guarded, missed, condition), reached }
    }

    fn was_asserted(&self, condition: &Node<'_>) -> bool {
        let Words { names, literals } = Words::of(condition);
        let is_said_by = |it: &Assertion<'_>| {
            names.iter().all(|name| it.words.names.contains(name))
                && (it.strength <= Strength::Truthy
                    || literals.iter().all(|value| it.words.literals.contains(value)))
        };
        let mut recent = self.body.assertions.iter().rev().take(3);
        !names.is_empty() && recent.any(is_said_by)
    }

    pub(super) fn repeat(&mut self, node: &'a Node<'a>) {
        let rows = node.child(Field::Value);
        let (assertions, obstacles) = (self.body.assertions.len(), self.body.obstacles.len());
        self.within(self.obstacle_in_loop(node).map(Guard::of), |walk| walk.children(node));
        self.keep_only_skips_since(obstacles);
        if self.body.assertions[assertions..].iter().any(|it| !it.is_implicit) {
            self.body.rounds.extend(Rounds::of_loop(node, &self.bindings));
        }
        if let Some(rows) = rows.filter(|_| self.body.assertions.len() > assertions) {
            self.body.cases.extend(cases_of(rows, &self.bindings));
        }
    }

    /// `while False`, `for row in rows[:1]`, or a `break` after the first row.
    fn obstacle_in_loop(&self, node: &'a Node<'a>) -> Option<Obstacle> {
        // `for (let i = 0; i < 0; i++)`
        let ends_at_zero = |it: &Node<'_>| it.operator == "<" && it.text.ends_with("< 0");
        if node.text.starts_with("for") && node.child(Field::Condition).is_some_and(ends_at_zero) {
            return Some(Obstacle::new(Cause::Guarded, When::Always, node));
        }
        if node
            .child(Field::Condition)
            .is_some_and(|it| when(it, true, &self.bindings) == When::Never)
        {
            return Some(Obstacle::new(Cause::Guarded, When::Always, node));
        }
        let rows = node.child(Field::Value)?;
        let is_break = |it: &&Node<'_>| it.kind == Kind::Break;
        let early_end = node.child(Field::Body)?.statements().iter().find(is_break);
        let early_end = early_end.map(|it| Obstacle::new(Cause::CutOff, When::Sometimes, it));
        early_end.or_else(|| obstacle_in(rows, &self.bindings))
    }
}

/// Whether a branch does nothing, or only prints.
fn is_idle(branch: &Node<'_>) -> bool {
    let prints = |it: &Node<'_>| {
        is_log(it)
            || ["print", "eprint", "console.", "System."]
                .iter()
                .any(|start| it.text.starts_with(start))
    };
    branch.statements().iter().all(prints)
}

/// An arm for a whole outcome, which does nothing about it: `Err(_) => {}`.
fn is_idle_arm(arm: &Node<'_>) -> bool {
    let is_for_the_rest = ["None =>", "Err(_) =>", "Err(e) =>", "Ok(_) =>", "_ =>"];
    arm.kind == Kind::Arm
        && is_for_the_rest.iter().any(|it| arm.text.starts_with(it))
        && arm.child(Field::Value).is_some_and(|it| it.text == "()" || is_idle(it))
}

fn is_log(statement: &Node<'_>) -> bool {
    statement.kind == Kind::Call
        && links(statement).last().is_some_and(|it| GO_LOGS.contains(&it.name))
}
