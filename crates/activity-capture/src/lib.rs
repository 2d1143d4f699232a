//! Records commands in the activity log, as a wrapper or from an agent harness's hooks.
//!
//! Paths are [`camino::Utf8Path`]s. In the example, `directory` could be `".".into()`.
//!
//! ```
//! use activity_capture::{Harness, Invocation, Logged, Recorder};
//! # let scratch = arm_testkit::Scratch::repo();
//! # let directory = scratch.root();
//!
//! let recorder = Recorder::default();
//!
//! // Run a command and log it.
//! let run = recorder.run(&Invocation::Shell("echo checked".into()), Some(directory));
//! assert_eq!(run.child?.status(), 0);
//! assert_eq!(run.logged?, Logged::Appended);
//!
//! // Log a command that a harness ran.
//! let payload = serde_json::json!({
//!     "hook_event_name": "PostToolUseFailure",
//!     "cwd": directory,
//!     "tool_name": "Bash",
//!     "tool_input": { "command": "cargo test" },
//!     "error": "Exit code 101\n1 failed",
//! });
//! let logged = recorder.hook(Harness::Claude, payload.to_string().as_bytes(), directory)?;
//! assert_eq!(logged, Logged::Appended);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod doctor;
mod draft;
mod event;
mod excerpt;
mod harness;
mod hook;
mod journal;
mod line;
mod log_file;
mod recorder;
mod settings;
mod spool;
mod wrapper;

pub use doctor::{Diagnosis, HarnessState, diagnose};
pub use harness::{Harness, MAX_PAYLOAD_BYTES, PayloadError};
pub use journal::Failure;
pub use recorder::{Logged, RecordError, Recorder};
pub use settings::{Installation, SettingsChange, SettingsError, install, uninstall};
pub use wrapper::{Invocation, Run};
