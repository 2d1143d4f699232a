//! From tree-sitter's tree to ours.

use std::{borrow::Cow, ops::ControlFlow};

use tree_sitter::{ParseOptions, ParseState, Parser, TreeCursor};

use super::{
    grammar::{Grammar, Shape},
    macro_tests, macros,
    node::{Field, Kind, Node},
};
use crate::paths::Language;

/// Code that is nested deeper than this is one opaque literal, so no walk can overflow the stack.
const DEEPEST: usize = 150;
/// Recovery from errors can take far longer than parsing. The parser reports after every hundred
/// steps, and sound code needs about one report for each 30 bytes.
const BYTES_FOR_EACH_REPORT: usize = 4;
const FREE_REPORTS: usize = 1000;

pub(crate) struct Parsed<'a> {
    pub(crate) root: Node<'a>,
    /// The line and text of each part that did not parse.
    pub(crate) errors: Vec<(u32, &'a str)>,
    pub(crate) comments: Vec<&'a str>,
}

/// `None` if the parser gave up.
pub(crate) fn parse<'a>(language: Language, path: &str, source: &'a str) -> Option<Parsed<'a>> {
    // The Rust grammar takes the name of snapbox's `str!` macro for the type.
    let plain = if language == Language::Rust {
        source.replace("str!", "stx!").into()
    } else {
        Cow::from(source)
    };
    parse_as(Grammar::of(language, path), source, &plain, None)
}

/// Parses `plain`, and takes the texts from the same places in `source`. That is a whole file, or a
/// test in a macro with so many lines above it.
fn parse_as<'a>(
    grammar: &'static Grammar,
    source: &'a str,
    plain: &str,
    lines_above: Option<u32>,
) -> Option<Parsed<'a>> {
    let mut parser = Parser::new();
    parser.set_language(&grammar.language).ok()?;
    let mut reports = 0..FREE_REPORTS + source.len() / BYTES_FOR_EACH_REPORT;
    let mut report = |_: &ParseState| {
        reports.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
    };
    let options = ParseOptions::new().progress_callback(&mut report);
    let mut read = |offset: usize, _| plain.as_bytes().get(offset..).unwrap_or_default();
    let tree = parser.parse_with_options(&mut read, None, Some(options))?;

    let mut lowering = Lowering {
        grammar,
        source,
        plain,
        is_in_function: lines_above.is_some(),
        errors: Vec::new(),
        comments: Vec::new(),
    };
    let children = lowering.children(&mut tree.walk(), 0);
    if tree.root_node().has_error() && lowering.errors.is_empty() {
        lowering.errors.push((1, ""));
    }
    let mut root = Node::new(Kind::Block, source, 1, children);
    if let Some(lines) = lines_above {
        move_down(&mut root, lines);
    }
    Some(Parsed { root, errors: lowering.errors, comments: lowering.comments })
}

fn move_down(node: &mut Node<'_>, lines: u32) {
    node.line += lines;
    node.children.iter_mut().for_each(|child| move_down(child, lines));
}

struct Lowering<'a, 'p> {
    grammar: &'static Grammar,
    source: &'a str,
    plain: &'p str,
    /// There, the tokens of a macro are data, and declare no tests.
    is_in_function: bool,
    errors: Vec<(u32, &'a str)>,
    comments: Vec<&'a str>,
}

impl<'a> Lowering<'a, '_> {
    fn children(&mut self, cursor: &mut TreeCursor<'_>, depth: usize) -> Vec<Node<'a>> {
        let mut children = Vec::new();
        if cursor.goto_first_child() {
            self.lower(cursor, depth + 1, &mut children);
            while cursor.goto_next_sibling() {
                self.lower(cursor, depth + 1, &mut children);
            }
            cursor.goto_parent();
        }
        children
    }

    fn lower(&mut self, cursor: &mut TreeCursor<'_>, depth: usize, out: &mut Vec<Node<'a>>) {
        let raw = cursor.node();
        let shape = self.grammar.shape(raw);
        if shape == Shape::Dropped && !raw.is_missing() {
            return;
        }
        let text = self.source.get(raw.byte_range()).unwrap_or_default();
        let line = raw.start_position().row as u32 + 1;
        if raw.is_error() || raw.is_missing() {
            self.errors.push((line, text));
        }
        let node = |kind, children| Node::new(kind, text, line, children);
        let first_new = out.len();
        match shape {
            Shape::Dropped => {}
            Shape::Comment => self.comments.push(text),
            Shape::Leaf(kind) => out.push(node(kind, Vec::new())),
            _ if depth > DEEPEST => out.push(node(Kind::Literal, Vec::new())),
            Shape::Text if !text.contains('{') => out.push(node(Kind::Literal, Vec::new())),
            Shape::Tokens => {
                out.extend(macros::arguments(self.grammar, self.source, raw, DEEPEST - depth));
            }
            Shape::Spliced => out.extend(self.children(cursor, depth)),
            Shape::First => {
                let first = self.children(cursor, depth).into_iter().next();
                // Whether a call is awaited stays in its text.
                let is_awaited =
                    |first: &Node<'_>| first.kind == Kind::Call && text.starts_with("await ");
                out.extend(
                    first.map(
                        |first| if is_awaited(&first) { Node { text, ..first } } else { first },
                    ),
                );
            }
            Shape::Branch(kind) => {
                let was_in_function = self.is_in_function;
                self.is_in_function |= kind == Kind::Function;
                let children = self.children(cursor, depth);
                self.is_in_function = was_in_function;
                out.push(self.regular(raw, node(kind, children)));
            }
            Shape::Text | Shape::Unary | Shape::Only => {
                out.push(simplified(shape, node(Kind::Other, self.children(cursor, depth))));
            }
        }
        if !self.is_in_function
            && ["macro_definition", "macro_invocation"].contains(&raw.kind())
            && let [node] = &mut out[first_new..]
        {
            self.add_tests_of_macro(raw, node);
        }
        let field = self.grammar.field(cursor);
        if field != Field::None || shape != Shape::Spliced {
            for node in &mut out[first_new..] {
                node.field = field;
            }
        }
    }

    /// A macro that has tests in it gets them as its body, as a module does.
    fn add_tests_of_macro(&self, raw: tree_sitter::Node<'_>, node: &mut Node<'a>) {
        let mut items = Vec::new();
        for function in macro_tests::find(raw, self.plain) {
            let source = self.source.get(function.bytes).unwrap_or_default();
            let parsed =
                parse_as(self.grammar, source, &function.plain, Some(function.lines_above));
            items.extend(parsed.into_iter().flat_map(|it| it.root.children));
        }
        if items.iter().any(|it| it.kind == Kind::Function) {
            node.children.truncate(1);
            let body = Node::new(Kind::Block, node.text, node.line, items);
            node.children.push(Node { field: Field::Body, ..body });
        }
    }

    /// Gives a node the children that its kind promises.
    fn regular(&self, raw: tree_sitter::Node<'_>, mut node: Node<'a>) -> Node<'a> {
        let second = node.children.get(1).map(|child| child.field);
        match node.kind {
            Kind::Binary => {
                let mut cursor = raw.walk();
                let mut signs = raw.children(&mut cursor).filter(|child| !child.is_named());
                let (first, last) = (signs.next(), signs.last());
                let range = first.map(|first| first.start_byte()..last.unwrap_or(first).end_byte());
                node.operator = range.and_then(|range| self.source.get(range)).unwrap_or_default();
            }
            // Java's `a.b(c)` has the three parts side by side.
            Kind::Call if second == Some(Field::Name) => {
                let parts: Vec<_> = node.children.drain(..2).collect();
                node.children.insert(0, Node::new(Kind::Member, node.text, node.line, parts));
            }
            // Python's `b if a else c` has its condition in the middle.
            Kind::Choice if raw.kind() == "conditional_expression" && second.is_some() => {
                node.children.swap(0, 1);
            }
            // Go's `if x := f(); x {`.
            Kind::If if second == Some(Field::Condition) => {
                let (start, text, line) = (node.children.remove(0), node.text, node.line);
                return Node::new(Kind::Block, text, line, vec![start, node]);
            }
            _ => {}
        }
        node
    }
}

fn simplified<'a>(shape: Shape, mut node: Node<'a>) -> Node<'a> {
    let is_literal = node.children.iter().all(|child| child.kind == Kind::Literal);
    let is_negation = node.text.starts_with('!') || node.text.starts_with("not");
    match shape {
        Shape::Unary if is_negation => node.kind = Kind::Not,
        Shape::Text | Shape::Unary if is_literal => {
            node.kind = Kind::Literal;
            node.children.clear();
        }
        Shape::Unary if !node.text.starts_with(['&', '*']) => {}
        Shape::Unary | Shape::Only if node.children.len() == 1 => return node.children.remove(0),
        _ => {}
    }
    node
}
