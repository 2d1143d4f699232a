//! Making one graph of what the front ends found.

mod edges;

use arm_core::RepoPath;

use crate::{
    ExternalImport, ImportGraph, Language, NumberedEdges, Problem, Source, Unresolved,
    findings::{self, Faults, Link},
    frontend::Manifests,
    listing::Listing,
    pass::Pass,
};

/// A file that a front end has been through.
struct Scanned<'p> {
    /// Its place in the listing.
    position: usize,
    language: Language,
    findings: &'p [u8],
    manifests: &'p Manifests,
}

pub(crate) fn graph(
    listing: &Listing,
    passes: &[(Manifests, Pass)],
) -> (ImportGraph, NumberedEdges) {
    let mut graph = ImportGraph {
        other_languages: listing.unread.iter().map(|(&name, files)| (name, files.len())).collect(),
        unread: listing.unread.clone(),
        ..ImportGraph::default()
    };
    let mut sources = Vec::with_capacity(listing.files.len());
    for (manifests, pass) in passes {
        graph.packages.extend_from_slice(&manifests.packages);
        graph.warnings.extend_from_slice(&manifests.warnings);
        sources.extend(pass.files.iter().map(|file| Scanned {
            position: file.source.position,
            language: file.source.language,
            findings: pass.findings(file),
            manifests,
        }));
    }
    sources.retain(Scanned::is_source);
    sources.sort_by_key(|source| source.position);
    graph.sources.reserve(sources.len());
    graph.external.reserve(sources.len());
    let add_sources = || sources.iter().for_each(|it| add_source(&mut graph, listing, it));
    let ((), edges) = rayon::join(add_sources, || edges::collect(listing, &sources));
    graph.warnings.sort();
    graph.warnings.dedup();
    graph.packages.sort_by(|a, b| (&a.directory, a.ecosystem).cmp(&(&b.directory, b.ecosystem)));
    (graph, edges)
}

impl Scanned<'_> {
    fn is_source(&self) -> bool {
        let (faults, _) = findings::decoded(self.findings);
        !faults.is_passed_over && (faults.remark.is_some() || !self.is_mere_markup())
    }

    /// Most pages load no script of the tree's, and those are not code.
    fn is_mere_markup(&self) -> bool {
        self.language == Language::Markup && findings::decoded(self.findings).1.next().is_none()
    }
}

/// Adds the file, with all that was found in it but its edges.
fn add_source(graph: &mut ImportGraph, listing: &Listing, source: &Scanned) {
    let path = listing.files[source.position];
    graph.sources.push(Source { path: path.clone(), language: source.language });

    let (Faults { remark, doubt, .. }, links) = findings::decoded(source.findings);
    let blinding = remark.as_ref().filter(|remark| remark.may_hide_imports);
    let broken_manifest = source.manifests.fault_for(path).map(|fault| fault.to_string());
    match broken_manifest.or(blinding.map(|remark| remark.reason.clone())).or(doubt) {
        Some(reason) if source.is_mere_markup() => graph.warnings.push(Problem::new(path, reason)),
        Some(reason) => graph.unreadable.push(Problem::new(path, reason)),
        None => graph.warnings.extend(remark.iter().map(|it| Problem::new(path, &it.reason))),
    }

    for (link, line) in links {
        match link {
            Link::File { .. } | Link::Directory { .. } => {}
            Link::External { package, tags, origin, is_member } => {
                let (from, package) = (path.clone(), package.into_owned());
                let list =
                    if is_member { &mut graph.external_members } else { &mut graph.external };
                list.push(ExternalImport { from, package, origin, line, tags });
            }
            Link::Unresolved { line, specifier, kind, expected, tags } => {
                let (from, specifier) = (path.clone(), specifier.into_owned());
                let expected = expected.and_then(|place| RepoPath::root().join(&place));
                graph.unresolved.push(Unresolved { from, line, specifier, kind, expected, tags });
            }
        }
    }
}
