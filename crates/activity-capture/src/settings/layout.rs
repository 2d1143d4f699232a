//! Where in its settings each harness expects a hook, and in what form.

use serde_json::{Map, Value, json};

use super::Installation;
use crate::Harness;

const TIMEOUT_SECONDS: u32 = 10;

pub(super) struct Layout {
    pub(super) file: &'static str,
    /// Whether the file must say `"version": 1`.
    is_versioned: bool,
    /// For each event, the item to put in its list.
    items: Vec<(&'static str, Value)>,
}

impl Layout {
    pub(super) fn of(harness: Harness) -> Self {
        let command = hook_command(harness);
        let group = |matcher: &str, timeout: u32| {
            let handler = json!({ "type": "command", "command": command, "timeout": timeout });
            json!({ "matcher": matcher, "hooks": [handler] })
        };
        let (file, items) = match harness {
            Harness::Claude => {
                let item = group("Bash|PowerShell", TIMEOUT_SECONDS);
                let items = vec![("PostToolUse", item.clone()), ("PostToolUseFailure", item)];
                (".claude/settings.json", items)
            }
            Harness::Codex => {
                (".codex/hooks.json", vec![("PostToolUse", group("^Bash$", TIMEOUT_SECONDS))])
            }
            Harness::Gemini => {
                let item = group("^run_shell_command$", TIMEOUT_SECONDS * 1000);
                (".gemini/settings.json", vec![("AfterTool", item)])
            }
            Harness::Cursor => {
                let item =
                    json!({ "command": command, "matcher": "Shell", "timeout": TIMEOUT_SECONDS });
                let items = vec![("postToolUse", item.clone()), ("postToolUseFailure", item)];
                (".cursor/hooks.json", items)
            }
            Harness::Copilot => {
                let failure =
                    json!({ "type": "command", "command": command, "timeoutSec": TIMEOUT_SECONDS });
                let mut success = failure.clone();
                success["matcher"] = "bash|powershell".into();
                let items = vec![("postToolUse", success), ("postToolUseFailure", failure)];
                (".github/hooks/activity-index.json", items)
            }
        };
        Self { file, is_versioned: matches!(harness, Harness::Cursor | Harness::Copilot), items }
    }

    pub(super) fn add(&self, settings: &mut Map<String, Value>) -> Result<(), String> {
        if self.is_versioned {
            settings.entry("version").or_insert(1.into());
        }
        let hooks = or_empty(settings, "hooks", json!({})).as_object_mut();
        let hooks = hooks.ok_or("`hooks` is not an object")?;
        for (event, item) in &self.items {
            let list = or_empty(hooks, event, json!([])).as_array_mut();
            let list = list.ok_or_else(|| format!("`hooks.{event}` is not a list"))?;
            if !list.iter().any(holds_ours) {
                list.push(item.clone());
            }
        }
        Ok(())
    }

    /// Removes our handlers, and whatever only they were in.
    pub(super) fn remove(&self, settings: &mut Map<String, Value>) {
        let Some(Value::Object(hooks)) = settings.get_mut("hooks") else { return };
        let had_events = !hooks.is_empty();
        for (event, _) in &self.items {
            if hooks.get_mut(*event).is_some_and(remove_leaves_nothing) {
                hooks.shift_remove(*event);
            }
        }
        if had_events && hooks.is_empty() {
            settings.shift_remove("hooks");
        }
    }

    pub(super) fn installation(&self, settings: &Map<String, Value>) -> Installation {
        let lists =
            self.items.iter().filter_map(|(event, _)| settings.get("hooks")?[event].as_array());
        match lists.filter(|list| list.iter().any(holds_ours)).count() {
            0 => Installation::Absent,
            count if count < self.items.len() => Installation::Partial,
            _ if settings.get("disableAllHooks") == Some(&Value::Bool(true)) => {
                Installation::Disabled
            }
            _ => Installation::Complete,
        }
    }
}

/// Exits 0 for a teammate who lacks the binary: under Gemini CLI, a hook that exits 127 hides the
/// command's result from the agent.
fn hook_command(harness: Harness) -> String {
    format!("command -v activity-index >/dev/null 2>&1 && activity-index hook {harness} || true")
}

/// Whether a handler runs the hook and nothing else, as installed or as a user would write it.
fn is_ours(handler: &Value) -> bool {
    let command = handler["command"].as_str().unwrap_or_default();
    match command.split_whitespace().collect::<Vec<_>>()[..] {
        [program, "hook", _] => program.rsplit('/').next() == Some("activity-index"),
        _ => Harness::ALL.into_iter().any(|harness| command == hook_command(harness)),
    }
}

/// An item of an event's list is a handler, or a group of them.
fn holds_ours(item: &Value) -> bool {
    is_ours(item) || item["hooks"].as_array().is_some_and(|group| group.iter().any(is_ours))
}

/// Removes our handlers from a list, and says whether that emptied it.
fn remove_leaves_nothing(list: &mut Value) -> bool {
    let Value::Array(items) = list else { return false };
    let had_items = !items.is_empty();
    items.retain_mut(|item| {
        !is_ours(item) && !item.get_mut("hooks").is_some_and(remove_leaves_nothing)
    });
    had_items && items.is_empty()
}

fn or_empty<'a>(object: &'a mut Map<String, Value>, key: &str, empty: Value) -> &'a mut Value {
    let value = object.entry(key).or_insert(Value::Null);
    if value.is_null() {
        *value = empty;
    }
    value
}
