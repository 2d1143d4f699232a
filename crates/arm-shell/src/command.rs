//! One simple command.

use std::fmt;

use crate::programs::Role;

/// A program with its arguments, without wrappers such as `env`, `timeout` or `nice` in front.
///
/// Quotes are removed. Expansions such as `$HOME` stay as they are written.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Command {
    pub(crate) words: Vec<String>,
    /// Each `NAME=value` in front of it.
    pub(crate) assignments: Vec<String>,
    /// The files that its output is redirected to.
    pub(crate) outputs: Vec<String>,
    /// The file or text that its input is redirected from.
    pub(crate) input: Option<String>,
    pub(crate) role: Role,
    /// Whether `exec` is in front, so that nothing runs after it.
    pub(crate) replaces_shell: bool,
    /// Whether it is meant to fail, as in `! grep TODO`.
    pub(crate) is_negated: bool,
    /// Whether it reads from a pipe.
    pub(crate) is_filter: bool,
    /// Whether it runs under `activity-index run`, which logs its status.
    pub(crate) is_recorded: bool,
}

impl Command {
    /// The program's name, without its directory.
    pub fn program(&self) -> &str {
        self.words.first().map_or("", |path| file_name(path))
    }

    /// The arguments after the program.
    pub fn args(&self) -> &[String] {
        self.words.get(1..).unwrap_or_default()
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let redirects = self.outputs.iter().filter(|_| self.role < Role::Preparation);
        let redirects = redirects.flat_map(|path| [">", path]);
        f.pad(&self.words.iter().map(String::as_str).chain(redirects).collect::<Vec<_>>().join(" "))
    }
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The name and value in `NAME=value`.
pub(crate) fn assignment(word: &str) -> Option<(&str, &str)> {
    word.split_once('=').filter(|(name, _)| {
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    })
}
