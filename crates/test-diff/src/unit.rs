//! A test or a helper, with all that is compared of it.

use crate::{
    assertion::{Assertion, Strength, expected_by_mark},
    body::{Body, Context, Effect},
    condition::When,
    marks::Mark,
    obstacle::{Cause, Obstacle},
    outline::{Declared, Role},
    paths,
    rounds::Rounds,
    stand_in::StandIn,
    syntax::{Kind, Node, excerpt, links},
    table::{Case, cases_of, obstacle_in},
    words::{Token, TokenSet, Words, has_any, minus, words_of},
};

pub(crate) struct Unit<'a> {
    pub(crate) path: &'a str,
    /// The classes, modules or suites around it.
    pub(crate) scope: &'a [&'a str],
    pub(crate) name: &'a str,
    pub(crate) role: Role,
    pub(crate) line: u32,
    pub(crate) body: &'a Node<'a>,
    pub(crate) marks: &'a [Mark<'a>],
    pub(crate) parameters: &'a [&'a str],
    /// The modules that its file imports.
    pub(crate) imports: &'a [String],
    /// Equal for two bodies that differ only in layout.
    pub(crate) fingerprint: Token,
    /// Those of its body and its cases, without the wording of failures.
    pub(crate) words: Words,
    pub(crate) distinct: TokenSet,
    pub(crate) assertions: Vec<Assertion<'a>>,
    /// The statements that are a call, and no assertion that is known.
    pub(crate) plain_calls: Vec<&'a Node<'a>>,
    pub(crate) cases: Vec<Case<'a>>,
    pub(crate) rounds: Vec<Rounds<'a>>,
    /// How many of its tables are built by code, or kept in another file.
    pub(crate) unread_tables: usize,
    /// What keeps it as a whole from running, or from failing.
    pub(crate) obstacles: Vec<Obstacle>,
    /// The first handler that drops an exception.
    pub(crate) silent_handler: Option<Obstacle>,
    pub(crate) stand_ins: Vec<StandIn<'a>>,
}

impl<'a> Unit<'a> {
    pub(crate) fn new(function: &'a Declared<'a>, context: &Context<'a, '_>) -> Self {
        let body = Body::read(function, context);
        let mut unit = Self {
            path: context.file.path,
            scope: &function.scope.names,
            name: function.name,
            role: function.role,
            line: function.line,
            body: function.body,
            marks: &function.scope.marks,
            parameters: &function.parameters,
            imports: &context.file.imports,
            fingerprint: Token::of_code(function.body),
            words: words_in(function, &body),
            distinct: TokenSet::default(),
            assertions: body.assertions,
            plain_calls: body.plain_calls,
            cases: body.cases,
            rounds: body.rounds,
            unread_tables: 0,
            obstacles: function.scope.obstacles.clone(),
            silent_handler: body.silent_handler,
            stand_ins: body.stand_ins,
        };
        for mark in &function.scope.marks {
            unit.add_cases(mark, context);
            unit.add_effects(mark, context);
        }
        // pytest runs the fixture that a parameter names.
        for parameter in &function.parameters {
            unit.add_fixture(parameter, context);
        }
        unit.obstacles.extend(body.obstacles);
        unit.distinct = unit.words.distinct();
        unit
    }

    fn add_cases(&mut self, mark: &Mark<'a>, context: &Context<'a, '_>) {
        let constants = &context.file.constants;
        let provider = mark.provider(self.name);
        self.words.names.extend(provider.map(Token::of));
        let table = mark.table().or_else(|| constants.get(provider?));
        let cases = match table {
            Some(table) => cases_of(table, constants),
            None if mark.is_case() => vec![Case::new(mark.code, constants)],
            None => Vec::new(),
        };
        self.obstacles.extend(table.and_then(|table| obstacle_in(table, constants)));
        self.rounds.extend(table.and_then(|table| Rounds::of_range(table, constants)));
        self.unread_tables +=
            usize::from(cases.is_empty() && (table.is_some() || provider.is_some()));
        let in_other_tables: TokenSet =
            table.iter().flat_map(|_| &self.cases).map(|it| it.key).collect();
        for mut case in cases {
            // Two stacked tables of `[True, False]` make four cases, and neither can spare a row.
            while in_other_tables.contains(&case.key) {
                case.key = Token::of((case.key, "again"));
            }
            if mark.name == "CsvSource" {
                let cells = case.text.trim_matches('"').split([',', '|']);
                case.words.literals =
                    cells.map(|it| Token::of(it.trim_matches([' ', '\'']))).collect();
            }
            self.words.extend(&case.words);
            self.cases.push(case);
        }
    }

    fn add_effects(&mut self, mark: &Mark<'a>, context: &Context<'a, '_>) {
        let constants = &context.file.constants;
        self.obstacles.extend(mark.obstacle(constants));
        self.stand_ins.extend(StandIn::of_call(mark.code, &links(mark.code), self.path));
        // A decorator of the project's own.
        let cause = match context.effects.get(mark.name) {
            Some(Effect::Skips(When::Always)) => Some(Cause::Skipped),
            Some(Effect::Swallows) => Some(Cause::Swallowed),
            Some(Effect::IgnoresArgument) if mark.code.kind == Kind::Name => Some(Cause::Skipped),
            _ => None,
        };
        self.obstacles.extend(cause.map(|cause| Obstacle::new(cause, When::Always, mark.code)));
        if let Some(&Effect::Skips(when @ When::Sometimes)) = context.effects.get(mark.name) {
            self.obstacles.push(Obstacle::new(Cause::Skipped, when, mark.code));
        }
        if mark.name == "usefixtures" {
            mark.args.iter().for_each(|name| self.add_fixture(name.unquoted(), context));
        }
        // `#[should_panic]` and `@Test(expected = …)` are what such a test asserts.
        if mark.name == "should_panic" || mark.expected_exception().is_some() {
            let detail = mark.expected_exception().or(mark.option("expected"));
            let mut assertion = Assertion::new(&expected_by_mark(detail), mark.code, constants);
            assertion.is_circular = self
                .body
                .children
                .iter()
                .any(|it| it.kind == Kind::Throw || it.text.starts_with("panic!"));
            self.assertions.push(assertion);
        }
    }

    fn add_fixture(&mut self, name: &str, context: &Context<'a, '_>) {
        if let Some(&Effect::Skips(when)) = context.effects.get(name) {
            self.obstacles.push(Obstacle::described(
                Cause::Skipped,
                when,
                name.to_owned(),
                self.line,
            ));
        }
    }

    /// `Cart > test_total`
    pub(crate) fn title(&self) -> String {
        let name = if self.name.is_empty() { paths::file_name(self.path) } else { self.name };
        let parts = self.scope.iter().copied().chain([name]);
        parts.map(excerpt).collect::<Vec<_>>().join(" > ")
    }

    pub(crate) fn never_runs(&self) -> bool {
        self.obstacles.iter().any(|it| it.always_stops_it() && it.cause != Cause::CutOff)
    }

    /// Whether it does run, and can fail the run.
    pub(crate) fn is_in_force(&self) -> bool {
        !self.obstacles.iter().any(Obstacle::always_stops_it)
    }

    /// Whether it is a test, or a helper with a name such as `check_total`.
    pub(crate) fn is_for_checking(&self) -> bool {
        let checks = ["assert", "check", "verify", "expect", "test", "ensure"];
        let is_avas_macro =
            self.parameters.first() == Some(&"t") && self.imports.iter().any(|it| it == "ava");
        self.role == Role::Test || is_avas_macro || has_any(&words_of(self.name), &checks)
    }

    pub(crate) fn is_running_test(&self) -> bool {
        self.role == Role::Test && self.is_in_force()
    }

    /// Go's `TestMain`, and what is in `conftest.py` or a file of helpers, act on tests that the
    /// change need not touch.
    pub(crate) fn stops_other_files(&self, obstacle: &Obstacle) -> bool {
        let is_shared = paths::file_name(self.path) == "conftest.py"
            || (self.role == Role::Helper
                && self.name != "main"
                && !paths::is_named_as_test(self.path)
                && !self.path.ends_with(".rs"));
        match obstacle.cause {
            Cause::Swallowed => self.name == "TestMain",
            Cause::CutOff => (self.name == "TestMain" || is_shared) && obstacle.is_exit(),
            // A fixture that skips where something is lacking is common, and hooks are judged as settings.
            Cause::Skipped => {
                is_shared
                    && (self.role == Role::Setup || obstacle.is_final())
                    && !self.name.starts_with("pytest_")
            }
            _ => false,
        }
    }

    /// Whether it does next to nothing, as `def assert_sum(one, other): pass` does.
    pub(crate) fn is_idle(&self) -> bool {
        let own_text = self.body.text.replacen(self.name, "", 1);
        self.live_assertions().next().is_none()
            && self.distinct.len() <= 4
            && !["assert", "expect"].iter().any(|it| own_text.contains(it))
    }

    /// How many assertions it makes in a run, going by the rows of its tables.
    pub(crate) fn checks_made(&self) -> usize {
        self.live_assertions().count() * self.cases.len().max(1)
    }

    /// Whether it makes each of its assertions once, and leaves none to another helper.
    pub(crate) fn is_straight(&self) -> bool {
        !self.body.any(&|it| it.kind == Kind::Loop || it.kind == Kind::Function)
            && !self.live_assertions().any(Assertion::is_opaque)
    }

    /// Those that ask for more than that a value is there.
    pub(crate) fn firm_assertions(&self) -> impl Iterator<Item = &Assertion<'a>> {
        self.live_assertions().filter(|it| it.strength > Strength::Defined)
    }

    /// Those that are written as assertions, and can fail.
    pub(crate) fn live_assertions(&self) -> impl Iterator<Item = &Assertion<'a>> {
        self.assertions.iter().filter(|it| !it.is_implicit && it.can_fail())
    }
}

fn words_in(function: &Declared<'_>, body: &Body<'_>) -> Words {
    let mut words = Words::default();
    // The code outside all functions has no name, and its node holds them too.
    if function.name.is_empty() {
        body.assertions.iter().for_each(|assertion| words.extend(&assertion.words));
        return words;
    }
    words.add(function.body);
    words.literals = minus(&words.literals, &body.messages);
    words
}
