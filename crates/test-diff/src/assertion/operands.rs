//! What an operand of an assertion is made of.

use crate::{
    syntax::{Kind, Node, links},
    words::Token,
};

const LENGTHS: &[&str] = &["len", "length", "size", "count", "Len", "call_count", "callCount"];
const TYPES: &[&str] = &["type", "getClass", "__class__", "constructor", "TypeOf"];
const TYPE_NAMES: &[&str] = &["getName", "getSimpleName", "__name__", "name"];
#[rustfmt::skip]
const WILDCARDS: &[&str] = &[
    "ANY", "Anything", "any", "anything", "anyString", "anyInt", "anyLong", "atLeast", "atLeastOnce", "atMost",
    "arrayContaining", "objectContaining", "stringContaining", "sinon",
];
/// As regular expressions, and in snapbox.
const ANY_TEXT: &[&str] = &[".*", ".+", "[..]"];
/// Values that a bare `assert x` or `assert not x` stands for just as well.
#[rustfmt::skip]
const BLANKS: &[&str] = &[
    "Boolean.TRUE", "Boolean.FALSE", "true", "True", "false", "False", "None", "null", "nil", "undefined",
    "0", "0L", "0.0", "0f", "0d", "", "[]", "()", "set()", "vec![]", "Vec::new()", "List.of()",
];
/// Functions that make different values equal.
#[rustfmt::skip]
const NORMALISERS: &[&str] = &[
    "lower", "upper", "casefold", "toLowerCase", "toUpperCase", "ToLower", "to_lowercase", "strip", "lstrip",
    "rstrip", "trim", "TrimSpace", "replace", "replaceAll", "ReplaceAll", "sub", "sorted", "sort", "toSorted",
    "set", "round", "Round", "floor", "ceil", "trunc", "toFixed", "abs", "Abs", "int", "bool", "str", "min", "max",
];

pub(super) fn is_blank(node: &Node<'_>) -> bool {
    let is_empty_collection =
        node.text.ends_with("{}") || node.text.starts_with("Collections.empty");
    BLANKS.contains(&node.unquoted()) || is_empty_collection
}

pub(super) fn matches_any_text(pattern: &Node<'_>) -> bool {
    // `full|.*` matches whatever its last alternative does.
    let text = pattern.unquoted();
    let last = text
        .rsplit_once('|')
        .filter(|(rest, _)| pattern.is_string() && !rest.ends_with(['\\', ' ']));
    ["", ".*", ".+", "/./", "/.*/", "/.+/"].contains(&text)
        || last.is_some_and(|(_, it)| it == ".*")
}

/// The `x` of `len(x)`, `x.length` or `x.size()`.
pub(super) fn measured<'a>(node: &'a Node<'a>) -> Option<&'a Node<'a>> {
    asked_about(node, LENGTHS)
}

/// The `x` of `type(x)`, `typeof x` or `x.getClass().getName()`. `x.type` is only a field.
pub(super) fn classified<'a>(node: &'a Node<'a>) -> Option<&'a Node<'a>> {
    if node.kind == Kind::Other && node.text.starts_with("typeof ") {
        return node.children.first();
    }
    let class = asked_about(node, TYPE_NAMES).unwrap_or(node);
    asked_about(class, TYPES).filter(|_| !class.text.trim_end_matches("()").ends_with(".type"))
}

/// Whether it has one value whatever its variables are: `x * 0`, `x - x`.
pub(super) fn cancels_out(node: &Node<'_>) -> bool {
    match (node.operator, &node.children[..]) {
        ("*", [left, right]) => left.text == "0" || right.text == "0",
        ("-", [left, right]) => left.kind == Kind::Name && left.text == right.text,
        _ => false,
    }
}

/// The `x` of `x[:3]` or `x.substring(0, 3)`.
pub(super) fn sliced<'a>(node: &'a Node<'a>) -> Option<&'a Node<'a>> {
    if node.is_slice() {
        return node.children.first();
    }
    links(node).pop().filter(|link| ["substring", "substr", "slice"].contains(&link.name))?.receiver
}

/// The `x` of `name(x)`, `x.name` or `x.name()`, for one of these names.
fn asked_about<'a>(node: &'a Node<'a>, names: &[&str]) -> Option<&'a Node<'a>> {
    let last = links(node).pop().filter(|link| names.contains(&link.name))?;
    match (last.receiver, last.arguments()) {
        // `count("a")` is a function of the project's.
        (None, [argument]) if last.name == "len" || !argument.is_constant() => Some(argument),
        (Some(package), [argument]) if package.text == "reflect" => Some(argument),
        (receiver, []) => receiver,
        _ => None,
    }
}

/// How many of its parts match anything: `ANY`, `expect.anything()`, `anyString()`, Rust's `Err(_)`.
pub(super) fn wildcards_in(operand: &Node<'_>) -> usize {
    let mut count = 0;
    operand.visit(&mut |node| {
        count += usize::from(node.kind == Kind::Name && WILDCARDS.contains(&node.text));
        count += usize::from(node.is_string() && ANY_TEXT.contains(&node.unquoted()));
    });
    if !operand.is_string() {
        count += ["(_)", ": _", "(..)", ".. }"]
            .iter()
            .map(|it| operand.text.matches(it).count())
            .sum::<usize>();
    }
    count
}

/// For `user.tags[0]`, that is `user.tags` and `user`.
pub(super) fn add_sources(operand: &Node<'_>, sources: &mut Vec<Token>) {
    const DEEPEST: usize = 4;
    let objects = std::iter::successors(Some(operand), |node| node.children.first()).take(DEEPEST);
    let parts = objects.flat_map(|node| &node.children);
    sources.extend(parts.filter(|part| !part.is_constant()).map(Token::of_code));
}

/// What decides the values that pass: the literals, names such as `RED` or `ValueError` that are
/// not called, arithmetic, and calls such as `round`.
pub(super) fn add_values(node: &Node<'_>, values: &mut Vec<Token>) {
    match (node.kind, &node.children[..]) {
        (Kind::Literal, _) => values.push(Token::of_literal(node)),
        (Kind::Name, _) if node.text.starts_with(char::is_uppercase) => {
            values.push(Token::of(node.text))
        }
        (Kind::Call, [callee, arguments @ ..]) => {
            let receiver = callee.children.first().filter(|_| callee.kind == Kind::Member);
            let name = callee.children.last().unwrap_or(callee).text;
            values.extend(NORMALISERS.contains(&name).then(|| Token::of(name)));
            for child in receiver.into_iter().chain(arguments) {
                add_values(child, values);
            }
        }
        (_, children) => {
            values.extend(
                ["+", "-", "*", "/", "//", "%"]
                    .contains(&node.operator)
                    .then(|| Token::of(node.operator)),
            );
            children.iter().for_each(|child| add_values(child, values));
        }
    }
}
