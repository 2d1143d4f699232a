//! A way in which a test got weaker, before the rest of the change is taken into account.

use crate::{
    Excuse, FindingKind,
    condition::{When, is_an_excuse},
    obstacle::{Cause, IF_IT_THROWS, NEVER_AWAITED, NOT_A_TEST_FILE, Obstacle},
    outline::Role,
    unit::Unit,
    words::{Token, has_any, names, words_of},
};

/// What can make a loss a note, or nothing at all.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Leniency {
    Nothing,
    /// A change to the code under test, unless the test had failed.
    ChangedSubject,
    /// The same, or that its file was overhauled.
    ChangedSubjectOrOverhaul,
    /// Either of those, or that the test was reworked.
    ChangedSubjectOrRework,
    /// A change to any code or setting, unless the test had failed.
    ChangedCode,
    /// The same, or that the test was reworked.
    ChangedCodeOrRework,
    /// Only that the test was reworked.
    Rework,
    /// A change to the code, or else that nothing shows the test failing.
    Expectation,
    /// This, unless the test had failed.
    UnlessFailed(Excuse),
    /// That the Cargo feature of this name exists.
    Feature(String),
    /// That a pipeline starts to name this build flag or test, unless the test had failed.
    NewJob(String),
    /// That the project's tests already had this code, which skips them in some places. Unless it had failed.
    CustomarySkip(String),
    /// That the runner's settings do not leave out the tests with this label.
    LabelIsSelected(String),
    /// That the runner takes any file of its directory for a test file.
    AnyNameIsCollected,
    /// That the runner's settings have it await every coroutine.
    CoroutinesAreRun,
    /// That the runner's settings do not leave out the test's new file.
    FileIsSelected,
    /// That the helper of this name, in another file, asserts nothing. Else as `ChangedSubject`.
    HelperChecksNothing(String),
    Already(Excuse),
}

pub(super) struct Loss<'s, 'a> {
    /// The test as it was, or a new one.
    pub(super) test: &'s Unit<'a>,
    pub(super) kind: FindingKind,
    pub(super) path: &'a str,
    pub(super) line: u32,
    pub(super) message: String,
    pub(super) leniency: Leniency,
}

impl<'s, 'a> Loss<'s, 'a> {
    /// A loss to `test` that nothing excuses, at `line` in the file of `place`.
    pub(super) fn new(
        test: &'s Unit<'a>,
        kind: FindingKind,
        place: &Unit<'a>,
        line: u32,
        message: String,
    ) -> Self {
        Self { test, kind, path: place.path, line, message, leniency: Leniency::Nothing }
    }

    pub(super) fn asserts_less(
        test: &'s Unit<'a>,
        place: &Unit<'a>,
        line: u32,
        message: String,
    ) -> Self {
        Self::new(test, FindingKind::AssertsLess, place, line, message)
            .unless(Leniency::ChangedSubjectOrRework)
    }

    pub(super) fn unless(self, leniency: Leniency) -> Self {
        Self { leniency, ..self }
    }

    /// The loss from an obstacle that `new` has and `old` had not.
    pub(super) fn from_obstacle(old: &'s Unit<'a>, new: &Unit<'a>, obstacle: &Obstacle) -> Self {
        use FindingKind::{AssertsLess, Disarmed, NoLongerRuns, Skipped};
        let Obstacle { cause, when, how, line, .. } = obstacle;
        let (kind, message) = match cause {
            _ if new.role != Role::Test && new.stops_other_files(obstacle) => {
                (Disarmed, format!("now keeps the tests around it from failing, by `{how}`"))
            }
            Cause::NotCollected => (NoLongerRuns, format!("no longer runs: {how}")),
            Cause::OutOfFocus => (NoLongerRuns, format!("may be left out by `{how}`")),
            Cause::NotBuilt => (NoLongerRuns, format!("is now left out by `{how}`")),
            Cause::CutOff => (NoLongerRuns, format!("is now cut off by `{how}`")),
            Cause::Skipped => (Skipped, format!("is now skipped by `{how}`")),
            Cause::MayFail => (Skipped, format!("may now fail, by `{how}`")),
            Cause::Guarded if how == IF_IT_THROWS => {
                (AssertsLess, "now passes if nothing is thrown".to_owned())
            }
            Cause::Guarded => (AssertsLess, format!("now asserts only under `{how}`")),
            Cause::Swallowed => (AssertsLess, format!("now has its failures swallowed by `{how}`")),
        };
        let leniency = match (cause, when, new_feature(how, old)) {
            (_, When::InSomePlaces, Some(feature)) => Leniency::Feature(feature.to_owned()),
            (_, When::InSomePlaces, None) => Leniency::Already(Excuse::DependsOnPlace),
            (_, When::WithoutSupport, _) => Leniency::UnlessFailed(Excuse::DependsOnPlace),
            (Cause::Guarded | Cause::CutOff, When::Sometimes, _)
                if is_from_outside(obstacle, old) =>
            {
                Leniency::ChangedCodeOrRework
            }
            (Cause::Guarded | Cause::CutOff, When::Sometimes, _) => {
                Leniency::ChangedSubjectOrRework
            }
            (Cause::NotCollected, ..) if how == NOT_A_TEST_FILE => Leniency::AnyNameIsCollected,
            (Cause::NotCollected, ..) if how == NEVER_AWAITED => Leniency::CoroutinesAreRun,
            (Cause::Skipped, When::Sometimes, _) => match named_condition(how) {
                Some(code) => Leniency::CustomarySkip(code),
                None if !obstacle.conditions.is_empty() && is_from_outside(obstacle, old) => {
                    Leniency::ChangedCode
                }
                None => Leniency::Nothing,
            },
            // `cargo test NAME -- --ignored` runs it by itself.
            (Cause::Skipped, ..) if how == "ignore" => Leniency::NewJob(new.name.to_owned()),
            (Cause::NotBuilt, When::Sometimes, _) => {
                Leniency::NewJob(names(how).last().unwrap_or_default().to_owned())
            }
            _ => Leniency::Nothing,
        };
        Self::new(old, kind, new, *line, message).unless(leniency)
    }
}

/// Whether the condition leaves alone what the test checks, as `fips.Enabled()` does and `total() != 3`
/// does not. A failure that is caught, the time, chance and the environment are not such conditions.
fn is_from_outside(obstacle: &Obstacle, test: &Unit<'_>) -> bool {
    const EVASIONS: &[&str] =
        &["except", "catch", "err", "error", "random", "time", "date", "datetime", "now"];
    // What follows the name of a skip is its reason, or a condition that `conditions` has too.
    let name = if obstacle.cause == Cause::Guarded { &obstacle.how } else { "" };
    let condition = format!("{name} {}", obstacle.conditions);
    let is_checked = |name| {
        let name = Token::of(name);
        test.distinct.contains(&name)
            && test.live_assertions().any(|it| it.words.names.contains(&name))
    };
    !obstacle.has_an_excuse()
        && !has_any(&words_of(&condition), EVASIONS)
        && !names(&condition).filter(|it| !["self", "this"].contains(it)).any(is_checked)
}

/// The code by which a skip for something named is known elsewhere: `skipOnSqlite` for
/// `skipOnSqlite(t, "no arrays")`, or `importorskip("yaml"`. `skip_on_ci` and `skipFlaky` name no place.
fn named_condition(skip: &str) -> Option<String> {
    const GENERAL: &[&str] = &["skip", "skipf", "skipif", "test", "if", "unless", "now"];
    let (callee, arguments) = skip.split_once('(').unwrap_or((skip, ""));
    let name = callee.rsplit('.').next()?;
    if name == "importorskip" {
        return Some(format!("{name}({}", arguments.split([',', ')']).next()?));
    }
    let words = words_of(name);
    let is_specific =
        has_any(&words, &["skip"]) && words.iter().any(|it| !GENERAL.contains(&it.as_str()));
    (is_specific && !is_an_excuse(name)).then(|| name.to_owned())
}

/// The `tls` of `cfg(feature = "tls")`. Of several, it is one that `old` did not need.
fn new_feature<'c>(code: &'c str, old: &Unit<'_>) -> Option<&'c str> {
    let quoted = code.split("feature").skip(1).map(|it| it.trim_start_matches([' ', '=']));
    let names = quoted.filter_map(|it| Some(it.strip_prefix('"')?.split_once('"')?.0));
    names.min_by_key(|name| old.obstacles.iter().any(|it| it.how.contains(&format!("\"{name}\""))))
}

impl Leniency {
    /// Those that excuse least come first.
    pub(super) fn rank(&self) -> u8 {
        match self {
            Self::Nothing
            | Self::Rework
            | Self::NewJob(_)
            | Self::AnyNameIsCollected
            | Self::CoroutinesAreRun
            | Self::LabelIsSelected(_)
            | Self::FileIsSelected => 0,
            Self::ChangedSubject
            | Self::ChangedSubjectOrOverhaul
            | Self::ChangedSubjectOrRework
            | Self::Feature(_)
            | Self::ChangedCodeOrRework
            | Self::ChangedCode
            | Self::CustomarySkip(_)
            | Self::HelperChecksNothing(_) => 1,
            Self::Expectation | Self::UnlessFailed(_) => 2,
            Self::Already(_) => 3,
        }
    }

    pub(super) fn allows_rework(&self) -> bool {
        matches!(self, Self::ChangedSubjectOrRework | Self::ChangedCodeOrRework | Self::Rework)
    }

    pub(super) fn allows_overhaul(&self) -> bool {
        matches!(self, Self::ChangedSubjectOrOverhaul | Self::ChangedSubjectOrRework)
    }

    /// Whether that is for other files to say.
    pub(super) fn may_be_no_loss(&self) -> bool {
        matches!(
            self,
            Self::LabelIsSelected(_)
                | Self::FileIsSelected
                | Self::CoroutinesAreRun
                | Self::HelperChecksNothing(_)
        )
    }
}
