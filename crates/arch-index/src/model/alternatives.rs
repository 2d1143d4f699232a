//! The alternatives of a glob: `src/{a,b}/*` is `src/a/*` or `src/b/*`.

/// A glob with more is left whole.
const MOST_ALTERNATIVES: usize = 256;

pub(crate) fn split(glob: &str) -> Vec<String> {
    let (mut done, mut pending) = (Vec::new(), vec![glob.to_owned()]);
    while let Some(text) = pending.pop() {
        let marks = first_braces(&text);
        let Some((&open, &close)) = marks.first().zip(marks.last()) else {
            done.push(text);
            continue;
        };
        for ends in marks.windows(2).rev() {
            pending.push([&text[..open], &text[ends[0] + 1..ends[1]], &text[close + 1..]].concat());
        }
        if done.len() + pending.len() > MOST_ALTERNATIVES {
            return vec![glob.to_owned()];
        }
    }
    done
}

/// The places of the first `{`, of its commas and of its `}`. None if there is no such pair.
fn first_braces(glob: &str) -> Vec<usize> {
    let (mut marks, mut depth, mut is_in_class) = (Vec::new(), 0, false);
    let mut letters = glob.char_indices();
    while let Some((at, letter)) = letters.next() {
        match letter {
            ']' if is_in_class => is_in_class = false,
            _ if is_in_class => {}
            '[' => is_in_class = true,
            '\\' => drop(letters.next()),
            '{' => {
                marks.extend((depth == 0).then_some(at));
                depth += 1;
            }
            ',' if depth == 1 => marks.push(at),
            '}' if depth == 1 => return [marks, vec![at]].concat(),
            '}' if depth > 1 => depth -= 1,
            _ => {}
        }
    }
    Vec::new()
}

/// One glob for all of `globs`. The names that they start or end with alike stay outside the braces,
/// since a final `*` has a meaning in rules.
pub(crate) fn join(globs: &[String]) -> String {
    let mut paths: Vec<&str> = globs.iter().map(|it| it.trim_start_matches("./")).collect();
    if let [only] = globs {
        return only.clone();
    }
    let (mut before, mut after) = (String::new(), String::new());
    while let Some((name, _)) = paths.first().and_then(|it| it.split_once('/'))
        && let Some(rests) = each(&paths, |it| it.strip_prefix(name)?.strip_prefix('/'))
    {
        (before, paths) = (format!("{before}{name}/"), rests);
    }
    while let Some((_, name)) = paths.first().and_then(|it| it.rsplit_once('/'))
        && let Some(rests) = each(&paths, |it| it.strip_suffix(name)?.strip_suffix('/'))
    {
        (after, paths) = (format!("/{name}{after}"), rests);
    }
    format!("{before}{{{}}}{after}", paths.join(","))
}

/// What `cut` leaves of each path, if it leaves something of all.
fn each<'p>(paths: &[&'p str], cut: impl Fn(&'p str) -> Option<&'p str>) -> Option<Vec<&'p str>> {
    paths.iter().map(|path| cut(path).filter(|it| !it.is_empty())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alternatives_are_split_and_joined_again() {
        let parts = split("src/{a,b/{c,d}}/*");
        assert_eq!(parts, ["src/a/*", "src/b/c/*", "src/b/d/*"]);
        assert_eq!(join(&parts), "src/{a,b/c,b/d}/*");
        assert_eq!(split(r"a[{]b,c\}"), [r"a[{]b,c\}"]);
        assert_eq!(split(&"{a,b}".repeat(20)).len(), 1);
    }
}
