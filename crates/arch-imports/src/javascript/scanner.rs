//! What can be told from tokens alone: nesting, and imports where the parser is of no use.

use std::iter::Peekable;

use super::{
    Sink, TYPE_ONLY,
    lexer::{Lexer, Token},
};
use crate::{
    Tags,
    fault::{Fault, MAX_NESTING},
};

/// The most brackets that are open at once directly inside a `<`. Nesting past the limit is an error.
pub(super) fn ambiguity(text: &str) -> Result<usize, Fault> {
    // Each opener, with that count up to it. A `<` may be a comparison, so it stays open only
    // until its statement or the bracket around it ends.
    let mut open: Vec<(u8, usize)> = Vec::new();
    let is_angle = |opener: &mut (u8, usize)| opener.0 == b'<';
    let mut most = 0;
    for (token, _) in Lexer::new(text) {
        let Token::Punctuation(mark) = token else { continue };
        match mark {
            b'(' | b'[' | b'{' | b'<' if open.len() == MAX_NESTING => return Err(Fault::TooDeep),
            b'(' | b'[' | b'{' | b'<' => {
                let (outer, count) = open.last().copied().unwrap_or_default();
                let count = count + usize::from(outer == b'<' && mark != b'<');
                most = most.max(count);
                open.push((mark, count));
            }
            b'>' => _ = open.pop_if(is_angle),
            b';' | b')' | b']' | b'}' => {
                while open.pop_if(is_angle).is_some() {}
                open.pop_if(|_| mark != b';');
            }
            _ => {}
        }
    }
    Ok(most)
}

/// Finds the imports. It fails on a malformed one, and if a template or comment swallows the rest.
pub(super) fn read(text: &str, sink: &mut Sink) -> Result<(), Fault> {
    let mut tokens = Lexer::new(text).peekable();
    let (mut previous, mut fault) = ([Token::Literal; 2], None);
    while let Some((token, offset)) = tokens.next() {
        let is_member = previous[1] == DOT && previous[0] != DOT;
        match token {
            Token::Word(_) if is_member || previous[1] == Token::Word("function") => {}
            Token::Word(function @ ("import" | "require")) if eat(&mut tokens, mark(b'(')) => {
                let argument = take_text(&mut tokens);
                let is_whole = matches!(tokens.peek(), Some((Token::Punctuation(b')' | b','), _)));
                sink.call(function, argument.filter(|_| is_whole), offset);
            }
            Token::Word(keyword @ ("import" | "export")) => {
                if let Some((specifier, tags)) = declaration(&mut tokens, keyword) {
                    sink.literal(specifier, offset, tags);
                } else if keyword == "import"
                    && starts_line(text, offset)
                    && !eat(&mut tokens, mark(b'='))
                    && !eat(&mut tokens, DOT)
                {
                    fault.get_or_insert_with(|| {
                        Fault::syntax(sink.line(offset), "a malformed import")
                    });
                }
            }
            Token::Unclosed => {
                return Err(Fault::syntax(
                    sink.line(offset),
                    "a template or comment is never closed",
                ));
            }
            _ => {}
        }
        previous = [previous[1], token];
    }
    fault.map_or(Ok(()), Err)
}

/// Where it does, a word is code and not JSX text, which is indented.
fn starts_line(text: &str, offset: usize) -> bool {
    offset == 0 || text[..offset].ends_with('\n')
}

/// Finds the imports in a JSDoc comment's types, and that of a `/// <reference path>` comment.
pub(super) fn read_comment(comment: &str, offset: usize, sink: &mut Sink) {
    if let Some(tag) = comment.strip_prefix("///").map(str::trim_start)
        && tag.starts_with("<reference ")
    {
        let mut tokens = Lexer::new(tag).peekable();
        if tokens.any(|(token, _)| token == Token::Word("path"))
            && eat(&mut tokens, mark(b'='))
            && let Some(path) = take_text(&mut tokens)
        {
            let prefix = if path.starts_with('.') { "" } else { "./" };
            sink.literal(&format!("{prefix}{path}"), offset, TYPE_ONLY);
        }
    } else if comment.starts_with("/**") && comment.contains("import") {
        read_jsdoc(&comment[3..], offset + 3, sink);
    }
}

fn read_jsdoc(body: &str, base: usize, sink: &mut Sink) {
    let mut tokens = Lexer::new(body).peekable();
    while tokens.any(|(token, _)| token == mark(b'@')) {
        let Some((Token::Word(tag), offset)) = tokens.next() else { continue };
        if tag == "import" {
            if let Some((specifier, _)) = declaration(&mut tokens, tag) {
                sink.literal(specifier, base + offset, TYPE_ONLY);
            }
            continue;
        }
        let mut depth = usize::from(tag != "example" && eat(&mut tokens, mark(b'{')));
        while depth > 0
            && let Some((token, offset)) = tokens.next()
        {
            match token {
                Token::Punctuation(b'{') => depth += 1,
                Token::Punctuation(b'}') => depth -= 1,
                Token::Word("import") if eat(&mut tokens, mark(b'(')) => {
                    take_text(&mut tokens).inspect(|it| sink.literal(it, base + offset, TYPE_ONLY));
                }
                _ => {}
            }
        }
    }
}

type Tokens<'a> = Peekable<Lexer<'a>>;

const DOT: Token = mark(b'.');

const fn mark(byte: u8) -> Token<'static> {
    Token::Punctuation(byte)
}

fn eat<'a>(tokens: &mut Tokens<'a>, wanted: Token<'a>) -> bool {
    tokens.next_if(|(token, _)| *token == wanted).is_some()
}

fn take_text<'a>(tokens: &mut Tokens<'a>) -> Option<&'a str> {
    let &(Token::Text(text), _) = tokens.peek()? else { return None };
    tokens.next();
    Some(text)
}

/// The module named by what follows `import` or `export`.
fn declaration<'a>(tokens: &mut Tokens<'a>, keyword: &str) -> Option<(&'a str, Tags)> {
    if keyword == "import"
        && let Some(specifier) = take_text(tokens)
    {
        return Some((specifier, Tags::NONE));
    }
    let is_type = eat(tokens, Token::Word("type")) || eat(tokens, Token::Word("typeof"));
    let is_clause = |(token, _): &(Token, usize)| match token {
        Token::Word(word) => !matches!(*word, "import" | "export" | "require"),
        Token::Punctuation(mark) => b"{},*".contains(mark),
        _ => false,
    };
    let mut length = 0;
    while let Some((token, _)) = tokens.next_if(is_clause) {
        if token == Token::Word("from")
            && let Some(specifier) = take_text(tokens)
        {
            // In `import type from "a"`, that is a name.
            return Some((specifier, Tags { type_only: is_type && length > 0, ..Tags::NONE }));
        }
        length += 1;
    }
    None
}
