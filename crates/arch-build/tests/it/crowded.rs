//! Which parts get a title, where there are more than there can be components.

use arch_build::Home;
use arm_core::RepoPath;

use crate::repository::Repository;

/// A Python module of `lines` lines, which imports the modules that it `uses`.
pub(crate) fn module(lines: usize, uses: &[&str]) -> String {
    let imports: String = uses.iter().map(|it| format!("import {it}\n")).collect();
    imports + &"x = 1\n".repeat(lines)
}

/// A directory for each name, with a module of that many lines that uses other directories.
pub(crate) fn directories(all: &[(&str, usize, &[&str])]) -> Repository {
    let mut repository = Repository::of(&[]);
    for (name, lines, uses) in all {
        let uses = Vec::from_iter(uses.iter().map(|it| format!("{it}.a")));
        let uses = Vec::from_iter(uses.iter().map(String::as_str));
        repository.add(&format!("{name}/a.py"), &module(*lines, &uses));
    }
    repository
}

/// The title of the component that has the part `name`.
pub(crate) fn title_over(repository: &Repository, name: &str) -> Option<String> {
    repository.propose(|proposal| {
        let mut components = proposal.components.iter();
        let found = components.find(|it| it.parts.iter().any(|part| part.name == name));
        found.map(|it| it.title.clone())
    })
}

/// A module of `lines` lines that speak of `topic`, and import only the hub, as all do.
fn about(topic: &str, lines: usize) -> String {
    format!("import shop.hub\n{}", format!("value = compute({topic})\n").repeat(lines))
}

/// A flat package with a hub, and a module for each name that is about the words given.
fn flat(modules: &[(&str, usize, &str)]) -> Repository {
    let mut repository = Repository::of(&[("shop/__init__.py", "")]);
    repository.add("shop/hub.py", &about("start, stop", 400));
    for (name, lines, topic) in modules {
        repository.add(&format!("shop/{name}.py"), &about(topic, *lines));
    }
    repository
}

const UNRELATED: [(&str, usize, &str); 5] = [
    ("cart", 400, "basket, quantity"),
    ("mail", 400, "letter, sender"),
    ("tax", 400, "rate, country"),
    ("search", 400, "query, ranking"),
    ("login", 400, "password, cookie"),
];

#[test]
fn modules_with_the_same_words_share_a_component() {
    let alike = [
        ("snapshot", 210, "flushDisk, checksum"),
        ("journal", 200, "flush_disk, replay"),
        ("leader", 190, "voteQuorum, heartbeat"),
        ("follower", 180, "vote_quorum, lag"),
    ];
    let repository = flat(&[&UNRELATED[..], &alike].concat());
    assert_eq!(title_over(&repository, "journal").unwrap(), "snapshot and journal");
    assert_eq!(title_over(&repository, "follower").unwrap(), "leader and follower");
    assert_eq!(title_over(&repository, "cart").unwrap(), "cart");
}

#[test]
fn where_all_fit_those_that_are_alike_stay_apart() {
    let repository = flat(&[("snapshot", 400, "flush"), ("journal", 400, "flush"), UNRELATED[0]]);
    assert_eq!(repository.titles(), ["cart", "hub", "journal", "snapshot"]);
}

#[test]
fn a_small_module_joins_what_it_is_like_and_the_purpose_says_so() {
    let small =
        [("stamps", 20, "letter, sender"), ("vouchers", 300, "code"), ("audit", 300, "trail")];
    let purpose = flat(&[&UNRELATED[..], &small].concat()).propose(|proposal| {
        proposal.components.iter().find(|it| it.title == "mail").map(|it| it.purpose.clone())
    });
    assert!(purpose.unwrap().ends_with("Also holds stamps."));
}

#[test]
fn an_earlier_version_takes_in_nothing_of_the_present_one() {
    let small = [("stamps", 20, "frank"), ("vouchers", 300, "code")];
    let mut repository = flat(&[&UNRELATED[..], &small].concat());
    repository.add("shop/v1/stamps.py", &about("frank", 900));
    assert_eq!(title_over(&repository, "v1").unwrap(), "v1");
    assert_ne!(title_over(&repository, "stamps").as_deref(), Some("v1"));
}

/// Whether `name`, with twice the code of two others, has a component before them, in a tangle.
fn outranks_smaller_code(name: &str, uses: &[&str]) -> bool {
    let mut repository = Repository::of(&[]);
    let names = ["alpha", "beta", "gamma", "delta", "kappa", "omega", "sigma", "theta"];
    for (at, package) in names.into_iter().enumerate() {
        let mut uses = names.to_vec();
        uses.extend((at == 0).then_some(name));
        repository.add_package(package, if at < 6 { 3000 } else { 1000 }, &uses);
    }
    repository.add_package(name, 2000, uses);
    title_over(&repository, name).unwrap() == name
}

#[test]
fn a_table_and_the_fringe_give_way_to_smaller_code_that_works() {
    let many = ["alpha", "beta", "gamma", "delta", "kappa", "omega"];
    assert!(outranks_smaller_code("engine", &many));
    assert!(!outranks_smaller_code("contrib", &many));
    assert!(!outranks_smaller_code("tables", &[]));
}

#[test]
fn in_a_tangle_a_helper_is_shared_though_it_imports_one_of_its_users() {
    let repository = directories(&[
        ("web", 900, &["orders", "utils"]),
        ("orders", 900, &["store", "utils"]),
        ("store", 900, &["utils"]),
        ("utils", 300, &["web"]),
    ]);
    assert_eq!(repository.titles(), ["orders", "store", "web"]);
    assert_eq!(repository.propose(|it| it.shared[0].part.name.clone()), "utils");
}

#[test]
fn a_slight_part_joins_the_one_component_that_uses_it() {
    let repository = directories(&[
        ("web", 5000, &["orders", "cookies"]),
        ("orders", 5000, &["store", "tax"]),
        ("store", 5000, &[]),
        ("cookies", 50, &["store"]),
        ("tax", 50, &["store"]),
    ]);
    assert_eq!(title_over(&repository, "cookies").unwrap(), "web");
    assert_eq!(title_over(&repository, "tax").unwrap(), "orders");
    let purpose = repository.propose(|it| it.components[0].purpose.clone());
    assert_eq!(purpose, "Holds web/a.py. Also holds cookies, imported only here.");
}

#[test]
fn a_slight_part_that_several_components_use_is_shared_and_joins_none_of_them() {
    let repository = directories(&[
        ("web", 5000, &["orders", "glue"]),
        ("mail", 5000, &["orders", "glue"]),
        ("orders", 5000, &["store", "glue"]),
        ("store", 5000, &[]),
        ("glue", 20, &["store"]),
    ]);
    assert_eq!(repository.titles(), ["mail", "orders", "store", "web"]);
    assert_eq!(title_over(&repository, "glue"), None);
}

#[test]
fn a_family_that_leaves_too_few_components_is_taken_apart_and_the_others_stay() {
    let mut repository = Repository::of(&[]);

    repository.add_package("shop-mail", 6000, &["shop-store"]);
    repository.add_package("shop-store", 6000, &[]);
    for name in ["card", "cash", "coupon", "credit", "cheque", "coin"] {
        repository.add_package(&format!("pay-{name}"), 1200, &[]);
    }
    repository.add_package("shop-web", 6000, &["shop-store", "pay-card"]);
    assert_eq!(repository.titles(), ["pay-*", "shop-mail", "shop-store", "shop-web"]);
}

#[test]
fn namesakes_in_two_wrappers_are_one_component() {
    let mut repository = Repository::of(&[]);
    repository.add("pkg/mail/a.py", &module(900, &["internal.mail.a"]));
    repository.add("internal/mail/a.py", &module(900, &["pkg.store.a"]));
    repository.add("pkg/store/a.py", &module(900, &[]));
    repository.add_many("pkg/job#/a.py", 7, &module(300, &["pkg.mail.a"]));
    assert_eq!(title_over(&repository, "pkg/mail").unwrap(), "mail");
    assert_eq!(title_over(&repository, "internal/mail").unwrap(), "mail");
}

#[test]
fn a_small_directory_that_nothing_uses_may_be_samples_and_gives_way() {
    let names = ["alpha", "beta", "gamma", "delta", "kappa", "omega", "sigma"];
    let mut all = Vec::from_iter(names[..6].iter().map(|&name| (name, 4000, &names[..])));
    all.extend([
        ("hello", 800, &names[..]),
        ("world", 800, &names[..1]),
        ("sigma", 600, &names[..]),
    ]);
    let repository = directories(&all);
    assert_eq!(title_over(&repository, "sigma").unwrap(), "sigma");
    assert_ne!(title_over(&repository, "hello").unwrap(), "hello");
}

#[test]
fn code_with_no_tie_does_not_join_a_component_that_is_named_after_its_parts() {
    let repository = directories(&[
        ("src/web", 300, &["src.orders"]),
        ("src/orders", 5000, &["src.store"]),
        ("src/store", 5000, &[]),
        ("src/jobs", 5000, &["src.store"]),
        ("src/stray", 20, &[]),
    ]);
    assert_eq!(title_over(&repository, "web").unwrap(), "web");
    assert_eq!(repository.propose(|it| it.shared[0].part.name.clone()), "stray");
}

#[test]
fn a_helper_module_that_imports_nothing_is_open_to_every_component() {
    let mut repository = Repository::of(&[("errors.py", "")]);
    repository.add("web/a.py", &module(900, &["orders.a"]));
    repository.add("orders/a.py", &module(900, &["store.a", "errors"]));
    repository.add("store/a.py", &module(900, &["errors"]));
    assert_eq!(repository.propose(|it| it.shared[0].users.clone()), [0, 1, 2]);
}

#[test]
fn tables_and_what_a_program_wrote_weigh_next_to_nothing() {
    let code = "let total = add(total, price);\n".repeat(400);
    let repository = Repository::of(&[
        ("code.js", &code),
        ("marked.js", &format!("// Autogenerated by a script.\n{code}")),
        ("minified.js", &format!("// A licence.\n{}", code.replace('\n', " "))),
        ("table.js", &format!("[\n{}]", "0x1f, 0x2e, 0x3d,\n".repeat(700))),
    ]);
    let weights = repository.survey(|it| Vec::from_iter(it.files().iter().map(|it| it.weight)));
    assert_eq!(weights, [400 + code.len() as u64, 400, 400, 400]);
}

#[test]
fn a_main_module_that_many_import_is_no_command_line() {
    let title_of_main = |users: &[&str]| {
        let mut repository = Repository::of(&[]);
        let names = ["alpha", "beta", "gamma", "delta", "kappa", "omega", "sigma", "theta"];
        for name in names {
            repository.add_package(name, 3000, if users.contains(&name) { &["main"] } else { &[] });
        }
        repository.add_package("main", 1000, &names);
        title_over(&repository, "main").unwrap()
    };
    assert_eq!(title_of_main(&[]), "main");
    assert_ne!(title_of_main(&["alpha", "beta", "gamma", "delta", "kappa", "theta"]), "main");
}

#[test]
fn of_two_with_the_same_words_a_small_module_joins_the_one_in_its_layer() {
    let others = [("vouchers", 400, "code"), ("audit", 400, "trail")];
    let mut repository = flat(&[&UNRELATED[..], &others].concat());
    let words = |lines: usize| "value = compute(invoice, amount)\n".repeat(lines);
    let features = ["shop.cart", "shop.mail", "shop.tax", "shop.search", "shop.login"];
    repository.add("shop/hub.py", &words(500));
    repository.add("shop/report.py", &(module(0, &features[..3]) + &words(450)));
    repository.add("shop/export.py", &(module(0, &features[2..]) + &words(40)));
    assert_eq!(title_over(&repository, "export").unwrap(), "report");
}

#[test]
fn a_new_module_that_several_components_use_is_shared_only_if_it_is_small() {
    let best_home = |lines: usize| {
        let mut repository = Repository::of(&[("money.py", &module(lines, &[]))]);
        repository.add("web/a.py", &module(900, &["store.a", "money"]));
        repository.add("store/a.py", &module(900, &["money"]));
        let paths = ["web", "store"].map(|it| it.parse::<RepoPath>().unwrap());
        let claims = [(&paths[0], Home::Component(0)), (&paths[1], Home::Component(1))];
        repository.survey(|survey| {
            let (new, _) = survey.parts_of(&claims, |it| it.as_str() == "money.py").remove(0);
            survey.homes(&claims, &[new])[0][0]
        })
    };
    assert_eq!(best_home(10), Home::Shared);
    assert_ne!(best_home(900), Home::Shared);
}

/// A package with a hub, the unrelated modules, and directories that are about the words given.
fn with_directories(directories: &[(&str, usize, &str)]) -> Repository {
    let mut repository = flat(&UNRELATED);
    for (name, lines, topic) in directories {
        repository.add(&format!("shop/{name}/a.py"), &about(topic, *lines));
    }
    repository
}

#[test]
fn a_directory_shares_a_component_with_one_other_at_most_and_both_are_named() {
    let names = ["clientplugins", "serverplugins", "workerplugins"];
    let mut all = Vec::from_iter(names.map(|name| (name, 300, "register, activate")));
    all.push(("audit", 400, "trail, entry"));
    let repository = with_directories(&all);
    let titles = names.map(|it| title_over(&repository, it).unwrap());
    assert_eq!(
        titles.iter().filter(|it| it.matches("plugins").count() == 2).count(),
        2,
        "{titles:?}"
    );
}

#[test]
fn directories_that_only_share_words_are_an_honest_remainder() {
    let names =
        ["audit", "bank", "chat", "depot", "export", "forum", "gift", "help", "index", "job"];
    let mut repository = Repository::of(&[]);
    repository.add("shop/hub.py", &about("start, stop", 400));
    repository.add("shop/web/a.py", &module(900, &["shop.hub"]));
    for name in names {
        repository.add(&format!("shop/{name}/a.py"), &about("entry, amount", 300));
    }
    let groups = repository.propose(|proposal| {
        let groups = proposal.components.iter().filter(|it| it.parts.len() > 1);
        Vec::from_iter(groups.map(|it| it.title.clone()))
    });
    assert_eq!(groups, ["Modules built on hub"]);

    let uses = names.map(|it| format!("import shop.{it}.a\n")).concat();
    repository.add("shop/web/a.py", &(uses + &module(4000, &[])));
    assert_eq!(title_over(&repository, "job").unwrap(), "Other modules in shop");
}

/// Three layers in the package `shop`, which all import its facade.
fn with_facade(facade: &str) -> Repository {
    let mut repository = Repository::of(&[("shop/__init__.py", facade)]);
    repository.add("shop/web/a.py", &module(5000, &["shop", "shop.orders.a"]));
    repository.add("shop/orders/a.py", &module(5000, &["shop", "shop.store.a"]));
    repository.add("shop/store/a.py", &module(5000, &["shop"]));
    repository
}

#[test]
fn a_facade_never_goes_under_the_title_of_a_part() {
    assert_eq!(title_over(&with_facade("import shop.web.a"), "__init__").unwrap(), "shop");
    let shared = with_facade("VERSION = 1").propose(|it| it.shared[0].part.name.clone());
    assert_eq!(shared, "__init__");
}

#[test]
fn what_only_starts_the_command_line_goes_with_it() {
    let mut repository = with_facade("");
    repository.add("shop/commands/a.py", &module(2000, &["shop.web.a", "shop.store.a"]));
    repository.add("shop/cmdline.py", "import shop.commands.a, shop.store.a");
    repository.add("shop/__main__.py", "import shop.cmdline");
    assert_eq!(title_over(&repository, "cmdline").unwrap(), "commands");
    assert_eq!(title_over(&repository, "__main__").unwrap(), "commands");
}

/// Seven directories in a cycle, which all import the `config` that imports one of them.
pub(crate) fn tangle() -> Repository {
    directories(&[
        ("api", 2000, &["cart", "config", "alerts", "audit", "digest"]),
        ("cart", 2000, &["mail", "config"]),
        ("mail", 2000, &["orders", "config"]),
        ("orders", 2000, &["search", "config"]),
        ("search", 2000, &["stock", "config"]),
        ("stock", 2000, &["tax", "config"]),
        ("tax", 2000, &["api", "config", "alerts", "audit", "digest"]),
        ("config", 50, &["tax"]),
        ("alerts", 500, &["cart", "mail"]),
        ("audit", 400, &["orders", "stock"]),
        ("digest", 200, &["search", "api"]),
    ])
}

#[test]
fn the_base_of_a_tangle_is_shared_code_and_the_remainder_names_its_main_parts() {
    let mut repository = tangle();
    assert_eq!(title_over(&repository, "digest").unwrap(), "alerts, audit and digest");
    repository.add("export/a.py", &module(20, &["api.a"]));
    repository.add("feeds/a.py", &module(10, &["api.a"]));
    assert!(repository.propose(|it| it.shared.iter().any(|it| it.part.name == "config")));
    assert_eq!(title_over(&repository, "digest").unwrap(), "alerts, audit and other modules");
}

#[test]
fn a_directory_comes_before_a_module_that_is_a_little_larger() {
    let mut repository = Repository::of(&[]);
    for name in ["cart", "mail", "orders", "search", "stock"] {
        repository.add(&format!("{name}/a.py"), &module(2000, &["flags", "rpc.a", "trace"]));
    }
    repository.add("api/a.py", &module(2000, &["cart.a"]));
    repository.add("rpc/a.py", &module(900, &[]));
    repository.add("flags.py", &module(1100, &[]));
    repository.add("trace.py", &module(1000, &[]));
    assert_eq!(title_over(&repository, "rpc").unwrap(), "rpc");
    assert_ne!(title_over(&repository, "flags").unwrap(), "flags");
}

#[test]
fn a_slight_program_joins_the_family_of_programs_beside_it() {
    let repository = directories(&[
        ("log_tail", 1500, &["queue"]),
        ("log_stat", 1500, &["queue"]),
        ("to_log", 20, &["queue"]),
        ("queue", 3000, &["disk", "wire"]),
        ("admin", 2000, &["queue", "auth"]),
        ("lookup", 2000, &["wire", "auth"]),
        ("disk", 2000, &[]),
        ("wire", 2000, &[]),
        ("auth", 2000, &[]),
    ]);
    assert_eq!(title_over(&repository, "to_log").unwrap(), "log_*");
}

#[test]
fn a_facade_joins_the_module_that_has_the_name_of_its_package() {
    let code = |imports: &str| format!("{imports}\n{}", "f();\n".repeat(3000));
    let repository = Repository::of(&[
        ("package.json", r#"{"name": "web-shop"}"#),
        ("src/index.js", "import './webshop.js';\nimport './cart.js';"),
        ("src/webshop.js", &code("import './cart.js';")),
        ("src/cart.js", &code("import './tax.js';")),
        ("src/tax.js", &code("")),
    ]);
    assert_eq!(title_over(&repository, "index").unwrap(), "webshop");
}

#[test]
fn a_directory_that_others_import_too_does_not_join_the_one_above_it() {
    let titles = |cart_uses: &[&str]| {
        let mut repository = directories(&[
            ("api", 2000, &["cart", "mail", "orders", "search", "stock", "tax", "runner"]),
            ("cart", 2000, cart_uses),
        ]);
        for name in ["mail", "orders", "search", "stock", "tax"] {
            repository.add(&format!("{name}/a.py"), &format!("{name} = 1\n").repeat(1500));
        }
        let work = "run(task, queue)\n".repeat(300);
        repository.add("runner/a.py", &format!("import hooks.a\n{work}{work}"));
        repository.add("hooks/a.py", &work);
        repository.titles()
    };
    let pair = "runner and hooks".to_owned();
    assert!(titles(&[]).contains(&pair));
    assert!(!titles(&["hooks"]).contains(&pair));
}

#[test]
fn a_large_collection_does_not_make_the_library_around_it_slight() {
    let mut repository = directories(&[
        ("cmd", 900, &["orders", "providers"]),
        ("orders", 400, &["protocol"]),
        ("protocol", 5000, &[]),
    ]);
    repository.add_many("providers/p#.py", 30, &module(900, &["protocol.a"]));
    assert_eq!(repository.titles(), ["cmd", "orders", "protocol", "providers"]);
}

#[test]
fn the_steps_of_a_database_count_for_little() {
    let weight = |name: &str| {
        let repository = Repository::of(&[(name, &module(900, &[]))]);
        repository.survey(|survey| survey.files()[0].weight)
    };
    assert!(weight("shop/migrations/0007_tax.py") * 10 < weight("shop/migrations/runner.py"));
}
