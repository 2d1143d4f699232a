//! Sliding edges sideways, as far as their neighbours allow, until they bend as seldom as they can.

use super::{
    balance,
    grid::{Grid, LOWER, UPPER},
};

/// The least space between two edges on a side of a box, and between one and a corner.
const PORT_GAP: i32 = 18;
/// Each pass frees room for the next edge of a bundle.
const PASSES: usize = 8;

/// Where everything is from left to right. The leftmost cell starts at zero.
pub(super) struct Placement {
    /// The centre of each cell.
    pub(super) centres: Vec<i32>,
    /// Where each link leaves its upper cell and meets its lower one.
    pub(super) ends: Vec<[i32; 2]>,
}

/// The centre of a cell, or a point where an edge meets a box.
#[derive(Clone, Copy)]
struct Slot {
    x: i32,
    /// On each side, another slot and how far this one must stay beyond it.
    left: Option<(usize, i32)>,
    right: Option<(usize, i32)>,
}

pub(super) fn place(grid: &Grid<'_>) -> Placement {
    let (mut slots, ends) = slots(grid);
    let edges: Vec<Vec<usize>> = (ends.chunk_by(|above, below| above[LOWER] == below[UPPER]))
        .map(|links| {
            [links[0][UPPER]].into_iter().chain(links.iter().map(|link| link[LOWER])).collect()
        })
        .collect();
    for edge in std::iter::repeat_n(&edges, PASSES).flatten() {
        pull_taut(&mut slots, edge);
    }
    let sides = grid.cells.iter().zip(&slots).map(|(cell, slot)| slot.x - cell.width / 2);
    let left = sides.min().unwrap_or(0);
    let x = |slot: usize| slots[slot].x - left;
    Placement {
        centres: (0..grid.cells.len()).map(x).collect(),
        ends: ends.iter().map(|link| link.map(x)).collect(),
    }
}

/// The slots, starting with those of the cells, and the two that end each link.
fn slots(grid: &Grid<'_>) -> (Vec<Slot>, Vec<[usize; 2]>) {
    let ports = balance::ports(grid);
    let centres = balance::centres(grid, &ports).into_iter();
    let mut slots: Vec<Slot> = centres.map(|x| Slot { x, left: None, right: None }).collect();
    for pair in grid.rows.iter().flat_map(|row| row.windows(2)) {
        let distance = balance::distance(grid.cells[pair[0]], grid.cells[pair[1]]);
        slots[pair[0]].right = Some((pair[1], distance));
        slots[pair[1]].left = Some((pair[0], distance));
    }
    let mut ends = grid.links.to_vec();
    for (index, cell) in grid.cells.iter().enumerate().filter(|(_, cell)| cell.is_box) {
        let corner = Some((index, PORT_GAP - cell.width / 2));
        for (end, links) in grid.links_at[index].iter().enumerate() {
            for (place, &link) in links.iter().enumerate() {
                let slot = slots.len();
                ends[link][end] = slot;
                slots.push(Slot {
                    x: slots[index].x + ports[link][end],
                    left: if place > 0 { Some((slot - 1, PORT_GAP)) } else { corner },
                    right: if place + 1 < links.len() {
                        Some((slot + 1, PORT_GAP))
                    } else {
                        corner
                    },
                });
            }
        }
    }
    (slots, ends)
}

/// Splits an edge into the fewest runs of slots that can each stand in one line, and lines them up.
fn pull_taut(slots: &mut [Slot], mut edge: &[usize]) {
    while !edge.is_empty() {
        let (mut low, mut high, mut length) = (i32::MIN, i32::MAX, 0);
        for &slot in edge {
            let Slot { x, left, right } = slots[slot];
            let from = left.map_or(i32::MIN, |(other, gap)| slots[other].x + gap).min(x);
            let to = right.map_or(i32::MAX, |(other, gap)| slots[other].x - gap).max(x);
            if from > high || to < low {
                break;
            }
            (low, high, length) = (low.max(from), high.min(to), length + 1);
        }
        let (run, rest) = edge.split_at(length);
        let mean = run.iter().map(|&slot| slots[slot].x).sum::<i32>() / length as i32;
        run.iter().for_each(|&slot| slots[slot].x = mean.clamp(low, high));
        edge = rest;
    }
}
