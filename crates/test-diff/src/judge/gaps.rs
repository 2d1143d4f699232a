//! What stands, before and after, between two tests of a file that are both still there.

use rustc_hash::FxHashMap;

use super::{gains::Gains, pairing::Pairing};
use crate::{
    Side,
    unit::Unit,
    words::{TokenSet, share_in},
};

/// How much of a test's code the new tests in its place must use.
const LEAST_SHARED_CODE: f64 = 0.4;

#[derive(Default)]
struct Gap {
    lost_checks: usize,
    new_checks: usize,
    new_code: TokenSet,
}

#[derive(Default)]
pub(super) struct Gaps<'s> {
    /// For each version of a file, its surviving tests in order: their lines there, and their old lines.
    survivors: FxHashMap<(Side, &'s str), Vec<(u32, u32)>>,
    /// By the file, and the old line of the surviving test above.
    gaps: FxHashMap<(&'s str, u32), Gap>,
}

impl<'s> Gaps<'s> {
    pub(super) fn new(pairing: &Pairing<'s, 's>, gains: &Gains<'_>) -> Self {
        let mut gaps = Self::default();
        for (old, new) in &pairing.pairs {
            if old.is_running_test() && old.path == new.path && !old.name.is_empty() {
                for (side, line) in [(Side::Before, old.line), (Side::After, new.line)] {
                    gaps.survivors.entry((side, old.path)).or_default().push((line, old.line));
                }
            }
        }
        gaps.survivors.values_mut().for_each(|lines| lines.sort_unstable());
        for old in pairing.lost.iter().filter(|it| it.is_running_test()) {
            let place = gaps.place_of(Side::Before, old);
            gaps.gaps.entry(place).or_default().lost_checks += old.checks_made();
        }
        for new in pairing.added.iter().filter(|it| it.is_running_test()) {
            let place = gaps.place_of(Side::After, new);
            if let Some(gap) = gaps.gaps.get_mut(&place) {
                gap.new_checks += new.checks_made();
                gap.new_code.extend(gains.reached_from(&new.words));
            }
        }
        gaps
    }

    /// Whether new tests stand where `lost` did, use much of its code, and make half as many checks as
    /// all those that are gone from there.
    pub(super) fn is_filled(&self, lost: &Unit<'s>) -> bool {
        self.gaps.get(&self.place_of(Side::Before, lost)).is_some_and(|gap| {
            gap.new_checks * 2 >= gap.lost_checks.max(1)
                && share_in(&lost.words.names, &gap.new_code) >= LEAST_SHARED_CODE
        })
    }

    fn place_of(&self, side: Side, test: &Unit<'s>) -> (&'s str, u32) {
        let survivors = self.survivors.get(&(side, test.path)).map_or(&[][..], Vec::as_slice);
        let above = &survivors[..survivors.partition_point(|(line, _)| *line < test.line)];
        (test.path, above.last().map_or(0, |(_, old_line)| *old_line))
    }
}
