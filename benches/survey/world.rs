//! A job: a board, a piece and a question, drawn at random.

pub struct Rng(pub u64);

impl Rng {
    pub fn below(&mut self, n: i32) -> i32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((z ^ (z >> 31)) % n as u64) as i32
    }
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as i32) as usize]
    }
    /// Each doubling is as likely as any other.
    fn spread(&mut self, least: f64, most: f64) -> i32 {
        (least * (most / least).powf(self.below(1000) as f64 / 1e3)) as i32
    }
}

/// Layer, row and column in one word, which hashes faster than a tuple.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(u32);

impl Cell {
    pub fn new(layer: i32, row: i32, col: i32) -> Self {
        Cell((layer << 24 | row << 12 | col) as u32)
    }
    pub fn parts(self) -> (i32, i32, i32) {
        ((self.0 >> 24) as i32, (self.0 >> 12 & 4095) as i32, (self.0 & 4095) as i32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Flat,
    Torus,
    Hex,
    Cube,
}
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Terrain {
    Empty,
    Scattered,
    Rooms,
    Maze,
    Caves,
    Blocks,
}
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Wazir,
    King,
    Knight,
    Zebra,
    Crab,
    Horse,
    Rook,
    Queen,
    Slider,
}
/// How the user states the problem.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Shipped,
    Filter,
    Function,
    OwnBoard,
    State,
}
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ask {
    Distance,
    Path,
    NearPath,
    Nearest,
    Field,
    Range,
    CellCost,
    RealCost,
    MoveCost,
    CostField,
}

impl Ask {
    pub fn has_costs(self) -> bool {
        matches!(self, Ask::CellCost | Ask::RealCost | Ask::MoveCost | Ask::CostField)
    }
}

pub const RANGE: u64 = 6;
pub const PHASES: i32 = 4;

pub struct Job {
    pub shape: Shape,
    pub terrain: Terrain,
    pub kind: Kind,
    pub form: Form,
    pub ask: Ask,
    /// Whether each query sets up its own search.
    pub is_one_off: bool,
    pub size: (i32, i32, i32),
    pub blocked: Vec<bool>,
    /// From 1 to 9 in each cell: its cost, its height, and the time at which it is guarded.
    pub values: Vec<u8>,
    pub targets: Vec<bool>,
    pub offsets: Vec<(i32, i32, i32)>,
    pub pairs: Vec<(Cell, Cell)>,
}

impl Job {
    pub fn draw(rng: &mut Rng) -> Job {
        use {Ask::*, Form::*, Kind::*, Shape::*, Terrain::*};
        let form = rng.pick(&[
            Shipped, Shipped, Shipped, Shipped, Shipped, Shipped, Filter, Function, OwnBoard, State,
        ]);
        let shape = if matches!(form, Shipped | Filter) {
            rng.pick(&[Flat, Flat, Flat, Flat, Flat, Torus, Hex, Cube])
        } else {
            Flat
        };
        let ask = match form {
            State => rng.pick(&[Distance, Path, NearPath, CellCost]),
            _ => rng.pick(&[
                Distance, Distance, Path, Path, NearPath, Nearest, Field, Range, CellCost,
                RealCost, MoveCost, CostField,
            ]),
        };
        let kind = match (shape, form) {
            (Hex | Cube, _) => Wazir,
            (Flat, Shipped) if !ask.has_costs() => rng.pick(&[
                Knight, Knight, Knight, Wazir, Wazir, King, King, Zebra, Crab, Horse, Rook, Queen,
                Slider,
            ]),
            _ => rng.pick(&[Wazir, Wazir, King, Knight]),
        };
        let terrain = if shape == Cube {
            rng.pick(&[Empty, Scattered, Scattered])
        } else {
            rng.pick(&[Empty, Scattered, Scattered, Rooms, Maze, Caves, Blocks])
        };
        let side = if shape == Cube {
            rng.spread(6.0, 90.0)
        } else if matches!(kind, Rook | Queen) {
            rng.spread(8.0, 80.0)
        } else if form == State || kind == Slider {
            rng.spread(8.0, 400.0)
        } else {
            rng.spread(8.0, 1200.0)
        };
        let other = (side * (60 + rng.below(80)) / 100).max(6);
        let size = (if shape == Cube { side } else { 1 }, side, other);
        let blocked = obstacles(rng, terrain, size);
        // Half the terrains are noise, and half are patches.
        let patch = rng.pick(&[1, 1, 5, 20]);
        let salt = rng.below(1 << 30) as u64;
        let values = (0..blocked.len() as i32)
            .map(|i| {
                1 + Rng(salt ^ ((i / other / patch) as u64) << 32 ^ (i % other / patch) as u64)
                    .below(9) as u8
            })
            .collect();
        let mut job = Job {
            shape,
            terrain,
            kind,
            form,
            ask,
            is_one_off: rng.below(3) == 0,
            size,
            targets: vec![false; blocked.len()],
            blocked,
            values,
            offsets: offsets(shape, kind),
            pairs: Vec::new(),
        };
        for _ in 0..1 + rng.below(8) {
            let at = job.index(job.open_cell(rng));
            job.targets[at] = true;
        }
        let queries = if matches!(ask, NearPath | Range) {
            200
        } else {
            (400_000 / job.blocked.len()).clamp(3, 200)
        };
        let queries =
            if job.is_one_off { queries.min(4_000_000 / job.blocked.len() + 3) } else { queries };
        job.pairs = (0..queries)
            .map(|_| {
                let from = job.open_cell(rng);
                (from, if ask == NearPath { job.cell_near(from, rng) } else { job.open_cell(rng) })
            })
            .collect();
        job
    }

    pub fn index(&self, at: Cell) -> usize {
        let (layer, row, col) = at.parts();
        ((layer * self.size.1 + row) * self.size.2 + col) as usize
    }

    fn open_cell(&self, rng: &mut Rng) -> Cell {
        loop {
            let at =
                Cell::new(rng.below(self.size.0), rng.below(self.size.1), rng.below(self.size.2));
            if !self.blocked[self.index(at)] {
                return at;
            }
        }
    }

    fn cell_near(&self, from: Cell, rng: &mut Rng) -> Cell {
        let (layer, row, col) = from.parts();
        loop {
            let mut near = |at: i32, end: i32| (at + rng.below(21) - 10).clamp(0, end - 1);
            let at =
                Cell::new(near(layer, self.size.0), near(row, self.size.1), near(col, self.size.2));
            if !self.blocked[self.index(at)] {
                return at;
            }
        }
    }

    pub fn labels(&self) -> [String; 7] {
        let cells = self.blocked.len();
        let scale = if cells < 1_000 {
            "Small"
        } else if cells < 50_000 {
            "Medium"
        } else {
            "Large"
        };
        let usage = if self.is_one_off { "OneOff" } else { "Reused" };
        [
            format!("{:?}", self.ask),
            format!("{:?}", self.form),
            format!("{:?}", self.kind),
            format!("{:?}", self.shape),
            format!("{:?}", self.terrain),
            scale.into(),
            usage.into(),
        ]
    }
}

fn offsets(shape: Shape, kind: Kind) -> Vec<(i32, i32, i32)> {
    let leaper = |a: i32, b: i32| {
        let mut all: Vec<_> = [(a, b), (b, a)]
            .into_iter()
            .flat_map(|(r, c)| [(0, r, c), (0, -r, c), (0, r, -c), (0, -r, -c)])
            .collect();
        all.sort();
        all.dedup();
        all
    };
    match (shape, kind) {
        (Shape::Cube, _) => [leaper(0, 1), vec![(1, 0, 0), (-1, 0, 0)]].concat(),
        (Shape::Hex, _) => [leaper(0, 1), vec![(0, -1, 1), (0, 1, -1)]].concat(),
        (_, Kind::Wazir | Kind::Rook | Kind::Slider) => leaper(0, 1),
        (_, Kind::King | Kind::Queen) => [leaper(0, 1), leaper(1, 1)].concat(),
        (_, Kind::Knight | Kind::Horse) => leaper(1, 2),
        (_, Kind::Zebra) => leaper(2, 3),
        (_, Kind::Crab) => vec![(0, -2, -1), (0, -2, 1), (0, 1, -2), (0, 1, 2)],
    }
}

fn obstacles(rng: &mut Rng, terrain: Terrain, (layers, rows, cols): (i32, i32, i32)) -> Vec<bool> {
    let cells = (layers * rows * cols) as usize;
    let at = |row: i32, col: i32| (row * cols + col) as usize;
    let mut blocked = vec![false; cells];
    match terrain {
        Terrain::Empty => {}
        Terrain::Scattered => {
            let share = 3 + rng.below(38);
            blocked.fill_with(|| rng.below(100) < share);
        }
        Terrain::Rooms => {
            let room = rng.pick(&[4, 8, 16, 32]).min(rows.min(cols) / 2);
            for row in 0..rows {
                for col in 0..cols {
                    blocked[at(row, col)] = row % room == room - 1 || col % room == room - 1;
                }
            }
            for top in (0..rows).step_by(room as usize) {
                for left in (0..cols).step_by(room as usize) {
                    for (row, col) in [
                        (top + room - 1, left + rng.below(room - 1)),
                        (top + rng.below(room - 1), left + room - 1),
                    ] {
                        if row < rows && col < cols && rng.below(10) < 8 {
                            blocked[at(row, col)] = false;
                        }
                    }
                }
            }
        }
        Terrain::Maze => {
            let (width, loops) =
                (rng.pick(&[1, 1, 2, 4]).min(rows.min(cols) / 4), rng.pick(&[0, 5]));
            let pitch = width + 1;
            let (down, across) = ((rows + 1) / pitch, (cols + 1) / pitch);
            blocked.fill(true);
            let mut carve = |a: (i32, i32), b: (i32, i32)| {
                for row in a.0.min(b.0) * pitch..a.0.max(b.0) * pitch + width {
                    for col in a.1.min(b.1) * pitch..a.1.max(b.1) * pitch + width {
                        blocked[at(row, col)] = false;
                    }
                }
            };
            let (mut seen, mut trail) = (vec![false; (down * across) as usize], vec![(0, 0)]);
            while let Some(&(row, col)) = trail.last() {
                seen[(row * across + col) as usize] = true;
                let around: Vec<_> =
                    [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
                        .into_iter()
                        .filter(|&(r, c)| (0..down).contains(&r) && (0..across).contains(&c))
                        .collect();
                let fresh: Vec<_> = around
                    .iter()
                    .copied()
                    .filter(|&(r, c)| !seen[(r * across + c) as usize])
                    .collect();
                if fresh.is_empty() {
                    if rng.below(100) < loops {
                        carve((row, col), rng.pick(&around));
                    }
                    trail.pop();
                } else {
                    trail.push(rng.pick(&fresh));
                    carve((row, col), trail[trail.len() - 1]);
                }
            }
        }
        Terrain::Caves => {
            blocked.fill_with(|| rng.below(100) < 43);
            for _ in 0..3 {
                let old = blocked.clone();
                for row in 1..rows - 1 {
                    for col in 1..cols - 1 {
                        blocked[at(row, col)] =
                            (0..9).filter(|i| old[at(row + i / 3 - 1, col + i % 3 - 1)]).count()
                                >= 5;
                    }
                }
            }
        }
        Terrain::Blocks => {
            let most = (rows.min(cols) / 6).clamp(2, 40);
            for _ in 0..cells as i32 / (most * most) {
                let (top, left, tall, wide) =
                    (rng.below(rows), rng.below(cols), 1 + rng.below(most), 1 + rng.below(most));
                for row in top..(top + tall).min(rows) {
                    for col in left..(left + wide).min(cols) {
                        blocked[at(row, col)] = true;
                    }
                }
            }
        }
    }
    blocked[0] = false;
    blocked
}
