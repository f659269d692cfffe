//! Letters made of strokes, so that a PNG needs no font file.

use itertools::Itertools;

use super::shape::{CHAR_WIDTH, Xy, text_width};

/// The lines that write a text of some size, from its centre. Small letters are small capitals.
pub(super) fn strokes(text: &str, size: f64) -> impl Iterator<Item = (Xy, Xy)> {
    let left = (CHAR_WIDTH * size - text_width(text.chars().count(), size)) / 2.0;
    text.chars().enumerate().flat_map(move |(index, c)| {
        let foot = Xy(left + text_width(index, size), 0.33 * size);
        let unit = Xy(0.064, if c.is_lowercase() { 0.066 } else { 0.083 }) * size;
        let point = move |(x, y): (u8, u8)| {
            foot + Xy(f64::from(x - b'0') - 3.0, f64::from(y - b'0') - 8.0).scaled(unit)
        };
        let lines = glyph(c.to_ascii_uppercase()).split(' ');
        lines.flat_map(move |line| line.bytes().tuples().map(point).tuple_windows())
    })
}

/// Lines apart by spaces. A line's points are two digits each: 0 to 6 across, and 0 to 8 down.
fn glyph(c: char) -> &'static str {
    match c {
        ' ' => "",
        '0' | 'O' => "20405163655748281705031120",
        '1' => "113038 1858",
        '2' => "0120405162530868",
        '3' => "01204051524424 44656657482807",
        '4' => "48400666",
        '5' => "50100343646657481807",
        '6' => "5030110306172848576665543405",
        '7' => "006028",
        '8' => "241311204051534424050617284857666544",
        '9' => "1838576562514020110203143463",
        'A' => "083068 1555",
        'B' => "00084867654404 0040515344",
        'C' => "61402011030517284867",
        'D' => "000838576563513000",
        'E' => "60000868 0454",
        'F' => "600008 0454",
        'G' => "614020110305172848676434",
        'H' => "0008 6068 0464",
        'I' => "1050 3038 1858",
        'J' => "205056482807",
        'K' => "0008 6005 2468",
        'L' => "000868",
        'M' => "0800356068",
        'N' => "08006860",
        'P' => "08004061634404",
        'Q' => "20405163655748281705031120 3569",
        'R' => "08004061634404 3468",
        'S' => "6140200103556667482807",
        'T' => "0060 3038",
        'U' => "0006172848576660",
        'V' => "003860",
        'W' => "0018335860",
        'X' => "0068 6008",
        'Y' => "003460 3438",
        'Z' => "00600868",
        '-' => "1454",
        '+' => "0464 3236",
        '*' => "3137 0266 6206",
        '.' => "3738",
        ',' => "373829",
        ':' => "3334 3738",
        _ => "01204061623435 3738",
    }
}
