//! Go's `testing`, and testify's suites.

use super::declared::{Declared, Outline, Role, Scope};
use crate::{
    condition::{When, is_rare_system, when_configured},
    obstacle::{Cause, Obstacle},
    paths::{self, Language},
    syntax::{self, Kind, Node, Parsed, excerpt},
};

const SETUPS: &[&str] = &["SetupTest", "SetupSuite"];

pub(super) fn read<'a>(file: &'a Parsed<'a>, outline: &mut Outline<'a>) {
    let mut scope = Scope::default();
    scope.obstacles.extend(build_constraint(file));
    if is_passed_over(outline.path) {
        scope.hide("Go passes over its file", 1);
    }
    for node in &file.root.children {
        match node.kind {
            Kind::Function => {
                let function = Declared::function(node, role(node), scope.clone());
                outline.functions.extend(function.map(with_status_of_main));
            }
            Kind::Import => node.visit(&mut |part| {
                outline.imports.extend(part.is_string().then(|| part.unquoted().to_owned()));
            }),
            _ => node.visit(&mut |part| {
                if part.kind == Kind::Assign {
                    outline.constants.assign(part);
                }
            }),
        }
    }
}

/// `_cart_test.go`, `cart.go`, `cart_plan9_test.go`
fn is_passed_over(path: &str) -> bool {
    let Some(stem) = paths::file_name(path).strip_suffix("_test.go") else { return true };
    stem.rsplit_once('_').is_some_and(|(_, suffix)| is_rare_system(suffix))
        || path.split('/').any(|name| name.starts_with(['_', '.']))
}

/// `TestTotal` is a test, and `Testtotal` is not.
fn role(function: &Node<'_>) -> Role {
    let name = function.name().unwrap_or_default();
    let rest = ["Test", "Fuzz"].iter().find_map(|prefix| name.strip_prefix(prefix));
    match rest {
        Some("Main") => Role::Setup,
        Some(rest) if !rest.starts_with(char::is_lowercase) => Role::Test,
        _ if name.starts_with("Example") && function.text.to_lowercase().contains("output:") => {
            Role::Test
        }
        _ if SETUPS.contains(&name) => Role::Setup,
        _ => Role::Helper,
    }
}

/// A `TestMain` decides whether the package's tests run, and what comes of them.
fn with_status_of_main(mut function: Declared<'_>) -> Declared<'_> {
    if function.name != "TestMain" {
        return function;
    }
    let uses_runner = function.body.any(&|node| node.kind == Kind::Name && node.text == "m");
    let exit = function.body.children.iter().find(|it| it.text.replace(' ', "") == "os.Exit(0)");
    if let Some(code) = exit.or((!uses_runner).then_some(function.body)) {
        function.scope.obstacles.push(Obstacle::new(Cause::Swallowed, When::Always, code));
    }
    function
}

/// `//go:build ignore`, `//go:build linux && integration`
fn build_constraint(file: &Parsed<'_>) -> Option<Obstacle> {
    let (comment, tags) = file.comments.iter().find_map(|it| Some((it, tags_in(it)?)))?;
    // The expression is one in JavaScript too, once `go1.21` is a name.
    let tags = tags.replace('.', "_");
    let expression = syntax::parse(Language::JavaScript, "", &tags)?;
    let when = when_configured(expression.root.children.first()?, false);
    let line = file.root.text.lines().position(|line| line == comment.trim_end()).unwrap_or(0);
    Some(Obstacle::described(Cause::NotBuilt, when, excerpt(comment), line as u32 + 1))
}

/// In the older form, a space means "or" and a comma means "and".
fn tags_in(comment: &str) -> Option<String> {
    if let Some(tags) = comment.strip_prefix("//go:build ") {
        return Some(tags.to_owned());
    }
    Some(comment.strip_prefix("// +build ")?.trim().replace(' ', " || ").replace(',', " && "))
}
