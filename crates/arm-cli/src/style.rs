//! The colours of every command. Pass them through [`Output::style`](crate::Output::style).

use anstyle::AnsiColor;
pub use anstyle::Style;

/// A pass.
pub const GOOD: Style = AnsiColor::Green.on_default();
/// A failure.
pub const BAD: Style = AnsiColor::Red.on_default().bold();
/// Something unknown or worth a second look.
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default();
/// A heading or name.
pub const STRONG: Style = Style::new().bold();
/// Detail that the eye may skip.
pub const FAINT: Style = Style::new().dimmed();
