//! Calls that may be assertions of a kind that is not known, such as a project's own.

use super::{
    gains::Gains,
    loss::{Leniency, Loss},
};
use crate::{
    assertion::Assertion,
    syntax::{Kind, Node, excerpt, links},
    unit::Unit,
    words::{Token, TokenSet, Words, has_any, minus, share_in, words_of},
};

/// Each assertion that is gone is held against at most this many calls.
const MOST_CALLS: usize = 200;
/// How the name of a helper starts, if its job is to check something.
const CHECKS: &[&str] =
    &["check", "verify", "expect", "ensure", "validate", "compare", "test", "should"];
/// Words in the names of calls that cannot fail a test: `console.log`, `Objects.equals`, `mock.called_with`.
#[rustfmt::skip]
const HARMLESS: &[&str] = &[
    "print", "println", "printf", "eprintln", "log", "logf", "logger", "logging", "console", "dbg", "warn",
    "warnings", "sleep", "drop", "equal", "equals", "eq", "called", "bool", "str", "noop", "ignore",
    "skip", "skipf", "assume", "catch",
];

/// A call such as `check_balance(account)` or `same_cart(one, other)` is gone, and nothing has come in its place.
pub(super) fn losses<'s, 'a>(
    old: &'s Unit<'a>,
    new: &Unit<'a>,
    gains: &Gains<'_>,
) -> Vec<Loss<'s, 'a>> {
    if old.plain_calls.len() <= new.plain_calls.len()
        || !minus(&new.words.names, &old.words.names).is_empty()
    {
        return Vec::new();
    }
    let names_in = |unit: &Unit<'_>| -> Vec<_> {
        unit.plain_calls.iter().map(|call| Token::of(name_of(call))).collect()
    };
    let called_less = minus(&names_in(old), &names_in(new));
    let [old_codes, new_codes] =
        [old, new].map(|it| Vec::from_iter(it.plain_calls.iter().map(|call| Token::of_code(call))));
    let gone = TokenSet::from_iter(minus(&old_codes, &new_codes));
    let mut losses = Vec::new();
    for call in
        old.plain_calls.iter().filter(|call| gone.contains(&Token::of_code(call))).take(MOST_CALLS)
    {
        let name = name_of(call);
        if !called_less.contains(&Token::of(name))
            || gains.has_word(Token::of(name))
            || links(call).len() > 2
            || new.body.text.matches(call.text).count() >= old.body.text.matches(call.text).count()
        {
            continue;
        }
        let loss = Loss::asserts_less(
            old,
            new,
            new.line,
            format!("no longer has `{}`", excerpt(call.text)),
        );
        if is_named_as_check(name) {
            losses.push(loss);
        } else if call.children.len() > 1 && may_fail(call) {
            losses.push(loss.unless(Leniency::HelperChecksNothing(name.to_owned())));
        }
    }
    losses
}

/// Whether a call that the test did not make before may check what `gone` did:
/// `Run::new().stdout("ok").success()` for `assert_eq!(run().stdout, "ok")`.
pub(super) fn may_replace(gone: &Assertion<'_>, old: &Unit<'_>, new: &Unit<'_>) -> bool {
    let is_of_helper = gone.is_opaque();
    let mut words = Words::default();
    for call in new.plain_calls.iter().take(MOST_CALLS).filter(|call| may_fail(call)) {
        let is_same_helper = is_of_helper && gone.text.starts_with(name_of(call));
        if is_same_helper || !old.distinct.contains(&Token::of(name_of(call))) {
            words.add(call);
        }
    }
    let data =
        if gone.words.literals.is_empty() { &gone.words.names } else { &gone.words.literals };
    // `render("#")`, for `assertRendering("#", "<h1></h1>")`, has only lost what was expected.
    let is_stripped = minus(&words.literals, &gone.words.literals).is_empty()
        && words.literals.len() < gone.words.literals.len()
        && !words.literals.is_empty();
    !words.names.is_empty()
        && ((is_of_helper && !is_stripped)
            || (!data.is_empty() && share_in(data, &words.distinct()) >= 0.8))
}

/// Whether `new` calls a function that `old` did not name, and that can fail.
pub(super) fn has_new_calls(old: &Unit<'_>, new: &Unit<'_>) -> bool {
    let mut found = false;
    new.body.visit(&mut |node| {
        found = found
            || (node.kind == Kind::Call
                && !old.distinct.contains(&Token::of(name_of(node)))
                && may_fail(node)
                && !name_of(node).is_empty());
    });
    found
}

pub(super) fn may_fail(call: &Node<'_>) -> bool {
    let chain = links(call);
    ![chain.first(), chain.last()]
        .into_iter()
        .flatten()
        .any(|link| has_any(&words_of(link.name), HARMLESS))
}

/// `testDone()` only ends a test.
fn is_named_as_check(name: &str) -> bool {
    let words = words_of(name);
    words.first().is_some_and(|word| CHECKS.contains(&word.as_str())) && !has_any(&words, &["done"])
}

fn name_of<'a>(call: &'a Node<'a>) -> &'a str {
    links(call).pop().map_or("", |link| link.name)
}
