//! From recorded commands to a review that another clone accepts.

use anyhow::Result;
use serde_json::{Value, json};

use super::Stage;

const RECORD: &str = "arm-review record --issue T-1 --bundle ../bundle.json --assessment";

pub(super) fn act(stage: &Stage) -> Result<()> {
    stage.repo.write("NOTES.md", "Evidence is checked.\n").commit("Add notes");
    stage.show("activity-index run -- git diff --check HEAD~", 0)?;
    stage.say("Claude Code's hook is sent two sample payloads.");
    for (call, command) in [("a", "cargo test | tail"), ("b", "cargo test")] {
        stage.repo.write("../payload.json", payload(stage, call, command).to_string());
        stage.quietly("activity-index hook claude < ../payload.json")?;
    }
    stage.show("activity-index list", 0)?;
    stage.show(
        "arm-review prepare --issue T-1 --base HEAD~ --head HEAD --output ../bundle.json \
         --accept 'test_passes: cargo test'",
        0,
    )?;
    stage.show("activity-index index --bundle ../bundle.json --pretty | grep _count", 0)?;

    stage.say("A tampered log, a citation of the index and a masked status are refused.");
    let bundle: Value = serde_json::from_str(&stage.repo.read("../bundle.json"))?;
    let digest = bundle["activity"]["digest"].as_str().unwrap_or_default();
    stage.quietly("sed 's/ | tail//' .git/armature-activity.log > ../edited.log")?;
    stage.show(&format!("activity-index index ../edited.log --digest {digest}"), 1)?;
    for (name, citation, status) in
        [("cites-index", "entry 2 in the index", 1), ("cites-1", "1", 1), ("cites-2", "2", 0)]
    {
        write_assessment(stage, name, citation)?;
        stage.show(&format!("{RECORD} ../{name}.json"), status)?;
    }

    stage.say("The export is committed, and a second clone checks it.");
    stage.repo.write("../contract.json", bundle["contract"].to_string());
    stage.quietly("arm-review export --issue T-1 --output .arm/T-1")?;
    stage.repo.commit("Add the review");
    stage.quietly("git clone --quiet . ../ci")?;
    stage.show("cd ../ci && arm-review check .arm/T-1 --head HEAD --contract ../contract.json", 0)
}

fn payload(stage: &Stage, call: &str, command: &str) -> Value {
    json!({
        "session_id": "demo",
        "cwd": stage.repo.root(),
        "hook_event_name": "PostToolUse",
        "tool_name": "Bash",
        "tool_use_id": call,
        "tool_input": { "command": command },
        "tool_response": { "stdout": "test result: ok", "stderr": "", "interrupted": false },
    })
}

fn write_assessment(stage: &Stage, name: &str, citation: &str) -> Result<()> {
    let template = stage.quietly("arm-review template --bundle ../bundle.json")?;
    let mut assessment: Value = serde_json::from_str(&template)?;
    let result = &mut assessment["results"][0];
    result["status"] = "satisfied".into();
    result["citations"] = json!([{ "activity_entry_id": citation }]);
    result["rationale"] = "The tests pass.".into();
    stage.repo.write(&format!("../{name}.json"), assessment.to_string());
    Ok(())
}
