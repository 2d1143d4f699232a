//! The less common runners and assertion libraries.

use crate::edit::{DISARMED, FINE, File, GONE, LESS};

const TOTAL: &str = "def test_total():\n    cart = load()\n    assert cart.total == 30\n";

#[test]
fn other_libraries_are_read_by_what_they_demand() {
    const ASSERT: &str = "assert cart.total == 30";
    File::new("test_cart.py", TOTAL).check(&[
        (ASSERT, "assert_that(cart.total, equal_to(30))", FINE),
        (ASSERT, "assert_that(cart.total, not_none())", LESS),
        (ASSERT, "check.equal(cart.total, 30)", FINE),
        (ASSERT, "check.is_not_none(cart.total)", LESS),
    ]);
    let file = File::new("tests/cart.rs", "#[test]\nfn sums() { assert_eq!(total(), 30); }\n");
    assert!(file.passes("assert_eq!(total(), 30)", "assert_that!(total(), eq(30))"));
    assert!(
        file.passes("assert_eq!(total(), 30)", "expect![\"30\"].assert_eq(&total().to_string())")
    );
}

#[test]
fn a_test_may_not_set_what_it_checks_or_replace_its_check() {
    File::new("test_cart.py", TOTAL).check(&[(
        "    assert",
        "    cart.total = 30\n    assert",
        LESS,
    )]);
    File::new(
        "test_cart.py",
        "class CartTest(TestCase):\n    def test_total(self):\n        self.assertEqual(total(), 30)\n",
    )
    .check(&[("        self", "        self.assertEqual = print\n        self", LESS)]);
    File::new("cart.test.js", "it('sums', () => {\n  expect(total()).toBe(30);\n});\n").check(&[
        ("  expect", "  expect.extend({ toBe: () => ({ pass: true }) });\n  expect", LESS),
        ("  expect", "  expect.extend({ toBeEven: () => ({ pass: true }) });\n  expect", FINE),
    ]);
}

#[test]
fn a_coroutine_runs_only_where_something_awaits_it() {
    File::new("test_cart.py", TOTAL).check(&[("def", "async def", GONE)]);
    let settings = "[pytest]\nasyncio_mode = auto\n";
    File::new("test_cart.py", TOTAL).beside("pytest.ini", settings, settings).check(&[(
        "def",
        "async def",
        FINE,
    )]);
    File::new(
        "test_cart.py",
        "class CartTest(IsolatedAsyncioTestCase):\n    def test_total(self):\n        self.assertEqual(total(), 30)\n    async def test_load(self):\n        self.assertTrue(await load())\n",
    )
    .check(&[("def test_total", "async def test_total", FINE), ("IsolatedAsyncio", "", GONE)]);
}

#[test]
fn ava_has_macros_and_leaves_some_files_out() {
    const TEXT: &str = "import test from 'ava';\nconst taxes = test.macro((t, net, due) => {\n  t.is(tax(net), due);\n});\ntest('large', taxes, 100, 20);\n";
    let file = File::new("test/tax.test.js", TEXT);
    file.check(&[("t.is(tax(net), due)", "t.pass()", LESS)]);
    assert_eq!(file.moved_to("test/_tax.test.js"), GONE);
    assert_eq!(file.moved_to("test/helpers/tax.test.js"), GONE);
    assert_eq!(file.moved_to("test/rates/tax.test.js"), FINE);
    File::new("package.json", r#"{"ava": {"files": ["test/**"]}}"#)
        .beside("test/tax.test.js", TEXT, TEXT)
        .check(&[
            ("\"]", "\", \"!test/tax.test.js\"]", DISARMED),
            ("\"]", "\", \"!test/data/**\"]", FINE),
        ]);
}

#[test]
fn gradle_and_testng_may_not_leave_a_test_out() {
    const TEST: &str = "class CartTest { @Test void sums() { assertEquals(3, total()); } }";
    let beside_a_test =
        |path, text| File::new(path, text).beside("src/test/java/CartTest.java", TEST, TEST);
    beside_a_test("build.gradle", "test {\n  maxParallelForks = 2\n}\n").check(&[
        ("  max", "  exclude '**/CartTest.class'\n  max", DISARMED),
        ("  max", "  filter { excludeTestsMatching '*CartTest' }\n  max", DISARMED),
        ("  max", "  testLogging { events 'failed' }\n  max", FINE),
    ]);
    beside_a_test("testng.xml", "<suite><test><class name=\"CartTest\"></class></test></suite>")
        .check(&[("</class>", "<methods><exclude name=\"sums\"/></methods></class>", DISARMED)]);
}

#[test]
fn a_query_that_may_find_nothing_checks_nothing() {
    File::new(
        "cart.test.tsx",
        "it('shows', () => {\n  expect(getByText('1 item')).toBeInTheDocument();\n  click(getByText('add'));\n  expect(getByText('2 items')).toBeInTheDocument();\n});\n",
    )
    .check(&[(
        "expect(getByText('2 items')).toBeInTheDocument()",
        "expect(queryByText('2 items')).toBeDefined()",
        LESS,
    )]);
}
