//! Betza notation and names. The offsets are those on which Fairy-Stockfish and XBoard agree.

use std::collections::HashSet;

use gridleap::{ErrorKind, Grid, Grid3, Hex, MoveSet, Piece, Point, Result, Sparse};
use proptest::prelude::*;

use crate::assert_error;

#[test]
fn direction_letters_choose_these_leaps() -> Result<()> {
    let cases: [(&str, &[(i32, i32)]); 21] = [
        ("fN", &[(-2, -1), (-2, 1)]),
        ("rrN", &[(-1, 2), (1, 2)]),
        ("fsN", &[(-1, -2), (-1, 2)]),
        ("lvN", &[(-2, -1), (2, -1)]),
        ("frN", &[(-1, 2)]),
        ("rfN", &[(-2, 1)]),
        ("ffrrN", &[(-2, -1), (-2, 1), (-1, 2), (1, 2)]),
        ("bhN", &[(2, -1), (2, 1), (1, -2), (1, 2)]),
        ("fbN", &[(-2, -1), (-2, 1), (2, -1), (2, 1)]),
        ("ffbsN", &[(-2, -1), (-2, 1), (1, -2), (1, 2)]),
        ("bfsN", &[(2, -1), (2, 1), (-1, -2), (-1, 2)]),
        ("fbblN", &[(-2, -1), (-2, 1), (2, -1), (2, 1), (-1, -2), (1, -2)]),
        ("frblN", &[(-1, 2), (1, -2)]),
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
        ("nN0", "nN".parse::<Piece>()?.rider()?),
        ("n[W]N", "nN".parse()?),
        ("moa", lame((1, 2), &[(1, 1)])?),
        ("octile", Piece::wazir() | lame((1, 1), &[(0, 1), (1, 0)])?),
        ("gryphon", Piece::leaper(1, 1)?.then(&Piece::rook())?),
        ("t[NB]", Piece::knight().then(&Piece::bishop())?),
        ("t[WR]", Piece::rook()),
        ("t[WW]", "R2".parse()?),
        ("t[frFR]", "leaps (-1,1) then rides (-1,0) (0,1)".parse()?),
        ("t[sWrR]", "lWrR".parse()?),
        ("qN1", Piece::knight()),
        ("fmWfceF", "fW".parse()?),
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
    let bent =
        "t[FR] t[NB3] t[nDzB] zB zR3 zDD qN qC3 q(4,1) nNN nD3 n[F]N pR2 gR3 Wn[W]F Nt[FR]zB";
    let in_words = [
        "leaps (1,1) then rides (0,1) (1,0)",
        "rides up to 5 of (1,1)/(1,-1); slides (0,1)",
        "rides via (0,1) to (1,1)",
        "leaps (0,0,1); hops like a cannon up to 3 along (1,0,0)",
        "no move",
    ];
    for text in bent.split(' ').chain(in_words) {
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
        ("vhlN", 1, "another direction"),
        ("vsN", 1, "another direction"),
        ("fbsN", 1, "`ffbsN`"),
        ("fblN", 1, "`ffbsN`"),
        ("fflrfC", 3, "`ffbsN`"),
        ("lrhN", 1, "`ffbsN`"),
        ("[F?R]", 1, "`t[FR]`"),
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
        ("feF", 2, "game state"),
        ("mceF", 3, "game state"),
        ("yafsF", 1, "`t[FR]`"),
        ("t[F]", 4, "`t[FR]`"),
        ("t[FR", 5, "`]`"),
        ("t[RF]", 1, "one leap"),
        ("t[FpR]", 1, "hop"),
        ("t[fWbR]", 1, "outwards"),
        ("t[Wt[FR]]", 4, "`t[FR]`"),
        ("ft[FR]", 1, "`t[fFR]`"),
        ("zF", 1, "`zB`"),
        ("zNN", 1, "`zB`"),
        ("fzB", 1, "in words"),
        ("qK", 1, "`qN`"),
        ("n[]N", 3, "`n[F]N`"),
        ("slides", 7, "offset"),
        ("slides (0,0)", 8, "zero"),
        ("leaps (0,1) (0,0,1)", 13, "one kind"),
        ("rides (0,1) then leaps (1,1)", 13, "one leap"),
        ("leaps (0,1) then slides (1,1)", 18, "`rides`"),
        ("leaps via (0,1)", 16, "`to`"),
        ("on circles: leaps (0,1)", 4, "`hexagons`"),
        ("on squares leaps (0,1)", 12, "`:`"),
        ("on cubes: leaps (0,1)", 17, "one kind"),
        ("on hexagons: leaps (0,1)", 4, "`on squares`"),
        ("on squares: leaps (0,1); on squares: leaps (1,0)", 29, "already"),
        ("on squares: leaps (0,1); on hexagons: leaps (200000,1)", 45, "100000"),
        ("rides up to 0 of (0,1)", 13, "range"),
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

#[test]
fn only_a_likely_slip_gets_a_suggestion() {
    for text in ["lion", "bison", "wizard", "champion", "cat", "Fire Demon"] {
        assert_error(text.parse::<Piece>(), ErrorKind::InvalidPiece, "`gridleap pieces`");
    }
    assert_error("griffin".parse::<Piece>(), ErrorKind::InvalidPiece, "`griffon`");
}

#[test]
fn other_names_give_way_to_notation() -> Result<()> {
    let names = [
        ("aanca", "manticore"),
        ("MAO", "xiangqi-horse"),
        ("Marshal", "chancellor"),
        ("CRAB", "crab"),
    ];
    for (text, name) in names {
        assert_eq!(text.parse::<Piece>()?.name(), Some(name));
    }
    assert_eq!("AANCA".parse::<Piece>()?, "A0NC".parse()?);
    Ok(())
}

#[test]
fn equal_pieces_hash_alike() -> Result<()> {
    let listed = Piece::from_offsets([(0, 1), (1, 0), (0, -1), (-1, 0)])?;
    let pieces = [Piece::wazir(), listed, "W".parse()?, Piece::octile(), Piece::king()];
    assert_eq!(HashSet::from(pieces).len(), 3);
    Ok(())
}

#[test]
fn a_piece_of_any_size_prints_as_text_that_parses_back() -> Result<()> {
    for (scale, has_notation) in [(1, true), (1000, false)] {
        let piece =
            Piece::from_offsets((0..10_000).map(|n| (scale * (n / 100), scale * (1 + n % 100))))?;
        assert_eq!(piece.to_betza().is_some(), has_notation);
        assert_eq!(piece.to_string().parse::<Piece>()?, piece);
    }
    Ok(())
}

#[test]
fn a_piece_past_a_limit_is_refused() -> Result<()> {
    let kind = ErrorKind::InvalidPiece;
    assert_error("N".repeat(100_001).parse::<Piece>(), kind, "100000 bytes");
    assert_error("qN".repeat(50_000).parse::<Piece>(), kind, "1000000 offsets");
    assert_error(("leaps (0,1) then ".repeat(64) + "leaps (1,0)").parse::<Piece>(), kind, "64");
    let many = Piece::from_offsets((1..=1000).map(|col| (1, col)))?;
    assert_error(many.then(&many), kind, "1000000 offsets");
    assert_error(Piece::leaper(1, 1)?.then(&"unicorn".parse()?), kind, "one kind");
    let vast = Sparse::new(1 << 40, 9)?;
    assert_error("gryphon".parse::<Piece>()?.check(&vast), ErrorKind::Unsupported, "65536");
    Ok(())
}

#[test]
fn bent_pieces_have_the_known_numbers_of_moves() -> Result<()> {
    let (plane, rose) = (Sparse::endless(), "rose".parse::<Piece>()?);
    assert_eq!(rose.moves(&plane, Point::new(0, 0)).collect::<HashSet<_>>().len(), 32);
    // Each of the 6 steps turns outwards into 2 diagonals on hexagons, and into 4 on cubes.
    let piece = Piece::wazir().then(&Piece::bishop())?;
    assert_eq!(piece.moves(&Hex::glinski(), Point::new(5, 5)).count(), 6 + 6 * 2 * 2);
    assert_eq!(piece.moves(&Grid3::new(5, 5, 5)?, (2, 2, 2).into()).count(), 6 + 6 * 4);
    Ok(())
}

#[test]
fn a_plain_leaper_lists_its_moves_without_allocating() -> Result<()> {
    let (grid, knight) = (Grid::new(8, 8)?, Piece::knight());
    let list = || assert_eq!(knight.moves(&grid, Point::new(4, 4)).count(), 8);
    assert_eq!(allocation_counter::measure(list).count_total, 0);
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn bent_notation_parses_back(text in "([zq]?[WFDNBR][0-3]?|t\\[[fn]?[WFDN][zqnf]?[WFNBRQ][0-3]?\\]|n\\[[WFN]{1,2}\\][FNZ]0?){1,2}") {
        if let Ok(piece) = text.parse::<Piece>() {
            prop_assert!(piece.to_betza().is_some() || text.contains('f'));
            prop_assert_eq!(piece.to_string().parse::<Piece>()?, piece);
        }
    }

    #[test]
    fn any_text_is_a_piece_or_a_harmless_error(text in "(?s).{0,8}|(leaps|rides)( |via|to|then|leaps|up to 2|/|;|.|\\(-?[01],1\\)){0,6}|([fblrsvhmcnpg]{0,2}([WFDNACZKRBQ]|\\([0-4],[0-4]\\))[0-3]?){1,3}") {
        match text.parse::<Piece>() {
            Ok(piece) => prop_assert_eq!(piece.to_string().parse::<Piece>()?, piece),
            Err(error) => prop_assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n')),
        }
    }
}
