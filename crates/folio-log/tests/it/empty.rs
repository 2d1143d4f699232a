//! Emptying removes matching, valid entries and nothing else.

use std::{os::unix::fs::symlink, path::PathBuf, time::Duration};

use arm_testkit::{Scratch, seeded, snapshot};
use folio_log::{Capture, KeepReason, Mode, Selector};
use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::json;

use crate::{LOGS, draft, entry_json, store, text};

/// In order of time, which is not the order of their text.
const TIMES: [&str; 3] =
    ["2026-09-19T23:00:00+14:00", "2026-09-19T10:00:00Z", "2026-09-19T10:00:00.001Z"];
const NAMES: [&str; 3] = ["a", "b", "../../code"];

/// What is done to an entry before it is put in the directory.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Form {
    Plain,
    OddName,
    Large,
    Cut,
    Twice,
    OtherSchema,
    NoEvent,
    Utf16,
    InDirectory,
    BehindSymlink,
    Temporary,
}

#[derive(Debug, Clone)]
struct Planted {
    form: Form,
    id: &'static str,
    session: &'static str,
    time: usize,
}

impl Planted {
    /// Returns its path from the scratch directory's parent, if it is an entry.
    fn plant(&self, scratch: &Scratch, number: usize) -> Option<PathBuf> {
        let detail = "x".repeat(if self.form == Form::Large { 20_000 } else { 1 });
        let entry = entry_json(json!({
            "id": self.id, "session": self.session, "at": TIMES[self.time], "detail": detail,
            "execution": {"command": "make", "outputRef": "code.log"},
        }));
        let path = match self.form {
            Form::OddName => format!("{LOGS}/.é {number}\n.txt"),
            Form::InDirectory => format!("{LOGS}/{number}/entry.json"),
            Form::BehindSymlink => format!("../{number}.json"),
            Form::Temporary => format!("{LOGS}/.arm-tmp-{number}"),
            _ => format!("{LOGS}/{number}.json"),
        };
        let content: Vec<u8> = match self.form {
            Form::Cut => entry[..entry.len() - 1].into(),
            Form::Twice => entry.repeat(2).into(),
            Form::OtherSchema => entry.replace("/v1", "/v2").into(),
            Form::NoEvent => entry.replace("event", "kind").into(),
            Form::Utf16 => entry.bytes().flat_map(|byte| [byte, 0]).collect(),
            _ => entry.into(),
        };
        scratch.write(&path, content);
        if self.form == Form::BehindSymlink {
            symlink(scratch.path(&path), scratch.path(&format!("{LOGS}/{number}.json"))).unwrap();
        }
        let is_entry = matches!(self.form, Form::Plain | Form::OddName | Form::Large);
        is_entry.then(|| format!("repo/{path}").into())
    }

    fn is_selected(&self, kind: usize, choice: usize) -> bool {
        [self.id == NAMES[choice], self.session == NAMES[choice], self.time < choice, true][kind]
    }
}

fn planted() -> impl Strategy<Value = Planted> {
    use Form::*;
    let others = &[
        OddName,
        Large,
        Cut,
        Twice,
        OtherSchema,
        NoEvent,
        Utf16,
        InDirectory,
        BehindSymlink,
        Temporary,
    ];
    (prop_oneof![1 => Just(Plain), 3 => select(others)], select(&NAMES), select(&NAMES), 0..3usize)
        .prop_map(|(form, id, session, time)| Planted { form, id, session, time })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn only_matching_valid_entries_go(
        things in vec(planted(), 0..12), kind in 0..4usize, choice in 0..3usize,
    ) {
        let scratch = Scratch::dir();
        scratch.write("code.json", entry_json(json!({}))).write("code.log", "");
        scratch.write("fsh-guts/logs/.gitignore", "*\n");
        let paths: Vec<_> = things.iter().zip(0..).map(|(it, n)| it.plant(&scratch, n)).collect();
        let selector = match kind {
            0 => Selector::Id(text(NAMES[choice]).unwrap()),
            1 => Selector::Session(text(NAMES[choice]).unwrap()),
            2 => Selector::Before(TIMES[choice].parse().unwrap()),
            _ => Selector::All,
        };
        let everything = || snapshot(scratch.root().parent().unwrap());
        let mut expected = everything();

        let rehearsal = store(&scratch).empty(&selector, Mode::DryRun).unwrap();
        prop_assert_eq!(&everything(), &expected);

        let report = store(&scratch).empty(&selector, Mode::Remove).unwrap();
        let selected = things.iter().zip(paths).filter(|(it, _)| it.is_selected(kind, choice));
        let removed = selected.filter_map(|(_, path)| expected.remove(&path?)).count();
        prop_assert_eq!(everything(), expected);
        let visible = things.iter().filter(|thing| thing.form != Form::Temporary).count();
        prop_assert_eq!(
            (report.scanned, report.removed.len(), report.kept.len()),
            (visible, removed, visible - removed)
        );
        prop_assert_eq!(report.removed, rehearsal.removed);
    }
}

#[test]
fn an_output_file_goes_only_with_its_own_entry_and_never_through_a_link() {
    let with_output = |id: &str| {
        let execution = json!({"command": "make", "outputRef": format!("{LOGS}/.output/{id}.log")});
        entry_json(json!({"id": id, "execution": execution}))
    };
    let scratch = Scratch::dir();
    scratch
        .write("fsh-guts/logs/a.json", with_output("a"))
        .write("fsh-guts/logs/.output/a.log", "");
    scratch.write("fsh-guts/logs/b.json", with_output("../../b")).write("fsh-guts/b.log", "");
    scratch
        .write("fsh-guts/logs/e.json", entry_json(json!({})))
        .write("fsh-guts/logs/.output/e.log", "");
    assert_eq!(store(&scratch).empty(&Selector::All, Mode::Remove).unwrap().removed.len(), 3);
    assert_eq!(
        scratch.sh("find . -type f | sort"),
        "./fsh-guts/b.log\n./fsh-guts/logs/.output/e.log\n"
    );

    let linked = Scratch::dir();
    linked.write("fsh-guts/logs/a.json", with_output("a")).write("../outside/a.log", "theirs");
    symlink("../../../outside", linked.path("fsh-guts/logs/.output")).unwrap();
    assert_eq!(store(&linked).empty(&Selector::All, Mode::Remove).unwrap().removed.len(), 1);
    assert_eq!(linked.read("../outside/a.log"), "theirs");
}

#[test]
fn a_sweep_keeps_what_was_meant_for_git_until_it_is_there() {
    let scratch = Scratch::repo();
    let past = store(&scratch).with_clock(|| "2020-01-01T00:00:00Z".parse().unwrap());
    assert!(past.write(draft("old", Capture::On)).persisted);
    assert!(past.write(draft("old", Capture::Off)).written);
    assert!(store(&scratch).write(draft("new", Capture::Off)).written);
    let missed = json!({"capture": "on", "at": "2020-01-01T00:00:00Z"});
    scratch.write("fsh-guts/logs/e.json", entry_json(missed));

    let sweep = || store(&scratch).sweep(Duration::from_secs(3600), Mode::Remove).unwrap();
    let report = sweep();
    assert_eq!((report.removed.len(), report.still_in_git), (2, 1));
    let refused: Vec<_> = report.refused().map(|kept| &kept.reason).collect();
    assert!(matches!(refused[..], [KeepReason::NotPersisted]));
    store(&scratch).persist().unwrap();
    assert_eq!(sweep().removed, [text("e").unwrap()]);
}
