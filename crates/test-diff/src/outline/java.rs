//! JUnit 3, 4 and 5, and TestNG.

use super::declared::{Class, Declared, Outline, Role, Scope};
use crate::{
    marks::Mark,
    obstacle::NOT_A_TEST_FILE,
    paths,
    syntax::{Field, Kind, Node},
    words::names,
};

/// Besides these, any annotation whose name ends in `Test` marks one.
const TESTS: &[&str] = &["TestFactory", "TestTemplate", "Theory", "Property"];
const SETUPS: &[&str] = &["Before", "BeforeEach", "BeforeAll", "BeforeClass", "BeforeMethod"];

pub(super) fn read<'a>(root: &'a Node<'a>, outline: &mut Outline<'a>) {
    let path = outline.path;
    for node in &root.children {
        if node.kind == Kind::Import {
            outline.imports.extend(node.children.first().map(|name| name.text.replace('.', "/")));
        } else if node.kind == Kind::Class {
            let mut scope = Scope::default();
            if !paths::is_named_as_test(path) && !has_modifier(node, "abstract") {
                scope.hide(NOT_A_TEST_FILE, node.line);
            }
            let is_base = ["Abstract", "Base"].iter().any(|it| paths::stem(path).contains(it))
                || node.any(&|it| {
                    it.field == Field::Bases && names(it.text).any(|it| Some(it) == node.name())
                });
            if has_modifier(node, "abstract") && !is_base {
                scope.hide("its class is abstract", node.line);
            }
            class(node, &scope, outline);
        }
    }
}

fn class<'a>(node: &'a Node<'a>, outer: &Scope<'a>, outline: &mut Outline<'a>) {
    let Some(body) = node.child(Field::Body) else { return };
    let mut scope = outer.marked(annotations(node));
    let is_inner = !outer.names.is_empty() && !has_modifier(node, "static");
    if is_inner && !annotations(node).any(|mark| mark.name == "Nested") {
        scope.hide("its inner class lacks `@Nested`", node.line);
    }
    scope.names.extend(node.name());
    let is_run = scope.obstacles.is_empty() && !has_modifier(node, "abstract");
    outline.classes.push(Class::new(node, &scope, is_run));
    let is_junit_3 = node.child(Field::Bases).is_some_and(|base| base.text.contains("TestCase"))
        && !body.children.iter().flat_map(annotations).any(|mark| mark.name == "Test");
    for member in &body.children {
        match member.kind {
            Kind::Class => class(member, &scope, outline),
            Kind::Function => outline.functions.extend(method(member, &scope, is_junit_3)),
            _ => {
                let fields = member.children.iter().filter(|it| it.kind == Kind::Assign);
                fields.for_each(|field| outline.constants.assign(field));
            }
        }
    }
}

fn method<'a>(method: &'a Node<'a>, class: &Scope<'a>, is_junit_3: bool) -> Option<Declared<'a>> {
    let is_marked = |names: &[&str]| annotations(method).any(|mark| names.contains(&mark.name));
    let is_named_as_test = is_junit_3
        && method.name()?.starts_with("test")
        && has_modifier(method, "public")
        && method.child(Field::Parameters).is_none_or(|it| it.children.is_empty());
    let is_test = annotations(method).any(|mark| mark.name.ends_with("Test"));
    // TestNG's `@Test` on a class is for each of its public methods.
    let is_test_by_class = class.marks.iter().any(|it| it.name == "Test")
        && has_modifier(method, "public")
        && !annotations(method).any(|it| {
            ["Before", "After", "Data", "Override"].iter().any(|start| it.name.starts_with(start))
        });
    let role = if is_test || is_test_by_class || is_marked(TESTS) || is_named_as_test {
        Role::Test
    } else if is_marked(SETUPS) {
        Role::Setup
    } else {
        Role::Helper
    };
    let mut scope = class.marked(annotations(method));
    if has_modifier(method, "private") || has_modifier(method, "static") {
        scope.hide("it is private or static", method.line);
    }
    Declared::function(method, role, scope)
}

fn modifiers<'a>(declaration: &'a Node<'a>) -> Option<&'a Node<'a>> {
    declaration.children.first().filter(|first| first.kind == Kind::Decoration)
}

fn annotations<'a>(declaration: &'a Node<'a>) -> impl Iterator<Item = Mark<'a>> {
    modifiers(declaration).into_iter().flat_map(|it| &it.children).map(Mark::of)
}

fn has_modifier(declaration: &Node<'_>, modifier: &str) -> bool {
    modifiers(declaration)
        .is_some_and(|it| it.text.split_whitespace().rev().take(3).any(|word| word == modifier))
}
