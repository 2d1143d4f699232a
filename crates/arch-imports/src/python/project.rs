//! What `pyproject.toml`, `setup.cfg` and `setup.py` say about a project.

use std::collections::BTreeMap;

use arm_core::RepoPath;
use ruff_python_ast::{
    Expr,
    visitor::{self, Visitor},
};
use rustc_hash::FxHashMap;
use toml::Value;

use super::{
    imports::{last_name, literal},
    syntax,
};
use crate::{Ecosystem, Package, Problem, fault::Fault, frontend::Manifests, tree::Tree};

#[derive(Default)]
pub(super) struct Project {
    pub(super) directory: RepoPath,
    /// The directories that it puts on the import path, other than its own and `src`.
    pub(super) roots: Vec<RepoPath>,
    /// The distributions that it requires, as [`normalized`] names.
    pub(super) requires: Vec<String>,
    name: Option<String>,
    description: Option<String>,
}

type Reader = fn(&mut Project, &Tree, &RepoPath) -> Result<(), Fault>;

/// Where two of these give a name or a description, the earlier counts.
const READERS: [(&str, Reader); 3] = [
    ("pyproject.toml", Project::read_pyproject),
    ("setup.cfg", Project::read_setup_cfg),
    ("setup.py", Project::read_setup_py),
];

/// The keys under `tool` whose values are directories on the import path.
const ROOT_KEYS: [&str; 7] = [
    "maturin.python-source",
    "pdm.build.package-dir",
    "pytest.ini_options.pythonpath",
    "pytest.pythonpath",
    "setuptools.package-dir.",
    "setuptools.packages.find.where",
    "uv.build-backend.module-root",
];

pub(super) fn load(tree: &Tree, manifests: &mut Manifests) -> Vec<Project> {
    let mut projects = BTreeMap::new();
    let mut named_in = BTreeMap::new();
    for (file_name, read) in READERS {
        for path in tree.named(file_name) {
            let directory = path.parent().unwrap_or_default();
            let project = projects
                .entry(directory.clone())
                .or_insert_with(|| Project { directory: directory.clone(), ..Project::default() });
            // Imports are resolved from the layout too, so they do not hang on a manifest.
            if let Err(fault) = read(project, tree, path) {
                manifests.warnings.push(Problem::new(path, fault));
            }
            if project.name.is_some() {
                named_in.entry(directory).or_insert(path);
            }
        }
    }

    let named = || projects.values().filter_map(|project| Some((project, project.name.as_ref()?)));
    let by_name: FxHashMap<_, _> =
        named().map(|(project, name)| (normalized(name), &project.directory)).collect();
    for (project, name) in named() {
        let requires = project.requires.iter().map(|it| (it.as_str(), by_name.get(it).copied()));
        let (manifest, description) =
            (named_in[&project.directory], project.description.as_deref());
        manifests.packages.push(Package::new(
            Ecosystem::Python,
            manifest,
            name,
            description,
            requires,
        ));
    }
    let local: Vec<_> = by_name.into_keys().collect();
    let mut projects: Vec<_> = projects.into_values().collect();
    for project in &mut projects {
        project.requires.retain(|name| !local.contains(name));
    }
    // Many a module is called `setup.py` that is no manifest.
    projects.retain(|project| {
        let has =
            |name| project.directory.join(name).is_some_and(|it| tree.file(it.as_str()).is_some());
        project.name.is_some() || !has("__init__.py")
    });
    projects
}

/// The name at the start of a requirement, spelled as package indexes compare it.
pub(super) fn normalized(requirement: &str) -> String {
    let name = requirement.trim().chars().map_while(|c| match c {
        '-' | '_' | '.' => Some('-'),
        _ => c.is_ascii_alphanumeric().then(|| c.to_ascii_lowercase()),
    });
    name.collect()
}

impl Project {
    fn set(&mut self, key: &str, value: &str) {
        match key {
            "name" => _ = self.name.get_or_insert_with(|| value.to_owned()),
            "description" => _ = self.description.get_or_insert_with(|| value.to_owned()),
            "install_requires" => {
                self.requires.extend(Some(normalized(value)).filter(|name| !name.is_empty()));
            }
            "where" => self.roots.extend(self.directory.join(value)),
            _ => {}
        }
    }

    fn read_pyproject(&mut self, tree: &Tree, path: &RepoPath) -> Result<(), Fault> {
        let document = Value::Table(tree.read_toml(path)?);
        let at = |keys: &str| keys.split('.').try_fold(&document, |table, key| table.get(key));
        let mut set = |key, value: Option<&Value>| {
            items(value).filter_map(Value::as_str).for_each(|value| self.set(key, value));
        };
        for key in ["name", "description"] {
            set(key, at(&format!("project.{key}")).or_else(|| at(&format!("tool.poetry.{key}"))));
        }
        set("install_requires", at("project.dependencies"));
        for key in ROOT_KEYS {
            set("where", at(&format!("tool.{key}")));
        }
        for package in items(at("tool.poetry.packages")) {
            set("where", package.get("from"));
        }
        for package in
            items(at("tool.hatch.build.targets.wheel.packages")).filter_map(Value::as_str)
        {
            self.set("where", &format!("{package}/.."));
        }
        let poetry = at("tool.poetry.dependencies").and_then(Value::as_table);
        for name in poetry.into_iter().flat_map(|table| table.keys()).filter(|it| *it != "python") {
            self.set("install_requires", name);
        }
        Ok(())
    }

    fn read_setup_cfg(&mut self, tree: &Tree, path: &RepoPath) -> Result<(), Fault> {
        let text = tree.read_text(path)?;
        let (mut section, mut key) = ("", "");
        for line in text.lines().filter(|line| !line.trim_start().starts_with(['#', ';'])) {
            let mut value = line;
            if let Some(header) = line.strip_prefix('[') {
                (section, key) = (header.trim_end().trim_end_matches(']'), "");
            } else if !line.is_empty() && !line.starts_with([' ', '\t']) {
                (key, value) = line.split_once(['=', ':']).unwrap_or_default();
            }
            match (section, key.trim(), value.trim()) {
                (_, _, "") => {}
                ("options", "package_dir", value) => {
                    value.strip_prefix('=').inspect(|root| self.set("where", root.trim()));
                }
                ("metadata" | "options" | "options.packages.find", key, value) => {
                    self.set(key, value)
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn read_setup_py(&mut self, tree: &Tree, path: &RepoPath) -> Result<(), Fault> {
        // It is scanned as source code too, which is when a fault in it is reported.
        let _ = tree.read_text(path).map(|text| syntax::parse(&text, |body| self.visit_body(body)));
        Ok(())
    }
}

/// Takes the literal arguments of a call to `setup`.
impl<'a> Visitor<'a> for Project {
    fn visit_expr(&mut self, expression: &'a Expr) {
        let call = expression.as_call_expr().filter(|call| last_name(&call.func) == Some("setup"));
        let Some(call) = call else { return visitor::walk_expr(self, expression) };
        for keyword in &call.arguments.keywords {
            match (keyword.arg.as_deref().unwrap_or_default(), &keyword.value) {
                ("package_dir", Expr::Dict(packages)) => {
                    let top =
                        packages.iter().find(|it| it.key.as_ref().and_then(literal) == Some(""));
                    top.and_then(|it| literal(&it.value)).inspect(|root| self.set("where", root));
                }
                (key, Expr::List(list)) => {
                    list.iter().filter_map(literal).for_each(|value| self.set(key, value));
                }
                (key, value) => _ = literal(value).inspect(|value| self.set(key, value)),
            }
        }
    }
}

/// The items of an array, or any other value on its own.
fn items(value: Option<&Value>) -> impl Iterator<Item = &Value> {
    value.into_iter().flat_map(|it| it.as_array().map_or(std::slice::from_ref(it), Vec::as_slice))
}
