//! `INDEX.md`.

use std::collections::{BTreeMap, BTreeSet};

use arm_core::{escape, words};

use super::{
    SVG_FILE, c4,
    diagram::{Direction, Edge},
    mermaid,
};
use crate::{
    Component, Id, Index, Part, PartRef, PartTree, PathKind, Rule, SCOPE_LIMIT, Source, Tier,
    part_edges::PartEdges,
};

/// A longer list makes the table unreadable, and `index.json` has it whole.
const PATHS_PER_CELL: usize = 12;

const PARTS_LEGEND: &str = "\
A dot marks a part inside the one above it. \"Uses\" names the parts beside it that it may import.\n";

const FOOTER: &str = "\
This page is derived from [`index.json`](index.json). After a change to the code, run \
`arch-index drift --apply`. To change the wording or grouping, use `arch-index edit`, or edit the JSON \
and run `arch-index build --from .arch/index.json`.\n";

/// The index as a Markdown page: its pin, picture, components and connections.
pub fn markdown(index: &Index) -> String {
    let source = escape::markdown_fence("mermaid", &mermaid(index));
    // As text, because GitHub would draw it, and badly.
    let source = format!(
        "{source}\nIn C4 form, with every connection:\n\n{}",
        escape::markdown_fence("text", &c4(index))
    );
    let notes = index.notes.as_deref().unwrap_or_default().replace(SCOPE_LIMIT, "");
    let sections = [
        Some(format!("# Architecture index\n\n{}\n\n> {SCOPE_LIMIT}\n", provenance(index))),
        Some(format!("![The components and their connections]({SVG_FILE})\n")),
        Some(format!("## Components\n\n{}", components(index))),
        Some(format!("## Connections\n\n{}", connections(index))),
        parts(index),
        rules(index),
        ignored(index),
        unread_languages(index),
        (!notes.trim().is_empty()).then(|| format!("## Notes\n\n{}\n", escape::markdown(&notes))),
        Some(format!("<details>\n<summary>Mermaid source</summary>\n\n{source}\n</details>\n")),
        Some(FOOTER.to_owned()),
    ];
    sections.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn provenance(index: &Index) -> String {
    let pin =
        index.pinned_commit.as_ref().map_or("nothing yet".to_owned(), |pin| format!("`{pin}`"));
    let time =
        index.generated_at.as_deref().map(|time| format!(" on {}", escape::markdown_code(time)));
    let source = match index.source {
        Source::GsdCodebaseMap => "the map in `.planning/codebase/`",
        Source::Gitnexus => "a GitNexus index",
        Source::Crawl => "the repository itself",
        Source::Fixture => "test data",
    };
    let behind = index.ecosystem.source_commits_behind.filter(|&commits| commits > 0);
    format!(
        "**Pinned at:** {pin}{} · **Source:** `{}`, {source}{}",
        time.unwrap_or_default(),
        index.source,
        behind.map(|commits| format!(" (commits behind: {commits})")).unwrap_or_default(),
    )
}

fn components(index: &Index) -> String {
    let rows = index.components.iter().map(|component| {
        let id = escape::markdown_code_cell(&component.id);
        [
            format!("**{}**<br>{id}", escape::markdown(&component.title)),
            escape::markdown(&component.purpose),
            paths(component.primary()),
            component.shared().map(paths).unwrap_or_default(),
        ]
    });
    table(["Component", "Purpose", "Primary paths", "Shared paths"], &rows.collect::<Vec<_>>())
}

fn paths(tier: &Tier) -> String {
    let paths = tier.claims().map(|(kind, path)| {
        let slash = if kind == PathKind::Directory { "/" } else { "" };
        escape::markdown_code_cell(&format!("{path}{slash}"))
    });
    words::first_lines(paths, PATHS_PER_CELL).join("<br>")
}

fn connections(index: &Index) -> String {
    let rows = Edge::all(index).into_iter().map(|edge| {
        let [from, to] = edge.ends(index).map(|end: &Component| escape::markdown(&end.title));
        let arrow = match edge.direction {
            Direction::OneWay => "→",
            Direction::BothWays => "↔",
            Direction::Unstated => "—",
        };
        let text = |texts| escape::markdown(&edge.text(index, texts).unwrap_or_default());
        let (label, evidence) = (text(&index.connection_labels), text(&index.connection_evidence));
        let caveat = edge.caveat(index).map(|it| format!(" ({it})")).unwrap_or_default();
        [format!("{from} {arrow} {to}{caveat}"), label, evidence]
    });
    table(["Connection", "What passes", "Evidence"], &rows.collect::<Vec<_>>())
}

/// A table for each component with parts, and one for shared code.
fn parts(index: &Index) -> Option<String> {
    let tree = PartTree::new(index);
    let mut uses: BTreeMap<PartRef, BTreeSet<&Id>> = BTreeMap::new();
    for (from, to) in PartEdges::new(index, &tree).between_siblings() {
        uses.entry(from).or_default().insert(&tree.get(to).id);
    }
    let mut text = format!("## Parts\n\n{PARTS_LEGEND}");
    if index.strict {
        text += "The index is strict: any new edge between parts is a violation.\n";
    }
    let groups = index.components.iter().map(|it| (it.title.as_str(), &it.parts));
    for (title, parts) in
        groups.chain([("Shared code", &index.parts)]).filter(|(_, it)| !it.is_empty())
    {
        let places =
            parts.iter().flat_map(Part::and_descendants).filter_map(|part| tree.find(&part.id));
        let rows = places.map(|place| {
            let part = tree.get(place);
            let indent = "· ".repeat(tree.lineage(place).len() - 1);
            [
                format!("{indent}{}", escape::markdown_code_cell(&part.id)),
                escape::markdown(&part.purpose),
                code_list(&part.paths),
                code_list(uses.get(&place).into_iter().flatten()),
            ]
        });
        let table = table(["Part", "Purpose", "Paths", "Uses"], &rows.collect::<Vec<_>>());
        text += &format!("\n### {}\n\n{table}", escape::markdown(title));
    }
    index.has_parts().then_some(text)
}

fn code_list(items: impl IntoIterator<Item: ToString>) -> String {
    let spans = items.into_iter().map(|item| escape::markdown_code_cell(&item.to_string()));
    words::first_few(spans, PATHS_PER_CELL)
}

fn rules(index: &Index) -> Option<String> {
    let row = |rule: &Rule| {
        [
            escape::markdown(&rule.to_string()),
            escape::markdown(rule.because.as_deref().unwrap_or_default()),
        ]
    };
    let rows: Vec<_> = index.rules.iter().map(row).collect();
    (!rows.is_empty()).then(|| format!("## Rules\n\n{}", table(["Rule", "Because"], &rows)))
}

fn unread_languages(index: &Index) -> Option<String> {
    let names: Vec<_> = index.unread_languages.iter().map(|name| escape::markdown(name)).collect();
    (!names.is_empty())
        .then(|| format!("## Not checked\n\nImports are not read in {}.\n", names.join(", ")))
}

fn ignored(index: &Index) -> Option<String> {
    let globs: Vec<_> = index.ignore.iter().map(|glob| escape::markdown_code(glob)).collect();
    (!globs.is_empty()).then(|| format!("## Not runtime code\n\n{}\n", globs.join(", ")))
}

/// Leaves out the columns that no row fills.
fn table<const N: usize>(headings: [&str; N], rows: &[[String; N]]) -> String {
    let is_used = |&column: &usize| column == 0 || rows.iter().any(|row| !row[column].is_empty());
    let columns: Vec<usize> = (0..N).filter(is_used).collect();
    let line = |cells: [&str; N]| {
        format!("| {} |\n", columns.iter().map(|&at| cells[at]).collect::<Vec<_>>().join(" | "))
    };
    let body = rows.iter().map(|row| row.each_ref().map(String::as_str));
    [headings, ["---"; N]].into_iter().chain(body).map(line).collect()
}
