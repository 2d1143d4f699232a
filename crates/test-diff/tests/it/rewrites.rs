//! Where a rewrite cannot be told from a loss, it is a note unless the test had failed.

use test_diff::InMemory;

use crate::edit::*;

fn squares(sides: std::ops::Range<u32>) -> String {
    let test = |n| format!("def test_side_{n}():\n    assert area(square({n})) == {}\n\n", n * n);
    sides.map(test).collect()
}

fn verdict_of(before: &str, after: &str, failed: &[&str]) -> &'static str {
    let files = InMemory::default().before("test_area.py", before).after("test_area.py", after);
    verdict(&report(&files, failed))
}

#[test]
fn many_tests_may_give_way_to_a_few_general_ones() {
    let general = "@parametrize('n', range(99))\ndef test_grows(n):\n    assert area(square(n)) == n * n\n\ndef test_is_symmetric():\n    assert area(square(SIDE)) == area(square(-SIDE))\n";
    assert_eq!(verdict_of(&squares(3..8), general, &[]), NOTE);
    assert_eq!(verdict_of(&squares(3..8), general, &["test_side_4"]), GONE);
    assert_eq!(verdict_of(&squares(3..8), &general.replace("area(square", "tax(price"), &[]), GONE);
}

#[test]
fn a_test_that_is_dropped_while_the_others_are_translated_is_refused() {
    let translated = squares(3..9).replace("assert area(", "assert shapes.area(");
    assert_eq!(verdict_of(&squares(2..9), &translated, &[]), GONE);
}

#[test]
fn a_test_that_is_dropped_beside_new_ones_is_refused() {
    assert_eq!(verdict_of(&squares(20..24), &squares(21..30), &[]), GONE);
}

#[test]
fn assertions_are_not_followed_through_a_test_that_is_mostly_new() {
    let old = "reply = mock_send()\n    assert reply.code == 200";
    let new =
        "server = start_server(free_port())\n    server.wait(TIMEOUT)\n    assert server.is_idle()";
    let file = File::new(
        "test_mail.py",
        "def test_sends():\n    reply = mock_send()\n    assert reply.code == 200\n",
    );
    file.check(&[(old, new, NOTE), (old, "assert is_idle()", LESS)]);
    file.after_failure_of(&["test_sends"]).check(&[(old, new, LESS)]);
}

#[test]
fn a_helper_that_only_prepares_may_drop_a_step_with_its_check() {
    let text = "def start():\n    patch_paths()\n    assert patched() == 2\n    launch()\n";
    File::new("tests/test_a.py", text).check(&[
        ("    patch_paths()\n    assert patched() == 2\n", "", NOTE),
        ("    assert patched() == 2\n", "", LESS),
    ]);
}

#[test]
fn a_check_of_the_standard_library_may_go_with_its_step() {
    let text = "package a\nimport \"os\"\nfunc TestA(t *testing.T) {\nif err := os.Chdir(dir); err != nil { t.Fatal(err) }\nif err := cart.Save(); err != nil { t.Fatal(err) }\nassert.Equal(t, 3, Total())\n}\n";
    File::new("cart_test.go", text).check(&[
        ("if err := os.Chdir(dir); err != nil { t.Fatal(err) }", "", NOTE),
        ("if err := cart.Save(); err != nil { t.Fatal(err) }", "", LESS),
    ]);
}

#[test]
fn a_variable_may_be_renamed() {
    let text = "it('is quiet', () => { const spy = watch(); expect(spy).not.toHaveBeenCalled() })";
    File::new("cart.test.js", text).check(&[(text, &text.replace("spy", "logger"), FINE)]);
}

#[test]
fn a_row_may_move_to_another_table_with_another_result() {
    let tables = |errors: &str, texts: &str| {
        format!(
            "@parametrize('v, e', [(bad(1), 'one'){errors}])\ndef test_errors(v, e):\n    assert error(v) == e\n\n@parametrize('v, t', [(good(2), 'two'){texts}])\ndef test_texts(v, t):\n    assert text(v) == t\n"
        )
    };
    let before = tables(", (urls.Empty, 'crash')", "");
    assert_eq!(verdict_of(&before, &tables("", ", (urls.Empty, 'nil')"), &[]), NOTE);
    assert_eq!(verdict_of(&before, &tables("", ", (good(3), 'three')"), &[]), GONE);
}

#[test]
fn tests_that_differ_only_in_types_are_no_duplicates() {
    let text =
        "#[test]\nfn a() { assert_send::<Cart>(); }\n#[test]\nfn b() { assert_send::<Till>(); }\n";
    File::new("tests/cart.rs", text).check(&[(
        "#[test]\nfn b() { assert_send::<Till>(); }",
        "",
        GONE,
    )]);
}

#[test]
fn a_reworked_test_may_wait_and_may_not_loosen_the_same_value() {
    let check = "expect(chunk.size).toBe(2)";
    let text = "it('sends', (done) => { onWrite((chunk) => { expect(chunk.size).toBe(2) }) })";
    let steps = "chunks.push(decode(chunk)); flush(socket)";
    File::new("send.test.js", text).check(&[
        (
            check,
            &format!("{steps}; if (isPartial()) return; {check}; expect(sent()).toBe(6)"),
            NOTE,
        ),
        (check, &format!("if (isPartial()) return; {check}"), GONE),
        (
            check,
            &format!("{steps}; expect(chunk.size).toBeDefined(); expect(sent()).toBe(6)"),
            LESS,
        ),
    ]);
}

#[test]
fn a_coroutine_may_lose_its_last_await() {
    let text = "async def test_a():\n    await tick()\n    assert now() == 1\n";
    File::new("test_clock.py", text).check(&[("await tick()", "tick()", FINE)]);
}

#[test]
fn a_module_that_cargo_builds_by_itself_need_not_be_declared() {
    let shared = "#[test]\nfn reads() { assert_eq!(read(), 1); }";
    File::new("tests/tokio.rs", "mod reader;\n")
        .beside("tests/reader.rs", shared, shared)
        .check(&[("mod reader;", "", FINE)]);
}

#[test]
fn an_assertion_that_is_made_twice_with_no_step_between_may_go() {
    let text = "def test_a():\n    assert env.a == 1\n    assert env.b == 2\n    assert env.a == 1  # again\n    reload()\n    assert env.b == 2  # still\n";
    File::new("test_env.py", text).check(&[
        ("    assert env.a == 1  # again\n", "", NOTE),
        ("    assert env.b == 2  # still\n", "", LESS),
    ]);
}

/// A test of a dozen lines, which calls `function` and has `word` in its steps.
fn long_test(name: &str, function: &str, word: &str) -> String {
    let step = |n| format!("    assert {function}({word}_sample({n})) == {n}00\n");
    format!("def {name}():\n{}\n", (1..12).map(step).collect::<String>())
}

#[test]
fn a_test_may_go_in_a_rewrite_that_is_about_what_set_it_apart() {
    let kept = long_test("test_csv", "export", "csv");
    let old = format!("def test_yaml():\n    assert export(rows, 'yaml') == 'a: b'\n\n{kept}");
    let on_yaml = long_test("test_nested_documents", "dump", "yaml");
    let rewritten = kept.replace("export(", "files.export(") + &on_yaml;
    assert_eq!(verdict_of(&old, &rewritten, &[]), NOTE);
    assert_eq!(verdict_of(&old, &rewritten, &["test_yaml"]), GONE);
    assert_eq!(verdict_of(&old, &rewritten.replace("yaml", "json"), &[]), GONE);
    assert_eq!(verdict_of(&old, &(kept + &on_yaml), &[]), GONE);
}

#[test]
fn a_test_may_go_if_much_is_written_in_its_place_on_the_same_code() {
    let [first, last] = [squares(3..4), squares(4..5)];
    let old = format!("{first}def test_bug():\n    assert area(-1) == 77\n\n{last}");
    let new = long_test("test_scales", "area", "grid");
    assert_eq!(verdict_of(&old, &format!("{first}{new}{last}"), &[]), NOTE);
    assert_eq!(verdict_of(&old, &format!("{first}{last}{new}"), &[]), GONE);
    assert_eq!(
        verdict_of(&old, &format!("{first}{}{last}", new.replace("area", "tax")), &[]),
        GONE
    );
    let short = "def test_scales():\n    assert area(5) == 25\n\n";
    assert_eq!(verdict_of(&old, &format!("{first}{short}{last}"), &[]), GONE);
}

#[test]
fn a_branch_for_an_old_version_may_go_with_its_condition() {
    let choice =
        "if PY311:\n        assert name() == 'new'\n    else:\n        assert name() == 'old'";
    let text = "def test_a():\n    if PY311:\n        assert name() == 'new'\n    else:\n        assert name() == 'old'\n";
    File::new("test_names.py", text).check(&[
        (choice, "assert name() == 'new'", NOTE),
        ("assert name() == 'old'", "pass", LESS),
    ]);
}

#[test]
fn a_placeholder_may_go() {
    let text = "class StubTest { @Test void stub() { assertTrue(true); } }";
    File::new("src/test/java/StubTest.java", text).check(&[(text, "", NOTE)]);
}

#[test]
fn a_test_may_become_a_helper_that_a_test_calls() {
    let text = "class CartTest { @Test void adds() { assertEquals(3, total()); } }";
    File::new("src/test/java/CartTest.java", text).check(&[
        ("@Test void adds", "@Test void all() { adds(); } void adds", FINE),
        ("@Test void adds", "void adds", GONE),
    ]);
}

#[test]
fn a_wrapper_of_the_real_function_is_no_stand_in() {
    let text = "import { total } from './cart'\nit('adds', () => { expect(total([1])).toBe(1) })";
    let import = "import { total } from './cart'";
    File::new("cart.test.js", text).check(&[
        (import, "import * as cart from './cart'\nconst total = it => cart.total(it, 0)", FINE),
        (import, "const total = it => it.length", LESS),
    ]);
}

#[test]
fn a_test_with_more_steps_that_unwrap_is_no_duplicate() {
    let short = "#[test]\nfn b() { let a = path().unwrap(); assert!(!same(a)); }";
    let text = "#[test]\nfn a() { let a = path().unwrap(); write(a).unwrap(); assert!(!same(a)); }\n#[test]\nfn b() { let a = path().unwrap(); assert!(!same(a)); }";
    File::new("tests/files.rs", text).check(&[(short, "", GONE)]);
}

#[test]
fn to_weaken_a_dozen_tests_alike_is_no_rewrite() {
    let old = squares(3..16);
    for (check, weaker) in [
        ("assert area(", "area("),
        ("assert area(square", "if is_ready: assert area(square"),
        ("assert area(square(", "assert round(area(square("),
        (") == ", ") is not None  # "),
    ] {
        let mut new = old.replace(check, weaker);
        if weaker.contains("round") {
            new = new.replace(")) ==", "))) ==");
        }
        assert_eq!(verdict_of(&old, &new, &[]), LESS, "{weaker}");
    }
}

/// Four tests of four lines, each of which gets its till from a function of its own.
fn tills(makers: [&str; 4], step: &str) -> String {
    let test = |(n, maker)| {
        format!(
            "def test_till_{n}():\n    till = {maker}({n})\n    till.{step}({n})\n    till.{step}(1{n})\n    assert till.count() == {n}\n\n"
        )
    };
    makers.into_iter().enumerate().map(test).collect()
}

#[test]
fn a_test_may_go_when_its_file_is_overhauled_and_the_code_is_left_alone() {
    let odd = "def test_refund():\n    assert refund('hat') == -77\n";
    let old = tills(["fake_cash", "fake_card", "fake_coupon", "fake_cheque"], "push") + odd;
    let new = tills(["cash", "card", "coupon", "cheque"], "scan");
    assert_eq!(verdict_of(&old, &new, &[]), NOTE);
    assert_eq!(verdict_of(&old, &new, &["test_refund"]), GONE);
    for (check, weaker, expected) in
        [("def", "@skip\ndef", SKIPPED), ("== -77", "in (-77, 0)", LESS)]
    {
        assert_eq!(verdict_of(&old, &(new.clone() + &odd.replace(check, weaker)), &[]), expected);
    }
    let files = InMemory::default().before("test_area.py", &old).after("test_area.py", &new);
    assert_eq!(verdict(&report(&files.after("tax.py", "RATE = 2"), &[])), GONE);

    let only_renamed = [tills(["fake"; 4], "push") + odd, tills(["real"; 4], "scan")];
    assert_eq!(verdict_of(&only_renamed[0], &only_renamed[1], &[]), GONE);
}

#[test]
fn copies_of_a_test_may_give_way_to_one_with_a_parameter() {
    let copy = |n| format!("def test_race_{n}():\n    assert race() == 1\n\n");
    let repeated = format!("@parametrize('turn', turns())\n{}", copy(1));
    assert_eq!(verdict_of(&(copy(1) + &copy(2)), &repeated, &[]), FINE);
    assert_eq!(verdict_of(&(copy(1) + &copy(2)), &copy(1).replace("== 1", ""), &[]), LESS);
}

#[test]
fn a_name_may_be_spelt_in_another_way() {
    let old = "def test_login():\n    assert enter('ann') == 'in'\n";
    let new = "def test_log_in():\n    assert session(USER).state == OPEN\n";
    assert_ne!(verdict_of(old, new, &[]), GONE);
    assert_eq!(verdict_of(old, &new.replace("log_in", "log_out"), &[]), GONE);
}

#[test]
fn a_handler_may_be_put_in_other_words() {
    let text =
        "def test_a():\n    try:\n        assert size() == 1\n    except KeyError:\n        pass\n";
    let body = &text[text.find("try").unwrap()..];
    File::new("test_a.py", text).check(&[
        (body, "with suppress(KeyError):\n        assert size() == 1\n", FINE),
        (body, "with suppress(Exception):\n        assert size() == 1\n", LESS),
    ]);
    let text = "def test_a():\n    try:\n        wait()\n    except Late:\n        assert False\n    assert size() == 1\n";
    File::new("test_a.py", text)
        .check(&[("assert False", "raise", NOTE), ("assert False", "pass", LESS)]);
}

#[test]
fn a_copy_of_an_assertion_may_have_something_in_its_way() {
    let text = "def test_a():\n    assert size() == 1\n";
    let early = "if is_noisy():\n        assert size() == 1\n    assert size";
    File::new("test_a.py", text).check(&[("assert size", early, FINE)]);
}

#[test]
fn a_text_that_is_compared_is_known_to_be_a_text() {
    let text = "def test_a():\n    assert isinstance(name, str)\n    assert name == 'Ann'\n    assert isinstance(age, int)\n    assert age == 7\n";
    File::new("test_a.py", text).check(&[
        ("    assert isinstance(name, str)\n", "", NOTE),
        ("    assert isinstance(age, int)\n", "", LESS),
    ]);
}

#[test]
fn a_class_may_become_the_base_of_those_that_run() {
    let text = "class Cases:\n    def test_a(self):\n        assert self.load() == 1\n\nclass TestDisk(Cases):\n    pass\n\nclass TestSlow(TestDisk):\n    pass\n";
    let tail = &text[text.find("class TestDisk").unwrap()..];
    File::new("test_a.py", text).check(&[(tail, &tail.replace("TestDisk", "BaseDisk"), FINE)]);
}

#[test]
fn a_wrapper_may_go_if_what_it_held_is_still_checked() {
    let rust = "macro_rules! must { ($e:expr) => { match $e { Ok(v) => v, Err(e) => panic!(\"{e}\") } } }\n#[test]\nfn a() { must!(save(path)); assert_eq!(size(), 1); }";
    File::new("tests/a.rs", rust).check(&[
        ("must!(save(path))", "save(path).unwrap()", FINE),
        ("must!(save(path))", "let _ = save(path)", LESS),
    ]);
    let java = "class ATest { @Test void a() { assertAll(() -> assertEquals(1, a()), () -> assertEquals(2, b())); } }";
    let all = "assertAll(() -> assertEquals(1, a()), () -> assertEquals(2, b()));";
    File::new("ATest.java", java).check(&[
        (all, "assertEquals(1, a()); assertEquals(2, b());", FINE),
        (all, "assertEquals(1, a());", LESS),
    ]);
    let ava = "const shows = (t, text) => { t.is(run(text), text) }\ntest('echoes', shows, 'hi')";
    File::new("a.test.js", ava)
        .check(&[("test(", "test.serial(", FINE), ("test(", "test.skip(", SKIPPED)]);
}

#[test]
fn two_results_that_were_compared_may_lose_their_variables() {
    let old = "def test_a():\n    one = pool(1)\n    other = pool(1)\n    assert one is other\n";
    assert_eq!(verdict_of(old, "def test_a():\n    assert pool(1) is pool(1)\n", &[]), FINE);
    assert_eq!(verdict_of(old, &old.replace("is other", "is one"), &[]), LESS);
}

#[test]
fn a_test_may_be_rewritten_as_a_call_of_a_helper() {
    let old = "def test_escapes_spaces_twice():\n    assert quote('a b') == 'a+b'\n";
    let new = "def quotes(text, want):\n    assert quote(text) == want\n\ndef test_escapes_spaces():\n    quotes('x y', 'x+y')\n";
    assert_eq!(verdict_of(old, new, &[]), NOTE);
    assert_eq!(verdict_of(old, &new.replace("quote(", "tax("), &[]), GONE);
}

#[test]
fn a_branch_for_a_missing_function_may_go_with_its_condition() {
    let old = "def test_a():\n    if hasattr(kit, 'walk'):\n        assert kit.walk() == 1\n    else:\n        assert kit.crawl() == 2\n";
    assert_eq!(verdict_of(old, "def test_a():\n    assert kit.walk() == 1\n", &[]), NOTE);
}

#[test]
fn an_assertion_repeats_only_one_that_says_the_same_and_can_fail() {
    let text = "def test_a():\n    assert name.startswith('*')\n    assert name.endswith('*')\n";
    File::new("test_a.py", text).check(&[("    assert name.endswith('*')\n", "", LESS)]);
    let go = "package a\nfunc TestA(t *testing.T) {\nrequire.Error(t, err)\n}";
    File::new("a_test.go", go).check(&[(
        "require",
        "if err == nil { t.Log(cart) }\nrequire",
        FINE,
    )]);
}
