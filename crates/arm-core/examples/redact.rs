//! Copies stdin to stdout without its secrets:
//! `env | cargo run -p arm-core --features redact --example redact`.

use std::io::{self, BufRead, Write};

use arm_core::redact::Redactor;

fn main() -> io::Result<()> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let (mut redactor, mut clean) = (Redactor::default(), Vec::new());
    while let chunk @ [_, ..] = input.fill_buf()? {
        let length = chunk.len();
        redactor.push(chunk, &mut clean);
        input.consume(length);
        output.write_all(&clean)?;
        clean.clear();
    }
    let count = redactor.finish(&mut clean);
    output.write_all(&clean)?;
    writeln!(io::stderr(), "{count} redacted")
}
