//! Calls that end a test without a failure.

use crate::{
    bindings::Bindings,
    condition::{When, names_a_place, when, when_by_name},
    obstacle::Cause,
    paths::Language,
    syntax::{Kind, Link, Node},
    words::words_of,
};

/// What a runner's `skip` is called on. `iter.skip(2)` is something else.
#[rustfmt::skip]
const RUNNERS: &[&str] = &[
    "t", "tt", "tb", "b", "s", "suite", "pytest", "self", "this", "ctx", "context", "test", "testInfo",
    "unittest",
];
const SKIPS: &[&str] = &["skip", "Skip", "fixme", "todo", "xfail"];
/// These are skips, whatever they are called on.
#[rustfmt::skip]
const SURE_SKIPS: &[&str] = &[
    "skipTest", "SkipTest", "Skipf", "SkipNow", "SkipException", "TestAbortedException",
    "AssumptionViolatedException",
];
const EXITS: &[&str] = &["exit", "_exit", "Exit", "Goexit"];

/// What `call` does to the rest of the test, if it ends it without a failure.
pub(crate) fn skip<'a>(
    call: &'a Node<'a>,
    language: Language,
    bindings: &Bindings<'a>,
) -> Option<(Cause, When)> {
    let chain = bindings.spelt_out(call);
    let (first, last) = (chain.first()?, chain.last()?);
    let arguments = last.args?;
    let condition = arguments.iter().find(|it| !it.is_string() && it.kind != Kind::Pair);
    let when_it_is = |wanted| condition.map_or(When::Always, |it| when(it, wanted, bindings));
    let is_runners = is_runners(&chain, language);
    let skipped = match last.name {
        // `test.skip("adds", () => …)` declares another test.
        _ if arguments.first().is_some_and(Node::is_string)
            && arguments.iter().any(|it| it.kind == Kind::Function) =>
        {
            return None;
        }
        // Vitest's and Playwright's take a condition.
        name if is_runners && SKIPS.contains(&name) && language == Language::JavaScript => {
            when_it_is(true)
        }
        name if (is_runners && SKIPS.contains(&name)) || SURE_SKIPS.contains(&name) => When::Always,
        "pending" if chain.len() == 1 && language == Language::JavaScript => When::Always,
        "abort" if language == Language::Java && ["abort", "Assumptions"].contains(&first.name) => {
            When::Always
        }
        "importorskip" => When::Sometimes,
        "assumeTrue" | "prop_assume" => when_it_is(false),
        "assumeFalse" => when_it_is(true),
        "assumeNotNull" | "assumeNoException" => When::Sometimes,
        _ if chain.iter().any(|link| link.name == "assumeThat") => {
            if names_a_place(call.text) {
                When::InSomePlaces
            } else {
                When::Sometimes
            }
        }
        _ if language == Language::Go && is_skipping_helper(last) => when_by_name(call.text),
        "fail" if first.name == "test" && chain.len() == 2 => {
            return Some((Cause::MayFail, when_it_is(true)));
        }
        name if EXITS.contains(&name) && is_clean_exit(&chain) => {
            return Some((Cause::CutOff, When::Always));
        }
        _ => return None,
    };
    Some((Cause::Skipped, skipped))
}

/// `raise SkipTest`, `raise pytest.skip.Exception("no")`
pub(crate) fn is_thrown_skip<'a>(thrown: &'a Node<'a>, bindings: &Bindings<'a>) -> bool {
    bindings
        .spelt_out(thrown)
        .iter()
        .any(|link| link.name == "skip" || SURE_SKIPS.contains(&link.name))
}

/// Whether the chain's last name is a function of the test runner's.
fn is_runners(chain: &[Link<'_>], language: Language) -> bool {
    match chain {
        _ if matches!(language, Language::Rust | Language::Java) => false,
        [only] => {
            // RxJS's `skip(2)` is something else.
            let has_only_a_reason =
                only.name == "skip" && only.arguments().iter().all(Node::is_string);
            language == Language::Python
                || (language == Language::JavaScript
                    && (only.arguments().is_empty() || has_only_a_reason))
        }
        [owner, _] => RUNNERS.contains(&owner.name),
        // testify's `s.T().Skip()`
        [.., owner, _] => owner.name == "T",
        [] => false,
    }
}

/// `testutil.SkipIfNoDocker(t)`, and not `EqualSkip(t, 2, got, want)`, which skips stack frames.
fn is_skipping_helper(call: &Link<'_>) -> bool {
    call.arguments().first().is_some_and(|it| it.text == "t")
        && words_of(call.name)
            .iter()
            .find(|word| !["maybe", "must"].contains(&word.as_str()))
            .is_some_and(|word| word == "skip")
}

/// `os.Exit(0)` and `process.exit()`, but not `context.exit()`.
fn is_clean_exit(chain: &[Link<'_>]) -> bool {
    let is_of_process = ["sys", "process", "runtime", "pytest"].contains(&chain[0].name);
    match chain.last().map(Link::arguments).unwrap_or_default() {
        [] => is_of_process,
        arguments => arguments.iter().any(|it| it.text == "0" || it.text == "returncode=0"),
    }
}

/// When the subtest of `t.skip("adds", …)` or `t.test("adds", { skip: true }, …)` does not count.
pub(crate) fn of_subtest<'a>(call: &Link<'a>, bindings: &Bindings<'a>) -> Option<When> {
    let [title, rest @ .., callback] = call.arguments() else { return None };
    // `it.skip(…)` declares a test of its own, wherever it stands.
    let is_declared = ["it", "test", "describe", "context", "suite"].contains(&call.receiver?.text);
    if is_declared || callback.kind != Kind::Function {
        return None;
    }
    if ["skip", "todo"].contains(&call.name) && title.is_string() {
        return Some(When::Always);
    }
    let options = rest.iter().filter(|_| call.name == "test");
    let mut options = options.flat_map(|it| &it.children).filter_map(Node::pair);
    let (_, value) = options.find(|(name, _)| ["skip", "todo"].contains(name))?;
    Some(if value.is_string() { When::Always } else { when(value, true, bindings) })
}
