//! Exports, checked in another clone.

use arm_core::json;
use arm_review::{Assessment, Bundle, Error, Reason, Reason::*, Repository, Store, Terms};
use arm_testkit::snapshot;
use serde_json::json;

use crate::world::{ISSUE, World, cite_entry, problems, reasons, resealed, verdict};

const PYTEST: &str = "test_passes: pytest";
const SQUASH: &str = "git checkout -q main; git merge -q --squash work; git commit -qm Squashed; git branch -qD work";

fn review(world: &World, status: &str) {
    let bundle = world.prepare(PYTEST);
    world.record(&bundle, &verdict(&bundle, status, cite_entry(0))).outcome.unwrap();
}

fn export(world: &World, directory: &str) {
    Store::new(&world.repo()).export(ISSUE, &world.dir.path(directory)).unwrap();
}

/// A green review, exported to `directory`.
fn exported(directory: &str) -> World {
    let world = World::new();
    review(world.ran("pytest", 0), "satisfied");
    export(&world, directory);
    world
}

/// Checks `directory`, as seen from a fresh clone made with `options`, against that clone's HEAD.
fn check_with(world: &World, options: &str, directory: &str) -> Result<Vec<Reason>, Error> {
    world.dir.sh(&format!("rm -rf ../ci; git clone -q --no-local {options} . ../ci"));
    let clone = world.dir.path("../ci");
    let contract = Terms::new("", vec![PYTEST.into()]).contract;
    let judgement = arm_review::check(
        &Repository::containing(&clone)?,
        &clone.join(directory),
        "HEAD",
        Some(contract),
    )?;
    Ok(reasons(&problems(judgement)))
}

fn check(world: &World, directory: &str) -> Vec<Reason> {
    check_with(world, "", directory).unwrap()
}

/// Edits the exported bundle, and makes the export agree with itself again.
fn forge(world: &World, edit: impl FnOnce(&mut Bundle)) {
    let mut bundle = Bundle::read(&world.dir.path("../out/bundle.json")).unwrap();
    edit(&mut bundle);
    let bundle = resealed(bundle);
    world.dir.write("../out/bundle.json", json!(bundle).to_string());
    write_assessment(world, &verdict(&bundle, "satisfied", cite_entry(0)));
}

fn write_assessment(world: &World, assessment: &Assessment) {
    world.dir.write("../out/assessment.json", json::to_pretty(assessment).unwrap());
}

#[test]
fn an_export_passes_elsewhere_and_names_no_local_path() {
    let world = exported("../out");
    assert_eq!(check(&world, "../out"), []);
    let parent = world.dir.root().parent().unwrap().as_str();
    for (name, bytes) in snapshot(&world.dir.path("../out")) {
        assert!(!String::from_utf8(bytes).unwrap().contains(parent), "{name:?}");
    }
}

#[test]
fn the_same_content_passes_however_it_was_merged() {
    for merge in [
        "true",
        "git commit -q --amend --allow-empty -m Reworded",
        "git checkout -q main; git merge -q --no-ff work",
        SQUASH,
    ] {
        for directory in ["../out", "reviews/T-1", "."] {
            let world = exported(directory);
            world.dir.sh(&format!("echo '*.log' >> ../ignore; git -c core.excludesFile=../ignore add -A; git commit -q --allow-empty -m Export; {merge}"));
            assert_eq!(check(&world, directory), [], "{merge}, {directory}");
        }
    }
}

#[test]
fn any_other_change_fails_even_inside_the_export() {
    for merge in ["true", SQUASH] {
        for change in [
            "echo 1 >> sum.py",
            "chmod +x README",
            "echo 1 > out/conftest.py",
            "echo 1 > bundle.json",
            "mkdir .arm; echo 1 > .arm/test.sh",
        ] {
            let world = exported("out");
            world.dir.sh(&format!("{change}; git add -A; git commit -qm Later; {merge}"));
            assert_eq!(check(&world, "out"), [HeadDiffers], "{change}, {merge}");
        }
    }
}

#[test]
fn exports_of_other_issues_may_sit_beside_it() {
    let world = exported(".arm/reviews/T-1");
    export(&world, ".arm/reviews/T-2");
    world.dir.commit("Exports");
    assert_eq!(check(&world, ".arm/reviews/T-1"), []);
}

#[test]
fn a_squash_onto_a_base_that_moved_is_untested_content() {
    let world = World::new();
    world
        .dir
        .sh("git checkout -q main; echo 1 >> README; git commit -qam Moved; git checkout -q work");
    review(
        world.ran_with("pytest", |entry| entry.tree = activity_index::Tree::NotRecorded),
        "satisfied",
    );
    export(&world, "../out");
    world.dir.sh(SQUASH);
    assert_eq!(check(&world, "../out"), [HeadDiffers]);

    world.dir.sh("git cat-file commit HEAD > ../out/head-commit.txt");
    assert_eq!(check(&world, "../out"), [BundleAltered]);
}

#[test]
fn a_forged_export_fails_with_or_without_the_delivered_commit() {
    type Forgery = fn(&mut Bundle);
    let forgeries: [(Forgery, Reason); 4] = [
        (|it| it.delivery.diff = it.delivery.diff.replace("sum(xs)", "checked(xs)"), DiffMismatch),
        (|it| it.activity.as_mut().unwrap().entry_count = 9, BundleAltered),
        (|it| it.contract.acceptance = Some(vec!["Anything".into()]), ContractChanged),
        (|it| it.issue.title = "Other".into(), NotRecorded),
    ];
    for merge in ["true", SQUASH] {
        let world = exported("../out");
        world.dir.sh(merge);
        for (edit, reason) in forgeries {
            export(&world, "../out");
            forge(&world, edit);
            assert_eq!(check(&world, "../out"), [reason], "{merge}");
        }
    }
}

#[test]
fn citations_and_the_log_are_checked_again() {
    let world = World::new();
    review(world.ran("pytest", 1), "not_satisfied");
    export(&world, "../out");
    assert_eq!(check(&world, "../out"), [NotGreen]);

    forge(&world, |_| ());
    assert_eq!(check(&world, "../out"), [ExitNonzero]);

    let log = world.dir.read("../out/activity.jsonl");
    world.dir.write("../out/activity.jsonl", log.replace(r#""exit_code":1"#, r#""exit_code":0"#));
    assert_eq!(check(&world, "../out"), [DigestMismatch]);
}

#[test]
fn a_green_overrides_an_earlier_yellow_but_not_an_earlier_red() {
    for (earlier, expected) in [("indeterminate", None), ("not_satisfied", Some(EarlierRed))] {
        let world = World::new();
        review(world.ran("pytest", 0), earlier);
        review(&world, "satisfied");
        export(&world, "../out");
        assert_eq!(check(&world, "../out"), Vec::from_iter(expected));
    }
}

#[test]
fn a_red_review_since_the_export_counts_where_it_is_known() {
    let world = exported("../out");
    review(&world, "not_satisfied");
    let judgement = arm_review::check(&world.repo(), &world.dir.path("../out"), "HEAD", None);
    assert_eq!(reasons(&problems(judgement.unwrap())), [EarlierRed]);
}

#[test]
fn no_path_in_an_export_is_followed() {
    let world = exported("../out");
    world.dir.sh("mv ../out/activity.jsonl ../moved.jsonl");
    let bundle = world.dir.read("../out/bundle.json");
    world.dir.write(
        "../out/bundle.json",
        bundle.replace("activity.jsonl", world.dir.path("../moved.jsonl").as_str()),
    );
    assert!(
        matches!(check_with(&world, "", "../out"), Err(Error::Read(error)) if error.is_not_found())
    );

    world.dir.sh("ln -s ../moved.jsonl ../out/activity.jsonl");
    assert!(matches!(check_with(&world, "", "../out"), Err(Error::Read(_))));
}

#[test]
fn a_clone_without_the_base_cannot_tell() {
    let world = exported("../out");
    assert!(matches!(check_with(&world, "--depth 1", "../out"), Err(Error::MissingHistory { .. })));
    assert_eq!(check_with(&world, "--depth 2", "../out").unwrap(), []);
}

#[test]
fn exporting_replaces_an_export_and_nothing_else() {
    let world = exported("../out");
    export(&world, "../out");
    world.dir.write("../mine/assessment.json", "my draft");
    let before = snapshot(&world.dir.path("../mine"));
    let refused = Store::new(&world.repo()).export(ISSUE, &world.dir.path("../mine"));
    assert!(matches!(refused, Err(Error::WouldOverwrite(_))));
    assert_eq!(snapshot(&world.dir.path("../mine")), before);
}

#[test]
fn a_stored_log_that_was_edited_is_not_exported() {
    let world = exported("../out");
    world.dir.sh("for log in .git/arm-review/logs/*; do chmod u+w $log; echo >> $log; done");
    let refused = Store::new(&world.repo()).export(ISSUE, &world.dir.path("../out"));
    assert!(matches!(refused, Err(Error::LogChanged(_))));
    assert_eq!(check(&world, "../out"), []);
}
