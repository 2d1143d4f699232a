//! What a call declares: `it.skip.each(rows)("title", () => …)`.

use crate::{
    bindings::Bindings,
    marks::Mark,
    syntax::{Kind, Link, Node, links},
    words::words_of,
};

const TESTS: &[&str] = &["it", "test", "specify", "xit", "xtest", "xspecify", "fit"];
const SUITES: &[&str] = &["describe", "context", "suite", "xdescribe", "xcontext", "fdescribe"];
const SETUPS: &[&str] = &["beforeEach", "beforeAll", "before"];
const TEARDOWNS: &[&str] = &["afterEach", "afterAll", "after"];
/// Those that `node:test`, Vitest and Deno take in an object.
const OPTIONS: &[&str] = &["skip", "todo", "only", "fails", "ignore"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Declares {
    Test,
    Suite,
    Setup,
    Teardown,
}

pub(super) struct Declaration<'a> {
    pub(super) declares: Declares,
    /// The title, or the name of the hook.
    pub(super) name: &'a str,
    /// The function, or what is given in its place.
    pub(super) code: &'a Node<'a>,
    pub(super) marks: Vec<Mark<'a>>,
}

impl<'a> Declaration<'a> {
    pub(super) fn of(call: &'a Node<'a>, constants: &Bindings<'a>) -> Option<Self> {
        let (chain, choice) = unaliased(call, constants);
        let last = chain.last()?;
        let callback = last.arguments().iter().rfind(|it| it.kind == Kind::Function);
        let has = |names: &[&str]| chain.iter().take(2).any(|link| names.contains(&link.name));
        if has(SETUPS) || has(TEARDOWNS) {
            let declares = if has(SETUPS) { Declares::Setup } else { Declares::Teardown };
            return Some(Self { declares, name: last.name, code: callback?, marks: Vec::new() });
        }
        let title = last.arguments().first().filter(|it| it.kind != Kind::Function)?;
        let mut marks = marks(&chain, call);
        marks.extend(choice);
        if let Some(code) = callback.filter(|_| has(SUITES)) {
            return Some(Self { declares: Declares::Suite, name: title.unquoted(), code, marks });
        }
        // A project's own wrapper, such as `itOnLinux("…", () => …)`.
        // `testStream.on("end", () => …)` is none.
        let is_wrapper = callback.is_some()
            && !["on", "once"].contains(&last.name)
            && words_of(chain[0].name).first().is_some_and(|it| it == "it" || it == "test");
        let is_on_runner = ["Deno", "t", "tap"].contains(&chain[0].name)
            && (has(TESTS) || (callback.is_some() && has(OPTIONS)));
        let is_runners = TESTS.contains(&chain[0].name) || is_on_runner;
        if !is_wrapper && !(is_runners && (callback.is_some() || title.is_string())) {
            return None;
        }
        // tap heeds `only` just where its command line asks for that.
        marks.retain(|mark| mark.name != "only" || !is_on_runner || chain[0].name == "Deno");
        if last.arguments().len() == 1 {
            marks.push(Mark { name: "todo", args: &[], code: call });
        }
        // AVA's `test("adds", checkTotal, 1, 2)` is a call of `checkTotal` with the rest.
        let is_macro = matches!(last.arguments(), [_, helper, _, ..] if helper.kind == Kind::Name && !helper.text.to_lowercase().contains("opt"));
        let code = if is_macro && last.arguments().last()?.kind != Kind::Function {
            call
        } else {
            callback.or(last.arguments().last())?
        };
        Some(Self { declares: Declares::Test, name: title.unquoted(), code, marks })
    }
}

/// The chain of a call, with what its first name stands for. A choice such as
/// `(isWindows ? it.skip : it)(…)` becomes `it(…)` and a mark.
fn unaliased<'a>(
    call: &'a Node<'a>,
    constants: &Bindings<'a>,
) -> (Vec<Link<'a>>, Option<Mark<'a>>) {
    let written = links(call);
    let ([only], Some(callee)) = (&written[..], call.children.first()) else {
        return (written, None);
    };
    let callee = constants.resolve(callee);
    let (target, choice) = match &callee.children[..] {
        [condition, yes, no] if callee.kind == Kind::Choice => {
            let skips = ["skip", "fail", "todo"].iter().any(|it| yes.text.contains(it))
                || yes.text.starts_with('x');
            let (name, target) = if skips { ("skipIf", no) } else { ("runIf", yes) };
            (target, Some(Mark { name, args: std::slice::from_ref(condition), code: callee }))
        }
        _ => (callee, None),
    };
    let mut chain = links(target);
    if !TESTS.contains(&chain[0].name) && !SUITES.contains(&chain[0].name) {
        return (written, None);
    }
    match chain.last_mut() {
        Some(last) if last.args.is_none() => last.args = only.args,
        _ => chain.push(Link { name: "", args: only.args, receiver: None }),
    }
    (chain, choice)
}

/// From `it.skip.each(rows)(…)`, `xit(…)` or `test("…", { skip: true }, …)`.
fn marks<'a>(chain: &[Link<'a>], call: &'a Node<'a>) -> Vec<Mark<'a>> {
    let code = call.children.first().unwrap_or(call);
    let mut marks = Vec::new();
    for (at, link) in chain.iter().enumerate() {
        let name = match link.name {
            "xit" | "xtest" | "xspecify" | "xdescribe" | "xcontext" => "skip",
            "fit" | "fdescribe" => "only",
            name => name,
        };
        let args = if at + 1 < chain.len() { link.arguments() } else { &[] };
        marks.push(Mark { name, args, code });
    }
    let objects = call.children.iter().filter(|it| it.kind == Kind::Other);
    for option in objects.flat_map(|it| &it.children) {
        let Some((name, value)) = option.pair() else { continue };
        if !OPTIONS.contains(&name) || value.text == "false" {
            continue;
        }
        let is_conditional = ["skip", "ignore"].contains(&name) && !value.is_string();
        let name = if is_conditional { "skipIf" } else { name };
        marks.push(Mark { name, args: std::slice::from_ref(value), code: option });
    }
    marks
}
