//! The sizes that dividing, grouping and placing all go by.

/// The index's format allows no fewer components, and no more.
pub(crate) const MIN_COMPONENTS: usize = 3;
pub(crate) const MAX_COMPONENTS: usize = 8;
/// Code with a smaller share of the whole is not worth a component.
pub(crate) const SLIGHT_SHARE: f64 = 0.015;
/// Code with a smaller share may be shared code.
pub(crate) const SMALL_SHARE: f64 = 0.05;
/// Code with this share of the whole, and no tie to the rest, is worth components of its own.
pub(crate) const LARGE_STRAY_SHARE: f64 = 0.15;
