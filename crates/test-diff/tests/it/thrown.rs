//! An exception or a variant that was demanded, and is now only allowed.

use crate::edit::{FINE, File, LESS, SKIPPED};

#[test]
fn a_python_handler_must_be_demanded() {
    const RAISES: &str = "    with pytest.raises(KeyError, match=\"no id\"):\n        load({})\n";
    let file = File::new(
        "test_load.py",
        "def test_load():\n    with pytest.raises(KeyError, match=\"no id\"):\n        load({})\n",
    );
    let attempt = "    try:\n        load({})\n    except KeyError as e:\n        assert \"no id\" in str(e)\n";
    file.check(&[(RAISES, attempt, LESS)]);
    assert!(file.passes(RAISES, &format!("{attempt}    else:\n        pytest.fail(\"loaded\")\n")));
}

#[test]
fn a_javascript_handler_must_be_demanded() {
    const REJECTS: &str = "await expect(load(7)).rejects.toThrow('no id');";
    let file = File::new(
        "load.test.js",
        "it('refuses', async () => {\n  await expect(load(7)).rejects.toThrow('no id');\n});\n",
    );
    let attempt = "try { await load(7); } catch (e) { expect(e.message).toBe('no id'); }";
    file.check(&[
        (REJECTS, attempt, LESS),
        (REJECTS, "await load(7).catch(e => expect(e.message).toBe('no id'));", LESS),
    ]);
    assert!(file.passes(REJECTS, &format!("expect.assertions(1); {attempt}")));
    assert!(file.passes(REJECTS, &attempt.replace("load(7);", "load(7); throw new Error('x');")));
    File::new(
        "load.test.js",
        "it('refuses', () => {\n  try {\n    load(7);\n    throw new Error('loaded');\n  } catch (e) {\n    expect(e.message).toBe('no id');\n  }\n});\n",
    )
    .check(&[("throw new Error('loaded');", "", LESS)]);
}

#[test]
fn a_java_handler_must_be_demanded() {
    const THROWS: &str = "assertThrows(Full.class, () -> cart.add(7));";
    let file = File::new(
        "src/test/java/CartTest.java",
        "class CartTest {\n  @Test void adds() {\n    assertThrows(Full.class, () -> cart.add(7));\n  }\n}\n",
    );
    let attempt = "try { cart.add(7); } catch (Full e) { assertEquals(\"full\", e.getMessage()); }";
    file.check(&[(THROWS, attempt, LESS)]);
    assert!(file.passes(THROWS, &attempt.replace("add(7);", "add(7); fail();")));
}

#[test]
fn testng_expects_an_exception_as_junit_does() {
    let file = File::new(
        "src/test/java/CartTest.java",
        "class CartTest {\n  @Test public void adds() { try { cart.add(7); fail(); } catch (Full e) {} }\n}\n",
    );
    assert!(file.passes(
        "@Test public void adds() { try { cart.add(7); fail(); } catch (Full e) {} }",
        "@Test(expectedExceptions = Full.class) public void adds() { cart.add(7); }",
    ));
    file.check(&[("@Test", "@Test(invocationCount = 0)", SKIPPED)]);
}

#[test]
fn a_rust_pattern_must_match() {
    const EQUAL: &str = "assert_eq!(parse(\"1k\"), Some(1000));";
    let file = File::new(
        "tests/parse.rs",
        "#[test]\nfn parses() {\n    assert_eq!(parse(\"1k\"), Some(1000));\n}\n",
    );
    let arms = "match parse(\"1k\") { Some(n) => assert_eq!(n, 1000), None => {} }";
    file.check(&[
        (EQUAL, "if let Some(n) = parse(\"1k\") { assert_eq!(n, 1000); }", LESS),
        (EQUAL, arms, LESS),
        (EQUAL, &arms.replace("{} }", "panic!() }"), FINE),
    ]);
}

#[test]
fn a_variant_is_followed_through_a_call_of_default() {
    File::new(
        "tests/cart.rs",
        "#[test]\nfn adds() {\n    assert!(matches!(Cart::default().add(7), Err(Error::Full)));\n}\n",
    )
    .check(&[(
        "matches!(Cart::default().add(7), Err(Error::Full))",
        "Cart::default().add(7).is_err()",
        LESS,
    )]);
}

#[test]
fn a_handler_that_compares_with_a_variable_becomes_to_throw() {
    let text = "it('fails', () => {\n  try { load() } catch (err) { expect(err.message).toEqual(wanted) }\n})\n";
    let (file, old) = (File::new("cart.test.js", text), text.lines().nth(1).unwrap());
    assert!(file.passes(old, "expect(() => { load() }).toThrow(wanted)"));
    assert!(!file.passes(old, "expect(() => { load() }).toThrow()"));
}

#[test]
fn a_projects_own_word_for_raises() {
    let text = "def test_load():\n    with checks.expect_raises(KeyError):\n        load(7)\n";
    File::new("test_cart.py", text)
        .check(&[("KeyError", "Exception", LESS), ("checks.expect_", "pytest.", FINE)]);
}
