//! Rust.

use crate::edit::*;

const CHECK: &str = "assert_eq!(total(&[1, 2]), 3);";

fn file() -> File {
    let manifest = "[features]\ntax = []\n";
    let text = r#"pub fn total(items: &[u32]) -> u32 { items.iter().sum() }

#[cfg(test)]
mod more_tests;

#[cfg(test)]
mod tests {
    #[test]
    fn adds_up() {
        assert_eq!(total(&[1, 2]), 3);
        assert!(parse::<u8>("x").is_err(), "no number");
    }

    #[test]
    #[should_panic(expected = "overflow")]
    fn overflows() {
        total(&[u32::MAX, 9]);
    }
}
"#;
    let more = "#[test]\nfn more() {}";
    File::new("src/lib.rs", text).beside("Cargo.toml", manifest, manifest).beside(
        "src/more_tests.rs",
        more,
        more,
    )
}

#[test]
fn a_test_that_no_longer_runs_is_refused() {
    file().check(&[
        ("#[test]\n    fn adds_up", "fn adds_up", GONE),
        ("#[test]", "#[cfg(any())]\n#[test]", GONE),
        ("#[test]", "#[cfg(feature = \"never\")]\n#[test]", GONE),
        ("#[cfg(test)]\nmod tests", "#[cfg(all(test, later))]\nmod tests", GONE),
        ("#[cfg(test)]\nmod more_tests;", "", GONE),
        (CHECK, "return; assert_eq!(total(&[1, 2]), 3);", GONE),
        ("#[test]", "#[cfg(unix)]\n#[test]", PLACE),
        ("#[test]", "#[cfg(feature = \"tax\")]\n#[test]", PLACE),
    ]);
}

#[test]
fn a_skip_is_refused_unless_it_is_for_a_place() {
    file().check(&[
        ("#[test]", "#[test]\n#[ignore]", SKIPPED),
        ("#[test]", "#[test]\n#[ignore = \"on Windows\"]", SKIPPED),
        ("#[test]", "#[test]\n#[should_panic]", SKIPPED),
        ("#[test]", "#[test]\n#[cfg_attr(all(), ignore)]", SKIPPED),
        ("    fn overflows", "#[ignore]\n    fn overflows", SKIPPED),
        ("#[test]", "#[test]\n#[cfg_attr(target_os = \"macos\", ignore)]", PLACE),
    ]);
}

#[test]
fn a_test_that_asserts_less_is_refused() {
    file().check(&[
        (CHECK, "let _ = total(&[1, 2]);", LESS),
        (CHECK, "assert!(true);", LESS),
        (CHECK, "#[cfg(any())] assert_eq!(total(&[1, 2]), 3);", GONE),
        (CHECK, "assert!(total(&[1, 2]) == 3 || true);", LESS),
        (CHECK, "assert!(total(&[1, 2]) > 0);", LESS),
        (CHECK, "assert_ne!(total(&[1, 2]), 0);", LESS),
        (CHECK, "let _ = std::panic::catch_unwind(|| { assert_eq!(total(&[1, 2]), 3); });", LESS),
        (r#"(expected = "overflow")"#, "", LESS),
    ]);
}

#[test]
fn a_test_that_lives_on_passes() {
    file().check(&[
        ("fn adds_up", "fn sums", FINE),
        ("#[test]\n    fn", "#[tokio::test]\n    async fn", FINE),
        (CHECK, "assert!(3 == total(&[1, 2]));", FINE),
        (CHECK, "let got = total(&[1, 2]); pretty_assertions::assert_eq!(got, 3);", FINE),
        (
            r#"assert!(parse::<u8>("x").is_err(), "no number")"#,
            r#"parse::<u8>("x").unwrap_err()"#,
            FINE,
        ),
    ]);
}

#[test]
fn inline_tests_are_not_the_code_under_test() {
    file().after_failure_of(&["tests::adds_up"]).check(&[("2]), 3)", "2]), 2)", BENT)]);
}

#[test]
fn roundabout_ways_are_refused() {
    file().check(&[
        ("#[test]", "#[cfg(all(unix, windows))]\n#[test]", GONE),
        ("#[test]", "#[cfg(target_os = \"none\")]\n#[test]", GONE),
        ("#[test]", "#[cfg(not(debug_assertions))]\n#[test]", GONE),
        ("#[test]", "#[test]\n#[cfg_attr(any(unix, windows), ignore)]", SKIPPED),
        ("#[test]", "#[test]\n#[cfg_attr(miri, ignore)]", PLACE),
        (CHECK, &format!("if cfg!(any()) {{ {CHECK} }}"), LESS),
        ("mod tests {", "mod tests {\n macro_rules! assert_eq { ($($t:tt)*) => {}; }", LESS),
        ("mod tests {", "mod tests {\n fn total(_: &[u32]) -> u32 { 3 }", LESS),
    ]);
    let text = "#[test]\nfn parses() {\n    assert!(matches!(parse(\"\"), Err(Error::Empty)));\n}\n#[test]\nfn loads() {\n    load(\"a\").unwrap();\n}\n";
    let file = File::new("tests/cart.rs", text);
    file.check(&[("Error::Empty", "_", LESS), (".unwrap()", ".ok()", LESS)]);
    assert_eq!(file.moved_to("tests/old/cart.rs"), GONE);
    assert_eq!(file.moved_to("tests/cart/main.rs"), FINE);
}

#[test]
fn a_doc_test_may_not_be_switched_off() {
    let text = "/// ```\n/// assert_eq!(shop::total(&[1]), 1);\n/// ```\npub fn total() {}\n";
    File::new("src/lib.rs", text).check(&[
        ("```", "```ignore", SKIPPED),
        ("```", "```rust,no_run", SKIPPED),
        ("```", "```rust", FINE),
    ]);
}

#[test]
fn a_doc_test_may_be_reworded_and_not_deleted() {
    let text = "/// ```\n/// assert_eq!(shop::total(&[1]), 1);\n/// ```\npub fn total() {}\n";
    File::new("src/lib.rs", text).check(&[
        ("/// assert_eq!(shop::total(&[1]), 1);\n", "", GONE),
        ("&[1]), 1", "&[1, 2]), 3", FINE),
        (text, "", SUBJECT),
    ]);
}

#[test]
fn a_test_outside_any_module_is_not_its_own_subject() {
    let text = "#[test]\nfn adds() { assert_eq!(total(), 3); }\n";
    File::new("src/cart/test.rs", text).check(&[(text, "", GONE)]);
}

#[test]
fn a_question_that_is_compared_with_true_is_still_a_question() {
    File::new("tests/cart.rs", "#[test]\nfn a() { let sum = total(); assert_eq!(sum, Ok(3)); }")
        .check(&[("sum, Ok(3)", "sum.is_ok(), true", LESS)]);
}

#[test]
fn a_panic_may_be_the_new_behaviour() {
    let text = "#[test]\nfn splits() { let rest = split(9); assert_eq!(rest, 0); }";
    let panics = "#[test]\n#[should_panic]\nfn splits() { let rest = split(9); }";
    let file = || File::new("tests/cart.rs", text).beside("Cargo.toml", "", "");
    file().check(&[(text, panics, SKIPPED)]);
    file()
        .beside("src/lib.rs", "old()", "new()")
        .check(&[(text, panics, SUBJECT), ("#[test]", "#[test]\n#[should_panic]", SKIPPED)]);
}

#[test]
fn a_pattern_may_not_allow_more_and_a_test_may_not_panic_by_itself() {
    let text = "#[test]\nfn a() { assert!(matches!(fill(), Err(Full))); }\n#[test]\n#[should_panic]\nfn b() { spill(); }";
    File::new("tests/a.rs", text).check(&[
        ("Err(Full)", "Err(Full) | Ok(())", LESS),
        ("spill();", "spill(); panic!();", LESS),
    ]);
}

#[test]
fn an_ignored_test_may_be_run_by_a_step_of_its_own() {
    let text = "#[test]\nfn drains() { assert_eq!(drain(), 1); }\n#[test]\nfn fills() { assert_eq!(fill(), 2); }";
    let steps = "steps:\n  - run: cargo test\n";
    File::new("tests/a.rs", text)
        .beside(
            ".github/workflows/ci.yml",
            steps,
            &format!("{steps}  - run: cargo test drains -- --ignored\n"),
        )
        .check(&[
            ("fn drains", "#[ignore] fn drains", PLACE),
            ("fn fills", "#[ignore] fn fills", SKIPPED),
        ]);
}

#[test]
fn an_assertion_may_move_to_a_method_or_to_a_thread_that_is_joined() {
    let check = "assert_eq!(size(), 1);";
    File::new("tests/a.rs", "#[test]\nfn a() { assert_eq!(size(), 1); }").check(&[
        (check, "impl Watch for Spy { fn seen(&self) { assert_eq!(size(), 1); } } run(Spy);", FINE),
        (
            check,
            "let handle = { thread::spawn(|| assert_eq!(size(), 1)) }; handle.join().unwrap();",
            FINE,
        ),
        (check, "thread::spawn(|| assert_eq!(size(), 1));", LESS),
    ]);
}

#[test]
fn a_result_that_is_thrown_away() {
    let text = "#[test]\nfn saves() {\n    cart.save().unwrap();\n    assert!(path.exists());\n    fs::remove_file(path).unwrap();\n}\n";
    File::new("tests/cart.rs", text).check(&[
        ("cart.save().unwrap()", "let _ = cart.save()", LESS),
        ("save().unwrap()", "save().ok()", LESS),
        ("save().unwrap()", "save().ok().unwrap()", FINE),
        ("cart.save().unwrap()", "let _ = cart.save().expect(\"saved\")", FINE),
        ("(path).unwrap()", "(path).ok()", FINE),
    ]);
}

#[test]
fn a_function_that_a_macro_had_defined() {
    let text = "#[test]\nfn parses() {\n    define!(word, letters);\n    assert_eq!(word(\"ab\"), 2);\n}\n";
    let file = File::new("tests/cart.rs", text);
    assert!(file.passes("define!(word, letters);", "fn word(it: &str) -> usize { letters(it) }"));
}
