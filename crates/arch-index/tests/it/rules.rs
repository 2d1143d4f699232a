//! A rule goes on meaning what it said, whatever the manifests declare and however the code moves.

use arch_index::{BuildOptions, Draft, Index, Notice, Plan, Project, Publication};
use arm_core::Timestamp;
use arm_testkit::Scratch;
use serde_json::{Value, json};

use crate::shop::content;

struct Ruled {
    repo: Scratch,
    project: Project,
}

impl Ruled {
    /// A built map of `web → cart → store`, with these rules.
    fn by(rules: Value) -> Self {
        let repo = Scratch::repo();
        for (file, import) in [
            ("web/page.py", "import cart.sums.total"),
            ("cart/sums/total.py", "import store.rows"),
            ("cart/tax/rates.py", ""),
            ("store/rows.py", ""),
            ("tools/release.py", ""),
        ] {
            repo.write(file, format!("{import}\n\"\"\"\n{}\"\"\"\n", content(file)));
        }
        repo.commit("Start");
        let ruled = Self { project: Project::at(repo.root()).unwrap(), repo };
        let built = ruled.project.build(&BuildOptions::default()).unwrap().draft.unwrap();
        let mut json: Value = serde_json::from_str(&built.index.to_json()).unwrap();
        json["rules"] = rules;
        ruled.publish(Index::parse_draft(json.to_string().as_bytes()).unwrap());
        ruled
    }

    fn publish(&self, index: Index) {
        let publication = self.project.publish(Draft::new(index, "test"), Timestamp::now());
        assert!(matches!(publication, Ok(Publication::Published { .. })), "{publication:?}");
        self.repo.commit("Publish");
    }

    /// Runs a script, commits, and applies the drift.
    fn after(self, script: &str) -> Self {
        self.repo.sh(script);
        self.repo.commit("Change");
        let applied = self.project.apply_drift(&BuildOptions::default(), Timestamp::now());
        assert!(matches!(applied.unwrap().outcome, Ok((_, Publication::Published { .. }))));
        self.repo.commit("Apply");
        self
    }

    /// Each import that breaks a rule, and each selector that matches nothing.
    fn failures(&self) -> Vec<String> {
        let report = self.project.boundaries(&self.project.index().unwrap()).unwrap();
        let broken = report.violations.iter().filter(|it| it.rule_position.is_some());
        let broken = broken.map(|it| format!("{} -> {}", it.pair.file, it.pair.target));
        broken.chain(report.unmatched_selectors.iter().map(|it| it.selector.to_string())).collect()
    }

    fn selectors(&self) -> Vec<String> {
        let index = self.project.index().unwrap();
        index.rules.iter().flat_map(|it| it.selectors()).map(ToString::to_string).collect()
    }
}

fn denying(denied: &str) -> Ruled {
    Ruled::by(json!([{ "from": "store/**", "deny": denied }]))
}

#[test]
fn a_package_is_denied_by_any_name_that_code_has_for_it() {
    const CRATE: &str =
        "[package]\nname = 'store'\nedition = '2021'\n[dependencies]\nbig-sums = '1'\n";
    for (name, file, code, found) in [
        ("flask", "store/a.py", "import flask.json", Some("flask")),
        ("urllib.request", "store/a.py", "from urllib import request", Some("urllib.request")),
        ("urllib.request", "store/a.py", "import urllib.parse", None),
        ("fs/promises", "store/a.js", "import 'node:fs/promises';", Some("fs/promises")),
        ("node:fs", "store/a.js", "import 'fs/promises';", Some("fs")),
        ("std::fs", "store/src/lib.rs", "fn a() { std::fs::read(\"\"); }", Some("std::fs")),
        ("std::fs", "store/src/lib.rs", "use std::{fmt, fs::File};", Some("std::fs")),
        ("std::fs", "store/src/lib.rs", "use std::fmt;", None),
        ("big-sums", "store/src/lib.rs", "use big_sums::add;", Some("big_sums")),
    ] {
        let ruled = denying(&format!("package:{name}"));
        ruled.repo.write("store/Cargo.toml", CRATE).write(file, code);
        let expected = Vec::from_iter(found.map(|it| format!("{file} -> package:{it}")));
        assert_eq!(ruled.failures(), expected, "{name}");
    }
}

#[test]
fn a_denial_that_could_never_match_fails() {
    assert_eq!(denying("web.page").failures(), ["web.page"]);
    assert_eq!(denying("web/gone.py").failures(), [""; 0]);
    let ruled = denying("package:@shop/web");
    ruled.repo.write("web/package.json", r#"{"name": "@shop/web"}"#);
    assert_eq!(ruled.failures(), ["package:@shop/web"]);
    for faulty in ["../web", "package: flask"] {
        assert!(arch_index::Selector::try_from(faulty.to_owned()).is_err(), "{faulty}");
    }
}

#[test]
fn a_sole_component_or_directory_stands_for_what_is_in_it() {
    for selector in ["cart", "cart-code", "./cart"] {
        let ruled = Ruled::by(json!([{ "independent": selector }]));
        assert_eq!(ruled.failures(), [""; 0]);
        ruled.repo.write("cart/tax/due.py", "import cart.sums.total\n");
        assert_eq!(ruled.failures(), ["cart/tax/due.py -> cart/sums/total.py"], "{selector}");
    }
}

#[test]
fn applying_drift_ignores_nothing_that_a_rule_binds() {
    let rules = || json!([{ "from": "*", "deny": "package:csv" }]);
    let ruled = Ruled::by(rules()).after("mkdir bench && echo 'import csv' > bench/run.py");
    assert_eq!(ruled.failures(), ["bench/run.py -> package:csv"]);

    let ruled = Ruled::by(rules())
        .after("mkdir mail && echo x > mail/logo.avif")
        .after("echo 'import csv' > mail/send.py");
    assert_eq!(ruled.failures(), ["mail/send.py -> package:csv"]);
}

#[test]
fn a_new_part_does_not_take_the_name_of_a_path_in_a_rule() {
    let ruled = denying("tools")
        .after("mkdir -p src/tools && echo 'import store.rows' > src/tools/saw.py && echo 'import src.tools.saw' >> web/page.py");
    ruled.repo.write("store/a.py", "import tools.release\n");
    assert_eq!(ruled.failures(), ["store/a.py -> tools/release.py"]);
}

#[test]
fn every_kind_of_selector_follows_a_move() {
    const MOVE: &str = "git mv cart/tax cart/levy";
    for (before, after) in [
        ("cart/{sums,tax}", "cart/{sums,levy}"),
        ("{web,cart/tax}/*", "{web,cart/levy}/*"),
        ("cart/ta*", "cart/levy"),
        ("*/tax/rates.py", "cart/levy/rates.py"),
        ("cart/*", "cart/*"),
    ] {
        assert_eq!(denying(before).after(MOVE).selectors()[1], after);
    }
    // A pattern that has other matches stays as it is.
    assert_eq!(denying("cart/*").after("git mv cart/tax web/tax").selectors()[1], "cart/*");
}

#[test]
fn the_id_of_a_part_that_is_gone_gives_way_to_its_path() {
    let ruled = Ruled::by(json!([])).after("mkdir mail && echo 'import store.rows' > mail/send.py");
    assert!(ruled.project.index().unwrap().ids().any(|id| id == "mail-code"));
    let mut index = ruled.project.index().unwrap();
    index.rules = denying("mail-code").project.index().unwrap().rules;
    ruled.publish(index);
    let ruled = ruled.after("git rm -rq mail");
    assert_eq!(ruled.selectors()[1], "./mail");
    assert_eq!(ruled.failures(), [""; 0]);
}

#[test]
fn publishing_by_hand_does_not_pin_past_a_move() {
    let ruled = denying("cart/tax");
    ruled.repo.sh("git mv cart/tax cart/levy");
    ruled.repo.commit("Move");
    ruled.publish(ruled.project.index().unwrap());
    assert_eq!(ruled.selectors()[1], "cart/levy");
}

#[test]
fn a_fresh_build_says_that_it_drops_the_rules() {
    let options = BuildOptions { fresh: true, ..BuildOptions::default() };
    let notices = |ruled: Ruled| ruled.project.build(&options).unwrap().notices;
    assert_eq!(notices(denying("web")), [Notice::DroppedRules]);
    assert_eq!(notices(Ruled::by(json!([]))), []);
}

#[test]
fn a_slip_in_the_key_of_a_restriction_is_refused_and_another_word_is_kept() {
    let index = Ruled::by(json!([])).project.index().unwrap().to_json();
    let is_read = |object: &str, key: &str, value: Value| {
        let mut json: Value = serde_json::from_str(&index).unwrap();
        json.pointer_mut(object).unwrap()[key] = value;
        Index::parse(json.to_string().as_bytes()).is_ok()
    };
    assert!(!is_read("", "rule", json!([{}])) && !is_read("", "stritc", json!(true)));
    assert!(!is_read("/components/0", "dependOn", json!([])));
    assert!(!is_read("/components/0", "rules", json!([{}])));
    assert!(is_read("", "roles", json!([{}])) && is_read("/components/0", "ports", json!([80])));
    assert!(is_read("", "rule", json!("Ask before you edit.")));
}

#[test]
fn a_plan_does_not_blame_a_component_for_one_that_lies_inside_it() {
    let ruled = Ruled::by(json!([]));
    let mut index = ruled.project.index().unwrap();
    crate::shop::attach(&mut index, "tax", &["cart/tax/"], "cart");
    let plan = json!({
        "schemaVersion": "1.0",
        "declaredAtCommit": ruled.project.head().unwrap(),
        "components": [{ "id": "cart", "status": "unchanged" }],
        "outOfScope": [],
    });
    let plan = Plan::parse(plan.to_string().as_bytes()).unwrap();
    let plan = plan.with_paths_from(&index, &ruled.project);
    let breaches = |file| {
        ruled.repo.write(file, "x = 1\n");
        plan.verify(&ruled.project).unwrap().violations.len()
    };
    assert_eq!([breaches("cart/tax/rates.py"), breaches("cart/sums/total.py")], [0, 1]);
}

#[test]
fn a_translated_rule_binds_the_tests_in_a_package_and_nothing_outside_one() {
    let ruled = Ruled::by(json!([]));
    let contract = "[importlinter]\nroot_package = store\n[importlinter:contract:1]\ntype = forbidden\n\
                    source_modules = store\nforbidden_modules = csv\n";
    ruled.repo.write(".importlinter", contract).write("store/__init__.py", "");
    ruled.repo.write("store/test_rows.py", "import csv").write("store/drafts/a.py", "import csv");
    let mut index = ruled.project.index().unwrap();
    let translation =
        ruled.project.rules_from_import_linter(&ruled.repo.root().join(".importlinter"));
    index.rules = translation.unwrap().rules;
    ruled.publish(index);
    assert_eq!(ruled.failures(), ["store/test_rows.py -> package:csv"]);
}
