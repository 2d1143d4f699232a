//! How one old assertion and one new one are related.

use crate::{
    assertion::{Assertion, Blur, Strength, Topic},
    condition::names_a_place,
    paths,
    syntax::{Field, Kind, Node, links},
    table::Case,
    unit::Unit,
    words::{Token, TokenSet, likeness, names},
};

/// What tests call an exception that they have caught.
const ERROR_NAMES: &[&str] = &["e", "ex", "exc", "exception", "thrown", "throwable", "cause"];

/// Whether `new` fails wherever `old` does.
pub(super) fn implies(new: &Assertion<'_>, old: &Assertion<'_>) -> bool {
    if old.strength > Strength::Truthy || old.topic == Topic::Type || new.strength <= old.strength {
        return false;
    }
    if new.obstacles.len() > old.obstacles.len() {
        return false;
    }
    if old.is_negated {
        // `len(rows) == 1` for `not rows[1]`
        let list = old.sources.first().filter(|_| old.text.contains('['));
        return !new.is_negated && list.is_some_and(|it| new.subjects.contains(it));
    }
    // `user.name == "Ann"` or `user == ann`, for `user is not None`
    let is_of_value = old.topic == Topic::Presence && !new.expects_blank && !new.is_negated;
    old.subjects
        .iter()
        .any(|it| new.sources.contains(it) || (is_of_value && new.subjects.contains(it)))
}

/// `("a", 1, true)`, in a table that the test goes through, for `assert has("a", 1)`.
pub(super) fn is_row_for(case: &Case<'_>, old: &Assertion<'_>) -> bool {
    let (row, own) = (case.words.distinct(), old.words.distinct());
    let is_held =
        !old.words.literals.is_empty() && old.words.literals.iter().all(|it| row.contains(it));
    is_held && row.intersection(&own).count() >= 2.max(row.len() - 1)
}

/// `raises(KeyError, match="id")` may stand for `assert error.type == KeyError`, and
/// `isinstance(error, KeyError)` for `raises(KeyError)`.
pub(super) fn may_stand_for(old: &Assertion<'_>, new: &Assertion<'_>) -> bool {
    let is_about_an_error =
        !old.is_of_exception() && names(old.text).any(|name| ERROR_NAMES.contains(&name));
    let least_for_exception = if is_about_an_error { Strength::Bounded } else { Strength::Partial };
    let is_class_for_class =
        old.is_of_exception() && old.strength == Strength::Bounded && new.topic == Topic::Type;
    let names_the_class = new.is_of_exception()
        && old.strength == Strength::Exact
        && old.words.literals.is_empty()
        && new.values.iter().any(|class| old.values.contains(class));
    // `toThrow("no id")` for `stderr.includes("no id")`
    let names_the_message = new.is_of_exception()
        && !old.is_of_exception()
        && !old.words.literals.is_empty()
        && keeps_data(old, new);
    // `isEmpty()` and `is None` allow one value, so they only expect something else.
    let allows_one_value = new.strength == Strength::Truthy
        && new.is_negated
        && matches!(new.topic, Topic::Value | Topic::Identity)
        && has_same_subject(old, new);
    // `doesNotThrow(load, RangeError)` fails on any other error too.
    let both_want_no_exception = [old, new].iter().all(|it| it.is_of_exception() && it.is_negated);
    new.is_as_strong_as(old)
        || names_the_class
        || names_the_message
        || allows_one_value
        || both_want_no_exception
        || asks_the_same_in_other_words(old, new)
        || rules_out_something_else(old, new)
        || counts_something_else(old, new)
        || is_class_for_class
        || names_the_member(old, new)
        || (new.is_of_exception() && new.strength >= least_for_exception)
}

/// `has_key(user, "id")` for `"id" in user`. A function that is not known asks about the same data.
fn asks_the_same_in_other_words(old: &Assertion<'_>, new: &Assertion<'_>) -> bool {
    let is_of_a_part = old.strength == Strength::Partial && !has_same_subject(old, new);
    let is_wrapped = old.subjects.iter().all(|it| new.sources.contains(it));
    new.strength == Strength::Truthy
        && new.topic != Topic::Type
        && new.calls_anything
        && (is_of_a_part || (old.expects_blank && !is_wrapped))
        && !old.words.literals.is_empty()
        && keeps_data(old, new)
}

/// `NotSame(first, second)` for `NotContains(ids, id)`. Neither says much, and they cannot be ranked.
fn rules_out_something_else(old: &Assertion<'_>, new: &Assertion<'_>) -> bool {
    (old.strength, old.is_negated) == (Strength::Partial, true)
        && (new.strength, new.topic, new.subjects.len()) == (Strength::Defined, Topic::Value, 2)
        && !has_same_subject(old, new)
}

/// `len(calls) == 3` for `counter.value == 3`. A length is a weaker demand only on the same subject.
fn counts_something_else(old: &Assertion<'_>, new: &Assertion<'_>) -> bool {
    let is_about_it = |subject| new.subjects.contains(subject) || new.sources.contains(subject);
    new.strength == Strength::Partial
        && new.sample.is_none()
        && new.tolerance.is_none()
        && !old.words.literals.is_empty()
        && old.words.literals == new.words.literals
        && !old.subjects.iter().any(is_about_it)
}

/// `toHaveProperty("name", "Ann")` of `user`, for `user.name == "Ann"`. `"name" in user` says less.
fn names_the_member(old: &Assertion<'_>, new: &Assertion<'_>) -> bool {
    let size = |it: &Assertion<'_>| {
        it.words.literals.len()
            + it.words.names.iter().filter(|name| **name != Token::of("get")).count()
    };
    new.strength == Strength::Partial
        && !has_same_subject(old, new)
        && new.subjects.iter().any(|subject| old.sources.contains(subject))
        && keeps_data(old, new)
        && size(new) >= size(old)
}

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

pub(super) fn has_same_subject(old: &Assertion<'_>, new: &Assertion<'_>) -> bool {
    old.subjects.iter().any(|subject| new.subjects.contains(subject))
        && (!new.is_implicit || new.is_as_strong_as(old))
}

/// `items()[0] == 1` for `items() == [1, 2]`, or `type(x) == int` for `x == 5`.
pub(super) fn is_projection(old: &Assertion<'_>, new: &Assertion<'_>) -> bool {
    let is_derived =
        old.subjects.iter().any(|it| new.sources.contains(it) && !new.subjects.contains(it));
    // A text of several lines is a snapshot of the whole value.
    let is_snapshot = new.text.split('"').skip(1).step_by(2).any(|it| it.lines().count() > 2);
    let (old_data, new_data) = (&old.words.literals, &new.words.literals);
    let has_only_other_data =
        new_data.len() == old_data.len() && !old_data.iter().any(|it| new_data.contains(it));
    is_derived
        && !is_snapshot
        && old.strength > Strength::Truthy
        && (new_data.len() < old_data.len() || has_only_other_data)
        && new.strength != Strength::Unknown
        && !new.is_implicit
        && !keeps_data(old, new)
}

/// `min([total, 3]) <= 3` has all the words of `total == 3`.
pub(super) fn is_built_around(old: &Assertion<'_>, new: &Assertion<'_>) -> bool {
    !old.words.literals.is_empty()
        && !old.words.names.is_empty()
        && old.words.distinct().is_subset(&new.words.distinct())
}

pub(super) fn keeps_data(old: &Assertion<'_>, new: &Assertion<'_>) -> bool {
    old.words
        .literals
        .iter()
        .all(|it| new.words.literals.contains(it) || new.values.binary_search(it).is_ok())
}

/// `max(total, 5) == 5` or `name.lower() == "ann"`, for the same without `max` or `lower`.
pub(super) fn is_blurred(old: &Assertion<'_>, new: &Assertion<'_>, old_test: &Unit<'_>) -> bool {
    let was_compared = |it| old.subjects.contains(it) || old.blurring.outputs.contains(it);
    let is_of_same_value = new.blurring.inputs.iter().any(was_compared);
    // The test may have sorted the value in a statement of its own.
    let is_new = |blur: &Blur| {
        let did_so = |name: &&str| {
            old_test.plain_calls.iter().any(|call| links(call).iter().any(|it| it.name == *name))
        };
        !old.blurring.blurs.contains(blur) && !blur.functions().iter().any(did_so)
    };
    is_of_same_value
        && (matches!(old.strength, Strength::Partial | Strength::Exact) || old.expects_blank)
        && !old.is_negated
        && !old.values.contains(&Token::of("lax"))
        && new.blurring.blurs.iter().any(is_new)
}

/// `any(it.paid for it in items)` for `all(it.paid for it in items)`
pub(super) fn is_small_edit(old: &Assertion<'_>, new: &Assertion<'_>) -> bool {
    (old.strength, old.topic) == (new.strength, new.topic)
        && likeness(&old.words.distinct(), &new.words.distinct()) >= 0.6
}

/// `assert not logger.called` for `assert not spy.called`, where `spy` is gone and `logger` is new.
pub(super) fn is_renaming(
    old: &Assertion<'_>,
    new: &Assertion<'_>,
    [old_test, new_test]: [&Unit<'_>; 2],
) -> bool {
    let is_same_or_renamed = |(was, is): (&Token, &Token)| {
        was == is || !new_test.distinct.contains(was) && !old_test.distinct.contains(is)
    };
    (old.strength, old.topic, old.is_negated) == (new.strength, new.topic, new.is_negated)
        && old.words.literals == new.words.literals
        && old.words.names.len() == new.words.names.len()
        && old.words.names.iter().zip(&new.words.names).all(is_same_or_renamed)
}

/// Whether the new one may be a rewrite of the old, and is not about something else altogether.
pub(super) fn is_related(old: &Assertion<'_>, new: &Assertion<'_>) -> bool {
    let words = new.words.distinct();
    let shares = |tokens: &[Token]| tokens.iter().any(|token| words.contains(token));
    [old.strength, new.strength].contains(&Strength::Unknown)
        || shares(&old.words.names)
        || shares(&old.words.literals)
        || old.values == new.values
        || (old.is_of_exception() && new.is_of_exception())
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
    if only_wants_it_found || (old.is_of_exception() && old.is_negated) {
        let data = old.words.literals.iter().filter(|_| only_wants_it_found);
        return old.words.names.iter().chain(data).all(|word| new_test.distinct.contains(word));
    }
    let count = |test: &Unit<'_>, word: &str| test.body.text.matches(word).count();
    let has_fewer_handlers =
        ["catch", "except"].iter().any(|it| count(new_test, it) < count(old_test, it));
    // An error that is not caught, or whose step is now awaited, fails the test by itself.
    let awaits_more = count(new_test, "await ") > count(old_test, "await ");
    let needs_no_check =
        has_new_calls || awaits_more || was_library_step(old, [old_test, new_test]);
    (old.is_relay && has_fewer_handlers) || (old.wants_no_error() && needs_no_check)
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
        other.key == old.key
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

/// Of `if PY2: assert … else: assert …`, one branch is gone with the condition, and the other still
/// checks the same thing.
pub(super) fn was_for_another_place(
    old: &Assertion<'_>,
    old_test: &Unit<'_>,
    new_test: &Unit<'_>,
) -> bool {
    let is_retired_choice = |node: &Node<'_>| {
        let (Kind::If, [condition, _, _, ..]) = (node.kind, &node.children[..]) else {
            return false;
        };
        names_a_place(condition.text)
            && !new_test.body.text.contains(condition.text)
            && node.any(&|it| std::ptr::eq(it.text, old.text))
    };
    new_test.live_assertions().any(|new| has_same_subject(old, new))
        && old_test.body.any(&is_retired_choice)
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
    let expects = |test: &Unit<'_>| {
        test.marks.iter().any(|it| it.name == "Test" && it.option("expected").is_some())
    };
    let throws_in_its_place = |new: &Assertion<'_>| {
        new.is_of_exception() && old.words.names.iter().all(|it| new.words.names.contains(it))
    };
    expects(old_test)
        && !expects(new_test)
        && new_test.live_assertions().any(Assertion::is_of_exception)
        && (old_test.plain_calls.last().is_some_and(|step| step.line < old.line)
            || new_test.live_assertions().any(throws_in_its_place))
}

/// The names in a test that are outside its assertions.
pub(super) fn steps(unit: &Unit<'_>) -> TokenSet {
    let mut outside: TokenSet = unit.words.names.iter().copied().collect();
    for name in unit.assertions.iter().flat_map(|assertion| names(assertion.text)) {
        outside.remove(&Token::of(name));
    }
    outside
}

/// What a test takes a member of, and the members that it hands on: `cart` and `cart.items`, for
/// `cart.items.clear()` or `pack(cart.items)`.
pub(super) fn objects_used(unit: &Unit<'_>) -> TokenSet {
    let mut used = TokenSet::default();
    unit.body.visit(&mut |node| {
        let object = node.children.first().filter(|_| node.kind == Kind::Member);
        used.extend(object.map(Token::of_code));
    });
    // After `items = cart.items`, to use `items` is to use `cart.items`.
    unit.body.visit(&mut |node| {
        let sides = node.child(Field::Name).zip(node.child(Field::Value));
        let is_used = |(name, _): &(&Node<'_>, _)| used.contains(&Token::of_code(name));
        if let Some((_, value)) = sides.filter(|_| node.kind == Kind::Assign).filter(is_used) {
            used.insert(Token::of_code(value));
        }
    });
    for call in &unit.plain_calls {
        call.visit(&mut |node| {
            let arguments = node.children.iter().skip(1).filter(|_| node.kind == Kind::Call);
            used.extend(arguments.filter(|it| it.kind == Kind::Member).map(Token::of_code));
        });
    }
    used
}
