//! The packages of every ecosystem, including those whose manifests are only skimmed.

use std::collections::{BTreeMap, BTreeSet};

use arch_imports::ImportGraph;
use arm_core::RepoPath;
use camino::Utf8Path;

use crate::build::words;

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
    let skimmed: Vec<_> = tracked.iter().filter(|file| is_skimmed(file)).collect();
    let mut by_name = BTreeMap::<_, BTreeSet<_>>::new();
    for directory in skimmed.iter().filter_map(|file| file.parent()).filter(|it| !it.is_root()) {
        by_name.entry(words::fold(directory.name())).or_default().insert(directory);
    }
    for file in skimmed {
        let manifest = manifests.entry(file.parent().unwrap_or_default()).or_default();
        let text = super::read(root, file).unwrap_or_default();
        if manifest.path.is_root() {
            manifest.path = file.clone();
        }
        let is_named_after_package = matches!(file.extension(), Some("gemspec" | "cabal"));
        let own_name = is_named_after_package.then(|| super::stem(file.name()).to_owned());
        manifest.name = own_name.or(manifest.name.take());
        manifest.description = manifest.description.take().or_else(|| description(&text));
        let used = projects_used(&text).filter_map(|name| by_name.get(&words::fold(name)));
        manifest.local_dependencies.extend(used.filter(|it| it.len() == 1).flatten().cloned());
        // A longer line is prose, such as a licence's "express or implied".
        let lines = text.lines().filter(|line| line.split_whitespace().count() <= 6);
        let words =
            lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"-_/".contains(c)));
        manifest.external_dependencies.extend(words.map(str::to_lowercase));
    }
    manifests
}

/// The names of the projects in the same build that a Gradle or MSBuild file needs, tests apart.
fn projects_used(text: &str) -> impl Iterator<Item = &str> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut test_indent = None;
    text.lines().filter(|line| !line.trim().is_empty()).filter_map(move |line| {
        test_indent = test_indent.filter(|&outer| indent(line) > outer);
        let (before, name) = match project_named(line) {
            Some((before, name)) => (before, Some(name)),
            None => (line, None),
        };
        let is_test = words::split(before).iter().any(|word| word == "test");
        test_indent = test_indent.or(is_test.then(|| indent(line)));
        name.filter(|_| test_indent.is_none() && !before.contains("//") && !before.contains("<!--"))
    })
}

/// The text before a reference to a project, and the project's name.
fn project_named(line: &str) -> Option<(&str, &str)> {
    if let Some((before, rest)) = line.split_once("<ProjectReference ") {
        return Some((before, rest.split('"').nth(1)?.rsplit(['/', '\\']).nth(1)?));
    }
    let openings = ["(project(", " project(", "(projects.", " projects."];
    let (before, rest) = openings.iter().find_map(|opening| line.split_once(opening))?;
    let name = rest.split([')', ',']).next()?.rsplit([':', '.']).next()?;
    (!before.trim().is_empty()).then_some((before, name))
}

/// Whether `manifest` is that of an npm package that others import, and that installs no program.
pub(super) fn is_npm_library(root: &Utf8Path, manifest: &RepoPath) -> bool {
    let text = (manifest.name() == "package.json").then(|| super::read(root, manifest)).flatten();
    text.and_then(|text| serde_json::from_str::<serde_json::Value>(&text).ok()).is_some_and(
        |json| {
            let has = |pointer| json.pointer(pointer).is_some();
            let runs_bin = ["/main", "/scripts/start", "/directories/bin"].iter().any(|pointer| {
                json.pointer(pointer).is_some_and(|it| it.to_string().contains("bin"))
            });
            (has("/main") || has("/exports")) && !has("/bin") && !runs_bin
        },
    )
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_projects_that_the_code_needs_count() {
        let text = r#"
            api(project(":libs:store"))
            implementation projects.mailRelay
            testImplementation(project(":fakes"))
            // api(project(":old"))
            jvmTest {
                implementation(projects.harness)
            }
            project(":configured") {}
            <ProjectReference Include="..\Shop.Core\Shop.Core.csproj" />"#;
        let names: Vec<_> = projects_used(text).map(words::fold).collect();
        assert_eq!(names, ["store", "mailrelay", "shopcore"]);
    }
}
