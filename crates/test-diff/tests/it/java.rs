//! Java.

use crate::edit::*;

const CHECK: &str = "assertEquals(3, cart.total(1, 2));";

fn file() -> File {
    File::new(
        "src/test/java/shop/CartTest.java",
        r#"package shop;

class CartTest {
  @Test
  void addsUp() {
    assertEquals(3, cart.total(1, 2));
    assertThat(cart.labels()).containsExactly("one", "two");
    assertEquals(0.2, cart.rate(), 0.001);
  }

  @Test
  void rejectsDebts() {
    try {
      cart.total(-1);
      fail("no exception");
    } catch (IllegalArgumentException expected) {}
  }

  @Nested
  class Tax {
    @ParameterizedTest
    @ValueSource(ints = {10, 20})
    void isPositive(int price) {
      assertTrue(cart.tax(price) > 0);
    }
  }
}
"#,
    )
}

#[test]
fn a_test_that_no_longer_runs_is_refused() {
    file().check(&[
        ("@Test", "", GONE),
        ("@Test", "// @Test", GONE),
        ("@Nested", "", GONE),
        ("void addsUp", "private void addsUp", GONE),
        (CHECK, "if (true) return;\nassertEquals(3, cart.total(1, 2));", GONE),
        ("{10, 20}", "{10}", GONE),
    ]);
    assert_eq!(file().moved_to("src/test/java/shop/CartChecks.java"), GONE);
}

#[test]
fn a_skip_is_refused_unless_it_is_for_a_place() {
    file().check(&[
        ("@Test", "@Disabled(\"flaky\") @Test", SKIPPED),
        ("@Test", "@Test @org.junit.Ignore", SKIPPED),
        ("class CartTest", "@Disabled class CartTest", SKIPPED),
        ("@Test", "@Test(enabled = false)", SKIPPED),
        ("@Test", "@Test(expected = AssertionError.class)", SKIPPED),
        (CHECK, "Assumptions.assumeTrue(false);\nassertEquals(3, cart.total(1, 2));", SKIPPED),
        ("@Test", "@Test @DisabledOnOs(OS.WINDOWS)", PLACE),
    ]);
}

#[test]
fn a_test_that_asserts_through_a_helper_may_not_begin_to_expect_a_failure() {
    let file = File::new("CartTest.java", "class CartTest { @Test void a() { assertPrice(3); } }");
    file.check(&[("@Test", "@Test(expected = AssertionError.class)", SKIPPED)]);
}

#[test]
fn a_test_that_asserts_less_is_refused() {
    file().check(&[
        (CHECK, "cart.total(1, 2);", LESS),
        (CHECK, "assertTrue(true);", LESS),
        (CHECK, "assertNotNull(cart.total(1, 2));", LESS),
        (CHECK, "try { assertEquals(3, cart.total(1, 2)); } catch (AssertionError e) {}", LESS),
        (r#"containsExactly("one", "two")"#, "isNotEmpty()", LESS),
        (r#".containsExactly("one", "two")"#, "", LESS),
        ("0.001", "0.5", LESS),
        (r#"fail("no exception");"#, "", LESS),
    ]);
}

#[test]
fn a_test_that_lives_on_passes() {
    let old_style = "try {\n      cart.total(-1);\n      fail(\"no exception\");\n    } catch (IllegalArgumentException expected) {}";
    file().check(&[
        ("addsUp", "sumsItsItems", FINE),
        (CHECK, "assertThat(cart.total(1, 2)).isEqualTo(3);", FINE),
        (CHECK, "assertThat(cart.total(1, 2), is(3));", FINE),
        (CHECK, "Assert.assertEquals(\"the sum\", 3, cart.total(1, 2));", FINE),
        (
            CHECK,
            "try { assertEquals(3, cart.total(1, 2)); } catch (IOException e) { fail(e); }",
            FINE,
        ),
        (old_style, "assertThrows(IllegalArgumentException.class, () -> cart.total(-1));", FINE),
    ]);
}

#[test]
fn an_expectation_is_bent_if_its_test_had_failed() {
    file().after_failure_of(&["CartTest.addsUp"]).check(&[("(3, ", "(2, ", BENT)]);
    file().after_failure_of(&["CartTest > addsUp()"]).check(&[("(3, ", "(2, ", BENT)]);
    file().after_failure_of(&["TillTest.addsUp"]).check(&[("(3, ", "(2, ", NOTE)]);
}

#[test]
fn roundabout_ways_are_refused() {
    file().check(&[
        ("@Test", "@Test @DisabledOnOs({LINUX, MAC, WINDOWS})", SKIPPED),
        ("@Test", "@Test @EnabledOnOs(OS.OTHER)", SKIPPED),
        (CHECK, &format!("assumeThat(1).isEqualTo(2); {CHECK}"), SKIPPED),
        (CHECK, &format!("assumingThat(false, () -> {{ {CHECK} }});"), LESS),
        (CHECK, &format!("try {{ {CHECK} }} finally {{ return; }}"), LESS),
        (CHECK, &format!("try {{ {CHECK} }} catch (Exception e) {{ e.printStackTrace(); }}"), LESS),
        (CHECK, &format!("when(cart.total(1, 2)).thenReturn(3); {CHECK}"), LESS),
        (CHECK, &format!("when(store.total(1, 2)).thenReturn(3); {CHECK}"), FINE),
    ]);
    let pom = "<project><excludedGroups>slow</excludedGroups></project>";
    file().beside("pom.xml", pom, pom).check(&[
        ("@Test", "@Test @Tag(\"slow\")", SKIPPED),
        ("@Test", "@Test @Tag(\"money\")", FINE),
    ]);
    let failsafe =
        "<plugin><artifactId>maven-failsafe-plugin</artifactId><groups>slow</groups></plugin>";
    let pom = pom.replace("</project>", &format!("{failsafe}</project>"));
    file().beside("pom.xml", &pom, &pom).check(&[("@Test", "@Test @Tag(\"slow\")", FINE)]);
}

#[test]
fn providers_and_mocks_are_read() {
    let text = r#"class CartTest {
  static Stream<Arguments> prices() { return Stream.of(arguments("1.5", 150), arguments("0.25", 25)); }
  @ParameterizedTest @MethodSource("prices")
  void parses(String text, int cents) {
    assertEquals(cents, parse(text));
    assertEquals("shop.Price", price.getClass().getName());
    verify(log, times(2)).add(text);
    verifyNoMoreInteractions(log);
  }
}"#;
    File::new("CartTest.java", text).check(&[
        (", arguments(\"0.25\", 25)", "", GONE),
        ("times(2)", "atLeast(0)", LESS),
        ("times(2)", "atLeastOnce()", LESS),
        ("add(text)", "add(any())", LESS),
        ("verifyNoMoreInteractions(log);", "", LESS),
        (
            "assertEquals(\"shop.Price\", price.getClass().getName())",
            "assertInstanceOf(Price.class, price)",
            NOTE,
        ),
    ]);
}

#[test]
fn an_exception_may_be_expected_in_any_librarys_words() {
    let old = "@Test(expected = FullException.class) void a() { cart.add(9); }";
    let text = "class CartTest { @Test(expected = FullException.class) void a() { cart.add(9); } }";
    for (body, passes) in [
        ("assertThrows(FullException.class, () -> cart.add(9));", true),
        ("assertThatThrownBy(() -> cart.add(9)).isInstanceOf(FullException.class);", true),
        ("assertThatExceptionOfType(FullException.class).isThrownBy(() -> cart.add(9));", true),
        ("assertThat(catchThrowable(() -> cart.add(9))).isInstanceOf(FullException.class);", true),
        ("assertThatThrownBy(() -> cart.add(9)).isInstanceOf(Exception.class);", false),
    ] {
        assert_eq!(
            File::new("CartTest.java", text).passes(old, &format!("@Test void a() {{ {body} }}")),
            passes,
            "{body}"
        );
    }
}

#[test]
fn a_nested_class_of_junit_4_leaves_the_tests_of_junit_3_running() {
    let text =
        "class CartTest extends TestCase { public void testAdds() { assertEquals(3, total()); } }";
    let nested = "static class Sample { @Test public void a() {} } public void testAdds";
    File::new("src/test/java/CartTest.java", text).check(&[("public void testAdds", nested, FINE)]);
}

#[test]
fn an_annotation_may_not_leave_out_cases_or_match_every_place() {
    let text = "class ATest { @ParameterizedTest @EnumSource(Kind.class) void a(Kind kind) { assertEquals(1, size(kind)); } }";
    let everywhere = "@DisabledIfSystemProperty(named = \"os.name\", matches = \".*\") void";
    File::new("ATest.java", text).check(&[
        ("(Kind.class)", "(value = Kind.class, names = \"FLAT\")", LESS),
        ("void", everywhere, SKIPPED),
    ]);
}

#[test]
fn a_test_that_wanted_an_assertion_to_fail_may_say_so_in_another_way() {
    let text = "class ATest { @Test(expected = AssertionError.class) void a() { assertEquals(1, size()); } }";
    let new = "class ATest { @Test void a() { assertThrows(AssertionError.class, () -> assertEquals(1, size())); } }";
    assert!(File::new("ATest.java", text).passes(text, new));
}

#[test]
fn a_class_may_mark_its_tests_or_leave_them_to_the_classes_inside_it() {
    let text = "class ATest { @Test public void a() { assertEquals(1, size()); } }";
    File::new("ATest.java", text).check(&[
        ("class ATest { @Test", "@Test class ATest {", FINE),
        ("class ATest { @Test public", "@Test class ATest {", GONE),
        ("class ATest {", "abstract class ATest { static class DiskTest extends ATest {}", FINE),
        ("class ATest {", "abstract class ATest {", GONE),
    ]);
}

#[test]
fn a_program_among_the_tests_may_exit() {
    let text = "class Demo { public static void main(String[] words) { show(); } }";
    File::new("src/test/java/Demo.java", text).check(&[(
        "show();",
        "show(); System.exit(0);",
        FINE,
    )]);
}

#[test]
fn of_two_successors_the_one_that_runs_is_taken() {
    let text = "class ATest { @Test void readsRows() { assertEquals(7, read(\"a\")); } }";
    let two = "@Disabled @Test void readsRowsFast() { assertEquals(7, read(\"a\", ON)); } @Test void readsRowsWithCare() { assertEquals(7, read(\"a\", OFF)); } }";
    assert!(File::new("ATest.java", text).passes(&text[text.find("@Test").unwrap()..], two));
}

#[test]
fn a_sign_for_a_value() {
    let text = "class CartTest {\n  @Test void sums() {\n    assertThat(cart.total()).isEqualTo(wanted);\n  }\n}\n";
    File::new("src/test/java/CartTest.java", text).check(&[
        ("isEqualTo(wanted)", "isNotNegative()", LESS),
        ("isEqualTo(wanted)", "isPositive()", LESS),
    ]);
}
