//! A block, and what only a whole statement can be.

use super::walk::{Guard, Walk};
use crate::{
    assertion::{Assertion, demands_of_condition, is_failure},
    condition::When,
    marks::Mark,
    obstacle::Cause,
    paths::Language,
    syntax::{Field, Kind, Link, Node, links},
    words::{Token, Words, span},
};

/// Links that give a promise, whose failure comes too late unless it is awaited.
const PROMISES: &[&str] = &["rejects", "resolves", "doesNotReject", "then", "waitFor"];

impl<'a> Walk<'a, '_> {
    pub(super) fn block(&mut self, statements: &'a [Node<'a>]) {
        let earlier = self.body.assertions.len();
        for (at, statement) in statements.iter().enumerate() {
            let previous = statements[..at].last();
            if let Some(condition) =
                statements.get(at + 1).and_then(|next| self.spared_by(statement, next))
            {
                return self.record(demands_of_condition(condition, true), statement);
            }
            self.statement(statement, previous);
            // A branch that reports a failure, or makes its own assertions, hides nothing by returning.
            let leaves = matches!(statement.kind, Kind::Return | Kind::Continue)
                && !previous.is_some_and(|it| self.fails(it) || hands_on_an_error(it))
                && !statement
                    .children
                    .first()
                    .is_some_and(|it| self.fails(it) || hands_on_an_error(it));
            let is_empty_branch = !self.guards.is_empty() && self.body.assertions.len() == earlier;
            if leaves
                && (at + 1 < statements.len() || is_empty_branch)
                && !self.only_waits(statement)
            {
                self.stop(Cause::CutOff, When::Always, statement);
            }
        }
    }

    /// The condition of `if got == want { continue }`, where a failure is `next`.
    fn spared_by(&self, statement: &'a Node<'a>, next: &'a Node<'a>) -> Option<&'a Node<'a>> {
        let (Kind::If, [condition, consequence]) = (statement.kind, &statement.children[..]) else {
            return None;
        };
        let leaves = matches!(consequence.statements(), [only] if only.kind == Kind::Continue);
        (leaves && self.fails(next)).then_some(condition)
    }

    /// `if (chunks.length < 6) return`, in a callback that goes on to call `done`. The test cannot
    /// end until a later call gets past it.
    fn only_waits(&self, exit: &Node<'_>) -> bool {
        self.inner_functions > 0
            && exit.children.is_empty()
            && !self.guards.is_empty()
            && self.mentions("done") > 0
            && self.root.any(&|it| it.text == "done()" && it.line > exit.line)
    }

    fn statement(&mut self, statement: &'a Node<'a>, previous: Option<&'a Node<'a>>) {
        // `void save()` drops the promise, as `save()` does.
        let statement = match &statement.children[..] {
            [call] if call.kind == Kind::Call && statement.text.starts_with("void ") => call,
            _ => statement,
        };
        self.bindings.remove_from(statement);
        let chain = if statement.kind == Kind::Call { links(statement) } else { Vec::new() };
        let guard = if self.is_left_pending(statement, &chain)
            || (starts_a_thread(&chain) && self.drops_result_of(statement))
        {
            Some(Guard::always(Cause::Swallowed, statement))
        } else {
            previous.and_then(|it| self.guard_of_attribute(it))
        };
        let earlier = self.body.assertions.len();
        self.within(guard, |walk| walk.node(statement));
        match self.body.assertions.split_at_mut(earlier) {
            (_, []) if !chain.is_empty() => self.body.plain_calls.push(statement),
            ([.., last], [made]) if previous.is_some_and(|it| std::ptr::eq(it.text, last.text)) => {
                // The same call may give another result the second time.
                let is_same = made.says_the_same_as(last) && last.can_fail();
                let sets_anything = statement.any(&|it| it.kind == Kind::Assign);
                made.is_repeat |= is_same && !made.calls_anything && !sets_anything;
            }
            (_, [made]) => {
                made.is_circular |= previous.is_some_and(|it| sets_what_it_checks(it, made))
            }
            _ => {}
        }
    }

    /// With no `;` after it, the last expression of a Rust block is its value.
    fn drops_result_of(&self, statement: &Node<'_>) -> bool {
        let rest = self.root.text.get(span(statement.text, self.root.text).end..);
        !rest.is_some_and(|it| it.trim_start().starts_with('}'))
    }

    /// `expect(save()).rejects.toThrow()` or `rows.forEach(async …)`, with no `await` or `return`.
    fn is_left_pending(&self, statement: &Node<'_>, chain: &[Link<'_>]) -> bool {
        // `request(app).get("/").expect(200)` sends nothing until it is awaited or given a callback.
        let is_supertest = |link: &Link<'_>| {
            link.name == "expect"
                && link.receiver.is_some_and(|it| it.kind == Kind::Call)
                && !statement.any(&|it| it.kind == Kind::Function || it.text == "end")
                && link.arguments().last().is_some_and(|it| it.is_constant())
                && chain.last().is_some_and(|last| last.arguments().iter().all(Node::is_constant))
        };
        let is_promise = |link: &Link<'_>| {
            let is_async = link.arguments().first().is_some_and(|it| it.text.starts_with("async "));
            PROMISES.contains(&link.name)
                || is_supertest(link)
                || (link.name == "forEach" && is_async)
        };
        // Cypress waits by itself, and a test with `done` or a plan says when it is over.
        self.language == Language::JavaScript
            && chain.iter().any(is_promise)
            && !statement.text.starts_with("await ")
            && ["cy", "done", "plan", "resolve"].iter().all(|it| self.mentions(it) == 0)
    }

    /// Rust's `#[cfg(…)]` before a statement.
    fn guard_of_attribute(&self, attribute: &'a Node<'a>) -> Option<Guard> {
        if attribute.kind != Kind::Decoration || self.language != Language::Rust {
            return None;
        }
        let obstacle = Mark::of(attribute.children.first()?).obstacle(&self.bindings)?;
        Some(Guard { obstacle, reached: When::InSomePlaces })
    }

    /// Whether the test fails whenever the statement is reached.
    pub(super) fn fails(&self, statement: &'a Node<'a>) -> bool {
        match (statement.kind, statement.children.first()) {
            // Any other exception is that of a stub, which the test expects.
            (Kind::Throw, Some(thrown)) => {
                let may_be_stub = self.inner_functions > 0 && self.mentions("expect") > 0;
                thrown.text.contains("Assertion")
                    || (thrown.text.starts_with("new Error(") && !may_be_stub)
            }
            (Kind::Call, _) => is_failure(&links(statement), self.language),
            _ => false,
        }
    }
}

/// `cart.total = 30`, before `assert cart.total == 30`.
fn sets_what_it_checks(step: &Node<'_>, assertion: &Assertion<'_>) -> bool {
    let (Some(field), Some(value)) = (step.child(Field::Name), step.child(Field::Value)) else {
        return false;
    };
    step.kind == Kind::Assign
        && field.kind != Kind::Name
        && value.is_constant()
        && assertion.subjects == [Token::of_code(field)]
        && assertion.words.literals.ends_with(&Words::of(value).literals)
}

/// `done(error)`, `reject(error)` and Rust's `Err(error)` fail the test.
pub(super) fn hands_on_an_error(code: &Node<'_>) -> bool {
    match &code.children[..] {
        [callee, _, ..] if code.kind == Kind::Call => {
            ["done", "reject", "Err"].contains(&callee.text)
        }
        _ => false,
    }
}

/// A failure in a thread that nothing joins goes no further: `thread::spawn(…);`, `new Thread(…).start();`.
fn starts_a_thread(chain: &[Link<'_>]) -> bool {
    matches!(chain, [.., owner, call] if matches!((owner.name, call.name), ("thread", "spawn") | ("Thread", "start")))
}
