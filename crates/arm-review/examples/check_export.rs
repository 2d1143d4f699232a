//! Checks an exported review against HEAD, and prints it as Markdown if it holds.
//!
//! ```text
//! cargo run -p arm-review --example check_export -- DIRECTORY
//! ```

#![expect(clippy::print_stdout, reason = "an example reports on stdout")]

use std::process::ExitCode;

use arm_review::Repository;

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let directory = std::env::args().nth(1).ok_or("give the directory of an export")?;
    let repo = Repository::containing(".".into())?;
    match arm_review::check(&repo, directory.as_str().into(), "HEAD", None)?.outcome {
        Ok(review) => {
            print!("{}", review.markdown());
            Ok(ExitCode::SUCCESS)
        }
        Err(problems) => {
            for problem in problems {
                println!("{problem}; {}", problem.suggestion);
            }
            Ok(ExitCode::FAILURE)
        }
    }
}
