//! The remarks in a drawing of the directory tree.
//!
//! ```text
//! src/
//! ├── api/          # Takes orders
//! │   └── auth.py   # Checks tokens
//! ```

use super::{markdown, prose};

/// What the lines of a drawing are indented with.
const BRANCHES: &[char] = &[' ', '\u{a0}', '│', '├', '└', '─'];

/// Each path in the code blocks of a `guide` that has a remark.
pub(super) fn entries(guide: &str) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for block in markdown::code_blocks(guide) {
        // The directories above the line, each with its indentation.
        let mut above: Vec<(usize, &str)> = Vec::new();
        for line in block.lines() {
            let entry = line.trim_start_matches(BRANCHES);
            let (name, rest) = entry.split_once(' ').unwrap_or((entry, ""));
            if name.is_empty() || name.starts_with('#') {
                continue;
            }
            let indentation = line.chars().count() - entry.chars().count();
            above.retain(|&(outer, _)| outer < indentation);
            above.push((indentation, name.trim_matches('/')));
            let names = above.iter().map(|&(_, name)| name).filter(|it| !matches!(*it, "" | "."));
            let path = Vec::from_iter(names).join("/");
            found.extend(remark(rest).map(|sentence| (path, sentence)));
        }
    }
    found
}

/// What follows a name, if a comment mark, a dash or a gap sets it off.
fn remark(rest: &str) -> Option<String> {
    let remark = rest.trim_start_matches([' ', '#', '-', '–', '—', '←', '/']);
    prose::sentence(remark).filter(|_| remark.len() < rest.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_remark_is_about_the_path_that_the_indentation_gives() {
        let guide = "api/  # No tree\n```\nsrc/\n├── api/   # Takes orders\n│   └── auth.py  Checks \
                     tokens\n└── db/\nmake all things\n```";
        let expected = [("src/api", "Takes orders."), ("src/api/auth.py", "Checks tokens.")];
        assert_eq!(entries(guide), expected.map(|(path, it)| (path.to_owned(), it.to_owned())));
    }
}
