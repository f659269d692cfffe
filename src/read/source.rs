//! The bytes of a file: how many there may be, and what kind of file they make.

use std::borrow::Cow;
use std::io::{self, Read};

use super::{Cause, Error, Result};

/// Enough for 32768 x 32768 cells with a separator after each, and well within 4 GB of memory.
const MAX_BYTES: u64 = 2_500_000_000;

/// All of a source, which is expected to have `len` bytes, or 0 if that is not known.
pub fn load(source: &mut dyn Read, len: u64) -> Result<Vec<u8>> {
    let (mut bytes, mut wanted) = (Vec::new(), len.max(1 << 12));
    while wanted <= MAX_BYTES {
        // Room is made here, as `read_to_end` would double it to far past the limit.
        let more = wanted + 1 - bytes.len() as u64;
        bytes.try_reserve_exact(more as usize).map_err(|_| {
            Error::new(Cause::TooLarge, "the input passes the limit of the memory available")
        })?;
        if (source.take(more).read_to_end(&mut bytes).map_err(unreadable)? as u64) < more {
            return Ok(bytes);
        }
        wanted = if wanted == MAX_BYTES { u64::MAX } else { MAX_BYTES.min(2 * wanted) };
    }
    Err(Error::new(Cause::TooLarge, "the input is too large: the limit is 2.5 GB"))
}

/// The text of a file: UTF-8, or what its byte-order mark says. Bytes that are not valid become
/// U+FFFD, which is no cell, so that a title in an older encoding does no harm.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    // Other kinds of file show several zeros in their first bytes. A lone one gets its place later.
    if text.bytes().take(256).filter(|&byte| byte == 0).count() > 1 {
        let message = "the file is not text in UTF-8; save it as plain text or CSV, in UTF-8";
        return Err(Error::new(Cause::Encoding, message));
    }
    Ok(text)
}

pub(super) fn unreadable(error: io::Error) -> Error {
    Error::new(Cause::Io(error.kind()), format!("cannot read the file: {error}"))
}

pub(super) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

/// Refuses the files of other programs, with what to export instead.
pub(super) fn refuse_foreign(bytes: &[u8]) -> Result<()> {
    let head = &bytes[..bytes.len().min(512)];
    let has = |part: &[u8]| memchr::memmem::find(head, part).is_some();
    let is_xml = matches!(head, [b'<', ..] | [0xef, 0xbb, 0xbf, b'<', ..]);
    let image = match head {
        [0xff, 0xd8, 0xff, ..] => "JPEG",
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => "GIF",
        [b'B', b'M', _, _, _, _, 0, 0, ..] => "BMP",
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => "TIFF",
        [b'R', b'I', b'F', b'F', ..] if has(b"WEBP") => "WebP",
        [0, 0, 0, _, b'f', b't', b'y', b'p', ..] => "HEIF or AVIF",
        [b'P', b'4'..=b'6', b'\n' | b' ', ..] if has(b"\0") || has(b"\xff") => "Netpbm",
        _ if is_xml && has(b"<svg") => "SVG",
        _ if is_xml && has(b"<map") => {
            let message = "this is a TMX map from Tiled; export its layer as CSV";
            return Err(Error::new(Cause::Unsupported, message));
        }
        _ => return Ok(()),
    };
    let message = format!("this is an image in {image} format; export it as PNG, a pixel a cell");
    Err(Error::new(Cause::Unsupported, message))
}
