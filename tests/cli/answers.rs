//! Known answers of every command.

use crate::Folder;

#[test]
fn routes() {
    Folder::new("routes", &[]).prints(&[
        ("distance --size 8x8 --from a1 --to H8", "6"),
        ("distance --size 8x8 --from 0,0 --to 7,7 --to 3,3 --json", r#"{"distance":2}"#),
        ("distance --size 8x8 --from 0,0 --to 1,1 --max-moves 3", "-1"),
        ("distance --size 1x9 --moves -0,4_0,-1 --from 0,0 --to 0,3", "2"),
        ("distance --size 1x9 --xy --moves 4,0 --from 0,0 --to 8,0", "2"),
        (
            "path --size 3x3 --from 2,0 --to 2,2 --json",
            r#"{"distance":2,"path":[[2,0],[0,1],[2,2]]}"#,
        ),
        ("path --size 3x3 --from a1 --to c1 --json", r#"{"distance":2,"path":["a1","b3","c1"]}"#),
        ("path --size 2x3 --xy --one-based --from 1,1 --to 3,2 --all", "1,1 3,2"),
        ("path --size 4x4 --from 0,0 --to 3,3 --all", "0,0 1,2 3,3\n0,0 2,1 3,3"),
        ("path --size 4x4 --from 0,0 --to 3,3 --all --limit 1", "0,0 1,2 3,3"),
        ("path --size 3x3 --from 0,0 --to 1,1 --all", ""),
        ("path --size 1x28 --piece rook --from a1 --to ab1 --all", "a1 ab1"),
        ("count --size 8x8 --from a1 --to h8", "108"),
        ("count --size 2x2 --from 0,0 --to 1,1", "0"),
        ("count --size 8x8 --from a1 --to h8 --json", r#"{"distance":6,"count":"108"}"#),
        // Forty steps down and forty across, in any order: past 2^64.
        ("count --size 41x41 --piece wazir --from 0,0 --to 40,40", "107507208733336176461620"),
    ]);
}

#[test]
fn floods() {
    Folder::new("floods", &[]).prints(&[
        ("field --size 3x3 --from 0,0", "0 3 2\n3 -1 1\n2 1 4"),
        ("field --size 3x3 --from 0,0 --color always", "0 3 2\n3 -1 1\n2 1 4"),
        ("field --size 1x3 --moves 0,1 --to 0,1 --json", r#"{"field":[[1,0,null]]}"#),
        ("field --size 2x1x2 --piece wazir --from 0,0,0", "0 1\n\n1 2"),
        ("field --size 2x1x2 --piece wazir --from 0,0,0 --json", r#"{"field":[[[0,1]],[[1,2]]]}"#),
        ("layers --size inf --from 0,0 --max-moves 2", "0 1\n1 8\n2 32"),
        ("layers --size 3x3 --from 0,0 --max-moves 1 --cells", "0 1 0,0\n1 2 1,2 2,1"),
        (
            "layers --size 2x3 --from 0,0 --cells --json",
            r#"{"layers":[1,1],"cells":[[[0,0]],[[1,2]]]}"#,
        ),
        ("regions --size 3x3", "2\n8\n1"),
        ("regions --size 3x3 --labels --block 0,0", "-1 0 0\n0 1 0\n0 0 0"),
        ("regions --size 1x2 --labels --json", r#"{"regions":[1,1],"labels":[[0,1]]}"#),
    ]);
}

#[test]
fn every_kind_of_board_dense_and_sparse() {
    Folder::new("boards", &[]).prints(&[
        ("distance --size 8x8 --wrap torus --from 0,0 --to 7,6", "1"),
        ("distance --size 9999999x9999999 --wrap torus --from 0,0 --to 9999998,9999997", "1"),
        ("distance --size 8x8 --wrap mobius --piece wazir --from 0,7 --to 7,0", "1"),
        ("distance --size 5x5 --hex odd-r --piece wazir --from 0,0 --to 2,1", "2"),
        ("distance --size inf --hex axial --piece wazir --from 0,0 --to -3,3", "3"),
        ("distance --size 6x6 --hex odd-r --wrap torus --piece wazir --from 0,0 --to 5,5", "1"),
        ("distance --size 9999999 --hex axial --wrap cylinder --piece wazir --from 0,0 --to 1,9999998", "1"),
        ("distance --size 5x5x5 --from 0,0,0 --to 2,1,0", "1"),
        ("distance --size 5x1x2 --xy --moves 0,0,2 --from 1,0,0 --to 1,0,4", "2"),
        ("distance --size 9999x9999x9999 --piece wazir --block 1,0,0 --from 0,0,0 --to 2,0,0", "4"),
        ("distance --size inf --from 0,0 --to 0,-1000000000000000000", "500000000000000000"),
    ]);
}

#[test]
fn reasons_go_to_standard_error_and_into_json() {
    let folder = Folder::new("reasons", &[]);
    for (options, keys, said) in [
        ("--to 1,2 --block 1,2", r#""goal-blocked""#, "blocked"),
        ("--to 0,1 --piece camel", r#""never-reached""#, "never"),
        ("--to 1,1", r#""goal-shut-in","region":1"#, "1 cell"),
        (
            "--to 2,2 --piece wazir --block 0,1 --block 1,0",
            r#""start-shut-in","region":1"#,
            "1 cell",
        ),
        ("--to 2,2 --max-moves 1", r#""too-far""#, "limit"),
    ] {
        let run = folder.answer(&format!("path --size 3x3 --from 0,0 --json {options}"));
        assert_eq!(run.out, format!("{{\"distance\":null,\"path\":null,\"reason\":{keys}}}\n"));
        assert!(run.err.contains(said), "{}", run.err);
    }
    let run = folder.answer("distance --size 3x3 --one-based --from 1,1 --to 2,3 --block 1,1");
    assert_eq!(run.out, "1\n");
    assert!(run.err.contains("1,1 lies on an obstacle"));
}

#[test]
fn a_route_is_drawn_whole_or_in_a_window_or_not_at_all() {
    let folder = Folder::new("drawn", &[]);
    let whole = folder.answer("path --size 3x3 --from a1 --to c1").out;
    assert!(whole.starts_with("a1 b3 c1\n") && whole.contains("1 │ S  .  E │"), "{whole}");
    let window = folder.answer("path --size 900x900 --from 500,500 --to 501,502").out;
    assert!(window.contains("500 ┆ .  .  S "), "{window}");
    let none = folder.answer("path --size 900x900 --piece bishop --from 0,0 --to 899,899");
    assert_eq!(none.out, "0,0 899,899\n");
    assert!(none.err.contains("--draw"));
}

#[test]
fn colour_changes_no_character() {
    let folder = Folder::new("colour", &[]);
    let line = "path --size 4x4 --from 0,0 --to 3,3";
    let colored = folder.answer(&format!("{line} --color always")).out;
    let mut parts = colored.split('\x1b');
    let first = parts.next().unwrap().to_owned();
    let stripped = parts.fold(first, |text, part| text + part.split_once('m').unwrap().1);
    assert_ne!(colored, stripped);
    assert_eq!(stripped, folder.answer(line).out);
    assert_eq!(stripped, folder.answer(&format!("{line} --color always --color=never")).out);
    assert_eq!(colored, folder.answer(&format!("--color never {line} --color always")).out);
}

#[test]
fn pieces_help_and_completions() {
    let folder = Folder::new("pieces", &[]);
    for (line, part) in [
        ("pieces", "xiangqi-horse       nN"),
        ("pieces nN", " 0 │ .  +  S  +  . │"),
        ("pieces janggi-cannon", " 0 │ *  *  #  .  S  .  #  *  * │"),
        ("pieces gryphon", " 2 │ .  .  .  .  .  .  .  *  .  2  .  ."),
        ("pieces rose", "32 moves"),
        ("pieces 4,1", "8 moves: -4,-1"),
        ("pieces rook", "past the edge"),
        ("pieces (30,1)", "8 moves: -30,-1"),
        ("pieces knight --hex even-q", "12 moves: -3,1 -3,2 -2,-1"),
        ("pieces knight --3d", "24 moves"),
        ("pieces unicorn", "layer -2"),
        ("pieces --moves -1,2", "1 move: -1,2"),
        ("--help", "Examples:"),
        ("completions bash", "--block-file"),
    ] {
        let out = folder.answer(line).out;
        assert!(out.contains(part), "{line}: {out}");
    }
}

#[test]
fn an_occupied_goal() {
    let folder = Folder::new("occupied", &[("row", "..#.\n"), ("pairs", "0 0 0 2\n0 0 0 3\n")]);
    for (line, expected) in [
        ("distance --from 0,0 --to 0,2", "1"),
        ("distance --queries pairs", "1\n-1"),
        ("path --from 0,0 --to 0,2 --all", "0,0 0,2"),
        ("count --from 0,0 --to 0,2", "1"),
        ("field --to 0,2", "1 1 0 1"),
    ] {
        folder.prints(&[(&format!("{line} row --piece rook --occupied-goal"), expected)]);
    }
    for line in ["distance row --from 0,0 --to 0,2", "field row --to 0,2"] {
        assert!(folder.answer(line).err.contains("--occupied-goal"), "{line}");
    }
}

#[test]
fn the_diameter() {
    let folder = Folder::new("diameter", &[]);
    folder.prints(&[
        ("diameter --size 8", "6"),
        ("diameter --size 8 --wrap torus --draw pair.svg", "4"),
        (
            "diameter --size 1x3 --moves 0,1 --one-based --json",
            r#"{"diameter":2,"from":[1,1],"to":[1,3],"connected":false}"#,
        ),
        ("diameter --board ##", "-1"),
    ]);
    assert!(folder.read("pair.svg").starts_with(b"<svg"));
    assert!(folder.answer("diameter --size 3").err.contains("no route"));
    assert!(!folder.answer("diameter --size 4").err.contains("no route"));
}

#[test]
fn count_and_layers_draw_what_they_count() {
    let folder = Folder::new("counted", &[]);
    folder.prints(&[
        ("count --size 4 --from 0,0 --to 3,3 --draw routes.svg", "2"),
        ("layers --size 3 --from 0,0 --max-moves 1 --cells --draw a.svg", "0 1 0,0\n1 2 1,2 2,1"),
    ]);
    assert!(String::from_utf8(folder.read("routes.svg")).unwrap().contains("on shortest routes"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_grid_that_leaves_no_room_for_a_search_is_not_filled() {
    // The grid takes 400 MB.
    let line = "ulimit -v 1000000; \"$0\" distance --size 3x100000000 --piece grasshopper --from 0,0 --to 2,9";
    let run = std::process::Command::new("sh")
        .args(["-c", line, env!("CARGO_BIN_EXE_gridleap")])
        .output()
        .unwrap();
    let messages = String::from_utf8(run.stderr).unwrap();
    assert!(
        messages.contains("held sparsely") && messages.contains("limit is 65536"),
        "{messages}"
    );
}

#[test]
fn a_large_empty_board_is_filled_only_if_it_must_be() {
    let folder = Folder::new("large", &[]);
    folder.prints(&[
        ("distance --size 3x1000000000 --from 0,0 --to 2,100", "50"),
        ("distance --size 60000 --wrap torus --from 0,0 --to 59990,100", "50"),
        ("distance --size 1600x1600x1600 --from 0,0,0 --to 2,10,5", "7"),
        // These pass the budget of the trial.
        ("count --size 9000 --piece wazir --from 0,0 --to 0,900", "1"),
        ("distance --size 9000 --piece queen --from 0,0 --to 5,8000", "2"),
    ]);
    let run =
        folder.answer("layers --size 9000 --piece wazir --from 0,0 --block 0,0 --max-moves 999");
    assert_eq!((run.out.lines().count(), run.out.lines().last()), (1000, Some("999 1000")));
    assert_eq!(run.err.lines().count(), 1, "{}", run.err);
}
