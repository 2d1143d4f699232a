//! The comment with which a module documents one of its definitions.

use super::{definitions, doc_comment};

/// The text of the doc comment of `name`, without its markers.
pub(super) fn of(source: &str, name: &str, language: &str) -> Option<String> {
    let lines = Vec::from_iter(source.lines());
    let at = lines.iter().position(|line| definitions::definition(line) == Some(name))?;
    if language == "python" {
        let body = at + 1 + lines[at..].iter().position(|line| line.trim_end().ends_with(':'))?;
        return doc_comment::python(&lines[body..].join("\n"));
    }
    // Attributes and decorators stand between the two.
    let above = lines[..at].iter().rev().map(|line| line.trim());
    let above = above.skip_while(|line| line.starts_with("#[") || line.starts_with('@'));
    let is_comment = |line: &&str| ["///", "/**", "*"].iter().any(|mark| line.starts_with(mark));
    let mut comment = Vec::from_iter(above.take_while(is_comment));
    comment.reverse();
    if !comment.first()?.starts_with('/') {
        return None;
    }
    let text = comment.iter().map(|line| line.trim_matches(['/', '*']).trim());
    Some(Vec::from_iter(text.take_while(|line| !line.starts_with('@'))).join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_definition_has_the_comment_that_is_next_to_it() {
        for (language, source, expected) in [
            ("python", "class Cart(\n  Base,\n):\n  '''Keeps hats.'''", Some("Keeps hats.")),
            ("python", "class Cart:\n  def add():\n    '''Adds.'''", None),
            ("rust", "/// Keeps hats.\n#[derive(Debug)]\npub struct Cart;", Some("Keeps hats.")),
            ("rust", "/// Keeps hats.\n\npub struct Cart;", None),
            (
                "javascript",
                "/**\n * Keeps hats.\n * @since 2\n */\nclass Cart {}",
                Some("Keeps hats."),
            ),
            ("javascript", "/*\n * All rights reserved.\n */\nclass Cart {}", None),
        ] {
            assert_eq!(
                of(source, "Cart", language).as_deref().map(str::trim),
                expected,
                "{source}"
            );
        }
    }
}
