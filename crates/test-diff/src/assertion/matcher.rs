//! What the words in the name of a matcher mean: `assertNotIn`, `toBeCloseTo`, `is_empty`.

use super::{
    demand::{Demand, Strength, Topic},
    operands::{is_blank, matches_any_text, measured},
    tolerance::{Tolerance, number},
};
use crate::{
    syntax::{Node, links},
    words::has_any,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Matcher {
    Throws,
    Close,
    Greater,
    Less,
    /// It takes a value and a part of it.
    Part,
    Length,
    Type,
    Nothing,
    Defined,
    Empty,
    True,
    False,
    Equal,
}

/// The first row with one of a name's words decides.
#[rustfmt::skip]
const MATCHERS: &[(Matcher, &[&str])] = &[
    (Matcher::Throws, &["raises", "throw", "throws", "thrown", "panic", "panics", "warns"]),
    (Matcher::Close, &["close", "almost", "delta", "epsilon", "within", "approx", "isclose", "allclose"]),
    (Matcher::Equal, &["same"]),
    (Matcher::Type, &["instance", "isinstance", "instanceof"]),
    (Matcher::Equal, &["snapshot", "exactly", "elements", "called", "awaited"]),
    (Matcher::Greater, &["greater", "above", "least", "gt", "ge", "gte", "positive"]),
    (Matcher::Less, &["less", "below", "most", "lt", "le", "lte", "negative"]),
    (Matcher::Type, &["type", "a", "an", "hasattr", "callable"]),
    (Matcher::Part, &[
        "in", "contain", "contains", "containing", "include", "includes", "match", "matches",
        "regex", "regexp", "search", "starts", "ends", "startswith", "endswith", "prefix", "suffix",
        "property", "subset", "substring", "between",
    ]),
    (Matcher::Length, &["length", "len", "size"]),
    (Matcher::Nothing, &["none", "null", "nil", "undefined"]),
    (Matcher::Defined, &["defined", "exist", "some", "present"]),
    (Matcher::Empty, &["empty", "zero"]),
    (Matcher::True, &["true", "truthy", "ok"]),
    (Matcher::False, &["false", "falsy", "err"]),
    (Matcher::Equal, &["equal", "equals", "eq", "ne", "eql"]),
    (Matcher::Type, &["error"]),
];
/// Chai's `isString` and its like.
const PLAIN_TYPES: &[&str] = &["string", "number", "boolean", "array", "object", "function"];
const NEGATIONS: &[&str] = &["not", "no", "ne"];
/// `assertCountEqual`, `ElementsMatch`, `containsExactlyInAnyOrder`, `isEqualToIgnoringCase`
const LAX: &[&str] = &["count", "elements", "any", "ignoring", "members"];
const ANY_VALUE: &[&str] = &["anything", "any", "ANY", "Anything"];

impl Matcher {
    pub(super) fn named(words: &[String]) -> Option<Self> {
        // Node's `ifError(error)` wants none, and `toBeOneOf(…)` is `in`.
        match words {
            [.., first, second] if first == "if" && second == "error" => {
                return Some(Self::Nothing);
            }
            [.., first, second] if ["one", "any"].contains(&first.as_str()) && second == "of" => {
                return Some(Self::Part);
            }
            [first, second] if first == "is" && PLAIN_TYPES.contains(&second.as_str()) => {
                return Some(Self::Type);
            }
            // `expect(getByText("2 items")).toBeInTheDocument()` asks for that very text.
            [.., last] if last == "document" && !Self::is_negated(words) => {
                return Some(Self::Equal);
            }
            _ => {}
        }
        let listed = MATCHERS.iter().find(|(_, listed)| has_any(words, listed));
        // `toBe` and `assertIs` have no word of their own.
        let last = words.iter().rfind(|word| *word != "not");
        let is_bare = last.is_some_and(|word| word == "be" || word == "is");
        listed.map(|(matcher, _)| *matcher).or(is_bare.then_some(Self::Equal))
    }

    pub(super) fn is_negated(words: &[String]) -> bool {
        has_any(words, NEGATIONS)
    }

    /// Whether the word is one that libraries use in the names of their assertions.
    pub(super) fn knows(word: &str) -> bool {
        const FILLERS: &[&str] =
            &["assert", "debug", "is", "not", "no", "deep", "strict", "that", "or", "than"];
        FILLERS.contains(&word) || MATCHERS.iter().any(|(_, words)| words.contains(&word))
    }

    pub(super) fn is_lax(words: &[String]) -> bool {
        has_any(words, LAX)
    }

    /// How many operands come before a message.
    pub(super) fn arity(self) -> usize {
        match self {
            Self::Throws => usize::MAX,
            Self::Close => 4,
            Self::Nothing | Self::Defined | Self::Empty | Self::True | Self::False => 1,
            _ => 2,
        }
    }

    /// What it demands of `operands`, of which the first is usually the value under test.
    pub(super) fn demand<'a>(self, operands: Vec<&'a Node<'a>>, is_negated: bool) -> Demand<'a> {
        let plain = |strength| Demand::new(strength, operands.iter().copied());
        let demand = match self {
            Self::Throws => plain(Strength::Truthy).about(Topic::Exception),
            Self::Close => close(&operands),
            Self::Greater | Self::Less => {
                return bound(&operands, (self == Self::Greater) != is_negated, false);
            }
            Self::Part if operands.iter().any(|it| matches_any_text(it)) => {
                plain(Strength::Defined)
            }
            // `matches!(x, _)`
            Self::Part if operands.iter().any(|it| it.text == "_") => plain(Strength::Trivial),
            Self::Part => plain(Strength::Partial),
            Self::Length if operands.iter().any(|it| is_blank(it)) => plain(Strength::Truthy),
            Self::Length if is_negated => plain(Strength::Defined),
            Self::Length => plain(Strength::Partial),
            Self::Nothing if is_negated => plain(Strength::Defined).about(Topic::Presence),
            Self::Nothing => plain(Strength::Truthy).about(Topic::Identity).negated_if(true),
            Self::Defined if is_negated => plain(Strength::Truthy).about(Topic::Identity),
            Self::Defined => plain(Strength::Defined).about(Topic::Presence),
            Self::Type => plain(Strength::Truthy).about(Topic::Type),
            Self::True => plain(Strength::Truthy).about(Topic::Truthiness),
            Self::False => plain(Strength::Truthy).about(Topic::Truthiness).negated_if(true),
            Self::Empty => plain(Strength::Truthy).negated_if(true),
            Self::Equal => equal(&operands),
        };
        demand.negated_if(is_negated).on_whole_operands()
    }
}

fn close<'a>(operands: &[&'a Node<'a>]) -> Demand<'a> {
    let (compared, options) = operands.split_at(operands.len().min(2));
    // `assertEquals(0.5, rate(), 0)` leaves no room.
    if matches!(options, [only] if only.text.starts_with('0') && number(only) == Some(0.0)) {
        return Demand::new(Strength::Exact, compared.iter().copied());
    }
    let mut demand = Demand::new(Strength::Partial, compared.iter().copied());
    demand.tolerances.extend(options.iter().map(|option| Tolerance::of_option(option)));
    if options.is_empty() { demand.allowing(Tolerance::Fixed(1e-6)) } else { demand }
}

/// `is_above` tells whether the first operand must be the greater.
pub(super) fn bound<'a>(
    operands: &[&'a Node<'a>],
    is_above: bool,
    allows_equal: bool,
) -> Demand<'a> {
    let mut demand = Demand::new(Strength::Bounded, operands.iter().copied());
    let &[value, limit] = operands else { return demand.on_whole_operands() };
    if number(value).is_some() && number(limit).is_none() {
        return bound(&[limit, value], !is_above, allows_equal);
    }
    if measured(value).is_some() {
        match (is_above, limit.text, allows_equal) {
            (true, "0", true) | (true, "-1", _) => demand.strength = Strength::Trivial,
            (true, "0", false) | (true, "1", true) => demand.strength = Strength::Truthy,
            (false, "0", true) | (false, "1", false) => {
                return Matcher::Empty.demand(vec![value], false);
            }
            _ => {}
        }
    }
    // `abs(rate - 0.2) < 1` is not `<= 0`, as a count would be.
    let is_distance = value.text.to_lowercase().contains("abs(");
    demand
        .allowing(Tolerance::Limit {
            limit,
            is_lower: is_above,
            is_allowed: allows_equal || is_distance,
        })
        .on_whole_operands()
}

/// An operand may loosen it: `approx(0.3)`, `expect.anything()`, `objectContaining(…)`.
fn equal<'a>(operands: &[&'a Node<'a>]) -> Demand<'a> {
    for (at, operand) in operands.iter().enumerate() {
        let chain = links(operand);
        let (Some(first), Some(last)) = (chain.first(), chain.last()) else { continue };
        let others =
            operands.iter().enumerate().filter(|(other, _)| *other != at).map(|(_, it)| *it);
        if last.name == "approx" {
            return close(&others.chain(last.arguments()).collect::<Vec<_>>());
        }
        let is_sinons = first.name == "sinon" && last.name == "match";
        if last.name.ends_with("Containing") || last.name == "stringMatching" || is_sinons {
            return Demand::new(Strength::Partial, others.chain(last.arguments()));
        }
        // One argument of several that may be anything is a wildcard, and the others still count.
        let is_any =
            ANY_VALUE.contains(&last.name) && (first.name == "expect" || last.args.is_none());
        if is_any && operands.len() <= 2 {
            return Demand::new(Strength::Defined, others);
        }
    }
    Demand::new(Strength::Exact, operands.iter().copied())
}
