//! A realistic activity log, made from a seed.

use std::{
    fs::File,
    io::{BufWriter, Write},
};

use anyhow::{Context, Result};
use arm_core::{Digest, Timestamp};
use camino::Utf8Path;
use fastrand::Rng;
use serde_json::json;

const COMMANDS: &[&str] = &[
    "cargo test --workspace",
    "cargo test -p NAME 2>&1 | tail -n 20",
    "cargo build --release",
    "cargo clippy --all-targets -- -D warnings",
    "cd crates/NAME && cargo fmt --check",
    "git status --short",
    "git diff -- src/NAME.rs",
    "grep -rn \"NAME\" src | head -50",
    "pytest -q tests/test_NAME.py",
    "npm run dev -- --port 3000",
    "make -j8 NAME",
    "python - <<'EOF'\nimport json\nwith open(\"NAME.json\") as file:\n    print(json.load(file)[\"größe\"], sep=\"\\t\")\nEOF",
];
const OUTPUT_LINES: &[&str] = &[
    "test NAME::tests::reads_what_was_written ... \u{1b}[32mok\u{1b}[0m",
    "   Compiling NAME v0.4.2 (/home/dev/project/crates/NAME)",
    "src/NAME.rs:214:    let path = format!(\"{root}\\\\{name}\");",
    "ok  \texample.invalid/project/internal/NAME\t0.412s",
    "  ✓ NAME handles größe and 文字 in the input (12 ms)",
    "warning: unused variable `NAME`; prefix it with an underscore if this is intended",
    "tests/test_NAME.py ..........................................            [ 43%]",
];
const NAMES: &[&str] = &["parser", "store", "orders", "billing", "scheduler", "http_client", "ui"];
const OUTPUT_PART_BYTES: usize = 1024;
const FIRST_SECOND: i64 = 1_780_000_000;

/// Writes `entries` lines of about 1,350 bytes. The last quarter is logged at the commit `head`.
pub(super) fn write(path: &Utf8Path, rng: &mut Rng, entries: usize, head: &str) -> Result<()> {
    let mut log = BufWriter::new(File::create(path)?);
    let mut commit = String::new();
    for number in 0..entries {
        if number >= entries - entries / 4 {
            head.clone_into(&mut commit);
        } else if number % 50 == 0 {
            commit = format!("{:.40}", Digest::of(rng.u64(..).to_le_bytes()));
        }
        let time = Timestamp::from_unix_seconds(FIRST_SECOND + 7 * i64::try_from(number)?);
        let is_known = rng.u8(..10) > 0;
        let is_long = rng.u8(..100) < 43;
        let head_bytes = if is_long { OUTPUT_PART_BYTES } else { rng.usize(..500) };
        let output_head = output(rng, head_bytes);
        let mut entry = json!({
            "timestamp": time.context("too many entries")?,
            "command": fill(rng, COMMANDS),
            "exit_code": u8::from(is_known && rng.u8(..8) == 0),
            "exit_code_known": is_known,
            "head_sha": commit,
            "output_hash": Digest::of(&output_head),
            "output_head": output_head,
        });
        if is_long {
            entry["output_tail"] = output(rng, OUTPUT_PART_BYTES).into();
        }
        serde_json::to_writer(&mut log, &entry)?;
        log.write_all(b"\n")?;
    }
    Ok(log.flush()?)
}

fn output(rng: &mut Rng, bytes: usize) -> String {
    let mut text = String::new();
    while text.len() < bytes {
        text += &fill(rng, OUTPUT_LINES);
        text.push('\n');
    }
    text.truncate(text.floor_char_boundary(bytes));
    text
}

fn fill(rng: &mut Rng, templates: &[&str]) -> String {
    templates[rng.usize(..templates.len())].replace("NAME", NAMES[rng.usize(..NAMES.len())])
}
