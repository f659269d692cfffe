//! Any text gives cells that read back as themselves, or an error with a place.

#![no_main]

#[allow(dead_code)]
#[path = "../../src/bin/gridleap/cell.rs"]
mod cell;
#[path = "../cli/cell_laws.rs"]
mod cell_laws;

libfuzzer_sys::fuzz_target!(|text: &str| cell_laws::check(text));
