//! Code that keeps a failure from reaching the runner.

use crate::{
    paths::Language,
    syntax::{Field, Kind, Node, links},
};

/// Java's `Exception` is not among the classes of a failed assertion.
const JAVA_FAILURES: &[&str] =
    &["Throwable", "Error", "AssertionError", "AssertionFailedError", "ComparisonFailure"];
const PYTHON_FAILURES: &[&str] = &["Exception", "BaseException", "AssertionError"];
/// Mocha's `done(error)`, and a promise's `reject`, pass a failure on.
const PASS_ON: &[&str] = &["done", "reject", "cb", "callback", "next"];

/// Whether the handler is one for failed assertions, among others.
pub(crate) fn catches_failures(handler: &Node<'_>, language: Language) -> bool {
    let caught =
        handler.children.first().filter(|it| it.kind != Kind::Block && it.field != Field::Body);
    caught.is_none_or(|classes| names_failures(classes, language))
}

pub(crate) fn names_failures(classes: &Node<'_>, language: Language) -> bool {
    match language {
        Language::Java => classes.any(&|it| JAVA_FAILURES.contains(&it.text)),
        Language::Python => classes.any(&|it| PYTHON_FAILURES.contains(&it.text)),
        _ => true,
    }
}

/// Whether the handler throws again, or hands the error to the runner.
pub(crate) fn passes_on(handler: &Node<'_>) -> bool {
    handler.any(&|it| {
        (it.kind == Kind::Throw && !it.text.contains("SkipTest")) || PASS_ON.contains(&it.text)
    })
}

/// Whether it neither passes a failure on nor checks anything: `catch (e) { console.log(e) }`.
fn is_idle(handler: &Node<'_>) -> bool {
    let checks = ["assert", "expect", "should", "fail"].iter().any(|it| handler.text.contains(it));
    !checks && !passes_on(handler)
}

/// Whether a failure inside this call or context manager goes no further:
/// `suppress(KeyError)`, `raises(AssertionError)`, `catch_unwind(…)`, `.catch(() => {})`.
pub(crate) fn absorbs_failures(call: &Node<'_>) -> bool {
    let Some(last) = links(call).pop() else { return false };
    match (last.name, last.arguments()) {
        ("suppress" | "catch_unwind" | "allSettled" | "catchThrowable", [_, ..]) => true,
        ("raises" | "assertRaises" | "assertThrows", [class, ..]) => class.text == "AssertionError",
        ("catch", [handler]) => handler.kind == Kind::Function && is_idle(handler),
        _ => false,
    }
}

/// Whether a helper runs a function that it is given, or the body of a `with`, and drops its
/// failures: `function safely(check) { try { check() } catch {} }`.
pub(crate) fn swallows_what_it_runs(
    body: &Node<'_>,
    parameters: &[&str],
    language: Language,
) -> bool {
    let runs_it = |node: &Node<'_>| {
        node.text == "yield"
            || (node.kind == Kind::Call && parameters.contains(&links(node)[0].name))
    };
    let drops_failures =
        |part: &Node<'_>| part.kind == Kind::Catch && catches_failures(part, language);
    let is_such_a_try = |node: &Node<'_>| {
        node.kind == Kind::Try
            && node.child(Field::Body).is_some_and(|attempted| attempted.any(&runs_it))
            && node.children.iter().any(drops_failures)
    };
    is_idle(body) && body.any(&is_such_a_try)
}
