//! PNG images of every colour type, depth and interlacing.

use fastrand::Rng;
use gridleap::read::{Cause, Format, Reader};
use gridleap::{Board, Grid, Point};
use png::{BitDepth, ColorType, Encoder, Info};

use crate::drawing;
use crate::properties::random_board;

/// The pass of each pixel of an interlaced image, as the PNG specification draws it.
const PASSES: [&[u8; 8]; 8] = [
    b"16462646",
    b"77777777",
    b"56565656",
    b"77777777",
    b"36463646",
    b"77777777",
    b"56565656",
    b"77777777",
];

/// A file around scan lines that are given whole, as the encoder cannot interlace.
fn image(info: Info<'static>, lines: &[u8]) -> Vec<u8> {
    let mut zlib = vec![0x78, 0x01];
    for block in lines.chunks(0xffff) {
        let len = block.len() as u16;
        zlib.extend([&[0][..], &len.to_le_bytes(), &(!len).to_le_bytes(), block].concat());
    }
    let adler = |(a, b): (u32, u32), &byte| {
        let a = (a + u32::from(byte)) % 65521;
        (a, (b + a) % 65521)
    };
    let (a, b) = lines.iter().fold((1, 0), adler);
    zlib.extend([1, 0, 0, 0xff, 0xff].into_iter().chain((b << 16 | a).to_be_bytes()));

    let mut file = Vec::new();
    let mut writer = Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &zlib).unwrap();
    drop(writer);
    file
}

/// The scan lines of a board whose open and blocked pixels have these samples.
fn lines(grid: &Grid, info: &Info, pixels: [&[u16]; 2]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (pass, row) in itertools::iproduct!(b'1'..=b'7', 0..grid.rows()) {
        let pass_of = |col: usize| if info.interlaced { PASSES[row % 8][col % 8] } else { b'1' };
        let is_blocked = |col| !grid.is_open(Point::new(row as i64, col as i64));
        let bits: Vec<u8> = (0..grid.cols())
            .filter(|&col| pass_of(col) == pass)
            .flat_map(|col| pixels[usize::from(is_blocked(col))])
            .flat_map(|sample| {
                (0..info.bit_depth as u8).rev().map(move |i| (sample >> i) as u8 & 1)
            })
            .collect();
        let byte = |bits: &[u8]| bits.iter().zip((0..8).rev()).map(|(bit, i)| bit << i).sum::<u8>();
        bytes.extend((!bits.is_empty()).then_some(0).into_iter().chain(bits.chunks(8).map(byte)));
    }
    bytes
}

#[test]
fn every_kind_reads_back() {
    use ColorType::*;
    const MAX: u16 = u16::MAX;
    // A colour type, its depths, an open and a blocked pixel, and any tRNS chunk.
    type Kind = (ColorType, &'static [u8], [&'static [u16]; 2], &'static [u8]);
    let kinds: [Kind; 9] = [
        (Grayscale, &[1, 2, 4, 8, 16], [&[MAX], &[0]], &[]),
        (Grayscale, &[2, 4, 8, 16], [&[1], &[0]], &[0, 1]),
        (GrayscaleAlpha, &[8, 16], [&[0, 0], &[0, MAX]], &[]),
        (Rgb, &[8, 16], [&[MAX, MAX, MAX - 9], &[0, 0, 9]], &[]),
        (Rgb, &[8, 16], [&[1, 2, 3], &[0, 0, 0]], &[0, 1, 0, 2, 0, 3]),
        (Rgba, &[8, 16], [&[0, 0, 0, 0], &[0, 0, 0, MAX]], &[]),
        (Rgba, &[8, 16], [&[MAX; 4], &[0, 0, 0, MAX]], &[]),
        (Indexed, &[1, 2, 4, 8], [&[0], &[1]], &[]),
        (Indexed, &[1, 2, 4, 8], [&[1], &[0]], &[255, 0]),
    ];
    let rng = &mut Rng::with_seed(5);
    for (color_type, depths, pixels, trns) in kinds {
        for (&depth, round) in itertools::iproduct!(depths, 0..20) {
            let grid = random_board(rng, 1);
            let mut info = Info::with_size(grid.cols() as u32, grid.rows() as u32);
            info.color_type = color_type;
            info.bit_depth = BitDepth::from_u8(depth).unwrap();
            info.interlaced = round % 2 == 1;
            info.trns = (!trns.is_empty()).then_some(trns.into());
            let first = if trns.is_empty() { 255 } else { 0 };
            info.palette = (color_type == Indexed).then(|| [[first; 3], [0; 3]].concat().into());
            let lines = lines(&grid, &info, pixels);
            let file = Reader::new().read(&image(info, &lines)).unwrap();
            assert_eq!(file.grid(), &grid, "{color_type:?} at {depth} bits, round {round}");
            assert_eq!((file.format(), file.notes()), (Format::Png, &[][..]));
        }
    }
}

/// The board of one row of greys, or the message of its refusal.
fn greys(reader: Reader, row: &[u8]) -> String {
    let file = reader.read(&image(Info::with_size(row.len() as u32, 1), &[&[0], row].concat()));
    file.map_or_else(|error| error.message().into(), |file| drawing(&file))
}

#[test]
fn a_few_colours_are_symbols() {
    let (new, robot) = (Reader::new, &[0, 205, 254]);
    assert_eq!(greys(new(), &[0, 20, 240, 255]), "##..");
    assert_eq!(greys(new(), &[211, 255]), "#.");
    assert_eq!(greys(new().mark_pixel(0, 0), &[211, 255]), "#.");
    assert_eq!(greys(new().mark_pixel(-1, 1), &[211, 90, 255]), "#..");
    assert_eq!(greys(new().mark_pixel(0, 0).mark_pixel(0, 1), robot), "#..");
    assert!(greys(new(), robot).contains("colour 205"));
    assert_eq!(greys(new().open("254"), robot), "##.");
    assert_eq!(greys(new().blocked("#CDcdcd"), robot), "##.");
    assert_eq!(greys(new().blocked("254"), robot), "..#");
    assert_eq!(greys(new().threshold(230), robot), "##.");
    assert!(greys(new().open("~"), robot).contains("no colour"));
}

#[test]
fn a_mask_needs_a_word() {
    assert!(greys(Reader::new(), &[0, 1]).contains("mask"));
    assert_eq!(greys(Reader::new().blocked("1"), &[0, 1]), ".#");
    assert_eq!(greys(Reader::new().open("1"), &[0, 1]), "#.");
    let mut deep = Info::with_size(2, 1);
    deep.bit_depth = BitDepth::Sixteen;
    assert_eq!(
        Reader::new().read(&image(deep, &[0, 0, 0, 0, 1])).unwrap_err().cause(),
        Cause::Ambiguous
    );
}

#[test]
fn many_colours_are_split_by_brightness() {
    let scan = Vec::from_iter(120..137);
    assert_eq!(greys(Reader::new(), &scan), "########.........");
    assert_eq!(greys(Reader::new().threshold(122), &scan), "##...............");
}

#[test]
fn a_large_plain_image_loads() {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, 4096, 4096);
    encoder.set_depth(BitDepth::One);
    encoder.write_header().unwrap().write_image_data(&vec![0xff; 4096 * 4096 / 8]).unwrap();
    assert!(Reader::new().read(&bytes).unwrap().into_grid() == Grid::new(4096, 4096).unwrap());
}

#[test]
fn refusals() {
    let cause = |bytes: &[u8]| Reader::new().read(bytes).unwrap_err().cause();
    for (cols, rows) in [(100_000, 100_000), (60_000, 60_000), (1, 1 << 28), (1 << 28, 1)] {
        assert_eq!(cause(&image(Info::with_size(cols, rows), &[0; 99])), Cause::TooLarge);
    }
    assert_eq!(cause(&image(Info::with_size(9, 9), &[0; 20])), Cause::Malformed);

    let mut info = Info::with_size(1, 1);
    (info.color_type, info.palette) = (ColorType::Indexed, Some(vec![0; 4].into()));
    assert_eq!(cause(&image(info, &[0, 0])), Cause::Malformed);

    let whole = image(Info::with_size(2, 1), &[0, 0, 255]);
    for len in 4..whole.len() {
        assert_eq!(cause(&whole[..len]), Cause::Malformed, "cut at {len}");
        let mut flipped = whole.clone();
        flipped[len] ^= 0x80;
        assert!(Reader::new().read(&flipped).is_err(), "flipped at {len}");
    }
    assert_eq!(
        Reader::new().numbers_as_costs().read(&whole).unwrap_err().cause(),
        Cause::Unsupported
    );
}
