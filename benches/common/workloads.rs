//! Boards, and pairs of cells on them, from fixed seeds.

use gridleap::{Board, Grid};

use super::Cell;

pub struct Workload {
    pub name: String,
    pub grid: Grid,
    /// The same board as most people hold it: true is blocked.
    pub rows: Vec<Vec<bool>>,
    pub pairs: Vec<(Cell, Cell)>,
}

impl Workload {
    /// A board with so many random pairs of open cells.
    pub fn new(name: impl Into<String>, grid: Grid, pairs: usize) -> Self {
        let (height, width) = (grid.rows() as i32, grid.cols() as i32);
        let row = |row| (0..width).map(|col| !grid.is_open((row, col).into())).collect();
        let rows = (0..height).map(row).collect();
        let pairs = random_pairs(&grid, pairs);
        Self { name: name.into(), grid, rows, pairs }
    }

    pub fn random(side: usize, percent: u32) -> Self {
        let pairs = if side > 1024 { 50 } else { 200 };
        Self::new(format!("{side}², {percent}%"), random_grid(side, percent), pairs)
    }
}

pub fn random_grid(side: usize, percent: u32) -> Grid {
    let mut random = fastrand::Rng::with_seed(side as u64 + u64::from(percent));
    Grid::from_fn(side, side, |_, _| random.u32(..100) < percent).unwrap()
}

pub fn random_pairs(grid: &Grid, count: usize) -> Vec<(Cell, Cell)> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut open_cell = || loop {
        let cell = (random.i32(0..grid.rows() as i32), random.i32(0..grid.cols() as i32));
        if grid.is_open(cell.into()) {
            break cell;
        }
    };
    (0..count).map(|_| (open_cell(), open_cell())).collect()
}

/// The Moving AI maps in the folder that `GRIDLEAP_MAPS` names; none without it.
pub fn maps() -> Vec<Workload> {
    let Some(folder) = std::env::var_os("GRIDLEAP_MAPS") else { return Vec::new() };
    let files = std::fs::read_dir(folder).expect("GRIDLEAP_MAPS names a folder");
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "map"));
    paths.sort();
    let load = |path: std::path::PathBuf| {
        let grid = std::fs::read_to_string(&path).unwrap().parse().unwrap();
        Workload::new(path.file_stem().unwrap().to_string_lossy(), grid, 200)
    };
    paths.into_iter().map(load).collect()
}

/// Random boards of two sizes and four densities, and the maps.
pub fn standard() -> Vec<Workload> {
    let boards = itertools::iproduct!([1024, 4096], [0, 20, 40, 60]);
    boards.map(|(side, percent)| Workload::random(side, percent)).chain(maps()).collect()
}

/// Boards chosen to be bad for tiles, bounds or beams.
pub fn awkward() -> Vec<Workload> {
    let open = |blocked: fn(usize, usize) -> bool| Grid::from_fn(1024, 1024, blocked).unwrap();
    let aimed = |name, grid, aim: fn(Cell, Cell) -> (Cell, Cell)| {
        let mut workload = Workload::new(name, grid, 200);
        workload.pairs.iter_mut().for_each(|pair| *pair = aim(pair.0, pair.1));
        workload
    };
    let ring = open(|row, col| (3..=4).contains(&row.abs_diff(500).max(col.abs_diff(500))));
    let wall = open(|row, col| row > 8 && (511..=512).contains(&col));
    let lanes = open(|row, col| row % 5 >= 3 && [col > 3, col < 1020][row / 5 % 2]);
    vec![
        Workload::new("16², 20%", random_grid(16, 20), 2000),
        Workload::new("64², 20%", random_grid(64, 20), 2000),
        aimed("walled-in goal", ring, |from, _| (from, (500, 500))),
        aimed("goal behind a long wall", wall, |(r, c), (row, _)| ((r, c % 500), (row, 520))),
        Workload::new("winding lane, 3 wide", lanes, 50),
        Workload::random(1024, 70),
        Workload::random(1024, 75),
        Workload::random(1024, 80),
    ]
}
