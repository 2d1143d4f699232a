//! Says what exit 0 proves: `cargo run -p arm-shell --example judge -- 'cargo test | tail'`.

use std::io::{self, Write};

use arm_shell::{Context, Line};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = std::env::args().nth(1).unwrap_or_else(|| "cargo test | tail".to_owned());
    let line = Line::parse(&text)?;
    let judgement = line.judge(Context::default())?;
    let mut out = io::stdout();
    match (judgement.mask(), judgement.other_content()) {
        (Some(mask), _) => writeln!(out, "masked: {mask}")?,
        (None, Some(other)) => writeln!(out, "other content: {other}")?,
        (None, None) => writeln!(out, "sound")?,
    }
    Ok(())
}
