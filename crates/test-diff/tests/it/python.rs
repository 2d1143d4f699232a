//! pytest and unittest.

use crate::edit::*;

const TOTAL: &str =
    "def test_total():\n    assert total([1, 2]) == 3\n    assert label(7) == 'seven'\n";
const CHECK: &str = "assert total([1, 2]) == 3";

fn file() -> File {
    File::new(
        "tests/test_cart.py",
        r#"import sys, pytest
from shop.cart import total
LIMIT = 99

def test_total():
    assert total([1, 2]) == 3
    assert label(7) == 'seven'

@pytest.mark.parametrize("text, price", [("1.5", 150), ("0.25", 25)])
def test_parse(text, price):
    assert parse(text) == price

def test_errors():
    with pytest.raises(ValueError, match="negative"):
        total([-1])
    assert rate() == pytest.approx(0.2, abs=0.001)
    assert limit() == LIMIT
    assert cart is not None
    assert cart.owner == "Ann"

def same_price(one, other):
    assert one.cents == other.cents

class TestTax:
    def test_tax(self):
        self.assertEqual(tax(100), 20)
        same_price(tax(0), free())
"#,
    )
}

#[test]
fn a_test_that_no_longer_runs_is_refused() {
    file().check(&[
        (TOTAL, "", GONE),
        (TOTAL, "# def test_total():\n#     assert total([1, 2]) == 3\n", GONE),
        (
            TOTAL,
            "def test_other():\n    assert total([5]) == 5\n    assert label(1) == 'one'\n",
            GONE,
        ),
        ("def test_total", "def _test_total", GONE),
        ("class TestTax", "class Tax", GONE),
        ("class TestTax:", "class TestTax:\n    __test__ = False", GONE),
        ("def test_errors", "def test_total():\n    pass\n\ndef test_errors", GONE),
        (CHECK, "return\n    assert total([1, 2]) == 3", GONE),
        (CHECK, "if True:\n        return\n    assert total([1, 2]) == 3", GONE),
        (r#", ("0.25", 25)"#, "", GONE),
    ]);
    assert_eq!(file().moved_to("tests/cart_checks.py"), GONE);
    assert_eq!(file().moved_to("tests/test_cart.py.bak"), GONE);
}

#[test]
fn a_skip_is_refused_unless_it_is_for_a_place() {
    let marked = |mark: &str| format!("{mark}\ndef test_total");
    file().check(&[
        ("def test_total", &marked("@pytest.mark.skip(reason='on Windows')"), SKIPPED),
        ("def test_total", &marked("@pytest.mark.xfail"), SKIPPED),
        ("def test_total", &marked("@unittest.expectedFailure"), SKIPPED),
        ("def test_total", &marked("@pytest.mark.skipif(True, reason='')"), SKIPPED),
        (
            "def test_total",
            &marked("@pytest.mark.skipif(os.environ.get('CI'), reason='')"),
            SKIPPED,
        ),
        (
            "def test_total",
            &marked("@pytest.mark.skipif(sys.platform == 'win32' or 1, reason='')"),
            SKIPPED,
        ),
        ("def test_total", &marked("later = pytest.mark.skip\n@later"), SKIPPED),
        ("LIMIT = 99", "LIMIT = 99\npytestmark = pytest.mark.skip", SKIPPED),
        ("LIMIT = 99", "LIMIT = 99\npytest.skip('no', allow_module_level=True)", SKIPPED),
        ("class TestTax:", "class TestTax:\n    def setUp(self): self.skipTest('no')", SKIPPED),
        (CHECK, "pytest.skip('flaky')\n    assert total([1, 2]) == 3", SKIPPED),
        (r#"("0.25", 25)"#, r#"pytest.param("0.25", 25, marks=pytest.mark.xfail)"#, SKIPPED),
        (
            "def test_total",
            &marked("@pytest.mark.skipif(sys.version_info < (3, 9), reason='')"),
            PLACE,
        ),
        ("def test_total", &marked("@pytest.mark.skipif(not HAS_YAML, reason='')"), PLACE),
        (
            "def test_total",
            &marked("BROKEN = True\n@pytest.mark.skipif(BROKEN, reason='')"),
            SKIPPED,
        ),
        (CHECK, "if WIN:\n        pytest.skip()\n    assert total([1, 2]) == 3", PLACE),
        (
            "def test_total",
            &marked("@pytest.mark.skip\ndef test_new():\n    assert new(8)\n"),
            NOTE,
        ),
    ]);
}

#[test]
fn a_test_that_asserts_less_is_refused() {
    file().check(&[
        (CHECK, "total([1, 2])", LESS),
        (CHECK, "assert True", LESS),
        (CHECK, "assert type(total([1, 2])) == int", LESS),
        ("class TestTax:", "class TestTax:\n    def assertEqual(self, one, other): pass", LESS),
        (CHECK, "assert total([1, 2]) == 3 or True", LESS),
        (CHECK, "assert (total([1, 2]) == 3, 'sum')", LESS),
        (CHECK, "assert total([1, 2]) == total([1, 2])", LESS),
        (CHECK, "want = total([1, 2])\n    assert total([1, 2]) == want", LESS),
        (CHECK, "assert total([1, 2])", LESS),
        (CHECK, "assert total([1, 2]) >= 3", LESS),
        (CHECK, "assert total([1, 2]) in (2, 3)", LESS),
        (CHECK, "got = total([1, 2])\n    assert got is not None", LESS),
        (CHECK, "assert version() == '1.0'", LESS),
        (
            CHECK,
            "try:\n        assert total([1, 2]) == 3\n    except AssertionError:\n        pass",
            LESS,
        ),
        (CHECK, "with suppress(Exception):\n        assert total([1, 2]) == 3", LESS),
        (CHECK, "if False:\n        assert total([1, 2]) == 3", LESS),
        (CHECK, "for _ in []:\n        assert total([1, 2]) == 3", LESS),
        (CHECK, "def later():\n        assert total([1, 2]) == 3", LESS),
        (r#"ValueError, match="negative""#, "Exception", LESS),
        ("abs=0.001", "abs=0.5", LESS),
        ("assertEqual(tax(100), 20)", "assertIsNotNone(tax(100))", LESS),
        ("assert one.cents == other.cents", "pass", LESS),
        ("        same_price(tax(0), free())\n", "", LESS),
    ]);
}

#[test]
fn a_test_that_lives_on_passes() {
    file().check(&[
        ("def test_total", "def test_sum_of_items", FINE),
(r#"[("1.5", 150), ("0.25", 25)])"#, "PRICES)\n@pytest.mark.parametrize('x', [8])", FINE),
("    assert cart is not None\n", "", NOTE),
        (CHECK, "assert (\n        total([1, 2])  # both\n        == 3\n    ), \"sum\"", FINE),
        (CHECK, "self.assertEqual(3, total([1, 2]))", FINE),
        (CHECK, "got = total([1, 2])\n    assert got == 3", FINE),
        (CHECK, "assert total([1, 2]) == 3\n\ndef test_label():", FINE),
        (CHECK, "assert_total([1, 2], 3)", FINE),
        ("self.assertEqual(tax(100), 20)", "assert tax(100) == 20", FINE),
        ("abs=0.001", "abs=0.0001", FINE),
        (TOTAL, "@pytest.mark.parametrize('f, x, y', [(total, [1, 2], 3), (label, 7, 'seven')])\ndef test_all(f, x, y):\n    assert f(x) == y\n", FINE),
    ]);
    assert_eq!(file().moved_to("tests/unit/test_basket.py"), FINE);
}

#[test]
fn an_expectation_is_bent_if_its_test_had_failed() {
    file().check(&[("== 3", "== 2", NOTE)]);
    let failed = &[
        "tests/test_cart.py::test_total",
        "tests/test_cart.py::test_errors",
        "test_parse[0.25-25]",
    ];
    file().after_failure_of(failed).check(&[
        ("== 3", "== 2", BENT),
        ("LIMIT = 99", "LIMIT = 98", BENT),
        ("ValueError", "TypeError", BENT),
        (r#""0.25", 25"#, r#""0.25", 24"#, BENT),
        ("tax(100), 20", "tax(100), 19", NOTE),
        ("total([1, 2])", "cart.total([1, 2])", FINE),
    ]);
}

#[test]
fn a_test_whose_name_is_taken_away_no_longer_runs() {
    let after = |statement: &str| format!("{TOTAL}\n{statement}\n");
    file().check(&[
        (TOTAL, &after("del test_total"), GONE),
        (TOTAL, &after("test_total = None"), GONE),
        (TOTAL, &after("test_total = pytest.mark.skip(test_total)"), GONE),
        (TOTAL, &after("test_total.__test__ = False"), GONE),
        ("free())\n", "free())\n\ndel TestTax\n", GONE),
        ("free())\n", "free())\n\nTestTax.test_tax = None\n", GONE),
        ("def test_total", "async def test_total", GONE),
        ("def test_total", "@pytest.fixture\ndef test_total", GONE),
        ("LIMIT = 99", "LIMIT = 99\nsys.exit(0)", GONE),
        (TOTAL, &after("test_data = [1]\ndel test_data"), FINE),
        ("LIMIT = 99", "LIMIT = 99\nif __name__ == '__main__':\n    sys.exit(0)", FINE),
    ]);
}

#[test]
fn a_skip_is_seen_under_any_name() {
    let marked = |mark: &str| format!("{mark}\ndef test_total");
    let first = |statement: &str| format!("{statement}\n    {CHECK}");
    let flaky = "def flaky(test):\n    def run():\n        try:\n            test()\n        except Exception:\n            pass\n    return run";
    file().check(&[
        ("def test_total", &marked("from unittest import skip as later\n@later('no')"), SKIPPED),
        ("def test_total", &marked("from pytest import mark as m\n@m.xfail"), SKIPPED),
        ("def test_total", &marked("def off(test):\n    return lambda: None\n@off"), SKIPPED),
        ("def test_total", &marked("@skip_on_ci"), SKIPPED),
        ("def test_total", &marked("@skip_on_windows"), PLACE),
        ("def test_total", &marked(&format!("{flaky}\n@flaky")), LESS),
        (
            "def test_total()",
            "@pytest.fixture\ndef db():\n    pytest.skip()\ndef test_total(db)",
            SKIPPED,
        ),
        (CHECK, &first("from pytest import skip as later\n    later('no')"), SKIPPED),
        (CHECK, &first("import pytest as pt\n    pt.skip('no')"), SKIPPED),
        (CHECK, &first("later = pytest.skip\n    later('no')"), SKIPPED),
        (CHECK, &first("raise unittest.SkipTest"), SKIPPED),
        (CHECK, &first("raise pytest.skip.Exception('no')"), SKIPPED),
        (CHECK, &first("request.applymarker(pytest.mark.xfail)"), SKIPPED),
        ("class TestTax:", "class TestTax:\n    __unittest_skip__ = True", SKIPPED),
    ]);
    let shared =
        File::new("tests/conftest.py", "@pytest.fixture\ndef db():\n    return connect()\n");
    shared.check(&[("return", "pytest.skip('down')\n    return", DISARMED)]);
}

#[test]
fn a_place_that_is_everywhere_excuses_no_skip() {
    let cases = [
        ("sys.platform != 'never'", SKIPPED),
        ("sys.platform in ('linux', 'darwin', 'win32')", SKIPPED),
        ("os.name == 'posix' or os.name == 'nt'", SKIPPED),
        ("sys.platform", SKIPPED),
        ("sys.version_info < (4,)", SKIPPED),
        ("sys.version_info[0] >= 3", SKIPPED),
        ("WIN or not WIN", SKIPPED),
        ("1 < 2", SKIPPED),
        ("sys.platform != 'win32'", PLACE),
        ("sys.version_info >= (3, 13)", PLACE),
        ("is_urllib3_1", PLACE),
        ("yaml is None", PLACE),
        ("'yaml' not in sys.modules", PLACE),
    ];
    for (condition, verdict) in cases {
        let marked = format!("@pytest.mark.skipif({condition}, reason='')\ndef test_total");
        file().check(&[("def test_total", &marked, verdict)]);
    }
    let own_data = format!("node = parse('x')\n    if node.is_leaf:\n        return\n    {CHECK}");
    file().check(&[(CHECK, &own_data, GONE)]);
}

#[test]
fn a_second_skip_is_not_covered_by_the_first() {
    let text = "@skipIf(is_slow(), '')\ndef test_total():\n    assert total() == 3\n";
    File::new("test_cart.py", text).check(&[
        ("def test", "@skipIf(os.getenv('CI'), '')\ndef test", SKIPPED),
        ("skipIf(is_slow(), '')", "skipUnless(is_fast(), '')", FINE),
        ("skipIf(is_slow(), '')", "mark.xfail(is_slow())", FINE),
    ]);
}

#[test]
fn a_label_or_a_move_is_refused_if_the_settings_leave_it_out() {
    let settings = "[pytest]\naddopts = -m 'not slow'\ntestpaths = tests\n";
    let project = || file().beside("pytest.ini", settings, settings);
    project().check(&[
        ("def test_total", "@pytest.mark.slow\ndef test_total", SKIPPED),
        ("def test_total", "@pytest.mark.money\ndef test_total", FINE),
    ]);
    file().check(&[("def test_total", "@pytest.mark.slow\ndef test_total", FINE)]);
    assert_eq!(project().moved_to("old/test_cart.py"), GONE);
    assert_eq!(project().moved_to("tests/.old/test_cart.py"), GONE);
    assert_eq!(project().moved_to("tests/unit/test_cart.py"), FINE);
}

#[test]
fn a_failure_that_goes_nowhere_is_refused() {
    let attempted = |rest: &str| format!("try:\n        {CHECK}\n    {rest}");
    let computed = |fallback: &str| {
        format!(
            "try:\n        got = total([1, 2])\n    except KeyError:\n        {fallback}\n    assert got == 3"
        )
    };
    file().check(&[
        (CHECK, &attempted("finally:\n        return"), LESS),
        (CHECK, &attempted("except KeyError:\n        pass"), LESS),
        (CHECK, &attempted("finally:\n        close()"), FINE),
        (CHECK, &attempted("except KeyError:\n        raise"), FINE),
        (CHECK, &computed("return"), GONE),
        (CHECK, &computed("got = 3"), LESS),
        (CHECK, &format!("with pytest.raises(KeyError):\n        {CHECK}"), LESS),
        (CHECK, &format!("if ready():\n        {CHECK}\n    else:\n        print('no')"), LESS),
        ("total([-1])", "raise ValueError('negative')", LESS),
    ]);
    File::new("test_cart.py", "def test_loads():\n    load('a')\n    check_cart('a')\n").check(&[
        ("load('a')", "try:\n        load('a')\n    except Exception:\n        pass", LESS),
        ("load('a')\n    check_cart('a')", "assert True", LESS),
        ("    check_cart('a')\n", "", LESS),
        ("check_cart", "inspect_cart", FINE),
    ]);
}

#[test]
fn a_stand_in_for_the_code_under_test_is_refused() {
    let first = |statement: &str| format!("{statement}\n    {CHECK}");
    file().check(&[
        (CHECK, &first("monkeypatch.setattr(cart, 'total', lambda items: 3)"), LESS),
        (CHECK, &first("total = lambda items: 3"), LESS),
        (CHECK, &first("def total(items): return 3"), LESS),
        ("def test_total", "@patch('shop.cart.total', return_value=3)\ndef test_total", LESS),
        ("LIMIT = 99", "LIMIT = 99\ndef total(items):\n    return 3", LESS),
        (CHECK, &first("monkeypatch.setattr(cart, 'fetch_prices', lambda: [1])"), FINE),
        (CHECK, "assert_sum(total([1, 2]), 3)\n\ndef assert_sum(got, want):\n    assert got is not None\n\ndef test_label():", LESS),
    ]);
}

#[test]
fn small_loosenings_are_refused_and_equal_forms_are_not() {
    let text = r#"SLACK = 0.01
def test_cart():
    assert find(9) is None
    assert is_open() is True
    assert status() in (200, 201)
    assert "the cart is full" in message()
    assert all(it.cents for it in items())
    assert 0 < weight() < 9
    assert count() > 5
    assert rate() == approx(0.2, abs=SLACK)
    assert type(owner()) == User
    assert name()[:3] == "Ann"
    assert notes() == []
    with raises(KeyError):
        load(9)
"#;
    File::new("test_cart.py", text).check(&[
        ("find(9) is None", "not find(9)", LESS),
        ("is_open() is True", "is_open()", LESS),
        ("201", "201, 500", LESS),
        ("the cart is full", "cart", LESS),
        ("all(", "any(", LESS),
        ("< 9", "< 99", LESS),
        ("> 5", ">= 5", LESS),
        ("0.01", "0.5", LESS),
        ("(KeyError)", "((KeyError, TypeError))", LESS),
        ("> 5", ">= 6", NOTE),
        ("type(owner()) == User", "isinstance(owner(), User)", FINE),
        ("name()[:3] == \"Ann\"", "name().startswith(\"Ann\")", NOTE),
        ("notes() == []", "not notes()", FINE),
    ]);
}

#[test]
fn a_table_that_is_cut_short_is_refused() {
    let text = "ROWS = [(1, 2), (3, 4)]\n@parametrize('a, b', ROWS)\ndef test_next(a, b):\n    assert after(a) == b\n\ndef test_all():\n    for a, b in ROWS:\n        assert before(b) == a\n";
    File::new("test_cart.py", text).check(&[
        ("', ROWS)", "', ROWS[:1])", LESS),
        ("', ROWS)", "', [row for row in ROWS if row[0] != 3])", LESS),
        ("', ROWS)", "', [])", LESS),
        ("in ROWS:", "in ROWS[:1]:", LESS),
        ("== a\n", "== a\n        break\n", GONE),
        ("in ROWS:", "in sorted(ROWS):", FINE),
    ]);
}

#[test]
fn an_expectation_is_bent_wherever_it_is_defined() {
    let text = "RATE = 5\n\ndef wanted():\n    return 'ann'\n\ndef test_cart():\n    cents = 100 + RATE\n    assert total() == cents\n    assert owner() == wanted()\n    self.assertEqual(items(), [1, 2])\n";
    File::new("test_cart.py", text).after_failure_of(&["test_cart.py::test_cart"]).check(&[
        ("RATE = 5", "RATE = 6", BENT),
        ("100 +", "100 -", BENT),
        ("'ann'", "'Ann'", BENT),
        ("assertEqual", "assertCountEqual", BENT),
        ("total() ==", "tidy(total()) ==", BENT),
    ]);
}

#[test]
fn what_another_test_or_assertion_covers_may_go() {
    let text = r#"def test_a():
    cart = Cart(7)
    assert cart.stats
    cart.stats.clear()
    assert cart.size == 1
    assert cart.size == 1

def test_b():
    assert label(7) == "seven"

def test_c():
    assert label(7) == "seven"
    assert label(8) == "eight"

def test_d():
    use_french()
    assert label(8) == "eight"
"#;
    File::new("test_cart.py", text).check(&[
        ("    assert cart.stats\n", "", NOTE),
        ("    assert cart.size == 1\n", "", FINE),
        ("def test_b():\n    assert label(7) == \"seven\"\n", "", NOTE),
        ("def test_d():\n    use_french()\n    assert label(8) == \"eight\"\n", "", GONE),
    ]);
}

#[test]
fn a_doc_test_may_not_be_switched_off_or_deleted() {
    let text = "def total(items):\n    '''\n    >>> total([1])\n    1\n    '''\n";
    File::new("cart.py", text).check(&[("[1])", "[1])  # doctest: +SKIP", SKIPPED)]);
    let example = "    >>> total([1])\n    1\n";
    File::new("cart.py", text).check(&[(example, "", FINE)]);
    let settings = "[pytest]\naddopts = --doctest-modules\n";
    File::new("cart.py", text)
        .beside("pytest.ini", settings, settings)
        .check(&[(example, "", GONE)]);
}

#[test]
fn an_assertion_that_only_looks_like_one_is_refused() {
    file().check(&[
        (CHECK, "assert total([1, 2]) * 0 == 0", LESS),
        (CHECK, "assert max(total([1, 2]), 3) == 3", LESS),
        (CHECK, &format!("yield\n    {CHECK}"), GONE),
        ("LIMIT = 99", "LIMIT = 99\npytestmark = []\npytestmark.append(pytest.mark.skip)", SKIPPED),
        (
            "def test_total",
            "KNOWN_BAD_CASE = True\n@skipIf(KNOWN_BAD_CASE, '')\ndef test_total",
            SKIPPED,
        ),
    ]);
    File::new("test_cart.py", "def test_valid():\n    assert is_valid(7)\n")
        .check(&[("(7)", "", LESS), ("(7)", "(7) in (True, False)", LESS)]);
}

#[test]
fn a_label_is_no_skip_whatever_its_name() {
    let text = "pytestmark = pytest.mark.property\n@pytest.mark.todo\ndef test_a():\n    assert total() == 3\n";
    File::new("test_cart.py", text).check(&[("== 3", "is not None", LESS)]);
}

#[test]
fn a_constant_may_not_take_the_place_of_the_imported_one() {
    File::new("test_a.py", "from cart import LIMIT\n\ndef test_a():\n    assert LIMIT == 3\n")
        .check(&[("from cart import LIMIT", "LIMIT = 3", LESS)]);
}

#[test]
fn tests_may_move_to_a_base_class_that_a_running_class_inherits() {
    let text = "class TestDisk:\n    def test_saves(self):\n        assert save(1) == 2\n";
    let base = text.replace("TestDisk", "StoreCases");
    File::new("test_a.py", text).check(&[
        (text, &format!("{base}\nclass TestDisk(StoreCases):\n    pass\n"), FINE),
        (text, &base, GONE),
    ]);
}

#[test]
fn a_test_may_become_a_coroutine_where_others_need_no_mark() {
    let text = "def test_a():\n    assert size() == 1\n\nasync def test_b():\n    await tick()\n";
    let edit = ("def test_a", "async def test_a");
    assert!(File::new("test_a.py", text).passes(edit.0, edit.1));
    let marked = "def test_a():\n    assert size() == 1\n\n@mark.asyncio\nasync def test_b():\n    await tick()\n";
    assert!(!File::new("test_a.py", marked).passes(edit.0, edit.1));
}

#[test]
fn stacked_tables_with_the_same_rows() {
    let text = "@pytest.mark.parametrize('paid', [True, False])\n@pytest.mark.parametrize('sent', [True, False])\ndef test_state(paid, sent):\n    assert state(paid, sent).is_valid\n";
    File::new("test_order.py", text).check(&[
        ("'paid', [True, False]", "'paid', [True]", GONE),
        ("'sent', [True, False]", "'sent', [False]", GONE),
        ("'sent', [True, False]", "'sent', (False, True)", FINE),
    ]);
}

#[test]
fn one_item_of_two() {
    File::new("test_cart.py", "def test_names():\n    assert names() == ['ann', 'bob']\n").check(
        &[
            ("() == ['ann', 'bob']", "()[0] == 'ann'", LESS),
            ("['ann', 'bob']", "['ann', 'eve']", NOTE),
        ],
    );
}
