//! Walks of an exact length.

use num_bigint::BigUint;

use crate::Folder;

const FILES: [(&str, &str); 2] = [("keypad", "...\n...\n...\n#.#\n"), ("lane", "S.E#\n")];

#[test]
fn walks_add_up_over_starts_and_goals() {
    Folder::new("walks", &FILES).prints(&[
        // LeetCode 935, "Knight Dialer".
        ("walks keypad --from . --length 0", "10"),
        ("walks keypad --from . --length 3130 --modulo 1000000007", "136006598"),
        ("walks --size 8 --from a1 --to h8 --length 6 --json", r#"{"length":6,"walks":"108"}"#),
        // The file gives the start, but a goal only if it is named.
        ("walks lane --piece wazir --length 2", "2"),
        ("walks lane --piece wazir --length 2 --to E --to 0,2 --to 0,3", "1"),
        ("walks lane --piece wazir --length 2 --from S --from S --from E", "4"),
        ("walks --size 3 --from 1,1 --length 18446744073709551615", "0"),
    ]);
}

#[test]
fn walks_are_counted_on_every_board() {
    Folder::new("walks-boards", &[]).prints(&[
        ("walks --size inf --piece wazir --from 0,0 --to 0,0 --length 4", "36"),
        ("walks --size 60000 --from 500,500 --length 3", "512"),
        ("walks --size 9 --hex axial --piece wazir --from 4,4 --length 3", "216"),
        ("walks --size 2x2x2 --piece wazir --from 0,0,0 --to 1,1,1 --length 3", "6"),
        ("walks --size 3 --footprint 2 --piece wazir --from 0,0 --length 5", "32"),
    ]);
}

#[test]
fn a_count_is_exact_and_so_is_any_remainder() {
    let folder = Folder::new("walks-modulo", &[]);
    let (line, all) =
        ("walks --size 5 --wrap torus --from 0,0 --length 99", BigUint::from(8u8).pow(99));
    folder.prints(&[(line, &all.to_string())]);
    for modulus in [1, 2, 7, (1 << 63) + 1, u64::MAX] {
        folder.prints(&[(&format!("{line} --modulo {modulus}"), &(&all % modulus).to_string())]);
    }
}

#[test]
fn walks_that_cannot_be_counted_are_refused() {
    let folder = Folder::new("walks-refused", &FILES);
    folder.fails(
        3,
        &[
            // The additions are few enough, but their numbers have millions of digits.
            ("walks --size 8 --from a1 --length 10000000", "--modulo P"),
            ("walks --size 8 --from a1 --length 1000000000 --modulo 7", "50000000000 additions"),
            ("walks --size inf --from 0,0 --length 1000000", "shorter --length"),
            ("walks --size 8 --from a1 --length 9 --modulo 7 --budget 100", "100 additions"),
        ],
    );
    folder.fails(
        2,
        &[
            ("walks lane", "--length"),
            ("walks keypad --length 2", "no start"),
            ("walks lane --length -1", "--length"),
            ("walks lane --length 2 --modulo 0", "from 1 to"),
            ("walks lane --length 2 --to 0,4", "off the board"),
            ("walks lane --length 2 --costs E=2", "no --costs"),
            ("walks lane --length 2 --draw lane.svg", "no picture"),
        ],
    );
}
