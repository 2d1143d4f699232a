//! How alike pieces of code are, judging by their words.
//!
//! `snapshot.c` and `journal.c` may both import only `server.h`, as everything does, but only they
//! keep saying "flush", "checksum" and "replay". A word counts for a piece by how much more often
//! it occurs there than in all the pieces, so keywords and licence notices count for nothing.

use std::hash::BuildHasher;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::survey::{FileId, Survey};

/// A piece is judged by this many of its files,
const MAX_FILES: usize = 32;
/// and by this much of their text together.
const MAX_BYTES: usize = 96_000;
/// A shorter word is mostly a keyword or a variable.
const MIN_LETTERS: usize = 3;

/// For each two of `pieces`, from 0 for no telling word in common, to 1.
pub(super) fn likeness(survey: &Survey<'_>, pieces: &[Vec<FileId>]) -> Vec<Vec<f64>> {
    let counts: Vec<_> = pieces.par_iter().map(|files| count_words(survey, files)).collect();
    let totals = Vec::from_iter(counts.iter().map(|it| it.values().sum::<f64>()));
    let total: f64 = totals.iter().sum();
    let mut uses = Vec::new();
    for (piece, counts) in counts.iter().enumerate() {
        uses.extend(counts.iter().map(|(&word, &count)| (word, piece, count)));
    }
    uses.sort_unstable_by_key(|&(word, piece, _)| (word, piece));

    let mut products = vec![vec![0.0; pieces.len()]; pieces.len()];
    for of_word in uses.chunk_by(|one, other| one.0 == other.0).filter(|it| it.len() > 1) {
        let usual = of_word.iter().map(|&(.., count)| count).sum::<f64>() / total;
        let mut weights = Vec::new();
        for &(_, piece, count) in of_word {
            let frequency = count / totals[piece];
            if frequency > usual {
                weights.push((piece, frequency.sqrt() * (frequency / usual).ln()));
            }
        }
        for &(one, weight) in &weights {
            for &(other, other_weight) in &weights {
                products[one][other] += weight * other_weight;
            }
        }
    }
    cosines(products)
}

/// Turns the dot products of each two vectors into the cosines of their angles.
pub(super) fn cosines(mut products: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    let lengths = Vec::from_iter((0..products.len()).map(|at| products[at][at].sqrt()));
    for (row, length) in products.iter_mut().zip(&lengths) {
        for (product, other_length) in row.iter_mut().zip(&lengths) {
            *product /= (length * other_length).max(f64::EPSILON);
        }
    }
    products
}

/// How often each word, known by its hash, occurs in a sample of `files`.
fn count_words(survey: &Survey<'_>, files: &[FileId]) -> FxHashMap<u64, f64> {
    let sample = files.iter().step_by(files.len().div_ceil(MAX_FILES).max(1));
    let length = MAX_BYTES / sample.len().max(1);
    let mut counts = FxHashMap::default();
    for &id in sample {
        let text = survey.text(survey.files[id].path).unwrap_or_default().into_bytes();
        // A file opens with a notice, and may end with its tests.
        let start = text.len().saturating_sub(length) / 2;
        add_words(&text[start..text.len().min(start + length)], &mut counts);
    }
    counts
}

/// `readRows(max_size)` has `read`, `rows`, `max` and `size`.
fn add_words(text: &[u8], counts: &mut FxHashMap<u64, f64>) {
    let mut word = Vec::new();
    let mut previous = b' ';
    for &byte in text {
        let starts_word = byte.is_ascii_uppercase() && previous.is_ascii_lowercase();
        if starts_word || !byte.is_ascii_alphabetic() {
            if word.len() >= MIN_LETTERS {
                *counts.entry(FxBuildHasher.hash_one(&word)).or_default() += 1.0;
            }
            word.clear();
        }
        if byte.is_ascii_alphabetic() {
            word.push(byte.to_ascii_lowercase());
        }
        previous = byte;
    }
}
