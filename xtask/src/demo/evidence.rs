//! From recorded commands to a review that another clone accepts.

use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::Stage;

const RECORD: &str = "arm-review record --issue T-1 --bundle ../bundle.json --assessment";
const MANIFEST: &str = "[package]\nname = \"sum\"\nedition = \"2024\"\n\n[workspace]\n";
const LIBRARY: &str = "#[test]\nfn adds() {\n    assert_eq!([1, 2].iter().sum::<u8>(), 3);\n}\n";

pub(super) fn act(stage: &Stage) -> Result<()> {
    stage.repo.write("sum/Cargo.toml", MANIFEST).write("sum/src/lib.rs", LIBRARY);
    in_new_crate(stage, "cargo generate-lockfile")?;
    stage.repo.commit("Add a crate");
    stage.show("activity-index run -- git diff --check HEAD~", 0)?;
    stage.say("A small new crate is tested twice, and each run is reported as Claude Code would.");
    for (call, command) in [("a", "cargo test | tail"), ("b", "cargo test")] {
        let output = in_new_crate(stage, command)?;
        stage.repo.write("../payload.json", payload(stage, call, command, &output).to_string());
        stage.quietly("activity-index hook claude < ../payload.json")?;
    }
    stage.show("activity-index list", 0)?;
    stage.show(
        "arm-review prepare --issue T-1 --base HEAD~ --head HEAD --output ../bundle.json \
         --accept 'test_passes: cd sum && cargo test'",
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

/// Runs a line that must pass, outside the stage's sealed environment, which has no toolchain.
fn in_new_crate(stage: &Stage, line: &str) -> Result<String> {
    let mut shell = Command::new("sh");
    shell.args(["-c", line]).current_dir(stage.repo.path("sum"));
    for directory in ["CARGO_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"] {
        shell.env(directory, stage.repo.path("../target"));
    }
    let output = shell.output()?;
    ensure!(output.status.success(), "`{line}`: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

fn payload(stage: &Stage, call: &str, command: &str, output: &str) -> Value {
    json!({
        "session_id": "demo",
        "cwd": stage.repo.path("sum"),
        "hook_event_name": "PostToolUse",
        "tool_name": "Bash",
        "tool_use_id": call,
        "tool_input": { "command": command },
        "tool_response": { "stdout": output, "stderr": "", "interrupted": false },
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
