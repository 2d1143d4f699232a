//! The names that a module defines, with which to say what it holds.

use std::{cmp::Reverse, collections::BTreeSet};

use crate::survey::family;

const TYPE_WORDS: &[&str] = &["class", "struct", "enum", "trait", "interface", "type"];
const FUNCTION_WORDS: &[&str] = &["def", "fn", "func", "function"];
const MODIFIERS: &[&str] = &[
    "pub",
    "pub(crate)",
    "pub(super)",
    "public",
    "export",
    "default",
    "abstract",
    "final",
    "async",
];

/// The public types and functions at the top level of `source`, the longest first. There are none in
/// shell scripts, whose functions start with no keyword, so that only strays would be found.
pub(super) fn of_module<'s>(source: &'s str, language: &'static str) -> Vec<&'s str> {
    // Each name, with whether it is public and the number of lines up to the next.
    let mut found: Vec<(&str, bool, usize)> = Vec::new();
    let mut previous = "";
    for line in source.lines() {
        let is_public = |name: &str| match family(language) {
            "shell" => false,
            "c" => !line.starts_with("static") && !previous.starts_with("static"),
            "go" => name.starts_with(char::is_uppercase),
            "javascript" => line.starts_with("export") || name.starts_with(char::is_uppercase),
            "rust" => line.starts_with("pub") || name == "main",
            _ => true,
        };
        let name = if family(language) == "c" { function_in_c(line) } else { definition(line) };
        match (name, found.last_mut()) {
            (Some(name), _) => found.push((name, is_public(name), 0)),
            (None, Some((.., lines))) => *lines += 1,
            (None, None) => {}
        }
        previous = line;
    }
    found.retain(|&(name, is_public, _)| is_public && !name.starts_with('_'));
    found.sort_by_key(|&(name, _, lines)| (Reverse(lines), name));
    let mut seen = BTreeSet::new();
    found.into_iter().map(|(name, ..)| name).filter(|name| seen.insert(*name)).collect()
}

/// `export class Cart extends Base {` gives `Cart`, and so does `export const Cart = () => {`.
pub(super) fn definition(line: &str) -> Option<&str> {
    let mut words = line.split(' ').skip_while(|word| MODIFIERS.contains(word));
    let (keyword, rest) = (words.next()?, words.next()?);
    let name = rest.split(|it: char| !it.is_alphanumeric() && it != '_').next()?;
    let is_type = TYPE_WORDS.contains(&keyword) && name.contains(char::is_uppercase);
    let is_function = FUNCTION_WORDS.contains(&keyword) && rest.contains(['(', '<']);
    let is_exported_value = line.starts_with("export const ");
    (!name.is_empty() && (is_type || is_function || is_exported_value)).then_some(name)
}

/// `int *cart_add(struct cart *cart) {` gives `cart_add`. A prototype or a macro's call gives nothing.
fn function_in_c(line: &str) -> Option<&str> {
    let (head, _) = line.split_once('(')?;
    let name = head.rsplit([' ', '*', '&']).next()?;
    let is_plain = |it: char| it.is_alphanumeric() || it == '_' || it == ':';
    let is_head = line.starts_with(char::is_alphabetic)
        && line.trim_end().ends_with([')', '{'])
        && head.chars().all(|it| is_plain(it) || " *&".contains(it));
    (is_head && name.contains(char::is_lowercase)).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_are_found_so_that_a_count_of_them_is_true() {
        let source = String::from_iter((0..300).map(|at| format!("def f{at}(): pass\n")));
        assert_eq!(of_module(&source, "python").len(), 300);
    }

    #[test]
    fn the_longest_public_definitions_come_first() {
        let source =
            "class A:\n  pass\nclass _B:\n  pass\ndef f():\n  pass\nclass C(A):\n  x\n  y\n";
        assert_eq!(of_module(source, "python"), ["C", "A", "f"]);
        assert_eq!(of_module("fn helper() {}\npub fn wrap() {}", "rust"), ["wrap"]);
        let c =
            "int add(int a);\nLIST(a)\nstatic int\nhelp(void)\n{}\nchar *pay(int a) {\n  f(a)\n}";
        assert_eq!(of_module(c, "c"), ["pay"]);
        assert_eq!(of_module("export const pay = () => {}", "javascript"), ["pay"]);
        assert_eq!(
            of_module(
                "export async function pay(a) {}\n  class Inner {}\nclass of\nfunction f() {}",
                "javascript"
            ),
            ["pay"]
        );
    }
}
