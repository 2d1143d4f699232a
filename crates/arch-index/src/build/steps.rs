//! The steps of a build, in order.

use arch_build::{Hint, Options, TechnologyKind};
use arm_core::RepoPath;

use super::{
    Build, Notice, Refusal,
    analysis::{self, ANALYSIS_FILE},
    assemble::{self, is_valid_title},
    connect::connect,
    extend::Extension,
    job::{Job, Outcome},
    leftovers, sources,
    sources::Advice,
    split, stale_titles,
    synthesizer::Request,
};
use crate::{
    Currency, Draft, Ecosystem, FileTree, Index, Occasion, Ownership, Result, Source, TreeLimits,
    validate::COMPONENT_COUNT,
};

impl Job<'_> {
    pub(super) fn run(&self) -> Result<Build> {
        let Self { code, options, .. } = *self;
        let mut notices = Vec::new();
        let tree = code.project.tree(TreeLimits::default())?;
        let advice = self.advice(&mut notices);
        let mut base = self.base(advice.as_ref(), &tree);
        match &self.earlier {
            Some(_) => {
                notices.extend(stale_titles::find(&code.project.index()?, &base));
                leftovers::ignore_what_is_set_aside(code, &mut base, |it| self.is_in_question(it))?;
            }
            None => {
                base.ignore = code.survey.ignore_globs();
                let has_rules =
                    code.project.index().is_ok_and(|it| it.strict || !it.rules.is_empty());
                notices.extend(has_rules.then_some(Notice::DroppedRules));
            }
        }

        let hints = advice.as_ref().map_or(&[][..], |advice| &advice.hints);
        let mut outcome = self.draft(&base, hints)?;
        let has_question = self.to_place.as_ref().is_none_or(|files| !files.is_empty());
        if let Some(synthesizer) = options.synthesizer.as_ref().filter(|_| has_question) {
            let draft = outcome.as_ref().ok().map(|(index, _)| index);
            let summary = advice.and_then(|advice| advice.summary);
            let summary = summary.unwrap_or_else(|| analysis::write(code, draft, &tree));
            outcome = synthesizer.answer(&Request {
                job: self,
                tree: &tree,
                summary,
                base: &base,
                draft,
            })?;
        }
        let (index, mut forbidden) = match outcome {
            Ok(drafted) => drafted,
            Err(refusal) => return Ok(Build { draft: Err(refusal), notices }),
        };

        notices.extend(self.gaps(&index)?);
        notices.extend(tree.truncated.then_some(Notice::TruncatedTree));
        let baseline = code.project.baseline()?;
        forbidden.retain(|import| !baseline.accepts_import(import));
        notices.extend(forbidden.into_iter().map(Box::new).map(Notice::StillForbidden));
        let mut draft = Draft::new(index, &options.command);
        code.project.record_unknowns(
            &mut draft,
            self.earlier.as_ref(),
            code.graph,
            self.occasion,
        )?;
        if self.needs_analysis(&draft.index) {
            draft.documents.push((ANALYSIS_FILE, analysis::write(code, Some(&draft.index), &tree)));
        }
        Ok(Build { draft: Ok(draft), notices })
    }

    fn advice(&self, notices: &mut Vec<Notice>) -> Option<Advice> {
        if self.occasion == Occasion::Apply {
            return None;
        }
        let is_usable = |hints: &[Hint]| {
            self.earlier.is_some()
                || self.propose(hints).components.len() >= *COMPONENT_COUNT.start()
        };
        sources::consult(self.code, self.options.gitnexus.as_ref(), is_usable, notices)
    }

    fn propose(&self, hints: &[Hint]) -> arch_build::Proposal<'_> {
        self.code.survey.propose(&Options {
            hints,
            any_commit: &|test| self.code.histories().flatten().any(|files| test(files)),
            is_valid_title: &is_valid_title,
        })
    }

    /// `base` with the runtime code placed and connected.
    fn draft(&self, base: &Index, hints: &[Hint]) -> Result<Outcome> {
        let code = self.code;
        if code.survey.files().is_empty() && base.components.is_empty() {
            return Ok(Err(Refusal::NoSource));
        }
        let ownership = Ownership::new(base)?;
        let mut absent = Vec::new();
        for file in code.survey.files().iter().filter(|file| !file.is_on_disk) {
            if self.is_in_question(file.path) && ownership.is_unclaimed(file.path) {
                absent.push(file.path.to_string());
            }
        }
        if !absent.is_empty() {
            return Ok(Err(Refusal::NotOnDisk(absent)));
        }

        let mut index = base.clone();
        let earlier = self.earlier.as_ref().filter(|_| !self.options.accept_imports);
        if base.components.is_empty() {
            let proposal = self.propose(hints);
            if let Some(refusal) = Refusal::of_proposal(&proposal) {
                return Ok(Err(refusal));
            }
            assemble::add_proposal(code, &mut index, &proposal);
        }
        // What a proposal leaves over may fit now that the components stand.
        let adds_parts = self.occasion == Occasion::Build;
        let extension = Extension { code, earlier, adds_parts, partless: &self.partless };
        extension.apply(&mut index, |file| self.is_in_question(file))?;
        if !base.components.is_empty() {
            split::until_valid(&extension, &mut index)?;
        }
        leftovers::ignore_the_rest(code, &mut index, base.components.is_empty(), |file| {
            self.is_in_question(file)
        })?;
        let forbidden = connect(code, &mut index, earlier)?.still_forbidden;
        Ok(Refusal::of_index(&index).map_or(Ok((index, forbidden)), Err))
    }

    /// The runtime code in question that stays unclaimed, or whose imports could not all be read.
    fn gaps(&self, index: &Index) -> Result<Vec<Notice>> {
        let (code, ownership) = (self.code, Ownership::new(index)?);
        let mut notices = Vec::new();
        for problem in &code.graph.unreadable {
            let path = &problem.path;
            if code.survey.is_runtime(path)
                && self.is_in_question(path)
                && !ownership.is_ignored(path)
            {
                notices.push(Notice::Unreadable(problem.clone()));
            }
        }
        let unplaced = leftovers::unclaimed_parts(code, index, |file| self.is_in_question(file))?;
        let paths: Vec<_> = unplaced.iter().flat_map(arch_build::Part::paths).cloned().collect();
        notices.extend((!paths.is_empty()).then_some(Notice::Unplaced(paths)));
        Ok(notices)
    }

    /// The earlier index or an empty one, with today's facts about the repository as a whole.
    fn base(&self, advice: Option<&Advice>, tree: &FileTree) -> Index {
        let survey = &self.code.survey;
        let blank = || Index::new(Source::Crawl, Ecosystem::default(), Vec::new());
        let mut index = self.earlier.clone().unwrap_or_else(blank);
        // A source has no say in the grouping that an earlier index keeps.
        if let Some(advice) =
            advice.filter(|it| self.earlier.is_none() || it.source == index.source)
        {
            index.source = advice.source;
            index.ecosystem.source_commits_behind = advice.commits_behind;
        }
        let ecosystem = &mut index.ecosystem;
        if ecosystem.tree_depth_used.is_none() || ecosystem.tree_truncated {
            ecosystem.tree_depth_used = Some(tree.depth as u64);
            ecosystem.tree_truncated = tree.truncated;
        }
        if self.to_place.is_none() {
            ecosystem.languages = survey.languages().iter().map(|&it| it.to_owned()).collect();
            let manifest = survey.main_manifest().map(RepoPath::to_string);
            ecosystem.manifest = ecosystem.manifest.take().or(manifest);
            let found =
                survey.technologies().into_iter().find(|it| it.kind == TechnologyKind::Framework);
            let found = found.map(|framework| framework.name.to_owned());
            let advised = advice.and_then(|advice| advice.framework.clone());
            ecosystem.framework = ecosystem.framework.take().or(found).or(advised);
        }
        index
    }

    /// The analysis belongs to a crawl, and whoever wrote it, it stands while the pin holds.
    fn needs_analysis(&self, index: &Index) -> bool {
        let project = self.code.project;
        if index.source != Source::Crawl {
            return false;
        }
        if !project.arch_file(ANALYSIS_FILE).exists() {
            return self.to_place.is_none();
        }
        let is_unchanged =
            self.earlier.as_ref().is_some_and(|it| it.components == index.components);
        !(is_unchanged && project.status().is_ok_and(|status| status.currency == Currency::Current))
    }
}
