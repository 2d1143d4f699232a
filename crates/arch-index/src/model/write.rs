//! From an [`Index`] back to JSON, laid out as it was read.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{CodeOwnership, Component, Ecosystem, Index, Part, Rule, RuleKind, Tier};

impl Index {
    /// The text of `index.json`. Unknown fields and the order of keys are as they were read.
    pub fn to_json(&self) -> String {
        format!("{:#}\n", index(self))
    }
}

impl Serialize for Index {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        index(self).serialize(serializer)
    }
}

fn index(index: &Index) -> Value {
    let (labels, evidence) = (&index.connection_labels, &index.connection_evidence);
    index.layout.object([
        ("schemaVersion", always(&index.schema_version)),
        ("pinnedCommit", index.pinned_commit.as_ref().and_then(always)),
        ("pinnedTree", index.pinned_tree.and_then(always)),
        ("generatedAt", index.generated_at.as_ref().and_then(always)),
        ("source", always(index.source)),
        ("ecosystem", Some(ecosystem(&index.ecosystem))),
        ("components", Some(index.components.iter().map(component).collect())),
        ("parts", parts(&index.parts)),
        ("rules", unless_empty(&index.rules)),
        ("strict", index.layout.flag("strict", index.strict)),
        ("connectionLabels", always(labels).filter(|_| !labels.is_empty())),
        ("connectionEvidence", always(evidence).filter(|_| !evidence.is_empty())),
        ("ignore", unless_empty(&index.ignore)),
        ("unreadLanguages", unless_empty(&index.unread_languages)),
        ("notes", index.notes.as_ref().and_then(always)),
    ])
}

fn ecosystem(ecosystem: &Ecosystem) -> Value {
    ecosystem.layout.object([
        ("manifest", always(&ecosystem.manifest)),
        ("languages", always(&ecosystem.languages)),
        ("framework", always(&ecosystem.framework)),
        ("treeDepthUsed", ecosystem.tree_depth_used.and_then(always)),
        ("treeTruncated", always(ecosystem.tree_truncated)),
        ("sourceCommitsBehind", ecosystem.source_commits_behind.and_then(always)),
    ])
}

fn component(component: &Component) -> Value {
    component.layout.object([
        ("id", always(&component.id)),
        ("title", always(&component.title)),
        ("purpose", always(&component.purpose)),
        ("connections", always(&component.connections)),
        ("dependsOn", component.depends_on.as_ref().and_then(always)),
        ("codeOwnership", Some(code_ownership(&component.code_ownership))),
        ("parts", parts(&component.parts)),
    ])
}

fn parts(parts: &[Part]) -> Option<Value> {
    (!parts.is_empty()).then(|| parts.iter().map(part).collect())
}

fn part(part: &Part) -> Value {
    part.layout.object([
        ("id", always(&part.id)),
        ("purpose", always(&part.purpose).filter(|_| !part.purpose.is_empty())),
        ("paths", always(&part.paths)),
        ("dependsOn", always(&part.depends_on)),
        ("dependsOnTypes", unless_empty(&part.depends_on_types)),
        ("parts", parts(&part.parts)),
    ])
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let absent = ("", None);
        let [first, second] = match &self.kind {
            RuleKind::Layers { layers } => [("layers", always(layers)), absent],
            RuleKind::Deny { from, deny } => [("from", always(from)), ("deny", always(deny))],
            RuleKind::Independent { independent } => [("independent", always(independent)), absent],
            RuleKind::Only { to, only } => [("to", always(to)), ("only", always(only))],
            RuleKind::Acyclic { acyclic } => [("acyclic", always(acyclic)), absent],
        };
        let object = self.layout.object([
            first,
            second,
            ("because", self.because.as_ref().and_then(always)),
            ("indirect", self.layout.flag("indirect", self.indirect)),
            ("allowTypes", self.layout.flag("allowTypes", self.allow_types)),
            ("allowDynamic", self.layout.flag("allowDynamic", self.allow_dynamic)),
            ("includeIgnored", self.layout.flag("includeIgnored", self.include_ignored)),
            ("except", unless_empty(&self.except)),
        ]);
        object.serialize(serializer)
    }
}

fn code_ownership(ownership: &CodeOwnership) -> Value {
    ownership.layout.object([
        ("primary", Some(tier(&ownership.primary))),
        ("shared", ownership.shared.as_ref().map(tier)),
    ])
}

fn tier(tier: &Tier) -> Value {
    tier.layout.object([
        ("directories", always(&tier.directories)),
        ("files", always(&tier.files)),
        ("rationale", always(&tier.rationale)),
    ])
}

/// A field that is written even when it is empty.
fn always(value: impl Serialize) -> Option<Value> {
    Some(json!(value))
}

fn unless_empty(list: &[impl Serialize]) -> Option<Value> {
    (!list.is_empty()).then(|| json!(list))
}
