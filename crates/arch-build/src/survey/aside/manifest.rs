//! What the JSON manifest at the root says is shipped.

use std::collections::BTreeSet;

use arm_core::RepoPath;
use camino::Utf8Path;
use serde_json::Value;

use crate::survey::root_text;

/// A `package.json` or `composer.json`. One that is missing or faulty says nothing.
pub(super) struct Manifest {
    pub(super) json: Value,
    /// Each of its values as a path, since any may be one: `dist` for `./dist/*.js`.
    paths: BTreeSet<String>,
}

impl Manifest {
    pub(super) fn at_root(root: &Utf8Path, name: &str) -> Self {
        let json = serde_json::from_str(&root_text(root, name)).unwrap_or_default();
        let mut manifest = Self { json, paths: BTreeSet::new() };
        let mut texts = Vec::from_iter(manifest.exports());
        let mut pending = vec![&manifest.json];
        while let Some(value) = pending.pop() {
            match value {
                Value::String(text) => texts.push(text),
                Value::Array(items) => pending.extend(items),
                Value::Object(fields) => pending.extend(fields.values()),
                _ => {}
            }
        }
        let before_globs = texts.into_iter().filter_map(|text| text.split('*').next());
        let paths = before_globs.map(|it| it.trim_start_matches("./").trim_matches('/').to_owned());
        manifest.paths = paths.collect();
        manifest
    }

    /// The entry points of an npm package: `debug`, if it exports `"./debug"`.
    pub(super) fn exports(&self) -> impl Iterator<Item = &str> {
        let keys = self.json["exports"].as_object().into_iter().flat_map(serde_json::Map::keys);
        keys.filter_map(|key| key.strip_prefix("./"))
    }

    /// Whether it names `file`, or a directory that holds it.
    pub(super) fn names(&self, file: &RepoPath) -> bool {
        file.ancestors().any(|path| !path.is_empty() && self.paths.contains(path))
    }
}
