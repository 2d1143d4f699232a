//! `#[test]` and the attributes that build on it.

use rustc_hash::FxHashSet;

use super::declared::{Declared, Outline, Role, Scope};
use crate::{
    marks::Mark,
    paths,
    syntax::{Field, Kind, Node},
};

const TEST_ATTRIBUTES: &[&str] = &["test", "rstest", "test_case", "quickcheck", "proptest"];

pub(super) fn read<'a>(root: &'a Node<'a>, outline: &mut Outline<'a>) {
    let mut test_macros = FxHashSet::default();
    root.visit(&mut |node| {
        if node.kind == Kind::Other && tests_of_macro(node).is_some() {
            test_macros.extend(node.name());
        }
    });
    items(root, Scope::default(), paths::belongs_to_tests(outline.path), &test_macros, outline);
}

/// The tests that are written out in a `macro_rules!`, or in a call such as `proptest! { … }`.
fn tests_of_macro<'a>(item: &'a Node<'a>) -> Option<&'a Node<'a>> {
    item.child(Field::Body)
        .filter(|_| item.kind == Kind::Call || item.text.starts_with("macro_rules!"))
}

fn items<'a>(
    block: &'a Node<'a>,
    mut scope: Scope<'a>,
    is_for_tests: bool,
    test_macros: &FxHashSet<&str>,
    outline: &mut Outline<'a>,
) {
    let mut marks = Vec::new();
    for item in &block.children {
        if item.kind == Kind::Decoration {
            let owner = if item.text.starts_with("#!") { &mut scope.marks } else { &mut marks };
            owner.extend(item.children.iter().map(Mark::of));
            continue;
        }
        let is_test = marks.iter().any(is_test_attribute);
        let is_gated =
            marks.iter().any(|it| it.name == "cfg" && it.code.any(&|it| it.text == "test"));
        let is_for_tests = is_for_tests || is_test || is_gated;
        if is_test || is_gated {
            outline.test_code.extend(marks.iter().map(|mark| mark.code.text).chain([item.text]));
        }
        let scope = scope.marked(marks.drain(..));
        match item.kind {
            Kind::Function if is_for_tests => {
                let role = if is_test { Role::Test } else { Role::Helper };
                outline.functions.extend(Declared::function(item, role, scope));
            }
            Kind::Class => module(item, scope, is_for_tests, test_macros, outline),
            Kind::Assign if is_for_tests => outline.constants.assign(item),
            Kind::Import => outline.imports.extend(first_name(item).map(str::to_owned)),
            Kind::Call | Kind::Other if let Some(body) = tests_of_macro(item) => {
                outline.test_code.push(item.text);
                items(body, scope, true, test_macros, outline)
            }
            Kind::Call => {
                outline.functions.extend(declared_by_macro(item, scope, is_for_tests, test_macros))
            }
            Kind::Other if is_for_tests && item.text.starts_with("macro_rules!") => {
                let name = item.name().unwrap_or_default();
                outline.functions.push(Declared::new(name, Role::Helper, item, scope));
            }
            _ => {}
        }
    }
}

fn is_test_attribute(mark: &Mark<'_>) -> bool {
    let is_test = |name: &str| TEST_ATTRIBUTES.contains(&name) || name.ends_with("_test");
    is_test(mark.name)
        || (mark.name == "cfg_attr"
            && mark.args.iter().skip(1).any(|it| is_test(Mark::of(it).name)))
}

fn module<'a>(
    item: &'a Node<'a>,
    mut scope: Scope<'a>,
    is_for_tests: bool,
    test_macros: &FxHashSet<&str>,
    outline: &mut Outline<'a>,
) {
    let Some(name) = item.name() else { return };
    if let Some(body) = item.child(Field::Body) {
        scope.names.push(name);
        items(body, scope, is_for_tests, test_macros, outline);
    } else if is_for_tests || name.contains("test") {
        outline.functions.push(Declared::new(name, Role::Module, item, scope));
    }
}

/// `cli_test!(name, …)`, or a call of one of the file's `test_macros`, is one test, known by its first name.
fn declared_by_macro<'a>(
    call: &'a Node<'a>,
    scope: Scope<'a>,
    is_for_tests: bool,
    test_macros: &FxHashSet<&str>,
) -> Option<Declared<'a>> {
    let [callee, first, ..] = &call.children[..] else { return None };
    let is_test = call.text.contains("#[test]")
        || test_macros.contains(callee.text)
        || (is_for_tests && callee.text.contains("test"));
    let name = if first.kind == Kind::Name { first.text } else { callee.text };
    is_test.then(|| Declared::new(name, Role::Test, call, scope))
}

fn first_name<'a>(node: &Node<'a>) -> Option<&'a str> {
    if node.kind == Kind::Name {
        Some(node.text)
    } else {
        node.children.iter().find_map(first_name)
    }
}
