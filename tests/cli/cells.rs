//! The cell parser.

use crate::cell::{Written, parse_list};
use crate::cell_laws::check;

#[test]
fn every_way_to_write_a_cell() {
    for (text, cell) in [
        ("-3,4", Written::Pair([-3, 4])),
        ("(2, 0)", Written::Pair([2, 0])),
        ("[1,2,3]", Written::Triple([1, 2, 3])),
        ("E4", Written::Square { file: 4, rank: 4 }),
        ("aa10", Written::Square { file: 26, rank: 10 }),
        ("7", Written::Mark('7')),
        ("é", Written::Mark('é')),
    ] {
        assert_eq!(text.parse(), Ok(cell));
    }
}

#[test]
fn nothing_doubtful_is_a_cell() {
    for text in
        ["", "12", "1,", "1,,2", ",1,2", "1.5,2", "1,2,3,4", "a-1", "ab", "9223372036854775808,0"]
    {
        assert!(text.parse::<Written>().is_err(), "{text}");
    }
}

#[test]
fn commas_show_where_the_cells_of_a_line_end() {
    for line in ["0 1 2 3", "0,1 2,3", "0, 1, 2, 3", "(0,1),(2,3)", "0;1;2;3", "0\t1\t2\t3"] {
        let cells: Vec<_> =
            parse_list(line, 2).unwrap().into_iter().map(|(_, cell)| cell).collect();
        assert_eq!(cells, [Written::Pair([0, 1]), Written::Pair([2, 3])], "{line}");
    }
    assert_eq!(parse_list("0,1,2 3", 2).unwrap_err().offset, 4);
    assert!(parse_list("0,1 2,3 4,5", 3).is_err());
}

#[test]
fn any_text_keeps_the_laws() {
    let parts = [
        "0",
        "7",
        "-",
        "+",
        ",",
        " ",
        ";",
        "(",
        "]",
        "a",
        "Z",
        "zzzzzzz",
        "é",
        "\u{a0}",
        "\0",
        "922337203685477580",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..50_000 {
        let text: String =
            (0..random.usize(..9)).map(|_| parts[random.usize(..parts.len())]).collect();
        check(&text);
        check(&(0..random.usize(..5)).map(|_| random.char(..)).collect::<String>());
    }
}
