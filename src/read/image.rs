//! PNG images, a pixel a cell.

use std::io::Cursor;
use std::ops::ControlFlow;

use itertools::Itertools;
use png::{BitDepth, Decoder, DecodingError, Info, Limits, Transformations};

use super::options::Options;
use super::palette::{Colour, MAX_COLOURS, Palette, Patch};
use super::rows::WORD;
use super::text::harmless;
use super::{BoardFile, Cause, Error, Format, Note, Result, Topic};
use crate::board::Grid;
use crate::error::reserve;
use crate::point::Point;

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

pub(super) fn read(bytes: &[u8], options: &Options) -> Result<BoardFile> {
    if options.has_costs() || options.skipped_lines.is_some_and(|lines| lines > 0) {
        return Err(Error::new(Cause::Unsupported, "an image has no costs, and no lines to skip"));
    }
    let image = open(bytes)?;
    let (rows, cols) = (image.info().height as usize, image.info().width as usize);
    let patches = patches(image, options)?;
    let palette = Palette::new(&patches, options)?;

    let mut grid = Grid::all_blocked(rows, cols)?;
    scan(open(bytes)?, |row, [left, across], colours| {
        if across == 1 {
            let word = |cells: &[Colour]| {
                cells.iter().rfold(0, |word, &it| word << 1 | u16::from(palette.is_open(it)))
            };
            grid.set_row(row, colours.chunks(WORD).map(word));
        } else {
            for (col, _) in
                (left..).step_by(across).zip(colours).filter(|(_, it)| palette.is_open(**it))
            {
                grid.unblock((row, col))?;
            }
        }
        Ok(ControlFlow::Continue(()))
    })?;
    let is_halved =
        patches.len() > MAX_COLOURS && options.threshold.is_none() && options.open.is_none();
    let message = format!(
        "the image has over {MAX_COLOURS} colours, so those under half brightness are blocked"
    );
    let notes = is_halved.then(|| Note::nowhere(Topic::Guessed, message)).into_iter().collect();
    Ok(BoardFile { notes, ..BoardFile::new(grid, Format::Png) })
}

type Image<'a> = png::Reader<Cursor<&'a [u8]>>;

fn open(bytes: &[u8]) -> Result<Image<'_>> {
    let mut decoder =
        Decoder::new_with_limits(Cursor::new(bytes), Limits { bytes: DECODER_MIB << 20 });
    // Every colour type then arrives as grey or RGB, with tRNS as alpha.
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    check_size(decoder.read_header_info().map_err(undecodable)?, bytes.len())?;
    let image = decoder.read_info().map_err(undecodable)?;
    check_chunks(image.info()).map(|()| image)
}

/// The colours of an image, or some of them that are more than [`MAX_COLOURS`].
fn patches(image: Image<'_>, options: &Options) -> Result<Vec<Patch>> {
    let (mut patches, rows) = (Vec::<Patch>::new(), i64::from(image.info().height));
    scan(image, |row, [left, across], colours| {
        let is_end = |at: &&Point| at.row == row as i64 || at.row == row as i64 - rows;
        let ends =
            options.marked_pixels.iter().filter(is_end).map(|at| at.col as usize).collect_vec();
        for (col, &colour) in (left..).step_by(across).zip(colours) {
            let is_under_end = ends.contains(&col);
            match patches.iter().position(|patch| patch.colour == colour) {
                Some(at) => patches[at].is_under_end |= is_under_end,
                None if patches.len() > MAX_COLOURS => return Ok(ControlFlow::Break(())),
                None => patches.push(Patch { colour, is_under_end }),
            }
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(patches)
}

/// Hands over each line of pixels, with its row, its first column and its step across.
fn scan(
    mut image: Image<'_>,
    mut take: impl FnMut(usize, [usize; 2], &[Colour]) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let (rows, cols) = (image.info().height as usize, image.info().width as usize);
    let passes = if image.info().interlaced { ADAM7 } else { ONE_PASS };
    let (kind, depth) = image.output_color_type();
    let (mut colours, mut narrow) = (Vec::new(), Vec::new());
    reserve(&mut colours, cols)?;
    for &[top, left, down, across] in passes.iter().filter(|&&[_, left, ..]| left < cols) {
        for row in (top..rows).step_by(down) {
            let line = image.next_row().map_err(undecodable)?;
            let mut samples = line.ok_or_else(|| damaged("rows are missing"))?.data();
            if depth == BitDepth::Sixteen {
                // The 1 of a mask must not become black.
                let high = |pair: &[u8; 2]| if *pair == [0, 1] { 1 } else { pair[0] };
                narrow.splice(.., samples.as_chunks().0.iter().map(high));
                samples = &narrow;
            }
            colours.clear();
            colours.extend(samples.chunks_exact(kind.samples()).map(Colour::of));
            if take(row, [left, across], &colours)?.is_break() {
                return Ok(());
            }
        }
    }
    // The checksum of the last rows comes after them.
    image.finish().map_err(undecodable)
}

fn check_size(info: &Info, file_len: usize) -> Result<()> {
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

fn check_chunks(info: &Info) -> Result<()> {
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
