//! Checks a Moving AI benchmark's lengths: `cargo run --release --example scenarios MAP SCEN`.

use std::{env, fs};

use gridleap::{Grid, Piece, Search};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let read = |nth| env::args().nth(nth).map(fs::read_to_string).ok_or("give a .map and a .scen");
    let grid: Grid = read(1)??.parse()?;
    let mut search = Search::new(&grid, Piece::octile()).with_length_costs();
    for line in read(2)??.lines() {
        let fields: Vec<f64> = line.split_whitespace().flat_map(str::parse).collect();
        let [.., x, y, to_x, to_y, length] = fields[..] else { continue };
        let cost = search.cost((y as i64, x as i64), (to_y as i64, to_x as i64))?;
        assert!(cost.is_some_and(|cost| (cost - length).abs() <= 0.01), "{line}: found {cost:?}");
    }
    println!("every length is as published");
    Ok(())
}
