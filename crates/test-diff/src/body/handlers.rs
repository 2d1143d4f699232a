//! What can swallow a failure: `try`, `with` and `defer`.

use super::walk::{Guard, Walk};
use crate::{
    assertion::{Assertion, Strength, Topic},
    condition::When,
    obstacle::{Cause, IF_IT_THROWS, Obstacle},
    swallowing::{catches_failures, passes_on},
    syntax::{Field, Kind, Node, links},
};

/// What a handler keeps an error with, for an assertion further on.
const COLLECTORS: &[&str] = &["append", "push", "add", "set", "put"];
/// With one of these, a test fails or never ends if a handler is not reached.
const COUNTERS: &[&str] = &["assertions", "hasAssertions", "plan", "done", "resolve"];

impl<'a> Walk<'a, '_> {
    pub(super) fn attempt(&mut self, statement: &'a Node<'a>) {
        let earlier = self.body.assertions.len();
        let mut swallower = None;
        let mut silent = Vec::new();
        for handler in statement.children.iter().filter(|it| it.kind == Kind::Catch) {
            if self.handler_is_silent(handler) {
                swallower = swallower.or(self.swallower(handler, statement));
                silent.push(handler);
            }
        }
        swallower = final_return(statement)
            .map(|it| Obstacle::new(Cause::Swallowed, When::Always, it))
            .or(swallower);
        self.body.silent_handler = self.body.silent_handler.take().or(swallower.clone());

        let mut in_handlers = self.body.assertions.split_off(earlier);
        for part in statement.children.iter().filter(|it| it.kind != Kind::Catch) {
            let guard = swallower.take_if(|_| part.field == Field::Body).map(Guard::of);
            self.within(guard, |walk| walk.node(part));
        }
        if self.body.assertions.len() == earlier && !self.notices_no_exception(statement) {
            only_if_it_throws(&mut in_handlers);
        }
        self.body.assertions.extend(in_handlers);
        silent.into_iter().for_each(|handler| self.carry_on_after(handler));
    }

    /// Whether the test may fail if nothing in `attempt` throws: it throws by itself, counts its
    /// assertions, or has a handler that leaves a trace or ends the test.
    pub(super) fn notices_no_exception(&self, attempt: &Node<'_>) -> bool {
        let is_telling = |it: &Node<'_>| {
            let is_declaration = it.name().is_some_and(|name| self.is_only_in(name, attempt));
            matches!(it.kind, Kind::Throw | Kind::Return | Kind::Continue | Kind::Break)
                || (it.kind == Kind::Assign && !is_declaration)
                || COLLECTORS.contains(&it.text)
        };
        let mut handlers = attempt.children.iter().filter(|it| it.kind == Kind::Catch);
        COUNTERS.iter().any(|it| self.mentions(it) > 0)
            || attempt.any(&|it| it.kind == Kind::Throw || it.text == "then")
            || handlers.any(|handler| handler.any(&is_telling))
    }

    fn is_only_in(&self, name: &str, code: &Node<'_>) -> bool {
        let mut count = 0;
        code.visit(&mut |it| count += usize::from(it.kind == Kind::Name && it.text == name));
        count == self.mentions(name)
    }

    /// Walks the handler, and says whether the test hears no more of the exception.
    fn handler_is_silent(&mut self, handler: &'a Node<'a>) -> bool {
        let (assertions, obstacles) = (self.body.assertions.len(), self.body.obstacles.len());
        self.within(Some(Guard::alternative(handler, when_reached(handler))), |walk| {
            walk.children(handler)
        });
        self.keep_only_skips_since(obstacles);
        self.mark_relays_since(assertions);
        // `catch (e) { expect(e).toBeDefined() }` is content with a failed assertion.
        let accepts_any_error = catches_failures(handler, self.language)
            && self.body.assertions[assertions..].iter().all(|it| {
                matches!(it.topic, Topic::Presence | Topic::Truthiness)
                    && !it.is_negated
                    && !it.calls_anything
            });
        let is_checked = self.has_checked_since(assertions) && !accepts_any_error;
        !passes_on(handler) && !is_checked && !self.keeps_error(handler)
    }

    /// Takes note of the assertions in a handler that only report its error.
    pub(super) fn mark_relays_since(&mut self, earlier: usize) {
        for assertion in &mut self.body.assertions[earlier..] {
            assertion.is_relay = assertion.is_bare_failure() || assertion.wants_no_error();
        }
    }

    /// `catch (e) { error = e }`, where `error` is declared, set and then looked at.
    fn keeps_error(&self, handler: &'a Node<'a>) -> bool {
        let Some((block, head)) = handler.children.split_last() else { return false };
        // Python's `except KeyError as e` has the name only in its text.
        let first_line = handler.text.lines().next().unwrap_or_default();
        let is_caught_name = |name: &str| {
            first_line.contains(&format!(" as {name}:"))
                || head.iter().any(|it| it.any(&|it| it.text == name))
        };
        let is_caught =
            |value: &Node<'_>| value.any(&|it| it.kind == Kind::Name && is_caught_name(it.text));
        block.statements().iter().any(|statement| {
            let keeper = match (statement.kind, &links(statement)[..]) {
                (Kind::Assign, _) if statement.child(Field::Value).is_some_and(is_caught) => {
                    statement.name()
                }
                (Kind::Call, [list, method]) if COLLECTORS.contains(&method.name) => {
                    Some(list.name)
                }
                _ => None,
            };
            keeper.is_some_and(|name| self.mentions(name) > 2)
        })
    }

    /// A handler for another exception skips the assertions that come after it. That is the point
    /// of `try { parse("x"); fail(); } catch (ParseException expected) {}`.
    fn swallower(&self, handler: &'a Node<'a>, attempt: &'a Node<'a>) -> Option<Obstacle> {
        // The `t.fail()` of tap and AVA counts whether or not it is caught.
        let is_heard = attempt.any(&|it| it.kind == Kind::Call && it.text.starts_with("t.fail("));
        if catches_failures(handler, self.language) && !is_heard {
            return Some(Obstacle::new(Cause::Swallowed, When::Always, handler));
        }
        let mut statements = attempt.children.iter().flat_map(Node::statements);
        let expects_it = statements.any(|it| self.fails(it) || it.text.starts_with("assert False"));
        (!expects_it).then(|| Obstacle::new(Cause::Swallowed, when_reached(handler), handler))
    }

    /// `except KeyError: return` and `except KeyError: total = 3` act on the code that follows.
    fn carry_on_after(&mut self, handler: &'a Node<'a>) {
        for statement in handler.children.last().map(Node::statements).unwrap_or_default() {
            match statement.kind {
                Kind::Return => self.stop(Cause::CutOff, when_reached(handler), statement),
                Kind::Assign => self.bindings.assign(statement),
                _ => {}
            }
        }
    }

    pub(super) fn managed(&mut self, managers: &'a [Node<'a>], block: &'a Node<'a>) {
        let mut obstacle = None;
        for manager in managers {
            let earlier = self.body.assertions.len();
            self.node(manager);
            let mut made = self.body.assertions[earlier..].iter_mut();
            let raises = made.find(|it| it.topic == Topic::Exception && it.text.contains("aises"));
            let expects_exception = raises.is_some();
            if let Some(raises) = raises {
                // `with raises(KeyError): raise KeyError`
                raises.is_circular =
                    managers.len() == 1 && block.children.iter().any(|it| it.kind == Kind::Throw);
            }
            let last = links(manager).pop();
            obstacle = obstacle
                .or(last.and_then(|last| self.obstacle_around(manager, &last, expects_exception)));
        }
        if self.body.silent_handler.is_none() {
            self.body.silent_handler = obstacle.clone().filter(|it| it.cause == Cause::Swallowed);
        }
        self.within(obstacle.map(Guard::of), |walk| walk.node(block));
    }

    /// A deferred `recover()` that checks nothing lets the test panic and pass.
    pub(super) fn deferred(&mut self, statement: &'a Node<'a>) {
        let earlier = self.body.assertions.len();
        self.children(statement);
        if !self.has_checked_since(earlier) && statement.any(&|it| it.text == "recover()") {
            self.stop(Cause::MayFail, When::Always, statement);
        }
    }

    fn has_checked_since(&self, earlier: usize) -> bool {
        self.body.assertions[earlier..].iter().any(|it| {
            it.strength != Strength::Trivial
                && it.obstacles.iter().all(|it| it.cause != Cause::Swallowed)
        })
    }
}

/// The `assertions` of a handler say nothing if no exception comes. One that only reports it never did.
pub(super) fn only_if_it_throws(assertions: &mut [Assertion<'_>]) {
    for assertion in assertions.iter_mut().filter(|it| !it.is_relay) {
        let how = IF_IT_THROWS.to_owned();
        let line = assertion.line;
        assertion.obstacles.push(Obstacle::described(Cause::Guarded, When::Sometimes, how, line));
    }
}

fn when_reached(handler: &Node<'_>) -> When {
    let caught = handler.children.first().map_or("", |it| it.text);
    if ["ImportError", "ModuleNotFoundError", "UnsupportedOperationException"]
        .iter()
        .any(|it| caught.contains(it))
    {
        When::WithoutSupport
    } else {
        When::Sometimes
    }
}

/// A `return` in `finally` throws the exception away.
fn final_return<'a>(attempt: &'a Node<'a>) -> Option<&'a Node<'a>> {
    let clause = attempt.children.iter().find(|it| it.kind == Kind::Finally)?;
    clause.children.last()?.statements().iter().find(|it| it.kind == Kind::Return)
}
