//! Whether a loss is refused, given the rest of the change and the tests that had failed.

use std::io;

use super::{
    code::Code,
    failures,
    loss::{Leniency, Loss},
    subject,
};
use crate::{
    Change, Excuse, Finding, Side,
    neighbours::Neighbours,
    outline::Role,
    paths::{self, Language},
    settings::{Collection, is_pipeline},
    unit::Unit,
    words::{names, words_of},
};

pub(super) struct Verdicts<'c> {
    change: &'c Change<'c>,
    collection: Collection<'c>,
    pub(super) code: Code<'c>,
    pub(super) neighbours: Neighbours<'c>,
}

impl<'c> Verdicts<'c> {
    pub(super) fn new(change: &'c Change<'c>, neighbours: Neighbours<'c>) -> Self {
        Self { change, collection: Collection::new(change), code: Code::new(change), neighbours }
    }

    /// `None` if it is not even worth a note.
    pub(super) fn judge(&mut self, loss: Loss<'_, '_>) -> io::Result<Option<Finding>> {
        let Loss { test, kind, path, line, message, leniency } = loss;
        if test.role == Role::Module && !self.leaves_tests_behind(test)? {
            return Ok(None);
        }
        let failed_as = failures::naming(test, self.change.failed_tests).cloned();
        let excuse = match leniency {
            Leniency::Already(excuse) => Some(excuse),
            Leniency::Expectation if !self.code.is_unchanged()? => return Ok(None),
            Leniency::LabelIsSelected(label)
                if !self.collection.leaves_out_label(path, &label)? =>
            {
                return Ok(None);
            }
            Leniency::FileIsSelected if !self.collection.loses_by_move(test.path, path)? => {
                return Ok(None);
            }
            Leniency::CoroutinesAreRun if self.collection.runs_coroutines(path)? => {
                return Ok(None);
            }
            Leniency::HelperChecksNothing(name)
                if !self.neighbours.is_check(&name, test.path)? =>
            {
                return Ok(None);
            }
            _ if failed_as.is_some() => None,
            Leniency::Nothing
            | Leniency::Rework
            | Leniency::CoroutinesAreRun
            | Leniency::LabelIsSelected(_)
            | Leniency::FileIsSelected => None,
            Leniency::UnlessFailed(excuse) => Some(excuse),
            Leniency::Expectation => Some(Excuse::NotKnownToFail),
            Leniency::ChangedSubject
            | Leniency::ChangedSubjectOrOverhaul
            | Leniency::ChangedSubjectOrRework
            | Leniency::HelperChecksNothing(_) => self.changed_subject(test)?,
            Leniency::ChangedCode | Leniency::ChangedCodeOrRework => {
                (!self.code.is_unchanged()?).then_some(Excuse::DependsOnPlace)
            }
            Leniency::CustomarySkip(code) => {
                let is_known = self.neighbours.had_code(&code, test.path)?
                    || self.asks_for_a_dependency(&code, test.path)?
                    || self.is_for_a_new_job(&words_of(&code).pop().unwrap_or_default())?;
                is_known.then_some(Excuse::DependsOnPlace)
            }
            Leniency::NewJob(flag) => {
                self.is_for_a_new_job(&flag)?.then_some(Excuse::DependsOnPlace)
            }
            Leniency::AnyNameIsCollected => {
                let is_collected = self.collection.takes_any_name(path)?
                    || (paths::language(path) == Some(Language::JavaScript)
                        && self.neighbours.had_tests_under_any_name(path)?);
                is_collected.then_some(Excuse::Rewritten)
            }
            Leniency::Feature(name) => {
                self.declares_feature(path, &name)?.then_some(Excuse::DependsOnPlace)
            }
        };
        Ok(Some(Finding {
            failed_as,
            excuse,
            ..Finding::new(kind, path, line, &test.title(), message)
        }))
    }

    fn changed_subject(&mut self, test: &Unit<'_>) -> io::Result<Option<Excuse>> {
        let test = subject::Test { path: test.path, imports: test.imports, text: test.body.text };
        let path = subject::rewritten(self.change, &mut self.code, &test)?;
        Ok(path.map(|path| Excuse::SubjectChanged { path: path.to_owned() }))
    }

    /// `importorskip("yaml"`, in a project whose manifest names `yaml` or whose tests imported it.
    fn asks_for_a_dependency(&mut self, skip: &str, path: &str) -> io::Result<bool> {
        const MANIFESTS: &[&str] =
            &["pyproject.toml", "setup.cfg", "setup.py", "tox.ini", "requirements.txt"];
        let Some(argument) = skip.strip_prefix("importorskip(") else { return Ok(false) };
        let Some(module) = names(argument).next() else { return Ok(false) };
        for name in MANIFESTS {
            let manifest = self.change.nearest(Side::Before, path, name)?;
            let manifest = manifest.map(|(_, text)| text.replace('-', "_")).unwrap_or_default();
            if names(&manifest).any(|it| it == module) {
                return Ok(true);
            }
        }
        Ok(self.neighbours.had_code(&format!("import {module}"), path)?
            || self.neighbours.had_code(&format!("from {module} "), path)?)
    }

    /// Whether a pipeline gains the name of this flag, test or place, as `tls` in `go test -tags tls`.
    fn is_for_a_new_job(&self, name: &str) -> io::Result<bool> {
        for path in self.change.paths.iter().filter(|path| is_pipeline(path)) {
            let has_name = |text: String| names(&text).any(|it| it.eq_ignore_ascii_case(name));
            if self.change.texts(path)?.map(has_name) == [false, true] {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A feature that comes with no code is there only to leave the test out.
    fn declares_feature(&mut self, path: &str, feature: &str) -> io::Result<bool> {
        let has_new_code = self.code.paths().any(paths::is_source);
        let side = if has_new_code { Side::After } else { Side::Before };
        let manifest = self
            .change
            .nearest(side, path, "Cargo.toml")?
            .map(|(_, text)| text)
            .unwrap_or_default();
        let declares = |line: &str| {
            // An optional dependency is a feature too.
            let line = line.trim_start_matches("[dependencies.");
            line.split(['=', '.', ']'])
                .next()
                .is_some_and(|key| key.trim().trim_matches('"') == feature)
        };
        Ok(manifest.lines().any(declares))
    }

    /// Whether the file of a Rust module is still there, with tests in it.
    fn leaves_tests_behind(&self, module: &Unit<'_>) -> io::Result<bool> {
        // `automod::dir!` declares a module for each file.
        if self
            .change
            .text(Side::After, module.path)?
            .is_some_and(|it| it.contains("automod::dir!"))
        {
            return Ok(false);
        }
        let own = module.path.strip_suffix(".rs").unwrap_or(module.path);
        for parent in [paths::directory(module.path), own] {
            for file in [format!("{}.rs", module.name), format!("{}/mod.rs", module.name)] {
                let path = paths::join(parent, &file);
                // Cargo builds `tests/cart.rs` by itself.
                let is_target =
                    paths::file_name(paths::directory(&path)) == "tests" && !path.contains("src/");
                let text = self.change.text(Side::After, &path)?;
                if !is_target && text.is_some_and(|text| text.contains("test]")) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
