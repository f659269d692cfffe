//! Runs the `console` blocks of the README and the docs, from the root of the repository.

#![cfg(feature = "cli")]

use std::fs;
use std::path::Path;

#[test]
fn console_examples_print_what_the_pages_say() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manual = fs::read_to_string(root.join("docs/cli.md")).unwrap();
    assert!(manual.contains("```console"), "there is nothing to run");
    // With no `.in` folder beside a page, its commands run where the test does: in the root.
    trycmd::TestCases::new()
        .register_bin("gridleap", Path::new(env!("CARGO_BIN_EXE_gridleap")))
        .case("README.md")
        .case("docs/*.md");
}
