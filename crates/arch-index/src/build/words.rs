//! What the names of directories and packages usually mean.

/// Names of directories that only hold the modules.
const CONTAINERS: &str = "src source sources lib libs main java kotlin scala pkg internal \
    packages crates apps modules projects";

/// Names of code that serves everything else and has no function of its own.
const HELPERS: &str = "util utils utility utilities helper helpers common commons shared misc \
    support stdx types typing typings constants consts error errors exception exceptions compat log logs \
    logger logging version prelude macros testing mock mocks i18n locale locales";

/// Names that say only "the main part".
const GENERIC: &str = "core app application base main lib src source internal pkg index init";

/// Files that stand for their directory.
const HEADS: &str = "lib mod main __init__ __main__ index doc package-info";

/// Names of directories whose many entries are all of one kind, and so make one component.
const COLLECTIONS: &str = "cmd commands subcommands plugins extensions addons contrib driver \
    drivers adapters backends providers integrations connectors rules formatters lexers \
    languages handlers controllers routes models migrations components pages";

const COMMAND_LINE: &str = "cli cmd cmdline command commands bin args flags";

/// A concern that many systems have.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Theme {
    /// A title for several modules that share it.
    pub(crate) title: &'static str,
    /// What such code does, for want of the repository's own words.
    pub(crate) purpose: &'static str,
    names: &'static str,
}

const THEMES: &[Theme] = &[
    Theme {
        title: "Data Layer",
        purpose: "Defines, stores and queries the data",
        names: "db database store storage model models orm repository repositories dao entity \
            entities persistence migration migrations crud sql queries alembic prisma",
    },
    Theme {
        title: "HTTP Layer",
        purpose: "Handles requests and responses",
        names: "http route routes router routers routing controllers views urls \
            middleware middlewares endpoints",
    },
    Theme {
        title: "Application Server",
        purpose: "Runs the server side of the application",
        names: "server backend",
    },
    Theme {
        title: "User Interface",
        purpose: "Draws the user interface",
        names: "ui gui frontend components pages layouts widgets screens",
    },
    Theme {
        title: "Terminal Interface",
        purpose: "Reads from and draws on the terminal",
        names: "tui term terminal iostreams prompt prompter pager paging",
    },
    Theme {
        title: "Command-Line Interface",
        purpose: "Reads the command line and runs what it asks for",
        names: COMMAND_LINE,
    },
    Theme {
        title: "Authentication Layer",
        purpose: "Establishes who the user is and what they may do",
        names: "auth authn authz authentication authflow oauth login keyring idp permissions",
    },
    Theme {
        title: "Configuration Layer",
        purpose: "Loads and holds the settings",
        names: "config conf configuration settings",
    },
    Theme {
        title: "Syntax Parser",
        purpose: "Turns text into a syntax tree",
        names: "parser parse parsing lexer ast tokenizer grammar",
    },
    Theme {
        title: "Output Renderer",
        purpose: "Renders the output",
        names: "render renderer rendering printer output formatter template templates templating",
    },
    Theme {
        title: "Background Jobs",
        purpose: "Runs work in the background",
        names: "job jobs tasks worker workers queue scheduler cron",
    },
    Theme {
        title: "Notification Service",
        purpose: "Sends messages to users and other systems",
        names: "email emails mail mailer mailers notify notification notifications webhook webhooks",
    },
    Theme {
        title: "Extensions",
        purpose: "Adds optional features",
        names: "plugin plugins extension extensions addons contrib",
    },
];

/// The lower-case words of a name in any style: `HTTPServer`, `http_server` or `http-server`.
pub(crate) fn split(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let mut words = vec![String::new()];
    for (at, &letter) in letters.iter().enumerate() {
        let before = at.checked_sub(1).map(|before| letters[before]);
        let starts_word = letter.is_uppercase()
            && (before.is_some_and(char::is_lowercase)
                || letters.get(at + 1).is_some_and(|next| next.is_lowercase()));
        if starts_word || !letter.is_alphanumeric() {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| letter.is_alphanumeric()) {
            word.extend(letter.to_lowercase());
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// A name without its case and punctuation, for comparing it with one in another style.
pub(crate) fn fold(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The word without a plural `s`.
pub(crate) fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|stem| stem.len() > 2 && !stem.ends_with('s')).unwrap_or(word)
}

/// Whether `word` is in the space-separated `list`, in any case.
pub(crate) fn is_among(word: &str, list: &str) -> bool {
    list.as_bytes()
        .split(|&byte| byte == b' ')
        .any(|entry| entry.eq_ignore_ascii_case(word.as_bytes()))
}

pub(crate) fn is_container(name: &str) -> bool {
    is_among(name, CONTAINERS)
}

pub(crate) fn is_head(stem: &str) -> bool {
    is_among(stem, HEADS)
}

/// Whether the words, if there are any, say nothing of what the code does.
pub(crate) fn are_generic(words: &[String]) -> bool {
    words.iter().all(|word| is_among(word, GENERIC))
}

pub(crate) fn is_collection(name: &str) -> bool {
    is_among(name, COLLECTIONS)
}

/// Whether the words say nothing but "helpers", as `shared-utils` does and `lsp-types` does not.
pub(crate) fn are_helpers(words: &[String]) -> bool {
    let is_compound = |word: &str| {
        word.len() > 5 && ["util", "helper", "mock"].iter().any(|it| singular(word).ends_with(it))
    };
    !words.is_empty() && words.iter().all(|word| is_among(word, HELPERS) || is_compound(word))
}

pub(crate) fn is_command_line(words: &[String]) -> bool {
    theme(words).is_some_and(|theme| theme.names == COMMAND_LINE)
}

/// The concern that a name of one word points to.
pub(crate) fn theme(words: &[String]) -> Option<&'static Theme> {
    let [word] = words else { return None };
    THEMES.iter().find(|theme| is_among(word, theme.names))
}

/// `a`, `a and b`, `a, b and c`, or past `limit` items `a, b and 3 more`.
pub(crate) fn list(items: &[impl AsRef<str>], limit: usize) -> String {
    let limit = if items.len() == limit + 1 { items.len() } else { limit };
    let mut shown: Vec<_> = items.iter().take(limit).map(|item| item.as_ref().to_owned()).collect();
    if items.len() > limit {
        shown.push(format!("{} more", items.len() - limit));
    }
    match shown.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => shown.concat(),
    }
}

/// The items with their weights, the heaviest first. Equals keep their order.
pub(crate) fn ranked<T>(weighted: impl IntoIterator<Item = (T, u64)>) -> Vec<(T, u64)> {
    let mut ranked: Vec<_> = weighted.into_iter().collect();
    ranked.sort_by_key(|&(_, weight)| std::cmp::Reverse(weight));
    ranked
}

/// `1 file`, `2 files`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_style_of_name_has_the_same_words() {
        for name in ["HTTPServer", "http_server", "http-server", "httpServer", "__http.server"] {
            assert_eq!(split(name), ["http", "server"], "{name}");
        }
    }

    #[test]
    fn a_long_list_is_cut() {
        assert_eq!(list(&["a"], 2), "a");
        assert_eq!(list(&["a", "b", "c"], 3), "a, b and c");
        assert_eq!(list(&["a", "b", "c", "d"], 2), "a, b and 2 more");
    }
}
