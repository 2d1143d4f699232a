//! Titles and purposes.

use crate::repository::Repository;

/// The title and purpose of the lowest of three components, `store`, which has these files.
fn store(files: &[(&str, &str)]) -> (String, String) {
    let mut repository = Repository::of(&[
        ("web/page.py", "import orders.cart"),
        ("orders/cart.py", "import store.rows"),
        ("store/rows.py", ""),
    ]);
    files.iter().for_each(|(path, text)| repository.add(path, text));
    repository.propose(|it| (it.components[2].title.clone(), it.components[2].purpose.clone()))
}

#[test]
fn a_purpose_is_the_maintainers_sentence() {
    let guide = "- `web/`: Draws pages\n- `orders/`: Takes orders\n- `store/` - Keeps orders\n";
    for source in [
        ("store/__init__.py", "'''Keeps orders.\n\nIn SQLite.'''"),
        ("store/pyproject.toml", "[project]\nname = 'store'\ndescription = 'Keeps orders'"),
        ("ARCHITECTURE.md", guide),
    ] {
        assert_eq!(store(&[source]).1, "Keeps orders.", "{source:?}");
    }
    assert_eq!(
        store(&[("store/README.md", "# Store\n\nA home for orders.")]).1,
        "A home for orders."
    );
}

#[test]
fn the_project_readme_describes_its_namesake_only_if_that_is_most_of_the_project() {
    let purpose = |readme: &str, lines: usize| {
        let rows = "x = 1\n".repeat(lines);
        let manifest = ("store/pyproject.toml", "[project]\nname = 'store'");
        store(&[manifest, ("README.md", readme), ("store/rows.py", &rows)]).1
    };
    let readme = "# Store\n\nSee the site.\n\nStore is a home for orders:\n\n- fast\n";
    assert_eq!(purpose(readme, 200), "Store is a home for orders.");
    assert_eq!(purpose(readme, 0), "Holds store/rows.py.");
    assert_eq!(purpose("Store is available in two editions.", 200), "Holds store/rows.py.");
}

#[test]
fn a_description_that_packages_share_is_about_the_one_that_it_names() {
    let manifest = |name| format!("[project]\nname = '{name}'\ndescription = 'Store server'");
    let mut repository = Repository::of(&[("store/a.py", ""), ("web/a.py", "")]);
    repository.add("store/pyproject.toml", &manifest("store"));
    repository.add("web/pyproject.toml", &manifest("web"));
    let purposes = repository.survey(|survey| {
        Vec::from_iter(survey.parts_of(&[], |_| true).into_iter().map(|(part, _)| part.purpose))
    });
    assert_eq!(purposes, [Some("Store server.".to_owned()), None]);
}

#[test]
fn one_file_is_not_described_as_its_directory() {
    let files = [("store/rows.cache.py", "class Cache: pass"), ("store/rows.index.py", "x = 1")];
    assert_eq!(store(&files).1, "Holds rows.cache, rows.index and rows.");
}

#[test]
fn a_facade_that_has_much_of_the_code_is_not_left_out() {
    let facade = format!("class Store:\n{}", "    x = 1\n".repeat(50));
    assert_eq!(store(&[("store/__init__.py", &facade)]).1, "Defines Store. Holds rows.");
}

#[test]
fn a_list_says_so_if_there_is_more_than_code() {
    let with = |path| store(&[("store/sql.py", "x = 1"), (path, "")]).1;
    assert_eq!(with("store/hooks/backup.sh"), "Holds sql, rows and more.");
    assert_eq!(with("store/tests/rows.py"), "Holds sql and rows.");
}

#[test]
fn a_comment_that_was_copied_between_go_packages_describes_neither() {
    let ours = ("store/a.go", "// Package store keeps orders.\npackage store");
    let with = |theirs| purpose_of_store(&[ours, ("mail/a.go", theirs)]);
    assert_eq!(with("// Package mail keeps orders.\npackage mail"), None);
    assert!(with("// Package mail sends letters.\npackage mail").is_some());
}

#[test]
fn a_package_that_is_alone_in_a_directory_is_titled_with_it() {
    let mut repository = Repository::of(&[
        ("sync/work/package.json", r#"{"name": "work"}"#),
        ("sync/work/index.js", "import '../../packages/store/index.js';"),
    ]);
    repository.add_package("store", 1, &[]);
    repository.add_package("web", 1, &["store"]);
    assert_eq!(repository.titles(), ["store", "sync/work", "web"]);
}

#[test]
fn words_that_may_be_about_something_else_are_not_used() {
    for source in [
        ("store/__init__.py", "'''\nprice = shop.Price('12.50 EUR')\n'''"),
        ("store/__init__.py", "'''Base class for all stores.'''"),
        ("store/__init__.py", "'''Utilities for stores.'''"),
        ("store/__init__.py", "'''This file lists the tables.'''"),
        ("store/__init__.py", "'''The store package.'''"),
        ("store/__init__.py", "'''When orders pile up, they need a home.'''"),
        ("store/rows.py", "'''One module among others.'''"),
        ("store/README.md", "Run the migrations before anything else."),
        ("README.md", "## Options\n\n- `store`: Where to write the output\n"),
    ] {
        assert!(store(&[("store/sql.py", ""), source]).1.starts_with("Holds "), "{source:?}");
    }
}

#[test]
fn failing_that_it_lists_what_is_there() {
    assert_eq!(store(&[("store/sql/a.py", "x = 1")]).1, "Holds sql and rows.");
    assert_eq!(store(&[("store/rows.py", "class Row:\n    pass")]).1, "Defines Row.");
    assert_eq!(store(&[]).1, "Holds store/rows.py.");
}

#[test]
fn a_name_that_no_title_may_have_is_not_used() {
    let repository = Repository::of(&[
        ("web/page.py", "import orders.cart"),
        ("orders/cart.py", "import logging_.sinks"),
        ("logging_/sinks.py", "x = 1"),
        ("logging_/levels.py", ""),
    ]);
    assert_eq!(repository.titles(), ["Other modules", "orders", "web"]);
}

/// The purpose of the part `store`, which has these files.
fn purpose_of_store(files: &[(&str, &str)]) -> Option<String> {
    let mut repository = Repository::of(files);
    repository.add_many("web/m#.py", 3, &"x = 1\n".repeat(900));
    repository.survey(|survey| {
        let parts = survey.parts_of(&[], |_| true);
        parts.into_iter().find(|(part, _)| part.name == "store").unwrap().0.purpose
    })
}

#[test]
fn a_comment_on_one_file_is_not_about_its_directory() {
    let with = |file| purpose_of_store(&[("store/rows.js", ""), file]);
    assert_eq!(with(("store/index.js", "/** @fileoverview Lists the tables. */")), None);
    assert_eq!(with(("store/store.py", "'''The Store class.'''")), None);
    let of_module = with(("store/index.js", "/**\n * Keeps orders.\n * @module\n */"));
    assert_eq!(of_module.as_deref(), Some("Keeps orders."));
}

#[test]
fn a_small_go_package_speaks_for_those_below_it_only_in_doc_go() {
    let rows = format!("package rows\n{}", "var _ = 1\n".repeat(900));
    let comment = "// Package store keeps orders.\npackage store";
    let with = |path| purpose_of_store(&[("store/rows/rows.go", &rows), (path, comment)]);
    assert_eq!(with("store/run.go"), None);
    assert_eq!(with("store/doc.go").as_deref(), Some("Package store keeps orders."));
}

#[test]
fn a_module_with_a_header_lists_its_files_and_not_itself() {
    let repository = Repository::of(&[
        ("web.c", "#include \"orders.h\"\n"),
        ("orders.h", "#include \"store.h\"\n"),
        ("store.c", ""),
        ("store.h", ""),
    ]);
    let purpose = repository.propose(|it| it.components[2].purpose.clone());
    assert_eq!(purpose, "Holds store.c and store.h.");
}

#[test]
fn the_comment_of_a_facade_with_code_of_its_own_must_name_the_directory() {
    let rows = "x = 1\n".repeat(900);
    let with =
        |facade| purpose_of_store(&[("store/rows.py", &rows), ("store/__init__.py", facade)]);
    assert_eq!(with("'''Looks up a driver.'''\ndef driver(): pass"), None);
    assert!(with("'''The order store.'''\ndef driver(): pass").is_some());
}

#[test]
fn a_small_crate_is_not_described_by_its_workspace() {
    let workspace =
        "[workspace]\nmembers = ['*']\n[workspace.package]\ndescription = 'A fast till'";
    let mut repository = Repository::of(&[
        ("Cargo.toml", workspace),
        ("store/Cargo.toml", "[package]\nname = 'store'\ndescription.workspace = true"),
        ("store/src/lib.rs", ""),
        ("web/Cargo.toml", "[package]\nname = 'web'"),
    ]);
    let purpose = |it: &Repository| it.survey(|it| it.parts_of(&[], |_| true).remove(0).0.purpose);
    repository.add("web/src/lib.rs", "");
    assert_eq!(purpose(&repository).as_deref(), Some("A fast till."));
    repository.add("web/src/lib.rs", &"fn f() {}\n".repeat(9000));
    assert_eq!(purpose(&repository), None);
}

#[test]
fn a_guide_may_draw_the_tree() {
    let tree = "```\n├── web/     # Draws pages\n├── orders/  # Takes orders\n└── store/   # Keeps orders\n```";
    assert_eq!(store(&[(".github/copilot-instructions.md", tree)]).1, "Keeps orders.");
}

#[test]
fn a_guide_entry_is_not_given_to_a_package_that_only_ends_in_its_path() {
    let guide = "- `web/`: Draws pages\n- `orders/`: Takes orders\n- `store/` - Keeps orders\n";
    let repository = Repository::of(&[
        ("AGENTS.md", guide),
        ("web/page.py", "import orders.cart"),
        ("orders/cart.py", "import store.rows"),
        ("store/rows.py", ""),
        ("web/store/package.json", r#"{"name": "state"}"#),
        ("web/store/state.js", ""),
    ]);
    let described = repository.survey(|survey| {
        let mut parts = survey.parts_of(&[], |_| true);
        parts.retain(|(part, _)| part.purpose.as_deref() == Some("Keeps orders."));
        Vec::from_iter(parts.into_iter().map(|(part, _)| part.name))
    });
    assert_eq!(described, ["store"]);
}

#[test]
fn a_module_is_described_by_the_type_that_it_is_named_after() {
    let purpose = |source: &str| {
        let repository = Repository::of(&[
            ("shop/web.py", "import shop.orders"),
            ("shop/orders.py", "import shop.order_book"),
            ("shop/order_book.py", source),
        ]);
        repository.propose(|it| it.components[2].purpose.clone())
    };
    assert_eq!(purpose("class OrderBook:\n  '''Keeps orders.'''"), "Keeps orders.");
    assert_eq!(purpose("class Page:\n  '''Has ten lines.'''"), "Defines Page.");
}

#[test]
fn a_package_that_another_manifest_needs_is_not_said_to_be_imported_only_here() {
    let purpose = |web_needs: &str| {
        let mut repository =
            Repository::of(&[("package.json", r#"{"workspaces": ["packages/*"]}"#)]);
        repository.add_package("web", 3000, &["orders"]);
        repository.add_package("orders", 3000, &["store"]);
        repository.add_package("store", 3000, &["store-rows"]);
        repository.add_package("store-rows", 1, &[]);
        let manifest = format!(r#"{{"name": "web", "dependencies": {{"{web_needs}": "*"}}}}"#);
        repository.add("packages/web/package.json", &manifest);
        repository.propose(|it| it.components[2].purpose.clone())
    };
    assert!(purpose("orders").ends_with("Also holds store-rows, imported only here."));
    assert!(!purpose("store-rows").contains("only here"));
}

#[test]
fn a_description_that_a_slight_front_repeats_is_that_of_the_main_package() {
    let mut repository = Repository::of(&[("package.json", r#"{"workspaces": ["packages/*"]}"#)]);
    repository.add_package("engine", 9000, &[]);
    repository.add_package("till", 1, &["engine"]);
    repository.add_package("printer", 2000, &["engine"]);
    repository.add_package("scanner", 2000, &["engine"]);
    for name in ["engine", "till"] {
        let manifest =
            format!(r#"{{"name": "{name}", "description": "Sells goods at a counter"}}"#);
        repository.add(&format!("packages/{name}/package.json"), &manifest);
    }
    let described = repository.propose(|it| {
        let described = it.components.iter().filter(|it| it.purpose.starts_with("Sells goods"));
        Vec::from_iter(described.map(|it| it.title.clone()))
    });
    assert_eq!(described, ["engine"]);
}
