//! Assertions that are calls: `assertEqual(a, b)`, `assert.Equal(t, a, b)`, `expect(a).toBe(b)`.

use super::{
    apply::apply,
    demand::{Demand, Strength},
    exceptions::{expected_by_chain, expected_by_mark},
    matcher::Matcher,
    tolerance::number,
};
use crate::{
    paths::Language,
    syntax::{Kind, Link, Node, links},
    words::{has_any, words_of},
};

const PREFIXES: &[&str] = &["assert", "Assert", "debug_assert", "prop_assert"];
/// Names that take the value under test, and leave the rest to what follows.
#[rustfmt::skip]
const FLUENT: &[&str] = &[
    "expect", "Expect", "expectTypeOf", "assertThat", "assert_that", "assertThatThrownBy",
    "assertThatCode",
];
/// Links that only word the failure.
const MESSAGES: &[&str] =
    &["as", "describedAs", "withFailMessage", "overridingErrorMessage", "withContext"];
/// Names for the object that a runner hands to a test, or for a testify suite.
const TESTERS: &[&str] = &["t", "tt", "b", "tb", "s", "suite"];

/// `expect.soft(x)` and `expect.poll(() => x)` go on as `expect(x)` does.
const EXPECT_MODES: &[&str] = &["soft", "poll"];
const GO_FAILURES: &[&str] = &["Error", "Errorf", "Fatal", "Fatalf", "Fail", "FailNow"];

pub(crate) fn is_fluent(name: &str) -> bool {
    FLUENT.contains(&name)
}

/// Go's `new(testing.T)` is a test that nothing runs, so nobody hears of its failures.
pub(crate) fn is_idle_tester(value: &Node<'_>) -> bool {
    ["new(testing.T)", "testing.T{}"].contains(&value.text.trim_start_matches('&'))
}

/// `import { equal } from "node:assert"`, `require("assert/strict")`
pub(crate) fn is_from_node_assert(load: &Node<'_>) -> bool {
    let is_module = |it: &Node<'_>| {
        it.is_string()
            && ["assert", "assert/strict"].contains(&it.unquoted().trim_start_matches("node:"))
    };
    (load.kind == Kind::Import || load.text.starts_with("require(")) && load.any(&is_module)
}

fn is_own_expect(name: &str) -> bool {
    name.strip_prefix("expect").is_some_and(|rest| rest.starts_with(char::is_uppercase))
        && !is_fluent(name)
        && name != "expectMessage"
}

/// Whether the chain fails the test whenever it is reached.
pub(crate) fn is_failure(chain: &[Link<'_>], language: Language) -> bool {
    let (Some(first), Some(last)) = (chain.first(), chain.last()) else { return false };
    match language {
        _ if last.args.is_none() => false,
        // `err.Error()` and `assert.Error(t, err)` are something else.
        Language::Go if chain.len() > 1 => {
            let is_tester =
                chain.iter().any(|link| TESTERS.contains(&link.name) || link.name == "T");
            let is_error_text = last.name == "Error" && last.arguments().is_empty();
            is_tester && GO_FAILURES.contains(&last.name) && !is_error_text
        }
        Language::Go => first.name == "panic",
        Language::Rust => ["panic", "unreachable"].contains(&first.name) && chain.len() == 1,
        // The test runner of Node has `t.assert.fail()`.
        _ => last.name == "fail" && (chain.len() <= 2 || chain[chain.len() - 2].name == "assert"),
    }
}

/// What the chain demands. It is empty if the chain is no assertion.
pub(crate) fn demands_of_call<'a>(chain: &[Link<'a>], language: Language) -> Vec<Demand<'a>> {
    let Some(at) = (0..chain.len()).find(|&at| opens(chain, at, language)) else {
        return Vec::new();
    };
    if let Some(demand) = expected_by_chain(&chain[at..]) {
        return vec![demand];
    }
    let (opener, rest) = (&chain[at], &chain[at + 1..]);
    let arguments = without_tester(opener.arguments(), language);
    match (opener.name, arguments, rest) {
        // That some assertions were made says nothing of any value.
        ("assertions" | "hasAssertions", _, _) => vec![Demand::new(Strength::Defined, [])],
        // JUnit 4's rule, as in `thrown.expect(Full.class)`.
        ("expect" | "expectMessage", [detail], []) if language == Language::Java => {
            vec![expected_by_mark(Some(detail))]
        }
        ("assertAll", [], []) if at == 0 => vec![Demand::new(Strength::Trivial, [])],
        // It only prints.
        ("assert", _, _) if chain[0].name == "console" => {
            vec![Demand::new(Strength::Trivial, arguments)]
        }
        // Hamcrest: `assertThat(x, is(3))`
        ("assertThat" | "assert_that", [.., subject, matcher], [])
            if matcher.kind == Kind::Call =>
        {
            fluent(subject, &links(without_is(matcher)), language)
        }
        ("assertWithMessage", _, [that, rest @ ..]) => {
            that.arguments().first().map_or(Vec::new(), |subject| fluent(subject, rest, language))
        }
        (name, [subject, ..], _)
            if (FLUENT.contains(&name) || is_own_expect(name))
                && opener.receiver.is_none_or(|it| it.kind == Kind::Name) =>
        {
            fluent(subject, rest, language)
        }
        ("expect", _, _) if opener.receiver.is_some_and(|it| it.kind == Kind::Call) => {
            of_response(&chain[at..])
        }
        // Mockito's `verify(cart, times(2)).add(1)`
        (name, _, _) if name.starts_with("verify") || name == "then" => {
            let operands =
                chain[at..].iter().flat_map(Link::arguments).filter(|it| it.text != "times(1)");
            let allows_none = operands.clone().any(|it| it.text.ends_with("atLeast(0)"));
            vec![Demand::new(
                if allows_none { Strength::Trivial } else { Strength::Unknown },
                operands,
            )]
        }
        // Chai's `x.should.equal(3)`, and assert_cmd's `command.assert().success()`.
        ("should" | "assert", [], [_, ..])
            if opener.name == "should" || (language == Language::Rust && at > 0) =>
        {
            opener.receiver.map_or(Vec::new(), |subject| fluent(subject, rest, language))
        }
        _ => direct(&chain[at..], language),
    }
}

/// Whether the assertion starts at this link of the chain.
fn opens(chain: &[Link<'_>], at: usize, language: Language) -> bool {
    let Link { name, args, .. } = chain[at];
    let next = chain.get(at + 1).map(|link| link.name);
    let is_last = next.is_none();
    // testify's `assert.New(t)` only makes the object that asserts.
    if next == Some("New") && at + 2 == chain.len() {
        return false;
    }
    // The object of a tap or tape test is often named `assert`, and has methods that demand nothing.
    if language == Language::JavaScript
        && next.is_some_and(|it| ["end", "comment"].contains(&it))
        && name == "assert"
    {
        return false;
    }
    if PREFIXES.iter().any(|it| name.starts_with(it)) && !name.starts_with("Assertion") {
        // `Assert.assertEquals(…)` opens at its method, and testify's `ObjectsAreEqual` only compares.
        let is_qualifier =
            next.is_none_or(|next| next.starts_with("assert") || next.starts_with("ObjectsAre"));
        return args.is_some() || !is_qualifier;
    }
    match language {
        // pytest-check's `check.equal(a, b)`
        Language::Python if at == 1 && is_last && chain[0].name == "check" => {
            args.is_some() && Matcher::named(&words_of(name)).is_some()
        }
        Language::Python => {
            // A project's own `expect_raises(KeyError)` is read as `raises(KeyError)`.
            let name = name.strip_prefix("expect_").unwrap_or(name);
            ["raises", "warns", "deprecated_call"].contains(&name) && args.is_some()
        }
        Language::JavaScript if name == "expect" => {
            args.is_some() || chain.get(at + 1).is_some_and(|it| EXPECT_MODES.contains(&it.name))
        }
        // A project's own `expectJson(x).to.equal(…)`
        Language::JavaScript if at == 0 && is_own_expect(name) => {
            args.is_some() && next.is_some_and(|it| it.starts_with("to"))
        }
        Language::JavaScript if name == "should" => !is_last,
        // Nock's `scope.done()` demands that all its requests were made.
        Language::JavaScript if name == "done" => {
            at == 1 && args.is_some() && has_any(&words_of(chain[0].name), &["scope"])
        }
        Language::JavaScript if ["rejects", "resolves"].contains(&name) => {
            at == 1 && is_last && TESTERS.contains(&chain[0].name)
        }
        Language::Go if ["require", "Require"].contains(&name) => !is_last,
        Language::Java if name == "verify" => args.is_some_and(|args| {
            !is_last || args.first().is_some_and(|it| it.kind == Kind::Function)
        }),
        Language::Java if ["expect", "expectMessage"].contains(&name) => {
            at == 1
                && is_last
                && has_any(&words_of(chain[0].name), &["thrown", "exception", "expected"])
        }
        Language::Java if name.starts_with("verifyNo") => args.is_some(),
        Language::Java if name == "then" => next.is_some_and(|next| next.starts_with("should")),
        Language::Rust | Language::Java => false,
        // AVA's `t.is(a, b)`, and testify's `s.Equal(a, b)`.
        _ if at == 1 && is_last && TESTERS.contains(&chain[0].name) => {
            args.is_some_and(|args| !args.is_empty()) && Matcher::named(&words_of(name)).is_some()
        }
        _ => FLUENT.contains(&name) && args.is_some(),
    }
}

/// Supertest's `.expect("ETag", /abc/).expect(200, "ok", done)` demands a header, a status and a body.
fn of_response<'a>(chain: &[Link<'a>]) -> Vec<Demand<'a>> {
    let mut demands = Vec::new();
    for link in chain.iter().filter(|link| link.name == "expect") {
        let mut wanted = link.arguments();
        if let [data @ .., last] = wanted
            && (last.kind == Kind::Function || last.text == "done")
        {
            wanted = data;
        }
        let is_header = wanted.first().is_some_and(Node::is_string);
        let each = wanted.chunks(if is_header { 2 } else { 1 });
        demands.extend(each.map(|operands| Demand::new(Strength::Unknown, operands)));
    }
    demands
}

/// Hamcrest's `is(nullValue())` is `nullValue()`, and its `is(total())` is not `total()`.
fn without_is<'a>(matcher: &'a Node<'a>) -> &'a Node<'a> {
    match &matcher.children[..] {
        [name, inner]
            if name.text == "is" && inner.kind == Kind::Call && links(inner).len() == 1 =>
        {
            let is_matcher = Matcher::named(&words_of(links(inner)[0].name)).is_some();
            if is_matcher { inner } else { matcher }
        }
        _ => matcher,
    }
}

fn without_tester<'a>(arguments: &'a [Node<'a>], language: Language) -> &'a [Node<'a>] {
    match arguments {
        [first, rest @ ..]
            if language == Language::Go && (first.text == "t" || first.text.ends_with(".T()")) =>
        {
            rest
        }
        _ => arguments,
    }
}

/// The links after the subject. Each call of a matcher is a demand: `.hasSize(2).contains(1)`.
fn fluent<'a>(subject: &'a Node<'a>, chain: &[Link<'a>], language: Language) -> Vec<Demand<'a>> {
    let (mut demands, mut words) = (Vec::new(), Vec::new());
    for (at, link) in chain.iter().enumerate().filter(|(_, link)| !MESSAGES.contains(&link.name)) {
        let is_last = at + 1 == chain.len();
        words.extend(words_of(link.name));
        let matcher = Matcher::named(&words);
        if is_last && link.args.is_none() && link.name.starts_with("to") {
            // `expect(x).toBeNull` is never called.
            break;
        }
        if is_last || (link.args.is_some() && matcher.is_some()) {
            let operands = [subject].into_iter().chain(link.arguments()).collect();
            demands.extend(apply(matcher, &words, operands, language));
            words.clear();
        }
    }
    if demands.is_empty() {
        demands.push(Demand::new(Strength::Trivial, [subject]));
    }
    demands
}

/// All the operands are arguments of the first call in the chain.
fn direct<'a>(chain: &[Link<'a>], language: Language) -> Vec<Demand<'a>> {
    let Some(at) =
        chain.iter().position(|link| !link.arguments().is_empty()).or(chain.len().checked_sub(1))
    else {
        return Vec::new();
    };
    let call = &chain[at];
    if EXPECT_MODES.contains(&call.name)
        && let Some(subject) = call.arguments().first()
    {
        return fluent(subject, &chain[at + 1..], language);
    }
    if call.arguments().first().is_some_and(is_idle_tester) {
        return vec![Demand::new(Strength::Trivial, &call.arguments()[1..])];
    }
    // testify's `Equalf` is `Equal` with a format for its message.
    let plain =
        call.name.strip_suffix('f').filter(|it| language == Language::Go && !it.ends_with('O'));
    let words = words_of(plain.unwrap_or(call.name));
    let mut operands: Vec<_> = without_tester(call.arguments(), language).iter().collect();
    // `mock.assert_called_with(1)` and `expect!["3"].assert_eq(total)` compare their receiver.
    let is_snapshot = call.receiver.is_some_and(|it| it.text.contains("expect!"));
    let is_of_a_mock = has_any(&words, &["called", "awaited", "call", "calls", "expect", "done"])
        && !has_any(&words, &["raises", "warns"]);
    if is_snapshot || is_of_a_mock {
        operands.splice(..0, call.receiver);
    }
    // `assert_evaluates_eq("1 + 1", "2")` does more than compare its constants.
    // No library of Python's or Java's has `assertOk`, so that is the project's own too.
    let is_own = matches!(language, Language::Python | Language::Java) && has_any(&words, &["ok"]);
    // `log.assertContains("full")` is about `log`.
    let has_own_subject = language == Language::Java
        && call.receiver.is_some_and(|it| {
            it.text.starts_with(char::is_lowercase) && !it.text.starts_with("org.")
        });
    if is_own
        || (has_own_subject && operands.iter().all(|it| it.is_constant()))
        || (operands.iter().all(|it| it.is_constant())
            && !words.iter().all(|word| Matcher::knows(word)))
    {
        return vec![Demand::new(Strength::Unknown, operands)];
    }
    // Go has no `assert` of its own, so a project's may take anything but a comparison.
    let is_bare = words.last().is_some_and(|word| word == "assert")
        && (language != Language::Go || operands.first().is_some_and(|it| it.kind == Kind::Binary));
    let matcher = if is_bare { Some(Matcher::True) } else { Matcher::named(&words) };
    if let Some(arity) =
        matcher.map(Matcher::arity).filter(|_| !has_any(&words, &["called", "awaited"]))
    {
        // JUnit 4 has the message first, and all others have it last.
        let leads =
            operands.len() > arity && is_message(operands[0]) && !is_message(operands[arity]);
        if leads && language == Language::Java {
            operands.remove(0);
        }
        if language == Language::Java
            && arity == 2
            && operands.get(2).and_then(|it| number(it)).is_some()
        {
            operands.truncate(3);
            return vec![Matcher::Close.demand(operands, false)];
        }
        // After the error that `assert.throws` expects comes a message of the test's own.
        let is_node_throws = language == Language::JavaScript && matcher == Some(Matcher::Throws);
        operands.truncate(if is_node_throws { 2 } else { arity });
    }
    apply(matcher, &words, operands, language)
}

/// `"no total"`, `name + " has no total"`, `message`
fn is_message(operand: &Node<'_>) -> bool {
    match operand.kind {
        Kind::Binary => operand.operator == "+" && operand.children.iter().any(is_message),
        Kind::Name => has_any(&words_of(operand.text), &["message", "msg"]),
        _ => operand.text.starts_with('"') || operand.text.starts_with("String.format("),
    }
}
