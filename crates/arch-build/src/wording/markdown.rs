//! The blocks of text in a Markdown document.

use pulldown_cmark::{BrokenLink, Event, Options, Parser, Tag, TagEnd};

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

/// Code blocks, quotations, images and front matter are left out.
pub(crate) fn blocks(markdown: &str) -> Vec<Block> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let (mut blocks, mut block) = (Vec::new(), Block::default());
    let (mut lists, mut hidden, mut opens_bold) = (0, 0, false);
    // In a doc comment, a code span in brackets links to what the code defines.
    let link_to_code =
        |link: BrokenLink<'_>| link.reference.starts_with('`').then(|| ("".into(), "".into()));
    for event in Parser::new_with_broken_link_callback(markdown, options, Some(link_to_code)) {
        if let Some(kind) = kind_of_next(&event, lists) {
            let done = std::mem::replace(&mut block, Block { kind, ..Block::default() });
            blocks.extend((!done.text.trim().is_empty()).then_some(done));
        }
        match event {
            Event::Start(Tag::List(_)) => lists += 1,
            Event::End(TagEnd::List(_)) => lists -= 1,
            Event::Start(tag) if is_hidden(tag.to_end()) => hidden += 1,
            Event::End(tag) if is_hidden(tag) => hidden -= 1,
            _ if hidden > 0 => {}
            Event::Start(Tag::TableCell) if !block.text.is_empty() => block.text.push_str(" | "),
            Event::Start(Tag::Strong) => opens_bold = block.text.is_empty(),
            Event::End(TagEnd::Strong) if opens_bold => block.label = Some(block.text.clone()),
            Event::Text(text) => block.text.push_str(&text),
            Event::InlineHtml(tag) if is_placeholder(&tag, &block.text) => {
                block.text.push_str(&tag)
            }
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

/// The text of each code block.
pub(crate) fn code_blocks(markdown: &str) -> Vec<String> {
    let (mut blocks, mut open) = (Vec::new(), None::<String>);
    for event in Parser::new(markdown) {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(_)), _) => open = Some(String::new()),
            (Event::Text(text), Some(block)) => block.push_str(&text),
            (Event::End(TagEnd::CodeBlock), _) => blocks.extend(open.take()),
            _ => {}
        }
    }
    blocks
}

/// The kind of block that starts at `event`, if one does.
fn kind_of_next(event: &Event<'_>, lists: usize) -> Option<BlockKind> {
    match event {
        Event::Start(Tag::Heading { level, .. }) => Some(BlockKind::Heading(*level as usize)),
        Event::Start(Tag::Item) => Some(BlockKind::Item(lists)),
        Event::Start(Tag::TableRow | Tag::TableHead) => Some(BlockKind::Row),
        Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item | TagEnd::Table) => {
            Some(BlockKind::Paragraph)
        }
        _ => None,
    }
}

/// Whether what looks like a tag is a word of the sentence `before` it, as in `Copies <file>.`
fn is_placeholder(tag: &str, before: &str) -> bool {
    const TAGS: &[&str] =
        &["b", "br", "code", "em", "i", "kbd", "span", "strong", "sub", "sup", "tt"];
    let name = tag.trim_matches(['<', '>']);
    !before.trim().is_empty() && name.chars().all(char::is_alphanumeric) && !TAGS.contains(&name)
}

fn is_hidden(tag: TagEnd) -> bool {
    matches!(
        tag,
        TagEnd::CodeBlock | TagEnd::BlockQuote(_) | TagEnd::Image | TagEnd::MetadataBlock(_)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_keeps_its_label_and_code() {
        let found =
            blocks("**Store:**\n- Location: `db/`, `sql/`\n\n| a | b |\n|-|-|\n| `c` | d |");
        assert_eq!(found[0].label.as_deref(), Some("Store:"));
        assert_eq!(found[1].kind, BlockKind::Item(1));
        assert_eq!(found[1].code, ["db/", "sql/"]);
        assert_eq!(found[3].text, "c | d");
    }
}
