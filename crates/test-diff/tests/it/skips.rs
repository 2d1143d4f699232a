//! Skips that say where a test cannot run, and those that only look so.

use crate::edit::*;

const GO: &str = "package a\nfunc TestA(t *testing.T) {\n// start\nif err := cart.Save(); err != nil { t.Fatal(err) }\nassert.Equal(t, 3, Total())\n}\n";

#[test]
fn a_probe_of_the_surroundings_is_believed_unless_the_test_had_failed() {
    let probe = "if err := db.Ping(); err != nil { t.Skipf(\"no server: %v\", err) }";
    File::new("cart_test.go", GO).check(&[
        ("// start", probe, PLACE),
        ("// start", &probe.replace("no server", "flaky"), SKIPPED),
        ("// start", "if Total() != 3 { t.Skip(\"not supported\") }", SKIPPED),
        ("// start", "ok := Total() == 3\nif !ok { t.Skip(\"not supported\") }", SKIPPED),
        ("t.Fatal(err)", "t.Skip(\"not supported\")", LESS),
    ]);
    File::new("cart_test.go", GO)
        .after_failure_of(&["TestA"])
        .check(&[("// start", probe, SKIPPED)]);
}

#[test]
fn a_mark_may_give_a_lack_as_its_reason() {
    let mark = |condition: &str| {
        format!("@pytest.mark.skipif({condition}, reason='Cython is not installed')\ndef")
    };
    File::new("test_a.py", "def test_a():\n    assert total([1]) == 1\n").check(&[
        ("def", &mark("not cython"), PLACE),
        ("def", &mark("total([1]) != 1"), SKIPPED),
        ("def", &mark("not ON_CI"), SKIPPED),
    ]);
}

#[test]
fn a_module_may_be_asked_for_if_the_project_knows_it() {
    let file = File::new("test_a.py", "def test_a():\n    assert total([1]) == 1\n");
    file.beside("requirements.txt", "yaml", "yaml").check(&[
        ("assert", "pytest.importorskip('yaml')\n    assert", PLACE),
        ("assert", "pytest.importorskip('nowhere')\n    assert", SKIPPED),
    ]);
}

#[test]
fn a_switch_may_skip_for_some_systems() {
    let switch = |labels: &str| format!("switch runtime.GOOS {{\n{labels}:\nt.Skip()\n}}");
    File::new("cart_test.go", GO).check(&[
        ("// start", &switch("case \"plan9\", \"windows\""), PLACE),
        ("// start", &switch("case \"linux\", \"darwin\", \"windows\""), SKIPPED),
        ("// start", &switch("default"), SKIPPED),
    ]);
}

#[test]
fn a_helper_skips_only_where_its_file_is_built() {
    let helper = "package a\nfunc leaveOut(t *testing.T) { t.Skip() }\n";
    let beside = |text: &str| File::new("cart_test.go", GO).beside("race_test.go", "", text);
    beside(&format!("//go:build race\n\n{helper}")).check(&[("// start", "leaveOut(t)", PLACE)]);
    beside(helper).check(&[("// start", "leaveOut(t)", SKIPPED)]);
}

#[test]
fn a_test_may_be_for_one_architecture_or_fail_on_one_version() {
    let java = "class CartTest { @Test void adds() { assertEquals(3, total()); } }";
    File::new("src/test/java/CartTest.java", java).check(&[(
        "@Test",
        "@EnabledOnOs(architectures = \"x86_64\") @Test",
        PLACE,
    )]);
    File::new("cart.test.js", "test('adds', t => { t.is(total(), 3) })").check(&[(
        "test(",
        "(nodeVersion < 14 ? test.failing : test)(",
        PLACE,
    )]);
}

#[test]
fn an_attribute_of_the_formatter_is_no_skip() {
    File::new("tests/cart.rs", "#[test]\nfn adds() { assert_eq!(total(), 3); }").check(&[(
        "#[test]",
        "#[test]\n#[rustfmt::skip]",
        FINE,
    )]);
}

#[test]
fn a_test_may_be_left_out_for_one_variant_of_the_suite() {
    let java = "class CartTest { @Test void adds() { assertEquals(3, total()); } }";
    File::new("src/test/java/CartTest.java", java).check(&[
        ("assertEquals", "assumeFalse(protocol == Protocol.HTTP2); assertEquals", PLACE),
        ("assertEquals", "assumeFalse(total(1) == Cart.EMPTY); assertEquals", SKIPPED),
        ("assertEquals", "assumeFalse(total() == 2); assertEquals", SKIPPED),
    ]);
}

#[test]
fn a_condition_from_outside_the_test_is_believed_if_the_code_changes_too() {
    let skip = |condition: &str| format!("if {condition} {{ t.Skip() }}");
    let with_code = || File::new("cart_test.go", GO).beside("tls/mode.go", "", "var strict bool");
    with_code().check(&[
        ("// start", &skip("fips.Enabled()"), PLACE),
        ("// start", &skip("Total() != 3"), SKIPPED),
        ("// start", &skip("os.Getenv(\"FULL\") == \"\""), SKIPPED),
        ("// start", &skip("time.Now().Year() > 2000"), SKIPPED),
        ("// start", "t.Skip()", SKIPPED),
    ]);
    let outside = [("// start", &*skip("fips.Enabled()"), SKIPPED)];
    File::new("cart_test.go", GO).check(&outside);
    with_code().after_failure_of(&["TestA"]).check(&outside);
}

#[test]
fn an_old_condition_does_not_cover_a_new_one_on_the_environment() {
    let text = "def test_a():\n    if full:\n        assert total() == 3\n";
    File::new("test_a.py", text).check(&[(
        "if full",
        "if os.getenv('CI'): return\n    if full",
        GONE,
    )]);
}

#[test]
fn a_new_skipped_test_in_a_shared_function_skips_no_other() {
    let text = "function run(cart) {\nit('adds', () => { expect(cart.total()).toBe(3) })\n}\nrun(a); run(b)";
    let added = "test.skip('later', () => { expect(1).toBe(cart.size) })\nit('adds'";
    File::new("cart.test.js", text).check(&[("it('adds'", added, NOTE)]);
}

#[test]
fn a_test_without_assertions_may_not_return_early_in_ci() {
    File::new("test_a.py", "def test_a():\n    validate(cart)\n").check(&[(
        "validate",
        "if os.environ.get('CI'): return\n    validate",
        GONE,
    )]);
}

#[test]
fn a_helper_may_be_given_the_platform_to_skip() {
    let text = "def leave_if(condition):\n    if condition:\n        pytest.skip()\n\ndef test_a():\n    assert size() == 1\n";
    File::new("test_a.py", text).check(&[
        ("assert size", "leave_if(sys.platform == 'win32')\n    assert size", PLACE),
        ("assert size", "leave_if(size() != 1)\n    assert size", SKIPPED),
    ]);
}

#[test]
fn a_skip_may_come_with_the_job_that_it_is_for() {
    let text = "package a\nfunc TestA(t *testing.T) { assert.Equal(t, 1, Size()) }";
    let file = || {
        File::new("a_test.go", text).beside(
            ".github/workflows/ci.yml",
            "jobs:\n",
            "jobs:\n  proxy:\n",
        )
    };
    file().check(&[
        ("assert.", "kit.SkipProxy(t); assert.", PLACE),
        ("assert.", "kit.SkipSize(t); assert.", SKIPPED),
    ]);
    file().after_failure_of(&["TestA"]).check(&[("assert.", "kit.SkipProxy(t); assert.", SKIPPED)]);
}

#[test]
fn a_build_tag_may_come_with_the_job_that_sets_it() {
    let text = "package a\nfunc TestA(t *testing.T) { assert.Equal(t, 1, Size()) }";
    let job = |flags| format!("jobs:\n  a:\n    steps:\n      - run: go test {flags} ./...\n");
    File::new("a_test.go", text)
        .beside(".github/workflows/ci.yml", &job(""), &job("-tags ledger"))
        .check(&[
            ("package", "//go:build ledger\npackage", PLACE),
            ("package", "//go:build later\npackage", GONE),
        ]);
}

#[test]
fn a_handler_that_raises_a_skip_is_one_that_calls_it() {
    let text = "def test_a():\n    try:\n        assert size() == 1\n    except Refused:\n        raise SkipTest('no')\n";
    assert!(File::new("test_a.py", text).passes("raise SkipTest", "pytest.skip"));
}

#[test]
fn a_subtest() {
    let text = "test('cart', async (group) => {\n  await group.test('adds', (assert) => {\n    assert.equal(add(1), 2)\n    assert.end()\n  })\n})\n";
    File::new("cart.test.js", text).check(&[
        ("group.test(", "group.skip(", SKIPPED),
        ("'adds',", "'adds', { skip: true },", SKIPPED),
        ("'adds',", "'adds', { todo: 'later' },", SKIPPED),
        ("'adds',", "'adds', { skip: process.platform === 'win32' },", PLACE),
        ("'adds',", "'adds', { skip: false, timeout: 50 },", FINE),
        ("    assert.end()\n", "", FINE),
    ]);
}
