//! Which row each box goes in. Joined boxes never share one.

use std::cmp::Reverse;

use crate::render::diagram::{Direction, Edge};

/// More would make the picture too wide to read on a page.
const BOXES_PER_ROW: usize = 4;

/// The row of each of `count` boxes, with those that import above those that they import.
pub(super) fn assign(count: usize, edges: &[Edge]) -> Vec<usize> {
    let neighbours = |node| edges.iter().filter_map(move |edge| edge.other_end(node));
    let has_room = |ranks: &[Option<usize>], rank: usize| {
        ranks.iter().filter(|&&taken| taken == Some(rank)).count() < BOXES_PER_ROW
    };
    let order = top_down(count, edges);
    let mut ranks = vec![None; count];
    for &node in &order {
        let first = neighbours(node).filter_map(|above| ranks[above]).max().map_or(0, |r| r + 1);
        ranks[node] = (first..).find(|&rank| has_room(&ranks, rank));
    }
    // A box with more edges below than above sinks towards them, which shortens the edges.
    for &node in order.iter().rev() {
        let (above, below): (Vec<_>, Vec<_>) = neighbours(node)
            .filter_map(|other| ranks[other])
            .partition(|&rank| Some(rank) < ranks[node]);
        if let (Some(rank), Some(&floor)) = (ranks[node], below.iter().min())
            && below.len() > above.len()
        {
            ranks[node] = (rank + 1..floor).rfind(|&lower| has_room(&ranks, lower)).or(Some(rank));
        }
    }
    ranks.into_iter().flatten().collect()
}

/// Takes next the box that the fewest remaining ones import, so that a cycle costs few upward
/// arrows. Where direction does not decide, the best connected box leads.
fn top_down(count: usize, edges: &[Edge]) -> Vec<usize> {
    let mut remaining: Vec<usize> = (0..count).collect();
    let mut order = Vec::with_capacity(count);
    while let Some(&next) = remaining.iter().min_by_key(|&&node| {
        let importers = edges.iter().filter(|edge| {
            edge.direction == Direction::OneWay && edge.to == node && remaining.contains(&edge.from)
        });
        let degree = edges.iter().filter_map(|edge| edge.other_end(node)).count();
        (importers.count(), Reverse(degree))
    }) {
        remaining.retain(|&node| node != next);
        order.push(next);
    }
    order
}
