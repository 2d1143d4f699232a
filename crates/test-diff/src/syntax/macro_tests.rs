//! The tests that are written out inside a Rust macro, as in `macro_rules!` or `proptest! { … }`.
//! The grammar leaves those as tokens, so each is parsed again by itself.

use std::ops::Range;

/// Repetitions and modules may nest this deep around a test.
const DEEPEST: usize = 8;

/// A test or a helper, with its attributes.
pub(super) struct MacroFunction {
    pub(super) bytes: Range<usize>,
    pub(super) lines_above: u32,
    /// Plain Rust in which everything has the place that it has in `bytes`.
    pub(super) plain: String,
}

/// The functions in the tokens of `node`, if there are tests among them.
pub(super) fn find(node: tree_sitter::Node<'_>, source: &str) -> Vec<MacroFunction> {
    let mut functions = Vec::new();
    if source.get(node.byte_range()).is_some_and(|it| it.contains("test]")) {
        add_functions(node, source, DEEPEST, &mut functions);
    }
    functions
}

fn add_functions(
    group: tree_sitter::Node<'_>,
    source: &str,
    depth: usize,
    functions: &mut Vec<MacroFunction>,
) {
    if depth == 0 {
        return;
    }
    let (mut first, mut parameters, mut is_function) = (None, None, false);
    for token in group.children(&mut group.walk()) {
        let text = source.get(token.byte_range()).unwrap_or_default();
        match text.chars().next() {
            Some('#') => first = first.or(Some(token)),
            _ if text == "fn" => (first, is_function) = (first.or(Some(token)), true),
            Some('(') if is_function => parameters = parameters.or(Some(token.byte_range())),
            Some('{' | ';') => {
                match (first.take(), parameters.take()) {
                    (Some(first), Some(parameters)) => {
                        let bytes = first.start_byte()..token.end_byte();
                        let plain = as_plain_rust(source, bytes.clone(), parameters);
                        let lines_above = first.start_position().row as u32;
                        functions.push(MacroFunction { bytes, lines_above, plain });
                    }
                    _ => add_functions(token, source, depth - 1, functions),
                }
                is_function = false;
            }
            Some('[') => {}
            _ => add_functions(token, source, depth - 1, functions),
        }
    }
}

/// `fn _name(         ) {…}` for `fn $name(n in 0..9) {…}`
fn as_plain_rust(source: &str, function: Range<usize>, parameters: Range<usize>) -> String {
    let text = |range| source.get(range).unwrap_or_default();
    let inside = parameters.start + 1..parameters.end.saturating_sub(1);
    let blank: String =
        text(inside.clone()).bytes().map(|it| if it == b'\n' { '\n' } else { ' ' }).collect();
    [text(function.start..inside.start), &blank, text(inside.end..function.end)]
        .concat()
        .replace('$', "_")
}
