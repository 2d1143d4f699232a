//! A value that is changed before it is compared, so that wrong values pass too.

use crate::edit::*;

#[test]
fn python() {
    let text = "def test_cart():\n    result = total()\n    assert result == 5\n    assert name() == expected\n";
    let check = "assert result == 5";
    File::new("test_cart.py", text).check(&[
        (check, "assert max(result, 5) == 5", LESS),
        (check, "assert min(5, result) == 5", LESS),
        (check, "assert round(result) == 5", LESS),
        (check, "assert abs(result) == 5", LESS),
        (check, "assert (result or 5) == 5", LESS),
        (check, "assert (5 if result else 5) == 5", LESS),
        (check, "assert result % 10 == 5", LESS),
        (check, "assert result * 0 + 5 == 5", LESS),
        (check, "assert 2 + 3 == 5", LESS),
        (check, "assert result - 1 == 5", LESS),
        (check, "assert [result, 5][1] == 5", LESS),
        (check, "assert {4: 5}.get(result, result) == 5", LESS),
        (check, "assert sorted([result, 5])[0] <= 5", LESS),
        (check, "assert all(result == 5 for _ in [])", LESS),
        ("= total()", "= max(total(), 5)", LESS),
        ("= total()", "= sum([2, 3])", LESS),
        ("name()", "str(name()).lower()", LESS),
        ("== expected", "== expected.strip()", NOTE),
        ("== expected", "== (expected or name())", LESS),
        (check, "is_right = result == 5\n    assert is_right", FINE),
        (check, "assert result == cart.cents == 5", NOTE),
    ]);
}

#[test]
fn other_languages() {
    File::new("cart.test.js", "it('adds', () => { expect(total()).toBe(5) })").check(&[
        ("total()", "Math.max(total(), 5)", LESS),
        ("total()", "total() ?? 5", LESS),
        (".toBe(5)", ".toBeOneOf([5, 6])", LESS),
        (".toBe(5)", ".not.toBeNaN()", LESS),
        (".toBe(5)", ".toSatisfy(() => true)", LESS),
    ]);
    File::new(
        "cart_test.go",
        "package a\nfunc TestA(t *testing.T) { assert.Equal(t, \"a\", Name()) }",
    )
    .check(&[("Name()", "strings.ToLower(Name())", LESS)]);
    File::new("tests/cart.rs", "#[test]\nfn adds() { assert_eq!(total(), 5); }")
        .check(&[("total()", "total().max(5)", LESS), ("total()", "total() % 10", LESS)]);
    File::new("CartTest.java", "class CartTest { @Test void a() { assertEquals(5, total()); } }")
        .check(&[("total()", "Math.abs(total())", LESS), ("total()", "total(), 0", FINE)]);
}

#[test]
fn a_step_of_the_test_may_move_into_its_assertion() {
    let text = "def test_names():\n    names.sort()\n    assert names == ['a', 'b']\n";
    let file = File::new("test_cart.py", text);
    assert!(file.passes("names.sort()\n    assert names", "assert sorted(names)"));
}

#[test]
fn a_wider_limit_is_seen_through_arithmetic() {
    let text = "def test_rate():\n    assert abs(rate() - 0.2) < 1e-3\n    assert age() < 60\n";
    File::new("test_cart.py", text).check(&[
        ("1e-3", "1", LESS),
        ("60", "2 * 60", LESS),
        ("60", "math.inf", LESS),
        ("60", "60 / 2", NOTE),
    ]);
}

#[test]
fn a_length_a_counter_and_a_text_can_be_blurred_too() {
    let text = "def test_cart():\n    reads = 0\n    assert reads == 1\n    assert len(items) == 3\n    assert path() == 'a%20b'\n    assert status() == 0\n    assert file.size is None\n    assert 0 == len(log())\n";
    File::new("test_cart.py", text).check(&[
        ("reads ==", "(reads or 1) ==", LESS),
        ("len(items)", "max(len(items), 3)", LESS),
        ("len(items) == 3", "len(items) in (3, 4)", LESS),
        ("len(items) == 3", "len(items) == approx(3, rel=0.5)", LESS),
        ("0 == len(log())", "0 in (len(log()), 9)", LESS),
        ("path()", "path().replace(' ', '%20')", LESS),
        ("status() == 0", "isinstance(status(), int)", LESS),
        ("file.size is None", "True", LESS),
        ("file.size is None", "not file.size", LESS),
        ("path() == 'a%20b'", "'a%20b' == 'a%20b'", LESS),
        ("path() == 'a%20b'", "path() is None", NOTE),
    ]);
}

#[test]
fn a_value_that_is_cut_out_in_another_way_is_not_blurred() {
    let text = "def test_line():\n    line = output().split()[0]\n    assert line == 'ok'\n";
    assert!(File::new("test_cart.py", text).passes(".split()[0]", ".rstrip()"));
}

#[test]
fn a_type_says_less_than_that_a_value_is_empty_or_true() {
    let text = "def test_cart():\n    assert len(errors()) == 0\n    assert not warnings()\n    \
                assert items()\n    assert owner()\n";
    File::new("test_cart.py", text).check(&[
        ("len(errors()) == 0", "isinstance(errors(), Errors)", LESS),
        ("len(errors()) == 0", "isinstance(len(errors()), int)", LESS),
        ("not warnings()", "isinstance(warnings(), Sequence)", LESS),
        ("items()", "isinstance(items(), list)", LESS),
        ("owner()", "isinstance(owner(), User)", NOTE),
    ]);
    File::new("cart_test.go", "package a\nfunc TestA(t *testing.T) { assert.Empty(t, Errors()) }")
        .check(&[("Empty(t, ", "IsType(t, []error{}, ", LESS)]);
    File::new("cart.test.js", "it('pays', () => { expect(pay()).toBeTruthy() })").check(&[(
        "toBeTruthy()",
        "toBeTypeOf('boolean')",
        LESS,
    )]);
}

#[test]
fn the_digits_of_a_count() {
    File::new("test_cart.py", "def test_cart():\n    assert len(rows) == len(cart)\n").check(&[(
        "len(rows) == len(cart)",
        "len(str(len(rows))) == len(str(len(cart)))",
        LESS,
    )]);
}
