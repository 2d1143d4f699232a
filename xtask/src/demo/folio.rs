//! One workflow with capture on and one without, and what reaches git.

use anyhow::Result;

use super::Stage;

const DIAGRAM: &str = r#"<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"
    xmlns:harness="https://litlfred.github.io/cat-harness/v0/processes/ns/">
  <process id="Release">
    <extensionElements><harness:log capture="on"/></extensionElements>
    <task id="Tag"/>
  </process>
  <process id="Triage"><task id="Label"/></process>
</definitions>
"#;

pub(super) fn act(stage: &Stage) -> Result<()> {
    stage.repo.write("work.bpmn", DIAGRAM);
    stage.say("The process Release declares capture. Triage does not.");
    stage.show("folio-log workflow start --bpmn work.bpmn --task Tag", 0)?;
    stage.show("folio-log workflow complete --bpmn work.bpmn --task Tag --status done", 0)?;
    stage.show("folio-log workflow start --bpmn work.bpmn --task Label", 0)?;

    stage.say("Emptying keeps a stray file, and git has only what was captured.");
    stage.repo.write("fsh-guts/logs/proposal.json", r#"{"$schema": "folio-fsh-guts/v1"}"#);
    stage.show("folio-log empty --all", 0)?;
    stage.show("folio-log list --captured", 0)
}
