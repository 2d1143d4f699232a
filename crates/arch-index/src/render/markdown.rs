//! `INDEX.md`.

use arm_core::escape;

use super::{
    SVG_FILE,
    diagram::{Direction, Edge},
    mermaid,
};
use crate::{Component, Index, PathKind, SCOPE_LIMIT, Source, Tier};

/// A longer list makes the table unreadable, and `index.json` has it whole.
const PATHS_PER_CELL: usize = 12;

const FOOTER: &str = "\
This page is derived from [`index.json`](index.json). After a change to the code, run \
`arch-index drift --apply`. To change the wording or grouping, edit the JSON and run \
`arch-index build --from .arch/index.json`.\n";

/// The index as a Markdown page: its pin, picture, components and connections.
pub fn markdown(index: &Index) -> String {
    let source = escape::markdown_fence("mermaid", &mermaid(index));
    let notes = index.notes.as_deref().unwrap_or_default().replace(SCOPE_LIMIT, "");
    let sections = [
        Some(format!("# Architecture index\n\n{}\n\n> {SCOPE_LIMIT}\n", provenance(index))),
        Some(format!("![The components and their connections]({SVG_FILE})\n")),
        Some(format!("## Components\n\n{}", components(index))),
        Some(format!("## Connections\n\n{}", connections(index))),
        ignored(index),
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
    let shown = tier.claims().take(PATHS_PER_CELL).map(|(kind, path)| {
        let slash = if kind == PathKind::Directory { "/" } else { "" };
        escape::markdown_code_cell(&format!("{path}{slash}"))
    });
    let more = tier.paths().skip(PATHS_PER_CELL).count();
    shown.chain((more > 0).then(|| format!("and {more} more"))).collect::<Vec<_>>().join("<br>")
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
        [format!("{from} {arrow} {to}"), label, evidence]
    });
    table(["Connection", "What passes", "Evidence"], &rows.collect::<Vec<_>>())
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
