//! What the arguments of a test runner leave out.

use std::io;

use super::{
    runners::{RUNNERS, Runner},
    selection::{Selection, TestFiles},
};
use crate::{
    Change, Side,
    paths::{self, Language},
};

/// Flags whose value is no test, though it may look like a path to one.
#[rustfmt::skip]
const TAKE_A_VALUE: &[&str] = &[
    "-c", "--config", "--cov", "--cov-config", "-p", "--package", "-r", "--require", "--import",
    "--loader", "--project", "--rootdir", "--features", "-F", "--target", "--profile", "-j", "-n",
    "--reporter", "-tags", "-coverpkg", "--test-threads", "--color", "--preload",
    "-W",
];
const RUNTIMES: &[&str] = &["node", "tsx", "bun", "deno"];
const SUBCOMMANDS: &[&str] = &["test", "run", "nextest", "discover"];

/// One run of a runner.
pub(super) struct Arguments {
    pub(super) runner: &'static Runner,
    /// The package of Cargo's `--manifest-path`.
    pub(super) manifest: Option<String>,
    filters: Vec<String>,
    selection: Selection,
    is_whole_workspace: bool,
    names_packages: bool,
    /// Whether Mocha looks below its directories.
    is_recursive: bool,
}

impl Arguments {
    /// `None` if no runner that we know is among the words.
    pub(super) fn parse(words: &[String]) -> Option<Self> {
        // In `node node_modules/.bin/jest`, the first is no runner.
        let named = |(at, word): (usize, &String)| {
            Some((at, RUNNERS.iter().find(|it| it.names.contains(&paths::file_name(word)))?))
        };
        let leading = words.iter().take_while(|word| *word != "test").take(8);
        let (at, runner) = leading.enumerate().filter_map(named).last()?;
        // `node scripts/check.js` is a script, whose arguments are its own.
        if RUNTIMES.contains(&paths::file_name(&words[at]))
            && !words.iter().any(|it| it == "test" || it == "--test")
        {
            return None;
        }
        let mut parsed = Self {
            runner,
            manifest: None,
            filters: Vec::new(),
            selection: Selection {
                is_guessed: !words.iter().any(|it| it == "--passWithNoTests"),
                ..Selection::default()
            },
            is_whole_workspace: false,
            names_packages: false,
            is_recursive: false,
        };
        // To pytest, `test` is a directory.
        let is_subcommand = |word: &&String| match runner.language {
            Language::Python => *word == "discover",
            _ => SUBCOMMANDS.contains(&word.as_str()) || word.starts_with('+'),
        };
        let rest: Vec<_> =
            words[at + 1..].iter().skip_while(is_subcommand).map(String::as_str).collect();
        parsed.add_all(&rest);
        Some(parsed)
    }

    fn add_all(&mut self, words: &[&str]) {
        let mut rest = words.iter().copied().peekable();
        while let Some(word) = rest.next() {
            let (flag, attached) = match word.split_once('=') {
                Some((flag, value)) => (flag, Some(value)),
                // `-kcart`
                None if word.starts_with("-k") && word.len() > 2 => ("-k", word.get(2..)),
                None => (word, None),
            };
            let mut value =
                || attached.or_else(|| rest.next_if(|it| !it.starts_with('-'))).unwrap_or_default();
            if self.runner.filters.contains(&flag) {
                self.add_filter(flag, value());
            } else if self.runner.excluders.contains(&flag) {
                self.selection.excluded.push(value().to_owned());
            } else if self.runner.package_flags.contains(&flag) {
                self.names_packages = !value().is_empty();
            } else if flag == "--manifest-path" {
                self.manifest = Some(value().to_owned());
            } else if TAKE_A_VALUE.contains(&flag) {
                value();
            } else if ["--workspace", "--all"].contains(&flag)
                && self.runner.language == Language::Rust
            {
                self.is_whole_workspace = true;
            } else if flag == "--recursive" {
                self.is_recursive = true;
            } else if flag.starts_with("--testPathPattern") {
                self.selection.included.push(value().to_owned());
            } else if !word.starts_with('-') {
                self.add_operand(word);
            }
        }
    }

    /// `-DskipTests=false` and Gradle's `-x javadoc` leave no test out. With `-run ${matrix.name}`,
    /// several runs share them out.
    fn add_filter(&mut self, flag: &str, value: &str) {
        let is_shared_out = value.contains("${matrix.");
        if value != "false"
            && !is_shared_out
            && (flag != "-x" || value.to_lowercase().contains("test"))
        {
            self.filters.push(format!("{flag} {value}").trim_end().to_owned());
        }
    }

    fn add_operand(&mut self, word: &str) {
        // `$(go list ./... | grep -v cart)`
        if let Some((_, pattern)) = word.split_once("grep -v ") {
            return self
                .selection
                .excluded
                .push(pattern.trim_matches([')', '"', '\'', ' ']).to_owned());
        }
        if word.contains(['$', '{']) && !word.contains('*') || word.parse::<f64>().is_ok() {
            return;
        }
        match self.runner.language {
            // `tls,json` is the value of some flag, and no test's name.
            Language::Rust if word.contains(',') => {}
            Language::Rust => self.filters.push(word.to_owned()),
            Language::Python if word.contains("::") => self.filters.push(word.to_owned()),
            // unittest takes modules: `tests.test_cart`.
            Language::Python if !word.contains('/') && !word.ends_with(".py") && word != "." => {
                self.selection.included.push(word.replace('.', "/"));
            }
            Language::JavaScript if word == "list" => self.filters.push(word.to_owned()),
            Language::Java => {}
            _ => self.selection.included.push(word.to_owned()),
        }
    }
}

/// A package that had a run of its own, and still exists, where no new run may have taken it over.
pub(super) fn dropped_manifest<'r>(
    old: &'r [Arguments],
    new: &[Arguments],
    change: &Change<'_>,
) -> io::Result<Option<&'r str>> {
    if new.len() >= old.len() || new.iter().any(|it| it.is_whole_workspace || it.names_packages) {
        return Ok(None);
    }
    for manifest in old.iter().filter_map(|it| it.manifest.as_deref()) {
        if !new.iter().any(|it| it.manifest.as_deref() == Some(manifest))
            && change.exists(Side::After, manifest)?
        {
            return Ok(Some(manifest));
        }
    }
    Ok(None)
}

/// How the runs `new` leave out what the runs `old` covered, if they do. All have one language.
pub(super) fn narrowing(
    directory: &str,
    old: &[&Arguments],
    new: &[&Arguments],
    files: &mut TestFiles<'_>,
) -> io::Result<Option<String>> {
    let (Some(first), false) = (new.first(), old.is_empty()) else { return Ok(None) };
    let is_new = |filter: &&String| !old.iter().any(|it| it.filters.contains(filter));
    let is_each_filtered = new.iter().all(|it| it.filters.iter().any(|filter| is_new(&filter)));
    if let Some(filter) =
        first.filters.iter().find(is_new).filter(|_| is_each_filtered && new.len() <= old.len())
        && !files.lack_mark(filter)?
    {
        return Ok(Some(format!("now runs with `{filter}`")));
    }
    let has_lost_workspace =
        old.iter().any(|it| it.is_whole_workspace) && !new.iter().any(|it| it.is_whole_workspace);
    let now_names_packages =
        !old.iter().all(|it| it.names_packages) && new.iter().all(|it| it.names_packages);
    if has_lost_workspace || now_names_packages {
        return Ok(Some("no longer runs the whole workspace".to_owned()));
    }
    // A glob, or Mocha's own file of settings, may have taken the place of the flag.
    let goes_deep = |run: &&Arguments| {
        run.is_recursive || run.selection.included.iter().any(|it| it.contains('*'))
    };
    let has_new_settings = files.change.paths.iter().any(|it| it.contains("mocha"));
    if old.iter().any(|it| it.is_recursive) && !new.iter().any(goes_deep) && !has_new_settings {
        return Ok(Some("no longer has `--recursive`".to_owned()));
    }
    let selections =
        |runs: &[&Arguments]| -> Vec<_> { runs.iter().map(|it| it.selection.clone()).collect() };
    let dropped =
        files.dropped(directory, first.runner.language, &selections(old), &selections(new))?;
    Ok(dropped.map(|path| format!("no longer selects {path}")))
}
