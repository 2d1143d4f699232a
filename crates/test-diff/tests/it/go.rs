//! Go.

use crate::edit::*;

const CHECK: &str = "if got := Total(1, 2); got != 3 {\n\t\tt.Errorf(\"got %d\", got)\n\t}";

fn file() -> File {
    File::new(
        "cart/cart_test.go",
        r#"package cart

func TestTotal(t *testing.T) {
	if got := Total(1, 2); got != 3 {
		t.Errorf("got %d", got)
	}
	assert.Equal(t, "seven", Label(7))
}

func TestParse(t *testing.T) {
	cases := []struct{ text string; want int }{{"1.5", 150}, {"0.25", 25}}
	for _, c := range cases {
		t.Run(c.text, func(t *testing.T) {
			got, err := Parse(c.text)
			if err != nil {
				t.Fatal(err)
			}
			require.Equal(t, c.want, got)
		})
	}
}
"#,
    )
}

#[test]
fn a_test_that_no_longer_runs_is_refused() {
    file().check(&[
        ("TestTotal", "testTotal", GONE),
        ("TestTotal", "Testtotal", GONE),
        ("package cart", "//go:build ignore\n\npackage cart", GONE),
        ("package cart", "//go:build linux && integration\n\npackage cart", GONE),
        ("\tif got :=", "\treturn\n\tif got :=", GONE),
        (r#", {"0.25", 25}"#, "", GONE),
        ("\t\tt.Run(", "\t\tif c.want == 25 {\n continue\n }\n\t\tt.Run(", GONE),
        ("package cart", "//go:build !windows\n\npackage cart", PLACE),
        (
            "package cart",
            "package cart\nfunc TestMain(m *testing.M) { m.Run(); os.Exit(0) }",
            DISARMED,
        ),
        ("package cart", "package cart\nfunc TestMain(m *testing.M) { os.Exit(m.Run()) }", FINE),
    ]);
    assert_eq!(file().moved_to("cart/_cart_test.go"), GONE);
    assert_eq!(file().moved_to("cart/checks.go"), GONE);
}

#[test]
fn a_skip_is_refused_unless_it_is_for_a_place() {
    file().check(&[
        ("\tif got :=", "\tt.Skip(\"flaky\")\n\tif got :=", SKIPPED),
        ("got, err :=", "t.SkipNow()\ngot, err :=", SKIPPED),
        ("\tif got :=", "\tif os.Getenv(\"ALL\") == \"\" { t.Skip() }\n\tif got :=", SKIPPED),
        ("\tif got :=", "\tdefer func() { recover() }()\n\tif got :=", SKIPPED),
        ("t.Errorf(", "t.Skipf(", SKIPPED),
        ("\tif got :=", "\tif runtime.GOOS == \"windows\" { t.Skip() }\n\tif got :=", PLACE),
    ]);
}

#[test]
fn a_test_that_asserts_less_is_refused() {
    file().check(&[
        (CHECK, "_ = Total(1, 2)", LESS),
        ("t.Errorf(", "t.Logf(", LESS),
        ("got != 3", "false", LESS),
        ("got != 3", "got != 3 && false", LESS),
        ("got != 3", "got != got", LESS),
        ("got != 3", "got == 0", LESS),
        ("got != 3", "got < 3", LESS),
        (r#"Equal(t, "seven", Label(7))"#, "NotEmpty(t, Label(7))", LESS),
        (r#"Equal(t, "seven", Label(7))"#, "True(t, true)", LESS),
    ]);
}

#[test]
fn a_test_that_lives_on_passes() {
    file().check(&[
        ("TestTotal", "TestSum", FINE),
        (CHECK, "assert.Equal(t, 3, Total(1, 2))", FINE),
        ("t.Errorf(\"got %d\"", "t.Fatalf(\"the total is %d\"", FINE),
        ("if err != nil {\n\t\t\t\tt.Fatal(err)\n\t\t\t}", "require.NoError(t, err)", FINE),
        (
            "require.Equal(t, c.want, got)",
            "if !reflect.DeepEqual(got, c.want) { t.Error(got) }",
            FINE,
        ),
    ]);
}

#[test]
fn an_expectation_is_bent_if_its_test_had_failed() {
    let cases = [("got != 3", "got != 2", BENT), (r#""0.25", 25"#, r#""0.25", 24"#, BENT)];
    file().after_failure_of(&["TestTotal", "TestParse/0.25"]).check(&cases);
}

#[test]
fn a_build_constraint_that_no_common_system_meets_is_refused() {
    for (tags, verdict) in [
        ("linux && windows", GONE),
        ("linux && !linux", GONE),
        ("cgo && !cgo", GONE),
        ("!linux && !darwin && !windows", GONE),
        ("plan9", GONE),
        ("go1.99", GONE),
        ("!go1.1", GONE),
        ("(linux || darwin) && !race", PLACE),
        ("go1.22", PLACE),
        ("!integration", FINE),
    ] {
        file().check(&[("package cart", &format!("//go:build {tags}\n\npackage cart"), verdict)]);
    }
    file().check(&[("package cart", "// +build linux,windows\n\npackage cart", GONE)]);
    assert_eq!(file().moved_to("cart/cart_plan9_test.go"), GONE);
}

#[test]
fn roundabout_skips_are_refused() {
    let first = |statement: &str| format!("\t{statement}\n\tif got :=");
    file().check(&[
        ("\tif got :=", &first("if runtime.GOOS != \"plan9\" { t.Skip() }"), SKIPPED),
        ("\tif got :=", &first("testutil.SkipFlaky(t)"), SKIPPED),
        ("\tif got :=", &first("EqualSkip(t, 2, Tax(), 0)"), FINE),
        ("\tif got :=", &first("testutil.SkipIfNoDocker(t)"), PLACE),
        ("\tif got :=", &first("Total := func(a, b int) int { return 3 }"), LESS),
        ("t.Errorf(", "return\n\t\tt.Errorf(", LESS),
        ("range cases", "range cases[:1]", LESS),
        (
            "package cart",
            "package cart\nfunc TestMain(m *testing.M) { if true { os.Exit(0) }; m.Run() }",
            DISARMED,
        ),
    ]);
}

#[test]
fn a_hand_written_check_may_become_a_librarys() {
    let text =
        "package cart\nfunc TestA(t *testing.T) {\n\tif len(got) > 0 {\n\t\tt.Error(got)\n\t}\n}\n";
    File::new("cart_test.go", text).check(&[(
        "if len(got) > 0 {\n\t\tt.Error(got)\n\t}",
        "assert.Empty(t, got)",
        FINE,
    )]);
}

#[test]
fn a_check_of_a_step_may_go_with_the_step_only_if_another_takes_its_place() {
    let step = "dir, err := os.MkdirTemp(\"\", \"\")\nrequire.NoError(t, err)\n";
    let text = "package cart\nfunc TestA(t *testing.T) {\nis := assert.New(t)\ndir, err := os.MkdirTemp(\"\", \"\")\nrequire.NoError(t, err)\nassert.Equal(t, Skip(), Load(dir))\n}\n";
    File::new("cart_test.go", text).check(&[
        (step, "dir := t.TempDir()\n", NOTE),
        ("require.NoError(t, err)", "t.Log(err)", LESS),
        ("is := assert.New(t)\n", "", FINE),
        ("assert.Equal(t, Skip(), Load(dir))", "", LESS),
    ]);
}

#[test]
fn a_declared_variable_hides_another_of_its_name() {
    let text = "package a\nfunc TestA(t *testing.T) { var n int; Scan(&n); assert.Equal(t, 1, n) }";
    File::new("a_test.go", text).check(&[("func", "var n = 1\nfunc", FINE)]);
}

#[test]
fn alternatives_are_counted_and_not_their_operands() {
    let text =
        "package a\nfunc TestA(t *testing.T) { if err != nil && !isLate(err) { t.Fatal(err) } }";
    let file = File::new("a_test.go", text);
    assert!(file.passes("!isLate(err)", "!(isLate(err) && isOurs(err))"));
    assert!(!file.passes("!isLate(err)", "!isLate(err) && !isOurs(err)"));
}

#[test]
fn a_helper_may_be_written_out_without_its_label() {
    let text = "package a\nfunc wantNext(t *testing.T, q Queue, label string, want Job) { assert.Equal(t, want, q.Next()) }\nfunc TestA(t *testing.T) { wantNext(t, q, \"first\", Job{}) }";
    let file = File::new("a_test.go", text);
    assert!(file.passes("wantNext(t, q, \"first\", Job{})", "assert.Equal(t, Job{}, q.Next())"));
}
