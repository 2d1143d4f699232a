//! What is kept of another test file once it has been parsed.

use rustc_hash::FxHashMap;

use crate::{
    assertion::Strength,
    body::{Context, Effect},
    condition::When,
    helpers,
    marks::Mark,
    obstacle::Cause,
    outline::{Outline, Role, outline},
    paths,
    suite::Suite,
    syntax::{self, Kind, Node},
    unit::Unit,
    words::Token,
};

const LARGEST_FILE_BYTES: usize = 1 << 20;

/// A test that a class has from one of its bases.
#[derive(Clone)]
pub(crate) struct InheritedTest {
    pub(crate) class: String,
    pub(crate) name: String,
    pub(crate) fingerprint: Token,
}

#[derive(Default)]
pub(super) struct Contents {
    /// Each class, with its bases.
    pub(super) classes: Vec<(String, Vec<String>)>,
    pub(super) tests: Vec<InheritedTest>,
    /// Each helper, with whether it checks what it is given.
    pub(super) helpers: Vec<(String, bool)>,
    /// The helpers, fixtures and marks that skip wherever they are, as `flaky = pytest.mark.skip` does.
    pub(super) skips: Vec<(String, When)>,
}

impl Contents {
    /// A file that is too large, or does not parse, has nothing.
    pub(super) fn of(path: &str, text: &str) -> Self {
        let mut contents = Self::default();
        let language = paths::language(path).filter(|_| text.len() <= LARGEST_FILE_BYTES);
        let Some(language) = language else { return contents };
        let Some(parsed) = syntax::parse(language, path, text) else { return contents };
        let file = outline(language, path, &parsed);
        contents.skips = skips(&file);

        let (asserting, effects) = (helpers::asserting(&[&file]), FxHashMap::default());
        let suite = Suite::new(&Context { file: &file, asserting: &asserting, effects: &effects });
        for class in suite.classes {
            let bases = class.bases.iter().map(|it| it.to_string()).collect();
            contents.classes.push((class.name.to_owned(), bases));
        }
        for unit in &suite.units {
            match (unit.role, unit.scope.last()) {
                (Role::Helper, _) => {
                    contents.helpers.push((unit.name.to_owned(), checks_its_arguments(unit)))
                }
                (Role::Test, Some(class)) if unit.is_in_force() => {
                    contents.tests.push(InheritedTest {
                        class: class.to_string(),
                        name: unit.name.to_owned(),
                        fingerprint: unit.fingerprint,
                    })
                }
                _ => {}
            }
        }
        contents
    }
}

/// Those that always skip, and those that go by a variable of the environment: `@slow`.
fn skips<'a>(file: &'a Outline<'a>) -> Vec<(String, When)> {
    let mut found = Vec::new();
    for (name, effect) in helpers::effects(file) {
        found.extend(
            matches!(effect, Some(Effect::Skips(When::Always))).then_some((name, When::Always)),
        );
    }
    let when_it_skips = |code: &'a Node<'a>| {
        let obstacle = Mark::resolved(code, &file.constants).obstacle(&file.constants)?;
        let goes_by_an_excuse = obstacle.when == When::Sometimes && obstacle.has_an_excuse();
        (obstacle.cause == Cause::Skipped && (obstacle.is_final() || goes_by_an_excuse))
            .then_some(obstacle.when)
    };
    found.extend(
        file.constants.variables().filter_map(|(name, value)| Some((name, when_it_skips(value)?))),
    );
    // A decorator that applies a mark: `return skipUnless(os.environ.get("SLOW"), "slow")(test)`.
    for helper in file.functions.iter().filter(|it| it.role == Role::Helper) {
        let returned = helper.body.children.iter().filter(|it| it.kind == Kind::Return);
        let marks = returned.filter_map(|it| it.children.first()?.children.first());
        let mut marks = marks.filter(|it| it.kind == Kind::Call);
        found.extend(marks.find_map(when_it_skips).map(|when| (helper.name, when)));
    }
    found.into_iter().map(|(name, when)| (name.to_owned(), when)).collect()
}

/// `same_cart(one, other)` does, and so does one that compares two values that it works out.
/// `log_in(client)`, which asserts that its own request gave 200, does not.
fn checks_its_arguments(helper: &Unit<'_>) -> bool {
    let testers = ["self", "t", "tb"].map(Token::of);
    let is_data = |name: &Token| !testers.contains(name);
    let arguments = Vec::from_iter(helper.parameters.iter().map(Token::of).filter(is_data));
    helper.live_assertions().filter(|it| it.strength > Strength::Truthy).any(|it| {
        let names = Vec::from_iter(it.words.names.iter().copied().filter(is_data));
        let compares_two = it.subjects.len() > 1 && names.len() > 1 && it.words.literals.is_empty();
        names.iter().any(|name| arguments.contains(name)) || (compares_two && !arguments.is_empty())
    })
}
