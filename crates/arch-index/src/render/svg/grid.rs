//! Rows of cells, joined from each row to the next, and their places from left to right.
//!
//! Only IEEE addition, multiplication and division are used, which every machine rounds alike.

/// The space between two cells of a row, and between a bare edge and its neighbour.
const CELL_GAP: f64 = 28.0;
const LANE_GAP: f64 = 16.0;
/// The widest spacing of the edges that meet one side of a box.
const PORT_GAP: f64 = 36.0;
const ORDERING_SWEEPS: usize = 12;
const PLACING_SWEEPS: usize = 200;

/// A box, a label, or with no width the place where an edge passes a row.
#[derive(Debug, Clone, Copy)]
pub(super) struct Cell {
    pub(super) row: usize,
    pub(super) width: i32,
    pub(super) is_box: bool,
}

/// A stretch of an edge, from a cell to one in the next row.
#[derive(Debug, Clone, Copy)]
pub(super) struct Link {
    pub(super) upper: usize,
    pub(super) lower: usize,
}

/// Where everything is from left to right. The leftmost cell starts at zero.
pub(super) struct Placement {
    /// The centre of each cell.
    pub(super) centres: Vec<i32>,
    /// Where each link leaves its upper cell and meets its lower one.
    pub(super) ends: Vec<[i32; 2]>,
}

pub(super) fn place(cells: &[Cell], links: &[Link]) -> Placement {
    let mut grid = Grid::new(cells, links);
    grid.untangle();
    let ports = grid.ports();
    let x = grid.straighten(&ports);
    let left = cells.iter().zip(&x).map(|(cell, x)| x - f64::from(cell.width) / 2.0);
    let left = left.fold(f64::INFINITY, f64::min);
    let pixel = |cell: usize, offset: f64| (x[cell] + offset - left).round() as i32;
    Placement {
        centres: (0..cells.len()).map(|cell| pixel(cell, 0.0)).collect(),
        ends: std::iter::zip(links, ports)
            .map(|(link, [out, into])| [pixel(link.upper, out), pixel(link.lower, into)])
            .collect(),
    }
}

/// The end of a link, as an index into pairs of upper and lower.
const UPPER: usize = 0;
const LOWER: usize = 1;

struct Grid<'a> {
    cells: &'a [Cell],
    links: Vec<[usize; 2]>,
    /// For each cell, the links whose upper end it is, and those whose lower end it is.
    links_at: Vec<[Vec<usize>; 2]>,
    rows: Vec<Vec<usize>>,
    /// Each cell's index in its row.
    column: Vec<usize>,
}

impl<'a> Grid<'a> {
    fn new(cells: &'a [Cell], links: &[Link]) -> Self {
        let mut rows = vec![Vec::new(); cells.iter().map(|cell| cell.row + 1).max().unwrap_or(0)];
        let mut column = Vec::new();
        for (index, cell) in cells.iter().enumerate() {
            column.push(rows[cell.row].len());
            rows[cell.row].push(index);
        }
        let mut links_at = vec![[Vec::new(), Vec::new()]; cells.len()];
        for (index, link) in links.iter().enumerate() {
            links_at[link.upper][UPPER].push(index);
            links_at[link.lower][LOWER].push(index);
        }
        let links = links.iter().map(|link| [link.upper, link.lower]).collect();
        Self { cells, links, links_at, rows, column }
    }

    /// The columns at the far side of the links that have `cell` at `end`.
    fn far_columns(&self, cell: usize, end: usize) -> impl Iterator<Item = usize> {
        self.links_at[cell][end].iter().map(move |&link| self.column[self.links[link][1 - end]])
    }

    /// How many links of `left` cross links of `right`, with the cells in that order.
    fn crossings_of(&self, left: usize, right: usize, end: usize) -> usize {
        let before = |a| self.far_columns(right, end).filter(|&b| b < a).count();
        self.far_columns(left, end).map(before).sum()
    }

    fn crossings(&self) -> usize {
        let pairs = self.rows.iter().flat_map(|row| {
            (0..row.len()).flat_map(move |at| row[at + 1..].iter().map(move |&b| (row[at], b)))
        });
        pairs.map(|(left, right)| self.crossings_of(left, right, UPPER)).sum()
    }

    /// Orders each row by its neighbours in the row before, down and up in turn, and keeps the
    /// order with the fewest crossings.
    fn untangle(&mut self) {
        let mut best = (self.crossings(), self.rows.clone(), self.column.clone());
        for sweep in 0..ORDERING_SWEEPS {
            let (end, last) = ([LOWER, UPPER][sweep % 2], self.rows.len().saturating_sub(1));
            for step in 0..self.rows.len() {
                self.sort_row(if end == LOWER { step } else { last - step }, end);
            }
            while self.swap_neighbours() {}
            if self.crossings() < best.0 {
                best = (self.crossings(), self.rows.clone(), self.column.clone());
            }
        }
        (_, self.rows, self.column) = best;
    }

    /// Cells with no link at `end` stay where they are.
    fn sort_row(&mut self, row: usize, end: usize) {
        let mut linked = self.rows[row].clone();
        linked.retain(|&cell| !self.links_at[cell][end].is_empty());
        let columns: Vec<usize> = linked.iter().map(|&cell| self.column[cell]).collect();
        linked.sort_by_key(|&cell| {
            self.far_columns(cell, end).sum::<usize>() * 1000 / self.links_at[cell][end].len()
        });
        for (cell, column) in linked.into_iter().zip(columns) {
            self.rows[row][column] = cell;
            self.column[cell] = column;
        }
    }

    /// Swaps each two neighbours that then cross less, and tells whether there were any.
    fn swap_neighbours(&mut self) -> bool {
        let mut improved = false;
        for row in 0..self.rows.len() {
            for at in 1..self.rows[row].len() {
                let (a, b) = (self.rows[row][at - 1], self.rows[row][at]);
                let cost = |a, b| self.crossings_of(a, b, UPPER) + self.crossings_of(a, b, LOWER);
                if cost(b, a) < cost(a, b) {
                    self.rows[row].swap(at - 1, at);
                    self.column.swap(a, b);
                    improved = true;
                }
            }
        }
        improved
    }

    /// How far from the centre of its cell each end of each link is, so that links fan out.
    fn ports(&self) -> Vec<[f64; 2]> {
        let mut ports = vec![[0.0; 2]; self.links.len()];
        for (cell, links_at) in self.cells.iter().zip(&self.links_at) {
            for end in [UPPER, LOWER] {
                let mut links = links_at[end].clone();
                links.sort_by_key(|&link| self.column[self.links[link][1 - end]]);
                let count = links.len() as f64;
                let gap = PORT_GAP.min((f64::from(cell.width) / (count + 1.0)).floor());
                for (place, link) in links.into_iter().enumerate() {
                    ports[link][end] = (place as f64 - (count - 1.0) / 2.0) * gap;
                }
            }
        }
        ports
    }

    /// Moves each row in turn to where its links pull it. They pull like springs at first, which
    /// balances the picture, and then hardest when nearly upright, which makes them straight.
    fn straighten(&self, ports: &[[f64; 2]]) -> Vec<f64> {
        let mut x = vec![0.0; self.cells.len()];
        for sweep in 0..PLACING_SWEEPS {
            for row in &self.rows {
                let snaps = sweep >= PLACING_SWEEPS / 2;
                let pulls: Vec<_> = row.iter().map(|&c| self.pull(c, &x, ports, snaps)).collect();
                for (&cell, place) in row.iter().zip(nearest_apart(&pulls, &self.packed(row))) {
                    x[cell] = place;
                }
            }
        }
        x
    }

    fn pull(&self, cell: usize, x: &[f64], ports: &[[f64; 2]], snaps: bool) -> Pull {
        // A faint pull to the middle holds a box with no links, and keeps the picture narrow.
        let mut total = Pull { weight: if snaps { 0.0001 } else { 0.05 }, moment: 0.0 };
        for end in [UPPER, LOWER] {
            for &link in &self.links_at[cell][end] {
                let far = self.links[link][1 - end];
                let target = x[far] + ports[link][1 - end] - ports[link][end];
                let at_box = self.cells[cell].is_box || self.cells[far].is_box;
                let slack = if snaps { (target - x[cell]).abs().max(0.25) } else { 1.0 };
                let weight = if at_box { 1.0 } else { 4.0 } / slack;
                total = total.and(Pull { weight, moment: weight * target });
            }
        }
        total
    }

    /// The centres of a row's cells when they stand as close as they may.
    fn packed(&self, row: &[usize]) -> Vec<f64> {
        let steps = row.windows(2).scan(0.0, |centre, pair| {
            let (a, b) = (self.cells[pair[0]], self.cells[pair[1]]);
            let gap = if a.is_box || b.is_box { CELL_GAP } else { LANE_GAP };
            *centre += f64::from(a.width + b.width) / 2.0 + gap;
            Some(*centre)
        });
        std::iter::once(0.0).chain(steps).collect()
    }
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
