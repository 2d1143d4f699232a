//! Reads a file of settings, in whatever format, as a flat list of keys and values.

use rustc_hash::FxHashMap;

use crate::{
    paths::{self, Language},
    syntax::{self, Field, Kind, Node, excerpt, links},
};

/// The keys whose value is a list in the lines below.
const YAML_PATTERNS: &[&str] = &["ignore", "spec", "exclude"];
const YAML_SCRIPTS: &[&str] = &["script", "cmds"];

#[derive(Debug, Clone, Default)]
pub(super) struct Entry {
    /// The tables, objects or elements around it, with a space before each.
    pub(super) section: String,
    pub(super) key: String,
    /// The items of a list, or the lines of a text.
    pub(super) values: Vec<String>,
    pub(super) line: u32,
}

pub(super) fn read(path: &str, text: &str) -> Vec<Entry> {
    match (paths::language(path), paths::extension(path)) {
        (Some(language), _) => from_code(language, path, text),
        // JSON is a JavaScript expression.
        (_, "json" | "jsonc") => from_code(Language::JavaScript, path, &format!("({text}\n)")),
        (_, "xml") => from_xml(text),
        // Maven's file of arguments.
        (_, "config") => vec![Entry {
            values: text.lines().map(str::to_owned).collect(),
            line: 1,
            ..Entry::default()
        }],
        _ => from_lines(text),
    }
}

fn from_code(language: Language, path: &str, text: &str) -> Vec<Entry> {
    let mut entries = Vec::new();
    if let Some(file) = syntax::parse(language, path, text) {
        collect(&file.root, "", &mut entries);
    }
    entries
}

fn collect<'a>(node: &'a Node<'a>, section: &str, entries: &mut Vec<Entry>) {
    if let (Kind::If, [condition, branches @ ..]) = (node.kind, &node.children[..]) {
        let section = format!("{section} if {}", excerpt(condition.text));
        return branches.iter().for_each(|branch| collect(branch, &section, entries));
    }
    let Some((key, value)) = node.pair().or_else(|| assigned(node)) else {
        return node.children.iter().for_each(|child| collect(child, section, entries));
    };
    let items =
        if value.kind == Kind::List { &value.children[..] } else { std::slice::from_ref(value) };
    let values = items
        .iter()
        .filter(|it| it.kind == Kind::Literal)
        .map(|it| it.unquoted().replace("\\\"", "\""));
    entries.push(Entry {
        section: section.to_owned(),
        key: key.to_owned(),
        values: values.collect(),
        line: node.line,
    });
    collect(value, &format!("{section} {key}"), entries);
}

/// `key = value`, `key += value`, `key.append(value)`
fn assigned<'a>(node: &'a Node<'a>) -> Option<(&'a str, &'a Node<'a>)> {
    match &links(node)[..] {
        [list, method] if ["append", "extend", "push"].contains(&method.name) => {
            Some((list.name, method.arguments().first()?))
        }
        _ if node.kind == Kind::Assign || node.kind == Kind::Other => {
            node.name().zip(node.child(Field::Value))
        }
        _ => None,
    }
}

/// An element is known by its name, and a Maven plugin by its `artifactId` too.
fn from_xml(text: &str) -> Vec<Entry> {
    const DEEPEST: usize = 12;
    let Ok(document) = roxmltree::Document::parse(text) else { return Vec::new() };
    let (mut entries, mut line, mut counted) = (Vec::new(), 1, 0);
    for element in
        document.descendants().filter(|it| it.is_element() && it.first_element_child().is_none())
    {
        let mut section = String::new();
        for parent in element.ancestors().skip(1).take(DEEPEST) {
            let plugin = parent.children().take(DEEPEST).find(|it| it.has_tag_name("artifactId"));
            section = format!(
                " {} {}{section}",
                parent.tag_name().name(),
                plugin.and_then(|it| it.text()).unwrap_or_default()
            );
        }
        line += text.get(counted..element.range().start).unwrap_or_default().matches('\n').count()
            as u32;
        counted = element.range().start;
        // TestNG has `<exclude name="totals"/>`.
        let text = element.text().or(element.attribute("name"));
        let values = vec![text.unwrap_or_default().trim().to_owned()];
        entries.push(Entry { section, key: element.tag_name().name().to_owned(), values, line });
    }
    with_properties_put_in(entries)
}

/// Maven's `${slow}` stands for the text of `<slow>` in `<properties>`.
fn with_properties_put_in(mut entries: Vec<Entry>) -> Vec<Entry> {
    let properties: FxHashMap<_, _> = entries
        .iter()
        .filter(|it| {
            it.section.trim_end().ends_with(" properties") && !it.section.contains("profile")
        })
        .map(|it| (format!("${{{}}}", it.key), it.values.clone()))
        .collect();
    for entry in &mut entries {
        if let Some(values) = entry.values.first().and_then(|it| properties.get(it)) {
            entry.values.clone_from(values);
        }
    }
    entries
}

/// TOML, INI, YAML and Gradle agree enough: a key starts a line, `[name]` or `name {` starts a
/// section, and lines that are indented further go on with a value.
fn from_lines(text: &str) -> Vec<Entry> {
    let (mut entries, mut sections) = (Vec::<Entry>::new(), Vec::new());
    let mut value_indent = None;
    for (at, line) in text.lines().enumerate() {
        let content = line.trim();
        let indent = indent_of(line);
        if content.is_empty() || content.starts_with(['#', ';']) || content.starts_with("//") {
            continue;
        }
        if let Some(entry) =
            entries.last_mut().filter(|_| value_indent.is_some_and(|it| indent > it))
        {
            // The dashes of a script tell its steps apart, and those of patterns would be patterns.
            let is_list = YAML_PATTERNS.contains(&entry.key.as_str());
            entry
                .values
                .extend(items(content.strip_prefix("- ").filter(|_| is_list).unwrap_or(content)));
            continue;
        }
        value_indent = None;
        if content.starts_with('[') && content.ends_with(']') {
            sections = vec![content.trim_matches(['[', ']'])];
        } else if let Some(name) = content.strip_suffix('{') {
            // `} else {` ends one section, and starts another under the same condition.
            if !name.starts_with('}') {
                sections.push(name);
            }
        } else if content.starts_with('}') {
            sections.pop();
        } else {
            let mut content = content.trim_start_matches(['-', ' ']);
            let mut around = Vec::from_iter(sections.iter().copied().rev().take(4));
            // Gradle's `filter { excludeTestsMatching "*Cart*" }` is a section on one line.
            while let Some((name, inside)) = block_on_one_line(content) {
                around.insert(0, name);
                content = inside;
            }
            let (key, value) = content.split_once(['=', ':', ' ', '(']).unwrap_or((content, ""));
            let values = items(value.trim_start_matches([' ', '=', '+']));
            // In YAML, a key with no value may open a mapping, whose keys are entries of their own.
            let opens_mapping = content.ends_with(':')
                && !YAML_PATTERNS.contains(&key)
                && !YAML_SCRIPTS.contains(&key);
            value_indent = (!opens_mapping).then_some(indent);
            let section = around.iter().map(|name| format!(" {name}")).collect();
            entries.push(Entry {
                section,
                key: key.trim_matches('"').to_owned(),
                values,
                line: at as u32 + 1,
            });
        }
    }
    entries
}

/// The name and content of `name { key value }`. In `onlyIf { false }`, the braces are the value.
fn block_on_one_line(line: &str) -> Option<(&str, &str)> {
    let (name, inside) = line.strip_suffix('}')?.split_once(" {")?;
    let inside = inside.trim();
    (name.chars().all(char::is_alphanumeric) && inside.contains([' ', '(']) && name != "onlyIf")
        .then_some((name, inside))
}

/// The column of a line's key. The dash of an item in YAML counts as a space.
pub(super) fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t', '-']).len()
}

/// The quoted strings of a value that starts as a string or a list does, and else the whole.
fn items(value: &str) -> Vec<String> {
    let mut rest = value.trim().trim_start_matches(['[', ' ']);
    if !rest.starts_with(['"', '\'']) {
        let is_punctuation = ["", "]", "|", ">", ">-", "|-"].contains(&rest);
        return if is_punctuation { Vec::new() } else { vec![rest.to_owned()] };
    }
    let mut items = Vec::new();
    while let Some(quote) = rest.chars().next().filter(|it| ['"', '\''].contains(it)) {
        let end = rest[1..]
            .match_indices(quote)
            .map(|(at, _)| at + 1)
            .find(|&at| !rest[..at].ends_with('\\'));
        let Some(end) = end else { break };
        items.extend((end > 1).then(|| rest[1..end].replace("\\\"", "\"")));
        rest = rest[end + 1..].trim_start_matches([',', ' ']);
    }
    items
}
