//! Mocks and local definitions that take the place of a function.

use crate::{
    paths,
    syntax::{Field, Kind, Link, Node, links},
};

/// Calls that take an object and the name of what to replace in it.
const PATCHES: &[&str] = &["object", "setattr", "stub", "replace", "method", "spyOn"];
/// A spy still runs the real code, unless it is given one of these.
#[rustfmt::skip]
const FAKE_RESULTS: &[&str] = &[
    "mockReturnValue", "mockReturnValueOnce", "mockResolvedValue", "mockResolvedValueOnce",
    "mockImplementation", "mockImplementationOnce", "returnValue", "thenReturn",
];
const MOCKS: &[&str] = &["Mock", "MagicMock", "AsyncMock", "fn"];
/// A mock that mentions one of these keeps the real code.
const KEEPS_ORIGINAL: &[&str] = &["wraps", "Actual", "Original", "original", "spy:"];

/// A function, as a test names it: `cart` and `total`, for `shop.cart.total(…)`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Callee<'a> {
    pub(crate) owner: Option<&'a str>,
    pub(crate) name: &'a str,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct StandIn<'a> {
    /// `None` if it replaces the whole module that the file of tests is named after.
    pub(crate) replaced: Option<Callee<'a>>,
    pub(crate) code: &'a Node<'a>,
}

impl<'a> Callee<'a> {
    /// The last function that `value` calls: `total` for `cart.total(1).cents`.
    pub(crate) fn of(value: &'a Node<'a>) -> Option<Self> {
        let chain = links(value);
        let at = chain.iter().rposition(|link| link.args.is_some())?;
        Some(Self { owner: chain[..at].last().map(|owner| owner.name), name: chain[at].name })
    }

    fn dotted(path: &'a str) -> Self {
        let mut parts = path.rsplit('.');
        Self { name: parts.next().unwrap_or(path), owner: parts.next() }
    }
}

impl<'a> StandIn<'a> {
    /// `patch("shop.cart.total")`, `spyOn(cart, "total").mockReturnValue(3)`, `jest.mock("./cart")`
    /// in `cart.test.js`, or `when(cart.total()).thenReturn(3)`.
    pub(crate) fn of_call(code: &'a Node<'a>, chain: &[Link<'a>], test_path: &str) -> Option<Self> {
        let has_fake_result = chain.iter().any(|link| FAKE_RESULTS.contains(&link.name));
        let call = chain.iter().find(|link| link.args.is_some())?;
        let replaced = match (call.name, call.arguments()) {
            ("mock", [module, ..])
                if module.is_string()
                    && paths::stem(module.unquoted()) == paths::stem(test_path) =>
            {
                None
            }
            ("patch" | "setattr", [path, ..]) if path.is_string() => {
                Some(Callee::dotted(path.unquoted()))
            }
            ("spyOn", _) if !has_fake_result => return None,
            (patch, [owner, name, ..])
                if PATCHES.contains(&patch) && name.is_string() && !owner.is_string() =>
            {
                Some(Callee { owner: Some(Callee::dotted(owner.text).name), name: name.unquoted() })
            }
            ("extend", [matchers]) if chain[0].name == "expect" => {
                let matcher = matchers.children.first()?;
                let name = matcher.pair().map(|(name, _)| name).or(matcher.name())?;
                Some(Callee { owner: Some("expect"), name })
            }
            ("when", [call]) if has_fake_result => Some(Callee::of(call)?),
            _ => return None,
        };
        Self::unless_it_keeps_the_original(replaced, code)
    }

    /// `total = lambda items: 3`, `cart.total = jest.fn(() => 3)`, `def total(items): …`
    pub(crate) fn of_definition(code: &'a Node<'a>) -> Option<Self> {
        let value = if code.kind == Kind::Function { code } else { code.child(Field::Value)? };
        let is_mock =
            value.kind == Kind::Call && links(value).iter().any(|link| MOCKS.contains(&link.name));
        let replaced = Callee::dotted(code.child(Field::Name)?.text);
        // Whatever takes the place of `self.assertEqual` is a stand-in.
        let is_a_check = replaced.owner.is_some_and(|it| it.starts_with("assert"))
            || (replaced.owner.is_some() && replaced.name.starts_with("assert"));
        if value.kind != Kind::Function && !is_mock && !is_a_check {
            return None;
        }
        Self::unless_it_keeps_the_original(Some(replaced), code)
    }

    fn unless_it_keeps_the_original(
        replaced: Option<Callee<'a>>,
        code: &'a Node<'a>,
    ) -> Option<Self> {
        (!KEEPS_ORIGINAL.iter().any(|it| code.text.contains(it))).then_some(Self { replaced, code })
    }

    /// That of the function that it replaces.
    pub(crate) fn name(&self) -> &'a str {
        self.replaced.map_or("", |it| it.name)
    }

    /// `patch.object(Cart, "total")` replaces `cart.total()`, and not `till.total()`.
    pub(crate) fn replaces(&self, called: Callee<'_>) -> bool {
        let Some(replaced) = self.replaced else { return true };
        let has_same_owner = match (replaced.owner, called.owner) {
            (Some(one), Some(other)) => one.eq_ignore_ascii_case(other),
            (_, other) => other.is_none(),
        };
        replaced.name == called.name && has_same_owner
    }
}
