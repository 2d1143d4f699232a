//! Calls.

use super::{
    Effect,
    handlers::only_if_it_throws,
    walk::{Guard, Walk},
};
use crate::{
    assertion::{
        Assertion, Demand, Strength, Topic, demands_of_call, is_failure, is_fluent,
        is_from_node_assert,
    },
    condition::{When, when},
    marks::Mark,
    obstacle::{Cause, Obstacle},
    paths::Language,
    skips,
    stand_in::StandIn,
    swallowing::{absorbs_failures, names_failures},
    syntax::{Kind, Link, Node, links},
    table::{cases_of, obstacle_in},
};

const UNWRAPS: &[&str] = &["unwrap", "expect", "unwrap_err", "expect_err"];
/// What a test calls its helpers on.
const OWNERS: &[&str] = &["self", "this", "s", "suite", "utils", "helpers", "common", "super"];
/// Calls that give an object whose methods are assertions.
const TESTER_MAKERS: &[&str] = &["assert.New(", "require.New(", "is.New(", "tspl("];
/// A test with one of these may wait for its timers.
const WAITS: &[&str] = &["done", "Promise", "vi", "jest", "clock", "t"];

impl<'a> Walk<'a, '_> {
    pub(super) fn chain(&mut self, node: &'a Node<'a>) {
        let chain = self.with_tester_named(links(node));
        let Some(last) = chain.last() else { return };
        if let Some((cause, when)) = self.skip(node, &chain) {
            // `assumeTrue(total() == 3)` has its condition as an argument.
            let condition = last.arguments().iter().find(|it| !it.is_string() && it.text != "t");
            let guard = condition
                .filter(|_| when == When::Sometimes)
                .map(|it| Guard::alternative(it, When::Always));
            self.within(guard, |walk| walk.stop(cause, when, node));
            if !self.is_helper(last) {
                return;
            }
        }
        self.body.stand_ins.extend(StandIn::of_call(node, &chain, self.context.file.path));

        let demands = self.demands(&chain);
        let expects_exception =
            demands.iter().any(|it| it.topic == Topic::Exception && !it.is_negated);
        let is_caught = (last.name == "catch" && absorbs_failures(node))
            || self.is_left_soft(&chain)
            || is_waived(&chain);
        self.within(is_caught.then(|| Guard::always(Cause::Swallowed, node)), |walk| {
            walk.record(demands, node)
        });
        self.record_implicit(&chain, node);

        let earlier = self.body.assertions.len();
        let obstacle = self.obstacle_around(node, last, expects_exception);
        self.within(obstacle.map(Guard::of), |walk| walk.inside_chain(node));
        if self.is_helper(last) || last.name.starts_with("test") {
            self.add_rows_given_to(last);
        }
        let is_table = last.name == "forEach" && self.body.assertions.len() > earlier;
        if let Some(rows) = last.receiver.filter(|_| is_table) {
            self.body.cases.extend(cases_of(rows, &self.bindings));
        }
    }

    /// `check_all([("1", 1), ("22", 22)])` is a table too.
    fn add_rows_given_to(&mut self, helper: &Link<'a>) {
        for argument in helper.arguments() {
            let cases = cases_of(argument, &self.bindings);
            if cases.iter().all(|case| case.text.starts_with(['(', '[', '{'])) {
                self.body.cases.extend(cases);
            }
        }
    }

    /// After `must := require.New(t)`, `must.Equal(…)` is an assertion as `t.Equal(…)` would be.
    fn with_tester_named(&self, mut chain: Vec<Link<'a>>) -> Vec<Link<'a>> {
        if let [owner, _] = &mut chain[..]
            && let Some(value) = self.bindings.get(owner.name)
            && TESTER_MAKERS.iter().any(|it| value.text.starts_with(it))
            && !["assert", "require"].contains(&owner.name)
        {
            owner.name = "t";
        }
        // A bare `equal(…)` from Node's module is `assert.equal(…)`.
        if let [only] = &chain[..]
            && only.args.is_some()
            && only.name != "assert"
            && self.bindings.get(only.name).is_some_and(is_from_node_assert)
        {
            chain.insert(0, Link { name: "assert", args: None, receiver: None });
        }
        chain
    }

    /// A skip of the runner's, of a helper's, or by `request.applymarker(pytest.mark.xfail)`.
    fn skip(&self, node: &'a Node<'a>, chain: &[Link<'a>]) -> Option<(Cause, When)> {
        let last = chain.last()?;
        if let ("add_marker" | "applymarker", [mark, ..]) = (last.name, last.args?) {
            return Mark::resolved(mark, &self.bindings)
                .obstacle(&self.bindings)
                .map(|it| (it.cause, it.when));
        }
        match self.context.effects.get(last.name) {
            // `skip_if(sys.platform == "win32")` leaves the condition to its caller.
            Some(Effect::Skips(When::Sometimes))
                if last.arguments().first().is_some_and(|it| {
                    it.kind == Kind::Binary && when(it, true, &self.bindings) == When::InSomePlaces
                }) =>
            {
                Some((Cause::Skipped, When::InSomePlaces))
            }
            Some(&Effect::Skips(when)) if chain.len() <= 2 => Some((Cause::Skipped, when)),
            _ => skips::skip(node, self.language, &self.bindings),
        }
    }

    /// AssertJ's soft assertions fail only at `assertAll()`.
    fn is_left_soft(&self, chain: &[Link<'a>]) -> bool {
        let Some(owner) = chain.first() else { return false };
        let is_soft = owner.name == "SoftAssertions" && owner.args.is_some()
            || (self.bindings.is_local(owner.name)
                && self
                    .bindings
                    .get(owner.name)
                    .is_some_and(|it| it.text == "new SoftAssertions()"));
        is_soft && self.mentions("assertAll") == 0 && !self.root.text.contains("try (")
    }

    /// What `call` does to the assertions in its callbacks, or in the block of its `with`.
    pub(super) fn obstacle_around(
        &self,
        call: &'a Node<'a>,
        last: &Link<'a>,
        expects_exception: bool,
    ) -> Option<Obstacle> {
        let is_too_late = ["setTimeout", "setImmediate"].contains(&last.name)
            && WAITS.iter().all(|it| self.mentions(it) == 0)
            && !self.root.text.contains("await ");
        let is_swallowing_helper =
            matches!(self.context.effects.get(last.name), Some(Effect::Swallows));
        if is_too_late || is_swallowing_helper || absorbs_failures(call) {
            // `suppress(KeyError)` is `except KeyError: pass`.
            let is_for_other_errors = last.name == "suppress"
                && !last.arguments().iter().any(|it| names_failures(it, self.language));
            let when = if is_for_other_errors { When::Sometimes } else { When::Always };
            return Some(Obstacle::new(Cause::Swallowed, when, call));
        }
        if self.language == Language::JavaScript
            && let Some(when) = skips::of_subtest(last, &self.bindings)
        {
            return Some(Obstacle::new(Cause::Skipped, when, call));
        }
        match (last.name, last.arguments()) {
            // The exception comes first, or is the assertion's own.
            _ if expects_exception => Some(Obstacle::new(Cause::Guarded, When::Sometimes, call)),
            ("assumingThat", [condition, _]) => Some(Obstacle::new(
                Cause::Guarded,
                when(condition, false, &self.bindings),
                condition,
            )),
            ("forEach", _) => obstacle_in(last.receiver?, &self.bindings),
            _ => None,
        }
    }

    fn demands(&self, chain: &[Link<'a>]) -> Vec<Demand<'a>> {
        if is_failure(chain, self.language) {
            return vec![Demand::new(Strength::Unknown, [])];
        }
        // AVA hands the data to the helper.
        if let Some((first, last)) = chain.first().zip(chain.last())
            && let ("test", [_, helper, data @ ..]) = (first.name, last.arguments())
            && self.context.asserting.contains(helper.text)
        {
            return vec![Demand::new(Strength::Unknown, data)];
        }
        // JUnit's `assertAll` only runs the assertions that it is given.
        if chain.last().is_some_and(|it| {
            it.name == "assertAll" && it.arguments().iter().any(|it| it.kind == Kind::Function)
        }) {
            return Vec::new();
        }
        let helper = chain.iter().find(|it| it.args.is_some() && self.is_helper(it));
        // A helper's name is no guide to what it asserts.
        let is_only_helper = helper.is_some() && chain.len() <= 2;
        let mut demands =
            if is_only_helper { Vec::new() } else { demands_of_call(chain, self.language) };
        // The assertions in a callback are compared by themselves.
        let is_data = |it: &&Node<'_>| {
            it.is_string() || !["assert", "expect("].iter().any(|word| it.text.contains(word))
        };
        demands.extend(
            helper.map(|it| Demand::new(Strength::Unknown, it.arguments().iter().filter(is_data))),
        );
        demands
    }

    /// `self.check(…)` is the helper `check`, and `parser.check(…)` is not.
    fn is_helper(&self, link: &Link<'a>) -> bool {
        self.context.asserting.contains(link.name)
            && !is_fluent(link.name)
            && link.receiver.is_none_or(|it| OWNERS.contains(&it.text) || it.text.contains("Test"))
    }

    /// The arguments of each link, and whatever the chain starts with.
    fn inside_chain(&mut self, node: &'a Node<'a>) {
        match (node.kind, &node.children[..]) {
            (Kind::Call, [callee, arguments @ ..]) => {
                self.inside_chain(callee);
                let earlier = self.body.assertions.len();
                for argument in arguments {
                    // A callback is used, though nothing mentions its name.
                    if argument.kind == Kind::Function {
                        self.function(argument, None)
                    } else {
                        self.node(argument)
                    }
                }
                if callee.text.ends_with(".catch") {
                    self.mark_relays_since(earlier);
                    if !self.notices_no_exception(node) {
                        only_if_it_throws(&mut self.body.assertions[earlier..]);
                    }
                }
            }
            (Kind::Member, [object, ..]) => self.inside_chain(object),
            (Kind::Call | Kind::Member, _) => {}
            _ => self.node(node),
        }
    }

    /// Rust's `unwrap()`, and Python's `simplefilter("error")`, after which a warning fails the test.
    fn record_implicit(&mut self, chain: &[Link<'a>], node: &'a Node<'a>) {
        for link in chain {
            let demand = match (self.language, link.name, link.arguments()) {
                (Language::Rust, name, _) if UNWRAPS.contains(&name) && link.receiver.is_some() => {
                    Demand::new(Strength::Truthy, link.receiver)
                }
                (Language::Python, "simplefilter" | "filterwarnings", [action, ..])
                    if action.unquoted() == "error" =>
                {
                    Demand::new(Strength::Unknown, [])
                }
                _ => continue,
            };
            self.record_as_implicit(&demand, node);
        }
    }

    pub(super) fn record_as_implicit(&mut self, demand: &Demand<'a>, code: &'a Node<'a>) {
        let assertion = Assertion::new(demand, code, &self.bindings);
        self.body.assertions.push(Assertion { is_implicit: true, ..assertion });
    }
}

/// tap's `t.equal(total, 3, "sums", { skip: true })`
fn is_waived(chain: &[Link<'_>]) -> bool {
    let [Link { name: "t", .. }, Link { args: Some([_, _, .., options]), .. }] = chain else {
        return false;
    };
    let mut options = options.children.iter().filter_map(Node::pair);
    options.any(|(name, value)| {
        ["skip", "todo"].contains(&name) && value.is_constant() && value.text != "false"
    })
}
