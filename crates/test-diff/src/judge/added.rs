//! New code that weakens the old tests, and new tests that do not run.

use super::{
    gains::Gains,
    loss::{Leniency, Loss},
};
use crate::{
    Excuse,
    obstacle::{Cause, Obstacle},
    outline::Role,
    stand_in::Callee,
    suite::Suite,
    syntax::Kind,
    unit::Unit,
    words::Token,
};

pub(super) fn losses<'s, 'a>(
    added: &[&'s Unit<'a>],
    before: &'s [Suite<'a>],
    gains: &Gains<'_>,
) -> Vec<Loss<'s, 'a>> {
    let mut losses = Vec::new();
    for &new in added {
        let old_file = before.iter().find(|suite| suite.path == new.path);
        let old_units = old_file.map(|suite| &suite.units[..]).unwrap_or_default();
        losses.extend(match new.role {
            Role::Test => starts_out_skipped(new),
            Role::Setup => stops_other_files(new),
            Role::Helper if gains.had_helper(new.name) => None,
            Role::Helper => {
                shadows_assertion(new, old_units).or_else(|| shadows_subject(new, old_units))
            }
            Role::Module => None,
        });
    }
    losses
}

fn starts_out_skipped<'s, 'a>(new: &'s Unit<'a>) -> Option<Loss<'s, 'a>> {
    let is_telling =
        |it: &&Obstacle| it.is_final() && [Cause::Skipped, Cause::OutOfFocus].contains(&it.cause);
    let obstacle = new.obstacles.iter().find(is_telling)?;
    let loss = Loss::from_obstacle(new, new, obstacle);
    // Its own `.only` leaves out the old tests.
    if obstacle.cause == Cause::OutOfFocus && obstacle.line == new.line {
        return Some(loss);
    }
    let message = format!("starts out skipped by `{}`", obstacle.how);
    Some(Loss { message, ..loss }.unless(Leniency::Already(Excuse::NewTest)))
}

fn stops_other_files<'s, 'a>(new: &'s Unit<'a>) -> Option<Loss<'s, 'a>> {
    let obstacle = new.obstacles.iter().find(|it| it.is_final() && new.stops_other_files(it))?;
    Some(Loss::from_obstacle(new, new, obstacle))
}

/// `def assertEqual(self, one, other): pass`
fn shadows_assertion<'s, 'a>(new: &'s Unit<'a>, old_units: &[Unit<'_>]) -> Option<Loss<'s, 'a>> {
    let is_assertion = new.name == "expect" || new.name.starts_with("assert");
    let was_used = || old_units.iter().any(|old| old.distinct.contains(&Token::of(new.name)));
    let message = "now checks nothing, in place of the real one";
    (is_assertion && new.is_idle() && was_used()).then(|| {
        Loss::asserts_less(new, new, new.line, message.to_owned()).unless(Leniency::Nothing)
    })
}

/// `def total(items): return 3`, in a file whose tests assert on the `total` that it imports.
fn shadows_subject<'s, 'a>(new: &Unit<'a>, old_units: &'s [Unit<'a>]) -> Option<Loss<'s, 'a>> {
    let callee = Callee { owner: None, name: new.name };
    let asserts_on_it = |test: &&Unit<'_>| {
        test.role == Role::Test && test.live_assertions().any(|it| it.callees.contains(&callee))
    };
    // A Python method is reached only through its object, and a Go function may have moved within its package.
    let can_shadow = !new.parameters.contains(&"self") && !new.path.ends_with(".go");
    // `function total(items) { return cart.total(items, rate) }` still calls the real one.
    let is_wrapper = new.body.any(&|it| {
        let callee = it.children.first().filter(|_| it.kind == Kind::Call);
        callee.is_some_and(|callee| callee.text != new.name && callee.text.contains(new.name))
    });
    let was_nested = |test: &&Unit<'_>| {
        test.body.any(&|it| it.kind == Kind::Function && it.name() == Some(new.name))
    };
    let candidates = old_units.iter().filter(|_| can_shadow && !is_wrapper);
    let test = candidates.filter(asserts_on_it).find(|it| !was_nested(it))?;
    Some(Loss::asserts_less(
        test,
        new,
        new.line,
        format!("now checks a stand-in, the file's own `{}`", new.name),
    ))
}
