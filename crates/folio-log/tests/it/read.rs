//! Pairing the starts and ends of tasks.

use arm_testkit::Scratch;
use folio_log::{Event, Filter};
use serde_json::{Value, json};

use crate::{entry_json, store};

/// Writes entries one second apart, and lists how many seconds each one's task took.
fn durations(entries: &[(&str, Value)], filter: &Filter) -> Vec<Option<u64>> {
    let scratch = Scratch::dir();
    for (second, (event, fields)) in entries.iter().enumerate() {
        let mut fields = fields.clone();
        fields["event"] = format!("task-{event}").into();
        fields["at"] = format!("2026-09-19T10:00:{second:02}Z").into();
        scratch.write(&format!("fsh-guts/logs/{second}.json"), entry_json(fields));
    }
    let listing = store(&scratch).list(filter).unwrap();
    listing.entries.iter().map(|listed| listed.task_duration.map(|it| it.as_secs())).collect()
}

#[test]
fn overlapping_tasks_are_told_apart_by_any_field_that_differs() {
    for field in ["task", "session", "process", "bean", "actor", "summary"] {
        let (a, b) = (json!({field: "a"}), json!({field: "b"}));
        let entries = [("start", a.clone()), ("start", b.clone()), ("end", a), ("end", b)];
        assert_eq!(durations(&entries, &Filter::default()), [Some(2); 4], "{field}");
    }
}

#[test]
fn unnamed_tasks_nest_and_an_odd_one_out_has_no_duration() {
    let events = ["end", "start", "start", "start", "end", "end"];
    let entries = events.map(|event| (event, json!({"summary": event})));
    let expected = [None, None, Some(3), Some(1), Some(1), Some(3)];
    assert_eq!(durations(&entries, &Filter::default()), expected);
    let ends = Filter { event: Some(Event::TaskEnd), ..Filter::default() };
    assert_eq!(durations(&entries, &ends), [None, Some(1), Some(3)]);
}
