//! The steps, in order.

use std::io;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::{
    Change, Report, Side, Unchecked,
    body::{Context, Effect},
    helpers,
    judge::{self, Suites, TestCode},
    neighbours::{Borrowed, EditedFile, Neighbours},
    outline::{Outline, outline},
    paths::{self, Language},
    settings,
    suite::Suite,
    syntax::{self, Parsed},
};

const LARGEST_FILE_BYTES: usize = 4 << 20;

/// Compares the tests before and after a change. An error means that a file could not be read.
pub fn compare(change: &Change<'_>) -> io::Result<Report> {
    let mut report = Report::default();
    let sources = read_sources(change, &mut report)?;
    report.parsed_files = sources.len();
    let parsed: Vec<_> = sources.par_iter().map(Source::parse).collect();

    let (mut outlines, mut code) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
    let mut unparsed = Vec::new();
    for (source, [before, after]) in sources.iter().zip(&parsed) {
        let fault = fault(before.as_ref(), after.as_ref());
        // The parser recovers from the same faults in the same way, so the rest can be compared.
        let is_comparable = fault.is_none() || faults(before.as_ref()) == faults(after.as_ref());
        if let Some(reason) = fault.filter(|_| !source.texts[1].is_empty()) {
            report.unchecked.push(Unchecked { path: source.path.to_owned(), reason });
        }
        if !is_comparable {
            unparsed.push((source.path, source.texts[1].as_str()));
        }
        for (side, file) in [before, after].into_iter().enumerate() {
            let Some(file) = file else { continue };
            let file = outline(source.language, source.path, file);
            code[side].extend(test_code(&file, &source.texts[side]));
            outlines[side].push(file);
        }
    }
    let edited = sources.iter().filter(|it| it.texts.iter().all(|text| !text.is_empty()));
    let edited: Vec<_> = edited.map(|it| EditedFile { path: it.path, texts: &it.texts }).collect();
    let mut neighbours = Neighbours::new(change);
    let borrowed = neighbours.borrowed_by(&edited)?;
    let [before, after] = suites([&outlines[0], &outlines[1]], &borrowed);
    let suites = Suites { before, after, code, unparsed };

    report.findings = judge::findings(change, &suites, neighbours)?;
    report.findings.extend(settings::findings(change)?);
    report.findings.sort_by_cached_key(|it| {
        (!it.is_refused(), it.failed_as.is_none(), it.path.clone(), it.line)
    });
    report.heeds_failures = !report.findings.is_empty()
        || change.paths.iter().any(|path| paths::may_hold_expectations(path));
    Ok(report)
}

/// Reads the tests of the old files and of the new, with what is known of all their helpers.
fn suites<'a>(sides: [&'a [Outline<'a>]; 2], borrowed: &'a Borrowed) -> [Vec<Suite<'a>>; 2] {
    // A call of a helper that has lost its assertions must still be paired with the old call.
    let mut asserting = helpers::asserting(&sides.into_iter().flatten().collect::<Vec<_>>());
    asserting.extend(borrowed.checks.iter().map(String::as_str));
    sides.map(|files| {
        let own_helpers: Vec<_> = files.iter().map(helpers::effects).collect();
        let all_helpers = own_helpers.iter().flatten();
        let mut shared: FxHashMap<_, _> = borrowed
            .skips
            .iter()
            .map(|(name, when)| (name.as_str(), Effect::Skips(*when)))
            .collect();
        shared.extend(all_helpers.filter_map(|(name, effect)| Some((*name, (*effect)?))));
        let mut suites = Vec::new();
        for (file, own) in files.iter().zip(&own_helpers) {
            // A file's own helper hides another file's of the same name.
            let mut effects = shared.clone();
            effects.retain(|name, _| !own.contains_key(name));
            effects.extend(own.iter().filter_map(|(name, effect)| Some((*name, (*effect)?))));
            suites.push(Suite::new(&Context { file, asserting: &asserting, effects: &effects }));
        }
        suites
    })
}

/// All of a file of tests, or the tests within a file of Rust.
fn test_code<'a>(file: &Outline<'a>, text: &'a str) -> Vec<TestCode<'a>> {
    let pieces = if paths::belongs_to_tests(file.path) { &[text] } else { &file.test_code[..] };
    pieces.iter().map(|code| (file.path, *code)).collect()
}

/// A changed file that may have tests. A side that lacks it has an empty text.
struct Source<'a> {
    path: &'a str,
    language: Language,
    texts: [String; 2],
}

impl Source<'_> {
    fn parse(&self) -> [Option<Parsed<'_>>; 2] {
        let parse = |side: usize| {
            let text = &self.texts[side];
            let is_text = text.len() <= LARGEST_FILE_BYTES && !text.contains('\0');
            is_text.then(|| syntax::parse(self.language, self.path, text))?
        };
        rayon::join(|| parse(0), || parse(1)).into()
    }
}

fn read_sources<'a>(change: &Change<'a>, report: &mut Report) -> io::Result<Vec<Source<'a>>> {
    let mut sources = Vec::new();
    for path in change.paths.iter().filter(|path| !paths::is_test_data(path)) {
        match paths::language(path) {
            Some(Language::Rust) if !paths::belongs_to_tests(path) => {
                let texts = change.texts(path)?;
                if texts.iter().any(|text| text.contains("test]") || text.contains("(test")) {
                    sources.push(Source { path, language: Language::Rust, texts });
                }
            }
            Some(language) if paths::belongs_to_tests(path) => {
                sources.push(Source { path, language, texts: change.texts(path)? });
            }
            None if paths::is_unread_test(path) && change.exists(Side::After, path)? => {
                let reason = "is in a language that is not read".to_owned();
                report.unchecked.push(Unchecked { path: path.clone(), reason });
            }
            _ => {}
        }
    }
    Ok(sources)
}

fn fault(before: Option<&Parsed<'_>>, after: Option<&Parsed<'_>>) -> Option<String> {
    let (Some(before), Some(after)) = (before, after) else {
        return Some("is over 4 MiB, is not UTF-8 text, or is too garbled to parse".to_owned());
    };
    match (before.errors.first(), after.errors.first()) {
        (_, Some((line, _))) => Some(format!("does not parse at line {line}")),
        (Some((line, _)), None) => Some(format!("did not parse before the change, at line {line}")),
        (None, None) => None,
    }
}

fn faults<'a>(file: Option<&Parsed<'a>>) -> Option<Vec<&'a str>> {
    file.map(|file| file.errors.iter().map(|(_, text)| *text).collect())
}
