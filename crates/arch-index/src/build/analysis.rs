//! `ANALYSIS.md`: what the crawl found, in seven sections, each claim with its path.

use arm_core::{
    RepoPath,
    escape::{markdown, markdown_code},
};

use super::{
    survey::{Concern, Survey, Technology, stem},
    wording::prose,
    words,
};
use crate::{Component, FileTree, Index, SCOPE_LIMIT};

pub(super) const ANALYSIS_FILE: &str = "ANALYSIS.md";
const MAX_CHARS: usize = 10_000;
const PATHS_CITED: usize = 3;

/// The analysis of `survey`, whose components are those of `index`, if there is one.
pub(super) fn write(survey: &Survey<'_>, index: Option<&Index>, tree: &FileTree) -> String {
    let components = index.map_or(&[][..], |index| &index.components);
    let (integrations, stack): (Vec<_>, Vec<_>) = (survey.technologies().into_iter())
        .partition(|it| matches!(it.concern, Concern::Integration | Concern::Persistence));
    let mut sections = [
        ("Executive summary", summary(survey, components)),
        ("Tech stack", languages(survey).chain(stack.iter().map(technology)).collect()),
        ("Architecture overview", overview(survey, components)),
        ("Core components", components.iter().map(component).collect()),
        (
            "Data flow",
            entry_points(survey).into_iter().chain(index.into_iter().flat_map(flows)).collect(),
        ),
        ("External integrations", integrations.iter().map(technology).collect()),
        ("Key architectural decisions", decisions(survey, components)),
    ];
    let truncated = if tree.truncated { "**The file tree is truncated.**\n\n" } else { "" };
    loop {
        let body: String = sections.iter().map(|(title, claims)| section(title, claims)).collect();
        let text = format!("# Analysis\n\n{truncated}> {SCOPE_LIMIT}\n{body}");
        let longest =
            sections.iter_mut().map(|(_, claims)| claims).max_by_key(|it| it.concat().len());
        if text.chars().count() <= MAX_CHARS || longest.and_then(Vec::pop).is_none() {
            return text;
        }
    }
}

fn section(title: &str, claims: &[String]) -> String {
    let items: String = claims.iter().flat_map(|claim| ["- ", claim, "\n"]).collect();
    format!(
        "\n## {title}\n\n{}",
        if claims.is_empty() { "The crawl found nothing for this section.\n" } else { &items }
    )
}

fn cite<'a>(paths: impl IntoIterator<Item = &'a RepoPath>) -> String {
    let paths: Vec<_> = paths.into_iter().map(|path| markdown_code(&path.to_string())).collect();
    words::list(&paths, PATHS_CITED)
}

fn summary(survey: &Survey<'_>, components: &[Component]) -> Vec<String> {
    let declared = survey
        .manifests
        .get("")
        .and_then(|root| Some((prose::sentence(root.description.as_deref()?)?, &root.path)));
    let described = declared.or_else(|| {
        let readme = survey.readme(&RepoPath::root())?;
        Some((prose::summary(&survey.text(readme)?)?, readme))
    });
    let described = described.map(|(text, path)| format!("{} ({})", markdown(&text), cite([path])));
    let size = (!components.is_empty()).then(|| {
        let files = words::count(survey.files.len(), "runtime source file");
        let anchors = components.iter().filter_map(|component| component.primary().paths().next());
        format!("{files} make {} components, at {}.", components.len(), cite(anchors))
    });
    described.into_iter().chain(size).collect()
}

fn languages(survey: &Survey<'_>) -> impl Iterator<Item = String> {
    survey.main_languages().filter_map(|name| {
        let files = || survey.files.iter().filter(move |file| file.language.name() == name);
        let largest = cite([&files().max_by_key(|file| file.weight)?.path]);
        Some(format!("{name}: {}, such as {largest}.", words::count(files().count(), "file")))
    })
}

fn technology(technology: &Technology<'_>) -> String {
    let Technology { name, concern, manifest } = *technology;
    format!("{name}, for {} ({}).", concern.usage(), cite([manifest]))
}

fn overview(survey: &Survey<'_>, components: &[Component]) -> Vec<String> {
    let manifests = survey.manifests.values().map(|manifest| &manifest.path);
    let packages = (!survey.manifests.is_empty()).then(|| {
        format!(
            "The code is in {}: {}.",
            words::count(survey.manifests.len(), "package"),
            cite(manifests)
        )
    });
    let layer = |role: &str, is_in: &dyn Fn(&Component) -> bool| {
        let members = components.iter().filter(|component| is_in(component));
        let paths = cite(members.filter_map(|component| component.primary().paths().next()));
        (!paths.is_empty()).then(|| format!("{role}: {paths}."))
    };
    let is_imported = |component: &Component| components.iter().any(|it| imports(it, component));
    let is_importer = |component: &Component| components.iter().any(|it| imports(component, it));
    let top =
        layer("At the top, used by no other component", &|it| is_importer(it) && !is_imported(it));
    let bottom =
        layer("At the bottom, using no other component", &|it| is_imported(it) && !is_importer(it));
    [packages, top, bottom].into_iter().flatten().collect()
}

fn imports(from: &Component, to: &Component) -> bool {
    from.depends_on.as_ref().is_some_and(|ids| ids.contains(&to.id))
}

fn component(component: &Component) -> String {
    let Component { title, purpose, .. } = component;
    format!(
        "**{}** ({}). {}",
        markdown(title),
        cite(component.primary().paths()),
        markdown(purpose)
    )
}

fn entry_points(survey: &Survey<'_>) -> Option<String> {
    let paths = survey.files.iter().map(|file| &file.path);
    let mains = cite(paths.filter(|path| words::is_among(stem(path.name()), "main __main__")));
    (!mains.is_empty()).then(|| format!("Execution starts in {mains}."))
}

fn flows(index: &Index) -> impl Iterator<Item = String> {
    index.components.iter().filter_map(|from| {
        let used = index.components.iter().filter(|to| imports(from, to));
        let used: Vec<_> = used.map(|to| markdown(&to.title)).collect();
        let (title, path) = (markdown(&from.title), cite(from.primary().paths().next()));
        (!used.is_empty())
            .then(|| format!("{title} ({path}) calls on {}.", words::list(&used, used.len())))
    })
}

fn decisions(survey: &Survey<'_>, components: &[Component]) -> Vec<String> {
    let shared = components.iter().filter_map(Component::shared).flat_map(|tier| tier.paths());
    let shared = cite(shared.collect::<std::collections::BTreeSet<_>>());
    let shared =
        (!shared.is_empty()).then(|| format!("Helpers are shared between components: {shared}."));
    let is_record = |file: &&RepoPath| {
        let is_design =
            |name| words::is_among(stem(name), "architecture design adr adrs decisions");
        matches!(file.extension(), Some("md" | "rst" | "adoc")) && file.segments().any(is_design)
    };
    let records = cite(survey.tracked.iter().filter(is_record));
    let records =
        (!records.is_empty()).then(|| format!("The maintainers record their design in {records}."));
    let pairs = components
        .iter()
        .enumerate()
        .flat_map(|(at, one)| components[at + 1..].iter().map(move |other| (one, other)));
    let mutual = pairs.filter(|(one, other)| imports(one, other) && imports(other, one)).map(
        |(one, other)| {
            let paths =
                [one, other].into_iter().filter_map(|component| component.primary().paths().next());
            format!("{} import each other, so neither is a layer below the other.", cite(paths))
        },
    );
    records.into_iter().chain(shared).chain(mutual.take(5)).collect()
}
