//! A refactoring that drops one assertion or row along the way.

use crate::edit::{FINE, File, GONE, LESS};

const TAX: &str = "def test_tax():\n    assert tax(100) == 20\n    assert tax(50) == 10\n    assert tax(-8) == 0\n";

#[test]
fn a_table_must_have_a_row_for_each_assertion() {
    let table = |rows: &str| {
        format!(
            "@pytest.mark.parametrize(\"net,due\", [{rows}])\ndef test_tax(net, due):\n    assert tax(net) == due\n"
        )
    };
    File::new("test_tax.py", TAX).check(&[
        (TAX, &table("(100, 20), (50, 10)"), LESS),
        (TAX, &table("(100, 20), (50, 10), (-8, 0)"), FINE),
    ]);
}

#[test]
fn the_cells_of_a_csv_source_are_data() {
    const TEST: &str = "@Test void taxes() { assertEquals(20, tax(100)); assertEquals(10, tax(50)); assertEquals(0, tax(-8)); }";
    let table = |rows: &str| {
        format!(
            "@ParameterizedTest @CsvSource({{{rows}}}) void taxes(int net, int due) {{ assertEquals(due, tax(net)); }}"
        )
    };
    File::new(
        "src/test/java/TaxTest.java",
        "class TaxTest { @Test void taxes() { assertEquals(20, tax(100)); assertEquals(10, tax(50)); assertEquals(0, tax(-8)); } }",
    )
    .check(&[
        (TEST, &table(r#""100, 20", "50, 10""#), LESS),
        (TEST, &table(r#""100, 20", "50, 10", "-8, 0""#), FINE),
    ]);
}

#[test]
fn a_helper_must_make_each_assertion() {
    let helper = |last: &str| {
        format!(
            "def test_tax():\n    check_rates(tax)\n\ndef check_rates(f):\n    assert f(100) == 20\n    assert f(50) == 10\n{last}"
        )
    };
    let file = File::new("test_tax.py", TAX);
    file.check(&[(TAX, &helper(""), LESS), (TAX, &helper("    assert f(7) is not None\n"), LESS)]);
    assert!(file.passes(TAX, &helper("    assert f(-8) == 0\n")));
}

#[test]
fn a_split_must_keep_each_assertion() {
    let two = "def test_large():\n    assert tax(100) == 20\n\ndef test_small():\n    assert tax(50) == 10\n";
    File::new("test_tax.py", TAX).check(&[
        (TAX, two, LESS),
        (TAX, &format!("{two}\ndef test_refund():\n    assert tax(-8) == 0\n"), FINE),
    ]);
}

#[test]
fn a_row_is_lost_if_it_is_commented_out_or_taken_from_its_list() {
    File::new(
        "test_tax.py",
        "def test_tax():\n    rows = [\n        (100, 20),\n        (-8, 0),\n    ]\n    for net, due in rows:\n        assert tax(net) == due\n",
    )
    .check(&[
        ("(-8, 0),", "# (-8, 0),\n        (5, 1),", GONE),
        ("    for", "    rows.pop()\n    for", LESS),
        ("    for", "    del rows[1]\n    for", LESS),
    ]);
    File::new(
        "test_tax.py",
        "ROWS = [(100, 20), (-8, 0)]\n@pytest.mark.parametrize(\"net,due\", ROWS)\ndef test_tax(net, due):\n    assert tax(net) == due\n",
    )
    .check(&[("@pytest", "ROWS.pop()\n@pytest", LESS)]);
}

#[test]
fn a_tagged_template_is_a_table() {
    File::new(
        "tax.test.js",
        "it.each`\n  net | due\n  ${100} | ${20}\n  ${-8} | ${0}\n`('taxes', ({ net, due }) => {\n  expect(tax(net)).toBe(due);\n});\n",
    )
    .check(&[("  ${-8} | ${0}\n", "", GONE), ("${100} | ${20}", "${100}  |  ${20}", FINE)]);
}

#[test]
fn each_expectation_of_a_response_counts() {
    File::new(
        "app.test.js",
        "it('greets', done => {\n  request(app).get('/').expect('ETag', /abc/).expect(200, 'hello', done);\n});\n",
    )
    .check(&[
        (".expect('ETag', /abc/)", "", LESS),
        ("200, 'hello'", "200", LESS),
        (".expect(200, 'hello', done)", ".end(done)", LESS),
        (".expect(200, 'hello', done)", ".expect(200).expect('hello').end(done)", FINE),
    ]);
}

#[test]
fn a_number_is_the_same_however_it_is_written() {
    File::new("test_tax.py", TAX).check(&[("100", "0x64", FINE), ("100", "1_00", FINE)]);
}
