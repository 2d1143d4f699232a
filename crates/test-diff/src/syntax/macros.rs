//! Reads the tokens of a Rust macro or attribute as expressions, as far as they look like any.

use super::{
    grammar::{Grammar, Shape},
    node::{Kind, Node},
};

/// One token, or a group of them in brackets.
type Piece<'tree> = tree_sitter::Node<'tree>;

/// Those that bind least come first.
const OPERATORS: &[&[&str]] =
    &[&["="], &["||"], &["&&"], &["==", "!=", "<=", ">=", "<", ">"], &["%"]];

/// What is between the brackets of `group`, in a tree that is at most `depth` deep.
pub(super) fn arguments<'a>(
    grammar: &Grammar,
    source: &'a str,
    group: Piece<'_>,
    depth: usize,
) -> Vec<Node<'a>> {
    Tokens { grammar, source }.arguments(group, depth)
}

struct Tokens<'g, 'a> {
    grammar: &'g Grammar,
    source: &'a str,
}

impl<'a> Tokens<'_, 'a> {
    fn arguments(&self, group: Piece<'_>, depth: usize) -> Vec<Node<'a>> {
        let mut tokens = Vec::new();
        // Type arguments, as in `parse::<u8>`, would read as comparisons.
        let (mut open_angles, mut follows_colons) = (0_usize, false);
        for token in group.children(&mut group.walk()).skip(1) {
            let text = self.text(&[token]);
            if open_angles > 0 || (follows_colons && text == "<") {
                let closed = if text.starts_with('>') { text.len() } else { 0 };
                open_angles = (open_angles + usize::from(text == "<")).saturating_sub(closed);
            } else if self.grammar.shape(token) != Shape::Comment {
                tokens.push(token);
            }
            follows_colons = text == "::";
        }
        tokens.pop();
        let parts = tokens.split(|token| matches!(self.text(&[*token]), "," | ";"));
        parts.filter(|part| !part.is_empty()).map(|part| self.expression(part, depth)).collect()
    }

    fn expression(&self, tokens: &[Piece<'_>], depth: usize) -> Node<'a> {
        if depth == 0 || tokens.is_empty() {
            return self.node(Kind::Literal, tokens, Vec::new());
        }
        for operators in OPERATORS {
            let found = tokens.iter().rposition(|token| operators.contains(&self.text(&[*token])));
            let Some(at) = found.filter(|&at| at > 0) else { continue };
            let sides =
                [&tokens[..at], &tokens[at + 1..]].map(|side| self.expression(side, depth - 1));
            let operator = self.text(&tokens[at..=at]);
            let kind = if operator == "=" { Kind::Pair } else { Kind::Binary };
            return Node { operator, ..self.node(kind, tokens, sides.into()) };
        }
        match (self.text(&tokens[..1]), &tokens[1..]) {
            ("!", rest) => self.node(Kind::Not, tokens, vec![self.expression(rest, depth - 1)]),
            ("-", [number]) if self.grammar.shape(*number) == Shape::Leaf(Kind::Literal) => {
                self.node(Kind::Literal, tokens, Vec::new())
            }
            _ => self.chains(tokens, depth),
        }
    }

    /// A run of names, calls and groups, such as `a.b(1)` or `move |x| { … }`.
    fn chains(&self, tokens: &[Piece<'_>], depth: usize) -> Node<'a> {
        let mut chains: Vec<Node<'a>> = Vec::new();
        let (mut start, mut previous) = (0, "");
        for (at, &token) in tokens.iter().enumerate() {
            let text = self.text(&[token]);
            let (kind, mut children) = match self.grammar.shape(token) {
                Shape::Leaf(kind) => (kind, Vec::new()),
                Shape::Tokens => (Kind::List, self.arguments(token, depth / 2)),
                // Among tokens, the grammar takes the `default` of `Cart::default()` for a keyword.
                _ if ["default", "union", "gen"].contains(&text) => (Kind::Name, Vec::new()),
                _ => {
                    previous = text;
                    continue;
                }
            };
            let is_call = kind == Kind::List
                && (previous == "!" || (text.starts_with('(') && matches!(previous, "" | "::")));
            let is_member = kind != Kind::List && matches!(previous, "." | "::");
            let callee = chains.pop_if(|_| (is_call || is_member) && at - start < depth / 2);
            let whole = &tokens[start..=at];
            chains.push(match callee {
                Some(callee) if is_call => {
                    children.insert(0, callee);
                    self.node(Kind::Call, whole, children)
                }
                Some(object) => {
                    let name = self.node(Kind::Name, &[token], children);
                    self.node(Kind::Member, whole, vec![object, name])
                }
                None if text.starts_with('(') && children.len() == 1 => children.remove(0),
                None => {
                    start = at;
                    self.node(kind, &[token], children)
                }
            });
            previous = "";
        }
        if chains.len() == 1 { chains.remove(0) } else { self.node(Kind::Other, tokens, chains) }
    }

    fn node(&self, kind: Kind, tokens: &[Piece<'_>], children: Vec<Node<'a>>) -> Node<'a> {
        let line = tokens.first().map_or(0, |token| token.start_position().row) as u32 + 1;
        Node::new(kind, self.text(tokens), line, children)
    }

    fn text(&self, tokens: &[Piece<'_>]) -> &'a str {
        let ends = tokens.first().zip(tokens.last());
        let text =
            ends.and_then(|(first, last)| self.source.get(first.start_byte()..last.end_byte()));
        text.unwrap_or_default()
    }
}
