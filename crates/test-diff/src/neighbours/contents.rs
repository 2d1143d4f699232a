//! What is kept of another test file once it has been parsed.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    assertion::Strength,
    body::{Context, Effect},
    condition::When,
    helpers,
    marks::Mark,
    outline::{Outline, Role, outline},
    paths,
    suite::Suite,
    syntax,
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
    /// The helpers, fixtures and marks that always skip, as `flaky = pytest.mark.skip` does.
    pub(super) skips: Vec<String>,
}

impl Contents {
    /// A file that is too large, or does not parse, has nothing.
    pub(super) fn of(path: &str, text: &str) -> Self {
        let mut contents = Self::default();
        let language = paths::language(path).filter(|_| text.len() <= LARGEST_FILE_BYTES);
        let Some(language) = language else { return contents };
        let Some(parsed) = syntax::parse(language, path, text) else { return contents };
        let file = outline(language, path, &parsed);
        contents.skips = always_skipping(&file).map(str::to_owned).collect();

        let (asserting, effects) = (FxHashSet::default(), FxHashMap::default());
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

fn always_skipping<'a>(file: &'a Outline<'a>) -> impl Iterator<Item = &'a str> {
    let functions = helpers::effects(file).into_iter();
    let functions = functions.filter(|(_, it)| matches!(it, Some(Effect::Skips(When::Always))));
    let marks = file.constants.variables().filter(|(_, value)| {
        let obstacle = Mark::resolved(value, &file.constants).obstacle(&file.constants);
        obstacle.is_some_and(|it| it.always_skips())
    });
    functions.map(|(name, _)| name).chain(marks.map(|(name, _)| name))
}

/// `same_cart(one, other)` does. `log_in(client)`, which asserts that its own request went well, does not.
fn checks_its_arguments(helper: &Unit<'_>) -> bool {
    let arguments: Vec<_> =
        helper.parameters.iter().filter(|it| !["self", "t"].contains(it)).map(Token::of).collect();
    helper.live_assertions().any(|it| {
        it.strength > Strength::Truthy && it.words.names.iter().any(|name| arguments.contains(name))
    })
}
