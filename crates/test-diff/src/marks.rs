//! What decorators, attributes, annotations and modifiers such as `.skip` do to a test.

use crate::{
    bindings::Bindings,
    condition::{
        COMMON_SYSTEMS, When, common_systems_in, when_by_name, when_configured, when_skipped,
    },
    obstacle::{Cause, Obstacle},
    syntax::{Kind, Link, Node, excerpt, links},
    words::words_of,
};

/// The marks whose arguments are a table of cases.
const TABLES: &[&str] = &["parametrize", "each", "for", "expand", "ValueSource", "CsvSource"];
/// The marks that are each one case.
const CASES: &[&str] = &["case", "test_case"];
#[rustfmt::skip]
const SKIPS: &[&str] = &["skip", "todo", "fixme", "ignore", "Ignore", "Disabled", "nottest", "property"];
const EXPECTED_FAILURES: &[&str] = &["expectedFailure", "failing", "fails", "fail", "should_panic"];

#[derive(Debug, Clone, Copy)]
pub(crate) struct Mark<'a> {
    /// The last part of its name: `skipif` for `@pytest.mark.skipif(…)`.
    pub(crate) name: &'a str,
    pub(crate) args: &'a [Node<'a>],
    pub(crate) code: &'a Node<'a>,
}

impl<'a> Mark<'a> {
    pub(crate) fn of(code: &'a Node<'a>) -> Self {
        Self::from_chain(&links(code), code)
    }

    /// A mark may have been given a name, as in `needs_unix = pytest.mark.skipif(…)`, or been
    /// imported under another.
    pub(crate) fn resolved(code: &'a Node<'a>, bindings: &Bindings<'a>) -> Self {
        let value = if code.kind == Kind::Name { bindings.resolve(code) } else { code };
        let is_mark = matches!(value.kind, Kind::Call | Kind::Member | Kind::Name);
        Self::from_chain(&bindings.spelt_out(if is_mark { value } else { code }), code)
    }

    fn from_chain(chain: &[Link<'a>], code: &'a Node<'a>) -> Self {
        // rstest names its cases: `#[case::empty(0)]`.
        let named = chain.first().filter(|first| first.name == "case").or(chain.last());
        let args = chain.last().map(|last| last.arguments()).unwrap_or_default();
        Self { name: named.map_or("", |link| link.name), args, code }
    }

    pub(crate) fn option(&self, key: &str) -> Option<&'a Node<'a>> {
        let mut options = self.args.iter().filter_map(Node::pair);
        options.find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    /// The class in JUnit's `@Test(expected = …)`, or TestNG's `expectedExceptions`.
    pub(crate) fn expected_exception(&self) -> Option<&'a Node<'a>> {
        let class = self.option("expected").or(self.option("expectedExceptions"));
        class.filter(|_| self.name == "Test")
    }

    pub(crate) fn is_case(&self) -> bool {
        CASES.contains(&self.name)
    }

    /// The expression that gives its cases, if it has a table of them.
    pub(crate) fn table(&self) -> Option<&'a Node<'a>> {
        // The first argument of `parametrize` names the columns.
        let table = self.args.get(usize::from(self.name == "parametrize"))?;
        TABLES.contains(&self.name).then(|| table.pair().map_or(table, |(_, value)| value))
    }

    /// The function that gives the cases of `test`. With no argument, it has the test's name.
    pub(crate) fn provider(&self, test: &'a str) -> Option<&'a str> {
        let names_one = ["MethodSource", "MethodFactory"].contains(&self.name);
        names_one.then(|| self.args.first().map_or(test, Node::unquoted))
    }

    /// The name by which a runner can be told to leave the test out: `slow`, for
    /// `@pytest.mark.slow` or `@Tag("slow")`.
    pub(crate) fn label(&self) -> Option<&'a str> {
        match self.name {
            "Tag" | "Category" => self.args.first().map(Node::unquoted),
            _ if self.code.text.contains("mark.") && self.table().is_none() => Some(self.name),
            _ => None,
        }
    }

    pub(crate) fn obstacle(&self, bindings: &Bindings<'a>) -> Option<Obstacle> {
        let condition =
            self.option("condition").or(self.args.first().filter(|it| it.kind != Kind::Pair));
        let reason = self.option("reason").or(self.args.get(1)).map_or("", |it| it.text);
        let when_it_is = |wanted| {
            condition.map_or(When::Always, |it| when_skipped(it, wanted, reason, bindings))
        };
        let (cause, when) = match self.name {
            // `pytest.mark.property` and `pytest.mark.todo` are only labels.
            name if self.code.text.contains("mark.")
                && !name.starts_with("skip")
                && name != "xfail" =>
            {
                return None;
            }
            "skip" if self.code.text.contains("rustfmt") => return None,
            name if SKIPS.contains(&name) => (Cause::Skipped, When::Always),
            name if EXPECTED_FAILURES.contains(&name) => (Cause::MayFail, When::Always),
            "skipif" | "skipIf" | "todoIf" => (Cause::Skipped, when_it_is(true)),
            "skipUnless" | "runIf" | "if" => (Cause::Skipped, when_it_is(false)),
            "importorskip" => (Cause::Skipped, When::Sometimes),
            "xfail" => (Cause::MayFail, when_it_is(true)),
            "Test" => (self.cause_in_options()?, When::Always),
            "cfg" => (Cause::NotBuilt, when_configured(self.args.first()?, false)),
            "cfg_attr" => {
                let inner = Self::of(self.args.get(1)?).obstacle(bindings)?;
                (inner.cause, when_configured(self.args.first()?, true))
            }
            "EnumSource" if self.option("names").is_some() => (Cause::Guarded, When::Sometimes),
            "DisabledIfSystemProperty"
                if self.option("matches").is_some_and(|it| it.unquoted() == ".*") =>
            {
                (Cause::Skipped, When::Sometimes)
            }
            "DisabledOnOs" if common_systems_in(self.code.text) == COMMON_SYSTEMS.len() => {
                (Cause::Skipped, When::Always)
            }
            "EnabledOnOs"
                if common_systems_in(self.code.text) == 0
                    && self.option("architectures").is_none() =>
            {
                (Cause::Skipped, When::Always)
            }
            name if is_named_as_skip(name) => (Cause::Skipped, when_by_name(self.code.text)),
            _ => return None,
        };
        // Its excerpt may end before its condition does, and a flag may stand for more.
        let values = condition.map(|it| bindings.with_values(it)).unwrap_or_default();
        let conditions = values.iter().map(|it| excerpt(it.text)).collect::<Vec<_>>().join(" ");
        Some(Obstacle { conditions, ..Obstacle::new(cause, when, self.code) })
    }

    /// `@Test(enabled = false)`, `@Test(expected = Error.class)`
    fn cause_in_options(&self) -> Option<Cause> {
        let is = |key, value| self.option(key).is_some_and(|it| it.text == value);
        if is("enabled", "false") || is("invocationCount", "0") {
            return Some(Cause::Skipped);
        }
        self.expected_exception().map(|_| Cause::MayFail)
    }
}

/// JUnit's `@EnabledIf…`, or a project's own `@skip_on_ci`.
fn is_named_as_skip(name: &str) -> bool {
    words_of(name)
        .first()
        .is_some_and(|word| ["disabled", "enabled", "skip"].contains(&word.as_str()))
}
