//! Where the cells lie in a picture.
//!
//! Each layer is a panel. Within one, the unit of length is the distance between neighbours.

use super::polygons::Polygons;
use super::scene::{Axis, Scene};
use super::shape::{Xy, text_width};
use super::view::View;
use crate::board::HexLayout;
use crate::error::Result;
use crate::point::Point3;

/// The size of the text around the board.
pub(super) const LABEL: f64 = 13.0;
pub(super) const MARGIN: f64 = 16.0;

const MAX_LAYERS: i64 = 256;
/// The pixels that the cells take along their longer side: as a rule, and at most.
const USUAL_SIDE: f64 = 1200.0;
const MAX_SIDE: f64 = 4096.0;
const MAX_CELL: f64 = 48.0;
/// The short side of a very thin board is stretched to this.
const MIN_SIDE: f64 = 24.0;

/// The distance between lines of hexagons, and from a hexagon's centre to its corners.
const HEX_PITCH: f64 = 0.866_025_403_784_438_6;
const HEX_RADIUS: f64 = HEX_PITCH * 2.0 / 3.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Layout<'a> {
    pub view: View,
    polygons: Option<&'a Polygons>,
    is_hex: bool,
    /// A PNG of a large board has so many pixels for each here, which keeps its text legible.
    #[cfg(feature = "png")]
    pub zoom: f64,
    /// Pixels to the unit.
    pub scale: Xy,
    /// The size of a panel's cells.
    #[cfg_attr(not(feature = "png"), allow(dead_code, reason = "only a raster reads it"))]
    pub panel: Xy,
    /// The room for seams between the cells and their labels.
    pub rim: f64,
    /// How far hexagons stick out past a straight edge of the board.
    pub bulge: f64,
    /// The room before a panel's cells, and from one panel to the next.
    lead: Xy,
    pitch: Xy,
    across: i64,
}

impl<'a> Layout<'a> {
    pub fn new(scene: &Scene<'a>, view: View) -> Result<Self> {
        let layers = view.size.layer;
        if layers > MAX_LAYERS {
            return Err(view.too_large("drawing: the limit is 256 layers"));
        }
        let is_hex = scene.outline.hex.is_some();
        let Xy(length, lines) = turned(&view, Xy(view.size.col as f64, view.size.row as f64));
        let depth = if is_hex { (lines - 1.0) * HEX_PITCH + 2.0 * HEX_RADIUS } else { lines };
        let units = turned(&view, Xy(length + view.max_indent() as f64 / 2.0, depth));
        let units = scene.polygons.map_or(units, |polygons| polygons.size);

        let across = if layers <= 5 { layers } else { (layers - 1).isqrt() + 1 };
        let side = (units.0 * across as f64).max(units.1 * ((layers - 1) / across + 1) as f64);
        let most = if scene.outline.is_dense { MAX_SIDE } else { 2.0 * USUAL_SIDE };
        let cell = (USUAL_SIDE / side).ceil().min(MAX_CELL).min(most / side);
        let zoom = (cell * side / 1000.0).floor().max(1.0);
        let cell = cell / zoom;
        let may_stretch = cell < 4.0 && scene.polygons.is_none();
        let stretched = |units: f64| if may_stretch { cell.max(MIN_SIDE / units) } else { cell };
        let scale = Xy(stretched(units.0), stretched(units.1));
        let panel = units.scaled(scale);

        let bulge = if is_hex { 0.3 * cell } else { 0.0 };
        let rim = if scene.outline.wrap.is_some() { 40.0 + bulge } else { 6.0 };
        let label_width = |axis| text_width(view.label_len(scene, axis), LABEL);
        let heads = if scene.outline.is_layered { 2.6 } else { 1.0 };
        let lead = Xy(label_width(Axis::Row) + rim, heads * LABEL + rim) + Xy(MARGIN, MARGIN);
        let title = if scene.outline.is_layered { label_width(Axis::Layer) } else { 0.0 };
        let overhang = (label_width(Axis::Col) - scale.0).max(0.0) / 2.0;
        let pitch = lead + Xy(panel.0.max(title) + overhang.max(rim), panel.1 + rim);
        let [lead, pitch] = [lead, pitch].map(|Xy(x, y)| Xy(x.ceil(), y.ceil()));
        Ok(Self {
            view,
            polygons: scene.polygons,
            is_hex,
            #[cfg(feature = "png")]
            zoom,
            scale,
            panel,
            rim,
            bulge,
            lead,
            pitch,
            across,
        })
    }

    /// The size of a cell.
    pub fn cell(&self) -> f64 {
        self.scale.0.min(self.scale.1)
    }

    /// Whether cells are large enough to bear a number and an arrow each.
    pub fn is_roomy(&self) -> bool {
        self.cell() >= 16.0
    }

    /// The share of a cell's width that is painted. The rest draws the lines between cells.
    pub fn painted(&self) -> f64 {
        if self.cell() >= 8.0 { 1.0 - 1.0 / self.cell() } else { 1.0 }
    }

    /// The size of all the panels with their labels.
    pub fn size(&self) -> Xy {
        let bands = (self.view.size.layer - 1) / self.across + 1;
        self.pitch.scaled(Xy(self.across as f64, bands as f64))
    }

    /// Where the cells of a panel begin.
    pub fn corner(&self, panel: i64) -> Xy {
        let (right, down) = (panel % self.across, panel / self.across);
        self.lead + self.pitch.scaled(Xy(right as f64, down as f64))
    }

    pub fn center(&self, at: Point3) -> Xy {
        if let Some(polygons) = self.polygons {
            return self.corner(0) + polygons.of(at).center.scaled(self.scale);
        }
        let Point3 { layer, row, col } = at - self.view.corner;
        let (line, along) = if self.view.has_flat_tops() { (col, row) } else { (row, col) };
        self.corner(layer) + turned(&self.view, self.in_line(line, along)).scaled(self.scale)
    }

    /// A cell's centre in columns and rows of the board, on or off it. Hexagons that are pushed
    /// along their lines lie a quarter to either side.
    pub fn on_board(&self, at: Point3) -> Xy {
        let line = if self.view.has_flat_tops() { at.col } else { at.row };
        let first =
            if self.view.has_flat_tops() { self.view.corner.col } else { self.view.corner.row };
        let push =
            self.view.indent(line - first) as f64 / 2.0 - self.mean_push((line - first) as f64);
        Xy(at.col as f64 + 0.5, at.row as f64 + 0.5) + turned(&self.view, Xy(push, 0.0))
    }

    /// Where a point that is given as by [`on_board`](Self::on_board) lies in the first panel.
    pub fn in_panel(&self, point: Xy) -> Xy {
        let origin = Xy(self.view.corner.col as f64, self.view.corner.row as f64);
        let Xy(along, across) = turned(&self.view, point - origin);
        let line = across - 0.5;
        let depth = if self.is_hex { HEX_RADIUS + line * HEX_PITCH } else { across };
        self.corner(0)
            + turned(&self.view, Xy(along + self.mean_push(line), depth)).scaled(self.scale)
    }

    /// How far a line is pushed along itself, but for any zigzag.
    fn mean_push(&self, line: f64) -> f64 {
        match self.view.hex {
            None => 0.0,
            Some(HexLayout::Axial) => line / 2.0,
            Some(_) => 0.25,
        }
    }

    /// The corners of the painted part of a cell, from its centre.
    pub fn polygon(&self) -> Vec<Xy> {
        let (tip, shoulder) = (HEX_RADIUS, if self.is_hex { HEX_RADIUS / 2.0 } else { 0.5 });
        let half = [Xy(0.5, -shoulder), Xy(0.5, shoulder), Xy(0.0, tip)];
        let half = &half[..if self.is_hex { 3 } else { 2 }];
        let corners = half.iter().copied().chain(half.iter().map(|&corner| corner * -1.0));
        corners.map(|by| turned(&self.view, by).scaled(self.scale) * self.painted()).collect()
    }

    /// The cell that is painted at a point, which is measured from its panel's corner.
    #[cfg(feature = "png")]
    pub fn cell_at(&self, panel: i64, point: Xy) -> Option<Point3> {
        let point = turned(&self.view, Xy(point.0 / self.scale.0, point.1 / self.scale.1));
        let within = |line: i64| {
            let along = (point.0 - self.view.indent(line) as f64 / 2.0).floor() as i64;
            let Xy(x, y) = point - self.in_line(line, along);
            let (x, y) = (x.abs(), y.abs());
            let out = x.max(if self.is_hex { x / 2.0 + y * HEX_PITCH } else { y });
            // Rounding must not open gaps on a board with no lines.
            let is_painted = 2.0 * out <= self.painted() || self.painted() == 1.0 && !self.is_hex;
            let (row, col) = if self.view.has_flat_tops() { (along, line) } else { (line, along) };
            let size = self.view.size;
            (is_painted && (0..size.row).contains(&row) && (0..size.col).contains(&col))
                .then(|| self.view.corner + (panel, row, col))
        };
        if !self.is_hex {
            return within(point.1 as i64);
        }
        let line = (point.1 / HEX_PITCH) as i64;
        within(line).or_else(|| within(line - 1))
    }

    #[cfg(feature = "png")]
    pub fn has_whole_pixels(&self) -> bool {
        !self.is_hex && self.painted() == 1.0 && self.cell() * self.zoom >= 1.0
    }

    /// The centre of a cell, in units along its line and across the lines.
    fn in_line(&self, line: i64, along: i64) -> Xy {
        let depth =
            if self.is_hex { HEX_RADIUS + line as f64 * HEX_PITCH } else { line as f64 + 0.5 };
        Xy(along as f64 + 0.5 + self.view.indent(line) as f64 / 2.0, depth)
    }
}

/// Swaps the axes where the lines of hexagons are columns.
fn turned(view: &View, point: Xy) -> Xy {
    if view.has_flat_tops() { Xy(point.1, point.0) } else { point }
}
