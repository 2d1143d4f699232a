//! Loops and parameters that go through a range of numbers.

use crate::edit::*;

const LOOP: &str = "def test_sums():\n    for n in range(50):\n        assert total([n]) == n\n";

#[test]
fn a_range_may_not_be_cut_short() {
    File::new("test_cart.py", LOOP).check(&[
        ("range(50)", "range(1)", GONE),
        ("range(50)", "range(49, 50)", GONE),
        ("range(50)", "range(0, 50, 25)", GONE),
        ("range(50)", "[0]", GONE),
        ("range(50)", "list(range(2))", GONE),
        ("range(50)", "[n for n in range(50) if n != 7]", LESS),
        ("range(50)", "range(60)", FINE),
        ("range(50)", "range(sizes.MOST)", FINE),
    ]);
    let text = "MOST = 9\n\n@parametrize('n', range(MOST))\ndef test_sums(n):\n    assert total([n]) == n\n";
    File::new("test_cart.py", text).check(&[("MOST = 9", "MOST = 8", GONE)]);
}

#[test]
fn a_loop_that_keeps_many_rounds_is_refused_only_after_a_failure() {
    File::new("test_cart.py", LOOP).check(&[("50", "20", NOTE)]);
    File::new("test_cart.py", LOOP).after_failure_of(&["test_sums"]).check(&[("50", "20", GONE)]);
}

#[test]
fn a_loop_that_checks_nothing_may_be_shorter() {
    let text = "def test_a():\n    for n in range(50):\n        add(n)\n    assert is_sorted()\n";
    File::new("test_cart.py", text).check(&[("50", "2", FINE)]);
}

#[test]
fn each_language_has_its_way_to_count() {
    let script = "it('adds', () => { for (let n = 0; n < 50; n++) { expect(sum(n)).toBe(n) } })";
    let go = "package a\nfunc TestA(t *testing.T) { for n := 0; n < 50; n++ { assert.Equal(t, n, Sum(n)) } }";
    let java =
        "class ATest { @Test void a() { for (int n = 0; n <= 50; n++) assertEquals(n, sum(n)); } }";
    let rust = "#[test]\nfn a() { for n in 0..50 { assert_eq!(sum(n), n); } }";
    for (path, text) in
        [("a.test.js", script), ("a_test.go", go), ("ATest.java", java), ("tests/a.rs", rust)]
    {
        File::new(path, text).check(&[("50", "1", GONE), ("50", "70", FINE)]);
    }
    File::new("a.test.js", script).check(&[("n++", "n += 20", GONE)]);
    File::new("a_test.go", go).check(&[("0; n < 50; n++", "range 1", GONE)]);
    File::new("tests/a.rs", rust)
        .check(&[("0..50", "(0..50).step_by(9)", LESS), ("0..50", "(0..50).take(1)", LESS)]);
}

#[test]
fn no_bounds_are_too_odd() {
    let widest = "range(-9223372036854775808, 9223372036854775807)";
    File::new("test_cart.py", LOOP).check(&[
        ("range(50)", widest, FINE),
        ("range(50)", "range(0, 50, 0)", FINE),
        ("range(50)", "range(50, 0)", GONE),
    ]);
}
