//! What goes into a bundle.

use arm_review::{Bundle, Error, Prepared, Repository, Request, Store, Terms};
use arm_testkit::snapshot;
use serde_json::json;

use crate::world::{ISSUE, World, problems, verdict};

fn prepare_in(
    world: &World,
    worktree: &str,
    head: &str,
    terms: Option<Terms>,
) -> Result<Prepared, Error> {
    let repo = Repository::containing(&world.dir.path(worktree)).unwrap();
    let output = &world.dir.path("../bundle.json");
    Store::new(&repo).prepare(Request { issue: ISSUE, base: "main", head, terms, output })
}

fn done() -> Option<Terms> {
    Some(Terms::new("Done", Vec::new()))
}

#[test]
fn a_file_that_is_not_utf8_can_be_reviewed() {
    let world = World::new();
    world.dir.write("latin1.txt", b"caf\xe9\n").commit("Latin-1");
    world.prepare("It works");
    let bundle = Bundle::read(&world.dir.path("../bundle.json")).unwrap();
    assert!(bundle.delivery.diff.contains("+caf\u{fffd}\n"));
    let assessment = verdict(&bundle, "satisfied", json!({ "path": "latin1.txt", "line": 1 }));
    assert_eq!(problems(world.record(&bundle, &assessment)), []);
}

#[test]
fn every_changed_file_can_be_cited_whole() {
    let world = World::new();
    world.dir.sh(r#"head -c 70000 /dev/zero | tr '\0' x > a-long; chmod +x README; : > empty
        printf '\0' > binary; echo '++ b/invented' > 'wïth space'"#);
    world.dir.commit("Awkward files");
    let bundle = world.prepare("It works");
    let listed =
        world.dir.git(["-c", "core.quotePath=false", "diff", "--name-only", "main...HEAD"]);
    assert_eq!(bundle.delivery.changed_files, Vec::from_iter(listed.lines()));
    for path in listed.lines().chain(["invented"]) {
        let assessment = verdict(&bundle, "satisfied", json!({ "path": path }));
        assert_eq!(
            world.validate(&bundle, &assessment).outcome.is_ok(),
            path != "invented",
            "{path}"
        );
    }
}

#[test]
fn the_diff_starts_at_the_merge_base_whatever_the_settings() {
    let world = World::new();
    let before = world.prepare("It works").delivery;
    world.dir.sh(
        "git checkout -q main; echo more >> README; git commit -qam Moved; git checkout -q work
        git config diff.noprefix true; git config diff.context 0; git config diff.external false",
    );
    let after = world.prepare("It works").delivery;
    assert_eq!(after.base_sha.as_str(), world.dir.git(["rev-parse", "main"]));
    assert_eq!(after.diff, before.diff);
}

#[test]
fn revisions_and_the_log_are_those_of_the_calling_worktree() {
    let world = World::new();
    world.ran("in the main worktree", 0).dir.sh("git worktree add -q ../linked -b other main
        cd ../linked; echo new > new; git add new; git commit -qm New; git tag -a v1 -m Tag");
    for head in ["HEAD", "v1"] {
        let prepared = prepare_in(&world, "../linked", head, done()).unwrap();
        assert_eq!(
            prepared.bundle.delivery.head_sha.as_str(),
            world.dir.git(["rev-parse", "other"])
        );
        assert_eq!(prepared.bundle.activity, None);
        assert!(prepared.warnings[0].contains("no activity log"));
    }
}

#[test]
fn tool_state_is_left_out_but_a_file_that_crosses_its_edge_is_not() {
    let world = World::new();
    world.dir.sh("git checkout -q main; mkdir .armature .arm; seq 9 > .armature/out; echo a > .arm/s
        git add -A; git commit -qm State; git checkout -qB work
        git mv .armature/out out.py; git mv README .arm/README; echo b > .arm/s; git commit -qam Cross");
    let bundle = world.prepare("It works");
    assert_eq!(bundle.delivery.changed_files, ["README", "out.py"]);
    assert!(!bundle.delivery.diff.contains(".arm"));
    let assessment = verdict(&bundle, "satisfied", json!({ "path": "out.py", "line": 9 }));
    assert_eq!(problems(world.validate(&bundle, &assessment)), []);
}

#[test]
fn prose_with_a_colon_is_a_plain_criterion() {
    let criteria =
        ["Tests pass: all of them", "Tests: a new one", "test_coverage: 80", "test_passes"];
    let bundle = World::new().prepare_terms(Terms::new("", criteria.map(Into::into).into()));
    assert!(bundle.contract.criteria().all(|criterion| criterion.required_command().is_none()));
}

#[test]
fn what_would_make_later_passes_useless_is_warned_of() {
    let world = World::new();
    world.ran("pytest", 0).dir.write(".git/info/exclude", "ignored.json\n");
    let warnings = |output: &str, criterion: &str| {
        let (output, terms) = (&world.dir.path(output), Some(Terms::new(criterion, Vec::new())));
        let request = Request { issue: ISSUE, base: "main", head: "HEAD", terms, output };
        Store::new(&world.repo()).prepare(request).unwrap().warnings.concat()
    };
    assert_eq!(warnings("ignored.json", "test_passes: ./sum | diff - want"), "");
    assert!(warnings("bundle.json", "Done").contains("not ignored"));
    for command in ["pytest || true", "pytest (all of it)"] {
        let warning = warnings("../bundle.json", &format!("test_passes: {command}"));
        assert!(warning.contains("can never count"), "{command}");
    }
}

#[test]
fn a_later_bundle_may_omit_the_contract() {
    let world = World::new();
    let first = prepare_in(&world, ".", "HEAD", done()).unwrap();
    assert_eq!(prepare_in(&world, ".", "HEAD", None).unwrap(), first);
}

#[test]
fn a_request_that_nobody_could_review_is_refused_and_changes_nothing() {
    let world = World::new();
    world.ran("pytest", 0);
    let before = snapshot(&world.dir.path(".."));
    let refusal = |head, terms| prepare_in(&world, ".", head, terms).unwrap_err();
    assert!(matches!(refusal("HEAD", None), Error::NoContract(_)));
    assert!(matches!(refusal("HEAD", Some(Terms::new("", Vec::new()))), Error::NoCriteria));
    assert!(matches!(
        refusal("HEAD", Some(Terms::new("", vec![" ".into()]))),
        Error::BlankCriterion(_)
    ));
    for slip in [
        "tests_pass: make",
        "test-passes: make",
        "test_passes: ",
        "test_passes make",
        "- test_passes: make",
    ] {
        let terms = Some(Terms::new("", vec![slip.into()]));
        assert!(matches!(refusal("HEAD", terms), Error::MisspeltCriterion(_)), "{slip}");
    }
    assert!(matches!(refusal("main", done()), Error::EmptyDelivery { .. }));
    assert!(matches!(refusal("nowhere", done()), Error::Git(_)));
    assert_eq!(snapshot(&world.dir.path("..")), before);
}
