//! Plain sentences out of Markdown and doc comments.

use std::sync::LazyLock;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use regex::Regex;

use crate::build::words;

const MAX_SENTENCE_CHARS: usize = 220;

/// A heading, paragraph, list item or table row, without its markup.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Block {
    pub(crate) kind: BlockKind,
    /// Table cells are parted by ` | `.
    pub(crate) text: String,
    /// The content of each code span.
    pub(crate) code: Vec<String>,
    /// The bold text that it opens with.
    pub(crate) label: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum BlockKind {
    /// With its level.
    Heading(usize),
    #[default]
    Paragraph,
    /// With the number of lists around it.
    Item(usize),
    Row,
}

/// The blocks of text in a Markdown document. Code blocks, images and front matter are left out.
pub(crate) fn blocks(markdown: &str) -> Vec<Block> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let (mut blocks, mut block) = (Vec::new(), Block::default());
    let (mut lists, mut hidden, mut opens_bold) = (0, 0, false);
    for event in Parser::new_ext(markdown, options) {
        let next = match event {
            Event::Start(Tag::Heading { level, .. }) => Some(BlockKind::Heading(level as usize)),
            Event::Start(Tag::Item) => Some(BlockKind::Item(lists)),
            Event::Start(Tag::TableRow | Tag::TableHead) => Some(BlockKind::Row),
            Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item | TagEnd::Table) => {
                Some(BlockKind::Paragraph)
            }
            _ => None,
        };
        if let Some(kind) = next {
            let done = std::mem::replace(&mut block, Block { kind, ..Block::default() });
            blocks.extend((!done.text.trim().is_empty()).then_some(done));
        }
        match event {
            Event::Start(Tag::List(_)) => lists += 1,
            Event::End(TagEnd::List(_)) => lists -= 1,
            Event::Start(Tag::CodeBlock(_) | Tag::Image { .. } | Tag::MetadataBlock(_)) => {
                hidden += 1
            }
            Event::End(TagEnd::CodeBlock | TagEnd::Image | TagEnd::MetadataBlock(_)) => hidden -= 1,
            Event::Start(Tag::TableCell) if !block.text.is_empty() => block.text.push_str(" | "),
            Event::Start(Tag::Strong) => opens_bold = block.text.is_empty(),
            Event::End(TagEnd::Strong) if opens_bold => block.label = Some(block.text.clone()),
            Event::Text(text) if hidden == 0 => block.text.push_str(&text),
            Event::Code(code) => {
                block.text.push_str(&code);
                block.code.push(code.into_string());
            }
            Event::SoftBreak | Event::HardBreak => block.text.push(' '),
            _ => {}
        }
    }
    blocks
}

/// The first sentence of a document's or doc comment's opening, if it describes something.
pub(crate) fn summary(markdown: &str) -> Option<String> {
    // The cross-references of reStructuredText and Javadoc, and the titles of the former.
    const MARKUP: &str = r"(?-u)(?::[a-z]+)+:`~?(?:\w*\.)*([\w ()-]*)(?:<[\w./-]*>)?`|\{@\w+ #?([\w.#()]*)\}|^\s*[ -~]+\r?\n~{3,}\s";
    static PATTERN: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(MARKUP).ok());
    let has_markup = [":`", "{@", "~~~"].iter().any(|sign| markdown.contains(sign));
    let plain = has_markup.then(|| Some(PATTERN.as_ref()?.replace_all(markdown, "$1$2"))).flatten();
    let blocks = blocks(plain.as_deref().unwrap_or(markdown));
    let is_heading = |block: &&Block| matches!(block.kind, BlockKind::Heading(_));
    let after_title = blocks.iter().skip(usize::from(blocks.first().filter(is_heading).is_some()));
    let opening = after_title.take_while(|block| !is_heading(block));
    let paragraphs = opening.filter(|block| block.kind == BlockKind::Paragraph);
    paragraphs.take(3).find_map(|block| sentence(&block.text).filter(|text| is_wordy(text)))
}

/// The first sentence of plain text, tidied to stand as a purpose. `None` for legal notices,
/// instructions, directives and the like.
pub(crate) fn sentence(text: &str) -> Option<String> {
    const NOISE: &str = "copyright license licensed spdx eslint todo deprecated generated \
        bootstrapped sponsors changelog following";
    let mut kept = Vec::new();
    for word in text.split_whitespace().take_while(|word| !word.starts_with("@param")) {
        kept.push(word);
        if word.ends_with(['.', '!', '。']) && !words::is_among(word, "e.g. i.e. (e.g. (i.e. vs.")
        {
            break;
        }
    }
    let is_noise = kept.iter().any(|word| words::is_among(&words::fold(word), NOISE));
    let kept = without_subject(&kept).join(" ");
    let kept = kept.trim_end_matches(['.', '!', ':', ',', ';', '。']);
    let mut letters = kept.chars();
    let first = letters.next().filter(|first| first.is_alphanumeric() && !is_noise)?;
    let rest: String = letters.by_ref().take(MAX_SENTENCE_CHARS).collect();
    Some(match letters.next() {
        None => format!("{}{rest}.", first.to_uppercase()),
        Some(_) => {
            format!("{}{}…", first.to_uppercase(), rest.rsplit_once(' ').unzip().0.unwrap_or(&rest))
        }
    })
}

/// Drops an opening such as "This crate" or "Package store", which the reader knows already.
fn without_subject<'a>(sentence: &'a [&'a str]) -> &'a [&'a str] {
    let is_unit =
        |word| words::is_among(word, "crate module package library file directory folder class");
    let rest = match sentence {
        ["This", unit, rest @ ..] | ["The", _, unit, rest @ ..] if is_unit(unit) => rest,
        ["Package", _, rest @ ..] => rest,
        _ => return sentence,
    };
    match rest {
        ["is", rest @ ..] => rest,
        [verb, ..] if verb.ends_with('s') => rest,
        _ => sentence,
    }
}

/// Whether it is prose, and not a name, a row of links or the heading of a reStructuredText file.
fn is_wordy(sentence: &str) -> bool {
    let is_markup = ["~~~", "::", " | ", " • "].iter().any(|markup| sentence.contains(markup));
    (sentence.contains(' ') || !sentence.is_ascii()) && !is_markup
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_is_the_first_sentence_that_describes() {
        for (text, expected) in [
            (
                "# Shop\n\n[![ci](a.svg)](b)\n\nSells *hats*, e.g. caps. More.",
                Some("Sells hats, e.g. caps."),
            ),
            ("The `shop` crate provides\ncarts.", Some("Provides carts.")),
            ("Package db is a store", Some("A store.")),
            ("Wraps :class:`~shop.Cart` and {@link Order}.", Some("Wraps Cart and Order.")),
            ("Run the following command to install it:", None),
            ("Copyright 2020 The Authors.", None),
            ("```\nsome code here\n```", None),
        ] {
            assert_eq!(summary(text).as_deref(), expected, "{text}");
        }
    }

    #[test]
    fn a_block_keeps_its_label_and_code() {
        let found =
            blocks("**Store:**\n- Location: `db/`, `sql/`\n\n| a | b |\n|-|-|\n| `c` | d |");
        assert_eq!(found[0].label.as_deref(), Some("Store:"));
        assert_eq!(
            (found[1].kind, &found[1].code[..]),
            (BlockKind::Item(1), &["db/".into(), "sql/".into()][..])
        );
        assert_eq!(found[3].text, "c | d");
    }
}
