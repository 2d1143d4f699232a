//! Text as Go's `strconv.Quote` and `%v` print it. Both end up inside hashed strings.

use serde_json::Value;
use unicode_properties::{GeneralCategoryGroup as Group, UnicodeGeneralCategory};

/// `text` as a Go string literal.
pub(crate) fn go_quoted(text: &str) -> String {
    let escape = |c: char| match (c, u32::from(c)) {
        ('"' | '\\', _) => format!("\\{c}"),
        (_, code @ 7..=13) => format!("\\{}", char::from(b"abtnvfr"[code as usize - 7])),
        _ if is_printable(c) => c.to_string(),
        (_, code @ ..0x80) => format!("\\x{code:02x}"),
        (_, code @ ..0x1_0000) => format!("\\u{code:04x}"),
        (_, code) => format!("\\U{code:08x}"),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

fn is_printable(c: char) -> bool {
    c == ' ' || !matches!(c.general_category_group(), Group::Separator | Group::Other)
}

/// A parsed JSON value in Go's default style: `true`, `1e+06`, `[1 x]`, `map[k:v]`, `<nil>`.
pub(crate) fn go_value(value: &Value) -> String {
    match value {
        Value::Null => "<nil>".to_owned(),
        Value::Bool(flag) => flag.to_string(),
        Value::Number(number) => go_float(number.as_f64().unwrap_or_default()),
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(go_value).collect::<Vec<_>>().join(" "))
        }
        Value::Object(fields) => {
            let mut fields: Vec<_> = fields.iter().collect();
            fields.sort_by_key(|(key, _)| *key);
            let pairs = fields.iter().map(|(key, value)| format!("{key}:{}", go_value(value)));
            format!("map[{}]", pairs.collect::<Vec<_>>().join(" "))
        }
    }
}

fn go_float(number: f64) -> String {
    let scientific = format!("{number:e}");
    let parts = scientific.split_once('e');
    match parts.and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?))) {
        Some((digits, power)) if !(-4..6).contains(&power) => format!("{digits}e{power:+03}"),
        _ => number.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_unprintable_characters_are_escaped() {
        let quoted = go_quoted("\x07\x0b\r\0\x7f\u{85}\u{200d}e\u{301} 🍵\u{e0001}\"");
        assert_eq!(quoted, "\"\\a\\v\\r\\x00\\x7f\\u0085\\u200de\u{301} 🍵\\U000e0001\\\"\"");
    }

    #[test]
    fn values_print_in_the_default_style() {
        let value = serde_json::json!([80, 0.5, 1_000_000, 0.000_012, null, {"z": true, "k": "v"}]);
        assert_eq!(go_value(&value), "[80 0.5 1e+06 1.2e-05 <nil> map[k:v z:true]]");
    }
}
