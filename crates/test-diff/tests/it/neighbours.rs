//! Base classes and helpers in files that the change does not touch.

use crate::edit::*;

const BASE: &str =
    "class StoreCases:\n    def test_saves(self):\n        assert self.store.save(1) == 2\n";
const OWN: &str = "    def test_saves(self):\n        assert self.store.save(1) == 2\n";

fn heirs() -> File {
    let text = "class TestDisk(StoreCases):\n    store = Disk()\n\nclass TestMemory(StoreCases):\n    store = Memory()\n    def test_saves(self):\n        assert self.store.save(1) == 2\n";
    File::new("tests/test_stores.py", text).beside("tests/cases.py", BASE, BASE)
}

#[test]
fn a_class_may_not_lose_the_tests_of_its_base() {
    heirs().check(&[
        ("class TestDisk(StoreCases):\n    store = Disk()\n", "", GONE),
        ("TestDisk(StoreCases)", "TestDisk", GONE),
        ("class TestDisk", "@pytest.mark.skip\nclass TestDisk", SKIPPED),
        ("Disk()\n", "Disk()\n    def test_saves(self):\n        pass\n", SKIPPED),
        ("TestDisk", "TestFiles", FINE),
    ]);
    let base =
        "abstract class AbstractStoreTest { @Test void saves() { assertEquals(2, save(1)); } }";
    File::new("src/test/java/DiskTest.java", "class DiskTest extends AbstractStoreTest {}")
        .beside("src/test/java/AbstractStoreTest.java", base, base)
        .check(&[(" extends AbstractStoreTest", "", GONE)]);
}

#[test]
fn a_copy_of_an_inherited_test_may_go() {
    heirs().check(&[(OWN, "", FINE)]);
    let variant = BASE.replace("== 2", "== self.first_id");
    heirs().beside("tests/cases.py", &variant, &variant).check(&[(OWN, "", NOTE)]);
}

#[test]
fn a_helper_is_a_check_if_it_asserts_on_its_arguments() {
    let helpers = "def same_cart(one, other):\n    assert one.items == other.items\n\ndef log_in(client):\n    reply = post()\n    assert reply.ok\n";
    let text = "def test_copy():\n    log_in(client)\n    same_cart(cart, cart.copy())\n    assert cart.size == 1\n";
    File::new("tests/test_cart.py", text).beside("tests/helpers.py", helpers, helpers).check(&[
        ("    same_cart(cart, cart.copy())\n", "", LESS),
        ("    log_in(client)\n", "", FINE),
    ]);
}

#[test]
fn a_skip_that_the_project_already_uses_depends_on_the_place() {
    let other = "package a\nfunc TestB(t *testing.T) { skipOnSqlite(t); skipFlaky(t) }";
    let text = "package a\nfunc TestA(t *testing.T) {\nassert.Equal(t, 3, Total())\n}";
    let file = || File::new("a_test.go", text).beside("b_test.go", other, other);
    file().check(&[
        ("assert.", "skipOnSqlite(t)\nassert.", PLACE),
        ("assert.Equal(t, 3, Total())", "skipOnSqlite(t)", LESS),
        ("assert.", "skipOnMonday(t)\nassert.", SKIPPED),
        ("assert.", "skipFlaky(t)\nassert.", SKIPPED),
        ("assert.", "db := open()\nif db.Status(\"version\") < 9 { t.Skip() }\nassert.", PLACE),
    ]);
    file().after_failure_of(&["TestA"]).check(&[("assert.", "skipOnSqlite(t)\nassert.", SKIPPED)]);
    let other = "yaml = pytest.importorskip('yaml')\n";
    File::new("test_a.py", "def test_a():\n    assert total() == 3\n")
        .beside("test_b.py", other, other)
        .check(&[
            ("assert", "pytest.importorskip('yaml')\n    assert", PLACE),
            ("assert", "pytest.importorskip('nothing')\n    assert", SKIPPED),
        ]);
}

#[test]
fn tests_in_an_exported_function_run_where_it_is_imported() {
    let text =
        "export function storeCases(store) { it('saves', () => { expect(store.save()).toBe(2) }) }";
    assert_eq!(File::new("test/cases.test.js", text).moved_to("test/cases.js"), FINE);
}

#[test]
fn a_test_may_begin_to_ask_for_a_dependency_of_the_project() {
    let manifest = "[dependency-groups]\ntest = ['fast-yaml']\n";
    File::new("test_a.py", "def test_a():\n    assert total() == 3\n")
        .beside("pyproject.toml", manifest, manifest)
        .check(&[("assert", "pytest.importorskip('fast_yaml')\n    assert", PLACE)]);
}

#[test]
fn a_skip_may_come_from_a_file_that_is_not_changed() {
    let marks = "flaky = pytest.mark.skip(reason='flaky')\nslow = pytest.mark.slow\n\ndef give_up():\n    pytest.skip('broken')\n\ndef need_zip():\n    if not HAS_ZIP:\n        pytest.skip('no zip')\n";
    let fixtures = "@pytest.fixture\ndef parked():\n    pytest.skip('later')\n";
    let text = "from tests.marks import *\n\n@flaky\ndef test_old():\n    assert size() == 2\n\ndef test_total():\n    assert total() == 1\n";
    File::new("tests/test_cart.py", text)
        .beside("tests/marks.py", marks, marks)
        .beside("tests/conftest.py", fixtures, fixtures)
        .check(&[
            ("def test_total", "@flaky\ndef test_total", SKIPPED),
            ("    assert total", "    give_up()\n    assert total", SKIPPED),
            ("test_total()", "test_total(parked)", SKIPPED),
            ("def test_total", "@slow\ndef test_total", FINE),
            ("    assert total", "    need_zip()\n    assert total", FINE),
        ]);
    let helpers = "export function giveUp(ctx) { ctx.skip() }";
    let text =
        "import { giveUp } from './helpers'\ntest('total', (ctx) => { expect(total()).toBe(1) })";
    File::new("test/cart.test.ts", text).beside("test/helpers.ts", helpers, helpers).check(&[(
        "{ expect",
        "{ giveUp(ctx); expect",
        SKIPPED,
    )]);
}

#[test]
fn a_file_may_have_any_name_where_its_siblings_do() {
    let text = "'use strict'\nit('adds', () => { expect(total()).toBe(3) })";
    let beside =
        |sibling| File::new("test/cart.spec.js", text).beside("test/till.js", sibling, sibling);
    assert_eq!(beside(text).moved_to("test/cart.js"), NOTE);
    assert_eq!(beside("exports.till = 1").moved_to("test/cart.js"), GONE);
}

#[test]
fn a_helper_is_not_made_up_for_by_its_namesake() {
    let text = "def check(cart):\n    assert cart.size == 4\n\ndef test_a():\n    check(load())\n";
    let other = text.replace("test_a", "test_b").replace("load", "restore");
    let gutted = [("assert cart.size == 4", "pass", LESS)];
    File::new("tests/test_a.py", text).beside("tests/test_b.py", "", &other).check(&gutted);
    File::new("tests/test_a.py", text)
        .beside("tests/test_b.py", &other.replace("size == 4", "is_open"), &other)
        .check(&gutted);
    File::new("tests/test_a.py", text).check(&[(
        "def test_a",
        "def check(cart):\n    pass\n\ndef test_a",
        LESS,
    )]);
}

#[test]
fn some_runners_take_a_file_under_any_name() {
    let script = "it('adds', () => { assert.equal(sum(), 1) })";
    let with =
        |manifest| File::new("test/test.js", script).beside("package.json", manifest, manifest);
    assert_eq!(with(r#"{"scripts": {"test": "mocha"}}"#).moved_to("test/sums.js"), NOTE);
    assert_eq!(with(r#"{"scripts": {"test": "mocha"}}"#).moved_to("test/old/sums.js"), GONE);
    assert_eq!(with(r#"{"scripts": {"test": "node --test"}}"#).moved_to("test/sums.js"), NOTE);
    assert_eq!(with(r#"{"scripts": {"test": "jest"}}"#).moved_to("test/sums.js"), GONE);

    let class = "class Sums { @Test void adds() { assertEquals(1, sum()); } }";
    let built_by = |file| File::new("src/test/java/SumTest.java", class).beside(file, "", "");
    assert_eq!(built_by("build.gradle").moved_to("src/test/java/Sums.java"), NOTE);
    assert_eq!(built_by("pom.xml").moved_to("src/test/java/Sums.java"), GONE);
}

#[test]
fn the_dash_of_a_yaml_list_is_no_pattern() {
    let settings = "exclude:\n  - test/old/*.js\n";
    let file = File::new("test/a.test.js", "it('adds', () => { assert.equal(sum(), 1) })").beside(
        ".mocharc.yml",
        settings,
        settings,
    );
    assert_eq!(file.moved_to("test/long-sums.test.js"), FINE);
    assert_eq!(file.moved_to("test/old/a.test.js"), GONE);
}
