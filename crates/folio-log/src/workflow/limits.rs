//! Limits on the shape of a diagram, checked before the XML parser sees it. The parser's time grows
//! with the square of an element's attributes, and with the namespaces in scope.

use memchr::{memchr, memchr3, memmem};

const DEPTH: usize = 128;
const ATTRIBUTES: usize = 256;
const NAMESPACES: usize = 128;

/// Markup that holds no elements, by its opening and closing text.
const OPAQUE: [(&[u8], &[u8]); 4] =
    [(b"<!--", b"-->"), (b"<![CDATA[", b"]]>"), (b"<?", b"?>"), (b"<!", b">")];

/// The offset of the first tag past a limit, and which limit. Malformed XML is the parser's to
/// report.
pub(super) fn first_excess(xml: &[u8]) -> Option<(usize, String)> {
    // For each open element, the namespaces declared up to it.
    let mut open: Vec<usize> = Vec::new();
    let mut at = 0;
    loop {
        at += memchr(b'<', &xml[at..])?;
        let rest = &xml[at..];
        if let Some((start, end)) = OPAQUE.iter().find(|(start, _)| rest.starts_with(start)) {
            at += start.len() + memmem::find(&rest[start.len()..], end)?;
        } else if rest.starts_with(b"</") {
            open.pop();
            at += 1;
        } else {
            let tag = Tag::scan(rest);
            let namespaces = open.last().unwrap_or(&0) + tag.namespaces;
            let measures = [
                (open.len() + 1, DEPTH, "levels of nesting"),
                (tag.attributes, ATTRIBUTES, "attributes on one element"),
                (namespaces, NAMESPACES, "namespace declarations in scope"),
            ];
            if let Some((_, limit, what)) = measures.iter().find(|(count, limit, _)| count > limit)
            {
                return Some((at, format!("more than the limit of {limit} {what}")));
            }
            if !rest[..tag.length].ends_with(b"/>") {
                open.push(namespaces);
            }
            at += tag.length;
        }
    }
}

#[derive(Default)]
struct Tag {
    length: usize,
    attributes: usize,
    namespaces: usize,
}

impl Tag {
    /// Measures the start tag that `xml` begins with.
    fn scan(xml: &[u8]) -> Self {
        let mut tag = Self::default();
        while let Some(stop) = memchr3(b'>', b'"', b'\'', &xml[tag.length..]) {
            let (name, delimiter) = (&xml[tag.length..][..stop], xml[tag.length + stop]);
            tag.length += stop + 1;
            if delimiter == b'>' {
                return tag;
            }
            tag.attributes += 1;
            tag.namespaces += usize::from(memmem::find(name, b"xmlns").is_some());
            let Some(value) = memchr(delimiter, &xml[tag.length..]) else { break };
            tag.length += value + 1;
        }
        Self { length: xml.len(), ..tag }
    }
}
