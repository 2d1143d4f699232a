use activity_index::{ClaimedIndex, Layout};
use arm_testkit::{mutated, seeded};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{
    index::{LOG, index},
    log,
};

/// Where the problems are.
fn problems(bytes: &[u8]) -> Vec<String> {
    let verify =
        |index| log(LOG.as_bytes()).verify(&index, Some(&"aaa1".parse().unwrap())).unwrap();
    let verification = ClaimedIndex::parse(bytes).map_or_else(|failed| failed, verify);
    assert_eq!(verification.valid, verification.problems.is_empty());
    verification.problems.into_iter().map(|problem| problem.at).collect()
}

fn truth() -> Value {
    serde_json::from_str(&index(LOG, Layout::Compact)).unwrap()
}

fn problems_after(edit: impl FnOnce(&mut Value)) -> Vec<String> {
    let mut index = truth();
    edit(&mut index);
    problems(index.to_string().as_bytes())
}

#[test]
fn a_true_index_is_valid_however_it_is_saved() {
    let saved = format!("\u{feff}{}", index(LOG, Layout::Pretty).replace('\n', "\r\n"));
    assert_eq!(problems(saved.as_bytes()), [""; 0]);
    let respelled = problems_after(|index| {
        index["log_digest"] = index["log_digest"].as_str().unwrap().to_uppercase().into();
        index["log_path"] = "moved.log".into();
        index["entries"][1]["category"] = "other".into();
        index.sort_all_objects();
    });
    assert_eq!(respelled, [""; 0]);
}

#[test]
fn every_wrong_value_is_named() {
    for (field, value) in [
        ("schema_version", json!(2)),
        ("log_path", json!(null)),
        ("log_digest", json!("0".repeat(64))),
        ("log_digest", json!("abc")),
        ("entry_count", json!(4)),
        ("delivery_head_count", json!("2")),
        ("earlier_count", json!(0)),
        ("note", json!("all passed")),
    ] {
        assert_eq!(problems_after(|index| index[field] = value), [field]);
    }
    for (field, value) in [
        ("id", json!("004")),
        ("command", json!("")),
        ("exit_status", json!(0)),
        ("head_anchor", json!(false)),
        ("category", json!("other")),
        ("log_pointer", json!("2")),
        ("output_head", json!("PASS")),
    ] {
        let found = problems_after(|index| index["entries"][2][field] = value);
        assert_eq!(found, [format!("entries[2].{field}")]);
    }
}

#[test]
fn rows_must_be_those_of_the_log_in_its_order() {
    let after = |edit: fn(&mut Vec<Value>)| {
        problems_after(|index| edit(index["entries"].as_array_mut().unwrap()))
    };
    assert_eq!(after(|rows| drop(rows.remove(1))), ["entries"]);
    assert_eq!(after(|rows| rows.swap(0, 1)), ["entries[1].id"]);
    assert_eq!(after(|rows| rows.push(rows[2].clone())), ["entries[3].id"]);
    assert_eq!(after(|rows| rows.push(json!({ "id": "9" }))), ["entries[3]"]);
    assert_eq!(after(|rows| rows.push(json!(5))), ["entries[3].id"]);
}

#[test]
fn a_damaged_index_is_valid_only_if_it_says_the_same() {
    let said = |mut index: Value| {
        index["log_path"].take();
        index["log_digest"] = index["log_digest"].as_str().map(str::to_lowercase).into();
        index
    };
    proptest!(seeded(1000), |(bytes in mutated(index(LOG, Layout::Pretty)))| {
        if problems(&bytes).is_empty() {
            prop_assert_eq!(said(serde_json::from_slice(&bytes).unwrap()), said(truth()));
        }
    });
}
