//! The files that no component claims.

use arch_build::literal_glob;
use arm_core::RepoPath;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashSet;

use super::{claims::claims, code::Code};
use crate::{Ignore, Index, Ownership, Result, permit};

/// Adds to an earlier index the globs that its unclaimed tests, docs and tooling need, and none
/// that would hide claimed code or a violation from the boundary check.
pub(super) fn ignore_what_is_set_aside(
    code: &Code<'_>,
    index: &mut Index,
    is_in_question: impl Fn(&RepoPath) -> bool,
) -> Result<()> {
    let ownership = Ownership::new(index)?;
    let violators = violators(code, index)?;
    let mut checked = Vec::from_iter(&violators);
    for file in code.tracked.iter().filter(|file| arch_imports::language_name(file).is_some()) {
        if ownership.claims(file).next().is_some() && !ownership.is_ignored(file) {
            checked.push(file);
        }
    }
    let mut is_harmless = IndexMap::<String, bool>::new();
    for file in code.tracked.iter().filter(|it| is_in_question(it) && ownership.is_unclaimed(it)) {
        for glob in code.survey.ignore_globs_for(file) {
            if !is_harmless.contains_key(&glob) {
                let ignore = Ignore::new(std::slice::from_ref(&glob))?;
                is_harmless.insert(glob.clone(), !checked.iter().any(|file| ignore.matches(file)));
            }
            if is_harmless[&glob] {
                break;
            }
        }
    }
    is_harmless.retain(|_, is_harmless| *is_harmless);
    index.ignore.extend(is_harmless.into_keys());
    Ok(())
}

/// Ignores the odd script that found no home, and the data and assets outside every claim. Only the
/// first map, which someone reads, ignores a whole directory of those.
pub(super) fn ignore_the_rest(
    code: &Code<'_>,
    index: &mut Index,
    is_first: bool,
    is_in_question: impl Fn(&RepoPath) -> bool,
) -> Result<()> {
    let strays = unclaimed_parts(code, index, &is_in_question)?;
    let scripts = Vec::from_iter(strays.iter().filter(|it| code.survey.is_odd_script(it)));
    let violators = if scripts.is_empty() { Vec::new() } else { violators(code, index)? };
    for path in scripts.iter().flat_map(|it| it.paths()) {
        if !violators.iter().any(|file| path.contains(file)) {
            index.ignore.push(code.glob_for(path));
        }
    }

    let ownership = Ownership::new(index)?;
    let holds_a_claim: FxHashSet<_> =
        claims(index).iter().flat_map(|(it, _)| it.ancestors()).collect();
    let has_code = |path: &&str| holds_a_claim.contains(path) || code.survey.has_code_below(path);
    let mut globs = IndexSet::new();
    for file in code.tracked.iter().filter(|file| !code.survey.is_runtime(file)) {
        if is_in_question(file)
            && ownership.is_unclaimed(file)
            && let Some(outermost) = file.ancestors().take_while(|it| !has_code(it)).last()
        {
            let is_data = arch_imports::language_name(file).is_none();
            globs.extend(match file.extension() {
                _ if is_first => Some(literal_glob(outermost, outermost != file.as_str())),
                // A directory that starts with its data may get code next.
                Some(extension) if is_data && outermost != file.as_str() => {
                    let ending = globset::escape(extension);
                    Some(format!("{}**/*.{ending}", literal_glob(outermost, true)))
                }
                _ => is_data.then(|| literal_glob(file.as_str(), false)),
            });
        }
    }
    index.ignore.extend(globs);
    Ok(())
}

/// The files that break a rule, which is all that an unclaimed file can break.
fn violators(code: &Code<'_>, index: &Index) -> Result<Vec<RepoPath>> {
    if index.rules.is_empty() {
        return Ok(Vec::new());
    }
    let forbidden = permit::forbidden(index, code.graph)?.into_iter();
    Ok(forbidden.filter(|it| it.rule_position.is_some()).map(|it| it.pair.file).collect())
}

/// The runtime code in question that is neither claimed nor ignored.
pub(super) fn unclaimed_parts<'a>(
    code: &Code<'a>,
    index: &Index,
    is_in_question: impl Fn(&RepoPath) -> bool,
) -> Result<Vec<arch_build::Part<'a>>> {
    let ownership = Ownership::new(index)?;
    let is_left = |file: &RepoPath| is_in_question(file) && ownership.is_unclaimed(file);
    if !code.survey.files().iter().any(|file| is_left(file.path)) {
        return Ok(Vec::new());
    }
    Ok(code.survey.parts_of(&claims(index), is_left).into_iter().map(|(part, _)| part).collect())
}
