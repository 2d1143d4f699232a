//! Writing the names of directories and packages as words.

use crate::build::words;

/// Last words that already say what form a component takes.
const FORMS: &str = "api engine server client service store driver builder parser compiler \
    renderer interface layer command library framework runtime proxy adapter worker gateway manager \
    loader scheduler router handler controller model view component plugin extension middleware \
    application core internals backend frontend sdk package module tool daemon pipeline end job page \
    route converter reader writer filter query queries integration provider printer mailer runner hook";

const ACRONYMS: &str = "api cli ui http https json xml yaml html css sql tls ssl pki ssh dns tcp \
    udp rpc grpc sdk orm dom sfc ssr ast io os ai llm mcp jwt url lsp dap tui gui pcre2 s3 aws \
    csv pdf rss ssg cms wasm ffi vm ide smtp mqtt smb csi ldap http2 ws";

/// Each is `short=Long`.
const SPELLINGS: &str = "db=Database,cmd=Commands,ctx=Context,config=Configuration,\
    conf=Configuration,cfg=Configuration,auth=Authentication,vcs=Version Control,fs=File System,algo=Algorithm,win=Windows,\
    term=Terminal,proto=Protocol,env=Environment,net=Network,util=Support,utils=Support,\
    utilities=Support,misc=Support,logging=Log,monitoring=Monitor,observability=Telemetry,\
    dependencies=Dependency,linting=Lint,scaffolding=Scaffold,todo=Task,include=Public Interface,\
    contrib=Contributed Extensions,openapi=OpenAPI,graphql=GraphQL,oauth=OAuth,iostreams=I/O Streams";

/// Whether the word says what form a component takes, as `engine` and `drivers` do.
pub(super) fn is_form(word: &str) -> bool {
    words::is_among(word, FORMS) || words::is_among(words::singular(word), FORMS)
}

/// The words as a title has them.
pub(super) fn spell(name: &[String]) -> String {
    let word = |word: &String| {
        let mut spellings = SPELLINGS.split(',').filter_map(|entry| entry.split_once('='));
        match spellings.find(|(short, _)| short == word) {
            Some((_, long)) => long.to_owned(),
            None if words::is_among(word, ACRONYMS) => word.to_uppercase(),
            None => unglued(word),
        }
    };
    name.iter().map(word).collect::<Vec<_>>().join(" ")
}

/// `reverseproxy` becomes `Reverse Proxy`.
fn unglued(word: &str) -> String {
    let heads = FORMS
        .split(' ')
        .filter(|form| form.len() > 4)
        .filter_map(|form| words::singular(word).strip_suffix(form));
    match heads.filter(|head| head.len() > 3).min_by_key(|head| head.len()) {
        Some(head) => format!("{} {}", capitalised(head), capitalised(&word[head.len()..])),
        None => capitalised(word),
    }
}

/// As in a title, but with capitals only where a word always has them.
pub(super) fn spell_in_prose(name: &[String]) -> String {
    let lower = |word: &str| match word.chars().skip(1).any(char::is_uppercase) {
        true => word.to_owned(),
        false => word.to_lowercase(),
    };
    spell(name).split(' ').map(lower).collect::<Vec<_>>().join(" ")
}

pub(super) fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    match word {
        "and" | "of" => word.to_owned(),
        _ => letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect(),
    }
}

pub(super) fn kebab(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_ascii_lowercase()
}
