//! Where the parts go that are too small for a component.

use crate::{
    crowded::{directories, module, tangle, title_over},
    repository::Repository,
};

/// Eight large directories, each of which imports the next, and has words of its own.
fn full_map() -> Repository {
    let names = ["web", "toolbar", "cart", "mail", "orders", "search", "stock", "tax"];
    let mut repository = Repository::of(&[]);
    for (at, name) in names.iter().enumerate() {
        let import = names.get(at + 1).map(|next| format!("import {next}.a\n"));
        let code = format!("value = {name}ish({name}ful)\n").repeat(400);
        repository.add(&format!("{name}/a.py"), &(import.unwrap_or_default() + &code));
    }
    repository
}

#[test]
fn a_small_part_joins_its_main_user_only_if_it_is_like_that() {
    let title = |words: &str| {
        let mut repository = full_map();
        repository.add("toolbar/b.py", "import menu.a\nimport menu.b\n");
        repository.add("web/b.py", "import menu.a\n");
        repository.add("menu/a.py", &format!("value = {words}\n").repeat(10));
        repository.add("menu/b.py", "");
        title_over(&repository, "menu")
    };
    assert_eq!(title("toolbarish(toolbarful)").as_deref(), Some("toolbar"));
    assert_eq!(title("dessert(starter)"), None);
}

#[test]
fn a_plugin_is_not_taken_from_its_directory_to_the_code_that_registers_it() {
    let mut repository = directories(&[("engine", 3000, &["plugins.tiny"])]);
    repository.add("plugins/tiny/a.py", "import engine.a");
    for name in ["cart", "mail", "orders", "search", "stock", "tax", "web", "feeds", "audit"] {
        repository.add(&format!("plugins/{name}/a.py"), &module(3000, &["engine.a"]));
    }
    assert_ne!(title_over(&repository, "tiny"), title_over(&repository, "engine"));
}

#[test]
fn a_remainder_of_a_few_parts_names_them_all() {
    let repository = directories(&[
        ("web", 9000, &["orders"]),
        ("orders", 9000, &["store"]),
        ("store", 9000, &[]),
        ("mail", 300, &["web"]),
        ("tax", 250, &["web", "orders"]),
    ]);
    assert_eq!(title_over(&repository, "tax").unwrap(), "mail and tax");
}

#[test]
fn leftovers_are_not_built_on_one_of_two_that_they_use_alike() {
    let title = |uses: &'static [&'static str]| {
        let mut all = vec![("unix", 9000, &["base"][..]), ("windows", 9000, &["base"])];
        all.push(("base", 9000, &[]));
        all.extend(["poll", "pool", "random", "timer", "trace"].map(|name| (name, 200, uses)));
        title_over(&directories(&all), "pool").unwrap()
    };
    assert_eq!(title(&["unix"]), "Modules built on unix");
    assert_eq!(title(&["unix", "windows"]), "Other modules");
}

#[test]
fn a_directory_is_one_component_but_for_its_command_line() {
    let mut repository = directories(&[
        ("runner", 4000, &["store"]),
        ("store", 4000, &["config"]),
        ("config", 2000, &[]),
        ("server", 1000, &["frame.session"]),
        ("shell", 1000, &["frame.session"]),
    ]);
    repository.add_many("frame/cli/m#.py", 20, &module(50, &["frame.session.a", "store.a"]));
    for (name, used) in [("session", "frame.context.a"), ("context", "frame.hooks.a")] {
        repository.add(&format!("frame/{name}/a.py"), &module(1000, &[used, "runner.a"]));
    }
    repository.add("frame/hooks/a.py", &module(1000, &["runner.a"]));
    assert_eq!(title_over(&repository, "context").unwrap(), "frame");
    assert_eq!(title_over(&repository, "cli").unwrap(), "cli");
}

#[test]
fn where_there_is_room_a_subject_is_drawn_and_a_helper_is_not() {
    let repository = directories(&[
        ("web", 9000, &["orders", "auth", "utils"]),
        ("orders", 9000, &["store", "auth", "utils"]),
        ("store", 9000, &["auth", "utils"]),
        ("auth", 600, &[]),
        ("utils", 600, &[]),
    ]);
    assert_eq!(repository.titles(), ["auth", "orders", "store", "web"]);
}

#[test]
fn generated_types_that_a_tangle_imports_are_shared_code() {
    let mut repository = directories(&[
        ("web", 9000, &["alerts", "store"]),
        ("alerts", 9000, &["store"]),
        ("store", 9000, &["wire", "model"]),
        ("model", 9000, &["wire"]),
    ]);
    let generated = format!("# Generated. DO NOT EDIT.\n{}", module(3000, &["model.a"]));
    repository.add("wire/a.py", &generated);
    repository.add("wire/b.py", &module(1, &["model.a"]));
    assert!(repository.propose(|it| it.shared.iter().any(|it| it.part.name == "wire")));
}

#[test]
fn a_base_that_is_not_slight_is_shared_only_if_it_imports_next_to_nothing() {
    let is_shared = |uses: &[&str]| {
        let mut repository = tangle();
        repository.add("config/a.py", &module(300, uses));
        repository.propose(|it| it.shared.iter().any(|it| it.part.name == "config"))
    };
    assert!(is_shared(&["tax.a"]));
    assert!(!is_shared(&["tax.a", "cart.a"]));
}

#[test]
fn a_part_that_only_a_higher_remainder_uses_goes_up_to_it() {
    let mut all: Vec<(&str, usize, &[&str])> = vec![
        ("web", 9000, &["sync", "jobs", "feeds", "export"]),
        ("admin", 9000, &["sync", "jobs", "feeds", "export"]),
        ("sync", 900, &["cart", "driver"]),
        ("cart", 9000, &["tax", "mail", "rows", "names"]),
        ("model", 9000, &[]),
    ];
    all.extend(["jobs", "feeds", "export"].map(|it| (it, 800, &["cart"][..])));
    all.extend(["driver", "rows", "names"].map(|it| (it, 1000, &["model"][..])));
    all.extend(["tax", "mail"].map(|it| (it, 9000, &["rows", "names"][..])));
    let repository = directories(&all);
    assert_eq!(title_over(&repository, "driver"), title_over(&repository, "jobs"));
    assert_ne!(title_over(&repository, "driver"), title_over(&repository, "rows"));
}

#[test]
fn a_low_module_that_no_title_may_name_is_shared_though_one_part_uses_it() {
    let mut repository =
        directories(&[("web", 9000, &["cart"]), ("cart", 9000, &["store"]), ("store", 9000, &[])]);
    repository.add("shell/a.py", &module(9000, &["cart.a", "shop_logging"]));
    repository.add("shop_logging.py", &module(900, &[]));
    assert!(repository.propose(|it| it.shared.iter().any(|it| it.part.name == "shop_logging")));
}
