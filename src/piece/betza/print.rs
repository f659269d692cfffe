//! Rules to text.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Atom, FERZ, LETTERS, Shape, WAZIR, directions, lame};
use crate::piece::form::Form;
use crate::piece::rule::{Gait, UNLIMITED};
use crate::point::Point3;

/// A range, and the modifier `n`, `p`, `g` or none.
type Manner = (Reverse<u32>, &'static str);

/// The notation for a form; `None` if it has none.
pub(in crate::piece) fn print(form: &Form) -> Option<String> {
    let mut groups: BTreeMap<(Manner, Atom), Vec<Point3>> = BTreeMap::new();
    for rule in form.rules() {
        let modifier = match rule.gait {
            Gait::Ride(_) => "",
            Gait::Lame(_) if lame(rule.step).as_ref() == Some(&rule.gait) => "n",
            Gait::Cannon => "p",
            Gait::Grasshop => "g",
            Gait::Lame(_) | Gait::Slide => return None,
        };
        let key = ((Reverse(rule.gait.range()), modifier), Atom::new(rule.step.row, rule.step.col));
        groups.entry(key).or_default().push(rule.step);
    }
    let is_royal = |manner| {
        [WAZIR, FERZ]
            .iter()
            .all(|&atom| groups.get(&(manner, atom)).is_some_and(|all| all.len() == 4))
    };
    let mut text = String::new();
    for (&(manner @ (Reverse(range), modifier), atom), steps) in &groups {
        let body = match atom {
            FERZ if is_royal(manner) => continue,
            WAZIR if is_royal(manner) => with_range("K", "Q", range),
            WAZIR => with_range("W", "R", range),
            FERZ => with_range("F", "B", range),
            _ => match LETTERS.iter().find(|&&(_, known)| known == atom) {
                Some(&(letter, _)) if range == UNLIMITED => format!("{letter}{letter}"),
                Some(&(letter, _)) => with_range(&letter.to_string(), "", range),
                None => with_range(&format!("({},{})", atom.long, atom.short), "", range),
            },
        };
        for word in cover(atom, steps) {
            let term = format!("{word}{modifier}{body}");
            // Two terms must not run together into a doubled letter; `m` changes nothing.
            if text.ends_with(&term[..1]) {
                text.push('m');
            }
            text += &term;
        }
    }
    Some(text)
}

/// An atom with its range. `rider` is its letter as a rider, if it has one.
fn with_range(leaper: &str, rider: &str, range: u32) -> String {
    match (range, rider) {
        (1, _) => leaper.into(),
        (UNLIMITED, "") => format!("{leaper}0"),
        (UNLIMITED, _) => rider.into(),
        (_, "") => format!("{leaper}{range}"),
        _ => format!("{rider}{range}"),
    }
}

/// The direction words, one a term, that together choose exactly these steps of an atom.
fn cover(atom: Atom, steps: &[Point3]) -> Vec<String> {
    let (all, mut left, mut words) = (atom.steps(), steps.to_vec(), Vec::new());
    for word in std::iter::once("").chain(directions::words(atom.shape())) {
        let is_chosen = |step: &Point3| directions::chooses(word, *step);
        if all.iter().filter(|step| is_chosen(step)).all(|step| left.contains(step)) {
            left.retain(|step| !is_chosen(step));
            words.push(word.to_owned());
        }
    }
    // Orthogonal letters never pair, so they can share a term.
    if atom.shape() == Shape::Orthogonal {
        words.sort();
        return vec![words.concat()];
    }
    words
}
