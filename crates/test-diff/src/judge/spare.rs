//! Assertions that a test can spare, because it checks as much without them.

use super::relations::has_same_subject;
use crate::{
    assertion::{Assertion, Strength},
    condition::names_a_place,
    paths,
    syntax::{Kind, Node, links},
    unit::Unit,
    words::Words,
};

/// `hasSize(2)`, in a chain that went on with `containsExactly(1, 2)` and still does.
pub(super) fn is_implied_by_its_chain(
    old: &Assertion<'_>,
    old_test: &Unit<'_>,
    new_test: &Unit<'_>,
) -> bool {
    let is_exact_sibling = |it: &&Assertion<'_>| {
        std::ptr::eq(it.text, old.text)
            && it.strength == Strength::Exact
            && it.key != old.key
            && has_same_subject(old, it)
    };
    let sibling = old_test.assertions.iter().find(is_exact_sibling);
    old.strength < Strength::Exact
        && sibling.is_some_and(|it| new_test.live_assertions().any(|new| new.key == it.key))
}

/// Whether `old` only asked that a step goes well, and the test still takes that step or another.
/// `t.TempDir()` needs no `NoError(t, err)`, and `load()` fails as `assertDoesNotThrow(load)` does.
pub(super) fn only_guarded_a_step(
    old: &Assertion<'_>,
    [old_test, new_test]: [&Unit<'_>; 2],
    has_new_calls: bool,
) -> bool {
    // Testing Library's `getByText("Paid")` throws if it finds nothing.
    let is_query = |name: &str| {
        ["getBy", "findBy", "getAllBy", "findAllBy"].iter().any(|it| name.starts_with(it))
    };
    let only_wants_it_found = old.callees.first().is_some_and(|it| is_query(it.name))
        && old.subjects.len() == 1
        && (old.strength <= Strength::Truthy && !old.is_negated
            || old.text.ends_with("InTheDocument()"));
    if only_wants_it_found {
        let is_the_query = |it: &Node<'_>| {
            it.kind == Kind::Call
                && links(it).last().is_some_and(|last| is_query(last.name))
                && Words::of(it).literals == old.words.literals
        };
        return new_test.body.any(&is_the_query);
    }
    if old.is_of_exception() && old.is_negated {
        return old.words.names.iter().all(|word| new_test.distinct.contains(word));
    }
    let count = |test: &Unit<'_>, word: &str| test.body.text.matches(word).count();
    let has_fewer_handlers =
        ["catch", "except"].iter().any(|it| count(new_test, it) < count(old_test, it));
    let throws_more =
        ["raise", "throw "].iter().any(|it| count(new_test, it) > count(old_test, it));
    // An error that is not caught, or whose step is now awaited, fails the test by itself.
    let awaits_more = count(new_test, "await ") > count(old_test, "await ");
    let needs_no_check =
        has_new_calls || awaits_more || was_library_step(old, [old_test, new_test]);
    (old.is_relay && (has_fewer_handlers || throws_more))
        || (old.wants_no_error() && needs_no_check)
}

/// `if err := os.Chdir(dir); err != nil { … }` is gone with its step, which ran none of the project's code.
fn was_library_step(old: &Assertion<'_>, [old_test, new_test]: [&Unit<'_>; 2]) -> bool {
    let is_standard = |package: &str| {
        old_test.imports.iter().any(|it| !it.contains('.') && paths::file_name(it) == package)
    };
    old.callees.iter().any(|step| {
        let Some(package) = step.owner.filter(|it| is_standard(it)) else { return false };
        !new_test.body.text.contains(&format!("{package}.{}(", step.name))
    })
}

/// Whether the test still makes the very same assertion, and took no step between the two.
pub(super) fn was_said_twice(
    old: &Assertion<'_>,
    old_test: &Unit<'_>,
    new_test: &Unit<'_>,
) -> bool {
    let is_twin = |other: &Assertion<'_>| {
        let lines = old.line.min(other.line)..=old.line.max(other.line);
        let is_step = |it: &Node<'_>| it.kind == Kind::Assign || it.text.starts_with("await ");
        other.says_the_same_as(old)
            && other.line != old.line
            && !old_test.plain_calls.iter().any(|it| lines.contains(&it.line))
            && !old_test.body.any(&|it| lines.contains(&it.line) && is_step(it))
            && old_test.assertions.iter().all(|it| !lines.contains(&it.line) || !it.calls_anything)
    };
    // In a test with branches or callbacks, the two may be reached at different times.
    let is_straight = old_test.body.children.iter().any(|it| std::ptr::eq(it.text, old.text));
    is_straight
        && new_test.live_assertions().any(|it| it.key == old.key)
        && old_test.assertions.iter().any(is_twin)
}

/// Of `if PY2: assert … else: assert …`, one branch is gone with the condition, and the other is kept.
pub(super) fn was_for_another_place(
    old: &Assertion<'_>,
    old_test: &Unit<'_>,
    new_test: &Unit<'_>,
) -> bool {
    let holds = |node: &Node<'_>, assertion: &Assertion<'_>| {
        node.any(&|it| std::ptr::eq(it.text, assertion.text))
    };
    let is_kept = |it: &Assertion<'_>| new_test.live_assertions().any(|new| new.key == it.key);
    old_test.body.any(&|node| {
        let (Kind::If, [condition, one, other, ..]) = (node.kind, &node.children[..]) else {
            return false;
        };
        let is_of_place = names_a_place(condition.text)
            || ["typeof ", "hasattr("].iter().any(|it| condition.text.starts_with(it));
        if !is_of_place || new_test.body.text.contains(condition.text) || !holds(node, old) {
            return false;
        }
        let kept_branch = if holds(one, old) { other } else { one };
        old_test.assertions.iter().filter(|it| holds(kept_branch, it)).any(is_kept)
    })
}

/// Several checks have become one, which a new table runs for each of its rows.
pub(super) fn is_now_in_a_table(
    old: &Assertion<'_>,
    old_test: &Unit<'_>,
    new_test: &Unit<'_>,
) -> bool {
    let is_heir = |new: &Assertion<'_>| {
        new.is_as_strong_as(old) && (new.key == old.key || has_same_subject(old, new))
    };
    old_test.cases.is_empty()
        && new_test.cases.len() > 1
        && new_test.checks_made() >= old_test.checks_made()
        && new_test.live_assertions().any(is_heir)
}

/// Under `@Test(expected = …)`, the step that throws ends the test, and what follows never ran.
pub(super) fn was_never_reached(
    old: &Assertion<'_>,
    old_test: &Unit<'_>,
    new_test: &Unit<'_>,
) -> bool {
    let expects = |test: &Unit<'_>| test.marks.iter().any(|it| it.expected_exception().is_some());
    let throws_in_its_place = |new: &Assertion<'_>| {
        new.is_of_exception() && old.words.names.iter().all(|it| new.words.names.contains(it))
    };
    expects(old_test)
        && !expects(new_test)
        && new_test.live_assertions().any(Assertion::is_of_exception)
        && (old_test.plain_calls.last().is_some_and(|step| step.line < old.line)
            || new_test.live_assertions().any(throws_in_its_place))
}
