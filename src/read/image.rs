//! PNG images, a pixel a cell.

use std::io::Cursor;

use png::{Decoder, DecodingError, Info, Limits, Transformations};

use super::rows::WORD;
use super::text::harmless;
use super::{BoardFile, Cause, Error, Format, Note, Topic};
use crate::board::Grid;

/// An image of up to 16384 x 16384 loads however well it is compressed, since a plain board packs
/// as tightly as a file made to exhaust memory does.
const FREE_PIXELS: u64 = 1 << 28;
/// A larger image must have a byte of file for this many pixels.
const PIXELS_PER_BYTE: u64 = 256;
/// A thin grid is padded, and costs as much as one with sides this long.
const MIN_SIDE: u64 = 64;
/// What the decoder may allocate in all: for one unpacked row and the chunks that it keeps.
const DECODER_MIB: usize = 64;

/// The first row and column of a pass over the image, and its steps down and across.
type Pass = [usize; 4];
const ONE_PASS: &[Pass] = &[[0, 0, 1, 1]];
const ADAM7: &[Pass] = &[
    [0, 0, 8, 8],
    [0, 4, 8, 8],
    [4, 0, 8, 4],
    [0, 2, 4, 4],
    [2, 0, 4, 2],
    [0, 1, 2, 2],
    [1, 0, 2, 1],
];

pub(super) fn read(bytes: &[u8]) -> Result<BoardFile, Error> {
    let mut decoder =
        Decoder::new_with_limits(Cursor::new(bytes), Limits { bytes: DECODER_MIB << 20 });
    // Every colour type and depth then arrives as 8-bit grey or RGB, with tRNS as alpha.
    decoder.set_transformations(Transformations::EXPAND | Transformations::STRIP_16);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    check_size(decoder.read_header_info().map_err(undecodable)?, bytes.len())?;
    let mut image = decoder.read_info().map_err(undecodable)?;
    check_chunks(image.info())?;

    let (rows, cols) = (image.info().height as usize, image.info().width as usize);
    let passes = if image.info().interlaced { ADAM7 } else { ONE_PASS };
    let samples = image.output_color_type().0.samples();
    let too_large = |error: crate::Error| Error::new(Cause::TooLarge, error.to_string());
    let mut grid = Grid::all_blocked(rows, cols).map_err(too_large)?;
    let mut open = vec![false; cols];
    let mut has_shades = false;
    for &[top, left, down, across] in passes.iter().filter(|&&[_, left, ..]| left < cols) {
        for row in (top..rows).step_by(down) {
            let line = image.next_row().map_err(undecodable)?;
            let line = line.ok_or_else(|| damaged("rows are missing"))?;
            for (open, pixel) in open.iter_mut().zip(line.data().chunks_exact(samples)) {
                let (light, alpha) = light_and_alpha(pixel);
                *open = light >= 128 || alpha < 128;
                has_shades |= alpha >= 64 && ((64..192).contains(&light) || alpha < 192);
            }
            if across == 1 {
                let word = |cells: &[bool]| cells.iter().rfold(0, |w, &c| w << 1 | u16::from(c));
                grid.set_row(row, open.chunks(WORD).map(word));
            } else {
                for (col, _) in (left..cols).step_by(across).zip(&open).filter(|(_, open)| **open) {
                    grid.unblock((row, col)).map_err(too_large)?;
                }
            }
        }
    }
    // The checksum of the last rows comes after them.
    image.finish().map_err(undecodable)?;

    let shades = "some pixels are neither dark nor light; \
                  those under half brightness and at least half opaque are blocked";
    let notes = has_shades.then(|| Note::nowhere(Topic::Guessed, shades.to_owned()));
    let file = BoardFile::new(grid, 1, Format::Png, Default::default());
    Ok(BoardFile { notes: notes.into_iter().collect(), ..file })
}

#[inline]
fn light_and_alpha(pixel: &[u8]) -> (u8, u8) {
    // The weights of Rec. 601, in 256ths.
    let luma = |r, g, b| ((77 * u32::from(r) + 150 * u32::from(g) + 29 * u32::from(b)) >> 8) as u8;
    match *pixel {
        [grey] => (grey, u8::MAX),
        [grey, alpha] => (grey, alpha),
        [r, g, b] => (luma(r, g, b), u8::MAX),
        [r, g, b, alpha, ..] => (luma(r, g, b), alpha),
        [] => (0, 0),
    }
}

fn check_size(info: &Info, file_len: usize) -> Result<(), Error> {
    let (rows, cols) = (u64::from(info.height), u64::from(info.width));
    let earned = (file_len as u64).saturating_mul(PIXELS_PER_BYTE);
    let limit = if rows * cols > Grid::MAX_CELLS {
        "2^32 cells"
    } else if rows.max(MIN_SIDE) * cols.max(MIN_SIDE) > earned.max(FREE_PIXELS) {
        "2^28 pixels, or 256 for each byte of the file; save it as text or less compressed"
    } else {
        return Ok(());
    };
    let message = format!("an image of {rows} x {cols} is too large: the limit is {limit}");
    Err(Error::new(Cause::TooLarge, message))
}

fn check_chunks(info: &Info) -> Result<(), Error> {
    if info.animation_control.is_some() || info.frame_control.is_some() {
        return Err(Error::new(Cause::Unsupported, "the image is animated; save one frame of it"));
    }
    // The decoder indexes past the end of such a palette.
    if info.palette.as_ref().is_some_and(|rgb| rgb.len() % 3 != 0 || rgb.len() > 3 * 256) {
        return Err(damaged("its palette has the wrong length"));
    }
    Ok(())
}

fn undecodable(error: DecodingError) -> Error {
    match error {
        DecodingError::LimitsExceeded => {
            let message = format!(
                "one row of the image and its metadata together pass the limit of {DECODER_MIB} MiB; save it narrower, or without the metadata"
            );
            Error::new(Cause::TooLarge, message)
        }
        DecodingError::IoError(_) => damaged("it ends too soon"),
        _ => damaged(error.to_string().trim_end_matches('.')),
    }
}

fn damaged(why: &str) -> Error {
    let why: String = why.chars().map(harmless).collect();
    Error::new(Cause::Malformed, format!("the file is no valid PNG image ({why}); save it again"))
}
