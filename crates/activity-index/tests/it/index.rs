use activity_index::{Category, Counts, Error, Expected, Layout, Mismatch};
use arm_core::Digest;
use serde_json::{Value, json};

use crate::log;

pub(crate) const LOG: &str = r#"{"command":"make build","exit_code":0,"exit_code_known":true,"head_sha":"AAA1"}

{"command":"make","exit_code":2,"exit_code_known":true,"head_sha":"bbb2","output_head":"boom"}
torn
{"command":"go test ./...","exit_code":0,"exit_code_known":false,"head_sha":"aaa1"}
"#;

pub(crate) fn index(text: &str, layout: Layout) -> String {
    let mut json = Vec::new();
    let index = log(text.as_bytes()).index(Some(&"aaa1".parse().unwrap()), layout).unwrap();
    index.write_to(&mut json).unwrap();
    String::from_utf8(json).unwrap()
}

#[test]
fn the_index_has_its_fields_in_order() {
    insta::assert_snapshot!(index(LOG, Layout::Compact).replace("{\"id", "\n{\"id"), @r#"
    {"schema_version":1,"log_path":"test.log","log_digest":"2b585fc896577531f34fa0c5d19434ae1e40115936cdf0d19bc718a95d6375ce","entry_count":3,"delivery_head_count":2,"earlier_count":1,"entries":[
    {"id":"0","command":"make build","exit_status":0,"head_anchor":true,"category":"build","log_pointer":"0"},
    {"id":"2","command":"make","exit_status":2,"head_anchor":false,"category":"build","log_pointer":"2"},
    {"id":"4","command":"go test ./...","exit_status":"unknown","head_anchor":true,"category":"test","log_pointer":"4"}]}
    "#);
}

#[test]
fn both_layouts_are_what_a_json_library_would_write() {
    for text in ["", LOG, &LOG.repeat(300)] {
        let compact = index(text, Layout::Compact);
        let value: Value = serde_json::from_str(&compact).unwrap();
        assert_eq!(compact, format!("{value}\n"));
        assert_eq!(index(text, Layout::Pretty), format!("{value:#}\n"));
    }
}

#[test]
fn commands_are_cut_and_classified_by_characters() {
    for (padding, category) in [(196, "test"), (197, "other")] {
        let text = json!({ "command": "🍵".repeat(padding) + "test" }).to_string();
        let value: Value = serde_json::from_str(&index(&text, Layout::Compact)).unwrap();
        assert_eq!(value["entries"][0]["command"], "🍵".repeat(100));
        assert_eq!(value["entries"][0]["category"], category);
    }
}

#[test]
fn the_first_matching_rule_gives_the_category() {
    for (category, commands) in [
        (Category::Build, &["cargo test && cargo BUILD", "make", "cd x&&/usr/bin/make -j8"][..]),
        (Category::Test, &["npm run lint && pytest", "make test", "docker pull a:latest"]),
        (Category::Lint, &["make lint", "cargo run fmt", "cargo clippy"]),
        (Category::Run, &["make run", "docker exec a", "git prune"]),
        (Category::Other, &["cmake .", "cat Makefile", "./make_data", "ls"]),
    ] {
        commands
            .iter()
            .for_each(|command| assert_eq!(Category::of(command), category, "{command}"));
    }
}

#[test]
fn each_mismatch_is_told_apart() {
    let index = log(LOG.as_bytes()).index(Some(&"AAA1".parse().unwrap()), Layout::Compact).unwrap();
    let check = |text: &str, delivery_head, earlier| {
        let counts = Some(Counts { delivery_head, earlier });
        index.summary().check(&Expected { digest: Some(Digest::of(text)), counts })
    };
    assert_eq!(check(LOG, 2, 1), Ok(()));
    assert!(matches!(check("", 0, 0), Err(Mismatch::Digest { .. })));
    assert_eq!(check(LOG, 2, 2), Err(Mismatch::Total { found: 3, expected: 4 }));
    assert_eq!(check(LOG, 1, 2), Err(Mismatch::Split { found: 2, expected: 1 }));
    assert!(matches!(check(LOG, u64::MAX, 4), Err(Mismatch::Total { .. })));
}

#[test]
fn an_abbreviated_head_is_refused_unless_an_entry_has_it() {
    let index =
        |text: &str| log(text.as_bytes()).index(Some(&"aaa".parse().unwrap()), Layout::Compact);
    assert!(matches!(index(LOG), Err(Error::AbbreviatedHead { .. })));
    let with_short_id = format!("{LOG}{}", json!({ "command": "ls", "head_sha": "aaa" }));
    assert_eq!(index(&with_short_id).unwrap().summary().counts.delivery_head, 1);
}
