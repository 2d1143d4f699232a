//! Installing into settings as people save them.

use activity_capture::{Harness, Installation, diagnose, install, uninstall};
use arm_testkit::{Scratch, mutated, seeded};
use proptest::prelude::*;
use serde_json::Value;

const FILE: &str = ".claude/settings.json";
const CLAUDE: &[Harness] = &[Harness::Claude];
const OWN: &str =
    r#"{"z": 1, "hooks": {"PostToolUse": [{"hooks": [{"command": "make"}]}]}, "a": []}"#;

fn installation(repo: &Scratch) -> Installation {
    diagnose(repo.root(), true).unwrap().harnesses[0].installation
}

#[test]
fn blank_null_and_marked_files_take_the_hook() {
    let repo = Scratch::repo();
    for text in ["", "\n", "\u{feff}{}", r#"{"hooks": null}"#, r#"{"hooks": {"PostToolUse": []}}"#]
    {
        install(repo.write(FILE, text).root(), CLAUDE).unwrap();
        assert_eq!(installation(&repo), Installation::Complete, "{text}");
    }
    install(repo.write(FILE, r#"{"disableAllHooks": true}"#).root(), CLAUDE).unwrap();
    assert_eq!(installation(&repo), Installation::Disabled);
}

#[test]
fn tabs_line_endings_and_a_symlink_survive() {
    let (repo, text) = (Scratch::repo(), "{\r\n\t\"model\": \"any\"\r\n}\r\n");
    repo.write("shared.json", text).sh("mkdir .claude; ln -s ../shared.json .claude/settings.json");
    install(repo.root(), CLAUDE).unwrap();
    assert!(repo.read("shared.json").contains("\r\n\t\t\"PostToolUseFailure\""));
    uninstall(repo.root(), CLAUDE).unwrap();
    assert_eq!(repo.read("shared.json"), text);
}

#[test]
fn uninstall_takes_only_handlers_that_do_nothing_else() {
    let repo = Scratch::repo();
    let with = |ours: &str| {
        format!(
            r#"{{"hooks":{{"PostToolUse":[{{"hooks":[{ours}{{"command":"make; activity-index hook claude"}}]}}]}}}}"#
        )
    };
    repo.write(FILE, with(r#"{"command":"/opt/bin/activity-index hook claude"},"#));
    uninstall(repo.root(), CLAUDE).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&repo.read(FILE)).unwrap().to_string(), with(""));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn damaged_settings_are_left_alone_or_keep_their_content(bytes in mutated(OWN)) {
        let project = Scratch::dir();
        project.write(FILE, &bytes);
        if install(project.root(), CLAUDE).is_err() {
            prop_assert_eq!(std::fs::read(project.path(FILE)).unwrap(), bytes);
        } else if let Ok(before) = serde_json::from_slice::<Value>(&bytes) {
            uninstall(project.root(), CLAUDE).unwrap();
            let after: Value = serde_json::from_str(&project.read(FILE)).unwrap();
            prop_assert_eq!(after.to_string(), before.to_string());
        }
    }
}
