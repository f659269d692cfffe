//! Colours that stay apart under the common kinds of colour blindness.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Color(pub [u8; 3]);

pub(super) const PAPER: Color = Color([255, 255, 255]);
pub(super) const INK: Color = Color([32, 33, 36]);
pub(super) const FAINT_INK: Color = Color([100, 104, 112]);
pub(super) const OBSTACLE: Color = Color([44, 47, 56]);
/// The lines between the cells of a mosaic.
pub(super) const GROUT: Color = Color([176, 176, 172]);
/// Light and dark squares.
pub(super) const OPEN: [Color; 2] = [Color([240, 239, 235]), Color([222, 221, 215])];

// These hues are Okabe and Ito's.
pub(super) const START: Color = Color([0, 158, 115]);
pub(super) const GOAL: Color = Color([213, 94, 0]);
pub(super) const ROUTE: Color = Color([0, 114, 178]);
pub(super) const ORANGE: Color = Color([230, 159, 0]);
const SKY: Color = Color([86, 180, 233]);
const YELLOW: Color = Color([240, 228, 66]);
pub(super) const SEAM: Color = Color([204, 121, 167]);
pub(super) const REGIONS: [Color; 7] = [SKY, ORANGE, START, YELLOW, SEAM, ROUTE, GOAL];
pub(super) const HIGHLIGHT: Color = Color([160, 208, 240]);
pub(super) const OTHER_REGIONS: Color = Color([200, 200, 200]);

/// Stops along viridis, which darkens steadily. They end in blue: its purple passes for an obstacle.
const HEAT: [Color; 5] = [
    Color([253, 231, 37]),
    Color([122, 209, 81]),
    Color([34, 168, 132]),
    Color([42, 120, 142]),
    Color([40, 72, 165]),
];

/// From sand to earth: a route's blue stands out on all of it.
const TERRAIN: [Color; 2] = [Color([250, 240, 210]), Color([166, 116, 66])];

/// The colour of a distance that is some share of the greatest.
pub(super) fn heat(share: f64) -> Color {
    let along = share * (HEAT.len() - 1) as f64;
    let stop = (along as usize).min(HEAT.len() - 2);
    HEAT[stop].blend(HEAT[stop + 1], along - stop as f64)
}

pub(super) fn terrain(share: f64) -> Color {
    TERRAIN[0].blend(TERRAIN[1], share)
}

/// Symbols that are next to each other in the alphabet differ in colour.
pub(super) fn mark(symbol: char) -> Color {
    [SEAM, YELLOW, ORANGE, SKY][symbol as usize % 4]
}

pub(super) fn region(number: usize) -> Color {
    REGIONS.get(number).copied().unwrap_or(OTHER_REGIONS)
}

impl Color {
    /// This colour with a share of another, from 0 to 1.
    pub fn blend(self, other: Self, share: f64) -> Self {
        let mix = |a: u8, b: u8| (f64::from(a) * (1.0 - share) + f64::from(b) * share + 0.5) as u8;
        Self(std::array::from_fn(|channel| mix(self.0[channel], other.0[channel])))
    }

    /// The colour of text on this one.
    pub fn ink(self) -> Self {
        let [red, green, blue] = self.0.map(u32::from);
        if 3 * red + 6 * green + blue > 1300 { INK } else { PAPER }
    }
}
