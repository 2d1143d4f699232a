//! Seeded property tests, and damaged copies of good input for them.

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

/// Bytes that mean something to one of the formats that the tools read.
const SYNTAX: &[u8] = b"{}[]()<>\"'`\\/,:;=&|$#*-.0 \t\r\n\0\xff\xc3";

/// Settings for a property test that tries the same `cases` inputs on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(0x5eed),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Copies of `sample` with a few bytes changed or added, or spans dropped, repeated or cut off.
pub fn mutated(sample: impl Into<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let sample = sample.into();
    let byte = prop_oneof![select(SYNTAX), any::<u8>()];
    vec((0..9u8, any::<Index>(), 1..40usize, byte), 1..5).prop_map(move |edits| {
        let mut bytes = sample.clone();
        for (kind, place, length, byte) in edits {
            let start = place.index(bytes.len() + 1);
            let span = start..bytes.len().min(start + length);
            let (replaced, with) = match kind {
                0 | 1 => (start..span.end.min(start + 1), vec![byte]),
                2 | 3 => (start..start, vec![byte]),
                4 | 5 => (span, Vec::new()),
                6 | 7 => (start..start, bytes[span].repeat(length)),
                _ => (start..bytes.len(), Vec::new()),
            };
            bytes.splice(replaced, with);
        }
        bytes
    })
}
