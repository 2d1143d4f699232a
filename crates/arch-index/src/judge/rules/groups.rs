//! Sorting the files of a graph into the groups that one rule speaks of.

use indexmap::IndexSet;

use crate::{
    Result, Rule, Selection,
    code_graph::{CodeGraph, NodeId, Role},
    judge::selection::{Match, Matcher},
};

/// Whether a selector makes one group, or one for each path that it matches.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grouping {
    Whole,
    /// One for each match but the facade among them.
    Peers,
    /// One for each match.
    Targets,
    /// As `Targets`, but a wildcard that picks files by name takes none from an earlier group: if
    /// `**/*.ts` may not import `legacy`, `legacy/old.ts` may still import its neighbours.
    Importers,
}

/// The code that one selector, or one match of a glob, stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Group<'g> {
    pub(super) name: &'g str,
    /// Which list of the rule it comes from. For `layers`, its layer.
    pub(super) rank: usize,
}

#[derive(Clone, Copy)]
struct Member {
    group: usize,
    specificity: (usize, usize),
    /// Tests and other ignored files may import what they like.
    is_checked: bool,
}

pub(super) struct Groups<'g> {
    graph: &'g CodeGraph<'g>,
    includes_ignored: bool,
    groups: IndexSet<Group<'g>>,
    members: Vec<Option<Member>>,
}

impl<'g> Groups<'g> {
    pub(super) fn new(graph: &'g CodeGraph<'g>, rule: &Rule) -> Self {
        let members = vec![None; graph.nodes.len()];
        Self { graph, includes_ignored: rule.include_ignored, groups: IndexSet::new(), members }
    }

    /// A file that several selectors match goes to the most specific, and on a tie to the first.
    pub(super) fn add(&mut self, matchers: &[Matcher<'g>], rank: usize, grouping: Grouping) {
        for matcher in matchers {
            let covers_ignored =
                self.includes_ignored || matcher.names_ignored_code(&self.graph.ownership);
            for (id, found) in matches(self.graph, matcher) {
                let node = &self.graph.nodes[id];
                let yields =
                    grouping == Grouping::Importers && matcher.picks_by_name(&found, node.name);
                let is_outdone = self.members[id]
                    .is_some_and(|it| yields || it.specificity >= found.specificity);
                if is_outdone || grouping == Grouping::Peers && matcher.is_facade(&found) {
                    continue;
                }
                let name = if grouping == Grouping::Whole { matcher.selector } else { found.name };
                let (group, _) = self.groups.insert_full(Group { name, rank });
                let is_checked = node.is_runtime || !node.is_ignored || covers_ignored;
                self.members[id] =
                    Some(Member { group, specificity: found.specificity, is_checked });
            }
        }
    }

    pub(super) fn get(&self, group: usize) -> Group<'g> {
        self.groups[group]
    }

    /// Whether `found` is only some of the group that its node is in: not all of it, nor more.
    pub(super) fn is_inside(&self, node: NodeId, found: &Match<'_>) -> bool {
        self.members[node].is_some_and(|member| found.specificity.0 > member.specificity.0)
    }

    /// How many groups there are.
    pub(super) fn count(&self) -> usize {
        self.groups.len()
    }

    /// The role of each node, where the imports of every group count. `outside` is the role of the
    /// nodes in none.
    pub(super) fn roles(&self, outside: Role) -> Vec<Role> {
        let role = |member: &Option<Member>| match *member {
            Some(Member { group, is_checked: true, .. }) => Role::End(group),
            Some(Member { group, .. }) => Role::Target(group),
            None => outside,
        };
        self.members.iter().map(role).collect()
    }
}

pub(super) fn matchers<'g>(
    graph: &'g CodeGraph<'g>,
    selection: &'g Selection,
) -> Result<Vec<Matcher<'g>>> {
    let selectors = selection.as_slice().iter();
    selectors.map(|selector| Matcher::new(graph.index, &graph.ownership, selector)).collect()
}

/// The nodes that `matcher` matches.
pub(super) fn matches<'g>(
    graph: &'g CodeGraph<'g>,
    matcher: &Matcher<'g>,
) -> impl Iterator<Item = (NodeId, Match<'g>)> {
    graph.nodes.iter().enumerate().filter_map(move |(id, node)| {
        Some((id, matcher.find(&graph.ownership, node.name, graph.place(node.place))?))
    })
}
