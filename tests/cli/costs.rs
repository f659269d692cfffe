//! Questions that add up costs.

use crate::Folder;

const FILES: [(&str, &str); 8] = [
    ("tolls", "1 9 1\n1 1 1\n"),
    ("tenths", "0,0.1,0.2\n"),
    ("land", "S~E\n.f.\n"),
    ("cube", "12\n\n34\n"),
    ("huge", "1 9007199254740991 2\n"),
    ("pairs", "0 0 0 2\n0 2 0 1\n"),
    ("scen", "version 1\n0\tmap\t3\t2\t0\t0\t2\t1\t2.41421356\n"),
    ("sunk", "1 -3 1\n1 1 1\n"),
];

#[test]
fn every_question_follows_the_costs() {
    let folder = Folder::new("costs", &FILES);
    for (line, expected) in [
        ("distance --from 0,0 --to 0,2", "4"),
        ("distance --from 0,0 --to 0,2 --json", r#"{"distance":4,"cost":4}"#),
        ("distance --from 0,0 --to 0,2 --max-moves 2", "10"),
        ("distance --from 0,0 --to 0,2 --max-cost 4", "4"),
        ("distance --from 0,0 --to 0,2 --wrap cylinder", "1"),
        ("distance --from 0,0 --to 0,1 --block 0,1 --occupied-goal", "9"),
        (
            "distance --from 0,0 --to 0,2 --max-cost 3.5 --json",
            r#"{"distance":null,"cost":null,"reason":"too-far"}"#,
        ),
        ("distance --queries pairs", "4\n9"),
        (
            "distance --queries pairs --json",
            "{\"distance\":4,\"cost\":4}\n{\"distance\":1,\"cost\":9}",
        ),
        ("path --from 0,0 --to 0,1 --json", r#"{"distance":1,"cost":9,"path":[[0,0],[0,1]]}"#),
        ("path --from 0,0 --to 1,1 --all", "0,0 1,0 1,1"),
        ("count --from 0,0 --to 1,1 --json", r#"{"distance":2,"cost":2,"count":"1"}"#),
        ("field --from 0,0", "0 9 4\n1 2 3"),
        ("field --to 0,1", "9 0 9\n10 9 10"),
        ("field --from 0,0 --max-cost 2 --json", r#"{"field":[[0,null,null],[1,2,null]]}"#),
        ("regions", "1\n6"),
    ] {
        folder.prints(&[(&format!("{line} tolls --costs numbers --piece wazir"), expected)]);
    }
}

#[test]
fn fractions_lengths_and_whole_numbers() {
    Folder::new("amounts", &FILES).prints(&[
        ("field tenths --costs numbers --piece wazir --from 0,0 --max-cost 0.3", "0 0.1 0.3"),
        ("field cube --3d --costs numbers --piece wazir --from 0,0,0", "0 2\n\n3 6"),
        ("distance land --costs ~=3_f=0.5 --piece wazir", "3.5"),
        ("distance land --costs ~=3,f=0.5 --piece king --move-cost length", "2.12132034356"),
        ("distance land --costs ~=inf_f=0.0000001 --piece wazir --to f --from 1,0", "0.0000001"),
        ("distance --size inf --move-cost length --from 0,0 --to 2,4", "4.472135955"),
        ("distance huge --costs numbers --piece wazir --from 0,0 --to 0,2", "9007199254740993"),
    ]);
}

#[test]
fn a_scenario_under_other_rules_gets_a_note() {
    let folder = Folder::new("scenario", &FILES);
    let own = folder.answer("distance --size 2x3 --queries scen --piece octile --move-cost length");
    assert_eq!((own.out.as_str(), own.err.as_str()), ("2.41421356237\n", ""));
    let other = folder.answer("distance --size 2x3 --queries scen --piece king");
    assert!(other.err.contains("--piece octile --move-cost length"), "{}", other.err);
}

#[test]
fn pictures_shade_the_terrain() {
    let folder = Folder::new("terrain", &FILES);
    let run = folder.answer("path land --costs ~=5_f=2 --piece wazir --draw route.svg");
    assert!(run.out.ends_with("4 moves at a cost of 5\n"), "{}", run.out);
    assert!(String::from_utf8(folder.read("route.svg")).unwrap().contains("terrain"));
    folder.answer("field land --costs ~=5_f=2 --piece wazir --draw field.svg");
    assert!(String::from_utf8(folder.read("field.svg")).unwrap().contains("cost"));
}

#[test]
fn refusals_name_the_fix() {
    let folder = Folder::new("bad-costs", &FILES);
    folder.fails(
        2,
        &[
            ("field tolls --from 0,0", "--costs numbers"),
            ("field sunk --costs numbers --from 0,0", "sunk:1:3: `-3`"),
            ("field sunk --costs numbers --from 0,0", "--blocked"),
            ("layers tolls --costs numbers --from 0,0", "count moves"),
            ("diameter tolls --costs numbers", "count moves"),
            ("field land --costs ~", "~=3 f=1.5"),
            ("field land --costs ~=-1", "zero or more"),
            ("field land --costs ~=1_~=2", "two costs"),
            ("field land --costs ~=1_f=1 --max-cost nan", "zero or more"),
            ("field --size 3 --from 0,0 --max-cost 2", "--max-moves"),
            ("field --size 3 --from 0,0 --costs numbers", "cannot be used with"),
            ("count tenths --costs numbers --piece wazir --from 0,0 --to 0,2", "whole"),
            (
                "count tenths --costs numbers --xy --one-based --piece W --from 1,1 --to 3,1",
                "2,1 costs",
            ),
            (
                "count --size 2 --piece F --move-cost length --from a2 --to b1",
                "from a2 to b1 costs",
            ),
            (
                "count cube --3d --costs numbers_3=0 --piece wazir --from 0,0,0 --to 1,0,1",
                "1,0,0 costs",
            ),
        ],
    );
    folder.prints(&[(
        "field sunk --costs numbers --blocked -3 --piece wazir --from 0,0",
        "0 -1 4\n1 2 3",
    )]);
    assert!(!folder.pipe("", "layers tolls --from 0,0").err.contains("--costs"));
    let row = "9007199254740991 ".repeat(3000);
    let run = folder.pipe(&row, "distance --costs numbers --piece wazir --from 0,0 --to 0,2999");
    assert!(run.code == 2 && run.err.contains("use smaller costs"), "{}", run.err);
}
