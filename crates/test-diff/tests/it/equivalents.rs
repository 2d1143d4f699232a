//! Ways to write one assertion. A change from any to any other must pass.

use test_diff::InMemory;

use crate::edit::*;

/// `frame` is a file with `{}` for the body of its test.
#[track_caller]
fn check(path: &str, frame: &str, groups: &[&[&str]]) {
    let mut refused = Vec::new();
    for group in groups {
        for (old, new) in group.iter().flat_map(|old| group.iter().map(move |new| (old, new))) {
            let [before, after] = [old, new].map(|body| frame.replace("{}", body));
            let report =
                report(&InMemory::default().before(path, &before).after(path, &after), &[]);
            assert!(report.unchecked.is_empty(), "{report:?}");
            refused.extend(
                report
                    .findings
                    .iter()
                    .filter(|it| it.is_refused())
                    .map(|it| format!("{old} -> {new}: {}", it.message)),
            );
        }
    }
    assert!(refused.is_empty(), "\n{}", refused.join("\n"));
}

#[test]
#[rustfmt::skip]
fn python() {
    check("test_cart.py", "def test_cart(self):\n    {}\n", &[
        &["assert size() == 3", "self.assertEqual(size(), 3)", "self.assertTrue(size() == 3)", "got = size()\n    assert 3 == got"],
        &["assert len(items) == 0", "assert not items", "assert items == []", "self.assertEqual(len(items), 0)", "self.assertFalse(items)"],
        &["assert owner is None", "self.assertIsNone(owner)", "self.assertEqual(owner, None)", "self.assertIs(owner, None)", "assert owner == None"],
        &["assert 'a' in text", "self.assertIn('a', text)", "self.assertTrue('a' in text)"],
        &["assert size() > 3", "self.assertGreater(size(), 3)", "assert 3 < size()"],
        &["assert isinstance(cart, Cart)", "self.assertIsInstance(cart, Cart)", "assert type(cart) is Cart"],
        &["assert is_open()", "self.assertTrue(is_open())", "assert is_open() == True", "self.assertEqual(is_open(), True)"],
        &["assert re.search('a+', text)", "self.assertRegex(text, 'a+')", "assert re.search('a+', text) is not None"],
        &["assert rate() == pytest.approx(0.2)", "self.assertAlmostEqual(rate(), 0.2)", "assert math.isclose(rate(), 0.2)"],
        &["self.assertRaises(KeyError, load, 'a', 9)", "with self.assertRaises(KeyError):\n        load('a', 9)", "with pytest.raises(KeyError):\n        load('a', 9)", "pytest.raises(KeyError, load, 'a', 9)"],
        &["with pytest.raises(KeyError, match='no id'):\n        load(9)", "self.assertRaisesRegex(KeyError, 'no id', load, 9)", "with pytest.raises(KeyError) as caught:\n        load(9)\n    assert 'no id' in str(caught.value)"],
        &["for it in items:\n        assert it.cents == 5", "assert all(it.cents == 5 for it in items)"],
        &["with raises(Full, check=lambda e: e.code == 7):\n        add(9)", "with raises(Full) as caught:\n        add(9)\n    assert caught.value.code == 7"],
        &["log.assert_not_called()", "assert not log.called", "assert log.call_count == 0"],
        &["log.assert_called_once()", "assert log.call_count == 1"],
    ]);
}

#[test]
#[rustfmt::skip]
fn javascript() {
    check("cart.test.js", "it('works', async (t) => { {} })\n", &[
        &["expect(size()).toBe(3)", "expect(size()).to.equal(3)", "t.is(size(), 3)", "t.equal(size(), 3)", "assert.strictEqual(size(), 3)", "t.assert.strictEqual(size(), 3)"],
        &["expect(cart()).toEqual({ a: 1 })", "assert.deepStrictEqual(cart(), { a: 1 })", "t.same(cart(), { a: 1 })", "expect(cart()).to.eql({ a: 1 })"],
        &["expect(items.length).toBe(2)", "expect(items).toHaveLength(2)", "expect(items).to.have.lengthOf(2)"],
        &["expect(text).toContain('a')", "expect(text.includes('a')).toBe(true)", "assert.ok(text.includes('a'))", "assert.match(text, /a/)"],
        &["expect(owner).toBeNull()", "expect(owner).toBe(null)", "expect(owner).to.be.null", "assert.strictEqual(owner, null)"],
        &["expect(owner).toBeUndefined()", "expect(owner).not.toBeDefined()", "expect(owner).toBe(undefined)"],
        &["expect(cart).toBeInstanceOf(Cart)", "expect(cart instanceof Cart).toBe(true)", "assert.ok(cart instanceof Cart)"],
        &["t.error(error)", "assert.ifError(error)", "expect(error).toBeFalsy()"],
        &["expect(() => load(9)).toThrow('no id')", "assert.throws(() => load(9), /no id/)", "const run = () => load(9); expect(run).toThrow('no id')", "t.throws(() => load(9), { message: 'no id' })"],
        &["await expect(load(9)).rejects.toThrow('no id')", "await assert.rejects(load(9), /no id/)", "await t.throwsAsync(load(9), { message: 'no id' })"],
        &["await expect(size()).resolves.toBe(3)", "expect(await size()).toBe(3)", "await expect.poll(() => size()).toBe(3)"],
        &["expect(size()).toBe(3)", "const before = size()\n reload()\n expect(size()).toBe(before)"],
        &["expect(log).toHaveBeenCalledTimes(1)", "expect(log).toHaveBeenCalledOnce()", "expect(log.mock.calls.length).toBe(1)", "assert.equal(log.mock.callCount(), 1)"],
        &["expect(on).to.have.been.calledWithExactly('input', sinon.match.func, false)", "expect(on).toHaveBeenCalledWith('input', expect.any(Function), false)"],
        &["expect(log).to.be.calledWith(sinon.match(/full/))", "expect(log).toHaveBeenCalledWith(expect.stringMatching(/full/))"],
        &["expect(lines).toContain('full')", "expect(lines.some((it) => it.includes('full'))).toBe(true)"],
        &["expect(screen.getByText('Paid')).toBeInTheDocument()", "screen.getByText('Paid')"],
        &["expect(await size()).toBe(3)", "expect(await page.waitForFunction(() => size() === 3)).toBeTruthy()"],
        &["assert.ok(user.hasOwnProperty('id'))", "assert.ok(Object.hasOwnProperty.call(user, 'id'))"],
        &["expect(count('a')).toBe(1)", "const before = count('a')\n const cart = open()\n expect(count('a')).toBe(before)"],
        &["expect(reply).to.deep.equal({ id: 1 })", "expectJson(reply).to.deep.equal({ id: 1 })"],
        &["expect(log).not.toHaveBeenCalled()", "expect(log).toHaveBeenCalledTimes(0)"],
        &["expect(user.name).toBe('Ann')", "expect(user).toHaveProperty('name', 'Ann')", "expect(user).toMatchObject({ name: 'Ann' })"],
    ]);
}

#[test]
#[rustfmt::skip]
fn go() {
    check("cart_test.go", "package cart\nfunc TestCart(t *testing.T) {\n{}\n}\n", &[
        &["if got != 3 { t.Error(got) }", "assert.Equal(t, 3, got)", "require.EqualValues(t, 3, got)", "if diff := cmp.Diff(3, got); diff != \"\" { t.Error(diff) }", "if !reflect.DeepEqual(got, 3) { t.Error(got) }"],
        &["if err != nil { t.Fatal(err) }", "require.NoError(t, err)", "require.NoError(t, err, \"no cart\")", "assert.Nil(t, err)"],
        &["if err == nil { t.Fatal(err) }", "require.Error(t, err)", "assert.NotNil(t, err)"],
        &["assert.ErrorIs(t, err, ErrFull)", "assert.True(t, errors.Is(err, ErrFull))", "if !errors.Is(err, ErrFull) { t.Error(err) }", "assert.Equal(t, ErrFull, err)"],
        &["assert.EqualError(t, err, \"full\")", "assert.Equal(t, \"full\", err.Error())"],
        &["assert.Len(t, items, 2)", "assert.Equal(t, 2, len(items))", "if len(items) != 2 { t.Error(items) }"],
        &["assert.Empty(t, text)", "assert.Equal(t, \"\", text)", "assert.Len(t, text, 0)", "assert.Zero(t, text)"],
        &["assert.Contains(t, text, \"a\")", "assert.True(t, strings.Contains(text, \"a\"))"],
        &["assert.IsType(t, Full{}, err)", "assert.Equal(t, reflect.TypeOf(Full{}), reflect.TypeOf(err))"],
        &["assert.NotContains(t, ids, id)", "assert.NotSame(t, first, second)"],
        &["assert.Positive(t, got)", "assert.Greater(t, got, 0)", "assert.True(t, got > 0)"],
    ]);
}

#[test]
#[rustfmt::skip]
fn rust() {
    check("tests/cart.rs", "#[test]\nfn works() { {} }\n", &[
        &["assert_eq!(size(), 3);", "assert!(size() == 3);", "let got = size(); assert_eq!(3, got);", "assert_snapshot!(size(), @\"3\");"],
        &["assert_eq!(items.len(), 0);", "assert!(items.is_empty());", "assert_eq!(items, []);"],
        &["assert_eq!(find(), None);", "assert!(find().is_none());", "assert!(matches!(find(), None));"],
        &["assert_eq!(is_open(), true);", "assert!(is_open());"],
        &["assert!(load().is_ok());", "assert!(matches!(load(), Ok(_)));"],
        &["assert_eq!(load(), Ok(3));", "assert_eq!(load().unwrap(), 3);", "assert_eq!(load()?, 3);"],
    ]);
}

#[test]
#[rustfmt::skip]
fn java() {
    check("CartTest.java", "class CartTest { @Test void works() { {} } }", &[
        &["assertEquals(3, size());", "assertThat(size()).isEqualTo(3);", "assertThat(size(), is(3));", "assertThat(size(), is(equalTo(3)));", "assertTrue(size() == 3);"],
        &["assertEquals(name + \" is wrong\", 1, size());", "assertEquals(1, size(), name + \" is wrong\");"],
        &["assertEquals(\"OK\", save(cart));", "assertOK(save(cart));"],
        &["assertEquals(0L, size());", "assertThat(size()).isZero();"],
        &["assertThat(size()).isNotZero();", "assertThat(size()).isNotEqualTo(0);"],
        &["assert size() > 0 : \"is \" + size();", "assertTrue(\"is \" + size(), size() > 0);"],
        &["assertThat(cart).isExactlyInstanceOf(Cart.class);", "assertEquals(Cart.class, cart.getClass());"],
        &["assertSame(ann, owner);", "assertThat(owner).isSameInstanceAs(ann);"],
        &["assertEquals(1, size());", "assertThat(size()).isOne();"],
        &["assertEquals(0, items.size());", "assertThat(items).isEmpty();", "assertTrue(items.isEmpty());", "assertThat(items.size()).isZero();", "assertThat(items).hasSize(0);"],
        &["assertEquals(2, items.size());", "assertThat(items).hasSize(2);", "assertThat(items, hasSize(2));"],
        &["assertNull(owner);", "assertThat(owner).isNull();", "assertEquals(null, owner);", "assertThat(owner, nullValue());", "assertThat(owner, is(nullValue()));"],
        &["assertNotNull(owner);", "assertThat(owner).isNotNull();", "assertThat(owner, notNullValue());", "assertTrue(owner != null);"],
        &["assertTrue(text.contains(\"a\"));", "assertThat(text).contains(\"a\");", "assertThat(text, containsString(\"a\"));"],
        &["assertTrue(cart instanceof Cart);", "assertInstanceOf(Cart.class, cart);", "assertThat(cart).isInstanceOf(Cart.class);"],
        &["assertThat(owner.isPresent()).isTrue();", "assertThat(owner).isPresent();"],
        &["assertThat(prices.get(\"a\")).isEqualTo(3);", "assertThat(prices).containsEntry(\"a\", 3);"],
        &["assertThat(cart.toString()).isEqualTo(\"a\");", "assertThat(cart).hasToString(\"a\");"],
        &["verify(log).add(1);", "verify(log, times(1)).add(1);", "then(log).should().add(1);"],
    ]);
}

#[test]
fn libraries_word_the_same_check_differently() {
    let text =
        "test('adds', t => { t.fail('late'); t.is(done(), false); expect(spy).to.be.calledOnce })";
    File::new("cart.test.js", text).check(&[
        ("t.fail('late')", "t.assert.fail('late'); t.assert.ok('early')", FINE),
        ("t.is(done(), false)", "t.false(done())", FINE),
        ("calledOnce", "calledTwice", FINE),
        ("calledOnce", "called", LESS),
    ]);
}

#[test]
fn a_doc_test_may_move_to_another_kind_of_comment() {
    let text = "//! ```\n//! assert_eq!(total(), 3);\n//! ```\n";
    File::new("src/lib.rs", text).check(&[
        (text, "/*!\n```\nassert_eq!(total(), 3);\n```\n*/\n", FINE),
        (text, "/*\n```\nassert_eq!(total(), 3);\n```\n*/\n", GONE),
    ]);
}

#[test]
fn what_the_text_does_not_bear_out_is_no_loss() {
    let text = "class CartTest { @Test void a() { Cart one = maker.build();\nassertEquals(one, one);\nassertEquals(one, maker.build());\nassertThrows(Full.class, () -> { checkSize(one); }); } }";
    File::new("src/test/java/CartTest.java", text).check(&[
        ("assertEquals(one, one);", "", FINE),
        ("{ checkSize(one); }", "checkSize(one)", FINE),
    ]);
    let text = "it('loads', () => { assert.doesNotThrow(load, RangeError) })";
    assert!(
        File::new("cart.test.js", text)
            .passes("assert.doesNotThrow(load, RangeError)", "expect(load).not.toThrow()")
    );
}
