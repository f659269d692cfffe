//! Files that must be refused, with the cause and the place.

use gridleap::read::Cause::{self, *};
use gridleap::read::parts::{Diagnosis, Fix};
use gridleap::read::{Error, Format, Reader};
use gridleap::{ErrorKind, Grid};

use crate::drawing;

/// Checks every case before it fails. A case is a text, a cause, a line and a column; 0 is none.
#[track_caller]
fn check(reader: &Reader, cases: &[(&str, Cause, usize, usize)]) {
    let wrong = cases.iter().filter_map(|&(text, cause, line, column)| {
        let error = match reader.read(text.as_bytes()) {
            Ok(file) => return Some(format!("{text:?} was read as {}", drawing(&file))),
            Err(error) => error,
        };
        let found = (error.cause(), error.line().unwrap_or(0), error.column().unwrap_or(0));
        (found != (cause, line, column)).then(|| format!("{text:?}: {found:?} {}", error.message()))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn refusal(bytes: impl AsRef<[u8]>) -> Error {
    Reader::new().read(bytes.as_ref()).unwrap_err()
}

#[test]
fn rows() {
    check(
        &Reader::new(),
        &[
            ("", Empty, 0, 0),
            (" \n,,\n", Empty, 0, 0),
            ("[]", Empty, 0, 0),
            ("000\n00\n000", Ragged, 2, 3),
            ("000\r\n0000\r\n", Ragged, 2, 4),
            ("0,0\r0,0, 1", Ragged, 2, 6),
            ("####\n#  #\n\n#S\n####", Malformed, 4, 1),
            ("|0|1|\n|0|", Ragged, 2, 4),
            ("[0 1; 0]", Ragged, 1, 8),
            ("[0 1; 0 0]'", Malformed, 1, 11),
            ("8/8/7", Ragged, 1, 6),
            ("010/000", Malformed, 1, 1),
            ("2/k1\n2/K1", Malformed, 2, 1),
            ("4000000000/4000000000", TooLarge, 1, 1),
            ("0,,1\n0,0,1", Malformed, 1, 3),
            ("0,0,1\n0,0,", Malformed, 2, 5),
            ("\t0\t1\n0\t1\t", Malformed, 1, 1),
            ("aa,ab,ac\n0,0,\n0,1,", Malformed, 2, 5),
            ("0,2\n0,0", UnknownSymbol, 1, 3),
            ("0,0\n0.5,0", UnknownSymbol, 2, 1),
            ("0,0,0\n0,0,01", Malformed, 2, 5),
            ("...\n. .\n...", UnknownSymbol, 2, 2),
            ("...\n.\u{a0}.\n...", UnknownSymbol, 2, 2),
            ("...\n.\u{200b}.", Malformed, 2, 2),
            ("####\n# K#\n####", UnknownSymbol, 2, 3),
            ("0,0\n0,0\nTotal,0", Malformed, 3, 1),
            ("0 ... 0\n0 ... 0", Malformed, 1, 3),
            ("0,0;1,0", Ambiguous, 1, 1),
            ("# #\n# #", Ambiguous, 2, 1),
            ("# # # #\n# S   #\n# # # #", Ambiguous, 3, 1),
            (" ## #\n  # #", Ambiguous, 1, 1),
            ("####\n#  #\n####\n    ", Ambiguous, 4, 1),
            ("1.0\n0.0", Ambiguous, 2, 1),
        ],
    );
}

#[test]
fn a_row_is_never_taken_for_a_heading() {
    check(
        &Reader::new(),
        &[
            ("..~\n...", UnknownSymbol, 1, 3),
            ("O00\n000", UnknownSymbol, 1, 1),
            ("00\n000\n000", Ragged, 2, 3),
            ("~~~~\n....", UnknownSymbol, 1, 1),
            (".ab.\n....", UnknownSymbol, 1, 2),
            ("rnbqkbnr\n........", UnknownSymbol, 1, 1),
            ("..#. first row\n....", Ambiguous, 1, 1),
            ("#0~0\n0000", UnknownSymbol, 1, 3),
            ("# key #\n#     #\n#######", UnknownSymbol, 1, 3),
            ("# 0 1 0\n0 0 0", Ragged, 2, 6),
            ("0,1,2\n0,0,0", Ambiguous, 1, 1),
            ("2,2,2,2\n0,0,0,0", UnknownSymbol, 1, 1),
            ("nan,nan,0\n0,0,0", Malformed, 1, 1),
            ("row: 0,1,0\n0,0,0", Malformed, 1, 1),
            ("0,0\n1,0\n2,0", UnknownSymbol, 3, 1),
            ("1\n0", Ambiguous, 1, 1),
            ("1\nE", Ambiguous, 1, 1),
            ("1 2\n0 0", Ambiguous, 1, 1),
            ("3 3\n...\n...", Ragged, 1, 1),
            ("3\n...\n...", Ragged, 1, 1),
        ],
    );
    check(
        &Reader::new().open("1"),
        &[
            ("a,b,c\n0,1,0", Ambiguous, 1, 1),
            ("1,0,1\n2,0,0\n3,1,1", Ambiguous, 1, 1),
            ("Maze\n\n0101", Ambiguous, 1, 1),
        ],
    );
    check(&Reader::new().blocked("2"), &[("0,1,3\n0,0,2", Ambiguous, 1, 3)]);
    check(&Reader::new().blocked("~").open("~."), &[(".~", Malformed, 1, 2)]);
    check(&Reader::new().blocked("~").open("a"), &[("a~?", UnknownSymbol, 1, 3)]);
    check(
        &Reader::new().numbers_as_costs(),
        &[
            ("0,1,2,3\n5,2,9,1", Ambiguous, 1, 1),
            ("0,5\n1,2\n2,9", Ambiguous, 1, 1),
            ("2 2\n0 0\n1 1\n5 3\n2 4", Ambiguous, 1, 1),
        ],
    );
    check(&Reader::new().blocked("wall"), &[("wall,nan\nwall,wall", Malformed, 1, 6)]);
    check(&Reader::new().open("10"), &[("10,37,10\n10,,3710", Malformed, 2, 4)]);
    check(&Reader::new().blocked("[]"), &[("[[.\n]].", Ambiguous, 0, 0)]);
    check(
        &Reader::new().blocked("#"),
        &[
            ("3 3\n0 0\n0 2\n.#.\n.#.\n...", Ambiguous, 2, 1),
            ("..#.\n.#\n....", Ragged, 2, 3),
            ("#####\n#S E#\n#####\n\nSteps: 12", Malformed, 5, 1),
            ("abc\n..#", Ambiguous, 1, 1),
            ("S,,#\n,,E\n,,", Ambiguous, 3, 3),
            ("S,,#,\n,,E,", Ambiguous, 2, 5),
            ("Level one,,\n,,\nS,,#", Ambiguous, 2, 1),
            ("..#.\n. #\n....", Ragged, 2, 4),
            ("#######\n#  #  #\n#######\nMaze #", Malformed, 4, 1),
            ("#######\n#  #  #\n#######\n; 8", Ragged, 4, 4),
        ],
    );
    check(&Reader::new().blocked("#,"), &[(".,#\n.,.", Ambiguous, 2, 1)]);
}

#[test]
fn lists() {
    check(
        &Reader::new(),
        &[
            ("[[]]", Empty, 1, 3),
            ("[[0],[]]", Ragged, 1, 7),
            ("[[0,0],\n [0]]", Ragged, 2, 4),
            ("[[0],[0],[0,1]]", Ragged, 1, 13),
            ("['..', '.']", Ragged, 1, 10),
            ("[[0,,1]]", Malformed, 1, 5),
            ("[[0,null]]", Malformed, 1, 5),
            ("[['0','']]", Malformed, 1, 8),
            ("[[0,2]]", UnknownSymbol, 1, 5),
            ("[[0 ... 0]]", Malformed, 1, 5),
            ("[[0 0]\n ...\n [0 0]]", Malformed, 2, 2),
            ("['..', ..., '..']", Malformed, 1, 8),
            ("[[0,1],[0,0]", Malformed, 1, 1),
            ("[[0,1},[0,0]]", Malformed, 1, 6),
            ("[[0,1],0,[0,0]]", Malformed, 1, 8),
            ("[[0,1],[0,0]],[1,1]]", Malformed, 1, 16),
            ("[0,1],[[0,0],[1,1]]", Malformed, 1, 2),
            ("vec![vec![0; 1]; 1]", Malformed, 1, 12),
            ("[[0]*3]*3", Malformed, 1, 5),
            ("[[0,0]] * 3", Malformed, 1, 10),
            ("[[0,0] for _ in range(3)]", Malformed, 1, 8),
            ("['\\u0023']", Malformed, 1, 3),
            ("a = [[0]]\nb = [[1]]", Malformed, 2, 5),
            ("[[[0]],[[1]]]", Layered, 1, 10),
            ("[[0]] source = [0, 0, 0]", Layered, 1, 17),
            ("[[0]] source = [0, x]", Malformed, 1, 17),
            ("[[0]] source = [0, 0] start = [0, 0]", Malformed, 1, 23),
            (&"[".repeat(1 << 20), TooLarge, 1, 9),
        ],
    );
    check(&Reader::new().format(Format::List), &[("010", Malformed, 0, 0)]);
    check(
        &Reader::new().layered(true),
        &[
            ("..\n..\n\n..", Ragged, 4, 1),
            ("[[[[0]]],[[[1]]]]", Malformed, 1, 13),
            ("..\nsource = [0, 0]", Malformed, 2, 11),
        ],
    );
}

#[test]
fn maps() {
    check(
        &Reader::new(),
        &[
            ("type octile\nheight 70000\nwidth 70000\nmap\n.", TooLarge, 3, 1),
            ("type octile\nheight 99999999999999999999\nwidth 1\nmap\n.", TooLarge, 2, 8),
            ("type octile\nheight 65536\nwidth 65536\nmap\n.", Ragged, 5, 1),
            ("type octile\nheight 2\nwidth 1\nmap\n.", Ragged, 5, 1),
            ("type octile\nheight -2\nwidth 1\nmap\n.", Malformed, 2, 8),
            ("type octile\nheight 1\nmap\n.", Malformed, 3, 1),
            ("type octile\nheight 1\nwidth 2\nmap\n.#", UnknownSymbol, 5, 2),
        ],
    );
}

#[test]
fn bytes_that_are_not_text() {
    for bytes in [
        &b"PK\x03\x04\x14\0\0\0"[..],
        b"\xff\xfe0\0\n",
        b"\xff\xfe\0\x000\0\0\0",
        b"..\n.\xdb",
        b"0\x001\0",
        b"\0.",
    ] {
        assert_eq!(refusal(bytes).cause(), Encoding, "{bytes:?}");
    }
    let missing = Reader::new().read_path("no/such/board.txt").unwrap_err();
    assert_eq!(missing.cause(), Io(std::io::ErrorKind::NotFound));
}

#[test]
fn the_files_of_other_programs_say_what_to_export() {
    for (bytes, export) in [
        (&b"\xff\xd8\xff\xe0\0\x10JFIF\0"[..], "PNG"),
        (b"GIF89a\x01\0\x01\0", "PNG"),
        (b"BM\x46\0\0\0\0\0\0\0", "PNG"),
        (b"RIFF\x10\0\0\0WEBPVP8 ", "PNG"),
        (b"<?xml version=\"1.0\"?>\n<map width=\"2\">\n1,2\n</map>", "CSV"),
    ] {
        let error = refusal(bytes);
        assert!(error.cause() == Unsupported && error.message().contains(export), "{error}");
    }
}

#[test]
fn each_kind_of_error_has_its_hint() {
    use Fix::{HeadingOrRow, SkipLines, Symbols, SymbolsOrCosts};
    for (text, hint) in [
        ("..~\n...", Some(Symbols)),
        ("Level one\n..~\n...", Some(Symbols)),
        ("10,10,37\n10,37,10", Some(SymbolsOrCosts)),
        ("...\n..", None),
        ("0,1,2\n0,1,0\n0,0,0", Some(HeadingOrRow(1, 1))),
        ("3 3\n0 0\n0 2\n.#.\n.#.\n...", Some(SkipLines(3))),
        ("Case one\n2 3\n\n0 0\n0 2\n010\n000", Some(SkipLines(5))),
        ("2 4\n0 0 1 3\n0 1 0 0\n0 0 0 0", Some(SkipLines(2))),
        ("2 3\n0 0\n~..\n...", Some(SkipLines(2))),
        ("2 3\n...\n...\n...", Some(SkipLines(1))),
        ("2024-05-01\n...\n...", Some(SkipLines(1))),
        ("0 1\n0 1 0\n0 0 0", None),
        ("0 1 0\n0 1 0\n0 0", None),
        ("# #\n# #", Some(Fix::TableOr(Format::Maze))),
        ("[[[0]],[[1]]]", Some(Fix::Layered)),
        ("..\n..\n\n..\n.#", Some(Fix::Layered)),
        ("S,,x\n,,E", Some(Fix::Obstacles)),
        ("+--+--+\n|S    |\n+  +--+\n|    E|\n+--+--+", None),
        (r#"{"size": [3, 3], "walls": [[0, 1], [1, 1]]}"#, Some(Fix::ListOfWalls)),
        (r#"{"width": 5, "rocks": [[0, 4], [1, 1]]}"#, Some(Fix::ListOfWalls)),
        (r#"{"obstacles": [{"x": 0, "y": 1}]}"#, Some(Fix::ListOfWalls)),
    ] {
        assert_eq!(refusal(text).hint(), hint, "{text:?}");
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("read-hollow.txt");
    std::fs::File::create(&path).unwrap().set_len(2_500_000_001).unwrap();
    let error = Reader::new().blocked("#").read_path(&path).unwrap_err();
    std::fs::remove_file(path).unwrap();
    assert!(error.cause() == TooLarge && error.message().contains("limit"), "{error}");
}

#[test]
fn an_excerpt_is_short_and_harmless() {
    let dots = ".".repeat(1000);
    let error = refusal(format!("{dots}\x1b[2J{dots}"));
    let excerpt = format!("1 | …{}\u{fffd}[2J{}…\n  | {:33}^", &dots[..32], &dots[..28], "");
    assert_eq!((error.column(), error.excerpt()), (Some(1001), Some(excerpt.as_str())));
    assert!(error.message().contains("U+001B"), "{error}");
}

#[test]
fn the_caret_allows_for_wide_characters() {
    let error = Reader::new().blocked("⬛").read("⬜⬛⬜\n⬜⬛".as_bytes()).unwrap_err();
    assert_eq!(error.excerpt(), Some("2 | ⬜⬛\n  |     ^"));
}

#[test]
fn parsing_gives_the_crates_error() {
    let error = "..\n.~".parse::<Grid>().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidBoard);
    assert!(error.to_string().starts_with("line 2, column 2: unknown symbol `~`"), "{error}");
    assert_eq!("[".repeat(99).parse::<Grid>().unwrap_err().kind(), ErrorKind::TooLarge);
}
