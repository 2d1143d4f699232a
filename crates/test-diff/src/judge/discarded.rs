//! A Rust result that was unwrapped, and is now thrown away.

use super::loss::{Leniency, Loss};
use crate::{
    syntax::{Field, Kind, Node, excerpt, links},
    unit::Unit,
    words::{Token, TokenSet},
};

/// `let _ = cart.save();` or `cart.save().ok();`, for `cart.save().unwrap();`
pub(super) fn loss<'s, 'a>(old: &'s Unit<'a>, new: &Unit<'a>) -> Option<Loss<'s, 'a>> {
    if !new.path.ends_with(".rs") || old.fingerprint == new.fingerprint {
        return None;
    }
    let steps = discarded(new);
    if steps.is_empty() {
        return None;
    }
    let (was_unwrapped, is_unwrapped) = (unwrapped(old), unwrapped(new));
    let was_discarded: TokenSet = discarded(old).into_iter().map(Token::of_code).collect();
    let is_lost = |step: &&Node<'_>| {
        let code = Token::of_code(step);
        was_unwrapped.contains(&code)
            && !is_unwrapped.contains(&code)
            && !was_discarded.contains(&code)
            && !is_cleanup(step)
    };
    let is_asserted = |step: &Node<'_>| new.live_assertions().any(|it| it.text.contains(step.text));
    let step = steps.into_iter().find(is_lost).filter(|it| !is_asserted(it))?;
    let message = format!("now passes even if `{}` fails", excerpt(step.text));
    Some(Loss::asserts_less(old, new, step.line, message).unless(Leniency::ChangedSubject))
}

fn unwrapped(test: &Unit<'_>) -> TokenSet {
    let mut steps = TokenSet::default();
    test.body.visit(&mut |node| {
        steps.extend(receiver_of(node, &["unwrap", "expect"]).map(Token::of_code));
    });
    steps
}

fn discarded<'a>(test: &Unit<'a>) -> Vec<&'a Node<'a>> {
    let mut steps = Vec::new();
    test.body.visit(&mut |block| {
        for statement in block.children.iter().filter(|_| block.kind == Kind::Block) {
            if statement.kind == Kind::Assign && statement.text.starts_with("let _ =") {
                steps.extend(statement.child(Field::Value));
            }
            steps.extend(receiver_of(statement, &["ok"]));
        }
    });
    steps
}

fn receiver_of<'a>(call: &'a Node<'a>, methods: &[&str]) -> Option<&'a Node<'a>> {
    if call.kind != Kind::Call {
        return None;
    }
    links(call).pop().filter(|it| methods.contains(&it.name))?.receiver
}

/// `fs::remove_dir_all(path)` runs none of the project's code.
fn is_cleanup(step: &Node<'_>) -> bool {
    step.text.contains("fs::remove_")
}
