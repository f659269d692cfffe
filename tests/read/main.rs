//! Board files: what is read, what is refused, and that nothing is misread.

mod accepted;
mod advice;
mod costs;
#[cfg(feature = "png")]
mod images;
mod properties;
mod refused;
mod writings;

use gridleap::read::{BoardFile, Reader};

/// The board as `..#/...`.
fn drawing(file: &BoardFile) -> String {
    file.grid().to_string().trim_end().replace('\n', "/")
}

fn read(reader: &Reader, text: &str) -> BoardFile {
    reader.read(text.as_bytes()).unwrap_or_else(|error| panic!("{text:?} was refused: {error}"))
}
