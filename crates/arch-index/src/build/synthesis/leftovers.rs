//! The files that no component claims.

use arm_core::RepoPath;
use rustc_hash::FxHashSet;

use super::{
    Brief,
    unit::{Unit, UnitId},
};
use crate::{
    Ignore, Index, Ownership, PathKind, Result,
    build::survey::{Language, Survey, literal_glob},
};

/// Adds the globs for tests, docs and tooling. An earlier index gets only those that it needs, and
/// none that would hide claimed code from the boundary check.
pub(crate) fn set_aside(survey: &Survey<'_>, index: &mut Index, brief: &Brief<'_>) -> Result<()> {
    if !brief.is_rebuild {
        index.ignore = survey.aside.globs();
        return Ok(());
    }
    let ownership = Ownership::new(index)?;
    let is_checked = |file: &&RepoPath| Language::of(file).is_some() && !ownership.is_ignored(file);
    let is_claimed = |file: &&RepoPath| ownership.claims(file).next().is_some();
    let checked: Vec<_> = survey.tracked.iter().filter(is_claimed).filter(is_checked).collect();
    let (mut added, mut harmful) = (Vec::new(), FxHashSet::default());
    for file in unclaimed(survey, &ownership, brief) {
        for glob in survey.aside.globs_for(file) {
            if added.contains(&glob) {
                break;
            }
            if !harmful.contains(&glob) {
                let ignore = Ignore::new(std::slice::from_ref(&glob))?;
                if !checked.iter().any(|file| ignore.matches(file)) {
                    added.push(glob);
                    break;
                }
                harmful.insert(glob);
            }
        }
    }
    index.ignore.extend(added);
    Ok(())
}

/// Ignores the data and assets that lie outside every claim, and the odd script in a language that
/// no component has. Returns the paths of the runtime code that stays unclaimed.
pub(super) fn finish(
    survey: &Survey<'_>,
    index: &mut Index,
    brief: &Brief<'_>,
    units: &[Unit],
    strays: &[UnitId],
) -> Result<Vec<RepoPath>> {
    let main: Vec<_> = survey.main_languages().collect();
    let is_script = |unit: &&Unit| {
        unit.weight * 100 < survey.total_weight()
            && unit.language.is_none_or(|language| !main.contains(&language.name()))
    };
    let (scripts, unplaced): (Vec<_>, Vec<_>) =
        strays.iter().map(|&id| &units[id]).partition(is_script);
    let claims = scripts.iter().flat_map(|unit| &unit.claims);
    index.ignore.extend(
        claims.map(|(kind, path)| literal_glob(path.as_str(), *kind == PathKind::Directory)),
    );

    let ownership = Ownership::new(index)?;
    let data = unclaimed(survey, &ownership, brief).filter(|file| survey.file(file).is_none());
    let claimed_in: FxHashSet<_> = (index.components.iter())
        .flat_map(|component| component.primary().paths())
        .flat_map(RepoPath::ancestors)
        .collect();
    let has_code = |directory: &str| {
        claimed_in.contains(directory)
            || RepoPath::root().join(directory).is_some_and(|it| !survey.below(&it).is_empty())
    };
    let mut globs: Vec<_> = data
        .filter(|file| Language::of(file).is_none())
        .filter_map(|file| {
            let outermost = file.ancestors().take_while(|above| !has_code(above)).last()?;
            Some(literal_glob(outermost, outermost != file.as_str()))
        })
        .collect();
    globs.dedup();
    index.ignore.extend(globs);
    Ok(unplaced.iter().flat_map(|unit| &unit.claims).map(|(_, path)| path.clone()).collect())
}

fn unclaimed<'a>(
    survey: &'a Survey<'_>,
    ownership: &'a Ownership<'_>,
    brief: &'a Brief<'_>,
) -> impl Iterator<Item = &'a RepoPath> {
    survey.tracked.iter().filter(|file| brief.is_in_question(file) && ownership.is_unclaimed(file))
}
