//! Rows of cells, joined from each row to the next, and the order within each row.

const SWEEPS: usize = 12;

/// The ends of a link, as indexes into its pair of cells.
pub(super) const UPPER: usize = 0;
pub(super) const LOWER: usize = 1;

/// A box, a label, or with no width the place where an edge passes a row.
#[derive(Debug, Clone, Copy)]
pub(super) struct Cell {
    pub(super) row: usize,
    pub(super) width: i32,
    pub(super) is_box: bool,
}

pub(super) struct Grid<'a> {
    pub(super) cells: &'a [Cell],
    /// The stretches of the edges, each from a cell to one in the next row. Those of one edge
    /// follow each other from the top down.
    pub(super) links: &'a [[usize; 2]],
    /// For each cell, the links whose upper end it is and those whose lower end it is, each from
    /// left to right.
    pub(super) links_at: Vec<[Vec<usize>; 2]>,
    /// The cells of each row, from left to right.
    pub(super) rows: Vec<Vec<usize>>,
    /// Each cell's index in its row.
    column: Vec<usize>,
}

impl<'a> Grid<'a> {
    /// Orders the cells so that few links cross. In `cells`, the boxes come first.
    pub(super) fn ordered(cells: &'a [Cell], links: &'a [[usize; 2]]) -> Self {
        let mut rows = vec![Vec::new(); cells.iter().map(|cell| cell.row + 1).max().unwrap_or(0)];
        for (index, cell) in cells.iter().enumerate() {
            rows[cell.row].push(index);
        }
        let mut column = vec![0; cells.len()];
        for row in &mut rows {
            // Where it makes no difference, edges pass through the middle of a row.
            let boxes = row.iter().filter(|&&cell| cells[cell].is_box).count();
            row[boxes.div_ceil(2)..].rotate_left(boxes / 2);
            row.iter().enumerate().for_each(|(at, &cell)| column[cell] = at);
        }
        let mut links_at = vec![[Vec::new(), Vec::new()]; cells.len()];
        for (index, link) in links.iter().enumerate() {
            [UPPER, LOWER].into_iter().for_each(|end| links_at[link[end]][end].push(index));
        }
        let mut grid = Self { cells, links, links_at, rows, column };
        grid.untangle();
        for (end, side) in grid.links_at.iter_mut().flat_map(|sides| sides.iter_mut().enumerate()) {
            side.sort_by_key(|&link| grid.column[links[link][1 - end]]);
        }
        grid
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
        for sweep in 0..SWEEPS {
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
}
