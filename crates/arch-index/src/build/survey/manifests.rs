//! The packages of every ecosystem, including those whose manifests are only skimmed.

use std::collections::BTreeMap;

use arch_imports::ImportGraph;
use arm_core::RepoPath;
use camino::Utf8Path;

/// What a package's manifest says.
#[derive(Debug, Default)]
pub(crate) struct Manifest {
    pub(crate) path: RepoPath,
    pub(crate) name: Option<String>,
    pub(crate) description: Option<String>,
    /// The directories of the packages in the tree that it needs.
    pub(crate) local_dependencies: Vec<RepoPath>,
    /// The names of the others. For a skimmed manifest, every word that could be such a name.
    pub(crate) external_dependencies: Vec<String>,
}

/// One manifest for each directory that has any.
pub(super) fn all(
    root: &Utf8Path,
    tracked: &[RepoPath],
    graph: &ImportGraph,
) -> BTreeMap<RepoPath, Manifest> {
    let mut manifests = BTreeMap::new();
    for package in &graph.packages {
        let manifest = manifests.entry(package.directory.clone()).or_insert_with(|| Manifest {
            path: package.manifest.clone(),
            name: Some(package.name.clone()),
            description: package.description.clone(),
            ..Manifest::default()
        });
        manifest.local_dependencies.extend_from_slice(&package.local_dependencies);
        manifest.external_dependencies.extend_from_slice(&package.external_dependencies);
    }
    for file in tracked.iter().filter(|file| is_skimmed(file)) {
        let manifest = manifests.entry(file.parent().unwrap_or_default()).or_default();
        let text = super::read(root, file).unwrap_or_default();
        if manifest.path.is_root() {
            manifest.path = file.clone();
        }
        let is_named_after_package = matches!(file.extension(), Some("gemspec" | "cabal"));
        let own_name = is_named_after_package.then(|| super::stem(file.name()).to_owned());
        manifest.name = own_name.or(manifest.name.take());
        manifest.description = manifest.description.take().or_else(|| description(&text));
        // A longer line is prose, such as a licence's "express or implied".
        let lines = text.lines().filter(|line| line.split_whitespace().count() <= 6);
        let words =
            lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"-_/".contains(c)));
        manifest.external_dependencies.extend(words.map(str::to_lowercase));
    }
    manifests
}

fn is_skimmed(file: &RepoPath) -> bool {
    const NAMES: &str = "pom.xml build.gradle build.gradle.kts build.sbt composer.json Gemfile \
        mix.exs Package.swift pubspec.yaml";
    NAMES.split(' ').any(|name| name == file.name())
        || matches!(file.extension(), Some("csproj" | "fsproj" | "gemspec" | "cabal"))
}

/// The `description` element of a Maven or MSBuild file, or that key in JSON or YAML.
fn description(text: &str) -> Option<String> {
    text.lines().map(str::trim).find_map(|line| {
        let keys = ["<description>", "<Description>", "\"description\":", "description:"];
        let value = keys.iter().find_map(|key| line.strip_prefix(key))?.split("</").next()?;
        Some(value.trim_matches([' ', '"', ',']).to_owned())
    })
}
