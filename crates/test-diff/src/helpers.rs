//! What the helper functions in the changed files do for the tests that use them.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    body::{Body, Context, Effect},
    condition::{When, when_by_name},
    obstacle::Cause,
    outline::{Declared, Outline, Role},
    swallowing::swallows_what_it_runs,
    syntax::Kind,
};

/// How far a helper that only calls other helpers may be from an assertion.
const DEEPEST_CALL: usize = 2;

/// The helpers that hold assertions, in any of `files`.
pub(crate) fn asserting<'a>(files: &[&'a Outline<'a>]) -> FxHashSet<&'a str> {
    let mut known = FxHashSet::default();
    for _ in 0..DEEPEST_CALL {
        let mut found = FxHashSet::default();
        for file in files {
            let context = Context { file, asserting: &known, effects: &FxHashMap::default() };
            for helper in helpers(file) {
                // A stub or a factory may throw, too.
                let mut assertions = Body::read(helper, &context).assertions.into_iter();
                if assertions.any(|it| !it.is_implicit && !it.text.contains("new Error(")) {
                    found.insert(helper.name);
                }
            }
        }
        known = found;
    }
    known
}

/// Each helper of `file`, with how it keeps a test from failing, if it does.
pub(crate) fn effects<'a>(file: &'a Outline<'a>) -> FxHashMap<&'a str, Option<Effect>> {
    let context =
        Context { file, asserting: &FxHashSet::default(), effects: &FxHashMap::default() };
    helpers(file).map(|helper| (helper.name, effect(helper, &context))).collect()
}

fn effect<'a>(helper: &'a Declared<'a>, context: &Context<'a, '_>) -> Option<Effect> {
    let obstacles = Body::read(helper, context).obstacles;
    if let Some(when) =
        obstacles.iter().filter(|it| it.cause == Cause::Skipped).map(|it| it.when).max()
    {
        // The name of `skip_if_emulated` may say more than its condition does.
        let when = if when == When::Sometimes { when_by_name(helper.name) } else { when };
        // A helper in a file with a build tag skips only where that file is built.
        let tags = helper.scope.obstacles.iter().filter(|it| it.cause == Cause::NotBuilt);
        let when = tags.map(|it| it.when).filter(|it| *it > When::Never).fold(when, When::min);
        return Some(Effect::Skips(when));
    }
    if swallows_what_it_runs(helper.body, &helper.parameters, context.file.language) {
        return Some(Effect::Swallows);
    }
    let [only] = helper.parameters[..] else { return None };
    (!helper.body.any(&|it| it.kind == Kind::Name && it.text == only))
        .then_some(Effect::IgnoresArgument)
}

fn helpers<'a>(file: &'a Outline<'a>) -> impl Iterator<Item = &'a Declared<'a>> {
    file.functions.iter().filter(|it| it.role == Role::Helper)
}
