//! Where a part goes.

/// A component, shared code, or neither.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Place {
    /// In the component of the candidate that was named at this turn.
    Named(usize),
    /// In a component with the other unnamed parts at this height.
    Remainder(usize),
    Shared,
    Nowhere,
}

impl Place {
    pub(crate) fn is_component(self) -> bool {
        matches!(self, Self::Named(_) | Self::Remainder(_))
    }
}
