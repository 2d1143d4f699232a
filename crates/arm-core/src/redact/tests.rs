use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

use super::{scanner::LOOK_AHEAD, *};

/// Random-looking text that is no real credential.
fn body(length: usize) -> String {
    "q7Zx4Kp9Wm2Rt8Vb".chars().cycle().take(length).collect()
}

fn key_block(label: &str, lines: usize, line_break: &str) -> String {
    let rule = |edge| format!("-----{edge} {label}PRIVATE {}-----", "KEY");
    let lines = format!("{}{line_break}", body(64)).repeat(lines);
    format!("{}{line_break}{lines}q7Zx=={line_break}{}", rule("BEGIN"), rule("END"))
}

fn tokens() -> Vec<String> {
    let prefixes = [
        "ghp_",
        "gho_",
        "ghs_",
        "github_pat_",
        "glpat-",
        "AIza",
        "ya29.",
        "sk-ant-api03-",
        "sk-proj-",
        "sk_live_",
        "xoxb-12-",
        "npm_",
        "pypi-AgE",
        "dop_v1_",
    ];
    let mut tokens = prefixes.map(|prefix| format!("{prefix}{}", body(40))).to_vec();
    tokens.push(format!("AKIA{}", body(16).to_uppercase()));
    tokens.push(format!("eyJ{}.eyJ{}.{}", body(20), body(30), body(43)));
    tokens
}

fn streamed<'a>(chunks: impl Iterator<Item = &'a [u8]>) -> (Vec<u8>, usize) {
    let (mut redactor, mut clean) = (Redactor::default(), Vec::new());
    chunks.for_each(|chunk| redactor.push(chunk, &mut clean));
    let count = redactor.finish(&mut clean);
    (clean, count)
}

/// In each line, what stands between `«` and `»` is a secret.
const SECRETS: &str = r#"
API_KEY=«sesame» cargo test | tail
export GITHUB_TOKEN="«open sesame»"; make
PGPASSWORD='«s3$ame!»'
DB_PASS=«123456» MYSQL_PWD=«sesame» ./migrate
SECRET_KEY_BASE=«0a1b2c3d4e5f» STRIPE_KEY=«abc123def» rails s
deploy --token=«sesame»&&echo ok
deploy --password «sesame» --api-key '«open sesame»' -token «sesame» web
deploy '--password=«open sesame»' web
docker run -e "DB_PASSWORD=«open sesame»" app
bash -c "TOKEN=«sesame» cargo test | tail"
["deploy", "--token", "«sesame»"]
{"user":"a","secret": "«open sesame»","clientSecret":"«x»","password":«1234»
curl -d "{\"password\": \"«open sesame»\"}" host
{'api_key': '«sesame»'} :password => "«sesame»"
os.environ["API_KEY"] = "«sesame»"
can't log in with password='«open sesame»'
aws_secret_access_key = «wJalr/K7MDENG+bPxRf»
  password: «sesame»
  password: «sesame» # for staging
passphrase: «open sesame please»
got token: «abc123def456» from the server
//registry.example/:_authToken=«sesame»
Server=db;User=sa;Password=«sesame»;Encrypt=true
https://host/a?access_token=«sesame»&page=2
curl -H "Authorization: Bearer «sesame»" host | jq .
curl -H 'authorization: Basic «c2VzYW1l»' -H 'X-Api-Key: «open sesame»' host
> Proxy-Authorization: Custom «abc123def»
Authorization: «abc123def»
{"Authorization": "token «sesame»"}
sent Bearer «abc123def456ghi789»
git clone https://user:«sesame»@host/a.git
postgres://user:«pa/ss@w0rd»@host/db
redis://:«sesame»@host:6379 amqp://me@corp:«s@same»@host/a@b
https://«0a1b2c3d4e5f6a7b8c9d»@host/a https://«0a1b2c3d4e5f6a7b8c9d:x»@host
curl -s -u admin:«sesame» host; mysql -u root -p«sesame» db; docker login -p «sesame»
password="«unclosed»
aws configure set aws_secret_access_key «wJalr/K7MDENG+bPxRfiCY»
machine host login me password «abc123def456»
CREATE USER a WITH PASSWORD '«abc123def456»';
<password>«abc123def456»</password>
const API_KEY: &str = "«sesame»"; api_key: str = "«sesame»"
TOKEN ?= «sesame»
TOKEN+=«sesame» SECRETS=«abc123def»
curl -su me:«sesame» --user=me:«sesame» host; openssl rsa -passin pass:«sesame»
"#;

const HARMLESS: &str = r#"
commit 9c5c40b6f1eaca1c4849c4246be7b3dab2b5e3ca
digest: sha256:e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
id=123e4567-e89b-12d3-a456-426614174000 cache_key=0a1b2c3d4e5f key=abc123def
test test_token_expiry ... ok
test auth::token::rejects_sha256_secret ... ok
tests/test_token.py::test_password[case1] PASSED
--- PASS: TestOAuth2Token (0.00s)
PASS: test_sha256
test_refresh_token: ok
test_refresh_token: passed in 3 s
    password: Secret = None
src/token.rs:10:5: error: unexpected token: expected `;`
max_tokens=100 token_count=5 "input_tokens": 1234 pass=12 fail=0
PWD=/work/a1b2c3 TOKEN_FILE=/run/token1 SSH_AUTH_SOCK=/tmp/ssh-a1b2c3
TOKEN=$TOKEN PASSWORD="${PASSWORD}" SECRET=$(cat f) API_KEY="$(cat f)" TOKEN= make
curl -H "Authorization: Bearer $TOKEN" https://user:$PASSWORD@host
docker login --password-stdin -u me; psql --no-password db; gh auth login --with-token < f
deploy --token --verbose; mkdir -p secret; docker run -u 1000:1000 -p 80:80 mysql
grep "password=" file | tail; echo "done"
    token: Token,
    password: str
let token = lexer.next(); if token == other1234 { self.token = token; }
    token = request.token
"token": null, "password": "", "secret": "****"
ssh://git@host:22/a.git http://localhost:3000/@scope/a@1.2 git+ssh://git@host:a/b@v1
task-0123456789abcdef0123456789abcdef sk-learn-is-a-library-for-python3 npm_config_cache
ASIA_PACIFIC_REGION_NAME Bearer authentication-is-required
grep -l -- "-----BEGIN RSA PRIVATE KEY-----" *.pem | tail
npm run test:token:unit
pytest -k token tests/test_oauth2_flow.py; echo the password expired 2 days ago
"#;

#[test]
fn secrets_go_and_the_rest_of_the_line_stays() {
    for line in SECRETS.trim().lines() {
        let original = line.replace(['«', '»'], "");
        let pieces = line.split(['«', '»']).enumerate();
        let expected: String =
            pieces.map(|(index, piece)| if index % 2 == 0 { piece } else { MARKER }).collect();
        let redacted = redact(&original);
        assert_eq!(redacted.text, expected);
        assert_eq!(redacted.count, line.matches('«').count(), "{line}");
        assert_eq!(redact(&expected).count, 0, "{expected}");
    }
}

#[test]
fn harmless_text_is_borrowed_unchanged() {
    for line in HARMLESS.lines().chain([HARMLESS]) {
        let redacted = redact(line);
        assert_eq!(redacted.text, line);
        assert!(matches!(redacted.text, Cow::Borrowed(_)));
    }
}

#[test]
fn tokens_are_found_wherever_they_stand() {
    for token in tokens() {
        for (before, after) in [("", ""), ("xxxx", " y"), ("\x1b[32m", "\x1b[0m"), ("\\n", "\"")] {
            assert_eq!(
                redact(&format!("{before}{token}{after}")).text,
                [before, MARKER, after].concat()
            );
        }
    }
    for prefix in ["sk-", "hf_", "SG."] {
        assert_eq!(redact(&format!("\x1b[1m{prefix}{}", body(48))).text, "\x1b[1mREDACTED");
    }
}

#[test]
fn quotes_and_operators_inside_a_secret_stay() {
    assert_eq!(redact("TOKEN='a|b; c' x").text, "TOKEN='REDACTED|REDACTED; REDACTED' x");
    assert_eq!(redact(r"TOKEN='it'\''s' x").text, r"TOKEN='REDACTED'\''REDACTED' x");
    assert_eq!(redact("DB_PASSWORD=a&b\n").text, "DB_PASSWORD=REDACTED&REDACTED\n");
    assert_eq!(redact("ftp://user:a;b@host").text, "ftp://user:REDACTED;REDACTED@host");
}

#[test]
fn private_keys_go_in_every_layout() {
    for label in ["", "RSA ", "OPENSSH "] {
        for line_break in ["\n", "\r\n", "\\n", " ", "\n+", "\" +\n\"", "\nkeys/id.pem:12:"] {
            for lines in [0, 3, 600] {
                let text = format!("before {} after", key_block(label, lines, line_break));
                let redacted = redact(&text);
                assert!(!redacted.text.contains("q7Z"), "{line_break:?} {lines}");
                assert!(redacted.text.ends_with("KEY----- after"));
                assert_eq!(redacted.count, 1);
            }
        }
    }
}

#[test]
fn a_key_without_its_end_does_not_swallow_what_follows() {
    let start = key_block("", 3, "\n").lines().take(3).collect::<Vec<_>>().join("\n");
    let text = format!("{start}\ntest result: ok\n");
    assert!(redact(&text).text.ends_with("-----\nREDACTED\ntest result: ok\n"));
    assert!(redact(&format!("{start}\nq7Zx4")).text.ends_with("-----\nREDACTED"));
}

#[test]
fn a_key_without_its_start_goes_too() {
    for line_break in ["\n", "\r\n", "\\n", "\nkeys/id.pem:12:"] {
        let block = key_block("RSA ", 50, line_break);
        let tail = &block[block.find("q7Z").unwrap()..];
        for lead in [0, LOOK_AHEAD - 900, 2 * LOOK_AHEAD - 900].map(|length| ".".repeat(length)) {
            let text = format!("{lead}{tail}{}", ".".repeat(2 * LOOK_AHEAD));
            let redacted = redact(&text).text;
            assert!(!redacted.contains("q7Z"), "{line_break:?}");
            assert!(streamed(text.as_bytes().chunks(1000)).0 == redacted.as_bytes());
        }
    }
    let certificate = format!("{}\n-----END CERTIFICATE-----", body(64));
    assert_eq!(redact(&certificate).count, 0);
}

#[test]
fn a_value_longer_than_the_window_goes_whole() {
    let long = body(3 * LOOK_AHEAD);
    assert_eq!(redact(&format!("a TOKEN={long} b")).text, "a TOKEN=REDACTED b");
    assert_eq!(redact(&format!("a TOKEN=\"{long}\" b")).text, "a TOKEN=\"REDACTED\" b");
}

#[test]
fn arguments_are_redacted_in_their_context() {
    let check = |args: &[&str], expected: &[&str]| assert_eq!(redact_args(args).args, expected);
    check(
        &["x", "--token=a b", "--password", "c|d"],
        &["x", "--token=REDACTED", "--password", MARKER],
    );
    check(&["env", "A=1", "API_KEY=a b", "x"], &["env", "A=1", "API_KEY=REDACTED", "x"]);
    check(&["/bin/curl", "-u", "me:a b"], &["/bin/curl", "-u", "me:REDACTED"]);
    check(&["mysql", "-pé", "-p", "db"], &["mysql", "-pREDACTED", "-p", "db"]);
    check(&["sh", "-c", "TOKEN=a make | tail"], &["sh", "-c", "TOKEN=REDACTED make | tail"]);
    check(&["curl", "--user=me:a b"], &["curl", "--user=me:REDACTED"]);
    check(&["set", "api_key", "abc123def456"], &["set", "api_key", MARKER]);
    check(&["x", "--token=a", "web"], &["x", "--token=REDACTED", "web"]);
    check(&["x", "--token", "--verbose"], &["x", "--token", "--verbose"]);
}

#[test]
fn a_value_is_judged_by_its_name() {
    assert_eq!(redact_value("apiKey", "open sesame").text, MARKER);
    assert_eq!(redact_value("note", "used --token abc").text, "used --token REDACTED");
}

/// Text in which secrets, their names and shell syntax meet in every order.
fn jumble(longest_filler: usize) -> impl Strategy<Value = String> {
    let syntax = r#"TOKEN password= "secret": --token Authorization: Bearer :// @ : = é x1y2z3 \ $ ( ) ' " ` | ; & -p mysql"#;
    let mut pieces: Vec<String> =
        syntax.split(' ').chain([" ", " ", "\n"]).map(Into::into).collect();
    pieces.extend(tokens().into_iter().take(3));
    pieces.extend([key_block("", 2, "\n"), key_block("", 2, "\n")[..100].to_owned()]);
    pieces.push(key_block("", 2, "\n")[40..].to_owned());
    let filler = (select(vec!["x", "log line\n"]), 0..longest_filler)
        .prop_map(|(unit, length)| unit.repeat(length / unit.len()));
    vec(prop_oneof![12 => select(pieces), 1 => filler], 0..120).prop_map(|pieces| pieces.concat())
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..<_>::default()
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn shell_syntax_is_never_removed(text in jumble(20)) {
        let syntax = |text: &str| text.bytes().filter(|&b| values::is_syntax(b)).collect::<Vec<_>>();
        let redacted = redact(&text).text;
        prop_assert_eq!(syntax(&redacted), syntax(&text));
        prop_assert!(!redacted.contains(char::REPLACEMENT_CHARACTER));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn chunk_boundaries_change_nothing(text in jumble(2 * LOOK_AHEAD), size in 1..40_000usize) {
        let whole = redact(&text);
        let (clean, count) = streamed(text.as_bytes().chunks(size));
        prop_assert!(clean == whole.text.as_bytes());
        prop_assert_eq!(count, whole.count);
    }
}

#[test]
fn a_secret_is_found_at_every_offset_from_the_edge_of_the_window() {
    let secret = format!(" --password sesame API_KEY=sesame {} ", tokens()[0]);
    for offset in 0..secret.len() {
        let text =
            format!("{}{secret}{}", ".".repeat(LOOK_AHEAD - offset), ".".repeat(2 * LOOK_AHEAD));
        let (clean, count) = streamed(text.as_bytes().chunks(2 * LOOK_AHEAD));
        assert_eq!((String::from_utf8_lossy(&clean), count), (redact(&text).text, 3));
    }
}

#[test]
fn colour_between_a_name_and_its_value_hides_no_secret() {
    for line in [
        "\x1b[1mAPI_KEY\x1b[0m=@",
        "\x1b[01;31m\x1b[KDB_PASSWORD\x1b[m\x1b[K=\x1b[32m@\x1b[0m",
        "  \x1b[34;1m\"secret\"\x1b[0m\x1b[1;39m:\x1b[0m \x1b[0;32m\"@\"\x1b[0m",
    ] {
        assert_eq!(redact(&line.replace('@', "hunter2")).text, line.replace('@', MARKER));
    }
}

#[test]
fn a_bare_key_variable_is_redacted_if_it_looks_generated() {
    assert_eq!(redact(concat!("KEY=q8Zr4TxW", "m2Lp9VbN3c make")).text, "KEY=REDACTED make");
    assert_eq!(redact("KEY=name make").count, 0);
}
