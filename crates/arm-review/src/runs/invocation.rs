//! A shell line with how it was run, and what the shell makes of it.

use activity_index::{Entry, EntryRef};
use arm_shell::{Context, Judgement, Keywords, Line, Ran, Unreadable};

/// All of an entry that decides what its exit status means.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Invocation {
    command: String,
    is_cut: bool,
    pipefail: bool,
    cwd: Option<String>,
    root: Option<String>,
}

/// What an exit status of an [`Invocation`] shows. Each objection is the rest of a sentence.
#[derive(Debug, Default)]
pub(super) struct Reading {
    pub(super) mask: Option<String>,
    pub(super) other_content: Option<String>,
    /// Equal for lines that do the same work. `None` if there is an objection.
    pub(super) form: Option<String>,
    pub(super) keywords: Keywords,
    /// Whether `activity-index run` logged the work by itself.
    pub(super) is_recorded: bool,
}

impl Invocation {
    pub(super) fn of(entry: &Entry) -> Self {
        Self {
            command: entry.command.clone(),
            is_cut: entry.command_cut,
            pipefail: entry.pipefail,
            cwd: entry.cwd.clone(),
            root: entry.root.clone(),
        }
    }

    pub(super) fn of_borrowed(entry: &EntryRef<'_>) -> Self {
        Self {
            command: entry.command().to_owned(),
            is_cut: entry.command_cut(),
            pipefail: entry.pipefail(),
            cwd: entry.cwd().map(str::to_owned),
            root: entry.root().map(str::to_owned),
        }
    }

    /// A command of the contract, as it is meant to be run in a worktree that is spelt `root`.
    pub(super) fn at_root(command: &str, root: Option<String>) -> Self {
        Self { command: command.to_owned(), pipefail: true, root, ..Self::default() }
    }

    pub(super) fn read(&self) -> Reading {
        let reading = self.judge(|judgement| {
            let mask = judgement.mask().map(|why| format!("has a masked exit code: {why}"));
            let other_content =
                judgement.other_content().map(|why| format!("ran on other content: {why}"));
            let form = (mask.is_none() && other_content.is_none()).then(|| judgement.normal_form());
            let (keywords, is_recorded) = (judgement.keywords(), judgement.is_recorded());
            Reading { mask, other_content, form, keywords, is_recorded }
        });
        reading.unwrap_or_else(|why| Reading {
            mask: Some(format!("cannot be judged sound: {why}")),
            ..Reading::default()
        })
    }

    /// Whether an exit status of 0 shows that `wanted` passed.
    pub(super) fn ran(&self, wanted: &str) -> Ran {
        let ran =
            Line::parse(wanted).and_then(|wanted| self.judge(|judgement| judgement.ran(&wanted)));
        ran.unwrap_or(Ran::No)
    }

    fn judge<T>(&self, ask: impl FnOnce(Judgement<'_>) -> T) -> Result<T, Unreadable> {
        if self.is_cut || may_have_been_cut_unmarked(&self.command) {
            return Err(Unreadable::Opaque("was cut short in the log"));
        }
        let cwd = self.cwd.as_deref().unwrap_or_default();
        let context = Context { pipefail: self.pipefail, cwd, root: self.root.as_deref() };
        Ok(ask(Line::parse(&self.command)?.judge(context)?))
    }
}

/// The Go tool cuts a command at 4,096 bytes, back to the start of a character, and leaves no mark.
fn may_have_been_cut_unmarked(command: &str) -> bool {
    (4093..=4096).contains(&command.len())
}
