//! The shape of an assessment, its citations of the diff, and the bundle that it is tied to.

use arm_core::Digest;
use arm_review::{Assessment, Bundle, Gate, Reason::*, Terms};
use serde_json::{Value, json};

use crate::world::{World, assess, cite_entry, problems, reasons, resealed, verdict};

fn the_added_line() -> Value {
    json!({ "path": "sum.py", "line": 2 })
}

#[test]
fn each_citation_is_judged_for_what_it_points_to() {
    let world = World::new();
    world.dir.write("index.js", "export {};\n").git(["mv", "README", "LISEZ MOI é"]);
    let index = json!({ "log_digest": Digest::of(""), "entries": [] });
    world.dir.write("notes.json", format!("{index:#}")).commit("More");
    world.ran("pytest", 0).append(b"\ntorn\n");
    let bundle = world.prepare("It works");
    for (citation, expected) in [
        (the_added_line(), None),
        (json!({ "path": "./sum.py", "line": 0 }), None),
        (json!({ "path": "index.js", "line": 1, "note": "the index file" }), None),
        (json!({ "path": "LISEZ MOI é" }), None),
        (json!({ "path": "README" }), None),
        (json!({ "activity_entry_id": "000" }), None),
        (json!({ "path": "sum.py", "line": 1 }), Some(NotInDiff)),
        (json!({ "path": "sum.py", "line": 3 }), Some(NotInDiff)),
        (json!({ "path": "invented.py" }), Some(NotInDiff)),
        (cite_entry(1), Some(NoSuchEntry)),
        (cite_entry(2), Some(NoSuchEntry)),
        (cite_entry(3), Some(NoSuchEntry)),
        (json!({ "path": "activity-index.json" }), Some(IndexCited)),
        (json!({ "path": "notes.json", "line": 1 }), Some(IndexCited)),
        (json!({ "activity_entry_id": "index" }), Some(IndexCited)),
        (json!({ "activity_entry_id": "entry 0 in the index" }), Some(IndexCited)),
        (json!({ "activity_entry_id": "delivery_head_count" }), Some(IndexCited)),
        (json!({ "activity_entry_id": "0", "index_entry": 0 }), Some(IndexCited)),
        (json!({ "log_pointer": "0" }), Some(IndexCited)),
        (json!({ "source": "Activity Index" }), Some(IndexCited)),
        (json!("entry 0 in the index"), Some(IndexCited)),
        (json!({}), Some(MalformedCitation)),
        (json!({ "activity_entry_id": 0 }), Some(MalformedCitation)),
        (json!({ "activity_entry_id": "-1" }), Some(MalformedCitation)),
        (json!({ "activity_entry_id": "0", "path": "sum.py" }), Some(MalformedCitation)),
        (json!({ "path": "sum.py", "line": -2 }), Some(MalformedCitation)),
        (json!({ "path": "sum.py", "line": 2, "column": 0 }), Some(MalformedCitation)),
    ] {
        let found =
            problems(world.validate(&bundle, &verdict(&bundle, "satisfied", citation.clone())));
        assert_eq!(reasons(&found), Vec::from_iter(expected), "{citation}: {found:?}");
    }
}

#[test]
fn every_problem_is_listed_at_once() {
    let world = World::new();
    let bundle = world.prepare_terms(Terms::new("Done", ["a", "b", "c"].map(Into::into).into()));
    let mut assessment = assess(
        &bundle,
        json!([
            { "id": "definition_of_done", "status": "satisfied", "rationale": " ", "missing_evidence": "x" },
            { "id": "acceptance[0]", "status": "fine", "rationale": "So.", "citations": [cite_entry(0)] },
            { "id": "acceptance[1]", "status": "indeterminate", "rationale": "So." },
            { "id": "acceptance[1]", "status": "indeterminate", "rationale": "So.", "missing_evidence": "x" },
            { "id": "acceptance[02]", "status": "not_satisfied", "rationale": "So.", "missing_evidence": "x" },
        ]),
    );
    assessment.delivery_fingerprint = Digest::of("").to_string();
    let found = problems(world.validate(&bundle, &assessment));
    let found: Vec<_> = found.iter().map(|it| (it.criterion.as_deref(), it.reason)).collect();
    assert_eq!(
        found,
        [
            (None, WrongBundle),
            (Some("acceptance[1]"), Coverage),
            (Some("acceptance[02]"), Coverage),
            (Some("acceptance[2]"), Coverage),
            (Some("definition_of_done"), MissingRationale),
            (Some("definition_of_done"), MissingEvidence),
            (Some("acceptance[0]"), UnknownStatus),
            (Some("acceptance[0]"), NoActivity),
            (Some("acceptance[1]"), MissingEvidence),
        ]
    );
}

#[test]
fn the_template_does_not_pass_as_it_stands() {
    let world = World::new();
    let bundle = world.prepare("It works");
    let template = Assessment::from_slice(Assessment::template(&bundle).to_string().as_bytes());
    let found = problems(world.validate(&bundle, &template.unwrap()));
    assert_eq!(reasons(&found), [MissingRationale, MissingEvidence]);
}

#[test]
fn the_definition_of_done_cannot_rest_on_the_log_alone() {
    let world = World::new();
    let bundle = world.ran("pytest", 0).prepare_terms(Terms::new("Done", Vec::new()));
    let judge = |status, citations| {
        let result = json!({ "id": "definition_of_done", "status": status, "citations": citations, "rationale": "So." });
        reasons(&problems(world.validate(&bundle, &assess(&bundle, json!([result])))))
    };
    assert_eq!(judge("satisfied", json!([cite_entry(0)])), [MissingEvidence]);
    assert_eq!(judge("partially_satisfied", json!([cite_entry(0)])), [MissingEvidence]);
    assert_eq!(judge("not_satisfied", json!([cite_entry(0)])), []);
    assert_eq!(judge("satisfied", json!([cite_entry(0), the_added_line()])), []);
}

#[test]
fn nothing_that_a_bundle_states_is_taken_on_trust() {
    let world = World::new();
    world.dir.write("hidden.py", "evil()\n").commit("More");
    let honest = world.ran("pytest", 0).prepare("It works");
    let judge = |edit: fn(&mut Bundle), seal: fn(Bundle) -> Bundle| {
        let mut bundle = honest.clone();
        edit(&mut bundle);
        let bundle = seal(bundle);
        reasons(&problems(
            world.validate(&bundle, &verdict(&bundle, "satisfied", the_added_line())),
        ))
    };
    let hide_file = |bundle: &mut Bundle| {
        let start = bundle.delivery.diff.find("diff --git a/sum.py").unwrap();
        bundle.delivery.diff.drain(..start);
        bundle.delivery.changed_files.remove(0);
    };
    assert_eq!(judge(|_| (), resealed), []);
    assert_eq!(judge(|it| it.issue.title.push('!'), |it| it), [BundleAltered]);
    assert_eq!(judge(|it| it.fingerprints.contract = Digest::of(""), |it| it), [BundleAltered]);
    assert_eq!(judge(|it| it.fingerprints.delivery = Digest::of(""), |it| it), [BundleAltered]);
    assert_eq!(
        judge(|it| it.activity.as_mut().unwrap().earlier_count = 1, resealed),
        [BundleAltered]
    );
    assert_eq!(
        judge(|it| it.delivery.diff = it.delivery.diff.replace("evil", "good"), resealed),
        [DiffMismatch]
    );
    assert_eq!(
        judge(|it| it.delivery.changed_files.push("README".into()), resealed),
        [DiffMismatch]
    );
    assert_eq!(judge(hide_file, resealed), [DiffMismatch]);
    assert_eq!(
        judge(|it| it.contract.acceptance = Some(vec!["Less".into()]), resealed),
        [ContractChanged]
    );
}

#[test]
fn a_diff_made_by_git_is_accepted() {
    let world = World::new();
    let mut bundle = world.prepare("It works");
    bundle.delivery.diff = world.dir.sh("git diff -U0 main...HEAD");
    let bundle = resealed(bundle);
    let judgement = world.validate(&bundle, &verdict(&bundle, "satisfied", the_added_line()));
    assert!(judgement.outcome.is_ok() && judgement.warnings.is_empty(), "{judgement:?}");
}

#[test]
fn a_contract_with_no_criteria_passes_nothing() {
    let mut bundle = World::new().prepare("It works");
    bundle.contract.acceptance = None;
    let bundle = resealed(bundle);
    let judgement = Gate::new(&bundle, None).validate(&assess(&bundle, json!([]))).unwrap();
    assert_eq!(reasons(&problems(judgement)), [Coverage]);
}

#[test]
fn input_that_readers_could_disagree_on_is_refused() {
    for (text, cause) in [
        (
            r#"{"schema_version":1,"results":[{"status":"not_satisfied","STATUS":"satisfied"}]}"#,
            "duplicate key",
        ),
        (r#"{"schema_version":1,"results":[],"results":[]}"#, "duplicate key"),
        (r#"{"schema_version":1,"results":[{"citations":null}]}"#, "is null"),
        (r#"{"schema_version":2}"#, "version 2 is unknown"),
        (r#"{"schema_version":1.0}"#, "schema_version"),
        (r#"{"schema_version":1} {}"#, "trailing characters"),
        (&"[".repeat(10_000), "recursion limit"),
        (
            &json!({ "schema_version": 1, "results": [{ "citations": vec![0; 10_001] }] })
                .to_string(),
            "more than 10000",
        ),
    ] {
        let error = Assessment::from_slice(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let mut bundle = json!(World::new().prepare("It works"));
    bundle["schema_version"] = json!(2);
    assert!(Bundle::from_slice(bundle.to_string().as_bytes()).is_err());
}

#[test]
fn an_assessment_has_one_fingerprint_however_it_is_saved() {
    let world = World::new();
    let bundle = world.prepare("It works");
    let clean = verdict(&bundle, "satisfied", the_added_line());
    let hex = &clean.contract_fingerprint;
    let saved = format!("\u{feff}{:#}", json!(clean))
        .replace('\n', "\r\n")
        .replace(hex, &hex.to_uppercase())
        .replace(r#""status": "satisfied""#, r#""Status": "Satisfied", "missing_evidence": null"#);
    let saved = Assessment::from_slice(saved.as_bytes()).unwrap();
    let attest = |assessment| world.validate(&bundle, assessment).outcome.unwrap().attestation;
    assert_eq!(attest(&saved), attest(&clean));
}

#[test]
fn an_id_that_is_not_plain_gets_a_warning() {
    let world = World::new();
    let bundle = world.ran("ls", 0).ran("pytest", 0).prepare("It works");
    let assessment = verdict(&bundle, "satisfied", json!({ "activity_entry_id": "001" }));
    let judgement = world.validate(&bundle, &assessment);
    assert_eq!(judgement.warnings, [r#""001" is read as entry 1"#]);
    assert_eq!(judgement.outcome.unwrap().verdicts[0].runs[0].command, "pytest");
}
