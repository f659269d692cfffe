//! Any text gives an error, or a piece whose notation reads back as an equal piece.

#![no_main]

use gridleap::Piece;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(piece) = text.parse::<Piece>() else { return };
    match piece.to_betza() {
        Some(notation) => assert_eq!(notation.parse(), Ok(piece), "{notation}"),
        None => assert_eq!(piece.name(), Some("unicorn")),
    }
});
