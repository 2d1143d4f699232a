//! Writing settings back the way they were laid out, so that the diff shows only the hook.

use std::io;

use serde::Serialize;
use serde_json::ser::PrettyFormatter;

/// `value` as JSON, with the indentation and line endings of `original`.
pub(super) fn in_style_of(original: &str, value: &impl Serialize) -> io::Result<Vec<u8>> {
    let indent = original.lines().find_map(|line| {
        let (indent, _key) = line.split_once('"')?;
        (!indent.is_empty() && indent.trim_ascii().is_empty()).then_some(indent)
    });
    let mut bytes = Vec::new();
    let formatter = PrettyFormatter::with_indent(indent.unwrap_or("  ").as_bytes());
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, formatter))?;
    bytes.push(b'\n');
    let line_end: &[u8] = if original.contains("\r\n") { b"\r\n" } else { b"\n" };
    Ok(bytes.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(line_end))
}
