//! The diagram as a picture.

mod balance;
mod grid;
mod layout;
mod ranks;
mod straighten;
mod text;

use arm_core::escape;

use self::{
    layout::{Point, Rect, Route, Size},
    text::{Face, Font, Paragraph},
};
use super::diagram::{Direction, Edge, location};
use crate::{Component, Index};

const MARGIN: i32 = 28;
const BOX_WIDTH: i32 = 232;
const BOX_PADDING: i32 = 12;
const PARAGRAPH_GAP: i32 = 6;
const LABEL_WIDTH: i32 = 132;
const LABEL_PADDING: i32 = 4;
const ARROW_LENGTH: i32 = 9;
const ARROW_HALF_WIDTH: i32 = 4;

const TITLE: Font = Font { class: "title", size: 15, face: Face::Bold, max_lines: 8 };
const PURPOSE: Font = Font { class: "purpose", size: 12, face: Face::Regular, max_lines: 12 };
const PATHS: Font = Font { class: "paths", size: 11, face: Face::Mono, max_lines: 6 };
const LABEL: Font = Font { class: "note", size: 11, face: Face::Regular, max_lines: 8 };

/// The picture brings its own background, because a page's theme need not be the system's.
const STYLE: &str = "<style>
text{font-family:-apple-system,'Segoe UI',Helvetica,Arial,sans-serif;text-anchor:middle}
.page{fill:#ffffff;stroke:#d0d7de}
.box{fill:#eef4fd;stroke:#4a7fd0;stroke-width:1.5}
.label{fill:#f4f6f8;stroke:#d0d7de}
.edge{fill:none;stroke:#6e7b8b;stroke-width:1.4}
.arrow{fill:#6e7b8b}
.title{fill:#10305c;font-weight:bold}
.purpose{fill:#2f3b4a}
.paths{fill:#2b5cab;font-family:ui-monospace,Menlo,Consolas,'Liberation Mono',monospace}
.note{fill:#4d5866}
@media (prefers-color-scheme:dark){
.page{fill:#0d1117;stroke:#30363d}
.box{fill:#15233a;stroke:#5b92e5}
.label{fill:#1a2029;stroke:#39424e}
.edge{stroke:#8b98a9}
.arrow{fill:#8b98a9}
.title{fill:#e8f0fc}
.purpose{fill:#c2cddb}
.paths{fill:#8ab8ff}
.note{fill:#a9b4c2}
}
</style>
";

/// The index as an SVG picture, with the components that import above those that they import.
pub fn svg(index: &Index) -> String {
    let edges = Edge::all(index);
    let boxes: Vec<Card> = index.components.iter().map(Card::of_component).collect();
    let labels: Vec<Option<Card>> = (edges.iter())
        .map(|edge| edge.text(index, &index.connection_labels).map(|text| Card::of_label(&text)))
        .collect();
    let layout = layout::arrange(
        &boxes.iter().map(|card| card.size).collect::<Vec<_>>(),
        &edges,
        &labels.iter().map(|label| label.as_ref().map(|card| card.size)).collect::<Vec<_>>(),
    );

    let lines = edges.iter().zip(&layout.routes).map(|(edge, route)| draw_edge(edge, route));
    let labels = (labels.iter().zip(&layout.routes))
        .filter_map(|(label, route)| Some(label.as_ref()?.draw("label", route.label?)));
    let boxes = boxes.iter().zip(&layout.boxes).map(|(card, &place)| card.draw("box", place));
    page(layout.size, &lines.chain(labels).chain(boxes).collect::<String>(), caption(&edges))
}

fn caption(edges: &[Edge]) -> &'static str {
    if edges.iter().any(|edge| edge.direction != Direction::Unstated) {
        "An arrow points to what a component may import. Structural drift only."
    } else {
        "Structural drift only."
    }
}

fn page(content: Size, drawing: &str, caption: &str) -> String {
    let inner_width = content.width.max(2 * BOX_WIDTH);
    let caption = Paragraph::wrap(caption, LABEL, inner_width);
    let caption_top = MARGIN + content.height + MARGIN;
    let (width, height) = (inner_width + 2 * MARGIN, caption_top + caption.height() + MARGIN / 2);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>Architecture: components and their connections</title>
{STYLE}<rect class="page" x="0.5" y="0.5" width="{}" height="{}" rx="12"/>
<g transform="translate({} {MARGIN})">
{drawing}</g>
{}</svg>
"#,
        width - 1,
        height - 1,
        (width - content.width) / 2,
        draw_text(&caption, Point { x: width / 2, y: caption_top }),
    )
}

/// Centred paragraphs in a rounded rectangle.
struct Card {
    paragraphs: Vec<Paragraph>,
    size: Size,
}

impl Card {
    fn of_component(component: &Component) -> Self {
        let texts = [
            (&component.title, TITLE),
            (&component.purpose, PURPOSE),
            (&location(component), PATHS),
        ];
        let wrap =
            |(text, font): (&String, _)| Paragraph::wrap(text, font, BOX_WIDTH - BOX_PADDING);
        let paragraphs: Vec<_> = texts.map(wrap).into_iter().filter(|p| p.height() > 0).collect();
        let size = Size { width: BOX_WIDTH, height: height_of(&paragraphs) + 2 * BOX_PADDING };
        Self { paragraphs, size }
    }

    fn of_label(text: &str) -> Self {
        let text = Paragraph::wrap(text, LABEL, LABEL_WIDTH);
        let padding = 2 * LABEL_PADDING;
        let size = Size { width: text.width() + padding, height: text.height() + padding };
        Self { paragraphs: vec![text], size }
    }

    fn draw(&self, class: &str, place: Rect) -> String {
        let Rect { corner: Point { x, y }, size: Size { width, height } } = place;
        let mut drawing = format!(
            "<rect class=\"{class}\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"8\"/>\n"
        );
        let mut top = Point { x: x + width / 2, y: y + (height - height_of(&self.paragraphs)) / 2 };
        for paragraph in &self.paragraphs {
            drawing += &draw_text(paragraph, top);
            top.y += paragraph.height() + PARAGRAPH_GAP;
        }
        drawing
    }
}

fn height_of(paragraphs: &[Paragraph]) -> i32 {
    paragraphs.iter().map(|text| text.height() + PARAGRAPH_GAP).sum::<i32>() - PARAGRAPH_GAP
}

/// `top` is the middle of the paragraph's upper side.
fn draw_text(paragraph: &Paragraph, top: Point) -> String {
    let (font @ Font { class, size, .. }, x) = (paragraph.font, top.x);
    let line = |(text, row): (&String, i32)| {
        let (y, text) = (top.y + row * font.line_height() + size, escape::xml(text));
        format!("<text class=\"{class}\" x=\"{x}\" y=\"{y}\" font-size=\"{size}\">{text}</text>\n")
    };
    paragraph.lines.iter().zip(0..).map(line).collect()
}

fn draw_edge(edge: &Edge, route: &Route) -> String {
    let (points_up, points_down) = match edge.direction {
        Direction::OneWay => (!route.runs_down, route.runs_down),
        Direction::BothWays => (true, true),
        Direction::Unstated => (false, false),
    };
    let (mut bends, mut arrows) = (route.bends.clone(), String::new());
    if let Some([start, _]) = bends.first_mut().filter(|_| points_up) {
        arrows += &draw_arrow(start, ARROW_LENGTH);
    }
    if let Some([_, end]) = bends.last_mut().filter(|_| points_down) {
        arrows += &draw_arrow(end, -ARROW_LENGTH);
    }
    let curves = bends.iter().enumerate().map(|(at, [from, to])| {
        let (verb, middle) = (if at == 0 { 'M' } else { 'L' }, from.y.midpoint(to.y));
        format!("{verb}{0} {1}C{0} {middle} {2} {middle} {2} {3}", from.x, from.y, to.x, to.y)
    });
    format!("<path class=\"edge\" d=\"{}\"/>\n{arrows}", curves.collect::<String>())
}

/// Draws an arrowhead with its tip at `end`, and moves `end` back by `length` to its base.
fn draw_arrow(end: &mut Point, length: i32) -> String {
    let (Point { x, y }, half) = (*end, ARROW_HALF_WIDTH);
    end.y += length;
    format!("<path class=\"arrow\" d=\"M{x} {y}l-{half} {length}h{}z\"/>\n", 2 * half)
}
