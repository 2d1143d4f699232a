//! What a boolean expression demands.

use super::{
    demand::{Demand, Strength, Topic},
    matcher::{Matcher, bound},
    tolerance::Tolerance,
};
use crate::{
    bindings::Bindings,
    condition::truth,
    syntax::{Field, Kind, Node, links},
    words::words_of,
};

const BARE_PATTERNS: &[(&str, Matcher)] = &[
    ("None", Matcher::Nothing),
    ("Some(_)", Matcher::Defined),
    ("Ok(_)", Matcher::True),
    ("Err(_)", Matcher::False),
];

impl<'a> Demand<'a> {
    /// `is_right = total == 3; assert is_right` is `assert total == 3`.
    pub(crate) fn through_flag(self, bindings: &Bindings<'a>) -> Vec<Self> {
        if let ([flag], Topic::Truthiness) = (&self.operands[..], self.topic)
            && bindings.is_local(flag.text)
            && ["==", "===", "!=", "!=="].contains(&bindings.resolve(flag).operator)
        {
            return demands_of_condition(bindings.resolve_short(flag), !self.is_negated);
        }
        vec![self]
    }
}

/// What must be so for `condition` to have the value `wanted`. `a and b` makes two demands.
pub(crate) fn demands_of_condition<'a>(condition: &'a Node<'a>, wanted: bool) -> Vec<Demand<'a>> {
    match (condition.kind, condition.operator, &condition.children[..]) {
        (Kind::Not, _, [inner]) => demands_of_condition(inner, !wanted),
        (Kind::Binary, operator @ ("and" | "&&" | "or" | "||"), [left, right]) => {
            let mut demands = demands_of_condition(left, wanted);
            demands.extend(demands_of_condition(right, wanted));
            let needs_both = matches!(operator, "and" | "&&") == wanted;
            if needs_both {
                demands
            } else {
                vec![either(demands, alternatives(condition, wanted))]
            }
        }
        // `assert False` marks a place that must not be reached.
        _ if truth(condition) == Some(!wanted) => vec![Demand::new(Strength::Unknown, [])],
        // `assert (x == 1, "message")` tests a tuple.
        (Kind::List, ..) => vec![Demand::new(Strength::Trivial, [condition])],
        _ if condition.is_constant() => vec![Demand::new(Strength::Trivial, [condition])],
        // `0 < x <= 9`
        (Kind::Binary, operators, [least, value, most]) if wanted && operators.starts_with('<') => {
            let (allows_least, allows_most) =
                (operators.starts_with("<="), operators.ends_with('='));
            vec![
                bound(&[value, least], true, allows_least),
                bound(&[value, most], false, allows_most),
            ]
        }
        // `a == b == c`
        (Kind::Binary, operators, values @ [_, _, _, ..])
            if wanted && operators.starts_with("==") && operators.ends_with("==") =>
        {
            values
                .windows(2)
                .map(|pair| Matcher::Equal.demand(pair.iter().collect(), false))
                .collect()
        }
        (Kind::Binary, operator, [left, right]) => {
            vec![
                comparison(left, operator, right, wanted)
                    .unwrap_or_else(|| bare(condition, wanted)),
            ]
        }
        _ if wanted && let Some(each) = inner_comparison(condition) => {
            demands_of_condition(each, true)
        }
        _ => vec![predicate(condition, wanted).unwrap_or_else(|| bare(condition, wanted))],
    }
}

/// The `it.cents == 5` of `all(it.cents == 5 for it in items)`, `items.every(it => it.cents == 5)`
/// or `waitUntil(() => it.cents == 5)`.
fn inner_comparison<'a>(call: &'a Node<'a>) -> Option<&'a Node<'a>> {
    let takes_a_condition =
        |name: &str| ["all", "every", "allMatch"].contains(&name) || name.starts_with("wait");
    let last = links(call).pop().filter(|it| takes_a_condition(it.name))?;
    let first = last.arguments().first()?;
    let each = first.child(Field::Body).unwrap_or(first);
    let has_filter =
        last.arguments().iter().chain(&first.children).any(|it| it.text.starts_with("if "));
    let has_no_items = call.text.starts_with("[]") || call.text.ends_with(" in [])");
    (["==", "===", "in"].contains(&each.operator) && !has_filter && !has_no_items).then_some(each)
}

/// In how many ways it can have the value `wanted`: two for `a or (b and c)`.
fn alternatives(condition: &Node<'_>, wanted: bool) -> usize {
    match (condition.kind, condition.operator, &condition.children[..]) {
        (Kind::Not, _, [inner]) => alternatives(inner, !wanted),
        (Kind::Binary, operator @ ("and" | "&&" | "or" | "||"), [left, right]) => {
            let (left, right) = (alternatives(left, wanted), alternatives(right, wanted));
            if matches!(operator, "and" | "&&") == wanted { left.max(right) } else { left + right }
        }
        _ => 1,
    }
}

fn either(demands: Vec<Demand<'_>>, alternatives: usize) -> Demand<'_> {
    let is_trivial = demands.iter().any(|demand| demand.strength == Strength::Trivial);
    let strength = if is_trivial { Strength::Trivial } else { Strength::Defined };
    let operands = demands.into_iter().flat_map(|demand| demand.operands);
    Demand::new(strength, operands).allowing(Tolerance::Fixed(alternatives as f64))
}

fn bare<'a>(condition: &'a Node<'a>, wanted: bool) -> Demand<'a> {
    Matcher::True.demand(vec![condition], !wanted)
}

fn comparison<'a>(
    left: &'a Node<'a>,
    operator: &str,
    right: &'a Node<'a>,
    wanted: bool,
) -> Option<Demand<'a>> {
    let (matcher, is_negative) = match operator {
        "==" | "===" | "is" => (Matcher::Equal, false),
        "!=" | "!==" | "is not" => (Matcher::Equal, true),
        "in" => (Matcher::Part, false),
        "not in" => (Matcher::Part, true),
        "instanceof" => (Matcher::Type, false),
        "<" | "<=" | ">" | ">=" => {
            let (is_above, allows_equal) = (operator.starts_with('>'), operator.ends_with('='));
            return Some(bound(&[left, right], is_above == wanted, allows_equal == wanted));
        }
        _ => return None,
    };
    let is_negated = is_negative == wanted;
    if matcher == Matcher::Equal && ["None", "null", "nil", "undefined"].contains(&right.text) {
        // `re.search(pattern, text) is not None` asks for a match.
        let matching = predicate(left, is_negated).filter(|it| it.strength == Strength::Partial);
        return matching.or_else(|| Some(Matcher::Nothing.demand(vec![left], is_negated)));
    }
    // `index != -1` is `index > -1`.
    if matcher == Matcher::Equal && is_negated && right.text == "-1" {
        return Some(bound(&[left, right], true, false));
    }
    let demand = matcher.demand(vec![left, right], is_negated);
    if matcher == Matcher::Part {
        return Some(demand.among(right));
    }
    let is_identity = ["is", "==="].contains(&operator)
        && ["true", "false"].contains(&right.text.to_lowercase().as_str());
    Some(if is_identity { demand.about(Topic::Identity) } else { demand })
}

/// A call such as `x.contains(1)`, `x.is_empty()` or `reflect.DeepEqual(x, y)`.
fn predicate<'a>(call: &'a Node<'a>, wanted: bool) -> Option<Demand<'a>> {
    let last = links(call).pop()?;
    let (arguments, words) = (last.args?, words_of(last.name));
    // `lines.some(it => it.includes("full"))` asks for a part, as `toContain` does.
    let has_text = || arguments.iter().any(|it| it.any(&Node::is_string));
    if ["any", "some", "anyMatch"].contains(&last.name) && has_text() {
        let operands = last.receiver.into_iter().chain(arguments).collect();
        return Some(Matcher::Part.demand(operands, !wanted));
    }
    let matcher = Matcher::named(&words).filter(|matcher| *matcher != Matcher::Throws)?;
    // `matches!(x, Ok(_))` is `x.is_ok()`.
    if let ("matches", [value, pattern]) = (last.name, arguments)
        && let Some(&(_, matcher)) = BARE_PATTERNS.iter().find(|(text, _)| *text == pattern.text)
    {
        return Some(matcher.demand(vec![value], !wanted));
    }
    // With enough arguments, what comes before the dot is only a module.
    let receiver = last.receiver.filter(|_| arguments.len() < matcher.arity().min(2));
    let operands: Vec<_> = receiver.into_iter().chain(arguments).collect();
    // `is_ok(7)` is the code under test, and no question about 7.
    let is_complete =
        operands.len() >= matcher.arity().min(2) && !operands.iter().all(|it| it.is_constant());
    let demand =
        is_complete.then(|| matcher.demand(operands, Matcher::is_negated(&words) == wanted))?;
    Some(match (last.name, arguments) {
        // `matches!(x, Full | Closed)` allows two.
        ("matches", [_, pattern]) if !pattern.is_string() => {
            demand.allowing(Tolerance::Fixed(pattern.text.split(" | ").count() as f64))
        }
        _ => demand,
    })
}
