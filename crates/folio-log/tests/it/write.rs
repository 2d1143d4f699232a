//! Writing entries to disk.

use std::os::unix::fs::symlink;

use arm_testkit::{Scratch, mutated, seeded, snapshot};
use folio_log::{Capture, Draft, Event, Filter, Layout};
use proptest::prelude::*;
use serde_json::json;

use crate::{LOGS, captured, draft, store, summaries, text};

#[test]
fn a_clock_and_a_seed_fix_every_byte() {
    let written = || {
        let scratch = Scratch::repo();
        let store = store(&scratch).with_seed(7);
        let store = store.with_clock(|| "2026-09-19T12:04:05.123456+02:00".parse().unwrap());
        let report = store.write(Draft::new(Event::TaskStart, " First\r\nSecond\n"));
        (report.id.unwrap(), scratch.read(&report.path.unwrap()))
    };
    let (id, content) = written();
    assert_eq!((id.len(), &id[..25]), (31, "2026-09-19T10-04-05-123Z-"));
    let expected = json!({
        "$schema": "folio-log/v1", "id": id, "at": "2026-09-19T10:04:05.123Z", "capture": "unknown",
        "event": "task-start", "summary": "First", "detail": "Second", "branch": "main",
    });
    assert_eq!(content, format!("{expected:#}\n"));
    assert_eq!(written(), (id, content));
}

#[test]
fn entries_of_one_millisecond_keep_their_order() {
    let scratch = Scratch::dir();
    let store = store(&scratch).with_clock(|| "2026-09-19T10:00:00Z".parse().unwrap());
    let numbers: Vec<_> = (0..100).map(|number| number.to_string()).collect();
    let reports = store.write_all(numbers.iter().map(|it| draft(it, Capture::Off)).collect());
    assert!(reports.iter().all(|report| report.is_complete()));
    assert_eq!(summaries(&store.list(&Filter::default()).unwrap()), numbers);
}

#[test]
fn without_capture_git_sees_nothing() {
    for existing in [None, Some(""), Some("*.tmp"), Some("*\n!*.json\n")] {
        let scratch = Scratch::repo();
        if let Some(rules) = existing {
            scratch.write("fsh-guts/logs/.gitignore", rules);
        }
        let git_before = snapshot(&scratch.path(".git"));
        assert!(store(&scratch).write(draft("a", Capture::Off)).is_complete());
        assert!(store(&scratch).write(Draft::new(Event::Message, "b")).is_complete());
        assert_eq!(snapshot(&scratch.path(".git")), git_before);
        scratch.git(["add", "-A"]);
        assert_eq!(scratch.git(["ls-files"]), "", "{existing:?}");
        assert!(scratch.read("fsh-guts/logs/.gitignore").starts_with(existing.unwrap_or("*\n")));
    }
}

#[test]
fn no_field_carries_a_secret_to_disk_or_git() {
    let scratch = Scratch::repo();
    let token = ["ghp", "_", &"a1B2".repeat(9)].concat();
    let key = [
        "-----BEGIN RSA PRIV",
        "ATE KEY-----\nMIIEowIBAAKCAQEAa1B2a1B2\n-----END RSA PRIVATE KEY-----",
    ];
    let input = json!({
        "event": "message", "capture": "on", "summary": format!("key {}", key.concat()),
        "detail": token, "actor": token, "role": token, "process": token, "task": token,
        "bean": token, "session": token, "branch": token,
        "references": [{"kind": token, "ref": token, "title": token}],
        "execution": {
            "command": token, "argv": ["login", "--password", "a1B2 c"], "cwd": token,
            "outputRef": token,
        },
    });
    let store = store(&scratch);
    let report = store.write_all(Draft::parse_all(input.to_string().as_bytes()).unwrap()).remove(0);
    assert_eq!((report.persisted, report.redactions), (true, 16));
    let everything = [
        scratch.read(report.path.as_ref().unwrap()),
        scratch.git(["log", "--patch", "fsh-guts-logs"]),
        report.to_string(),
    ];
    assert!(!everything.concat().contains("a1B2"), "{everything:?}");
    assert_eq!(captured(&store).entries.len(), 1);
}

#[test]
fn an_entry_is_never_overwritten() {
    let scratch = Scratch::repo();
    let named = |summary| Draft { id: text("one"), ..draft(summary, Capture::On) };
    assert!(store(&scratch).write(named("first")).is_complete());
    let before = snapshot(scratch.root());
    let second = store(&scratch).write(named("second"));
    assert_eq!((second.written, second.persisted), (false, false));
    assert_eq!(snapshot(scratch.root()), before);
}

#[test]
fn one_invalid_draft_stops_the_whole_batch() {
    let named = |id| Draft { id: text(id), ..draft("s", Capture::Off) };
    let huge = Draft { detail: Some("\0".repeat(3 << 20)), ..named("huge") };
    for bad in [draft(" \n", Capture::Off), named("../up"), named(".gitignore"), huge] {
        let scratch = Scratch::dir();
        let reports = store(&scratch).write_all(vec![draft("good", Capture::Off), bad]);
        assert!(
            reports.iter().all(|report| !report.written && report.reason.starts_with("entry 2"))
        );
        assert!(snapshot(scratch.root()).is_empty());
    }
}

#[test]
fn a_log_directory_that_leads_astray_is_refused() {
    for (link, target, problem) in [
        ("fsh-guts", "../outside", "outside the root"),
        (LOGS, "../../outside", "outside the root"),
        (LOGS, "..", "the root itself"),
        ("fsh-guts", ".git", "inside a git directory"),
    ] {
        let scratch = Scratch::repo();
        scratch.write("../outside/file", "");
        std::fs::create_dir_all(scratch.path(link).parent().unwrap()).unwrap();
        symlink(target, scratch.path(link)).unwrap();
        let before = snapshot(&scratch.path(".."));
        let report = store(&scratch).write(draft("s", Capture::On));
        assert!(!report.written && report.reason.ends_with(problem), "{report}");
        assert_eq!(snapshot(&scratch.path("..")), before);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_declaration_leads_out_of_the_root(
        bytes in mutated(r#"{"directories":[{"path":"a/../b","graphKinds":["fsh-guts"]}]}"#)
    ) {
        let scratch = Scratch::dir();
        scratch.write("instance.json", bytes);
        if let Ok(layout) = Layout::read(scratch.root()) {
            let first = layout.log_directories().next().unwrap();
            prop_assert!(first.segments().all(|name| name != "..") && layout.is_unpublished(&first));
        }
    }
}
