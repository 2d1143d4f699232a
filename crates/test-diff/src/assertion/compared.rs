//! An assertion, in the terms in which two versions of a test are compared.

use super::{
    blur::{Blurring, is_expected},
    demand::{Demand, Strength, Topic},
    operands::{add_sources, add_values, is_blank, wildcards_in},
};
use crate::{
    bindings::Bindings,
    obstacle::Obstacle,
    stand_in::Callee,
    syntax::{Field, Kind, Node},
    words::{Token, Words, names},
};

#[derive(Debug, Clone)]
pub(crate) struct Assertion<'a> {
    pub(crate) text: &'a str,
    pub(crate) line: u32,
    pub(crate) strength: Strength,
    pub(crate) topic: Topic,
    /// The greater, the more values pass. It is not a number if there is one that cannot be worked out.
    pub(crate) tolerance: Option<f64>,
    /// Equal for two that demand the same, in whatever library.
    pub(crate) key: Token,
    /// Its operands that are not constants.
    pub(crate) subjects: Vec<Token>,
    /// The parts of those that they are made from: `x` for `x[0]` or `str(x)`.
    pub(crate) sources: Vec<Token>,
    /// The functions whose results it looks at.
    pub(crate) callees: Vec<Callee<'a>>,
    pub(crate) calls_anything: bool,
    /// How many parts of its operands match anything, as `any()` does.
    pub(crate) wildcards: usize,
    /// Those of its operands.
    pub(crate) words: Words,
    /// The operand that is a string, or a list or object that is written out.
    pub(crate) sample: Option<&'a Node<'a>>,
    /// What decides which values pass, in its operands and in their variables. It is sorted.
    pub(crate) values: Vec<Token>,
    pub(crate) blurring: Blurring,
    /// Whether it compares with true, false, nothing or something empty.
    pub(crate) expects_blank: bool,
    /// Whether the test itself brings about what it demands: `want = f(); assert f() == want`.
    pub(crate) is_circular: bool,
    /// Whether it wants its subject to be false or absent.
    pub(crate) is_negated: bool,
    /// Whether it is a call such as `unwrap`, which can stand in for an assertion but is none.
    pub(crate) is_implicit: bool,
    /// Whether the statement before it demands the very same.
    pub(crate) is_repeat: bool,
    /// Whether it only reports an error that a handler has caught: `catch (e) { fail(e) }`.
    pub(crate) is_relay: bool,
    pub(crate) obstacles: Vec<Obstacle>,
}

impl<'a> Assertion<'a> {
    pub(crate) fn new(demand: &Demand<'a>, code: &'a Node<'a>, bindings: &Bindings<'a>) -> Self {
        let strength = if demand.cannot_fail() { Strength::Trivial } else { demand.strength };
        let mut codes: Vec<_> = demand.operands.iter().map(|it| Token::of_code(it)).collect();
        let operands = || demand.operands.iter().copied();
        let subjects = operands()
            .zip(&codes)
            .filter(|(it, _)| !it.is_constant())
            .map(|(_, code)| *code)
            .collect();
        codes.sort_unstable();
        let (mut words, mut sources) = (Words::default(), Vec::new());
        for operand in operands() {
            words.add(operand);
            add_sources(operand, &mut sources);
        }
        let expects_blank =
            operands().any(|it| is_blank(bindings.resolve(it)) && !is_filled_later(it));
        Self {
            text: code.text,
            line: code.line,
            strength,
            topic: demand.topic,
            tolerance: demand
                .tolerances
                .iter()
                .map(|it| it.value(bindings).unwrap_or(f64::NAN))
                .reduce(f64::max),
            key: Token::of((strength, demand.is_negated, codes)),
            subjects,
            sources,
            callees: operands().filter_map(|it| Callee::of(bindings.resolve(it))).collect(),
            calls_anything: operands().any(|it| it.any(&|part| part.kind == Kind::Call)),
            wildcards: operands().map(wildcards_in).sum(),
            words,
            sample: operands()
                .map(|it| it.pair().map_or(it, |(_, value)| value))
                .rfind(|it| it.is_string() || it.text.starts_with(['{', '['])),
            values: values(demand, bindings),
            blurring: Blurring::of(&demand.operands, bindings),
            expects_blank,
            is_circular: is_circular(demand, expects_blank, bindings),
            is_negated: demand.is_negated && demand.strength != Strength::Defined,
            is_implicit: false,
            is_repeat: false,
            is_relay: false,
            obstacles: Vec::new(),
        }
    }

    /// Whether it demands as much as `old` did, if both are about the same thing.
    pub(crate) fn is_as_strong_as(&self, old: &Self) -> bool {
        match (old.strength, self.strength) {
            (_, Strength::Trivial) => false,
            _ if self.is_implicit => {
                old.strength <= Strength::Truthy
                    || (self.strength == Strength::Unknown && old.expects_blank)
            }
            (Strength::Unknown, _) => true,
            (Strength::Exact, Strength::Truthy) => old.expects_blank && self.topic != Topic::Type,
            (Strength::Truthy, Strength::Truthy)
                if self.topic == Topic::Type && old.topic != Topic::Type =>
            {
                // `isinstance(user, User)` says more than `user`, but a list may be empty or not.
                !old.expects_blank && !old.is_negated && !self.names_a_plain_type()
            }
            // `x != 0` for `isNotZero()`
            (Strength::Truthy, Strength::Defined) => {
                self.topic == Topic::Value
                    && self.expects_blank
                    && old.topic == Topic::Value
                    && !old.is_negated
            }
            (old, new) => new >= old,
        }
    }

    /// Whether it names a type that has both true and false values, such as `list`.
    fn names_a_plain_type(&self) -> bool {
        #[rustfmt::skip]
        const PLAIN_TYPES: &[&str] = &[
            "bool", "boolean", "int", "float", "number", "str", "string", "bytes", "list", "tuple",
            "dict", "set",
        ];
        names(self.text).any(|name| PLAIN_TYPES.contains(&name))
    }

    /// A key alone does not tell `startsWith("a")` from `endsWith("a")`, `a || b` from `!a || !b`, or one `fail(…)` from another.
    pub(crate) fn says_the_same_as(&self, other: &Self) -> bool {
        let is_one_of_several = self.strength == Strength::Defined && self.tolerance.is_some();
        let key_is_enough =
            !self.subjects.is_empty() && self.strength != Strength::Partial && !is_one_of_several;
        self.key == other.key && (key_is_enough || self.text == other.text)
    }

    pub(crate) fn can_fail(&self) -> bool {
        self.strength != Strength::Trivial && !self.obstacles.iter().any(Obstacle::is_final)
    }

    pub(crate) fn is_of_exception(&self) -> bool {
        self.topic == Topic::Exception
    }

    /// `NoError(t, err)`, `if err != nil { t.Fatal(err) }`, `assert.ifError(error)`
    pub(crate) fn wants_no_error(&self) -> bool {
        self.topic == Topic::Identity
            && ["err", "error", "e"].iter().any(|name| self.words.names == [Token::of(name)])
    }

    /// Whether it may check anything, as a helper or a matcher of the project's may.
    pub(crate) fn is_opaque(&self) -> bool {
        self.strength == Strength::Unknown && !self.is_bare_failure()
    }

    /// `fail()`, `raise AssertionError`
    pub(crate) fn is_bare_failure(&self) -> bool {
        self.strength == Strength::Unknown
            && self.subjects.is_empty()
            && ["fail", "Assertion", "False", "panic!", "Fatal"]
                .iter()
                .any(|it| self.text.contains(it))
    }
}

/// `found = set()` only starts out empty. `expected = set()` and `EMPTY = set()` stay so.
fn is_filled_later(operand: &Node<'_>) -> bool {
    operand.kind == Kind::Name
        && operand.text.starts_with(char::is_lowercase)
        && !is_blank(operand)
        && !is_expected(operand)
}

fn values<'a>(demand: &Demand<'a>, bindings: &Bindings<'a>) -> Vec<Token> {
    let mut values = Vec::new();
    for node in demand.operands.iter().flat_map(|operand| bindings.with_values(operand)) {
        add_values(node, &mut values);
    }
    values.extend(demand.is_negated.then(|| Token::of("not")));
    values.extend(demand.is_lax.then(|| Token::of("lax")));
    values.sort_unstable();
    values
}

fn is_circular<'a>(demand: &Demand<'a>, expects_blank: bool, bindings: &Bindings<'a>) -> bool {
    let only_throws = |callback: &&Node<'_>| {
        let body = callback.child(Field::Body).filter(|_| callback.kind == Kind::Function);
        body.is_some_and(|it| it.statements().iter().any(|it| it.kind == Kind::Throw))
    };
    match demand.operands[..] {
        _ if demand.topic == Topic::Exception => demand.operands.iter().any(only_throws),
        [one, other]
            if demand.strength == Strength::Exact
                && demand.topic == Topic::Value
                && !expects_blank =>
        {
            are_copies(one, other, bindings)
                || [one, other].iter().all(|it| needs_no_project(bindings.resolve_short(it)))
        }
        _ => false,
    }
}

/// `2 + 3`, `sum([2, 3])` and `Mock(return_value=5)()` run none of the project's code.
fn needs_no_project(value: &Node<'_>) -> bool {
    const BUILT_IN: &[&str] =
        &["sum", "len", "str", "int", "sorted", "String", "Number", "Mock", "MagicMock"];
    match (value.kind, &value.children[..]) {
        (Kind::Call, [callee, arguments @ ..]) => {
            let is_built_in = BUILT_IN.contains(&callee.text)
                || (callee.kind == Kind::Call && needs_no_project(callee));
            is_built_in && arguments.iter().all(needs_no_project)
        }
        (Kind::Pair, [_, value]) => needs_no_project(value),
        _ => value.is_constant(),
    }
}

/// `a, b = f()` gives both names one value here, but makes no copy. Nor are two results of `Mock()` copies.
fn are_copies<'a>(one: &'a Node<'a>, other: &'a Node<'a>, bindings: &Bindings<'a>) -> bool {
    // After `import { Cart as Own }`, `Own` is another module's `Cart`.
    if [one, other].iter().all(|it| it.kind == Kind::Name && !bindings.is_local(it.text)) {
        return false;
    }
    let values = [one, other].map(|it| bindings.resolve_short(it));
    let [one, other, of_one, of_other] = [one, other, values[0], values[1]].map(Token::of_code);
    let have_equal_values = of_one == of_other
        && !std::ptr::eq(values[0], values[1])
        && values[0].kind == Kind::Call
        && values[0].children.len() > 1;
    one == of_other || other == of_one || have_equal_values
}
