//! Boards, lists and pictures as files and pipes.

use std::process::{Command, Stdio};

use crate::Folder;

const CLASSIC: &str = "[[0,0,0],[0,0,0],[0,0,0]]\nsource = [2, 0] destination = [2, 2]";

#[test]
fn ends_come_from_options_then_statements_then_marks() {
    let folder = Folder::new(
        "ends",
        &[
            ("classic", CLASSIC),
            ("marked", "S.K\nK.E\n"),
            ("counted", "000\n000\nsource = [1, 1] destination = [3, 2]"),
            ("tower", "S.\n..\n\n##\n.E\n"),
            ("walls", "# a comment\n0 1\r\n\r\nb1\n"),
        ],
    );
    folder.prints(&[
        ("distance classic", "2"),
        ("distance classic --to 0,1", "1"),
        ("distance marked --blocked K", "1"),
        ("distance marked --piece wazir --to K", "1"),
        ("count marked --piece wazir --block K", "1"),
        ("distance counted --xy --one-based", "1"),
        ("distance tower --3d --piece wazir", "3"),
        ("distance --size 3x3 --piece wazir --block-file walls --from 0,0 --to 0,2", "4"),
        ("field marked --open . --piece wazir", "0 1 -1\n-1 2 -1"),
    ]);
    assert_eq!(folder.pipe(CLASSIC, "distance").out, "2\n");
    assert_eq!(folder.pipe(CLASSIC, "distance -").out, "2\n");
    folder.fails(2, &[("show tower", "--3d")]);
    let shown = folder.answer("show marked --to K").out;
    for part in ["2 x 3", "packed", "mark K   0,2 1,0", "0 │ S  .  K │"] {
        assert!(shown.contains(part), "{shown}");
    }
}

#[test]
fn queries_are_answered_in_order_or_not_at_all() {
    let folder = Folder::new(
        "queries",
        &[
            ("board", "S...\n..K.\nK...\n"),
            ("pairs", "0 0 1 2\nS K\na3 0,0\n0,0,2,3\n"),
            ("many", &"0 0 1 2\n0 0 0 0\n".repeat(2000)),
            ("cubes", "0 0 0 0 1 2\n"),
            ("scen", "version 1\n0\tmy map\t4\t3\t0\t0\t3\t0\t3.0\n"),
            ("short", "0 0 1 2\n0 0 1\n"),
            ("off", "0 0 1 2\n0,0 9,9\n"),
            ("far", "0 0 1 2\n0 0 900 900\n"),
        ],
    );
    folder.prints(&[
        ("distance board --piece wazir --queries pairs", "3\n2\n0\n5"),
        ("distance --size 3x3 --queries many", "1\n0\n".repeat(2000).trim_end()),
        ("distance --size 3x3x3 --queries cubes --json", r#"{"distance":1}"#),
        ("distance --size 3x4 --piece wazir --one-based --queries scen", "3"),
        (
            "distance --size 3x4 --block 0,3 --queries scen --json",
            r#"{"distance":null,"reason":"goal-blocked"}"#,
        ),
    ]);
    folder.fails(
        2,
        &[
            ("distance board --queries short", "short:2:5"),
            ("distance --size 3x4 --queries off", "off:2:5: cell 9,9"),
            ("distance --size 4x3 --queries scen", "map of 3 x 4"),
            ("distance --queries -", "only once"),
        ],
    );
    folder.fails(
        3,
        &[("distance --size inf --move-cost length --budget 100 --queries far", "far:2:1")],
    );
}

#[test]
fn a_mark_is_open_only_to_its_own_line() {
    let pairs = "a1 a8\nP h8\na1 P\na1 a8\nP q\nP h8";
    let board = "8/8/8/qqqqqqqq/8/8/PPPPPPPP/8";
    Folder::new("own-marks", &[("board", board), ("pairs", pairs)]).prints(&[
        ("distance board --piece rook --queries pairs", "-1\n-1\n1\n-1\n1\n-1"),
        ("distance board --piece rook --queries pairs --open q", "-1\n1\n1\n-1\n1\n1"),
        ("distance board --piece rook --queries pairs --open q --block a2", "-1\n1\n2\n-1\n1\n1"),
    ]);
}

#[test]
fn work_goes_on_without_threads() {
    let folder = Folder::new("threads", &[("pairs", "a1 h8\na1 b3")]);
    for (line, answer) in
        [("distance --size 8 --queries pairs", "6\n1\n"), ("diameter --size 8", "6\n")]
    {
        // No thread can have a stack of this size.
        let stack = (usize::MAX / 4).to_string();
        let run = gridleap(line).current_dir(&folder.0).env("RUST_MIN_STACK", stack).output();
        assert_eq!(String::from_utf8(run.unwrap().stdout).unwrap(), answer);
    }
}

#[test]
fn a_picture_never_replaces_the_output() {
    let folder = Folder::new("outputs", &[("out.svg", "kept\n")]);
    let log = || std::fs::File::options().append(true).open(folder.0.join("out.svg")).unwrap();
    for line in ["distance --size 8 --from a1 --to h8", "pieces knight"] {
        let command = || gridleap(&format!("{line} --draw out.svg"));
        for command in [command().stdout(log()), command().stderr(log())] {
            assert_eq!(command.current_dir(&folder.0).output().unwrap().status.code(), Some(2));
            assert!(folder.read("out.svg").starts_with(b"kept\n"));
        }
    }
}

#[test]
fn a_board_may_be_an_argument() {
    Folder::new("argument", &[]).prints(&[
        ("distance --board S..\\n..E", "1"),
        ("distance --board 7_7\nS..\n..E --skip-lines 1", "1"),
        ("distance --board -1,7,-1\n-1,-1,-1 --open -1 --piece wazir --from 0,0 --to 0,2", "4"),
        ("distance --board 8/8/2p5/8/1P6/8/2k5/N7 --from N --to k", "1"),
        ("distance --board 🐴\u{fe0f}..\n..E --from 🐴\u{fe0f}", "1"),
        ("distance --size 8 --from a1 --to h8", "6"),
    ]);
    let shown = Folder::new("wide", &[]).answer("show --board 馬.\n.# --from 0,1 --to 馬").out;
    assert!(shown.contains("0 │ 馬   S │\n1 │  .   # │"), "{shown}");
}

#[test]
fn lists_read_as_tables_do() {
    let folder = Folder::new("lists", &[]);
    let ask = |list| folder.pipe(list, "distance --size 8 --queries -");
    for list in [
        "from_row,from_col,to_row,to_col\n0,0,1,2\n0,0,7,7",
        "x1 y1 x2 y2\n0 0 1 2\n0 0 7 7",
        "id,name,to_row,to_col,from_row,from_col\n7,\"gate, north\",1,2,0,0\n8,,7,7,0,0",
        "startX;startY;goalX;goalY;length\n0;0;2;1;2,2\n0;0;7;7;9,9",
        "# sx sy gx gy\n0 0 2 1\n0 0 7 7",
        "row,col,row,col\n0,0,1,2\n0,0,7,7",
        "from,to\n0,0,1,2\n0,0,7,7",
        "to,note,from\n\"1,2\",near,\"0,0\"\n\"7,7\",far,\"0,0\"",
        "\"y1\" \"x1\" \"y2\" \"x2\"\n\"1\" 0 0 1 2\n\"2\" 0 0 7 7",
        "from,to\na8,c7\na8,h1",
        "\u{feff}sep=;\r\nPairs for level 1;;;\r\n;;;\r\n0;0;1;2\r\n0;0;7;7\r\n",
        ",a,b,c,d\n0,0,0,1,2\n1,0,0,7,7",
        "| a | b | c | d |\n|---|---|---|---|\n| 0 | 0 | 1 | 2 |\n| 0 | 0 | 7 | 7 |",
        "2\n0.0 0.0 1.0 2.0\n0.0e+00 0.0e+00 7.0e+00 7.0e+00",
        "#TODO\n0 0 1 2\n#0,0,3,3\n# 0 0 3 3\n####\n0 0 7 7",
    ] {
        let run = ask(list);
        assert_eq!(run.out, "1\n6\n", "{list:?}: {}", run.err);
    }
    for (list, said) in [
        ("0,0,1,2\n#N/A,0,0,1", ":2:1"),
        ("#REF!,#REF!,#REF!,#REF!\n0,0,1,2", ":1:1"),
        ("#NV;0;0;1\n0;0;1;2", ":1:1"),
        ("null,0,0,1\n0,0,1,2", ":1:1"),
        ("nan,nan,nan,nan\n0,0,1,2", ":1:1"),
        ("a1 hh\na1 h8", ":1:4"),
        ("0,0,1.5,2", ":1:5"),
        ("3\n0,0,1,2", "count"),
        ("x,y,u,v\n0,0,1,2", "name the columns"),
        ("x1,y1,x2,y2\n0,0,1,2\n0,0,,2", ":3:"),
        ("version 1\n0 a 8 8 0 0 1 2 2\n0 b 8 8 0 0 1 2 2", "several maps"),
    ] {
        let run = ask(list);
        assert!(run.code == 2 && run.err.contains(said), "{list:?}: {}", run.err);
    }
}

#[test]
fn what_a_file_says_of_its_axes_is_read() {
    let folder = Folder::new(
        "axes",
        &[
            ("xy", "x,y\n2,0\n2,1\n2,2"),
            ("none", "x,y\n"),
            ("rc", "Walls\nrow col\n0,2\n1,2\n2,2"),
            ("json", r#"{"start": {"x": 2, "y": 0}, "end": [0, 0], "grid": ["...", "..."]}"#),
            ("hex", " S # .\n# E .\n . . ."),
            ("map", "type octile\nheight 1\nwidth 3\nmap\nWW."),
            ("scen", "version 1\n0 map 3 1 0 0 1 0 1"),
        ],
    );
    folder.prints(&[
        ("distance --size 5 --piece W --block-file xy --from 0,0 --to 0,3", "9"),
        ("distance --size 5 --piece W --block-file xy --xy --from 0,0 --to 3,0", "9"),
        ("distance --size 5 --piece W --block-file rc --xy --from 0,0 --to 3,0", "9"),
        ("distance --size 5 --piece W --block-file none --from 0,0 --to 0,3", "3"),
        ("distance json --piece W", "2"),
        ("distance json --piece W --xy", "2"),
        ("distance hex --piece wazir --hex even-r", "1"),
        ("distance map --piece W --queries scen --open .GSW", "1"),
    ]);
    folder.fails(
        2,
        &[("distance hex --hex odd-r", "--hex even-r"), ("distance map --queries scen", "water")],
    );
}

#[test]
fn the_colours_under_the_ends_are_marks() {
    let folder = Folder::new("colours", &[]);
    let mut encoder =
        png::Encoder::new(std::fs::File::create(folder.0.join("image")).unwrap(), 3, 2);
    encoder.set_color(png::ColorType::Grayscale);
    encoder.write_header().unwrap().write_image_data(&[255, 0, 140, 90, 255, 255]).unwrap();
    for ends in ["--from 1,0 --to 0,2", "--from a1 --to c2", "--xy --one-based --from 1,2 --to 3,1"]
    {
        folder.prints(&[(&format!("distance image --piece W {ends}"), "3")]);
    }
    folder.fails(2, &[("distance image --from 0,0 --to 0,2", "colour 90")]);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link() {
    let folder = Folder::new("links", &[("plain", "")]);
    let link = |target, name| std::os::unix::fs::symlink(target, folder.0.join(name)).unwrap();
    link("new.svg", "dangling.svg");
    link("circle.svg", "circle.svg");
    folder.answer("show --size 3 --draw dangling.svg");
    assert!(
        folder.0.join("dangling.svg").is_symlink() && folder.read("new.svg").starts_with(b"<svg")
    );
    let permissions = |name| folder.0.join(name).metadata().unwrap().permissions();
    assert_eq!(permissions("new.svg"), permissions("plain"));
    folder.fails(2, &[("show --size 3 --draw circle.svg", "circle")]);
}

#[test]
fn every_command_draws() {
    let folder = Folder::new("draws", &[("board", CLASSIC)]);
    for command in ["distance", "path", "count", "field", "layers", "regions", "show"] {
        let out = folder.answer(&format!("{command} board --draw {command}.svg")).out;
        assert_eq!(out, folder.answer(&format!("{command} board")).out);
        assert!(folder.read(&format!("{command}.svg")).starts_with(b"<svg"));
    }
    folder.answer("pieces camel --draw camel.PNG");
    assert!(folder.read("camel.PNG").starts_with(b"\x89PNG"));
}

#[test]
fn a_picture_never_costs_a_file() {
    let folder =
        Folder::new("kept", &[("board.svg", CLASSIC), ("walls.svg", "1,1"), ("old.svg", "old")]);
    std::fs::hard_link(folder.0.join("board.svg"), folder.0.join("hard.svg")).unwrap();
    folder.fails(
        2,
        &[
            ("path board.svg --draw ../kept/./board.svg", "overwrite"),
            ("path board.svg --draw hard.svg", "overwrite"),
            ("path board.svg --block-file walls.svg --draw walls.svg", "overwrite"),
            ("field --size 300x300 --from 0,0 --draw old.svg", "PNG"),
            ("path board.svg --draw nowhere/new.svg", "cannot draw nowhere/new.svg"),
        ],
    );
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("board.svg", folder.0.join("soft.svg")).unwrap();
        folder.fails(2, &[("path board.svg --draw soft.svg", "overwrite")]);
    }
    let board = std::fs::File::open(folder.0.join("board.svg")).unwrap();
    let redirected = gridleap("path --draw board.svg").current_dir(&folder.0).stdin(board).output();
    assert_eq!(redirected.unwrap().status.code(), Some(2));
    assert_eq!(folder.read("board.svg"), CLASSIC.as_bytes());
    assert_eq!(folder.read("old.svg"), b"old");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut endless = gridleap("path --size 99x99 --piece wazir --from 0,0 --to 98,98 --all");
    let mut child = endless.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for line in ["regions --size 3x3", "--help", "completions zsh"] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = gridleap(line).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"));
    }
}

fn gridleap(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridleap"));
    command.args(line.split(' '));
    command
}
