//! Answers every question that the tools put to git, with no git program.
