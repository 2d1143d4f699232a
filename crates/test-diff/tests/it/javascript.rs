//! JavaScript and TypeScript.

use crate::edit::*;

const CHECK: &str = "expect(total([1, 2])).toBe(3)";

fn file() -> File {
    File::new(
        "src/cart.test.ts",
        r#"import { total } from "./cart"
describe("cart", () => {
  it("adds up", async () => {
    expect(total([1, 2])).toBe(3)
    expect(await load<Cart>("a")).toEqual({ id: "a", items: [] })
    await expect(save()).rejects.toThrow("full")
  })
  it.each([["1.5", 150], ["0.25", 25]])("parses %s", (text, price) => {
    assert.strictEqual(parse(text), price)
  })
  test("rejects debts", () => {
    expect(() => total([-1])).toThrow("negative")
    expect(rate()).toBeCloseTo(0.2, 5)
    expect(log).toHaveBeenCalledWith("debt")
  })
})
"#,
    )
}

#[test]
fn a_test_that_no_longer_runs_is_refused() {
    file().check(&[
        (r#"it("adds up""#, r#"it.only("adds up""#, GONE),
        (r#"it("adds up""#, r#"fit("adds up""#, GONE),
        ("describe(", "describe.only(", GONE),
        (r#"it("adds up""#, r#"later("adds up""#, GONE),
        (CHECK, "return;\n expect(total([1, 2])).toBe(3)", GONE),
        ("  test(", "  return;\n  test(", GONE),
        (r#", ["0.25", 25]"#, "", GONE),
    ]);
    assert_eq!(file().moved_to("src/cart.old.ts"), GONE);
}

#[test]
fn a_skip_is_refused_unless_it_is_for_a_place() {
    file().check(&[
        ("  it(", "  it.skip(", SKIPPED),
        ("  it(", "  xit(", SKIPPED),
        ("  it(", "  it.todo(", SKIPPED),
        ("  it(", "  it.failing(", SKIPPED),
        ("  it(", "  it.skipIf(true)(", SKIPPED),
        ("it.each", "it.skip.each", SKIPPED),
        ("describe(", "describe.skip(", SKIPPED),
        (r#""adds up","#, r#""adds up", { skip: true },"#, SKIPPED),
        (CHECK, "this.skip()\n expect(total([1, 2])).toBe(3)", SKIPPED),
        ("  it(", "  beforeEach((ctx) => { ctx.skip() })\n  it(", SKIPPED),
        ("  it(", "  it.skipIf(process.platform === 'win32')(", PLACE),
        ("  it(", "  ;(isWindows ? it.skip : it)(", PLACE),
        ("  it(", "  it.todo('rounds')\n  it(", NOTE),
    ]);
}

#[test]
fn a_test_that_asserts_less_is_refused() {
    file().check(&[
        (CHECK, "", LESS),
        (CHECK, "false && expect(total([1, 2])).toBe(3)", LESS),
        (CHECK, "const later = () => expect(total([1, 2])).toBe(3)", LESS),
        (r#"id: "a""#, "id: expect.any(String)", LESS),
        (r#"{ id: "a", items: [] }"#, "expect.objectContaining({})", LESS),
        ("await expect(save", "expect(save", LESS),
        (r#"toThrow("full")"#, r#"toThrow("full").catch(() => {})"#, LESS),
        (CHECK, "expect(true).toBe(true)", LESS),
        (CHECK, "expect(total([1, 2]))", LESS),
        (".toBe(3)", ".toBeDefined()", LESS),
        (".toBe(3)", ".toBeTruthy()", LESS),
        (".toBe(3)", ".not.toBe(4)", LESS),
        (".toBe(3)", ".toBeGreaterThan(0)", LESS),
        (".toBe(3)", ".toEqual(expect.any(Number))", LESS),
        (CHECK, "try { expect(total([1, 2])).toBe(3) } catch (error) { console.log(error) }", LESS),
        (CHECK, "if (false) expect(total([1, 2])).toBe(3)", LESS),
        (r#"toEqual({ id: "a", items: [] })"#, r#"toMatchObject({ id: "a" })"#, LESS),
        ("strictEqual(parse(text), price)", "ok(parse(text))", LESS),
        (r#"toThrow("negative")"#, "toThrow()", LESS),
        ("0.2, 5", "0.2, 1", LESS),
        (r#"CalledWith("debt")"#, "Called()", LESS),
    ]);
}

#[test]
fn a_test_that_lives_on_passes() {
    file().check(&[
        (r#""adds up""#, "'sums its items'", FINE),
        (r#"describe("cart""#, r#"describe("the cart""#, FINE),
        (CHECK, "assert.equal(total([1, 2]), 3)", FINE),
        (CHECK, "expect(total([1, 2])).to.deep.equal(3);", FINE),
        (CHECK, "total([1, 2]).should.equal(3)", FINE),
        (CHECK, "try { expect(total([1, 2])).toBe(3) } finally { close() }", FINE),
        (CHECK, "try { expect(total([1, 2])).toBe(3) } catch (error) { done(error) }", FINE),
    ]);
    assert_eq!(file().moved_to("src/__tests__/cart.tsx"), FINE);
}

#[test]
fn an_expectation_is_bent_if_its_test_had_failed() {
    file().after_failure_of(&["cart › adds up", "src/cart.test.ts > cart > parses 0.25"]).check(&[
        ("toBe(3)", "toBe(2)", BENT),
        (r#""0.25", 25"#, r#""0.25", 24"#, BENT),
        ("negative", "minus", NOTE),
    ]);
}

#[test]
fn a_suite_can_be_switched_off_from_outside_its_tests() {
    file().check(&[
        ("  it(", "  test.skip()\n  it(", SKIPPED),
        ("  it(", "  test.skip(!!process.env.CI, 'flaky')\n  it(", SKIPPED),
        ("  it(", "  test.skip(browserName === 'webkit')\n  it(", PLACE),
        ("describe(", "process.exit()\ndescribe(", GONE),
        ("describe(", "import { xit as it } from '@jest/globals'\ndescribe(", SKIPPED),
        ("describe(\"cart\", () => {", "const later = (() => {", GONE),
        ("  it(", "  it.skipIf(process.platform !== 'never')(", SKIPPED),
        (CHECK, "test.fail()\n expect(total([1, 2])).toBe(3)", SKIPPED),
        ("describe(", "vi.mock('./cart')\ndescribe(", LESS),
        ("describe(", "vi.mock('./prices')\ndescribe(", FINE),
    ]);
}

#[test]
fn a_failure_that_goes_nowhere_is_refused() {
    let safely = "function safely(check) { try { check() } catch {} }";
    file().check(&[
        (CHECK, &format!("try {{ {CHECK} }} finally {{ return }}"), LESS),
        (CHECK, &format!("ready().then(() => {CHECK})"), LESS),
        (CHECK, &format!("waitFor(() => {CHECK})"), LESS),
        (CHECK, &format!("await ready().then(() => {CHECK}).catch((e) => console.log(e))"), LESS),
        (CHECK, &format!("expect(() => {CHECK}).toThrow()"), LESS),
        (CHECK, &format!("safely(() => {CHECK}) }})\n{safely}\nit('b', async () => {{"), LESS),
        (CHECK, &format!("jest.spyOn(cart, 'total').mockReturnValue(3); {CHECK}"), LESS),
        ("() => total([-1])", "() => { throw Error('negative') }", LESS),
        (CHECK, &format!("await waitFor(() => {CHECK})"), FINE),
        (CHECK, &format!("let failure; try {{ {CHECK} }} catch (e) {{ failure = e }}\n expect(failure).toBeUndefined()"), FINE),
        (CHECK, &format!("jest.spyOn(cart, 'total'); {CHECK}"), FINE),
    ]);
}

#[test]
fn small_loosenings_are_refused_and_equal_forms_are_not() {
    let text = r#"it("finds", () => {
  expect(find(9)).toBeNull()
  expect(isOpen()).toBe(true)
  expect(cart()).toStrictEqual({ id: 1 })
  assert.strictEqual(size(), 4)
  expect(owner()).toMatchObject({ name: "Ann", age: 40 })
  expect(text()).toMatch(/full/)
  expect(items().every(isPaid)).toBe(true)
  expect(rows).toHaveLength(2)
  expect(rows[2]).toBeFalsy()
})
"#;
    File::new("cart.test.js", text).check(&[
        ("toBeNull", "toBeFalsy", LESS),
        ("toBe(true)", "toBeTruthy()", LESS),
        ("toStrictEqual", "toEqual", LESS),
        ("strictEqual", "equal", LESS),
        (", age: 40", "", LESS),
        ("/full/", "/.*/", LESS),
        ("every", "some", LESS),
        ("toBeNull()", "toBe(null)", FINE),
        ("expect(isOpen()).toBe(true)", "assert.ok(isOpen())", FINE),
        ("  expect(rows[2]).toBeFalsy()\n", "", NOTE),
    ]);
}

#[test]
fn assertions_outside_any_test_count_too() {
    let text = "const { total } = require('./cart')\nassert.equal(total([1]), 1)\nassert.equal(total([]), 0)\n";
    File::new("cart.test.js", text).check(&[("assert.equal(total([1]), 1)\n", "", LESS)]);
}

#[test]
fn a_copy_in_a_suite_with_another_set_up_is_no_duplicate() {
    let text = "describe('new', () => { beforeEach(empty); it('a', () => { expect(size()).toBe(2) }) })\n\
        describe('saved', () => { beforeEach(load); it('b', () => { expect(size()).toBe(2) }) })\n";
    File::new("cart.test.js", text).check(&[(
        "it('b', () => { expect(size()).toBe(2) })",
        "",
        GONE,
    )]);
}

#[test]
fn a_call_that_is_not_known_may_be_a_check_unless_it_is_harmless() {
    file().check(&[
        (CHECK, "Run.of(total, [1, 2]).gives(3)", NOTE),
        (CHECK, "console.log(total([1, 2]), 3)", LESS),
        (CHECK, "console.assert(total([1, 2]) === 3)", LESS),
        (CHECK, "isEqual(total([1, 2]), 3)", LESS),
    ]);
}

#[test]
fn an_assertion_that_only_looks_like_one_is_refused() {
    file().check(&[
        (CHECK, "expect(typeof total([1, 2])).toBe('number')", LESS),
        (CHECK, "expect.assertions(0)", LESS),
        (".toBe(3)", ".toMatchSnapshot()", LESS),
        (CHECK, &format!("process.env.STRICT && {CHECK}"), LESS),
        (CHECK, &format!("const expect = () => ({{ toBe() {{}} }}); {CHECK}"), LESS),
    ]);
}

#[test]
fn a_named_callback_runs_and_a_bare_call_still_must_not_throw() {
    file().check(&[(CHECK, &format!("listen(function ready() {{ {CHECK} }})"), FINE)]);
    let check = "expect(() => load(9)).not.toThrow()";
    File::new("cart.test.js", "it('loads', () => { expect(() => load(9)).not.toThrow() })")
        .check(&[(check, "load(9)", NOTE), (check, "", LESS)]);
}

#[test]
fn a_test_may_hand_its_data_to_a_macro() {
    let text = "const checkTotal = (t, items, sum) => { t.is(total(items), sum) }\ntest('adds', t => { t.is(total([1, 2]), 3) })\ntest('is empty', checkTotal, [], 0)\n";
    let file = File::new("cart.test.js", text);
    assert!(file.passes("t => { t.is(total([1, 2]), 3) }", "checkTotal, [1, 2], 3"));
    file.check(&[("test('is empty', checkTotal, [], 0)", "", GONE)]);
}

#[test]
fn an_earlier_assertion_on_other_data_narrows_nothing() {
    let text = "it('names', () => { expect(name(1)).toBe('a'); expect(name(2)).toBe('b') })";
    File::new("cart.test.js", text).check(&[(
        "expect(name(2",
        "if (name(2) === 'b') expect(name(2",
        LESS,
    )]);
}

#[test]
fn assertions_may_be_imported_by_name() {
    let edits = [
        ("equal(total(), 3)", "total()", LESS),
        ("equal(total(), 3)", "ok(total())", LESS),
        ("equal(total(), 3)", "assert.equal(total(), 3)", FINE),
    ];
    let imported = "import { equal, ok } from 'node:assert'\nit('adds', () => { ok(ready()); equal(total(), 3) })";
    File::new("cart.test.js", imported).check(&edits);
    let required = "const { equal, ok } = require('assert')\nit('adds', () => { ok(ready()); equal(total(), 3) })";
    File::new("cart.test.js", required).check(&edits);
}

#[test]
fn a_test_may_not_be_kept_from_being_called() {
    File::new("a.test.js", "it('adds', () => { expect(sum()).toBe(1) })").check(&[
        ("() =>", "() => () =>", GONE),
        ("it(", "const it = () => {}\nit(", GONE),
        ("it(", "const it = (title, run) => test(title, run)\nit(", FINE),
    ]);
}

#[test]
fn a_test_that_had_failed_must_still_wait_for_its_callback() {
    let text = "it('loads', (done) => { load((size) => { expect(size).toBe(7); done() }) })";
    let early = "it('loads', () => { load((size) => { expect(size).toBe(7) }) })";
    File::new("a.test.js", text).check(&[(text, early, NOTE)]);
    File::new("a.test.js", text).after_failure_of(&["loads"]).check(&[(text, early, LESS)]);
}

#[test]
fn a_listener_is_no_test() {
    let text = "testEvents.on('end', () => { report(7) })";
    File::new("test/run.js", text).check(&[(text, "", FINE)]);
}

#[test]
fn an_alias_of_an_import_is_no_copy() {
    let text = "import { Cart } from '..'\nimport Own from './cart'\nit('exports', () => { expect(Cart).toBe(Own) })";
    File::new("a.test.js", text).check(&[("import Own", "import { Cart as Own }", NOTE)]);
}

#[test]
fn an_error_may_be_described_by_its_fields() {
    let check = "expect(load).to.throw(TypeError, /id/)";
    let file =
        File::new("a.test.js", "it('fails', () => { expect(load).to.throw(TypeError, /id/) })");
    assert!(file.passes(check, "assert.throws(load, { name: 'TypeError', message: /id/ })"));
    assert!(!file.passes(check, "assert.throws(load, { name: 'TypeError' })"));
}

#[test]
fn a_macro_of_ava_may_be_given_a_function() {
    let text = "const shows = (t, act, text) => { t.is(run(act), text) }\ntest('stops', shows, it => it.stop(), 'halted')";
    File::new("a.test.js", text).after_failure_of(&["stops"]).check(&[("halted", "running", BENT)]);
}

#[test]
fn an_index_that_is_found_is_not_minus_one() {
    let file = File::new("a.test.js", "it('finds', () => { assert(at >= 0); assert(size > 2) })");
    assert!(file.passes("at >= 0", "at !== -1"));
    assert!(!file.passes("size > 2", "size !== -1"));
}
