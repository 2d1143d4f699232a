//! From an [`Index`] back to JSON, laid out as it was read.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{CodeOwnership, Component, Ecosystem, Index, Tier};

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
        ("connectionLabels", always(labels).filter(|_| !labels.is_empty())),
        ("connectionEvidence", always(evidence).filter(|_| !evidence.is_empty())),
        ("ignore", always(&index.ignore).filter(|_| !index.ignore.is_empty())),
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
    ])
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
