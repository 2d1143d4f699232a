//! Helpers that a test takes from a file that the change leaves alone.

use crate::edit::{FINE, File, LESS, SKIPPED};

#[test]
fn a_go_helper_in_a_sibling_file_is_an_assertion() {
    const HELPERS: &str = "package shop
func equals(tb testing.TB, want, got any) {\n\tif !reflect.DeepEqual(want, got) {\n\t\ttb.Errorf(\"differs\")\n\t}\n}
func mustDo(tb testing.TB, c *Client, args ...string) {\n\tsent, want := split(args)\n\tgot := c.Do(sent)\n\tequals(tb, want, got)\n}
func touch(tb testing.TB, path string) {\n\tif err := create(path); err != nil {\n\t\ttb.Fatal(err)\n\t}\n}
";
    File::new(
        "cart_test.go",
        "package shop\nfunc TestCart(t *testing.T) {\n\ttouch(t, \"lock\")\n\tmustDo(t, c, \"ADD\", \"ok\")\n\tequals(t, total, 8)\n}\n",
    )
    .beside("helpers_test.go", HELPERS, HELPERS)
    .check(&[
        ("mustDo(t, c, \"ADD\", \"ok\")", "c.Do(\"ADD\")", LESS),
        ("equals(t, total, 8)", "assert(t, total > 0)", LESS),
        ("\ttouch(t, \"lock\")\n", "", FINE),
    ]);
}

#[test]
fn a_decorator_that_goes_by_the_environment_is_a_skip() {
    const SHARED: &str =
        "def slow(f):\n    return unittest.skipUnless(os.environ.get(\"SLOW\"), \"slow\")(f)\n";
    File::new(
        "tests/test_cart.py",
        "from tests import slow\ndef test_total():\n    assert total() == 3\n",
    )
    .beside("tests/__init__.py", SHARED, SHARED)
    .check(&[("def", "@slow\ndef", SKIPPED)]);
}
