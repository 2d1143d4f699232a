//! Reads, verifies, indexes and queries the log of commands that an agent ran.
//!
//! ```
//! use activity_index::{ExitStatus, Line, Log, LogError};
//!
//! let text = br#"{"command":"cargo test","exit_code":0,"exit_code_known":true}
//! torn li
//! {"command":"npm run dev"}"#;
//!
//! let mut seen = Vec::new();
//! let digest = Log::from_reader("example.log", &text[..]).scan(|line| {
//!     if let Line::Entry(entry) = line {
//!         seen.push((entry.id().0, entry.exit()));
//!     }
//!     Ok::<_, LogError>(())
//! })?;
//!
//! assert_eq!(seen, [(0, ExitStatus::Known(0)), (2, ExitStatus::Unknown)]);
//! assert_eq!(digest, arm_core::Digest::of(text));
//! # Ok::<(), LogError>(())
//! ```

mod entry;
mod entry_id;
mod entry_ref;
mod exit_status;
mod log;

pub use entry::{Entry, Tree};
pub use entry_id::{EntryId, EntryIdError};
pub use entry_ref::{EntryRef, Malformed};
pub use exit_status::ExitStatus;
pub use log::{LOG_FILE_NAME, Line, Log, LogError, MAX_LINE_BYTES};
