//! Many processes on one log.

use std::thread;

use arm_testkit::{Run, Scratch};

use crate::{folio, listed};

#[test]
fn sixteen_capturing_processes_and_an_emptying_one_lose_nothing() {
    let scratch = Scratch::repo();
    thread::scope(|scope| {
        let capture = || {
            for _ in 0..50 {
                folio(&scratch, "message kept --session kept --capture on").run().expect_status(0);
            }
        };
        let writers: Vec<_> = (0..16).map(|_| scope.spawn(capture)).collect();
        while writers.iter().any(|writer| !writer.is_finished()) {
            folio(&scratch, "message doomed --session doomed").run().expect_status(0);
            let emptied = folio(&scratch, "empty --session doomed").run().expect_status(0).stdout;
            assert!(emptied.starts_with("removed 1 ") && !emptied.contains("refused"), "{emptied}");
        }
    });
    let local = listed(&scratch, "list");
    assert_eq!(local.len(), 800);
    assert_eq!(listed(&scratch, "list --captured"), local);
    assert_eq!(scratch.git(["fsck", "--strict", "--unreachable"]), "");
}
