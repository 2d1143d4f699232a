//! Logs a task in the given directory, and reads it back.
//!
//! ```text
//! cargo run -p folio-log --example trail -- DIRECTORY
//! ```

#![expect(clippy::print_stdout, reason = "an example shows its results")]

use folio_log::{Draft, Event, Filter, Mode, NonEmpty, Selector, Store};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let directory = std::env::args().nth(1).unwrap_or_else(|| ".".to_owned());
    let store = Store::discover(directory.as_ref())?;
    let session: NonEmpty = format!("example-{}", std::process::id()).parse()?;

    for event in [Event::TaskStart, Event::TaskEnd] {
        let draft = Draft { session: Some(session.clone()), ..Draft::new(event, "Try the log") };
        println!("{}", store.write(draft));
    }
    let filter = Filter { session: Some(session.clone()), ..Filter::default() };
    for listed in store.list(&filter)?.entries {
        println!("{} {} {:?}", listed.entry.at, listed.entry.event, listed.task_duration);
    }
    println!("{}", store.empty(&Selector::Session(session), Mode::Remove)?);
    Ok(())
}
