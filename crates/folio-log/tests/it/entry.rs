//! What is an entry, and what is not.

use arm_testkit::{mutated, seeded};
use folio_log::{Draft, Entry, NotAnEntry, nearest_ref_kind};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::entry_json;

fn full_entry() -> String {
    entry_json(json!({
        "detail": "", "actor": "a", "role": "r", "process": "P", "task": "T", "bean": "b",
        "session": "s", "branch": "main",
        "references": [{"kind": "case", "ref": "C-1", "title": "t", "at": "2026-01-01T00:00:00Z"}],
        "execution": {
            "command": "make", "argv": ["make", ""], "exitCode": -1, "durationMs": 1.5, "cwd": ".",
            "outputRef": "out.txt",
        },
    }))
}

#[test]
fn every_field_survives_a_round_trip() {
    let entry = Entry::parse(full_entry().as_bytes()).unwrap();
    assert_eq!(json!(entry), serde_json::from_str::<Value>(&full_entry()).unwrap());
}

#[test]
fn other_spellings_of_a_file_give_the_same_entry() {
    let expected = Entry::parse(entry_json(json!({})).as_bytes()).unwrap();
    for variant in [
        format!("\u{feff}{}\r\n", entry_json(json!({})).replace(',', ",\r\n")),
        entry_json(json!({"at": "2026-09-19T12:04:05.123+02:00"})),
        entry_json(json!({"later": {"field": [null]}})),
        entry_json(json!({})).replace('/', "\\/"),
    ] {
        assert_eq!(Entry::parse(variant.as_bytes()).unwrap(), expected, "{variant}");
    }
}

#[test]
fn a_file_that_breaks_the_format_is_invalid() {
    for changes in [
        json!({"id": ""}),
        json!({"at": "2026-09-19"}),
        json!({"event": "note"}),
        json!({"event": {"message": null}}),
        json!({"summary": ""}),
        json!({"capture": true}),
        json!({"session": null}),
        json!({"session": ""}),
        json!({"references": [{"kind": "issue"}]}),
        json!({"references": [["issue", "1"]]}),
        json!({"execution": ["make"]}),
        json!({"execution": {"command": "make", "exitCode": 0.5}}),
        json!({"execution": {"command": "make", "durationMs": -1}}),
    ] {
        let parsed = Entry::parse(entry_json(changes.clone()).as_bytes());
        assert!(matches!(parsed, Err(NotAnEntry::Invalid(_))), "{changes}: {parsed:?}");
    }
}

#[test]
fn the_values_of_an_entry_in_an_array_are_no_entry() {
    let array = r#"["folio-log/v1","e","2026-09-19T10:04:05Z","off","message","s"]"#;
    assert!(matches!(Entry::parse(array.as_bytes()), Err(NotAnEntry::NoSchema)));
}

#[test]
fn output_has_no_place_in_an_entry() {
    let pasted = entry_json(json!({"execution": {"command": "make", "output": "pasted"}}));
    assert!(!json!(Entry::parse(pasted.as_bytes()).unwrap()).to_string().contains("pasted"));
    let refusal = Draft::parse_all(pasted.as_bytes()).unwrap_err().to_string();
    assert_eq!(refusal, r#"entry 1: an entry has no field "execution.output""#);
}

#[test]
fn a_mistyped_kind_gets_the_right_hint() {
    for (kind, hint) in [
        ("issues", "issue"),
        ("gh-issue", "issue"),
        ("PR", "pull-request"),
        ("pull_request", "pull-request"),
        ("artifact", "artefact"),
        ("comit", "commit"),
    ] {
        assert_eq!(nearest_ref_kind(kind), hint, "{kind}");
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn whatever_parses_can_be_written_and_read_again(bytes in mutated(full_entry())) {
        if let Ok(entry) = Entry::parse(&bytes) {
            let again = Entry::parse(json!(entry).to_string().as_bytes()).unwrap();
            prop_assert_eq!(json!(again), json!(entry));
        }
    }

    #[test]
    fn damaged_drafts_are_read_or_refused(bytes in mutated(format!("{0}\n[{0}]\n", full_entry()))) {
        match Draft::parse_all(&bytes) {
            Ok(drafts) => prop_assert!(!drafts.is_empty()),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }
}
