//! The tuned reader, held against a plain one.

use activity_index::{Entry, ExitStatus};
use arm_testkit::{mutated, seeded};
use proptest::{collection::vec, prelude::*, sample::select};
use serde::Deserialize;

use crate::lines;

const SAMPLE: &str = r#"{"timestamp":"2026-07-06T12:34:56Z","command":"cd \"café\" \u0026\u0026 make","exit_code":10,"exit_code_known":true,"head_sha":"abc123","output_head":"\u001b[32m✓\u001b[0m ok\nC:\\dir\\ and a stretch of plain text, longer than a vector\n","more":[1.5,{"a":null}]}"#;

#[derive(Deserialize)]
struct Plain {
    timestamp: Option<String>,
    command: String,
    exit_code: Option<i64>,
    exit_code_known: Option<bool>,
    head_sha: Option<String>,
    output_head: Option<String>,
}

fn plain_entry(line: &str) -> Option<Entry> {
    let plain: Plain = serde_json::from_str(line).ok()?;
    let exit = match plain.exit_code_known {
        Some(true) => ExitStatus::Known(plain.exit_code?),
        _ => ExitStatus::Unknown,
    };
    (line.trim().starts_with('{') && !plain.command.trim().is_empty()).then(|| Entry {
        timestamp: plain.timestamp.unwrap_or_default(),
        command: plain.command,
        exit,
        head_sha: plain.head_sha.unwrap_or_default(),
        output_head: plain.output_head.unwrap_or_default(),
        ..Entry::default()
    })
}

fn check(bytes: &[u8]) -> Result<(), TestCaseError> {
    let text = String::from_utf8_lossy(bytes);
    let expected: Vec<_> = (0..)
        .zip(text.strip_prefix('\u{feff}').unwrap_or(&text).split('\n'))
        .filter(|(_, line)| !line.trim().is_empty())
        .map(|(id, line)| (id, plain_entry(line)))
        .collect();
    let found: Vec<_> = lines(bytes).into_iter().map(|(id, entry)| (id, entry.ok())).collect();
    prop_assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(&expected) {
        prop_assert_eq!(found, expected);
    }
    Ok(())
}

/// A few lines, or the start of one.
fn piece() -> impl Strategy<Value = Vec<u8>> {
    let fixed = ["\n", "\r\n", " \t\n", "null\n", "{}\n", "\0\0\0\n"].map(Vec::from);
    let long = |length| format!("{{\"command\":\"x\",\"pad\":\"{}\"}}\n", "y".repeat(length));
    prop_oneof![
        4 => (1..40_usize).prop_map(|count| format!("{SAMPLE}\n").repeat(count).into_bytes()),
        2 => select(fixed.to_vec()),
        2 => mutated(format!("{SAMPLE}\r\n")),
        1 => (1..SAMPLE.len()).prop_map(|torn| SAMPLE.as_bytes()[..torn].to_vec()),
        1 => (0..600_000_usize).prop_map(move |length| long(length).into_bytes()),
    ]
}

#[test]
fn blank_torn_and_malformed_lines_never_shift_an_id() {
    proptest!(seeded(16), |(has_bom: bool, pieces in vec(piece(), 0..90))| {
        check(&[if has_bom { "\u{feff}" } else { "" }.as_bytes(), &pieces.concat()].concat())?;
    });
}

#[test]
fn a_damaged_line_is_an_entry_for_both_readers_or_for_neither() {
    proptest!(seeded(5000), |(line in mutated(SAMPLE))| check(&line)?);
}

#[test]
fn escapes_may_meet_in_any_order_and_at_any_offset() {
    let pieces =
        [r"\\", r#"\""#, r"\n", r"\/\b\f\r\t", r"\u00E9", r"\ud83c\udf75", "é", "n", "0123456789"];
    let piece = prop_oneof![40 => select(pieces.to_vec()), 1 => select(vec![r"\", "\""])];
    proptest!(seeded(2000), |(pieces in vec(piece, 0..60))| {
        let text = pieces.concat();
        // A stray backslash would leave half of the pair, which the plain reader refuses.
        prop_assume!(!text.contains(r"\\ud83c"));
        check(format!(r#" {{ "\u0063ommand" : "x{text}" }} "#).as_bytes())?;
    });
}

#[test]
fn a_block_may_end_at_any_byte_of_a_line() {
    // Blocks end at both of these, where the second thread takes over too.
    for (boundary, stride) in [(32 << 10, 1), (1 << 20, 9)] {
        let tail = "\r\n\n{\"command\":\"é\"}\r\n{\"tor";
        for before in (0..=tail.len()).step_by(stride) {
            check(format!("{}{tail}", "x".repeat(boundary - before)).as_bytes()).unwrap();
        }
    }
}
