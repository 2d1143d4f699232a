//! A sign of life during long work.

use std::{
    io::{self, IsTerminal},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};

/// Quick work should not flicker.
const QUIET_START: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);

/// Runs `work`, which must print nothing. If it takes a while and stderr is a terminal, a spinner
/// shows `activity` and the time so far.
pub fn with_progress<T>(activity: &'static str, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    thread::scope(|scope| {
        // Dropping the sender, on return or on unwinding, ends the spinner.
        let (_working, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            let is_working = |wait| done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if !is_working(QUIET_START) {
                return;
            }
            let spinner = ProgressBar::new_spinner().with_message(activity);
            if let Ok(style) = ProgressStyle::with_template("{spinner} {msg} ({elapsed})") {
                spinner.set_style(style);
            }
            while is_working(TICK) {
                spinner.tick();
            }
            spinner.finish_and_clear();
        });
        work()
    })
}
