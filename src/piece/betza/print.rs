//! Lines to text.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::{Atom, FERZ, LETTERS, ROSE_LEAPS, Shape, WAZIR, agreed_path, directions, lame, parse};
use crate::piece::form::Form;
use crate::piece::line::{Gait, Leg, Line, UNLIMITED};
use crate::point::Point3;

/// A range, and the modifier `n`, `p`, `g` or none.
type Manner = (Reverse<u32>, String);

/// The notation for a form; `None` if it has none.
pub(in crate::piece) fn print(form: &Form) -> Option<String> {
    let (mut straight, mut bent) = (BTreeMap::<_, Vec<_>>::new(), BTreeSet::new());
    for line in &form.lines {
        if let ([], [leg]) = (&line.head[..], &line.cycle[..]) {
            let manner = (Reverse(line.range), modifier(leg, line.gait)?);
            straight.entry((manner, Atom::of(leg.step))).or_default().push(leg.step);
        } else {
            bent.insert(term(&line.head, line)?);
        }
    }
    let mut text = straight_terms(&straight);
    text.extend(bent);
    // A bent line's term stands for all its images, which the piece may not have.
    parse(&text).is_ok_and(|read| read.sorted_lines() == form.sorted_lines()).then_some(text)
}

fn modifier(leg: &Leg, gait: Gait) -> Option<String> {
    let path = leg.via.iter().map(|&by| Atom::of(by)).collect::<BTreeSet<_>>();
    let path = Vec::from_iter(path);
    Some(match gait {
        Gait::Ride if path.is_empty() => String::new(),
        Gait::Ride if lame(leg.step, &path) != *leg => return None,
        Gait::Ride if agreed_path(Atom::of(leg.step)).as_ref() == Some(&path) => "n".into(),
        Gait::Ride => format!("n[{}]", path.iter().map(|&atom| body(atom, 1)).collect::<String>()),
        Gait::Cannon => "p".into(),
        Gait::Grasshop => "g".into(),
        Gait::Slide => return None,
    })
}

/// The only term without directions that could give a ride that has this head in place of its own.
fn term(head: &[Leg], line: &Line) -> Option<String> {
    let last = &line.cycle[0];
    let atom = Atom::of(last.step);
    let single =
        |leg: &Leg, range| Some(modifier(leg, Gait::Ride)? + &body(Atom::of(leg.step), range));
    let is_circle = line.range == 1
        && atom.shape() == Shape::Oblique
        && head.first() != head.get(1).or(Some(last))
        && head.iter().chain([last]).all(|leg| leg.via.is_empty() && Atom::of(leg.step) == atom);
    match head {
        [] if line.cycle.len() == 1 => single(last, line.range),
        [] => Some(format!("z{}", body(atom, line.range))),
        _ if is_circle => {
            let leaps = head.len() as u32 + 1;
            Some(format!("q{}", body(atom, if leaps == ROSE_LEAPS { 1 } else { leaps })))
        }
        [first, rest @ ..] => Some(format!("t[{}{}]", single(first, 1)?, term(rest, line)?)),
    }
}

fn straight_terms(groups: &BTreeMap<(Manner, Atom), Vec<Point3>>) -> String {
    let is_royal = |manner: &Manner| {
        [WAZIR, FERZ]
            .iter()
            .all(|&atom| groups.get(&(manner.clone(), atom)).is_some_and(|all| all.len() == 4))
    };
    let mut text = String::new();
    for (&(ref manner @ (Reverse(range), ref modifier), atom), steps) in groups {
        let body = match atom {
            FERZ if is_royal(manner) => continue,
            WAZIR if is_royal(manner) => with_range("K", "Q", range),
            _ => body(atom, range),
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
    text
}

/// An atom with its range.
fn body(atom: Atom, range: u32) -> String {
    match (atom, LETTERS.iter().find(|&&(_, known)| known == atom)) {
        (WAZIR, _) => with_range("W", "R", range),
        (FERZ, _) => with_range("F", "B", range),
        (_, Some(&(letter, _))) if range == UNLIMITED => format!("{letter}{letter}"),
        (_, Some(&(letter, _))) => with_range(&letter.to_string(), "", range),
        (_, None) => with_range(&format!("({},{})", atom.long, atom.short), "", range),
    }
}

/// `rider` is the atom's letter as a rider, if it has one.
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
