//! Ids, titles and purposes, as far as possible in the repository's own words.

mod comments;
mod description;
mod notes;
pub(super) mod prose;
mod purpose;
pub(super) mod rationale;
mod spelling;
mod title;

use self::notes::Notes;
pub(super) use self::purpose::Ties;
use super::survey::Survey;

/// Finds the words for groups of units. A group's anchor comes first.
pub(super) struct Wording<'a> {
    survey: &'a Survey<'a>,
    notes: std::cell::OnceCell<Notes>,
}

impl<'a> Wording<'a> {
    pub(super) fn new(survey: &'a Survey<'a>) -> Self {
        Self { survey, notes: std::cell::OnceCell::new() }
    }

    fn notes(&self) -> &Notes {
        self.notes.get_or_init(|| Notes::read(self.survey))
    }
}
