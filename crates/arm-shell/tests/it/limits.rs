use arm_shell::{Context, Line, Unreadable};
use arm_testkit::{mutated, seeded};
use proptest::{collection::vec, prelude::*, sample::select};

fn judge(text: &str) -> Result<String, Unreadable> {
    let line = Line::parse(text)?;
    let judgement = line.judge(Context::default())?;
    let answers = (judgement.mask(), judgement.other_content(), judgement.ran(&line));
    Ok(format!("{answers:?} {}", judgement.normal_form()))
}

#[test]
fn deep_nesting_is_refused_whether_or_not_it_is_closed() {
    for (open, close) in [
        ("(", ")"),
        ("( ", " )"),
        ("{ ", "; }"),
        ("echo $(", ")"),
        ("echo \"$(", ")\""),
        ("cat <(", ")"),
        ("if a; then ", "; fi"),
        ("for a in b c; do ", "; done"),
        ("case a in b) ", ";; esac"),
        ("eval ", ""),
        ("a[", "]=1"),
    ] {
        for depth in [30, 60, 120, 3000, 100_000] {
            let opened = format!("{}make", open.repeat(depth));
            assert!(judge(&opened).is_err(), "{open} {depth}");
            assert_eq!(
                judge(&(opened + &close.repeat(depth))),
                Err(Unreadable::TooComplex),
                "{open}"
            );
        }
    }
}

#[test]
fn a_line_with_too_many_paths_is_refused() {
    let statuses: String = (0..40).map(|n| format!("make; rc{n}=$?; ")).collect();
    let loops = format!("{}make{}", "for a in b c; do ".repeat(20), "; done".repeat(20));
    for text in [statuses, loops, "make; ".repeat(1000)] {
        assert_eq!(judge(&text), Err(Unreadable::TooComplex));
    }
}

#[test]
fn a_huge_file_descriptor_is_refused() {
    assert_eq!(judge("make 99999999999>out"), Err(Unreadable::TooComplex));
}

const SAMPLE: &str = r#"set -eo pipefail; cd "$HOME/é" && A=(1 2) env -C x bash -c 'make 2>&1 | tee >(cat)'
for f in $(ls `pwd`) ~1 $'a\'b'; do [[ ${f:-$((1 + 2))} =~ (a|b) ]] || git stash; done <<-EOF
	$(x) @(a|b)
	EOF
case $? in 0) git commit -m "$(cat <<'E'
a)
E
)";; esac &"#;

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn damaged_lines_get_the_same_answer_twice_and_no_panic(bytes in mutated(SAMPLE)) {
        let text = String::from_utf8_lossy(&bytes);
        prop_assert_eq!(judge(&text), judge(&text));
    }
}

#[test]
fn any_jumble_of_syntax_ends_without_a_panic() {
    let syntax = r#"<< <<- <<< EOF '' "" ' " ` \ $( $(( ${ $[ ( ) { } [ ] [[ ]] a=( @( ; ;; & | > 2 # é case in esac"#;
    let pieces: Vec<_> = syntax.split(' ').chain([" ", " ", "\n", "\n", "\t"]).collect();
    let here_documents = vec!["$(", "${", "<<a", "<<''", "<< ", ")", "}", " ", "\n", "\na\n", "\""];
    let jumble = prop_oneof![vec(select(pieces), 1..12), vec(select(here_documents), 1..14)];
    proptest!(seeded(5000), |(pieces in jumble)| {
        let text = pieces.concat();
        prop_assert_eq!(judge(&text), judge(&text));
    });
}
