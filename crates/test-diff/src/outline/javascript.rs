//! Jest, Vitest, Mocha, Jasmine, Bun, Deno, Playwright and `node:test`.

mod calls;

use rustc_hash::FxHashMap;

use self::calls::{Declaration, Declares};
use super::declared::{Declared, Outline, Role, Scope};
use crate::{
    assertion::is_from_node_assert,
    condition::{When, when},
    marks::Mark,
    obstacle::{Cause, NOT_A_TEST_FILE, Obstacle},
    paths,
    syntax::{Field, Kind, Node, links},
};

const LOADERS: &[&str] = &["require", "import", "vi.mock", "jest.mock"];

pub(super) fn read<'a>(root: &'a Node<'a>, outline: &mut Outline<'a>) {
    let mut mentions = FxHashMap::default();
    root.visit(&mut |node| {
        outline.imports.extend(imported(node).map(str::to_owned));
        match node.kind {
            Kind::Import if is_from_node_assert(node) => outline.constants.import_assertions(node),
            Kind::Import => outline.constants.import(node),
            Kind::Name => *mentions.entry(node.text).or_default() += 1,
            Kind::Call => {
                let callbacks = node.children.iter().filter(|it| it.kind == Kind::Function);
                for name in callbacks.filter_map(Node::name) {
                    *mentions.entry(name).or_default() += 1;
                }
            }
            _ => {}
        }
    });
    let mut scope = Scope::default();
    if !paths::is_named_as_test(outline.path) {
        scope.hide(NOT_A_TEST_FILE, 1);
    }
    let has_exports = root.text.contains("export");
    Script { outline, mentions, has_exports }.suite(root, &scope);
    hide_unfocused(&mut outline.functions);
    hide_behind_idle_runner(&mut outline.functions);
}

fn imported<'a>(node: &Node<'a>) -> Option<&'a str> {
    let is_load = node.kind == Kind::Call && LOADERS.contains(&node.children.first()?.text);
    let parts = if is_load || node.kind == Kind::Import { &node.children[..] } else { &[] };
    parts.iter().find(|part| part.is_string()).map(Node::unquoted)
}

struct Script<'o, 'a> {
    outline: &'o mut Outline<'a>,
    /// How often each name occurs in the file. To be passed as a callback counts as a mention.
    mentions: FxHashMap<&'a str, usize>,
    has_exports: bool,
}

impl<'a> Script<'_, 'a> {
    /// The file, or the body of a `describe`.
    fn suite(&mut self, block: &'a Node<'a>, scope: &Scope<'a>) {
        self.node(block, scope);
        block.statements().iter().for_each(|it| self.outline.constants.remove_from(it));
        let own: Vec<_> = block.statements().iter().filter(|it| self.is_plain_code(it)).collect();
        if !own.is_empty() {
            self.outline.functions.push(Declared::outside_functions(block, own, scope.clone()));
        }
    }

    /// Whether the statement declares nothing: `test.skip(isCi)`, `jest.mock("./cart")`, an assertion.
    fn is_plain_code(&self, statement: &'a Node<'a>) -> bool {
        let mut declares = matches!(statement.kind, Kind::Import | Kind::Assign);
        statement.visit(&mut |part| {
            declares = declares
                || part.kind == Kind::Function
                || (part.kind == Kind::Call
                    && Declaration::of(part, &self.outline.constants).is_some());
        });
        !declares || (statement.kind == Kind::Call && imported(statement).is_some())
    }

    fn node(&mut self, node: &'a Node<'a>, scope: &Scope<'a>) {
        if node.kind == Kind::Call
            && let Some(declaration) = Declaration::of(node, &self.outline.constants)
        {
            return self.declare(declaration, scope);
        }
        let mut inner = self.scope_inside(node, scope);
        for child in &node.children {
            self.node(child, inner.as_ref().unwrap_or(scope));
            if child.kind == Kind::Return && node.kind == Kind::Block {
                let cut = Obstacle::new(Cause::CutOff, When::Always, child);
                inner.get_or_insert_with(|| scope.clone()).obstacles.push(cut);
            }
        }
    }

    fn declare(&mut self, declaration: Declaration<'a>, outer: &Scope<'a>) {
        let Declaration { declares, name, code, marks } = declaration;
        let mut scope = outer.marked(marks);
        let role = match declares {
            Declares::Test => Role::Test,
            Declares::Setup => Role::Setup,
            Declares::Teardown => Role::Helper,
            Declares::Suite => {
                scope.names.push(name);
                return self.suite(code.child(Field::Body).unwrap_or(code), &scope);
            }
        };
        if role == Role::Test && code.child(Field::Body).is_some_and(|it| it.kind == Kind::Function)
        {
            scope.hide("it only returns a function", code.line);
        }
        self.outline.functions.push(Declared::new(name, role, code, scope));
    }

    /// Takes note of what `node` defines. Gives the scope of the tests in it, if that is another.
    fn scope_inside(&mut self, node: &'a Node<'a>, scope: &Scope<'a>) -> Option<Scope<'a>> {
        match (node.kind, &node.children[..]) {
            (Kind::Function, _) => self.helper(node.name()?, node, scope),
            (Kind::Assign, _) => {
                let value = node.child(Field::Value)?;
                let value = match &value.children[..] {
                    [callee, function] if callee.text == "test.macro" => function,
                    _ => value,
                };
                if value.kind == Kind::Function {
                    // `module.exports = function …` has no plain name.
                    let name = node.name().or(node.child(Field::Name).map(|it| it.text))?;
                    return self.helper(name, value, scope);
                }
                self.outline.constants.assign(node);
                None
            }
            (Kind::If | Kind::Binary, [condition, _])
                if node.kind == Kind::If || node.operator == "&&" =>
            {
                let missed = when(condition, false, &self.outline.constants);
                Some(scope.behind(Obstacle::new(Cause::Guarded, missed, condition)))
            }
            (Kind::Loop, _) => Some(looping(scope, node.child(Field::Value)?)),
            (Kind::Call, _) => {
                let last = links(node).pop().filter(|it| it.name == "forEach")?;
                Some(looping(scope, last.receiver?))
            }
            _ => None,
        }
    }

    /// The tests inside a function that nothing calls are never declared.
    fn helper(
        &mut self,
        name: &'a str,
        function: &'a Node<'a>,
        scope: &Scope<'a>,
    ) -> Option<Scope<'a>> {
        self.outline.functions.push(Declared::new(name, Role::Helper, function, scope.clone()));
        if self.has_exports && !paths::is_named_as_test(self.outline.path) {
            // Its tests run in the files that import it.
            let mut scope = scope.clone();
            scope.obstacles.retain(|it| it.cause != Cause::NotCollected);
            return Some(scope);
        }
        let is_unused = !self.has_exports && self.mentions.get(name) == Some(&1);
        let reason = format!("nothing calls `{name}`");
        is_unused.then(|| scope.behind(Obstacle::not_collected(&reason, function.line)))
    }
}

/// A loop that declares tests is a table.
fn looping<'a>(scope: &Scope<'a>, rows: &'a Node<'a>) -> Scope<'a> {
    scope.marked([Mark { name: "each", args: std::slice::from_ref(rows), code: rows }])
}

/// Where any test has `.only`, the others do not run.
fn hide_unfocused<'a>(functions: &mut [Declared<'a>]) {
    let focus_of =
        |it: &Declared<'a>| it.scope.marks.iter().find(|mark| mark.name == "only").copied();
    let Some(focus) = functions.iter().find_map(focus_of) else { return };
    let obstacle = Obstacle::new(Cause::OutOfFocus, When::Always, focus.code);
    // Under Mocha it silences other files too, so it counts even if it leaves out nothing here.
    let is_alone = functions.iter().all(|it| it.role != Role::Test || focus_of(it).is_some());
    for function in functions.iter_mut().filter(|it| is_alone || focus_of(it).is_none()) {
        function.scope.obstacles.push(obstacle.clone());
    }
}

/// After `const it = () => {}`, no test is declared.
fn hide_behind_idle_runner(functions: &mut [Declared<'_>]) {
    let is_idle_runner = |it: &&Declared<'_>| {
        it.role == Role::Helper
            && ["it", "test", "describe"].contains(&it.name)
            && !it.body.any(&|part| part.kind == Kind::Name)
    };
    let Some(&Declared { name, line, .. }) = functions.iter().find(is_idle_runner) else { return };
    for test in functions.iter_mut().filter(|it| it.role == Role::Test) {
        test.scope.hide(&format!("the file has its own `{name}`, which does nothing"), line);
    }
}
