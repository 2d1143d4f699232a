//! Assertions that expect an exception. The more that one says of it, the stronger it is.

use super::{
    demand::{Demand, Strength, Topic},
    operands::matches_any_text,
    tolerance::Tolerance,
};
use crate::{
    paths::Language,
    syntax::{Kind, Link, Node},
    words::{has_any, words_of},
};

const ANY_EXCEPTION: &[&str] =
    &["Exception", "BaseException", "Error", "Throwable", "RuntimeException", "None"];

/// `raises(KeyError, match="id")`, `expect(load).toThrow("id")`, `assertThrows(Full.class, adding)`
pub(super) fn expected<'a>(
    words: &[String],
    operands: Vec<&'a Node<'a>>,
    language: Language,
) -> Demand<'a> {
    // The other operands are the code that is run, and its arguments.
    let may_describe = |at: usize, operand: &Node<'_>| match language {
        Language::JavaScript => at > 0,
        Language::Python if has_any(words, &["regex", "regexp", "message"]) => at < 2,
        Language::Python => {
            at == 0 || operand.pair().is_some_and(|(name, _)| ["match", "check"].contains(&name))
        }
        _ => !operand.is_string() || !has_any(words, &["throws"]),
    };
    let details = operands
        .iter()
        .enumerate()
        .filter(|(at, it)| may_describe(*at, it))
        // Node's `{ name: "TypeError", message: /id/ }` has a detail in each field.
        .flat_map(|(_, it)| {
            if it.text.starts_with('{') { &it.children[..] } else { std::slice::from_ref(*it) }
        })
        .filter(|it| is_detail(it))
        .count();
    let classes =
        operands.first().filter(|it| it.kind == Kind::List).map_or(1, |it| it.children.len());
    with_details(details, operands).allowing(Tolerance::Fixed(classes as f64))
}

/// AssertJ's `assertThatThrownBy(…).isInstanceOf(…).hasMessage(…)` and
/// `assertThatIllegalStateException().isThrownBy(…)` spread it over a chain.
pub(super) fn expected_by_chain<'a>(chain: &[Link<'a>]) -> Option<Demand<'a>> {
    if !chain.iter().any(|link| link.name.ends_with("ThrownBy")) {
        return None;
    }
    let operands: Vec<_> = chain.iter().flat_map(Link::arguments).collect();
    let opener = words_of(chain.first()?.name);
    let names_class = opener.len() > 3 && opener.last().is_some_and(|word| word == "exception");
    let details = operands.iter().filter(|it| is_detail(it)).count() + usize::from(names_class);
    Some(with_details(details, operands))
}

/// `@Test(expected = Full.class)`, `#[should_panic(expected = "full")]`
pub(crate) fn expected_by_mark<'a>(detail: Option<&'a Node<'a>>) -> Demand<'a> {
    with_details(usize::from(detail.is_some_and(is_detail)), Vec::from_iter(detail))
}

fn with_details<'a>(details: usize, operands: Vec<&'a Node<'a>>) -> Demand<'a> {
    let strength = match details {
        0 => Strength::Truthy,
        1 => Strength::Bounded,
        _ => Strength::Partial,
    };
    Demand::new(strength, operands).about(Topic::Exception)
}

/// `KeyError` and `match="id"` are. `Exception`, `(KeyError, Exception)` and `match=".*"` are not.
fn is_detail(operand: &Node<'_>) -> bool {
    match (operand.kind, operand.pair()) {
        (Kind::Function, _) => false,
        (Kind::List, _) => operand.children.iter().all(is_detail),
        (_, Some(("check", _))) => true,
        (_, Some((_, value))) => is_detail(value),
        // Java's `cart::load` is the code that is run.
        _ => {
            !ANY_EXCEPTION.contains(&operand.text)
                && !matches_any_text(operand)
                && (operand.is_string() || !operand.text.contains("::"))
        }
    }
}
