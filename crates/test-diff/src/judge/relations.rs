//! How one old assertion and one new one are related.

use crate::{
    assertion::{Assertion, Blur, Strength, Topic},
    obstacle::IF_IT_THROWS,
    syntax::{Field, Kind, Node, links},
    table::Case,
    unit::Unit,
    words::{Token, TokenSet, likeness, names},
};

/// What tests call an exception that they have caught.
const ERROR_NAMES: &[&str] = &["e", "ex", "exc", "exception", "thrown", "throwable", "cause"];

/// Whether `new` fails wherever `old` does.
pub(super) fn implies(new: &Assertion<'_>, old: &Assertion<'_>) -> bool {
    // `result.unwrap_err()` for `assert!(result.is_err())`
    if new.is_implicit && old.strength <= Strength::Truthy && old.subjects == new.subjects {
        return new.text.contains("_err(") == old.is_negated;
    }
    if old.strength > Strength::Truthy || new.strength <= old.strength {
        return false;
    }
    if new.obstacles.len() > old.obstacles.len() {
        return false;
    }
    if old.topic == Topic::Type {
        // `name == "Ann"` for `isinstance(name, str)`. A number equals those of other types too.
        return new.strength == Strength::Exact
            && new.sample.is_some_and(Node::is_string)
            && names(old.text).any(|it| ["str", "string", "String"].contains(&it))
            && has_same_subject(old, new);
    }
    if old.is_negated {
        // `len(rows) == 1` for `not rows[1]`
        let list = old.sources.first().filter(|_| old.text.contains('['));
        return !new.is_negated && list.is_some_and(|it| new.subjects.contains(it));
    }
    // `user.name == "Ann"` or `user == ann`, for `user is not None`
    let is_of_variable = old.topic == Topic::Truthiness && !old.calls_anything;
    let asks_for_any_value =
        old.topic == Topic::Presence || (is_of_variable && new.strength >= Strength::Exact);
    let is_of_value = asks_for_any_value && !new.expects_blank && !new.is_negated;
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
    // `toThrow("no id")` for `stderr.includes("no id")`, or `toThrow(wanted)` for a handler's `error.message == wanted`.
    let was_in_a_handler = old.obstacles.iter().any(|it| it.how == IF_IT_THROWS);
    let wants_an_exception = new.is_of_exception() && !new.is_negated;
    let names_the_message = wants_an_exception
        && !old.is_of_exception()
        && (!old.words.literals.is_empty() || (was_in_a_handler && has_same_subject(old, new)))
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
        || (wants_an_exception && new.strength >= least_for_exception)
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
    let expects_a_list = |it: &Assertion<'_>| it.sample.is_some_and(|it| it.kind == Kind::List);
    // The index of `items()[0]` is no data.
    let indices = usize::from(expects_a_list(old) && !expects_a_list(new));
    is_of_one_key(old, new)
        || is_derived
        && !is_snapshot
        && old.strength > Strength::Truthy
        && (new_data.len() < old_data.len() + indices || has_only_other_data)
        && new.strength != Strength::Unknown
        // A helper's arguments, such as a label, need not be among what it compared.
        && (old.strength != Strength::Unknown || !has_same_subject(old, new))
        && !new.is_implicit
        && !keeps_data(old, new)
}

/// `want["id"] == got["id"]` for `want == got`
pub(super) fn is_of_one_key(old: &Assertion<'_>, new: &Assertion<'_>) -> bool {
    (old.strength, old.subjects.len()) == (Strength::Exact, 2)
        && old.words.literals.is_empty()
        && !new.calls_anything
        && matches!(new.words.literals[..], [one, other] if one == other)
        && old.subjects.iter().all(|it| new.sources.contains(it))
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
    !new.is_implicit
        && (old.strength, old.topic, old.is_negated) == (new.strength, new.topic, new.is_negated)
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
