//! Places from left to right that keep joined cells near each other.
//!
//! Only IEEE addition, multiplication and division are used, which every machine rounds alike.

use super::grid::{Cell, Grid, LOWER, UPPER};

/// The space beside a box, and between other cells.
const BOX_GAP: i32 = 26;
const LANE_GAP: i32 = 16;
/// The widest spacing at which edges start out along one side of a box.
const PORT_GAP: i32 = 48;
const SWEEPS: usize = 300;

/// How close the centres of two neighbours may be.
pub(super) fn distance(a: Cell, b: Cell) -> i32 {
    (a.width + b.width) / 2 + if a.is_box || b.is_box { BOX_GAP } else { LANE_GAP }
}

/// How far from the centre of its cell each end of each link is, so that links fan out.
pub(super) fn ports(grid: &Grid<'_>) -> Vec<[i32; 2]> {
    let mut ports = vec![[0; 2]; grid.links.len()];
    for (cell, sides) in grid.cells.iter().zip(&grid.links_at) {
        for (end, links) in sides.iter().enumerate() {
            let count = links.len() as i32;
            let gap = PORT_GAP.min(cell.width / (count + 1));
            for (&link, place) in links.iter().zip(0..) {
                ports[link][end] = (2 * place - (count - 1)) * gap / 2;
            }
        }
    }
    ports
}

/// The centre of each cell. Links pull like springs, and each row in turn gives way to them.
pub(super) fn centres(grid: &Grid<'_>, ports: &[[i32; 2]]) -> Vec<i32> {
    let mut x = vec![0.0; grid.cells.len()];
    for row in std::iter::repeat_n(&grid.rows, SWEEPS).flatten() {
        let pulls: Vec<_> = row.iter().map(|&cell| pull(grid, cell, &x, ports)).collect();
        for (&cell, place) in row.iter().zip(nearest_apart(&pulls, &packed(grid, row))) {
            x[cell] = place;
        }
    }
    x.into_iter().map(|x| x.round() as i32).collect()
}

fn pull(grid: &Grid<'_>, cell: usize, x: &[f64], ports: &[[i32; 2]]) -> Pull {
    // A pull to the middle lines the boxes up, and keeps the picture narrow.
    let mut total = Pull { weight: if grid.cells[cell].is_box { 0.5 } else { 0.0 }, moment: 0.0 };
    for end in [UPPER, LOWER] {
        for &link in &grid.links_at[cell][end] {
            let far = grid.links[link][1 - end];
            let target = x[far] + f64::from(ports[link][1 - end] - ports[link][end]);
            let weight = if grid.cells[cell].is_box || grid.cells[far].is_box { 1.0 } else { 16.0 };
            total = total.and(Pull { weight, moment: weight * target });
        }
    }
    total
}

/// The centres of a row's cells when they stand as close as they may.
fn packed(grid: &Grid<'_>, row: &[usize]) -> Vec<f64> {
    let steps = row.windows(2).scan(0, |centre, pair| {
        *centre += distance(grid.cells[pair[0]], grid.cells[pair[1]]);
        Some(f64::from(*centre))
    });
    std::iter::once(0.0).chain(steps).collect()
}

/// A weighted mean of the places where something would like to be.
#[derive(Clone, Copy)]
struct Pull {
    weight: f64,
    moment: f64,
}

impl Pull {
    fn and(self, other: Self) -> Self {
        Self { weight: self.weight + other.weight, moment: self.moment + other.moment }
    }

    fn target(self) -> f64 {
        self.moment / self.weight
    }
}

/// The places nearest to `pulls` that are at least as far apart as `packed`. Cells that would
/// collide move as one block (pooling adjacent violators).
fn nearest_apart(pulls: &[Pull], packed: &[f64]) -> Vec<f64> {
    let mut blocks: Vec<(Pull, usize)> = Vec::new();
    for (pull, offset) in pulls.iter().zip(packed) {
        let mut block = (Pull { moment: pull.moment - pull.weight * offset, ..*pull }, 1);
        while let Some(left) = blocks.pop_if(|left| left.0.target() > block.0.target()) {
            block = (left.0.and(block.0), left.1 + block.1);
        }
        blocks.push(block);
    }
    let shifts =
        blocks.into_iter().flat_map(|(pull, size)| std::iter::repeat_n(pull.target(), size));
    shifts.zip(packed).map(|(shift, offset)| shift + offset).collect()
}
