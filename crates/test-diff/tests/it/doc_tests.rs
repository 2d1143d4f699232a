//! The results that a Python doc test shows.

use crate::edit::*;

fn module() -> File {
    let text = "def sizes():\n    \"\"\"\n    >>> sizes(\n    ... )\n    [1, 2, 3]\n    \"\"\"\n    return [1, 2]\n";
    let settings = "[pytest]\naddopts = --doctest-modules\n";
    File::new("shop/cart.py", text).beside("pytest.ini", settings, settings)
}

#[test]
fn a_result_may_not_be_removed_or_blurred() {
    module().check(&[
        ("    [1, 2, 3]\n", "", GONE),
        ("[1, 2, 3]", "[1, ...]", LESS),
        (")\n    [1, 2, 3]", ")  # doctest: +ELLIPSIS\n    [...]", LESS),
        ("[1, 2, 3]", "[1, 2]", NOTE),
        ("3]\n    \"\"\"\n    return [1, 2]", "4]\n    \"\"\"\n    return [1, 2, 4]", FINE),
    ]);
}

#[test]
fn a_doc_test_that_had_failed_is_not_excused() {
    let with_code = ("    [1, 2, 3]\n    \"\"\"\n    return [1, 2]", "    \"\"\"\n    return [2]");
    module().check(&[(with_code.0, with_code.1, SUBJECT)]);
    module()
        .after_failure_of(&["shop/cart.py::shop.cart.sizes"])
        .check(&[("[1, 2, 3]", "[1, 2]", BENT), (with_code.0, with_code.1, GONE)]);
    module().after_failure_of(&["shop/cart.py::test_sizes"]).check(&[(
        "[1, 2, 3]",
        "[1, 2]",
        NOTE,
    )]);
}
