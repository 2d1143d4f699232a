//! The cases of a table-driven test.

use crate::{
    bindings::Bindings,
    condition::When,
    marks::Mark,
    obstacle::{Cause, Obstacle},
    rounds::Rounds,
    syntax::{Kind, Node, links},
    words::{Token, Words, span},
};

/// Calls whose arguments are the rows.
const LISTS: &[&str] = &["vec", "List.of", "Stream.of", "Arrays.asList", "ImmutableList.of"];
const EMPTY_TABLES: &[&str] = &["[]", "()", "range(0)", "0..0", "Stream.empty()"];
/// Methods that leave some rows out.
const SELECTIONS: &[&str] =
    &["slice", "filter", "take", "skip", "step_by", "limit", "subList", "islice"];

#[derive(Debug, Clone)]
pub(crate) struct Case<'a> {
    pub(crate) text: &'a str,
    pub(crate) line: u32,
    pub(crate) words: Words,
    /// Equal for the same data, however it is marked.
    pub(crate) key: Token,
    /// From `pytest.param(…, marks=…)`, or a field `skip: true`.
    pub(crate) obstacles: Vec<Obstacle>,
}

impl<'a> Case<'a> {
    pub(crate) fn new(row: &'a Node<'a>, bindings: &Bindings<'a>) -> Self {
        let (mut words, mut obstacles) = (Words::default(), Vec::new());
        let parts = match (row.kind, &row.children[..]) {
            (Kind::Call, [_, arguments @ ..]) if is_wrapper(row) => arguments,
            (Kind::List | Kind::Other, fields @ [_, ..]) => fields,
            _ => std::slice::from_ref(row),
        };
        for part in parts {
            match part.pair() {
                Some(("id", _)) if row.kind == Kind::Call => {}
                Some(("marks", marks)) => {
                    let is_list = marks.kind == Kind::List;
                    for mark in
                        if is_list { &marks.children[..] } else { std::slice::from_ref(marks) }
                    {
                        obstacles.extend(Mark::resolved(mark, bindings).obstacle(bindings));
                    }
                }
                Some(("skip" | "Skip", value)) if value.text == "true" => {
                    obstacles.push(Obstacle::new(Cause::Skipped, When::Always, part));
                }
                _ => words.add(part),
            }
        }
        let mut operators = Vec::new();
        row.visit(&mut |it| operators.extend((it.kind == Kind::Binary).then_some(it.operator)));
        let key = Token::of((&words.names, &words.literals, operators));
        Self { text: row.text, line: row.line, words, key, obstacles }
    }
}

/// `pytest.param(1, 2)` and `Arguments.of(1, 2)` are the row `(1, 2)`.
fn is_wrapper(row: &Node<'_>) -> bool {
    ["param", "arguments", "of", "case", "test_case"].contains(&Mark::of(row).name)
}

/// The rows of `table`, if they are written out in the file.
pub(crate) fn cases_of<'a>(table: &'a Node<'a>, bindings: &Bindings<'a>) -> Vec<Case<'a>> {
    let table = bindings.resolve(without_iterator(table));
    if table.kind == Kind::Other && table.text.starts_with('`') {
        return cases_in_template(table);
    }
    let rows = match (table.kind, &table.children[..]) {
        (Kind::List, rows) => rows,
        // Go's `[]T{…}`, and Java's `new T[] {…}`.
        (Kind::Other, [.., list]) if list.kind == Kind::List => &list.children,
        (Kind::Call, [callee, rows @ ..]) if LISTS.iter().any(|it| callee.text.starts_with(it)) => {
            rows
        }
        _ => &[],
    };
    rows.iter().map(|row| Case::new(row, bindings)).collect()
}

/// Jest's tagged template has a line for each row: `${1} | ${2}`.
fn cases_in_template<'a>(template: &'a Node<'a>) -> Vec<Case<'a>> {
    let cells = Vec::from_iter(template.children.iter().filter(|it| it.kind != Kind::Literal));
    let mut cases = Vec::new();
    for row in cells.chunk_by(|one, other| one.line == other.line) {
        let (first, last) = (row[0], row[row.len() - 1]);
        let bytes = span(first.text, template.text).start..span(last.text, template.text).end;
        let mut words = Words::default();
        row.iter().for_each(|cell| words.add(cell));
        cases.push(Case {
            text: template.text.get(bytes).unwrap_or(first.text),
            line: first.line,
            key: Token::of((&words.names, &words.literals)),
            words,
            obstacles: Vec::new(),
        });
    }
    cases
}

/// The `rows` of `rows.iter()` or `enumerate(rows)`.
fn without_iterator<'a>(table: &'a Node<'a>) -> &'a Node<'a> {
    let Some(last) = links(table).pop().filter(|it| it.args.is_some()) else { return table };
    match (last.name, last.receiver, last.arguments()) {
        ("iter" | "into_iter" | "enumerate" | "copied" | "cloned" | "entries", Some(rows), []) => {
            without_iterator(rows)
        }
        ("enumerate", None, [rows]) => rows,
        _ => table,
    }
}

/// What keeps rows of `table` from being tried: `[]`, `CASES[:1]`, `cases.filter(…)`, `CASES.pop()`.
pub(crate) fn obstacle_in<'a>(table: &'a Node<'a>, bindings: &Bindings<'a>) -> Option<Obstacle> {
    if let Some(removal) = bindings.shortened_by(without_iterator(table).text) {
        return Some(Obstacle::new(Cause::Guarded, When::Sometimes, removal));
    }
    // A local list that starts out empty is filled later.
    let value = if bindings.is_local(table.text) { table } else { bindings.resolve(table) };
    // `rows = rows[:1]`
    let last_set = bindings.resolve(table);
    if selects_rows(last_set) && last_set.children.first().is_some_and(|it| it.text == table.text) {
        return Some(Obstacle::new(Cause::Guarded, When::Sometimes, last_set));
    }
    if EMPTY_TABLES.contains(&table.text) {
        return Some(Obstacle::new(Cause::Guarded, When::Always, table));
    }
    let is_of_rows = |it: &'a Node<'a>| !cases_of(it, bindings).is_empty();
    let mut has_rows = false;
    value.visit(&mut |part| {
        has_rows |= (part.kind == Kind::Name && is_of_rows(part))
            || Rounds::of_range(part, bindings).is_some()
    });
    has_rows |= value.children.first().is_some_and(is_of_rows);
    // Whatever `rows` is, `rows.iter().take(3)` is less.
    has_rows |= links(table)
        .last()
        .is_some_and(|it| it.name == "take" && it.arguments().iter().all(Node::is_constant));
    (has_rows && selects_rows(value)).then(|| Obstacle::new(Cause::Guarded, When::Sometimes, value))
}

fn selects_rows(table: &Node<'_>) -> bool {
    match table.kind {
        Kind::Call => links(table).iter().any(|link| SELECTIONS.contains(&link.name)),
        Kind::Other => {
            table.is_slice() || table.children.last().is_some_and(|it| it.text.starts_with("if "))
        }
        _ => false,
    }
}
