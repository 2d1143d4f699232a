//! Adding to an index that has components: parts for its code, and a home for each new part.

use arch_build::Home;
use arm_core::RepoPath;

use super::{
    assemble::{self, is_valid_title},
    claims::claims,
    code::Code,
    connect::connect,
    ids::Ids,
    leftovers,
};
use crate::{Index, Ownership, Result, permit::record_imports, validate::COMPONENT_COUNT};

/// A part, and the homes to try for it in order.
type Placement<'a> = (arch_build::Part<'a>, Vec<Home>);

pub(super) struct Extension<'a> {
    pub(super) code: &'a Code<'a>,
    /// The index whose verdicts must stay as they are.
    pub(super) earlier: Option<&'a Index>,
    /// Whether to give parts to components that have none.
    pub(super) adds_parts: bool,
    /// Without that, only these claimed files get a part. They are sorted.
    pub(super) partless: &'a [RepoPath],
}

impl<'a> Extension<'a> {
    /// Gives parts to the claimed code that has none, and places the unclaimed code in question.
    /// What fits nowhere stays as it is.
    pub(super) fn apply(
        &self,
        index: &mut Index,
        is_in_question: impl Fn(&RepoPath) -> bool,
    ) -> Result<()> {
        self.join_companions(index, &is_in_question)?;
        self.add_parts(index)?;
        let mut unclaimed = leftovers::unclaimed_parts(self.code, index, &is_in_question)?;
        // A part whose only ties are to other new parts finds its home once they have theirs.
        while !unclaimed.is_empty() {
            let count = unclaimed.len();
            let homes = self.code.survey.homes(&claims(index), &unclaimed);
            unclaimed = self.place(index, unclaimed.into_iter().zip(homes).collect())?;
            if unclaimed.len() == count {
                break;
            }
        }
        Ok(())
    }

    /// A new file of a Go package, say, goes where the rest of the package is.
    fn join_companions(
        &self,
        index: &mut Index,
        is_in_question: impl Fn(&RepoPath) -> bool,
    ) -> Result<()> {
        let before = index.clone();
        let ownership = Ownership::new(&before)?;
        for file in self.code.survey.files().iter().map(|file| file.path) {
            let is_unclaimed = is_in_question(file) && ownership.is_unclaimed(file);
            let is_partless = before.has_parts()
                && self.takes_part(file)
                && ownership.claims(file).next().is_some()
                && ownership.part(file).is_none();
            if !is_unclaimed && !is_partless {
                continue;
            }
            let companions = self.code.survey.companions(file);
            let Some(companion) = companions.into_iter().find(|it| ownership.names(it)) else {
                continue;
            };
            for component in &mut index.components {
                let tiers = &mut component.code_ownership;
                for tier in std::iter::once(&mut tiers.primary).chain(&mut tiers.shared) {
                    if tier.files.contains(companion) {
                        tier.claim(crate::PathKind::File, file);
                    }
                }
            }
            index.for_each_part_mut(|part| {
                if part.paths.contains(companion) {
                    part.paths.push(file.clone());
                }
            });
        }
        Ok(())
    }

    fn takes_part(&self, file: &RepoPath) -> bool {
        self.adds_parts || self.partless.binary_search(file).is_ok()
    }

    /// Gives parts to the claimed code that has none.
    pub(super) fn add_parts(&self, index: &mut Index) -> Result<()> {
        let ownership = Ownership::new(index)?;
        let is_wanted = |file: &RepoPath| {
            self.takes_part(file)
                && ownership.claims(file).next().is_some()
                && ownership.part(file).is_none()
                && !ownership.is_ignored(file)
        };
        if !self.code.survey.files().iter().any(|file| is_wanted(file.path)) {
            return Ok(());
        }
        let parts = self.code.survey.parts_of(&claims(index), is_wanted).into_iter();
        self.place(index, parts.map(|(part, home)| (part, Vec::from_iter(home))).collect())?;
        Ok(())
    }

    /// Gives each part the first of its homes that changes no verdict. Returns those left over.
    fn place(
        &self,
        index: &mut Index,
        mut placements: Vec<Placement<'a>>,
    ) -> Result<Vec<arch_build::Part<'a>>> {
        let homeless = placements.extract_if(.., |(_, homes)| homes.is_empty());
        let mut left: Vec<_> = homeless.map(|(part, _)| part).collect();
        // Most often every first choice fits, which one check can show.
        let first_choices: Vec<_> =
            placements.iter().map(|(part, homes)| (part, homes[0])).collect();
        if placements.len() > 1 && self.try_homes(index, &first_choices)? {
            return Ok(left);
        }
        'parts: for (part, homes) in placements {
            for home in homes {
                if self.try_homes(index, &[(&part, home)])? {
                    continue 'parts;
                }
            }
            left.push(part);
        }
        Ok(left)
    }

    /// Puts each part in its home, unless the index would then judge some import otherwise, or have
    /// too many components or an unconnected new one.
    pub(super) fn try_homes(
        &self,
        index: &mut Index,
        homes: &[(&arch_build::Part<'a>, Home)],
    ) -> Result<bool> {
        let trial = self.with(index, homes)?;
        let new_components = index.components.len()..trial.components.len();
        if !new_components.is_empty() && trial.components.len() > *COMPONENT_COUNT.end() {
            return Ok(false);
        }
        let mut connected = trial.clone();
        let recorded = if new_components.is_empty() {
            record_imports(&mut connected, self.earlier, self.code.graph, false)?
        } else {
            connect(self.code, &mut connected, self.earlier)?
        };
        let fits = recorded.is_faithful()
            && connected.components[new_components].iter().all(|it| !it.connections.is_empty());
        if fits {
            *index = trial;
        }
        Ok(fits)
    }

    fn with(&self, index: &Index, homes: &[(&arch_build::Part<'a>, Home)]) -> Result<Index> {
        let Self { code, .. } = *self;
        let (ownership, mut trial, mut ids) =
            (Ownership::new(index)?, index.clone(), Ids::of(code, index));
        let mut places = Vec::new();
        for &(part, home) in homes {
            let unclaimed = part.paths().filter(|path| ownership.claims(path).next().is_none());
            match home {
                Home::Component(at) => {
                    let primary = &mut trial.components[at].code_ownership.primary;
                    unclaimed.for_each(|path| primary.claim(code.kind_of(path), path));
                    places.push(Some(at));
                }
                Home::Shared => {
                    for path in unclaimed {
                        let imports =
                            code.graph.edges.iter().filter(|edge| part_holds(part, &edge.to));
                        for user in imports.filter_map(|edge| ownership.owner(&edge.from)) {
                            trial.share(&user.id, code.kind_of(path), path);
                        }
                    }
                    places.push(None);
                }
                Home::Own => {
                    let proposed = code.survey.component_of(part.clone(), &is_valid_title);
                    let id = ids.take(&proposed.name, "group");
                    places.push(Some(trial.components.len()));
                    trial.components.push(assemble::to_component(code, id, &proposed));
                }
            }
        }
        let proposed: Vec<_> = homes.iter().map(|&(part, _)| part).collect();
        for (part, place) in assemble::to_parts(&mut ids, &proposed).into_iter().zip(places) {
            // A component that has no parts gets none for its new code alone.
            let is_divided = match place.and_then(|at| index.components.get(at)) {
                Some(component) => !component.parts.is_empty(),
                None => index.has_parts(),
            };
            if self.adds_parts || is_divided {
                place.map_or(&mut trial.parts, |at| &mut trial.components[at].parts).push(part);
            }
        }
        Ok(trial)
    }
}

/// Whether an import of `target` reaches `part`. An import of a Go package names its directory.
fn part_holds(part: &arch_build::Part<'_>, target: &RepoPath) -> bool {
    part.paths().any(|path| path.contains(target) || path.parent().as_ref() == Some(target))
}
