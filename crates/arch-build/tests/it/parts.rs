//! The divisions that maintainers make.

use arch_build::Home;
use arm_core::RepoPath;

use crate::repository::Repository;

#[test]
fn a_sole_package_has_its_directories_and_modules_as_parts() {
    let repository = Repository::of(&[
        ("Cargo.toml", "[package]\nname = 'kiln'"),
        ("src/lib.rs", ""),
        ("src/lexer.rs", ""),
        ("src/vm.rs", ""),
        ("src/vm/stack.rs", ""),
    ]);
    assert_eq!(repository.parts(), ["lexer", "lib", "vm"]);
}

#[test]
fn a_part_of_twenty_files_is_divided_and_its_loose_files_are_one_more() {
    let mut repository = Repository::of(&[]);
    for name in ["a", "b", "c"] {
        repository.add_package(name, 3000, &[]);
    }
    repository.add_many("packages/a/src/rows/r#.js", 18, "");
    assert_eq!(repository.parts(), ["a", "b", "c"]);
    repository.add("packages/a/src/sql/query.js", "");
    assert_eq!(repository.parts(), ["a(rows sql *)", "b", "c"]);
}

#[test]
fn a_large_directory_of_a_few_directories_is_a_wrapper_unless_it_has_code_of_its_own() {
    let mut repository = Repository::of(&[]);
    for directory in ["base/a", "base/b", "base/c", "base/d", "runner"] {
        repository.add_many(&format!("{directory}/m#.py"), 10, "");
    }
    assert_eq!(repository.parts(), ["a", "b", "c", "d", "runner"]);
    repository.add_many("base/m#.py", 6, "");
    assert_eq!(repository.parts(), ["base(a b c d *)", "runner"]);
}

#[test]
fn the_one_module_that_ties_its_directory_into_a_cycle_is_a_part() {
    let mut repository = Repository::of(&[
        ("cli/main.py", "import jobs.queue"),
        ("jobs/queue.py", "import store.rows"),
        ("jobs/retry.py", ""),
        ("jobs/worker.py", "import cli.main"),
        ("store/rows.py", ""),
    ]);
    let inner = |repository: &Repository| {
        repository.propose(|proposal| {
            let jobs = proposal.components.iter().find(|it| it.title == "jobs").unwrap();
            Vec::from_iter(jobs.parts[0].parts.iter().map(|it| it.name.clone()))
        })
    };
    assert_eq!(inner(&repository), ["worker", ""]);
    repository.add("cli/main.py", "import store.rows");
    assert_eq!(inner(&repository), [""; 0]);
}

#[test]
fn a_package_with_nearly_all_the_code_stays_whole_among_four() {
    let mut repository = Repository::of(&[]);
    repository.add_package("kit", 9000, &[]);
    repository.add("packages/kit/router.js", "");
    ["a", "b"].iter().for_each(|name| repository.add_package(name, 1, &["kit"]));
    assert_eq!(repository.parts(), ["a", "b", "index", "router"]);
    repository.add_package("c", 1, &["kit"]);
    assert_eq!(repository.parts(), ["a", "b", "c", "kit"]);
}

#[test]
fn versions_of_one_thing_are_one_part() {
    let mut repository = Repository::of(&[("sdk/a.py", "")]);
    repository.add_many("schema/v1.#.0/a.py", 9, "");
    assert_eq!(repository.parts(), ["schema", "sdk"]);
}

#[test]
fn a_go_package_is_never_split() {
    let mut repository = Repository::of(&[("go.mod", "module example.test/shop/v2")]);
    repository.add_many("f#.go", 30, "package shop");
    assert_eq!(repository.parts(), ["shop"]);
    assert!(repository.propose(|proposal| proposal.components.is_empty()));
}

#[test]
fn wrappers_are_looked_through_and_namesakes_go_by_their_paths() {
    let paths = ["api/a.go", "internal/api/a.go", "internal/db/a.go", "pkg/mail/a.go"];
    let repository = Repository::of(&paths.map(|path| (path, "package a")));
    assert_eq!(repository.parts(), ["api", "internal/api", "db", "mail"]);

    let paths = ["web", "store"].map(|name| format!("src/main/java/org/shop/{name}/A.java"));
    let repository = Repository::of(&paths.each_ref().map(|path| (path.as_str(), "")));
    assert_eq!(repository.parts(), ["store", "web"]);
}

#[test]
fn a_manifest_with_no_code_of_its_kind_is_no_package() {
    let repository = Repository::of(&[
        ("core/pyproject.toml", "[project]\nname = 'kiln-docs'"),
        ("core/Cargo.toml", "[package]\nname = 'kiln-core'"),
        ("core/src/lib.rs", ""),
        ("cli/Cargo.toml", "[package]\nname = 'kiln-cli'"),
        ("cli/src/main.rs", ""),
    ]);
    assert_eq!(repository.parts(), ["kiln-cli", "kiln-core"]);
}

#[test]
fn a_part_is_cut_where_claims_cut_it() {
    let paths = ["api/a.py", "api/admin/b.py", "store/rows/c.py", "store/sql/d.py", "web/e.py"];
    let repository = Repository::of(&paths.map(|path| (path, "")));
    let claimed = ["api", "api/admin", "store/rows"].map(|it| it.parse::<RepoPath>().unwrap());
    let claims: Vec<_> = claimed.iter().zip((0..).map(Home::Component)).collect();
    let pieces = repository.survey(|survey| {
        let pieces = survey.parts_of(&claims, |_| true).into_iter();
        Vec::from_iter(pieces.map(|(part, home)| (part.directory.unwrap().to_string(), home)))
    });
    let expected = [
        ("api", Some(0)),
        ("api/admin", Some(1)),
        ("store/sql", None),
        ("store/rows", Some(2)),
        ("web", None),
    ];
    assert_eq!(pieces, expected.map(|(path, at)| (path.to_owned(), at.map(Home::Component))));
}

#[test]
fn inside_a_wrapper_another_is_one_only_if_it_holds_much_of_the_code() {
    let mut repository = Repository::of(&[("pkg/app/daemon/a.py", ""), ("pkg/app/b.py", "")]);
    repository.add_many("pkg/web/m#.py", 9, "");
    repository.add_many("pkg/store/m#.py", 9, "");
    assert_eq!(repository.parts(), ["app", "store", "web"]);
    repository.add_many("pkg/app/mail/m#.py", 9, "");
    assert_eq!(repository.parts(), ["b", "daemon", "mail", "store", "web"]);
}

#[test]
fn a_front_end_does_not_take_the_name_of_the_whole_project() {
    let mut repository = Repository::of(&[
        ("pyproject.toml", "[project]\nname = 'shop'"),
        ("web/package.json", r#"{"name": "shop"}"#),
        ("web/page.js", ""),
    ]);
    repository.add_many("shop/store/m#.py", 2, "");
    repository.add_many("shop/mail/m#.py", 2, "");
    assert_eq!(repository.parts(), ["mail", "store", "web"]);
}

#[test]
fn a_go_package_in_src_is_not_given_a_path_that_does_not_exist() {
    let repository = Repository::of(&[
        ("go.mod", "module example.test/shop"),
        ("main.go", "package main"),
        ("src/cart.go", "package shop"),
        ("src/store/rows.go", "package store"),
    ]);
    assert_eq!(repository.parts(), ["shop", "src", "store"]);
}

#[test]
fn the_php_classes_in_src_go_by_the_name_of_their_package() {
    let repository = Repository::of(&[
        ("composer.json", r#"{"name": "a/shop", "autoload": {"files": ["boot.php"]}}"#),
        ("boot.php", "<?php"),
        ("src/Cart.php", "<?php"),
        ("src/Mail/Letter.php", "<?php"),
    ]);
    assert_eq!(repository.parts(), ["boot", "shop", "Mail"]);
}

#[test]
fn the_package_at_the_root_is_opened_if_the_others_only_serve_it() {
    let parts = |lines_of_each_other| {
        let mut repository = Repository::of(&[("package.json", r#"{"name": "shop"}"#)]);
        repository.add("src/cart/a.js", &"f();\n".repeat(4000));
        repository.add("src/web/a.js", &"f();\n".repeat(4000));
        repository.add_package("money", lines_of_each_other, &[]);
        repository.add_package("text", lines_of_each_other, &[]);
        repository.parts()
    };
    assert_eq!(parts(1000), ["money", "text", "cart", "web"]);
    assert_eq!(parts(3000), ["money", "text", "shop"]);
}

#[test]
fn a_lesser_directory_named_source_is_a_subject() {
    let mut repository = Repository::of(&[]);
    repository.add_many("source/kind#/read.go", 2, "package read");
    repository.add_many("sink/kind#/write.go", 2, "package write");
    repository.add_many("engine/step#.go", 3, "package engine");
    assert_eq!(repository.parts(), ["engine", "sink", "source"]);
}
