//! Plans that are damaged or huge. What a sound one gives is in the fixtures.

use arch_index::{Plan, Project};
use arm_testkit::{Scratch, mutated, seeded};
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

fn plan(commit: &str, directories: &[String], out_of_scope: &[String]) -> Value {
    json!({
        "schemaVersion": "1.0",
        "declaredAtCommit": commit,
        "components": [{
            "id": "hooks", "title": "Webhook Receiver", "status": "new", "connections": [],
            "intendedPaths": { "directories": directories, "rationale": "A new service." },
        }],
        "outOfScope": out_of_scope,
    })
}

#[test]
fn no_damage_to_a_plan_makes_unbuilt_work_pass() {
    let repo = Scratch::repo();
    let commit = repo.write("legacy/old.py", "").commit("Start");
    let project = Project::at(repo.root()).unwrap();
    let sound = plan(&commit, &["hooks".into()], &["legacy".into()]).to_string();
    assert_eq!(Plan::parse(sound.as_bytes()).unwrap().declare().violations, []);

    let verify = |bytes: Vec<u8>| {
        if let Ok(plan) = Plan::parse(&bytes) {
            assert_ne!(plan.verify(&project).unwrap().violations, []);
        }
        Ok(())
    };
    TestRunner::new(seeded(500)).run(&mutated(sound), verify).unwrap();
}

#[test]
fn contradictions_grow_with_the_plan_and_not_with_its_square() {
    let scope: Vec<String> = (0..2000).map(|number| format!("legacy/{number}")).collect();
    let plan = plan("", &vec!["legacy".to_owned(); 2000], &scope).to_string();
    assert_eq!(Plan::parse(plan.as_bytes()).unwrap().declare().violations.len(), 2000 * 10);
}

#[test]
fn a_path_past_the_limit_is_refused() {
    let plan = plan("", &["a/".repeat(500_000)], &[]).to_string();
    let report = Plan::parse(plan.as_bytes()).unwrap().declare();
    assert!(report.violations[0].problem.ends_with("is over 4096 bytes long"));
}

#[test]
fn an_endless_plan_is_refused_at_the_limit() {
    let refusal = Plan::read("/dev/zero".into()).unwrap_err().to_string();
    assert!(refusal.starts_with("PLAN 0") && refusal.ends_with("limit of 4 MiB"), "{refusal}");
}
