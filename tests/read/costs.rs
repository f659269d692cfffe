//! Cells that have costs.

use gridleap::read::parts::{Diagnosis, Fix};
use gridleap::read::{Cause, Reader};

use crate::{drawing, read};

fn numbers() -> Reader {
    Reader::new().numbers_as_costs()
}

#[test]
fn numbers_are_costs_in_every_layout() {
    for text in [
        "07#\n1.9",
        "0 7 inf\n1 . 9",
        "0;7,0;Inf\n1;S;9",
        "[[0, 7, inf], [1.0, 1, 9]]",
        "A = [0 7 inf; 1 1 9]",
        "Tolls of the north\n2 3\n0,7,X\n1,1,9",
        "A,B,C\n0,7,@\n1,1,9",
        ",0,1,2\n0,0,7,inf\n1,1,1,9",
    ] {
        let file = read(&numbers(), text);
        assert_eq!(drawing(&file), "..#/...", "{text:?}");
        assert_eq!(file.costs(), Some(&[0.0, 7.0, 1.0, 1.0, 1.0, 9.0][..]), "{text:?}");
    }
    assert_eq!(read(&numbers(), &"5".repeat(40)).costs(), Some(&[5.0; 40][..]));
    assert_eq!(drawing(&read(&numbers(), "inf inf inf\n1 inf inf\n1 2 inf")), "###/.##/..#");
    assert_eq!(read(&Reader::new(), "01\n00").costs(), None);
}

#[test]
fn a_list_of_obstacles_adds_to_the_usual_ones() {
    for (list, text, board) in [
        ("-1", "1 -1 #\n12 1 inf", ".##/..#"),
        ("-1", "1 1 2\n1 1 1", ".../..."),
        ("99", "9 12 9\n9 99 9", ".../.#."),
        ("99", "9 12 9\n9 98 9", ".../..."),
        ("89", "189\n#23", ".##/#.."),
        ("~", "1 ~ 25\n1 1 1", ".#./..."),
    ] {
        assert_eq!(drawing(&read(&numbers().blocked(list), text)), board, "{list} in {text:?}");
    }
}

#[test]
fn symbols_have_the_costs_that_are_named() {
    let reader = Reader::new().cost("~", 3.0).cost("#", 0.5).cost("12", 2.0).mark('~');
    let file = read(&reader, "~ 1 12\n0 # S");
    assert_eq!((drawing(&file).as_str(), file.marked('~').len()), (".#./...", 1));
    assert_eq!(file.costs(), Some(&[3.0, 1.0, 2.0, 1.0, 0.5, 1.0][..]));
    let maze = read(&Reader::new().cost("~", 3.0).cost(" ", 2.0), "####\n# ~#\n##");
    assert_eq!(maze.costs().unwrap()[4..], [1.0, 2.0, 3.0, 1.0, 1.0, 1.0, 2.0, 2.0]);
}

#[test]
fn a_thousands_separator_is_never_a_decimal_mark() {
    for text in
        ["3;1.200\n2,5;1", "3;1.200\n2;1", "5,\"1,200\"\n1,2.5", "5;1.234,5\n1;2", "5;1 200\n1;2"]
    {
        let error = numbers().read(text.as_bytes()).unwrap_err();
        assert!(error.message().contains("thousands separator"), "{error}");
    }
    for text in ["3,1.200\n2.5,1", "3;1,200\n2,5;1", "3;1.200\n2.5;1", "3,\"1,2\"\n\"2,5\",1"] {
        assert_eq!(read(&numbers(), text).costs(), Some(&[3.0, 1.2, 2.5, 1.0][..]), "{text:?}");
    }
}

#[test]
fn what_is_no_cost_is_refused() {
    for cell in ["-3", "-0.5", "9007199254740993", "1e999", "nan", "?"] {
        let error = numbers().read(format!("1 1 1\n1 {cell} 1").as_bytes()).unwrap_err();
        assert_eq!((error.line(), error.column()), (Some(2), Some(3)), "{error}");
        assert!(error.message().contains("no cost"), "{error}");
    }
    assert!(Reader::new().cost("~", f64::NAN).read(b".~").is_err());
    assert_eq!(numbers().read(b"1.5\n2.5").unwrap_err().cause(), Cause::Ambiguous);
    for text in ["1 9\n1 1", "0 inf\n1 1", "1.5,2\n1,1", "19\n11"] {
        let error = Reader::new().read(text.as_bytes()).unwrap_err();
        assert_eq!(error.hint(), Some(Fix::SymbolsOrCosts), "{error}");
    }
}
