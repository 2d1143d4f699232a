//! What a component is called: its function, then its form.

use super::Wording;
use crate::{
    Component, banned_word,
    build::{
        survey::stem,
        synthesis::{Shape, Unit},
        words,
    },
};

/// Names that say only "the main part".
const GENERIC: &str = "core app application base main lib src source internal pkg index init";

/// Last words that already say what form a component takes.
const FORMS: &str = "api engine server client service services store driver drivers builder \
    parser compiler renderer interface layer commands library framework runtime proxy adapter \
    adapters worker workers gateway manager loader scheduler router handlers controllers models \
    components plugins extensions middleware middlewares application core backend frontend sdk \
    package module tool daemon pipeline system helpers ui end jobs pages routes backends";

const ACRONYMS: &str = "api cli ui http https json xml yaml html css sql tls ssl pki ssh dns tcp \
    udp rpc grpc sdk orm dom sfc ssr ast io os ai llm mcp jwt url lsp dap tui gui pcre2 s3 aws \
    csv pdf rss ssg cms wasm ffi vm ide smtp mqtt";

/// Each is `short=Long`.
const SPELLINGS: &str = "db=Database,cmd=Commands,ctx=Context,config=Configuration,\
    conf=Configuration,cfg=Configuration,auth=Authentication,vcs=Version Control,fs=File System,\
    term=Terminal,proto=Protocol,env=Environment,net=Network,util=Support,utils=Support,\
    utilities=Support,misc=Support,logging=Log,monitoring=Monitor,observability=Telemetry,\
    dependencies=Dependency,linting=Lint,scaffolding=Scaffold,todo=Task,include=Public Interface,\
    contrib=Contributed Extensions,openapi=OpenAPI,graphql=GraphQL,oauth=OAuth,iostreams=I/O Streams";

impl Wording<'_> {
    /// An id and a title that none of `others` has.
    pub(crate) fn name(&self, members: &[&Unit], others: &[Component]) -> (String, String) {
        let Some(anchor) = members.first() else { return Default::default() };
        let (function, form) = self.function_and_form(members);
        let plain = permitted(&format!("{function} {form}"));
        let place = anchor.path.segments().rev().skip(1).find(|name| !words::is_container(name));
        let placed =
            place.map(|name| permitted(&format!("{} {plain}", spell(&words::split(name)))));
        let numbered = (2..).map(|number| format!("{plain} {number}"));
        let mut titles = std::iter::once(plain.clone()).chain(placed).chain(numbered);
        let title = titles.find(|title| others.iter().all(|other| other.title != *title));
        let title = title.unwrap_or(plain);

        let own = if is_generic(&anchor.words) {
            kebab(&function)
        } else {
            kebab(&anchor.words.join(" "))
        };
        let numbered = (2..).map(|number| format!("part-{number}"));
        let mut ids = [own, kebab(&title)].into_iter().chain(numbered);
        let id = ids.find(|id| !id.is_empty() && others.iter().all(|other| other.id != *id));
        (id.unwrap_or_default(), title)
    }

    fn function_and_form(&self, members: &[&Unit]) -> (String, &'static str) {
        let anchor = members[0];
        let function = self.function(anchor);
        let second = members.get(1).filter(|second| {
            second.weight * 5 >= anchor.weight * 2
                && anchor.is_found()
                && !second.is_helper()
                && !is_generic(&second.words)
                && !is_generic(&anchor.words)
        });
        let function = match second {
            None => function,
            Some(second) if second.words.first() == anchor.words.first() => {
                spell(&anchor.words[..1])
            }
            Some(second) => match words::theme(&anchor.words) {
                Some(theme) if words::theme(&second.words) == Some(theme) => theme.title.to_owned(),
                _ => format!("{function} and {}", spell(&second.words)),
            },
        };
        let has_form = function.rsplit(' ').next().is_some_and(|last| words::is_among(last, FORMS));
        let form = match () {
            () if has_form && function.contains(' ') => "",
            () if anchor.is_front_end(self.survey) && self.is_program(anchor) => "Application",
            () if anchor.shape == Shape::Package && self.is_program(anchor) => "Application",
            () if anchor.shape == Shape::Package => "Library",
            () if words::theme(&anchor.words).is_some() => "Layer",
            () => "Module",
        };
        match self.qualifier(anchor).filter(|_| has_form && !function.contains(' ')) {
            Some(qualifier) => (format!("{qualifier} {function}"), ""),
            None => (function, form),
        }
    }

    fn function(&self, unit: &Unit) -> String {
        let name = unit.words.concat();
        let is_one_of = |names| words::is_among(&name, names);
        if let Shape::Named { name, .. } = &unit.shape {
            let spelt = name.split_whitespace().map(|word| match banned_word(word) {
                Some(_) => spell(&words::split(word)),
                None => capitalised(word),
            });
            spelt.collect::<Vec<_>>().join(" ")
        } else if unit.is_front_end(self.survey) && is_one_of("web frontend client ui www webapp") {
            "Web Front End".to_owned()
        } else if is_one_of("cli bin cmd cmdline")
            && (unit.shape != Shape::Package || self.is_program(unit))
        {
            "Command-Line Interface".to_owned()
        } else if is_generic(&unit.words) {
            let form = if self.is_program(unit) || name.starts_with("app") {
                "Application"
            } else {
                "Core"
            };
            format!("{} {form}", self.qualifier(unit).unwrap_or_else(|| "Main".to_owned()))
        } else {
            spell(&unit.words)
        }
    }

    /// The name of the package around the unit, or else of the project.
    fn qualifier(&self, unit: &Unit) -> Option<String> {
        let above = unit.path.ancestors().skip(usize::from(unit.shape == Shape::Package));
        let mut packages = above.filter(|directory| self.survey.manifests.contains_key(*directory));
        let package =
            packages.next().map(|directory| directory.rsplit('/').next().unwrap_or_default());
        let package =
            package.map(|name| self.survey.name.strip(name)).filter(|name| !is_generic(name));
        let project = || {
            let name = self.survey.name.shown.as_deref()?;
            Some(if name.contains(char::is_uppercase) {
                name.to_owned()
            } else {
                spell(&words::split(name))
            })
        };
        package.map(|name| spell(&name)).or_else(project)
    }

    fn is_program(&self, unit: &Unit) -> bool {
        unit.files.iter().any(|&file| {
            let path = &self.survey.files[file].path;
            let depth = path.segments().count().saturating_sub(unit.path.segments().count());
            depth <= 2 && words::is_among(stem(path.name()), "main __main__ program")
        })
    }
}

/// Whether a name says nothing of what the code does.
pub(super) fn is_generic(name: &[String]) -> bool {
    name.iter().all(|word| words::is_among(word, GENERIC))
}

fn spell(name: &[String]) -> String {
    let word = |word: &String| {
        let mut spellings = SPELLINGS.split(',').filter_map(|entry| entry.split_once('='));
        match spellings.find(|(short, _)| short == word) {
            Some((_, long)) => long.to_owned(),
            None if words::is_among(word, ACRONYMS) => word.to_uppercase(),
            None => capitalised(word),
        }
    };
    name.iter().map(word).collect::<Vec<_>>().join(" ")
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    match word {
        "and" | "of" => word.to_owned(),
        _ => letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect(),
    }
}

/// The title without the words for which the validator would refuse it.
fn permitted(title: &str) -> String {
    let mut kept = Vec::new();
    for word in title.split_whitespace() {
        kept.push(word);
        if banned_word(&kept.join(" ")).is_some() {
            kept.pop();
        }
    }
    kept.join(" ")
}

fn kebab(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_ascii_lowercase()
}
