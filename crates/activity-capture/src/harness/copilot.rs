//! Copilot CLI: the code is the last line of the result. Every field has two spellings.

use serde_json::Value;

use super::payload::{Payload, as_output, code, parse_text, split_last_line};
use crate::event::{Ending, Event, Place};

pub(super) fn event(payload: &Value) -> Option<Event> {
    let tool = either(payload, "toolName", "tool_name").as_str()?.to_ascii_lowercase();
    let result = either(payload, "toolResult", "tool_result");
    let is_after = match payload.text("hook_event_name") {
        "" => !result.is_null() || !payload["error"].is_null(),
        name => name.to_ascii_lowercase().starts_with("posttooluse"),
    };
    if !(is_after && matches!(tool.as_str(), "bash" | "powershell")) {
        return None;
    }
    let command = match either(payload, "toolArgs", "tool_input") {
        Value::String(json) => parse_text(json).ok()?.text("command").to_owned(),
        arguments => arguments.text("command").to_owned(),
    };
    let (ending, output) = match either(result, "textResultForLlm", "text_result_for_llm") {
        _ if payload.has("error") => (Ending::Failed, as_output(&payload["error"])),
        // "success" says that the tool worked, not the command.
        Value::String(text) => read(text, either(result, "resultType", "result_type") == "success"),
        _ => (Ending::Unreported, as_output(result)),
    };
    let place = Place::Start(payload.text("cwd").into());
    Some(Event { command, ending, output, place, call: payload.call("session_id") })
}

fn either<'a>(object: &'a Value, camel: &str, snake: &str) -> &'a Value {
    object.get(camel).unwrap_or(&object[snake])
}

fn read(text: &str, tool_worked: bool) -> (Ending, String) {
    let (output, last) = split_last_line(text);
    let code = closing_code(last);
    let ending = match code {
        _ if !tool_worked => Ending::failure(code),
        Some(code) => Ending::Exited(code),
        None if last.starts_with("<command ") => Ending::Running,
        None => Ending::Unreported,
    };
    (ending, if code.is_some() { output } else { text }.to_owned())
}

/// The N of `<shellId: ID completed with exit code N>` or `<exited with exit code N>`.
fn closing_code(line: &str) -> Option<i64> {
    let words: Vec<_> = line.strip_prefix('<')?.strip_suffix('>')?.splitn(8, ' ').collect();
    match words[..] {
        ["shellId:", _, "completed", "with", "exit", "code", number]
        | ["exited", "with", "exit", "code", number] => code(number),
        _ => None,
    }
}
