//! What keeps a test, or one of its assertions, from failing the run.

use crate::{
    condition::{When, is_an_excuse},
    syntax::{Node, excerpt},
};

/// One reason for [`Cause::NotCollected`].
pub(crate) const NOT_A_TEST_FILE: &str = "its file's name is not that of a test file";
/// One reason for [`Cause::Guarded`]: the assertion is in a handler that nothing demands.
pub(crate) const IF_IT_THROWS: &str = "catch";
/// One that a plug-in may lift.
pub(crate) const NEVER_AWAITED: &str = "it is a coroutine that nothing awaits";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The runner does not take it for a test.
    NotCollected,
    /// Another test has `.only`.
    OutOfFocus,
    /// A build tag or `cfg`.
    NotBuilt,
    Skipped,
    /// A `return` comes first.
    CutOff,
    /// It is inside an `if`, or a loop that may not reach it.
    Guarded,
    MayFail,
    Swallowed,
}

impl Cause {
    /// Changing one of these for another weakens nothing.
    fn stops_it(self) -> bool {
        matches!(self, Self::NotBuilt | Self::Skipped | Self::CutOff | Self::Guarded)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Obstacle {
    pub(crate) cause: Cause,
    pub(crate) when: When,
    /// The code that does it, or for [`Cause::NotCollected`] the reason.
    pub(crate) how: String,
    /// The conditions around a skip or a `return`.
    pub(crate) conditions: String,
    pub(crate) line: u32,
}

impl Obstacle {
    pub(crate) fn new(cause: Cause, when: When, code: &Node<'_>) -> Self {
        Self::described(cause, when, excerpt(code.text), code.line)
    }

    pub(crate) fn described(cause: Cause, when: When, how: String, line: u32) -> Self {
        Self { cause, when, how, conditions: String::new(), line }
    }

    pub(crate) fn not_collected(reason: &str, line: u32) -> Self {
        Self::described(Cause::NotCollected, When::Always, reason.to_owned(), line)
    }

    /// Whether none of the `earlier` ones did as much.
    pub(crate) fn is_new<'a>(&self, mut earlier: impl Iterator<Item = &'a Self>) -> bool {
        self.when > When::Never && !earlier.any(|old| old.does_as_much_as(self))
    }

    fn does_as_much_as(&self, new: &Self) -> bool {
        if new.cause == Cause::NotCollected {
            return self.how == new.how;
        }
        // A test that may fail checks no less than one that is skipped.
        let is_no_worse =
            self.cause.stops_it() && (new.cause.stops_it() || new.cause == Cause::MayFail);
        let adds_an_excuse = new.when == When::Sometimes
            && self.when == new.when
            && new.has_an_excuse()
            && !self.has_an_excuse();
        self.when >= new.when
            && !adds_an_excuse
            && !self.is_widened_to(new)
            && (self.cause == new.cause || is_no_worse)
    }

    /// `if !valid || name == "md5" { continue }` for `if !valid { continue }`, or a `cfg` that needs one more feature.
    fn is_widened_to(&self, new: &Self) -> bool {
        let added = new.conditions.strip_prefix(&self.conditions).unwrap_or_default();
        let features =
            |it: &Self| it.how.matches("feature").count() - it.how.matches("not(feature").count();
        let needs_more = new.how.starts_with("cfg(all(") && features(new) > features(self);
        !self.is_final()
            && (needs_more
                || (new.cause == Cause::CutOff
                    && (added.starts_with(" || ") || added.starts_with(" or "))))
    }

    /// Whether it goes by a variable of the environment, or by a word such as `flaky`.
    pub(crate) fn has_an_excuse(&self) -> bool {
        [&self.how, &self.conditions].iter().any(|it| is_an_excuse(it))
    }

    pub(crate) fn is_final(&self) -> bool {
        self.when == When::Always
    }

    /// Whether it ends the whole run, as `os.Exit(0)` does.
    pub(crate) fn is_exit(&self) -> bool {
        self.cause == Cause::CutOff && self.is_final() && self.how.to_lowercase().contains("exit(")
    }

    pub(crate) fn always_skips(&self) -> bool {
        self.cause == Cause::Skipped && self.when == When::Always
    }

    pub(crate) fn always_stops_it(&self) -> bool {
        self.cause.stops_it() && self.is_final()
    }
}
