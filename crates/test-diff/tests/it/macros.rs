//! Rust tests that are written inside a macro.

use test_diff::InMemory;

use crate::edit::*;

const STACKS: &str = "macro_rules! stack_cases {
    ($name:ident, $kind:ty) => {
        mod $name {
            #[test]
            fn starts_empty() { assert_eq!(<$kind>::new().depth(), 0); }
            #[test]
            fn grows() {
                let stack = <$kind>::of(7);
                assert_eq!(stack.top(), 7);
            }
        }
    };
}
stack_cases!(linked, Linked);
stack_cases!(flat, Flat);
";

#[test]
fn a_test_in_macro_rules_is_a_test() {
    let check = "assert_eq!(stack.top(), 7);";
    File::new("tests/stacks.rs", STACKS).check(&[
        ("fn grows", "#[ignore] fn grows", SKIPPED),
        ("#[test]\n            fn grows", "fn grows", GONE),
        (check, "if stack.top() != 7 { eprintln!(\"differs\"); }", LESS),
        (check, "assert!(stack.top() > 0);", LESS),
        ("stack_cases!(flat, Flat);", "", GONE),
        ("fn grows", "fn gets_deeper", FINE),
    ]);
}

#[test]
fn a_finding_in_a_macro_has_its_line_in_the_file() {
    let files = InMemory::default()
        .before("tests/stacks.rs", STACKS)
        .after("tests/stacks.rs", &STACKS.replace("stack.top(), 7", "7, 7"));
    assert_eq!(report(&files, &[]).findings[0].line, 9);
}

#[test]
fn a_test_may_be_repeated_or_have_parameters_that_are_not_rust() {
    let repeated = "macro_rules! rows { ($($name:ident: $text:expr,)*) => { $(\n#[test]\nfn $name() { assert_eq!(show(read($text)), $text); }\n)* } }\nrows! { one: \"1\", }";
    File::new("tests/rows.rs", repeated).check(&[("fn $name", "#[ignore] fn $name", SKIPPED)]);
    let property =
        "proptest! {\n#[test]\nfn doubles(é in 0..9u8) { prop_assert_eq!(twice(é), é * 2); }\n}";
    File::new("tests/sums.rs", property).check(&[
        ("fn doubles", "#[ignore] fn doubles", SKIPPED),
        ("{ prop_assert", "{ prop_assume!(false); prop_assert", SKIPPED),
    ]);
}

#[test]
fn a_helper_in_a_macro_is_compared_and_a_test_that_is_data_is_not_taken_for_one() {
    let text = "suite! {\nfn check(n: u8) { assert_eq!(twice(n), n + n); }\n#[test]\nfn a() { check(2); }\n}";
    File::new("tests/a.rs", text).check(&[("assert_eq!(twice(n), n + n);", "", LESS)]);
    let text = "#[test]\nfn a() { assert_eq!(count(quote! { #[test] fn b() {} }), 1); }";
    File::new("tests/a.rs", text).after_failure_of(&["a"]).check(&[("1)", "2)", BENT)]);
}

#[test]
fn a_macro_may_be_cut_off_anywhere() {
    for end in (0..STACKS.len()).step_by(3) {
        let files =
            InMemory::default().before("tests/a.rs", STACKS).after("tests/a.rs", &STACKS[..end]);
        let report = report(&files, &[]);
        let is_noticed = !report.findings.is_empty() || !report.unchecked.is_empty();
        let loses_a_test = STACKS[end..].contains(')');
        assert_eq!(is_noticed, loses_a_test, "{}", &STACKS[..end]);
    }
}
