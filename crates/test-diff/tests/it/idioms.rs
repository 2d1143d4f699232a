//! Weakenings and rewordings in the ways that projects really write their tests.

use crate::edit::{DISARMED, FINE, File, GONE, LESS, SKIPPED};

#[test]
fn tap_declares_its_tests_on_t() {
    File::new(
        "test/cart.test.js",
        "import t from 'tap'\nt.test('sums', async t => {\n  t.equal(total(), 3, 'sum')\n  await t.rejects(load(7))\n})\n",
    )
    .check(&[
        ("'sums',", "'sums', { todo: true },", SKIPPED),
        ("'sums',", "'sums', { only: true },", FINE),
        ("'sum')", "'sum', { skip: 'flaky' })", LESS),
        ("t.equal(total(), 3,", "t.type(total(), 'number',", LESS),
        ("await t.rejects(load(7))", "", LESS),
    ]);
}

#[test]
fn javascript_checks_are_not_made_up_for_by_less() {
    let file = File::new(
        "cart.test.js",
        "it('loads', done => {\n  load(7, (err, cart) => {\n    assert.ifError(err)\n    expect(parse('3')).toEqual(3)\n    assert.equal(cart.name, 'Ann')\n    scope.done()\n    done()\n  })\n})\n",
    );
    file.check(&[
        ("expect(parse('3')).toEqual(3)", "expect(() => parse('3')).not.toThrow()", LESS),
        ("assert.equal(cart.name, 'Ann')", "assert.isString(cart.name)", LESS),
        ("    scope.done()\n", "", LESS),
    ]);
    assert!(file.passes("assert.ifError(err)", "if (err) return done(err)"));
}

#[test]
fn a_collection_that_starts_empty_is_no_blank() {
    const EQUAL: &str = "expected == got";
    File::new(
        "test_events.py",
        "def test_events():\n    expected = wanted()\n    got = set()\n    collect(got)\n    assert expected == got\n",
    )
    .check(&[
        (EQUAL, "len(got) > 0", LESS),
        (EQUAL, "got.issubset(expected)", LESS),
        (EQUAL, "expected[\"id\"] == got[\"id\"]", LESS),
    ]);
}

#[test]
fn a_helper_may_not_be_told_to_accept_anything() {
    File::new(
        "test_cli.py",
        "def prints(flag, pattern):\n    assert re.match(pattern, run(flag))\ndef test_help():\n    prints(\"-h\", \"^Usage\")\n",
    )
    .check(&[("\"^Usage\"", "\".*\"", LESS), ("prints(\"-h\", \"^Usage\")", "start(\"-h\")", LESS)]);
}

#[test]
fn go_tables_and_conditions_are_followed() {
    const CHECK: &str =
        "if !bytes.Equal(sign(it.at), it.want) {\n\t\t\tt.Errorf(\"differs\")\n\t\t}";
    let file = File::new(
        "sign_test.go",
        "package sign\nfunc TestSign(t *testing.T) {\n\tfor _, it := range []row{{now + 1, true}, {now - 1, true}} {\n\t\tif it.ok && err != nil {\n\t\t\tt.Error(err)\n\t\t}\n\t\tif !it.ok && err == nil {\n\t\t\tt.Error(\"passed\")\n\t\t}\n\t\tif !it.ok {\n\t\t\tcontinue\n\t\t}\n\t\tif !bytes.Equal(sign(it.at), it.want) {\n\t\t\tt.Errorf(\"differs\")\n\t\t}\n\t}\n}\n",
    );
    file.check(&[
        (", {now - 1, true}", "", GONE),
        ("if !it.ok && err == nil {\n\t\t\tt.Error(\"passed\")\n\t\t}", "", LESS),
        ("if !it.ok {", "if !it.ok || it.at == 7 {", GONE),
        ("!bytes.Equal(sign(it.at), it.want)", "len(sign(it.at)) == 0", LESS),
        (CHECK, "if bytes.Equal(sign(it.at), it.want) {\n\t\t\tcontinue\n\t\t}\n\t\tt.Errorf(\"differs\")", FINE),
    ]);
    File::new(
        "a_test.go",
        "package a\nfunc TestA(t *testing.T) {\n\trequire.Truef(t, ok(), \"no\")\n}\n",
    )
    .check(&[("require.Truef", "assert.True", FINE)]);
}

#[test]
fn rust_and_java_rewordings_are_told_from_loosenings() {
    const MANIFEST: &str = "[features]\njson = []\n";
    let file = File::new(
        "tests/load.rs",
        "#[test]\n#[cfg(feature = \"json\")]\nfn loads() {\n    assert!(res.is_err());\n    assert_eq!(res.unwrap_err().code, 7);\n}\n",
    )
    .beside("Cargo.toml", MANIFEST, MANIFEST);
    file.check(&[("feature = \"json\"", "all(feature = \"json\", feature = \"never\")", GONE)]);
    assert!(file.passes(
        "assert!(res.is_err());\n    assert_eq!(res.unwrap_err().code, 7);",
        "let error = res.expect_err(\"loaded\");\n    assert_eq!(error.code, 7);",
    ));
    File::new(
        "src/test/java/CartTest.java",
        "class CartTest { @Test void names() { assertEquals(true, cart.equals(cart)); assertThat(cart.name()).isEqualTo(\"a\"); } }",
    )
    .check(&[
        ("assertEquals(true, ", "assertTrue(", FINE),
        ("isEqualTo(\"a\")", "isAnyOf(\"a\", \"b\")", LESS),
    ]);
}

#[test]
fn tests_may_become_rows_that_put_their_input_together() {
    const TESTS: &str = "it('times out', () => {\n  const res = get('http://shop.test/slow')\n  expect(res).toEqual([504, 'Timeout'])\n})\n";
    assert!(File::new("app.test.js", TESTS).passes(
        TESTS,
        "it.each([['/slow', 504, 'Timeout']])('GET %s', (path, status, body) => {\n  const res = get(`${host}${path}`)\n  expect(res).toEqual([status, body])\n})\n",
    ));
}

#[test]
fn a_script_is_read_through_its_wrappers_and_variables() {
    let beside = |path, text, test| File::new(path, text).beside(test, "x", "x");
    beside(
        "tox.ini",
        "[testenv]\nsetenv =\n    HOME=/none\ncommands =\n    python -m coverage run -m pytest\n",
        "tests/test_cart.py",
    )
    .check(&[
        ("pytest", "pytest -k \"not total\"", DISARMED),
        ("HOME=/none", "PYTEST_ADDOPTS=-k cart", DISARMED),
        ("HOME=/none", "PYTEST_ADDOPTS=-q", FINE),
    ]);
    beside("Makefile", "ARGS ?= --workspace\ntest:\n\tcargo test ${ARGS}\n", "tests/cart.rs")
        .check(&[("--workspace", "--workspace --exclude cart", DISARMED)]);
    beside("Makefile", "test:\n\tgo test -race ./...\n", "cart_test.go").check(&[
        ("./...", "./... || go test -v ./...", FINE),
        ("./...", "./... || go test -run None ./...", DISARMED),
    ]);
    beside(
        "package.json",
        r#"{"scripts": {"test": "mocha --recursive test"}}"#,
        "test/a/b.test.js",
    )
    .check(&[("--recursive ", "", DISARMED)]);
    beside("package.json", r#"{"scripts": {"test": "c8 ava"}}"#, "test/a.test.js").check(&[(
        "ava",
        "ava --match=cart",
        DISARMED,
    )]);
}
