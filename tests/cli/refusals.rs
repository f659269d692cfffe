//! What is refused, and the reason given.

use crate::Folder;

#[test]
fn options_that_clash_or_have_no_use() {
    Folder::new("options", &[("board", "...\n...\n")]).fails(
        2,
        &[
            ("show board --size 3x3", "cannot be used with '--size"),
            ("show --size 3x3 --format packed", "cannot be used with '--format"),
            ("distance --size 8 --from 0 0 --to 7,7", "write a cell as ROW,COL"),
            ("show board --threshold 9", "for an image"),
            ("show board --board ..", "cannot be used with '--board"),
            ("show board --blocked --xy", "that is an option"),
            ("show board --wrap klein --hex axial", "mirrored seam"),
            ("show board --wrap cylinder --hex odd-q", "even number"),
            ("diameter --size inf", "endless"),
            ("field board --from 0,0 --occupied-goal", "no goal"),
            ("show --size 3x3x3 --hex axial", "3D"),
            ("show --size 3x3 --3d", "three sides"),
            ("show --size inf --wrap torus", "endless"),
            ("show --size 0x3", "empty"),
            ("show --size 3x99999999999999999999", "too large"),
            ("show board --draw board.gif", ".svg or .png"),
            ("show board --json", "unexpected argument '--json'"),
            ("regions board --piece rook --moves 1,2", "cannot be used with '--moves"),
            ("regions board --max-moves 2", "unexpected argument '--max-moves'"),
            ("regions board --hex axial --piece N", "hex"),
            ("regions board --piece knigth", "knight"),
            ("regions board --moves 1,2,3", "two numbers"),
            ("regions --size inf", "endless"),
            ("field --size 99999x99999 --from 0,0", "sparse"),
            ("field board --from 0,0 --to 1,1", "either"),
            ("layers --size inf --from 0,0 --piece rook", "range"),
            ("path board --limit 1", "--all"),
            ("path board --all --draw all.svg", "cannot be used with '--draw"),
            ("distance board --queries board --from 0,0", "cannot be used with '--from"),
            ("pieces --draw all.svg", "one piece"),
        ],
    );
}

#[test]
fn cells_are_refused_in_the_users_coordinates() {
    Folder::new("cells", &[("board", ".....\n.....\n")]).fails(
        2,
        &[
            ("layers board", "--from"),
            ("distance board --from 0,0", "--to"),
            ("layers board --from 4,0", "add --xy"),
            ("layers board --xy --from 0,4", "leave out --xy"),
            ("layers board --from 2,5", "add --one-based"),
            ("layers board --xy --one-based --from 6,9", "COL,ROW from 1,1 to 5,2"),
            ("layers board --from a3", "from a1 to e2"),
            ("layers board --from 0,0,0", "flat"),
            ("layers board --from K", "marked `K`"),
            ("layers board --from 0,0 --block -1,0", "--block: cell -1,0"),
            ("layers --size inf --from a1", "chess squares"),
            ("layers --size inf --one-based --from -9223372036854775808,0", "too far"),
        ],
    );
}

#[test]
fn bad_files_are_refused_with_the_place() {
    Folder::new("bad", &[("odd", "...\n.~.\n")]).fails(
        2,
        &[
            ("show odd", "odd:2:2"),
            ("show odd", "--blocked"),
            ("show --board 2_3\\n0_0\\n...\\n...", "(--skip-lines 2)"),
            ("show --board #_#\n#_#", "(--format table or --format maze)"),
            ("show gone", "gone"),
            ("show", "--size"),
        ],
    );
}

#[test]
fn a_spent_budget_prints_no_part_of_an_answer() {
    let cases =
        [("layers --size inf --from 0,0 --budget 1000 --cells", "raise it with --budget N")];
    Folder::new("budget", &[]).fails(3, &cases);
}

#[test]
fn the_users_text_stays_text() {
    let folder = Folder::new("text", &[]);
    for line in [
        "show @",
        "show --size @",
        "@",
        "show --@",
        "pieces @",
        "show --size 3x3 --block @",
        "show --size 3x3 --draw @/a.svg",
    ] {
        let run = folder.pipe(
            "",
            &format!("--color never {}", line.replace('@', "x\x1b[2J\r\u{202e}\nforged")),
        );
        assert_eq!(run.code, 2);
        assert!(
            !run.err.contains(['\x1b', '\r', '\u{202e}']) && !run.err.contains("\nforged"),
            "{:?}",
            run.err
        );
    }
}
