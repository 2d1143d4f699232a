//! pytest and unittest.

use rustc_hash::FxHashMap;

use super::declared::{Class, Declared, Outline, Role, Scope};
use crate::{
    condition::when,
    marks::Mark,
    obstacle::{Cause, NEVER_AWAITED, NOT_A_TEST_FILE, Obstacle},
    paths,
    syntax::{Field, Kind, Node},
};

#[rustfmt::skip]
const SETUPS: &[&str] = &[
    "setUp", "asyncSetUp", "setUpClass", "setUpModule", "setup_method", "setup_function", "setup_class",
    "setup_module",
];
const REDEFINED: &str = "a later function has its name";

pub(super) fn read<'a>(root: &'a Node<'a>, outline: &mut Outline<'a>) {
    let mut base_classes = Vec::new();
    root.visit(&mut |node| {
        if node.kind == Kind::Import {
            outline.imports.extend(imports(node));
            outline.constants.import(node);
        } else if node.field == Field::Bases {
            base_classes.push(node.text);
        }
    });
    let mut scope = Scope::default();
    if !paths::is_named_as_test(outline.path) {
        scope.hide(NOT_A_TEST_FILE, 1);
    }
    let on_import = root.children.iter().filter(|it| !it.any(&is_definition)).collect();
    outline.functions.push(Declared::outside_functions(root, on_import, scope.clone()));
    Module { outline, base_classes }.block(root, scope);
    hide_redefined(&mut outline.functions);
    if outline.functions.iter().any(awaits_without_a_mark) {
        for function in &mut outline.functions {
            function.scope.obstacles.retain(|it| it.how != NEVER_AWAITED);
        }
    }
}

/// Such a test shows that a plug-in runs every coroutine.
fn awaits_without_a_mark(test: &Declared<'_>) -> bool {
    test.role == Role::Test
        && test.scope.marks.is_empty()
        && test.body.children.iter().any(|it| it.text.starts_with("await "))
}

fn is_definition(node: &Node<'_>) -> bool {
    matches!(node.kind, Kind::Function | Kind::Class) && node.name().is_some()
}

struct Module<'o, 'a> {
    outline: &'o mut Outline<'a>,
    base_classes: Vec<&'a str>,
}

impl<'a> Module<'_, 'a> {
    fn block(&mut self, block: &'a Node<'a>, mut scope: Scope<'a>) {
        for assignment in block.children.iter().filter(|node| node.kind == Kind::Assign) {
            self.assignment(assignment, &mut scope);
        }
        for call in block
            .children
            .iter()
            .filter(|it| it.kind == Kind::Call && it.text.starts_with("pytestmark.append("))
        {
            scope.marks.extend(call.children.get(1).map(|mark| self.mark(mark)));
        }
        let mut marks = Vec::new();
        for node in &block.children {
            self.outline.constants.remove_from(node);
            match node.kind {
                Kind::Decoration => marks.extend(node.children.iter().map(|mark| self.mark(mark))),
                Kind::Function => self.function(node, scope.marked(marks.drain(..))),
                Kind::Class => self.class(node, scope.marked(marks.drain(..))),
                Kind::If => self.branches(node, &scope),
                Kind::Try | Kind::With | Kind::Block => self.block(node, scope.clone()),
                Kind::Delete | Kind::Assign => self.hide_unbound(node, &scope),
                _ => {}
            }
        }
    }

    /// Some variables speak for all the tests of their module or class.
    fn assignment(&mut self, assignment: &'a Node<'a>, scope: &mut Scope<'a>) {
        self.outline.constants.assign(assignment);
        let (Some(name), Some(value)) = (assignment.name(), assignment.child(Field::Value)) else {
            return;
        };
        match (name, value.text) {
            ("pytestmark", _) if value.kind == Kind::List => {
                scope.marks.extend(value.children.iter().map(|mark| self.mark(mark)));
            }
            ("pytestmark", _) => scope.marks.push(self.mark(value)),
            ("__test__", "False" | "None" | "0") => scope.hide("`__test__` is false", value.line),
            ("__unittest_skip__", "True") => {
                scope.marks.push(Mark { name: "skip", args: &[], code: assignment })
            }
            _ => {}
        }
    }

    fn mark(&self, code: &'a Node<'a>) -> Mark<'a> {
        Mark::resolved(code, &self.outline.constants)
    }

    /// `del test_total`, `test_total = None`, `TestCart.test_total.__test__ = False`
    fn hide_unbound(&mut self, statement: &'a Node<'a>, scope: &Scope<'a>) {
        let targets = match statement.child(Field::Name) {
            Some(target) => target.text,
            None => statement.text.trim_start_matches("del"),
        };
        if !targets.to_lowercase().contains("test") {
            return;
        }
        for target in targets.split(',') {
            let mut path = scope.names.clone();
            path.extend(target.trim().trim_end_matches(".__test__").split('.'));
            for function in &mut self.outline.functions {
                let own_path = function.scope.names.iter().chain([&function.name]);
                if own_path.take(path.len()).eq(&path) && !statement.text.ends_with("True") {
                    function.scope.hide("a later statement takes its name away", statement.line);
                }
            }
        }
    }

    fn branches(&mut self, statement: &'a Node<'a>, scope: &Scope<'a>) {
        let [condition, branches @ ..] = &statement.children[..] else { return };
        for (at, branch) in branches.iter().enumerate() {
            let missed = when(condition, at > 0, &self.outline.constants);
            self.block(branch, scope.behind(Obstacle::new(Cause::Guarded, missed, condition)));
        }
    }

    fn function(&mut self, function: &'a Node<'a>, mut scope: Scope<'a>) {
        let name = function.name().unwrap_or_default();
        let role = match scope.marks.iter().find(|mark| mark.name == "fixture") {
            Some(fixture) if fixture.option("autouse").is_some() => Role::Setup,
            None if name.starts_with("test") => Role::Test,
            _ if SETUPS.contains(&name) => Role::Setup,
            _ => Role::Helper,
        };
        let class = self.outline.classes.iter().rfind(|it| scope.names.last() == Some(&it.name));
        let bases = class.map_or(&[][..], |it| &it.bases);
        if function.text.starts_with("async ") && scope.marks.is_empty() && bases == ["TestCase"] {
            // Django's class of that name does run them.
            if !self.outline.imports.iter().any(|it| it.starts_with("django")) {
                scope.hide("`TestCase` does not await it", function.line);
            }
        // Without a plug-in, nothing runs a coroutine. One that has a plug-in awaits something.
        } else if let Some(rest) = function.text.strip_prefix("async ")
            && scope.marks.is_empty()
            && !bases.iter().any(|it| it.contains("Async"))
            && !["await", "async"].iter().any(|it| rest.contains(it))
            && function
                .child(Field::Parameters)
                .is_some_and(|it| ["()", "(self)"].contains(&it.text))
        {
            scope.hide(NEVER_AWAITED, function.line);
        }
        if function
            .child(Field::Body)
            .is_some_and(|body| body.children.iter().any(|it| it.text == "yield"))
        {
            scope.hide("it is a generator", function.line);
        }
        self.outline.functions.extend(Declared::function(function, role, scope));
    }

    fn class(&mut self, class: &'a Node<'a>, mut scope: Scope<'a>) {
        let (Some(name), Some(body)) = (class.name(), class.child(Field::Body)) else { return };
        let bases: Vec<_> =
            class.children.iter().filter(|node| node.field == Field::Bases).collect();
        let has_constructor = body.children.iter().any(|it| it.name() == Some("__init__"));
        let is_for_pytest = name.starts_with("Test") && (!has_constructor || !bases.is_empty());
        let is_for_unittest = bases
            .iter()
            .any(|base| ["Test", "Case", "Base"].iter().any(|it| base.text.contains(it)));
        // `class DiskTest(StoreCases)` may have `TestCase` further up.
        let is_for_unittest = is_for_unittest
            || (name.trim_end_matches('s').ends_with("Test")
                && bases.iter().any(|it| it.text != "object"));
        let is_for_heirs = name.contains("Mixin") || name.contains("Base");
        let is_run = scope.obstacles.is_empty()
            && !is_for_heirs
            && (is_for_pytest || (is_for_unittest && !name.starts_with('_')));
        if self.base_classes.contains(&name) || is_for_heirs {
            // Its tests run wherever its subclasses are.
            scope.obstacles.retain(|obstacle| obstacle.cause != Cause::NotCollected);
        } else if !is_for_pytest && !is_for_unittest {
            scope.hide("its class is not a test class", class.line);
        }
        scope.names.push(name);
        self.outline.classes.push(Class::new(class, &scope, is_run));
        self.block(body, scope);
    }
}

/// Of two functions with one name, only the last exists.
fn hide_redefined(functions: &mut Vec<Declared<'_>>) {
    let mut later = FxHashMap::default();
    for function in functions.iter_mut().rev() {
        // Those in the branches of an `if` are alternatives.
        if function.scope.obstacles.iter().any(|it| it.cause == Cause::Guarded) {
            continue;
        }
        let key = (function.scope.names.clone(), function.name);
        if let Some(line) = later.insert(key, function.line) {
            function.scope.hide(REDEFINED, line);
        }
    }
    // The callers of a helper get the later one, so that is the one to compare.
    functions.retain(|it| {
        it.role != Role::Helper || it.scope.obstacles.iter().all(|it| it.how != REDEFINED)
    });
}

/// `from a.b import c` gives `a/b/c`, and `from . import c` gives `./c`.
fn imports(statement: &Node<'_>) -> Vec<String> {
    let mut names = statement.children.iter().filter_map(|it| it.text.split_whitespace().next());
    let module =
        if statement.text.starts_with("from") { names.next().unwrap_or_default() } else { "" };
    let rest = module.trim_start_matches('.');
    let up = match module.len() - rest.len() {
        0 => String::new(),
        dots => format!("./{}", "../".repeat(dots - 1)),
    };
    let module = rest.replace('.', "/");
    names.map(|name| format!("{up}{}", paths::join(&module, &name.replace('.', "/")))).collect()
}
