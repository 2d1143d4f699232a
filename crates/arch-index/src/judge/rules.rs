//! Holding the imports to the index's own rules.

mod acyclic;
mod groups;

use std::fmt;

use self::groups::{Grouping, Groups, matchers, matches};
use super::{FilePair, ForbiddenImport, RuleId};
use crate::{
    Exception, Result, Rule, RuleKind, Selection,
    code_graph::{CodeGraph, Link, Role, Route, Routes},
    digraph::Digraph,
};

pub(super) fn forbidden<'g>(
    graph: &'g CodeGraph<'g>,
    is_accepted: &dyn Fn(&FilePair) -> bool,
) -> Result<Vec<ForbiddenImport>> {
    let mut forbidden = Vec::new();
    for (position, rule) in graph.index.rules.iter().enumerate() {
        let exceptions = rule.except.iter().map(|exception| exempt(graph, exception));
        let check =
            RuleCheck { graph, rule, position, exceptions: exceptions.collect::<Result<_>>()? };
        forbidden.extend(match &rule.kind {
            RuleKind::Layers { layers } => check.layers(layers)?,
            RuleKind::Deny { from, deny } => check.deny(from, deny)?,
            RuleKind::Independent { independent } => check.independent(independent)?,
            RuleKind::Only { to, only } => check.only(to, only)?,
            RuleKind::Acyclic { acyclic } => check.acyclic(acyclic, is_accepted)?,
        });
    }
    Ok(forbidden)
}

/// For each node, whether it is an exception's importer, and whether it is its target.
fn exempt<'g>(graph: &'g CodeGraph<'g>, exception: &'g Exception) -> Result<[Vec<bool>; 2]> {
    Ok([selected(graph, &exception.from)?, selected(graph, &exception.to)?])
}

fn selected<'g>(graph: &'g CodeGraph<'g>, selection: &'g Selection) -> Result<Vec<bool>> {
    let mut selected = vec![false; graph.nodes.len()];
    for matcher in matchers(graph, selection)? {
        matches(graph, &matcher).for_each(|(node, _)| selected[node] = true);
    }
    Ok(selected)
}

struct RuleCheck<'g> {
    graph: &'g CodeGraph<'g>,
    rule: &'g Rule,
    position: usize,
    exceptions: Vec<[Vec<bool>; 2]>,
}

impl<'g> RuleCheck<'g> {
    fn layers(&self, layers: &'g [Selection]) -> Result<Vec<ForbiddenImport>> {
        let mut groups = Groups::new(self.graph, self.rule);
        for (rank, layer) in layers.iter().enumerate() {
            let grouping = match layer {
                Selection::One(_) => Grouping::Whole,
                Selection::Many(_) => Grouping::Peers,
            };
            groups.add(&matchers(self.graph, layer)?, rank, grouping);
        }
        let routes = self.routes(&groups.roles(self.role_outside()));
        let mut forbidden = Vec::new();
        for route in &routes.all {
            let (from, to) = (groups.get(route.from), groups.get(route.to));
            if from.rank >= to.rank {
                let layer =
                    if from.rank == to.rank { "the same layer" } else { "a layer above it" };
                let cause = format_args!(" of '{}', which is in {layer}", to.name);
                forbidden.push(self.found(
                    &routes,
                    route,
                    RuleId::Layers,
                    [from.name, to.name],
                    cause,
                ));
            }
        }
        Ok(forbidden)
    }

    /// Where the two sides overlap, a file goes with the more specific match, and may import the
    /// rest of that. So `core` can be denied `core/internal`, and `core/internal` the rest of `core`.
    fn deny(&self, from: &'g Selection, deny: &'g Selection) -> Result<Vec<ForbiddenImport>> {
        let (importers, is_importer) = (matchers(self.graph, from)?, selected(self.graph, from)?);
        let mut forbidden = Vec::new();
        for denied in matchers(self.graph, deny)? {
            let mut is_denied = vec![false; self.graph.nodes.len()];
            matches(self.graph, &denied).for_each(|(node, _)| is_denied[node] = true);
            let to = denied.selector;
            let mut groups = Groups::new(self.graph, self.rule);
            groups.add(&[denied], 0, Grouping::Targets);
            groups.add(&importers, 0, Grouping::Importers);
            let routes = self.routes(&groups.roles(self.role_outside()));
            for route in
                routes.all.iter().filter(|it| is_importer[it.first.from] && is_denied[it.last.to])
            {
                let (from, cause) =
                    (groups.get(route.from).name, format_args!(", but may not import '{to}'"));
                forbidden.push(self.found(&routes, route, RuleId::Deny, [from, to], cause));
            }
        }
        Ok(forbidden)
    }

    fn independent(&self, selection: &'g Selection) -> Result<Vec<ForbiddenImport>> {
        let groups = self.peers(selection)?;
        let routes = self.routes(&groups.roles(self.role_outside()));
        let found = routes.all.iter().map(|route| {
            let (from, to) = (groups.get(route.from).name, groups.get(route.to).name);
            let cause = format_args!(" of '{to}', of which it must be independent");
            self.found(&routes, route, RuleId::Independent, [from, to], cause)
        });
        Ok(found.collect())
    }

    /// A chain adds nothing here: it ends in an import from outside, which is judged itself.
    fn only(&self, to: &'g Selection, only: &'g Selection) -> Result<Vec<ForbiddenImport>> {
        let graph = self.graph;
        let mut groups = Groups::new(graph, self.rule);
        groups.add(&matchers(graph, to)?, 0, Grouping::Peers);
        let (mut is_door, mut may_enter) =
            (vec![false; graph.nodes.len()], vec![false; graph.nodes.len()]);
        for matcher in matchers(graph, only)? {
            let found: Vec<_> = matches(graph, &matcher).collect();
            let is_inside = found.iter().any(|(node, it)| groups.is_inside(*node, it));
            let marks = if is_inside { &mut is_door } else { &mut may_enter };
            found.into_iter().for_each(|(node, _)| marks[node] = true);
        }

        let outside = groups.count();
        let mut roles = groups.roles(Role::End(outside));
        for (role, node) in roles.iter_mut().zip(&graph.nodes) {
            let is_free = node.is_ignored && !node.is_runtime && !self.rule.include_ignored;
            if *role == Role::End(outside) && is_free {
                *role = Role::Aside;
            }
        }
        let routes = self.routes(&roles);
        let mut forbidden = Vec::new();
        for route in routes.all.iter().filter(|route| route.to != outside) {
            let link = route.first;
            if link.through.is_none() && !is_door[link.to] && !may_enter[link.from] {
                let to = groups.get(route.to).name;
                let cause = format_args!(" of '{to}', which is open only by way of {only}");
                forbidden.push(self.found(
                    &routes,
                    route,
                    RuleId::Only,
                    [self.name_of(link), to],
                    cause,
                ));
            }
        }
        Ok(forbidden)
    }

    fn acyclic(
        &self,
        selection: &'g Selection,
        is_accepted: &dyn Fn(&FilePair) -> bool,
    ) -> Result<Vec<ForbiddenImport>> {
        let groups = self.peers(selection)?;
        let routes = self.routes(&groups.roles(self.role_outside()));
        let edges: Digraph<usize> = routes.all.iter().map(|route| (route.from, route.to)).collect();
        let mut forbidden = Vec::new();
        for route in acyclic::culprits(&routes.all, |route| is_accepted(&FilePair::of(route))) {
            let (from, to) = (groups.get(route.from).name, groups.get(route.to).name);
            let cause = format_args!(" of '{to}', which closes a cycle");
            let mut found = self.found(&routes, route, RuleId::Acyclic, [from, to], cause);
            let way_back = edges.path(route.to, route.from).unwrap_or_default();
            found.way_back =
                way_back.into_iter().map(|it| groups.get(it).name.to_owned()).collect();
            forbidden.push(found);
        }
        Ok(forbidden)
    }

    /// Each match as a group of its own. A sole id or path stands for what is inside it.
    fn peers(&self, selection: &'g Selection) -> Result<Groups<'g>> {
        let mut peers = matchers(self.graph, selection)?;
        if peers.len() == 1 {
            peers = peers.remove(0).into_inner(self.graph);
        }
        let mut groups = Groups::new(self.graph, self.rule);
        groups.add(&peers, 0, Grouping::Peers);
        Ok(groups)
    }

    fn role_outside(&self) -> Role {
        if self.rule.indirect { Role::Between } else { Role::Aside }
    }

    fn routes(&self, roles: &[Role]) -> Routes<'g> {
        Routes::find(self.graph, roles, |link| {
            let is_exempt = self.exceptions.iter().any(|[from, to]| from[link.from] && to[link.to]);
            !(is_exempt
                || self.rule.allow_types && link.type_only
                || self.rule.allow_dynamic && link.is_dynamic)
        })
    }

    /// The importer's part, or else its component, or else the file itself.
    fn name_of(&self, link: &Link<'g>) -> &'g str {
        let place = self.graph.place_of(link.from);
        let part = place.part.map(|part| &self.graph.ownership.parts().get(part).id);
        part.or(place.owner.map(|owner| &owner.id)).map_or(link.file.as_str(), |id| id.as_str())
    }

    fn found(
        &self,
        routes: &Routes<'g>,
        route: &Route<'g>,
        id: RuleId,
        names: [&str; 2],
        cause: fmt::Arguments<'_>,
    ) -> ForbiddenImport {
        let mut found = ForbiddenImport::new(&routes.links(route), id, names, cause);
        found.remedy += &format!(", or change rules[{}] in .arch/index.json", self.position);
        found.rule_position = Some(self.position);
        found.because.clone_from(&self.rule.because);
        found
    }
}
