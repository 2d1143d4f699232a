//! What an exit status of 0 proves.

use std::collections::BTreeSet;

use crate::{
    Command, Keywords, Line, Unreadable,
    command::assignment,
    directory::{self, Place},
    flow::{self, Trace},
    programs::{self, Invocation, Role},
    syntax::CommandId,
};

/// How and where a line was run.
#[derive(Debug, Clone, Copy, Default)]
pub struct Context<'a> {
    /// Whether its shell started with `pipefail` set.
    pub pipefail: bool,
    /// Where it started, relative to the worktree's root.
    pub cwd: &'a str,
    /// The worktree's root, from [`Line::spelling_of_root`]. Without it, work that is reached by
    /// an absolute path counts as done elsewhere.
    pub root: Option<&'a str>,
}

/// Why exit 0 does not show that the work passed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Mask {
    /// The status of this command is lost, as in `cargo test | tail`.
    #[error("the line exits 0 even if `{0}` fails")]
    Failure(String),
    /// This command need not run, as in `true || cargo test`.
    #[error("the line can exit 0 without running `{0}`")]
    Skip(String),
}

/// Why the work did not run on the content that the worktree had when the line ended.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum OtherContent {
    /// The line leaves the worktree first.
    #[error("`{command}` works in `{directory}`, which is not known to be in this worktree")]
    Elsewhere {
        /// The work.
        command: String,
        /// Where it is done.
        directory: String,
    },
    /// The line edits the worktree afterwards.
    #[error("`{change}` changes the worktree after `{command}`")]
    ChangedAfter {
        /// The work.
        command: String,
        /// The edit.
        change: String,
    },
}

/// Whether exit 0 shows that a given command passed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ran {
    /// It does.
    Yes,
    /// It passed in this directory below the root, where it may cover only part of the project.
    InSubdirectory(String),
    /// It did not run, ran with arguments that may leave something out, or its status is lost.
    No,
}

/// What it proves that a [`Line`] exited 0.
///
/// The line's *work* is its test runs and other programs, as opposed to `cd`, `echo`, `git` or an
/// `npm install` that leads up to them. In a line with no such program, those are the work.
#[derive(Debug)]
pub struct Judgement<'a> {
    line: &'a Line,
    trace: Trace,
    root: Option<String>,
}

impl<'a> Judgement<'a> {
    pub(crate) fn new(line: &'a Line, context: Context<'_>) -> Result<Self, Unreadable> {
        Ok(Self { line, trace: flow::trace(line, context)?, root: context.root.map(str::to_owned) })
    }

    /// Why the status does not depend on the work, if it does not.
    pub fn mask(&self) -> Option<Mask> {
        let facts = self.trace.on_success.as_ref();
        if let Some(&id) = facts.and_then(|facts| facts.failed.first()) {
            return Some(Mask::Failure(self.text(id)));
        }
        let (first, _) = self.work().next().filter(|_| self.trace.work != Role::Inert)?;
        (!facts.is_some_and(|facts| facts.has_worked)).then(|| Mask::Skip(self.text(first)))
    }

    /// Why the work ran on other content than the line left behind, if it visibly did.
    pub fn other_content(&self) -> Option<OtherContent> {
        if let Some((id, place)) = &self.trace.elsewhere {
            let directory = place.as_str().to_owned();
            return Some(OtherContent::Elsewhere { command: self.text(*id), directory });
        }
        let (&id, &change) = self.trace.on_success.as_ref()?.outdated.first_key_value()?;
        Some(OtherContent::ChangedAfter { command: self.text(id), change: self.text(change) })
    }

    /// Whether the line ran all the work of `wanted`, and all else that must pass for `wanted` to
    /// pass, with each status counting.
    ///
    /// Wrappers, redirections and flags that only change the output or ask for more make no
    /// difference. Any other argument does.
    pub fn ran(&self, wanted: &Line) -> Ran {
        let context = Context { pipefail: true, cwd: "", root: self.root.as_deref() };
        let Ok(wanted) = wanted.judge(context) else { return Ran::No };
        let (have, need) = (self.settings(), wanted.settings());
        if !have.is_superset(&need) || have.difference(&need).any(|s| programs::narrows_work(s)) {
            return Ran::No;
        }
        let mut verdict = Ran::No;
        for (id, _) in wanted.essential() {
            let place = wanted.trace.places.get(&id).cloned().unwrap_or(Place::ROOT);
            verdict = match (self.ran_command(&wanted.invocation(id), &place), verdict) {
                (Ran::No, _) => return Ran::No,
                (_, partial @ Ran::InSubdirectory(_)) | (partial, _) => partial,
            };
        }
        verdict
    }

    /// Whether all the work ran under `activity-index run`, and so has entries of its own.
    pub fn is_recorded(&self) -> bool {
        self.work().all(|(_, command)| command.is_recorded)
    }

    /// A key that two lines share if they do the same work in the same place, whatever they do
    /// with its output and status.
    pub fn normal_form(&self) -> String {
        let work = self.work().map(|(id, _)| {
            let place = self.trace.places.get(&id).map_or("", Place::as_str);
            format!("{place:?}{}", self.invocation(id))
        });
        format!("{:?}{}", self.settings(), work.collect::<String>())
    }

    /// What a line must mention to have this one's [normal form](Self::normal_form), or to have
    /// [run](Self::ran) this one.
    pub fn keywords(&self) -> Keywords {
        Keywords::of(self.work().flat_map(|(id, _)| self.invocation(id).into_words()))
    }

    fn ran_command(&self, wanted: &Invocation, wanted_place: &Place) -> Ran {
        let Some(facts) = &self.trace.on_success else { return Ran::No };
        let places = facts
            .passed
            .difference(&facts.failed)
            .filter(|id| !facts.outdated.contains_key(id))
            .filter(|&&id| self.invocation(id).covers(wanted))
            .filter_map(|id| self.trace.places.get(id));
        let mut verdict = Ran::No;
        for place in places {
            if place == wanted_place {
                return Ran::Yes;
            }
            if *wanted_place == Place::ROOT && place.is_inside() {
                verdict = Ran::InSubdirectory(place.as_str().to_owned());
            }
        }
        verdict
    }

    /// Command `id`, with absolute paths below its own directory spelt from there.
    fn invocation(&self, id: CommandId) -> Invocation {
        let command = &self.line.commands[id];
        let (Some(root), Some(Place::Inside(here))) = (&self.root, self.trace.places.get(&id))
        else {
            return Invocation::of(command);
        };
        let base = directory::normalize(&format!("{root}/{here}"));
        let words = command.words.iter().map(|word| directory::seen_from(&base, word)).collect();
        Invocation::of(&Command { words, ..command.clone() })
    }

    fn commands(&self) -> impl Iterator<Item = (CommandId, &'a Command)> {
        self.line.commands.iter().enumerate().filter(|(_, command)| !command.words.is_empty())
    }

    fn work(&self) -> impl Iterator<Item = (CommandId, &'a Command)> {
        self.commands().filter(|(_, command)| command.role.rank() == self.trace.work)
    }

    /// The work, what prepares it, and whatever else decides the status, as `diff` does in
    /// `./generate | diff - expected`.
    fn essential(&self) -> impl Iterator<Item = (CommandId, &'a Command)> {
        let least = self.trace.work.min(Role::Preparation);
        let must_pass =
            |id| self.trace.on_success.as_ref().is_some_and(|it| it.passed.contains(&id));
        self.commands().filter(move |&(id, command)| {
            command.role >= least || (command.role != Role::Inert && must_pass(id))
        })
    }

    /// The variables that the line passes to programs.
    fn settings(&self) -> BTreeSet<&'a str> {
        let settings = self.commands().flat_map(|(_, command)| match command.program() {
            "export" => command.args(),
            _ => &command.assignments,
        });
        let settings = settings.map(String::as_str);
        settings.filter(|word| assignment(word).is_some() && !programs::is_cosmetic(word)).collect()
    }

    fn text(&self, id: CommandId) -> String {
        self.line.commands[id].to_string()
    }
}
