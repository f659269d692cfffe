//! Betza notation and names. The offsets are those on which Fairy-Stockfish and XBoard agree.

use gridleap::{ErrorKind, Piece, Result};
use proptest::prelude::*;

use crate::assert_error;

#[test]
fn direction_letters_choose_these_leaps() -> Result<()> {
    let cases: [(&str, &[(i32, i32)]); 17] = [
        ("fN", &[(-2, -1), (-2, 1)]),
        ("rrN", &[(-1, 2), (1, 2)]),
        ("fsN", &[(-1, -2), (-1, 2)]),
        ("lvN", &[(-2, -1), (2, -1)]),
        ("frN", &[(-1, 2)]),
        ("rfN", &[(-2, 1)]),
        ("ffrrN", &[(-2, -1), (-2, 1), (-1, 2), (1, 2)]),
        ("bhN", &[(2, -1), (2, 1), (1, -2), (1, 2)]),
        ("fbN", &[(-2, -1), (-2, 1), (2, -1), (2, 1)]),
        ("hrN", &[(-2, 1), (1, 2), (2, -1), (-1, -2)]),
        ("hlN", &[(-2, -1), (-1, 2), (2, 1), (1, -2)]),
        ("frW", &[(-1, 0), (0, 1)]),
        ("sD", &[(0, -2), (0, 2)]),
        ("rfF", &[(-1, 1)]),
        ("lA", &[(-2, -2), (2, -2)]),
        ("fmWfcF", &[(-1, 0)]),
        ("bl(1,4)", &[(1, -4)]),
    ];
    for (text, offsets) in cases {
        assert_eq!(text.parse::<Piece>()?, Piece::from_offsets(offsets)?, "{text}");
    }
    Ok(())
}

#[test]
fn notation_means_what_the_parts_do() -> Result<()> {
    let lame = |to, via: &[(i32, i32)]| Piece::lame(to, via).map(|leap| leap.reflected());
    let cases = [
        ("nN", lame((1, 2), &[(0, 1)])?),
        ("nZ", lame((2, 3), &[(0, 1), (1, 2)])?),
        ("nG", lame((3, 3), &[(1, 1), (2, 2)])?),
        ("NnN", Piece::knight()),
        ("mRcpR", Piece::rook()),
        ("WW", Piece::rook()),
        ("R3R1", Piece::wazir().limited_rider(3)?),
        ("R10", Piece::wazir().limited_rider(10)?),
        ("K0", Piece::queen()),
        ("pR", Piece::wazir().cannon()?),
        ("gQ", Piece::king().grasshopper()?),
        ("LJ", Piece::leaper(1, 3)? | Piece::leaper(3, 2)?),
        ("Shogi Dragon_King", "RF".parse()?),
    ];
    for (text, piece) in cases {
        assert_eq!(text.parse::<Piece>()?, piece, "{text}");
    }
    Ok(())
}

#[test]
fn pieces_print_as_they_are_written() -> Result<()> {
    for text in ["N", "K", "QN", "R4", "NN", "(4,1)0", "nN", "fsW", "fNbsN", "pR", "gQ"] {
        assert_eq!(text.parse::<Piece>()?.to_string(), text);
    }
    for piece in Piece::catalogue() {
        assert_eq!(piece.to_string().parse::<Piece>()?.name(), piece.name());
        assert_eq!(piece.to_betza().is_none(), piece.name() == Some("unicorn"));
    }
    assert_eq!("sW".parse::<Piece>()?.slider()?.to_string(), "slides (0,-1) (0,1)");
    assert_eq!(Piece::lame((1, 1), [(0, 1)])?.to_string(), "leaps via (0,1) to (1,1)");
    Ok(())
}

#[test]
fn refusals_give_the_place_and_the_fix() {
    let cases = [
        ("NfK", 2, "`fWfF`"),
        ("fQ", 1, "`fRfB`"),
        ("sfN", 1, "`fsN`"),
        ("fhW", 2, "not defined"),
        ("fsF", 2, "not defined"),
        ("nW", 1, "blocking square"),
        ("nC", 1, "blocking square"),
        ("nCC", 1, "blocking square"),
        ("pW", 1, "`pR`"),
        ("gR1", 1, "`pR`"),
        ("pgR", 2, "`pR`"),
        ("oW", 1, "cylinder"),
        ("WifD", 2, "game state"),
        ("afsW", 1, "unsupported"),
        ("RR", 2, "two ranges"),
        ("NN3", 3, "two ranges"),
        ("W03", 2, "two ranges"),
        ("fmsW", 3, "together"),
        ("", 1, "no non-capturing move"),
        ("cR", 1, "no non-capturing move"),
        ("(0,0)", 1, "zero"),
        ("(1,", 4, "`(4,1)`"),
        ("(1,99999999999)", 4, "100000"),
        ("Nf", 3, "missing"),
    ];
    for (text, position, fix) in cases {
        assert_error(text.parse::<Piece>(), ErrorKind::InvalidPiece, fix);
        assert_error(
            text.parse::<Piece>(),
            ErrorKind::InvalidPiece,
            &format!("position {position}:"),
        );
    }
}

#[test]
fn an_unknown_name_suggests_the_nearest() {
    let cases = [
        ("knigth", "`knight`"),
        ("Bishp", "`bishop`"),
        ("QUEEEN", "`queen`"),
        ("elephant", "`xiangqi-elephant` or `janggi-elephant`"),
    ];
    for (text, guess) in cases {
        assert_error(text.parse::<Piece>(), ErrorKind::InvalidPiece, guess);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_a_piece_or_a_harmless_error(text in "(?s).{0,8}|([fblrsvhmcnpg]{0,2}([WFDNACZKRBQ]|\\([0-4],[0-4]\\))[0-3]?){1,3}") {
        match text.parse::<Piece>() {
            Ok(piece) => prop_assert_eq!(piece.to_string().parse::<Piece>()?, piece),
            Err(error) => prop_assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n')),
        }
    }
}
