//! Rust. An edge goes to the file of the last module that a path names.

mod attributes;
mod cargo;
mod modules;
mod outline;
mod resolve;
mod tokens;

use arm_core::RepoPath;
use rayon::prelude::*;

use self::{cargo::Cargo, modules::Modules, outline::Outline};
use crate::{
    Language,
    fault::Flaw,
    frontend::{Frontend, Links, Manifests},
    tree::Tree,
};

pub(crate) struct Rust<'a> {
    cargo: Cargo<'a>,
}

impl<'a> Frontend<'a> for Rust<'a> {
    type Outline = Outline;

    const LANGUAGES: &'static [Language] = &[Language::Rust];

    fn load(tree: &'a Tree<'a>, manifests: &mut Manifests) -> Self {
        Self { cargo: Cargo::load(tree, manifests) }
    }

    fn parse(&self, _: &RepoPath, text: &str, outline: &mut Outline) -> Result<(), Flaw> {
        let (tokens, lexed) = tokens::lex(text);
        let read = outline.read(text, &tokens);
        Ok(lexed.and(read)?)
    }

    fn link(&self, files: &[(&'a RepoPath, Outline)]) -> Vec<Links<'a>> {
        let modules = Modules::new(&self.cargo, files);
        let link = |(file, &(from, _))| resolve::link(&modules, file, Links::new(from));
        files.par_iter().enumerate().map(link).collect()
    }
}
