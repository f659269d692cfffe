//! Checks `cheapest` against a Moving AI benchmark: `cargo run --release --example scenarios MAP SCEN`.

use std::error::Error;
use std::f64::consts::SQRT_2;
use std::{env, fs};

use gridleap::{Grid, Piece, Point, Search};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, map, scenarios] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("give a .map file and its .scen file".into());
    };
    let grid: Grid = fs::read_to_string(map)?.parse()?;
    // A diagonal step needs both of the cells beside it to be open.
    let piece = Piece::wazir() | Piece::lame((1, 1), [(0, 1), (1, 0)])?.reflected();
    let cost = |a: Point, b: Point| if a.row == b.row || a.col == b.col { 1.0 } else { SQRT_2 };

    let (mut search, mut count, mut worst) = (Search::new(&grid, piece), 0, 0.0f64);
    for line in fs::read_to_string(scenarios)?.lines().skip(1).filter(|line| !line.is_empty()) {
        let [.., x, y, goal_x, goal_y, length] = line.split_whitespace().collect::<Vec<_>>()[..]
        else {
            return Err(format!("not a scenario: {line:?}").into());
        };
        let from = Point::new(y.parse()?, x.parse()?);
        let to = Point::new(goal_y.parse()?, goal_x.parse()?);
        let found = search.cheapest(from, to, cost)?.map_or(f64::INFINITY, |(_, cost)| cost);
        worst = worst.max((found - length.parse::<f64>()?).abs());
        count += 1;
    }
    println!("{count} scenarios; the largest difference from a published length is {worst:.5}");
    if worst <= 0.01 { Ok(()) } else { Err("that is more than rounding explains".into()) }
}
