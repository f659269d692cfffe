//! Units that cover several cells.

use crate::Folder;

const FILES: [(&str, &str); 3] = [
    ("yard", "S..E.\n..#..\n.....\n.....\n"),
    ("tolls", "1 2 3\n9 9 9\n"),
    ("pairs", "0 0 0 8999\n"),
];

#[test]
fn a_unit_lands_only_where_it_fits() {
    Folder::new("footprint", &FILES).prints(&[
        ("distance yard --piece wazir --footprint 1", "3"),
        ("distance yard --piece wazir --footprint 2", "7"),
        ("distance yard --piece wazir --footprint 3x2", "-1"),
        ("distance yard --piece wazir --footprint 2 --wrap cylinder", "2"),
        ("field --size 2x3 --piece wazir --footprint 1x2 --from 0,0", "0 1 -1\n1 2 -1"),
        ("regions yard --piece wazir --footprint 3x2", "2\n2\n2"),
        ("distance tolls --costs numbers --piece wazir --footprint 2 --from 0,0 --to 0,1", "2"),
        ("distance --size inf --piece wazir --footprint 2 --block 0,2 --from 0,0 --to 0,3", "5"),
    ]);
}

#[test]
fn a_picture_shows_the_real_obstacles() {
    let out =
        Folder::new("footprint-picture", &FILES).answer("path yard --piece W --footprint 2").out;
    assert_eq!(out.matches('#').count(), 1, "{out}");
}

#[test]
fn an_end_with_no_room_is_explained() {
    let folder = Folder::new("footprint-ends", &FILES);
    for (line, out, said) in [
        ("distance yard --piece W --footprint 2 --to 3,4", "-1\n", "all of the unit's cells"),
        ("distance yard --piece W --footprint 2 --from 0,2", "1\n", "not fit at the start 0,2"),
        // The trial on a sparse sheet gives way to a grid.
        ("distance --size 9000 --footprint 2 --queries pairs", "-1\n", "no route"),
    ] {
        let run = folder.answer(line);
        assert!(run.out == out && run.err.contains(said), "{line}: {}{}", run.out, run.err);
    }
}

#[test]
fn a_footprint_that_cannot_serve_is_refused() {
    Folder::new("footprint-refused", &FILES).fails(
        2,
        &[
            ("distance yard --footprint 0x2", "at least 1"),
            ("distance yard --footprint 2x2x2", "ROWSxCOLS"),
            ("distance yard --footprint 5x1", "does not fit on a board of 4 x 5"),
            ("distance yard --footprint 2 --hex axial --piece wazir", "hex board"),
            ("regions --size 3x3x3 --footprint 2", "3D"),
            ("distance yard --footprint 2 --occupied-goal", "land on walls"),
            ("distance --size 99999 --footprint 2 --from 0,0 --to 0,99998", "over the edge"),
        ],
    );
}
