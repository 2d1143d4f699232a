//! What is done to a value before it is compared, so that wrong values look like the right one:
//! `max(total, 5)`, `name.lower()`, `count ?? 3`.

use super::{
    operands::{classified, measured},
    tolerance::number,
};
use crate::{
    bindings::Bindings,
    syntax::{Kind, Node, links},
    words::{Token, has_any, words_of},
};

/// What an operation throws away.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Blur {
    Range,
    Digits,
    Sign,
    Case,
    Margins,
    Letters,
    Order,
    Items,
    /// `total - 1`
    Offset,
    /// Another value takes its place, at least at times: `x or 5`, `5 if x else 5`, `x * 0`.
    Value,
}

#[rustfmt::skip]
const FUNCTIONS: &[(Blur, &[&str])] = &[
    (Blur::Range, &["min", "max", "Min", "Max", "clamp", "clip"]),
    (Blur::Digits, &["round", "Round", "floor", "Floor", "ceil", "trunc", "toFixed"]),
    (Blur::Sign, &["abs", "Abs", "fabs"]),
    (Blur::Case, &[
        "lower", "upper", "casefold", "toLowerCase", "toUpperCase", "ToLower", "ToUpper", "to_lowercase",
        "to_uppercase", "to_ascii_lowercase",
    ]),
    (Blur::Margins, &["strip", "lstrip", "rstrip", "trim", "trimEnd", "trim_end", "TrimSpace"]),
    (Blur::Letters, &["replace", "replaceAll", "Replace", "ReplaceAll", "translate", "sub"]),
    (Blur::Order, &["sorted", "sort", "toSorted", "set", "Set", "frozenset"]),
    (Blur::Items, &["filter"]),
    (Blur::Value, &["bool", "Boolean", "unwrap_or", "unwrap_or_default", "or", "orElse"]),
];
/// Functions that only change the form of a value, so that one inside may still blur it.
const CONVERSIONS: &[&str] =
    &["str", "String", "list", "tuple", "int", "float", "to_string", "toString"];
/// What the functions above are called on, if it is not the value: `Math.max(total, 5)`.
const MODULES: &[&str] = &["Math", "math", "np", "numpy", "re", "strings", "std::cmp", "cmp"];
/// `x = x.strip()` refers to itself, so the search must end somewhere.
const MOST_STEPS: usize = 8;

/// What is done to the operands of an assertion.
#[derive(Debug, Clone, Default)]
pub(crate) struct Blurring {
    pub(crate) blurs: Vec<Blur>,
    /// The code that it is done to: `total`, for `max(total, 5)`.
    pub(crate) inputs: Vec<Token>,
    /// The code that gives the values that are compared, where the operands are variables.
    pub(crate) outputs: Vec<Token>,
}

impl Blurring {
    pub(super) fn of<'a>(operands: &[&'a Node<'a>], bindings: &Bindings<'a>) -> Self {
        let mut blurring = Self::default();
        for operand in operands {
            blurring.add(operand, bindings);
            // `(expected or total) == total` passes any total, though it is the expected value that is changed.
            if let ("or" | "||" | "??", [value, fallback]) =
                (operand.operator, &operand.children[..])
                && !fallback.is_constant()
                && operands.iter().any(|other| other.text == fallback.text)
            {
                blurring.blurs.push(Blur::Value);
                blurring.inputs.push(Token::of_code(value));
            }
            if operand.kind == Kind::Name {
                blurring.outputs.push(Token::of_code(bindings.resolve_short(operand)));
            }
        }
        blurring
    }

    fn add<'a>(&mut self, operand: &'a Node<'a>, bindings: &Bindings<'a>) {
        let (mut value, mut blurs, mut inputs) = (operand, Vec::new(), Vec::new());
        for _ in 0..MOST_STEPS {
            // To tidy the expected value, as in `expected.strip()`, lets no more values pass.
            if is_expected(value) {
                return;
            }
            let Some((blur, input)) = peel(bindings.resolve_short(value)) else { break };
            blurs.extend(blur);
            // A demand on `len(items)` has `items` for its subject.
            let wholes = [Some(input), measured(input), classified(input)];
            inputs.extend(wholes.into_iter().flatten().map(Token::of_code));
            value = input;
        }
        // A variable that is set to a constant is an expected value, or else a counter.
        let may_be_counter = blurs.contains(&Blur::Range) || blurs.contains(&Blur::Value);
        let value = if may_be_counter { value } else { bindings.resolve(value) };
        if !blurs.is_empty() && !value.is_constant() {
            self.blurs.extend(blurs);
            self.inputs.extend(inputs);
        }
    }
}

impl Blur {
    /// The functions that do it.
    pub(crate) fn functions(self) -> &'static [&'static str] {
        FUNCTIONS.iter().find(|(blur, _)| *blur == self).map_or(&[], |(_, names)| names)
    }
}

pub(super) fn is_expected(value: &Node<'_>) -> bool {
    matches!(value.kind, Kind::Name | Kind::Member)
        && has_any(&words_of(value.text), &["expected", "expect", "want", "wanted"])
}

/// The outermost operation of `value`, and what it is applied to.
fn peel<'a>(value: &'a Node<'a>) -> Option<(Option<Blur>, &'a Node<'a>)> {
    match (value.kind, value.operator, &value.children[..]) {
        _ if let Some(input) = looked_up(value) => Some((Some(Blur::Value), input)),
        (Kind::Call, ..) => peel_call(value),
        // Python's `"%d items" % count` only makes a text.
        (Kind::Binary, _, [left, _]) if left.is_constant() => None,
        (Kind::Binary, "or" | "||" | "??", [left, _]) => Some((Some(Blur::Value), left)),
        (Kind::Binary, "and" | "&&", [left, right]) if right.is_constant() => {
            Some((Some(Blur::Value), left))
        }
        (Kind::Binary, "%" | "//" | "&", [left, _]) => Some((Some(Blur::Digits), left)),
        (Kind::Binary, "*" | "**", [left, right]) if right.text == "0" => {
            Some((Some(Blur::Value), left))
        }
        (Kind::Binary, "-", [left, right]) if left.text == right.text => {
            Some((Some(Blur::Value), left))
        }
        (Kind::Binary, "+" | "-" | "*" | "/", [left, right]) if right.is_constant() => {
            Some((number(right).map(|_| Blur::Offset), left))
        }
        (Kind::Choice, _, [condition, yes, no]) => peel_choice(condition, [yes, no]),
        _ => None,
    }
}

/// The `total` of `[total, 5][1]` or `{4: 5}.get(total)`, which take a value from a table that is written out.
fn looked_up<'a>(value: &'a Node<'a>) -> Option<&'a Node<'a>> {
    let is_table = |it: &Node<'_>| it.text.starts_with(['[', '{']);
    match (value.kind, &value.children[..]) {
        (Kind::Call, [method, key, ..]) if is_table(method) && method.text.ends_with(".get") => {
            Some(key)
        }
        (Kind::Other, [table, key]) if is_table(table) && value.text.starts_with(table.text) => {
            std::iter::once(key).chain(&table.children).find(|it| !it.is_constant())
        }
        _ => None,
    }
}

fn peel_call<'a>(call: &'a Node<'a>) -> Option<(Option<Blur>, &'a Node<'a>)> {
    let last = links(call).pop()?;
    let listed = FUNCTIONS.iter().find(|(_, names)| names.contains(&last.name));
    if listed.is_none() && !CONVERSIONS.contains(&last.name) {
        return None;
    }
    let arguments = match last.arguments() {
        [list] if list.kind == Kind::List => &list.children[..],
        arguments => arguments,
    };
    let receiver = last.receiver.filter(|it| !MODULES.contains(&it.text));
    let input = receiver.or_else(|| arguments.iter().find(|it| !it.is_constant()))?;
    // A count is made a text to take its digits, as in `len(str(len(rows)))`.
    let spells_a_count = ["str", "String", "to_string", "toString"].contains(&last.name)
        && measured(input).is_some();
    Some((listed.map(|(blur, _)| *blur).or(spells_a_count.then_some(Blur::Digits)), input))
}

/// `total === 5 ? total : 5` and `5 if total else 5` blur `total`. `isWindows ? "\\" : "/"` is only a value.
fn peel_choice<'a>(
    condition: &'a Node<'a>,
    [yes, no]: [&'a Node<'a>; 2],
) -> Option<(Option<Blur>, &'a Node<'a>)> {
    let is_tested =
        |it: &&Node<'_>| !it.is_constant() && condition.any(&|part| part.text == it.text);
    let input = [yes, no].into_iter().find(is_tested);
    Some((Some(Blur::Value), input.or((yes.text == no.text).then_some(condition))?))
}
