//! The scripts within Vue, Svelte and Astro components.

use super::{
    Sink,
    syntax::{self, Dialect},
};
use crate::{
    Tags,
    fault::{Fault, Flaw},
};

pub(super) fn read(text: &str, extension: &str, sink: &mut Sink) -> Result<(), Flaw> {
    let is_astro = extension == "astro";
    let mut flaws = Vec::new();
    let mut read_script = |start: usize, length: usize, dialect, sink: &mut Sink| {
        sink.base = start;
        flaws.extend(syntax::read(&text[start..start + length], dialect, sink).err());
        sink.base = 0;
    };

    let mut at = 0;
    if is_astro && let Some(rest) = text.trim_start().strip_prefix("---") {
        let (start, length) = (text.len() - rest.len(), rest.find("\n---").unwrap_or(rest.len()));
        read_script(start, length, Dialect::TypeScript, sink);
        at = start + length;
    }
    while let Some(start) = text[at..].find('<').map(|skip| at + skip) {
        let markup = &text[start..];
        let skipped = if markup.starts_with("<!--") { markup.find("-->") } else { Some(1) };
        at = skipped.map_or(text.len(), |length| start + length);
        let Some(rest) = markup.strip_prefix("<script").filter(|it| ends_name(it)) else {
            continue;
        };
        let unclosed =
            |sink: &mut Sink| Fault::syntax(sink.line(start), "`<script>` is never closed");
        let (tag, body) = Tag::parse(rest).ok_or_else(|| unclosed(sink))?;
        let length =
            if tag.is_empty { 0 } else { body.find("</script").ok_or_else(|| unclosed(sink))? };
        let body_start = text.len() - body.len();
        at = body_start + length;

        if let Some(source) = tag.get("src").filter(|source| source.starts_with('.')) {
            sink.literal(source, start, Tags::NONE);
        }
        let dialect = match (tag.get("type"), tag.get("lang")) {
            (Some(kind), _) if kind != "module" && !kind.ends_with("script") => continue,
            (_, Some("ts" | "typescript")) => Dialect::TypeScript,
            (_, Some("tsx")) => Dialect::Tsx,
            _ if is_astro => Dialect::TypeScript,
            _ => Dialect::JavaScript,
        };
        read_script(body_start, length, dialect, sink);
    }
    flaws.into_iter().min_by_key(|flaw| matches!(flaw, Flaw::Harmless(_))).map_or(Ok(()), Err)
}

fn ends_name(rest: &str) -> bool {
    rest.starts_with(|c: char| c == '>' || c.is_ascii_whitespace())
}

struct Tag<'a> {
    attributes: Vec<(&'a str, &'a str)>,
    /// Whether it ends in `/>`.
    is_empty: bool,
}

impl<'a> Tag<'a> {
    /// Reads the attributes at the start of `rest`, and returns what follows the `>` too.
    fn parse(mut rest: &'a str) -> Option<(Self, &'a str)> {
        let until = |text: &'a str, ends: &[char]| {
            text.find(|c: char| c.is_ascii_whitespace() || ends.contains(&c))
                .map(|at| text.split_at(at))
        };
        let mut attributes = Vec::new();
        loop {
            rest = rest.trim_ascii_start();
            if let Some(body) = rest.strip_prefix('>') {
                let is_empty = matches!(attributes.last(), Some(("/", _)));
                return Some((Self { attributes, is_empty }, body));
            }
            let (name, after) = until(rest, &['=', '>'])?;
            let value;
            (value, rest) =
                match after.trim_ascii_start().strip_prefix('=').map(str::trim_ascii_start) {
                    None => ("", after),
                    Some(text) if text.starts_with(['"', '\'']) => {
                        text[1..].split_once(&text[..1])?
                    }
                    Some(text) => until(text, &['>'])?,
                };
            attributes.push((name, value));
        }
    }

    fn get(&self, wanted: &str) -> Option<&'a str> {
        self.attributes.iter().find(|(name, _)| *name == wanted).map(|&(_, value)| value)
    }
}
