//! The tests that are written out inside a Rust macro, as in `macro_rules!` or `proptest! { … }`.
//! The grammar leaves those as tokens, so each is parsed again by itself.

use std::ops::Range;

/// Repetitions and modules may nest this deep around a test.
const DEEPEST: usize = 8;

/// A function with its attributes.
pub(super) struct MacroTest {
    pub(super) bytes: Range<usize>,
    pub(super) lines_above: u32,
    /// Plain Rust in which everything has the place that it has in `bytes`.
    pub(super) plain: String,
}

/// Those anywhere in the tokens of `node`.
pub(super) fn find(node: tree_sitter::Node<'_>, source: &str) -> Vec<MacroTest> {
    let mut tests = Vec::new();
    add_tests(node, source, DEEPEST, &mut tests);
    tests
}

fn add_tests(group: tree_sitter::Node<'_>, source: &str, depth: usize, tests: &mut Vec<MacroTest>) {
    let text = |range| source.get(range).unwrap_or_default();
    if depth == 0 || !text(group.byte_range()).contains("test]") {
        return;
    }
    let (mut first_attribute, mut parameters, mut is_function) = (None, None, false);
    for token in group.children(&mut group.walk()) {
        let own = text(token.byte_range());
        match own.chars().next() {
            Some('#') => first_attribute = first_attribute.or(Some(token)),
            _ if own == "fn" => is_function = true,
            Some('(') if is_function => parameters = parameters.or(Some(token.byte_range())),
            Some('{' | ';') => {
                match (first_attribute.take(), parameters.take()) {
                    (Some(first), Some(parameters)) => {
                        // `(n in 0..9)` is not Rust.
                        let (start, end) = (first.start_byte(), token.end_byte());
                        let inside = text(parameters.start + 1..parameters.end - 1).bytes();
                        let blank: String =
                            inside.map(|it| if it == b'\n' { '\n' } else { ' ' }).collect();
                        let (head, rest) =
                            (text(start..parameters.start), text(parameters.end..end));
                        tests.push(MacroTest {
                            bytes: start..end,
                            lines_above: first.start_position().row as u32,
                            plain: format!("{head}({blank}){rest}").replace('$', "_"),
                        });
                    }
                    _ => add_tests(token, source, depth - 1, tests),
                }
                is_function = false;
            }
            Some('[') => {}
            _ => add_tests(token, source, depth - 1, tests),
        }
    }
}
