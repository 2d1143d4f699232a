//! The bundles and assessments of the Go tool have the same ids and attestations here.

use arm_review::{Assessment, Bundle, Gate, Terms};
use arm_testkit::{mutated, seeded};
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use crate::world::problems;

fn read(name: &str) -> Vec<u8> {
    std::fs::read(path(name)).unwrap()
}

fn path(name: &str) -> String {
    format!("{}/../../fixtures/arm-review/vectors/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn every_vector_gives_the_expected_hashes_and_result() {
    let expected: Value = serde_json::from_slice(&read("expected.json")).unwrap();
    let vectors = expected["vectors"].as_array().unwrap();
    assert_eq!(vectors.len(), 7);
    for vector in vectors {
        let name = vector["name"].as_str().unwrap();
        let bundle = Bundle::from_slice(&read(&format!("{name}/bundle.json"))).unwrap();
        assert_eq!(json!(bundle.computed_id()), vector["bundle_id"], "{name}");
        assert_eq!(json!(bundle.contract.fingerprint()), vector["contract_fingerprint"], "{name}");
        // Its gate log is named from the working directory, so a fixture judges that vector.
        if bundle.gate_evidence.is_some() {
            continue;
        }
        let assessment = Assessment::from_slice(&read(&format!("{name}/assessment.json"))).unwrap();
        let log = path(&format!("{name}/armature-activity.log"));
        let gate = Gate::new(&bundle, None).with_log(Some(log.as_str().into()));
        match gate.validate(&assessment).unwrap().outcome {
            Ok(review) => {
                assert_eq!(
                    json!(review.attestation).to_string(),
                    vector["attestation"].to_string()
                );
            }
            Err(problems) => {
                assert_eq!(problems.len(), 1, "{name}: {problems:?}");
                assert_eq!(json!(problems[0].reason), vector["reason"], "{name}");
            }
        }
    }
}

#[test]
fn a_damaged_bundle_passes_only_if_it_says_the_same() {
    let original = Bundle::from_slice(&read("02-escapes/bundle.json")).unwrap();
    let assessment = Assessment::from_slice(&read("02-escapes/assessment.json")).unwrap();
    let test = |bytes: Vec<u8>| {
        if let Ok(bundle) = Bundle::from_slice(&bytes) {
            let found = problems(Gate::new(&bundle, None).validate(&assessment).unwrap());
            assert_eq!(found.is_empty(), bundle == original);
        }
        Ok(())
    };
    TestRunner::new(seeded(500)).run(&mutated(read("02-escapes/bundle.json")), test).unwrap();
}

#[test]
fn a_damaged_assessment_never_improves_the_rating() {
    let bundle = Bundle::from_slice(&read("02-escapes/bundle.json")).unwrap();
    let test = |bytes: Vec<u8>| {
        if let Ok(assessment) = Assessment::from_slice(&bytes) {
            match Gate::new(&bundle, None).validate(&assessment).unwrap().outcome {
                Ok(review) => assert!(review.markdown().to_string().contains("**Yellow**")),
                Err(problems) => assert!(!problems.is_empty()),
            }
        }
        Ok(())
    };
    TestRunner::new(seeded(500)).run(&mutated(read("02-escapes/assessment.json")), test).unwrap();
}

#[test]
fn a_damaged_contract_is_refused_or_survives_being_stored() {
    let sample =
        r#"{"title":"T","acceptance":[{"type":"a","n":1e6,"m":{"k":[null]}},{"text":"b"}]}"#;
    let test = |bytes: Vec<u8>| {
        if let Ok(terms) = Terms::from_slice(&bytes) {
            assert_eq!(Terms::from_slice(json!(terms).to_string().as_bytes()).unwrap(), terms);
        }
        Ok(())
    };
    TestRunner::new(seeded(500)).run(&mutated(sample), test).unwrap();
}
