//! Files as people save them, with the board and the notes that each must give.

use gridleap::read::{Format, Reader, Topic};
use gridleap::{Grid, HexLayout, Point3};

use crate::{drawing, read};

/// Checks every case before it fails. A case is a text, its board, and the lines of its notes.
#[track_caller]
fn check(reader: &Reader, cases: &[(&str, &str, &[usize])]) {
    let wrong = cases.iter().filter_map(|&(text, board, lines)| {
        let file = match reader.read(text.as_bytes()) {
            Ok(file) => file,
            Err(error) => return Some(format!("{text:?}: {error}")),
        };
        let noted: Vec<_> = file.notes().iter().filter_map(|note| note.line()).collect();
        (drawing(&file) != board || noted != lines)
            .then(|| format!("{text:?}: {} {:?}", drawing(&file), file.notes()))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

const BOARD: &str = ".#./..#";

#[test]
fn lists() {
    check(
        &Reader::new(),
        &[
            ("[[0,1,0],[0,0,1],]", BOARD, &[]),
            ("[[False, TRUE, false], [0.0, -0., 1.000e+00]]", BOARD, &[]),
            ("[['.', '#', '.'], [' ', 'S', 'X']]", BOARD, &[]),
            ("[[“0”,“1”,“0”],[\"false\",\"0.0\",\"1\"]]", BOARD, &[]),
            ("[[., #, .], [., ., #]]", BOARD, &[]),
            ("[[#, .],\n [#, x]]", "#./##", &[]),
            ("[[0. 1.\n  0.]\n [0. 0.\n  1.]]", BOARD, &[]),
            ("((0, 1, 0), (0, 0, 1))", BOARD, &[]),
            ("[(0, 1, 0), (0, 0, 1)]", BOARD, &[]),
            ("[array([0, 1, 0]), array([0, 0, 1])]", BOARD, &[]),
            ("np.array([[0, 1, 0],\n [0, 0, 1]], dtype=uint8)", BOARD, &[1, 2]),
            ("int grid[2][3] = {{0,1,0},{0,0,1}};", BOARD, &[1]),
            ("int grid[1][1] {{1}};", "#", &[1]),
            ("std::array<std::array<int, 3>, 2> g{{{0,1,0},{0,0,1}}};", BOARD, &[1]),
            ("int[][] g = new int[][] {new int[] {0,1,0}, new int[]{0,0,1}};", BOARD, &[1]),
            ("List.of(List.of(0,1,0), List.of(0,0,1))", BOARD, &[1]),
            ("let g: [[u8; 3]; 2] = [[0u8, 1, 0], [0, 0, 1]];", BOARD, &[1]),
            ("vec![vec![0, 1, 0], /* ] */ vec![0, 0, 1]] // [", BOARD, &[1]),
            ("&[&[b'.', b'#', b'.'], &[b'.', b'.', b'#']]", BOARD, &[]),
            ("[  # it's a board\n [0,1,0],  # row [0]\n #[1,1,1],\n [0,0,1]]", BOARD, &[]),
            ("{\"name\": \"a\", \"grid\": [[0,1,0],[0,0,1]]}", BOARD, &[1]),
            ("Input:\n[[0,1,0],[0,0,1]]\nPath: [[2,0],[0,1]] (2 moves)", BOARD, &[1, 3]),
            ("[\".#.\", \"..#\"]", BOARD, &[]),
            ("['...' '###']", ".../###", &[]),
            ("('010', '001')", BOARD, &[]),
            ("[[\".#.\"], [\"..#\"]]", BOARD, &[]),
            ("[\"0 1 0\", \"0 0 1\"]", BOARD, &[]),
            ("[\" # \", \"  #\"]", BOARD, &[]),
            ("[\".\", \"#\"]", "./#", &[]),
            ("[0, 1, 0]\n[0, 0, 1]\n", BOARD, &[]),
            ("[0;1;0]\n[0;0;1]\n", BOARD, &[]),
            ("A = [0 1 0; 0 0 1];", BOARD, &[1]),
            ("[0,1,0;0,0,1]", BOARD, &[]),
            ("[0, 1, 0; ... % top\n 0, 0, 1;\n]", BOARD, &[]),
            ("[0 1 0\n 0 0 1]", BOARD, &[]),
            ("[[0 1 0]; [0 0 1]]", BOARD, &[]),
            ("{0,1,0},\n{0,0,1}\n", BOARD, &[]),
        ],
    );
}

#[test]
fn tables() {
    check(
        &Reader::new(),
        &[
            ("0, 1, 0,\r\n0, 0, 1,\r\n,,,\r\n", BOARD, &[1]),
            ("\"0\";\"1\";\"0\"\r\"0\";\"0\";\"1\"\r\"\";\"\";\"\"", BOARD, &[]),
            ("0,1,0\r\r\n0,0,1\r\r\n", BOARD, &[]),
            ("0,0;1,0;0,0\n0,0;0,0;1,0", BOARD, &[]),
            ("\t0\t1\t0\n\t0\t0\t1", BOARD, &[]),
            ("0,\t1,\t0\n0,\t0,\t1", BOARD, &[]),
            ("0 1\t0\n0\t0  1", BOARD, &[]),
            ("0\u{a0}1\u{a0}0\n0\u{a0}0\u{a0}1", BOARD, &[]),
            (". # .\n . . #", BOARD, &[]),
            ("# # #\n# . #", "###/#.#", &[]),
            ("1 1\n1 1", "##/##", &[]),
            ("True True\nTrue True", "##/##", &[]),
            ("1.0e+00\n0.0e+00", "#/.", &[]),
            ("\"0,1,0\"\n\"0,0,1\"", BOARD, &[]),
            (",,0,1,0\n,,0,0,1", BOARD, &[1]),
            ("0,1,0\n,,\n\n0,0,1", BOARD, &[4]),
            ("0|1|0\n0|0|1", BOARD, &[]),
            ("| a | b | c |\n|:--|:-:|--:|\n| 0 | 1 | 0 |\n| 0 | 0 | 1 |", BOARD, &[1, 2]),
            ("| . | # | . |\n|---|---|---|\n| . | . | # |", BOARD, &[2]),
            (
                "|   | a | b | c |\n|-|-|-|-|\n| 0 | 0 | 1 | 0 |\n| 1 | 0 | 0 | 1 |",
                BOARD,
                &[1, 2, 3],
            ),
            ("+---+---+---+\n| 0 | 1 | 0 |\n| 0 | 0 | 1 |\n+---+---+---+", BOARD, &[1]),
            ("```csv\n0,1,0\n0,0,1\n```\n", BOARD, &[]),
        ],
    );
}

#[test]
fn packed_rows_and_mazes() {
    check(
        &Reader::new(),
        &[
            ("0", ".", &[]),
            ("...\n...", ".../...", &[]),
            ("010\n    001  \n", BOARD, &[]),
            ("\t.@.\n\tSEx", BOARD, &[]),
            ("\".#.\",\n\"..#\"", BOARD, &[]),
            (".#.,,\n..#,,", BOARD, &[1]),
            ("####\n#S  \n####", "####/#.../####", &[]),
            ("S  \n###\nE  ", ".../###/...", &[]),
            ("###\n   \n## ", "###/.../##.", &[]),
            ("  ### \n  # # \n  ### ", "###/#.#/###", &[1]),
            ("####\n#S\n#  #", "####/#.../#..#", &[2]),
            ("2 3\n.#.\n..#\n0 0", BOARD, &[1, 4]),
            ("2\n.#.\n..#\n0", BOARD, &[1, 4]),
            ("A maze\n####\n#  #\n####", "####/#..#/####", &[1]),
            ("type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.", "...#/###.", &[]),
        ],
    );
}

#[test]
fn headings() {
    check(
        &Reader::new(),
        &[
            ("2 3\n.#.\n..#", BOARD, &[1]),
            ("3 2\n0 1 0\n0 0 1", BOARD, &[1]),
            ("2x3\n010\n001", BOARD, &[1]),
            ("2\n0,1,0\n0,0,1", BOARD, &[1]),
            ("2,3,\n0,1,0\n0,0,1", BOARD, &[1]),
            ("2 2\n0 1\n0 0", ".#/..", &[1]),
            ("Level 1\n=======\n2 3\n\n.#.\n..#", BOARD, &[1, 2, 3]),
            ("Level 1\n.......", ".......", &[1]),
            ("Level #1\n.......", ".......", &[1]),
            ("Map\n.#.\n..#", BOARD, &[1]),
            ("Example 1:\n0 1 0\n0 0 1", BOARD, &[1]),
            ("Level one, easy\n.#.\n..#", BOARD, &[1]),
            ("sep=;\nLevel one;;\n;;\n0;1;0\n0;0;1", BOARD, &[1, 2]),
            ("# map\n#\n# rows: 2\n0 1 0\n0 0 1", BOARD, &[1, 2, 3]),
            ("# 2 x 3\n0,1,0\n0,0,1", BOARD, &[1]),
            ("# map\n0 1\n0 0", ".#/..", &[1]),
            ("# 0 1\n0 1 0", "#.#/.#.", &[]),
            ("#01\n010", "#.#/.#.", &[]),
            ("a,b,c\n0,1,0\n0,0,1", BOARD, &[1]),
            ("left,middle,right\n0,1,0\n0,0,1", BOARD, &[1]),
            ("0,1,2,3\n0,1,0,0", ".#..", &[1]),
            ("0 1 2 3\n0,1,0,0", ".#..", &[1]),
            (",0,1,2\n0,0,1,0\n1,0,0,1", BOARD, &[1, 2]),
            ("\t0\t1\t2\n0\t0\t1\t0\n1\t0\t0\t1", BOARD, &[1, 2]),
            ("   0  1  2\n0  0  1  0\n1  0  0  1", BOARD, &[1, 2]),
            ("\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1", BOARD, &[1, 2]),
            ("     [,1] [,2] [,3]\n[1,]    0    1    0\n[2,]    0    0    1", BOARD, &[1, 2]),
            ("id,a,b,c\n0,0,1,0\n1,0,0,1", BOARD, &[1, 2]),
            ("  a b c\n2 . # .\n1 . . #", BOARD, &[1, 2]),
            (",a,b,c\ntop,0,1,0\nlow,0,0,1", BOARD, &[1, 2]),
            (",0,1\n0,0,1\n1,0,0\n2,1,1", ".#/../##", &[1, 2]),
            ("1,0,1\n2,0,0\n3,1,1", ".#/../##", &[1]),
            ("a,b,c\n0,1,0\n1,0,0", ".#./#..", &[1]),
        ],
    );
}

#[test]
fn symbols_of_the_caller() {
    check(
        &Reader::new().blocked("~█"),
        &[
            ("a~a\nbc█", BOARD, &[]),
            ("a ~ a\nc c █", BOARD, &[]),
            ("a~ \nbb█", BOARD, &[]),
            (" ~a\nab~", BOARD, &[]),
            ("abc\nde~", ".../..#", &[]),
            ("bcb\nde~", ".../..#", &[]),
            (",,,\n..~", ".../..#", &[]),
            ("Level one\n\na~a\naa~", BOARD, &[1]),
            ("3 2 7\n4 5 6", ".../...", &[]),
            ("; 7\n\n███\n█ ██\n████", "###./#.##/####", &[1, 3]),
            ("|a|~|a|\n|-|-|-|\n|c|c|█|", BOARD, &[2]),
            ("████\n█  █\n████", "####/#..#/####", &[]),
        ],
    );
    check(&Reader::new().open("1"), &[("101\n110", BOARD, &[]), ("1S\nE.", "../.#", &[])]);
    check(&Reader::new().blocked("1"), &[("# map\n#\n# rows: 2\n0 1 0\n0 0 1", BOARD, &[1, 2, 3])]);
    check(&Reader::new().open("0"), &[("0,255,0\n0,0,-1", BOARD, &[])]);
    check(&Reader::new().blocked("~,"), &[("..,..\n....,", "..#../....#", &[])]);
    check(&Reader::new().blocked("[]").format(Format::Packed), &[("[[.\n]].", "##./##.", &[])]);
}

#[test]
fn cells_of_several_characters_are_listed_as_words() {
    let blocked = |list| Reader::new().blocked(list);
    check(
        &blocked("37,38"),
        &[("10,37,3\n8,7,38", BOARD, &[]), ("[[3,37.0,8],[7,7,38]]", BOARD, &[])],
    );
    check(&blocked("212"), &[("2 212 1\n21 12 212", BOARD, &[])]);
    check(&blocked("1, 2"), &[("0,1,0\n0,3,2", BOARD, &[])]);
    check(&blocked("wall"), &[("a,wall,floor\nfloor,l,wall", BOARD, &[])]);
    check(&Reader::new().open("-1"), &[("-1;1;-1\n-1;-1;212", BOARD, &[])]);
    check(&blocked("37"), &[("Level one\n21 37 10\n10 21 37", BOARD, &[1])]);
    check(&blocked("-1"), &[("1,212\n0,1", "../..", &[])]);
    // A number never names its digits, whether or not the file has it.
    check(&blocked("255"), &[("2,5,2\n5,2,255", ".../..#", &[]), ("[[2,5]]", "..", &[])]);
    check(&blocked("12"), &[("010\n002", BOARD, &[])]);
}

#[test]
fn a_list_of_obstacles_keeps_the_usual_walls() {
    let blocked = |list| Reader::new().blocked(list);
    check(&blocked("~"), &[("a#a\naa~", BOARD, &[]), (".X.\n..~", BOARD, &[])]);
    check(&blocked("2"), &[("0,1,0\n0,0,2", BOARD, &[])]);
    check(&blocked("~ T"), &[(".#.\n..T", BOARD, &[])]);
    check(&blocked("~").open("#"), &[("#~a\n.#~", BOARD, &[])]);
    check(&blocked("~").cost("#", 2.0), &[("#~a\n.#~", BOARD, &[])]);
    check(&blocked("."), &[("#.#\n#X.", BOARD, &[])]);
    check(&blocked("#"), &[("@#1\nxa#", BOARD, &[])]);
}

#[test]
fn empty_cells_are_open_beside_a_list_of_obstacles() {
    check(
        &Reader::new().blocked("x"),
        &[
            (",x,\n,,x", BOARD, &[]),
            (",,\nS,x,\n,,\n,,E", ".../.#./.../...", &[]),
            ("\tx\t\n\t\tx", BOARD, &[]),
            ("|   | x |   |\n|   |   | x |", BOARD, &[]),
            ("0,x,0,\n0,0,x,\n,,,", BOARD, &[1]),
        ],
    );
}

#[test]
fn indentation_shows_a_layout_of_hexagons() {
    for (text, layout) in [
        (". .\n . .\n. .", Some(HexLayout::OddR)),
        (" . .\n. .\n . .", Some(HexLayout::EvenR)),
        (". .\n . .\n  . .", Some(HexLayout::Axial)),
        (" . .\n . .\n . .", None),
        (" 5 10\n10  5\n 5 10", None),
    ] {
        assert_eq!(read(&Reader::new().numbers_as_costs(), text).stagger(), layout, "{text:?}");
    }
}

#[test]
fn bars_may_be_walls() {
    let maze = [("+-+\n|.|\n+-+", "###/#.#/###", &[][..])];
    check(&Reader::new().blocked("+-|"), &maze);
    check(&Reader::new().open("."), &maze);
    check(&Reader::new().open(".").format(Format::Packed), &[(".|.\n-|.", ".#./##.", &[])]);
    check(
        &Reader::new().blocked("|").format(Format::Packed),
        &[("|.|.|\n|.|.|", "#.#.#/#.#.#", &[])],
    );
}

#[test]
fn an_emoji_is_one_cell() {
    let text = "⬜\u{fe0f}⬛\u{fe0f}⬜\n⬜2\u{fe0f}\u{20e3}⬛\u{fe0e}";
    check(&Reader::new().blocked("⬛\u{fe0f}"), &[(text, BOARD, &[])]);
    check(&Reader::new().blocked("⬛"), &[("⬜\u{fe0f},⬛\u{fe0f}", ".#", &[])]);
}

#[test]
fn positions() {
    check(
        &Reader::new(),
        &[
            ("1p1/2K", BOARD, &[]),
            ("1E1/2S w - - 0 1\n", BOARD, &[]),
            ("Mate in one\n[FEN \"1+p1/2K b - - 0 1\"]", BOARD, &[1]),
            ("1p1/2K/ w - - 0 1", BOARD, &[]),
            ("8/8/8/8/8/8/8/8/NNBPPnpp w - - 0 1", &["........"; 8].join("/"), &[1]),
            ("17k/18", ".................#/..................", &[]),
        ],
    );
    check(&Reader::new().format(Format::Fen), &[("1p1", ".#.", &[])]);
    check(&Reader::new().open("p"), &[("pq1/2K", BOARD, &[])]);
    let file = read(&Reader::new().mark('E'), "1p1/E1K");
    assert_eq!((drawing(&file).as_str(), file.goals()), (BOARD, &[Point3::new(0, 1, 0)][..]));
}

#[test]
fn skipped_lines_still_count() {
    check(&Reader::new().skip_lines(3), &[("[[\r\n\r\n~\r\nLevel one\r\n.#.\r\n..#", BOARD, &[4])]);
    check(&Reader::new().blocked("1").skip_lines(0), &[("0,1,2\n0,1,0", ".#./.#.", &[])]);
}

#[test]
fn a_named_format_settles_doubts() {
    let named = |format| Reader::new().format(format);
    check(
        &named(Format::Maze),
        &[("# #\n# #", "#.#/#.#", &[]), (".#\n..#", BOARD, &[1]), (" # \n  #", BOARD, &[])],
    );
    check(&named(Format::List), &[("walls = [[0, 1], [0, 0]]", ".#/..", &[1])]);
    check(&named(Format::Table), &[("# #\n# #", "##/##", &[]), ("1.0\n0.0", "#/.", &[])]);
    check(&named(Format::Packed), &[("1.0\n0.0", "#../...", &[])]);
    for &format in Format::ALL {
        assert_eq!(format.to_string().to_uppercase().parse(), Ok(format));
    }
    assert!("xml".parse::<Format>().unwrap_err().message().contains("packed"));
}

#[test]
fn marks_are_open_and_listed() {
    let at = |row, col| Point3::new(0, row, col);
    let file = read(&Reader::new().blocked("#KS").mark('K'), "K.S\n#KE");
    assert_eq!(drawing(&file), ".../#..");
    assert_eq!(file.marked('K'), [at(0, 0), at(1, 1)]);
    assert_eq!((file.starts(), file.goals()), (&[at(0, 2)][..], &[at(1, 2)][..]));
    assert_eq!(file.marks().map(|(mark, _)| mark).collect::<String>(), "EKS");

    let file = read(&Reader::new().open(".").unmark('E'), "S.E");
    assert_eq!((drawing(&file).as_str(), file.goals()), ("..#", &[][..]));

    let file = read(&Reader::new().mark('G'), "type octile\nheight 1\nwidth 3\nmap\nS.G");
    assert_eq!((file.format(), file.marks().count()), (Format::Map, 0));
}

#[test]
fn stated_ends_come_before_marks() {
    for text in [
        "[[0,0,0],[0,0,0]]\nsource = [1, 0] destination = [0, 2]",
        "Source: (1,0), Destination: (0,2)\n...\n...",
        "S.E\n...\n\nsource = [1, 0]\ndestination = [0, 2]\n",
        r#"{"start": {"x": 0, "y": 1}, "end": {"row": 0, "col": 2}, "grid": ["...", "..."]}"#,
        r#"{"src": ["1", "0"], "dst": "0,2", "grid": [["0", "0", "0"], ["0", "0", "0"]]}"#,
        "Level one\nsource = [1, 0] destination = [0, 2]\n...\n...",
        "{\"start\": [1, 0], \"grid\": [\"...\", \"...\"], \"goal\": [\n0.0,\n\"2\"\n]}",
    ] {
        let file = read(&Reader::new(), text);
        assert_eq!(drawing(&file), ".../...", "{text}");
        assert_eq!(file.starts(), [Point3::new(0, 1, 0)], "{text}");
        assert_eq!(file.stated_goal(), Some(Point3::new(0, 0, 2)), "{text}");
    }
}

#[test]
fn layers() {
    for text in [
        "2 2 3\n.#.\n..#\n\n\n#..\n..E\nsource = [0, 1, 1]",
        "0,1,0\n0,0,1\n,,\n1,0,0\n0,0,E\nsource = [0, 1, 1]",
        "[[[0,1,0],[0,0,1]],[[1,0,0],[0,0,'E']]] source = [0, 1, 1]",
        "[['.#.','..#'],['#..','..E']] source = [0, 1, 1]",
    ] {
        let file = read(&Reader::new().layered(true), text);
        assert_eq!((drawing(&file).as_str(), file.layers()), (".#./..#/#../...", 2), "{text}");
        assert_eq!(file.starts(), [Point3::new(0, 1, 1)], "{text}");
        assert_eq!(file.goals(), [Point3::new(1, 1, 2)], "{text}");
    }
    assert_eq!(read(&Reader::new(), "..\n\n..").notes()[0].topic(), Topic::BlankLines);
}

#[test]
fn a_title_may_be_in_an_older_encoding() {
    assert_eq!(drawing(&Reader::new().read(b"Gr\xf6\xdfe zwei\n.#.\n..#").unwrap()), BOARD);
}

#[test]
fn a_grid_parses() {
    assert_eq!(".#\n..".parse(), Grid::from_rows([[0, 1], [0, 0]]));
}
