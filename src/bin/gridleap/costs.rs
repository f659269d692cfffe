//! What cells cost: the value of `--costs`, and the table that it makes of a file.

use std::str::FromStr;

use gridleap::Point3;
use gridleap::read::{BoardFile, Reader};

use crate::total::Total;
use crate::{failure, memory};

#[derive(Clone, Debug, Default)]
pub struct Legend {
    has_numbers: bool,
    symbols: Vec<(String, f64)>,
}

impl Legend {
    pub fn teach(&self, reader: Reader) -> Reader {
        let reader = if self.has_numbers { reader.numbers_as_costs() } else { reader };
        self.symbols.iter().fold(reader, |reader, (symbol, cost)| reader.cost(symbol, *cost))
    }
}

impl FromStr for Legend {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const FORM: &str = "write `numbers`, or symbols with their costs, as in \"~=3 f=1.5\"";
        let mut legend = Self::default();
        // A comma parts two items as a space does, unless it is the symbol.
        let items = text.split_whitespace().flat_map(|item| {
            let is_symbol = item.starts_with(",=");
            item.split(move |c| c == ',' && !is_symbol).filter(|item| !item.is_empty())
        });
        for item in items {
            if item.eq_ignore_ascii_case("numbers") {
                legend.has_numbers = true;
                continue;
            }
            let is_symbol =
                |symbol: &str| symbol == "=" || !symbol.is_empty() && !symbol.contains('=');
            let (symbol, cost) = item.rsplit_once('=').filter(|it| is_symbol(it.0)).ok_or(FORM)?;
            let is_cost = |real: &f64| {
                (0.0..Total::EXACT as f64).contains(real) || cost.eq_ignore_ascii_case("inf")
            };
            let Some(cost) = cost.parse().ok().filter(is_cost) else {
                return Err(format!(
                    "in `{item}`, write a cost of zero or more and below 2^53, or inf"
                ));
            };
            if legend.symbols.iter().any(|(other, _)| other == symbol) {
                return Err(format!("`{symbol}` has two costs; keep one"));
            }
            legend.symbols.push((symbol.into(), cost));
        }
        if legend.has_numbers || !legend.symbols.is_empty() { Ok(legend) } else { Err(FORM.into()) }
    }
}

/// The cost of every cell.
pub struct Tolls {
    costs: Costs,
    rows: usize,
    cols: usize,
}

enum Costs {
    /// The usual terrain. At a byte a cell, a search finds it in the cache.
    Small(Vec<u8>),
    Any(Vec<f64>),
}

impl Tolls {
    pub fn of(file: &BoardFile) -> failure::Result<Option<Self>> {
        let Some(costs) = file.costs() else { return Ok(None) };
        let costs = match costs.iter().all(|&cost| f64::from(cost as u8) == cost) {
            true => Costs::Small(memory::collect(costs.iter().map(|&cost| cost as u8))?),
            false => Costs::Any(memory::collect(costs.iter().copied())?),
        };
        let grid = file.grid();
        Ok(Some(Self { costs, rows: grid.rows() / file.layers() as usize, cols: grid.cols() }))
    }

    pub fn are_whole(&self) -> bool {
        match &self.costs {
            Costs::Small(_) => true,
            Costs::Any(costs) => costs.iter().all(|cost| cost.fract() == 0.0),
        }
    }

    #[inline]
    pub fn real(&self, cell: Point3) -> f64 {
        match &self.costs {
            Costs::Small(costs) => costs[self.index(cell)].into(),
            Costs::Any(costs) => costs[self.index(cell)],
        }
    }

    #[inline]
    pub fn whole(&self, cell: Point3) -> u64 {
        match &self.costs {
            Costs::Small(costs) => costs[self.index(cell)].into(),
            Costs::Any(costs) => costs[self.index(cell)] as u64,
        }
    }

    #[inline]
    fn index(&self, Point3 { layer, row, col }: Point3) -> usize {
        (layer as usize * self.rows + row as usize) * self.cols + col as usize
    }
}
