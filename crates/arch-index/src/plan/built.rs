//! The checks on finished work: it landed where the plan said, and nowhere that it ruled out.

use std::collections::BTreeMap;

use arm_core::{CommitId, RepoPath};
use arm_git::fold_case;
use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Exclaves, PlanReport, WorkCounts,
    document::{Document, PlannedComponent, PlannedPath, Status},
};
use crate::{
    Check, PathKind, Project, Result, Violation,
    project::is_in_arch_dir,
    touched::Touch,
    worktree::{Absence, Presence, Worktree},
};

const EXISTS: Check = Check::new("BUILT", 1, "declared path exists");
const SCOPE: Check = Check::new("BUILT", 2, "out-of-scope respected");

const UNCHANGED: Check = Check::new("BUILT", 3, "unchanged component untouched");

/// Files whose only job is to make git keep an empty directory.
const PLACEHOLDERS: [&str; 2] = [".gitkeep", ".keep"];

pub(super) fn check(plan: &Document, exclaves: &Exclaves, project: &Project) -> Result<PlanReport> {
    let start = declared_commit(plan, project)?;
    let touched = start.map(|commit| project.touched_since(&commit)).transpose()?;
    let mut work = Work {
        project,
        worktree: Worktree::open(project)?,
        violations: Vec::new(),
        counts: WorkCounts { changed: touched.as_ref().map(BTreeMap::len), ..Default::default() },
    };
    let grown = touched.as_ref().map(paths_that_gained_a_file);
    for component in &plan.components {
        work.check_component(component, grown.as_ref())?;
    }
    match &touched {
        Some(touched) => {
            work.check_scope(&plan.out_of_scope, touched);
            work.check_statuses(&plan.components, exclaves, touched);
        }
        None => work.violations.push(SCOPE.on_root(
            "cannot compare against declaredAtCommit, so out-of-scope enforcement is UNVERIFIED \
             rather than clean; it must be the id of a commit in this repository",
        )),
    }
    let Work { violations, counts, .. } = work;
    Ok(PlanReport { violations, components: plan.components.len(), work: Some(counts) })
}

/// A name such as `HEAD` moves with the work, so it would show no change. Only an id will do.
fn declared_commit(plan: &Document, project: &Project) -> Result<Option<CommitId>> {
    let id = plan.declared_at_commit.trim().to_ascii_lowercase();
    let Some(git) = project.repository().filter(|_| !id.is_empty()) else { return Ok(None) };
    match git.resolve(&id) {
        Err(arm_git::Error::UnknownRevision(_)) => Ok(None),
        commit => Ok(Some(commit?).filter(|commit| commit.as_str().starts_with(&id))),
    }
}

fn paths_that_gained_a_file(touched: &BTreeMap<RepoPath, Touch>) -> FxHashSet<&str> {
    let new = touched
        .iter()
        .filter(|(file, touch)| touch.is_new() && !PLACEHOLDERS.contains(&file.name()));
    new.flat_map(|(file, _)| file.ancestors()).collect()
}

struct Work<'a> {
    project: &'a Project,
    worktree: Worktree<'a>,
    violations: Vec<Violation>,
    counts: WorkCounts,
}

impl Work<'_> {
    /// `grown` is unknown when the declared commit is.
    fn check_component(
        &mut self,
        component: &PlannedComponent,
        grown: Option<&FxHashSet<&str>>,
    ) -> Result<()> {
        let PlannedComponent { id, status, .. } = component;
        if component.status() == Some(Status::Unchanged) {
            return Ok(());
        }
        let (mut is_whole, mut has_grown) = (true, false);
        for (kind, declared) in component.paths() {
            let Ok(path) = declared.resolve() else { continue };
            has_grown |= grown.is_none_or(|grown| grown.contains(path.as_str()));
            let Some(lack) = self.lack(kind, &path)? else {
                self.counts.built += 1;
                continue;
            };
            is_whole = false;
            self.counts.missing += 1;
            let problem =
                format_args!("'{}' was declared (status={status}) but {lack}", declared.0);
            self.violations.push(EXISTS.on(id, problem));
        }
        if component.status() == Some(Status::New) && is_whole && !has_grown {
            let problem =
                "was declared new, but nothing was added at its paths since the declaration";
            self.violations.push(EXISTS.on(id, problem));
        }
        Ok(())
    }

    /// Why nothing is built at `path`, if that is so.
    fn lack(&self, kind: PathKind, path: &RepoPath) -> Result<Option<String>> {
        Ok(match self.worktree.presence(kind, path)? {
            Presence::Tracked => None,
            Presence::Untracked | Presence::Missing(Absence::Deleted)
                if self.has_files_for_git(path)? =>
            {
                None
            }
            // A path that is itself ignored is meant for generated code.
            Presence::Untracked if self.worktree.is_git_ignored(kind, path)? => None,
            Presence::Untracked => Some("holds only files that git ignores".to_owned()),
            Presence::Missing(Absence::NotFound) => {
                Some("does not exist after the build".to_owned())
            }
            Presence::Missing(absence) => Some(absence.to_string()),
        })
    }

    fn has_files_for_git(&self, path: &RepoPath) -> Result<bool> {
        let Some(index) = self.worktree.tracked() else { return Ok(false) };
        let files = self.project.git()?.files_on_disk(index, &self.project.in_repository(path))?;
        Ok(!files.is_empty())
    }

    /// A changed file counts for the component with the most specific path over it, so new work may
    /// lie inside a component that is otherwise unchanged.
    fn check_statuses(
        &mut self,
        components: &[PlannedComponent],
        exclaves: &Exclaves,
        touched: &BTreeMap<RepoPath, Touch>,
    ) {
        let mut declared: FxHashMap<RepoPath, Vec<&PlannedComponent>> = FxHashMap::default();
        for component in components {
            for path in component.paths().filter_map(|(_, path)| path.resolve().ok()) {
                declared.entry(path).or_default().push(component);
            }
        }
        let is_unchanged = |it: &&PlannedComponent| it.status() == Some(Status::Unchanged);
        let mut changed = FxHashSet::default();
        for (file, touch) in touched.iter().filter(|(file, _)| !is_in_arch_dir(file)) {
            let mut holders = Vec::new();
            for (path, around) in file.ancestors().filter_map(|it| declared.get_key_value(it)) {
                let is_ceded = |it: &RepoPath| path.contains(it) && it.contains(file);
                let mut around = around.clone();
                around
                    .retain(|it| !exclaves.get(&it.id).is_some_and(|all| all.iter().any(is_ceded)));
                holders.extend((!around.is_empty()).then_some(around));
            }
            if let Some(nearest) = holders.first().filter(|it| it.iter().all(is_unchanged)) {
                let state = if touch.is_committed { "" } else { " (uncommitted)" };
                let problem =
                    format_args!("was declared unchanged, but '{file}' was changed{state}");
                self.violations.push(UNCHANGED.on(&nearest[0].id, problem));
            }
            changed.extend(holders.into_iter().flatten().map(|component| &component.id));
        }
        let modified = components.iter().filter(|it| it.status() == Some(Status::Modified));
        let idle = modified.filter(|component| !changed.contains(&component.id));
        self.counts.unmodified = idle.map(|component| component.id.as_str().into()).collect();
    }

    fn check_scope(&mut self, entries: &[PlannedPath], touched: &BTreeMap<RepoPath, Touch>) {
        let mut scope = Scope::default();
        for entry in entries {
            self.add_to_scope(&mut scope, entry);
        }
        for (file, touch) in touched {
            let Some(PlannedPath(entry)) = scope.entry_for(file) else { continue };
            scope.idle.shift_remove(entry.as_str());
            let state = if touch.is_committed { "" } else { " (uncommitted)" };
            self.counts.out_of_scope += 1;
            self.violations.push(SCOPE.on_root(format_args!(
                "'{file}' was changed{state} but falls under declared out-of-scope path '{entry}'"
            )));
        }
        self.counts.unknown_scope_entries = scope.idle.into_iter().map(str::to_owned).collect();
    }

    fn add_to_scope<'p>(&mut self, scope: &mut Scope<'p>, entry: &'p PlannedPath) {
        let (Ok(path), Some(index)) = (entry.resolve(), self.worktree.tracked()) else { return };
        let in_git = self.project.in_repository(&path);
        if index.kind(&in_git).is_none() {
            scope.any_case.insert(fold_case(path.as_str()), entry);
            if let Some(misspelling) = self.worktree.misspelling(&path) {
                let problem = format_args!("outOfScope lists '{}', whose {misspelling}", entry.0);
                self.violations.push(SCOPE.on_root(problem));
            } else if !path.under(self.project.root()).exists() {
                scope.idle.insert(&entry.0);
            }
        }
        // Git reports an edit made through a symlink at the real path.
        let root = self.project.root();
        let real = path.under(root).canonicalize_utf8().ok();
        let real = real.and_then(|real| Some(real.strip_prefix(root).ok()?.as_str().to_owned()));
        scope.exact.extend(real.map(|real| (real, entry)));
        scope.exact.insert(path.as_str().to_owned(), entry);
    }
}

/// The entries of `outOfScope`, by the paths that they cover.
#[derive(Default)]
struct Scope<'a> {
    exact: BTreeMap<String, &'a PlannedPath>,
    /// With their case folded, those that name nothing tracked: what was meant may have been deleted.
    any_case: FxHashMap<String, &'a PlannedPath>,
    /// Those that name nothing, and have covered no change so far.
    idle: IndexSet<&'a str>,
}

impl<'a> Scope<'a> {
    fn entry_for(&self, file: &RepoPath) -> Option<&'a PlannedPath> {
        let covering = file
            .ancestors()
            .find_map(|path| self.exact.get(path).or_else(|| self.any_case.get(&fold_case(path))));
        // A change inside a submodule shows at the submodule, which lies above the entry.
        let inside = || {
            let prefix = format!("{file}/");
            let (path, entry) = self.exact.range(prefix.clone()..).next()?;
            path.starts_with(&prefix).then_some(entry)
        };
        covering.or_else(inside).copied()
    }
}
