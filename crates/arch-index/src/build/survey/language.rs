//! Which files are source code, and in what language.

use arm_core::RepoPath;

/// A programming or schema language, by the name that `ecosystem.languages` gives it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Language(&'static str);

impl Language {
    /// The language of a source file. `None` for prose, data, markup and media.
    pub(crate) fn of(file: &RepoPath) -> Option<Self> {
        let declarative = || match file.extension()? {
            "sql" => Some("sql"),
            "proto" => Some("protobuf"),
            "graphql" | "gql" => Some("graphql"),
            "erb" | "haml" | "twig" | "ejs" | "cshtml" | "razor" | "heex" => Some("template"),
            _ => None,
        };
        arch_imports::language_name(file).or_else(declarative).map(Self)
    }

    pub(crate) fn name(self) -> &'static str {
        self.0
    }

    /// Whether it describes data or pages, where the others describe behaviour.
    pub(crate) fn is_declarative(self) -> bool {
        matches!(self.0, "sql" | "protobuf" | "graphql" | "template")
    }

    /// Whether the files of a directory see each other with no import, and so cannot be parted.
    pub(crate) fn is_go(self) -> bool {
        self.0 == "go"
    }

    /// Whether its code can name what `other` defines. A template is filled by any language.
    pub(crate) fn can_name(self, other: Self) -> bool {
        self.family() == other.family() || self.0 == "template"
    }

    /// One name for languages whose files call each other directly.
    pub(crate) fn family(self) -> &'static str {
        match self.0 {
            "typescript" | "coffeescript" => "javascript",
            "kotlin" | "scala" | "groovy" => "java",
            "c++" | "objective-c" | "assembly" => "c",
            "cython" => "python",
            other => other,
        }
    }
}

/// Whether the file draws part of a web interface.
pub(crate) fn is_view(file: &RepoPath) -> bool {
    matches!(file.extension(), Some("tsx" | "jsx" | "vue" | "svelte" | "astro" | "razor"))
}
