//! The options in `tsconfig.json` and `jsconfig.json` that steer resolution.

use std::sync::Arc;

use arm_core::RepoPath;
use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::{
    exports::{self, leaves},
    npm::{Npm, Origin, split_specifier},
};
use crate::{
    Problem,
    fault::Fault,
    frontend::Manifests,
    tree::{Tree, directory_of},
};

/// The longest chain of `extends` that is followed.
const MAX_EXTENDS: usize = 32;

/// Stands for the directory of the config that is in force, whichever one it is written in.
const CONFIG_DIR: &str = "${configDir}";

/// By directory: its own config, then those that it refers to in the same directory, which is how
/// one project is commonly split into `tsconfig.app.json` and others.
pub(super) struct TsConfigs<'a>(FxHashMap<&'a str, Vec<TsConfig>>);

#[derive(Clone, Default)]
pub(super) struct TsConfig {
    directory: RepoPath,
    /// Each option is kept with the directory of the config that sets it.
    base_url: Option<(RepoPath, String)>,
    paths: Option<(RepoPath, Arc<Map<String, Value>>)>,
    root_dirs: Option<(RepoPath, Vec<String>)>,
}

impl TsConfig {
    fn locate(&self, base: &RepoPath, path: &str) -> Option<RepoPath> {
        path.strip_prefix(CONFIG_DIR).map_or_else(|| base.join(path), |it| self.directory.join(it))
    }

    pub(super) fn base_url(&self) -> Option<RepoPath> {
        self.base_url.as_ref().and_then(|(base, path)| self.locate(base, path))
    }

    /// Where `paths` sends `specifier`, best first. `None` if no key matches.
    pub(super) fn aliases(&self, specifier: &str) -> Option<Vec<RepoPath>> {
        let (declared_in, paths) = self.paths.as_ref()?;
        let targets = exports::targets(paths, specifier)?;
        let base = self.base_url().unwrap_or_else(|| declared_in.clone());
        Some(targets.iter().filter_map(|target| self.locate(&base, target)).collect())
    }

    /// Whether a key other than the catch-all `*` matches.
    pub(super) fn has_alias(&self, specifier: &str) -> bool {
        let mut keys = self.paths.iter().flat_map(|(_, paths)| paths.keys());
        keys.any(|key| match key.split_once('*') {
            Some((prefix, _)) => !prefix.is_empty() && specifier.starts_with(prefix),
            None => key == specifier,
        })
    }

    /// The directories that `rootDirs` merges with `directory`.
    pub(super) fn counterparts(&self, directory: &RepoPath) -> Vec<RepoPath> {
        let Some((base, roots)) = &self.root_dirs else { return Vec::new() };
        let roots = || roots.iter().filter_map(|root| self.locate(base, root));
        let below = roots().filter_map(|root| directory.relative_to(&root));
        let Some(below) = below.min_by_key(|it| it.as_str().len()) else { return Vec::new() };
        roots().filter_map(|root| root.join(below.as_str())).collect()
    }
}

impl<'a> TsConfigs<'a> {
    pub(super) fn load(tree: &'a Tree<'a>, npm: &Npm<'a>, manifests: &mut Manifests) -> Self {
        let mut loader = Loader { tree, npm, loaded: FxHashMap::default(), warnings: Vec::new() };
        let mut configs = FxHashMap::default();
        for path in tree.named("tsconfig.json").chain(tree.named("jsconfig.json")) {
            if !configs.contains_key(directory_of(path)) {
                let group = manifests.accept(path, loader.group(path));
                configs.insert(directory_of(path), group.unwrap_or_default());
            }
        }
        manifests.warnings.append(&mut loader.warnings);
        Self(configs)
    }

    pub(super) fn nearest(&self, file: &RepoPath) -> &[TsConfig] {
        file.ancestors().find_map(|directory| self.0.get(directory)).map_or(&[], Vec::as_slice)
    }
}

struct Loader<'n, 'a> {
    tree: &'a Tree<'a>,
    npm: &'n Npm<'a>,
    loaded: FxHashMap<&'a RepoPath, TsConfig>,
    warnings: Vec<Problem>,
}

impl<'a> Loader<'_, 'a> {
    fn group(&mut self, path: &'a RepoPath) -> Result<Vec<TsConfig>, Fault> {
        let json = self.tree.read_json(path)?;
        let mut group = vec![self.interpret(path, &json, 0)?];
        for reference in json["references"].as_array().into_iter().flatten() {
            let file = reference["path"].as_str().and_then(|it| self.file(&path.parent()?, it));
            if let Some(file) = file.filter(|file| directory_of(file) == directory_of(path)) {
                group.push(self.other(file, 0)?);
            }
        }
        Ok(group)
    }

    fn other(&mut self, path: &'a RepoPath, depth: usize) -> Result<TsConfig, Fault> {
        if let Some(config) = self.loaded.get(path) {
            return Ok(config.clone());
        }
        let named = |fault| Fault::Malformed(format!("{path}: {fault}"));
        let config = self.interpret(path, &self.tree.read_json(path).map_err(named)?, depth)?;
        self.loaded.insert(path, config.clone());
        Ok(config)
    }

    fn interpret(
        &mut self,
        path: &RepoPath,
        json: &Value,
        depth: usize,
    ) -> Result<TsConfig, Fault> {
        if depth == MAX_EXTENDS {
            return Err(Fault::Malformed("its `extends` goes round in a circle".to_owned()));
        }
        let directory = path.parent().unwrap_or_default();
        let options = &json["compilerOptions"];
        let owned = |list| leaves(list).into_iter().map(str::to_owned).collect();
        let mut config = TsConfig {
            base_url: options["baseUrl"].as_str().map(|it| (directory.clone(), it.to_owned())),
            paths: options["paths"].as_object().map(|it| (directory.clone(), Arc::new(it.clone()))),
            root_dirs: options.get("rootDirs").map(|it| (directory.clone(), owned(it))),
            directory,
        };
        for specifier in leaves(&json["extends"]).into_iter().rev() {
            let Some(file) = self.extended(path, specifier) else {
                let reason = format!("it extends {specifier}, which is not in the tree");
                self.warnings.push(Problem::new(path, reason));
                continue;
            };
            let base = self.other(file, depth + 1)?;
            config.base_url = config.base_url.or(base.base_url);
            config.paths = config.paths.or(base.paths);
            config.root_dirs = config.root_dirs.or(base.root_dirs);
        }
        Ok(config)
    }

    fn extended(&self, from: &RepoPath, specifier: &str) -> Option<&'a RepoPath> {
        if specifier.starts_with('.') {
            return self.file(&from.parent()?, specifier);
        }
        let (name, subpath) = split_specifier(specifier);
        let Origin::Local(package) = self.npm.origin(from, name) else { return None };
        let exported = package.json["exports"].as_object();
        let exported = exported.and_then(|map| exports::targets(map, &format!("./{subpath}")));
        let mut paths = exported.iter().flatten().map(String::as_str).chain([subpath]);
        paths.find_map(|path| self.file(&package.directory, path))
    }

    fn file(&self, directory: &RepoPath, relative: &str) -> Option<&'a RepoPath> {
        let mut endings = ["", ".json", "/tsconfig.json"].into_iter();
        endings.find_map(|it| self.tree.file(directory.join(&format!("{relative}{it}"))?.as_str()))
    }
}
