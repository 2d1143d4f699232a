//! What a matcher demands of its operands, where the other words of its name have a say.

use super::{
    condition::demands_of_condition,
    demand::{Demand, Strength, Topic},
    exceptions,
    matcher::{Matcher, bound},
    tolerance::Tolerance,
};
use crate::{
    paths::Language,
    syntax::{Kind, Node},
    words::has_any,
};

/// `words` are those of the matcher's name, such as `not`, `to`, `be`, `less`, `than`.
pub(super) fn apply<'a>(
    matcher: Option<Matcher>,
    words: &[String],
    operands: Vec<&'a Node<'a>>,
    language: Language,
) -> Vec<Demand<'a>> {
    let is_negated = Matcher::is_negated(words);
    let is_boolean = |node: &Node<'_>| ["true", "True", "false", "False"].contains(&node.text);
    let is_of_calls = has_any(words, &["called", "awaited"]);
    let mut demand = match (matcher, &operands[..]) {
        (Some(matcher @ (Matcher::True | Matcher::False)), [condition, ..]) => {
            let demands = demands_of_condition(condition, (matcher == Matcher::True) != is_negated);
            // Chai's `.to.be.true` is strict, and `toBeTruthy()` is not.
            return strict_if(
                has_any(words, &["be"]) && has_any(words, &["true", "false"]),
                demands,
            );
        }
        (Some(Matcher::Equal), [condition, value] | [value, condition])
            if is_boolean(value) && !is_of_calls =>
        {
            let demands = demands_of_condition(condition, (value.text.len() == 4) != is_negated);
            return strict_if(
                !is_negated && (language == Language::JavaScript || has_any(words, &["is"])),
                demands,
            );
        }
        (Some(Matcher::Part), [_, _, _, ..])
            if has_any(words, &["any"]) && has_any(words, &["of"]) =>
        {
            let allowed = Tolerance::Fixed((operands.len() - 1) as f64);
            Demand::new(Strength::Defined, operands).allowing(allowed)
        }
        // That a mock was called says less than how.
        (Some(Matcher::Equal), [mock])
            if has_any(words, &["called"])
                && !has_any(words, &["with", "once", "twice", "thrice"]) =>
        {
            Matcher::True.demand(vec![mock], is_negated)
        }
        (Some(side @ (Matcher::Greater | Matcher::Less)), _) => {
            let allows_equal =
                has_any(words, &["equal", "least", "most", "ge", "gte", "le", "lte"]);
            bound(&operands, (side == Matcher::Greater) != is_negated, allows_equal != is_negated)
        }
        (Some(Matcher::Equal), _) if is_of_calls && has_any(words, &["match"]) => {
            Matcher::Part.demand(operands, is_negated)
        }
        // How often it was called is a length.
        (Some(Matcher::Equal), _) if is_of_calls && !has_any(words, &["with"]) => {
            Matcher::Length.demand(operands, is_negated)
        }
        // testify's `Error(t, err)` and `ErrorIs(t, err, ErrFull)`.
        (Some(Matcher::Type), &[error, ..])
            if language == Language::Go && words.last().is_some_and(|it| it == "error") =>
        {
            Matcher::Nothing.demand(vec![error], !is_negated)
        }
        // tap's `t.error(err)` wants none.
        (Some(Matcher::Type), &[error, ..])
            if language == Language::JavaScript && words == ["error"] =>
        {
            Matcher::Nothing.demand(vec![error], false)
        }
        (Some(Matcher::Type), [_, _]) if has_any(words, &["error"]) && has_any(words, &["is"]) => {
            Matcher::Equal.demand(operands, is_negated)
        }
        (Some(Matcher::Throws), _) => {
            exceptions::expected(words, operands, language).negated_if(is_negated)
        }
        (Some(Matcher::Part), &[one, other]) => Matcher::Part
            .demand(operands, is_negated)
            .among(if has_any(words, &["in", "of"]) { other } else { one }),
        // Jest counts digits.
        (Some(Matcher::Close), [_, _, digits @ ..])
            if language == Language::JavaScript
                && digits.iter().all(|it| !it.text.contains('.')) =>
        {
            let tolerance =
                digits.first().map_or(Tolerance::Fixed(0.01), |it| Tolerance::Digits(it));
            Demand::new(Strength::Partial, operands.iter().copied().take(2)).allowing(tolerance)
        }
        (Some(matcher), _) => matcher.demand(operands, is_negated),
        // `not.toBeNaN()`, like `!= 3`, lets all but one value pass.
        (None, [_]) if is_negated && has_any(words, &["na", "nan"]) => {
            Demand::new(Strength::Defined, operands)
        }
        // `toSatisfy(() => true)`
        (None, [_, check]) if check.kind == Kind::Function && check.text.ends_with("=> true") => {
            Demand::new(Strength::Trivial, operands)
        }
        (None, _) => Demand::new(Strength::Unknown, operands),
    };
    demand.is_lax = matcher.is_some() && Matcher::is_lax(words);
    vec![if is_of_calls { demand.about(Topic::Calls) } else { demand }]
}

/// `toBe(true)` is not content with 1.
fn strict_if(is_strict: bool, mut demands: Vec<Demand<'_>>) -> Vec<Demand<'_>> {
    for demand in demands.iter_mut().filter(|it| is_strict && it.topic == Topic::Truthiness) {
        demand.topic = Topic::Identity;
    }
    demands
}
