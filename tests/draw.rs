//! Pictures of every kind of board and result.

use std::fs;
use std::path::Path;

use gridleap::draw::{Mosaic, Picture, Terminal};
use gridleap::{
    ErrorKind, Grid, Grid3, Hex, HexLayout, Piece, Point, Search, Sparse, ValueGrid, Wrap, Wrapped,
};

fn room() -> Terminal {
    Terminal::new(80, 40)
}

fn points<const N: usize>(cells: [(i64, i64); N]) -> [Point; N] {
    cells.map(Point::from)
}

#[test]
fn text_narrows_to_fit_and_then_declines() {
    let grid = Grid::new(2, 20).unwrap();
    let widest = |columns| {
        let text = Picture::new(&grid).text(Terminal::new(columns, 5));
        text.map(|text| text.lines().map(|line| line.chars().count()).max().unwrap())
    };
    assert_eq!([80, 63, 43].map(widest), [Ok(64), Ok(44), Ok(24)]);
    assert_eq!(widest(23).unwrap_err().kind(), ErrorKind::TooLarge);
    assert!(Picture::new(&grid).text(Terminal::new(80, 4)).is_err());
}

#[test]
fn a_long_route_falls_back_on_last_digits() {
    let grid = Grid::new(1, 14).unwrap();
    let picture = Picture::new(&grid).route((0..14).map(|col| Point::new(0, col)));
    assert!(picture.text(room()).unwrap().contains(" 9  10  11  12   E"));
    assert!(picture.text(Terminal::new(30, 9)).unwrap().contains("S123456789012E"));
}

#[test]
fn hexagons_are_indented_as_their_layout_says() {
    let text = |layout| {
        Picture::new(&Hex::new("#.\n.#".parse::<Grid>().unwrap(), layout)).text(room()).unwrap()
    };
    assert!(text(HexLayout::OddR).contains("0 │  #   .   │\n1 │    .   # │"));
    assert!(text(HexLayout::EvenR).contains("0 │    #   . │\n1 │  .   #   │"));
    assert!(
        text(HexLayout::OddQ).contains("0 │  #     │\n  │      . │\n1 │  .     │\n  │      # │")
    );
}

#[test]
fn layers_lie_side_by_side_while_there_is_room() {
    let cube = Grid3::new(3, 2, 2).unwrap();
    let titles = |columns| {
        let text = Picture::new(&cube).text(Terminal::new(columns, 40)).unwrap();
        text.lines().filter(|line| line.contains("layer")).count()
    };
    assert_eq!([80, 24, 12].map(titles), [1, 2, 3]);
}

#[test]
fn the_piece_tells_which_way_round_a_move_went() {
    let ring = Wrapped::new(".#....".parse::<Grid>().unwrap(), Wrap::Cylinder).unwrap();
    let picture = Picture::new(&ring).route(points([(0, 0), (0, 2)]));
    assert!(!picture.text(room()).unwrap().contains("seam"));
    let picture = picture.piece(&Piece::rook());
    assert!(picture.text(room()).unwrap().contains("moves across a seam: 1"));
    // Its number stands at both edges, besides the label of column 1.
    assert_eq!(picture.svg().unwrap().matches(">1<").count(), 3);
}

#[test]
fn fields_and_regions_have_legends() {
    let grid = Grid::new(3, 3).unwrap();
    let mut search = Search::new(&grid, Piece::knight());
    let (field, regions) = (search.field((0, 0)).unwrap(), search.regions().unwrap());
    assert!(Picture::new(&grid).field(&field).svg().unwrap().contains(">no route<"));
    assert!(Picture::new(&grid).route(points([])).svg().unwrap().contains(">no route<"));
    let svg = Picture::new(&grid).regions(&regions).svg().unwrap();
    assert!(svg.contains(">0: 8 cells<") && svg.contains(">1: 1 cell<"));
}

fn has(svg: &str, texts: &[&str]) -> Vec<bool> {
    texts.iter().map(|text| svg.contains(&format!(">{text}<"))).collect()
}

#[test]
fn a_legend_lists_only_what_is_in_the_picture() {
    let legend = |board: &str| {
        let grid: Grid = board.parse().unwrap();
        let field = Search::new(&grid, Piece::wazir()).field((0, 0)).unwrap();
        has(&Picture::new(&grid).field(&field).svg().unwrap(), &["blocked", "no route"])
    };
    assert_eq!(["...", "..#", ".#."].map(legend), [[false, false], [true, false], [true, true]]);

    let lane: Grid = "........#....".parse().unwrap();
    let regions = Search::new(&lane, Piece::wazir()).regions().unwrap();
    let picture = Picture::new(&lane).regions(&regions);
    let entries = ["0: 8 cells", "1: 4 cells", "blocked"];
    assert_eq!(has(&picture.svg().unwrap(), &entries), [true; 3]);
    let svg = picture.window(points([(0, 0)])).svg().unwrap();
    assert_eq!(has(&svg, &entries), [true, false, false]);
}

#[test]
fn a_highlight_is_counted_under_its_name() {
    let grid = Grid::new(2, 3).unwrap();
    let cells = points([(0, 0), (0, 1), (1, 1), (1, 1), (5, 5)]);
    let picture = Picture::new(&grid).highlight("<on>\n", cells).starts(points([(0, 0)]));
    assert!(picture.text(room()).unwrap().contains("0 │ S  *  . │\n1 │ .  *  . │"));
    assert!(picture.svg().unwrap().contains(">&lt;on&gt;?: 3 cells<"));
    let far = Picture::new(&Sparse::endless()).highlight("far", points([(90, 90)])).text(room());
    assert!(far.unwrap().contains("90 ┆ .  .  *"));
}

#[test]
fn terrain_is_shaded_from_its_least_to_its_greatest() {
    let heights = ValueGrid::from_rows([[-2.5, 40.0, f64::INFINITY, 99.0]]).unwrap();
    let heights = heights.block_where(|it| it == 99.0);
    let picture = Picture::new(&heights).terrain(|at| heights[at]);
    let svg = picture.svg().unwrap();
    assert_eq!(
        has(&svg, &["-2.5", "40", "terrain", "blocked", "99"]),
        [true, true, true, true, false]
    );
    assert!(svg.contains(r##"fill="#faf0d2""##) && svg.contains(r##"fill="#a67442""##));
    assert!(picture.text(room()).unwrap().contains("│ .  .  #  # │"));
    assert_eq!(
        has(&picture.costs(|_| Some(1.0)).svg().unwrap(), &["cost", "terrain"]),
        [true, false]
    );
}

#[test]
fn costs_are_written_in_few_digits() {
    let lane = Grid::new(1, 7).unwrap();
    let costs = [0.0, 2f64.sqrt(), 1234.56, 1e-7, f64::MAX, f64::NAN];
    let picture = Picture::new(&lane).costs(|at| costs.get(at.col as usize).copied());
    let text = picture.text(room()).unwrap();
    let cells: Vec<_> = text.lines().nth(2).unwrap().split_whitespace().collect();
    assert_eq!(cells[2..9], ["0", "1.41", "1235", "1.0e-7", "1.8e308", "-1", "-1"]);
    let svg = picture.svg().unwrap();
    assert_eq!(has(&svg, &["cost", "no route", "moves"]), [true, true, false]);
    assert!(!svg.contains("NaN") && !svg.contains("inf"));
}

#[test]
fn wrapped_hexagons_show_their_seams() {
    use HexLayout::{Axial, EvenQ, EvenR, OddQ, OddR};
    for layout in [OddR, EvenR, OddQ, EvenQ, Axial] {
        let land = ValueGrid::from_fn(6, 8, |row, col| (row + col) as u8).unwrap();
        let world = Wrapped::new(Hex::new(land, layout), Wrap::Torus).unwrap();
        for piece in [Piece::wazir(), Piece::knight()] {
            let field = Search::new(&world, &piece).field((0, 0)).unwrap();
            let unglued = Search::new(world.sheet(), &piece).field((0, 0)).unwrap();
            for (to, _) in field.iter().filter(|&(_, moves)| moves == 1) {
                let picture = Picture::new(&world).terrain(|at| world[at].into()).piece(&piece);
                let picture = picture.route([Point::new(0, 0), to]);
                let crosses = picture.text(room()).unwrap().contains("moves across a seam: 1");
                assert_eq!(crosses, unglued.get(to) != Some(1), "{layout:?} {piece} {to}");
                assert!(!picture.svg().unwrap().contains("NaN"));
            }
        }
    }
}

#[test]
fn values_and_state_are_drawn_on_any_shape() {
    let tolls = ValueGrid::from_rows([[1u8, 7], [2, 3]]).unwrap();
    let cube = Grid3::from_sheet(tolls, 2).unwrap();
    let mut search =
        Search::new(&cube, Piece::wazir()).carry(|coins: u8, _, to| coins.checked_sub(cube[to]));
    let route = search.path(((0, 0, 0), 5), ((1, 0, 1), 0)).unwrap().unwrap();
    let picture = Picture::new(&cube).terrain(|at| cube[at].into());
    let picture = picture.route(route.iter().map(|at| at.cell));
    assert!(picture.text(room()).unwrap().contains("0 │ S  . │  0 │ 1  E │"));
    assert_eq!(has(&picture.svg().unwrap(), &["7", "2 moves"]), [true; 2]);
}

fn square(cell: Point) -> [(f64, f64); 4] {
    [(0, 0), (0, 1), (1, 1), (1, 0)].map(|by| cell + by).map(|at| (at.row as f64, at.col as f64))
}

#[test]
fn a_mosaic_shows_its_cells_in_any_unit() {
    let grid: Grid = "..#\n...".parse().unwrap();
    let field = Search::new(&grid, Piece::wazir()).field((0, 0)).unwrap();
    let svg = |unit: f64| {
        let corners = |cell| square(cell).map(|(down, right)| (down * unit, (right - 9.0) * unit));
        let mosaic = Mosaic::new(&grid, [(0, 0), (0, 1), (0, 2), (1, 1)], corners).unwrap();
        let picture = Picture::new(&mosaic).field(&field).route(field.path((1, 1)).unwrap());
        assert_eq!(picture.text(room()).unwrap_err().kind(), ErrorKind::Unsupported);
        picture.marks('x', points([(1, 2)])).svg().unwrap()
    };
    assert_eq!(svg(1.0), svg(1024.0));
    assert_eq!(has(&svg(1.0), &["S", "E", "blocked", "x"]), [true, true, true, false]);
    assert_eq!(svg(1.0).matches("stroke-linejoin").count(), 2 * 4);
}

#[test]
fn a_mosaic_refuses_what_it_cannot_draw() {
    let grid = Grid::new(300, 300).unwrap();
    let refusal = |cells: &[(i64, i64)], corners: &[(f64, f64)]| {
        Mosaic::new(&grid, cells, |_| corners.to_vec()).unwrap_err().to_string()
    };
    let good = square(Point::new(0, 0));
    assert!(refusal(&[], &good).contains("at least one"));
    assert!(refusal(&[(1, 1), (1, 1)], &good).contains("twice"));
    assert!(refusal(&[(300, 0)], &good).contains("off the board"));
    let line = [(0.0, 0.0), (1.0, 1.0), (2.0, 2.0)];
    for bad in [&[], &good[..2], &line, &[good[0], good[1], (f64::NAN, 0.0)], &good.repeat(17)] {
        assert!(refusal(&[(2, 3)], bad).contains("row: 2, col: 3 } make no polygon"));
    }
    let all = itertools::iproduct!(0..300, 0..300);
    assert_eq!(Mosaic::new(&grid, all, square).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn the_callers_text_stays_text() {
    let grid = Grid::new(2, 2).unwrap();
    let picture =
        Picture::new(&grid).marks('\x1b', points([(0, 0)])).marks('<', points([(1, 1), (9, 9)]));
    let picture = picture.labels(|_, _| "&\n".into());
    let (svg, text) = (picture.svg().unwrap(), picture.text(room()).unwrap());
    assert_eq!(svg.matches(">&lt;<").count(), 1);
    assert!(svg.contains(">&amp;?<") && !svg.contains('\x1b'));
    assert!(text.contains("&? │ ?  . │"), "{text}");
}

#[test]
fn an_endless_board_shows_a_window() {
    let (plane, far) = (Sparse::endless(), Sparse::MAX_COORDINATE as i64);
    let near = Picture::new(&plane).route(points([(-far, 0), (1 - far, 2)]));
    assert!(near.text(room()).unwrap().contains("-4000000000000000000 ┆ .  .  S "));
    let wide = near.goals(points([(far, -far)]));
    assert_eq!(wide.svg().unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(
        wide.text(Terminal::new(usize::MAX, usize::MAX)).unwrap_err().kind(),
        ErrorKind::TooLarge
    );
}

#[test]
fn saving_replaces_a_file_whole_or_leaves_it() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("draw");
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(folder.join("folder.svg")).unwrap();
    let (path, small, large) =
        (folder.join("a.svg"), Grid::new(2, 2).unwrap(), Grid::new(257, 256).unwrap());
    fs::write(&path, "old").unwrap();
    assert!(Picture::new(&large).save(&path).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    let picture = Picture::new(&small);
    picture.save(&path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), picture.svg().unwrap());
    assert!(
        picture.save(folder.join("a.gif")).is_err()
            && picture.save(folder.join("folder.svg")).is_err()
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[cfg(feature = "png")]
mod raster {
    use super::*;

    /// The width, the height and the number of pixels in the colour of obstacles.
    fn measure(bytes: gridleap::Result<Vec<u8>>) -> (u32, u32, usize) {
        let mut reader =
            png::Decoder::new(std::io::Cursor::new(bytes.unwrap())).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut pixels).unwrap();
        (frame.width, frame.height, pixels.chunks(3).filter(|&pixel| pixel == [44, 47, 56]).count())
    }

    #[test]
    fn obstacles_cover_their_area() {
        let grid: Grid = "#.\n.#".parse().unwrap();
        assert_eq!(measure(Picture::new(&grid).png()).2, 2 * 47 * 47);
        for layout in [HexLayout::OddR, HexLayout::EvenQ, HexLayout::Axial] {
            let area = measure(Picture::new(&Hex::new(grid.clone(), layout)).png()).2;
            // A hexagon 47 pixels wide has 1913, of which those on its edge are blended.
            assert!((2 * 1800..=2 * 1913).contains(&area), "{area}");
        }
        let striped = Grid::from_fn(10, 3000, |_, col| col % 3 == 0).unwrap();
        assert_eq!(measure(Picture::new(&striped).png()).2, 1000 * 72);
    }

    #[test]
    fn a_mosaic_paints_an_obstacle_and_a_rim() {
        let dark = |board: &str| {
            let grid: Grid = board.parse().unwrap();
            let mosaic = Mosaic::new(&grid, [(0, 0), (0, 1)], square).unwrap();
            measure(Picture::new(&mosaic).png()).2
        };
        // The rim is 4 pixels wide, of which one is blended, and so are the outermost of a cell.
        assert!((3 * 6 * 48..4 * 6 * 48).contains(&dark("..")), "{}", dark(".."));
        assert_eq!(dark(".#") - dark(".."), 46 * 46);
    }

    #[test]
    fn any_board_takes_bounded_room() {
        let (plane, far) = (Sparse::endless(), Sparse::MAX_COORDINATE as i64);
        let thin = Grid::new(2, 1_000_000).unwrap();
        let bottle = Wrapped::new(Sparse::new(9, far as u64).unwrap(), Wrap::Klein).unwrap();
        for bytes in [
            Picture::new(&plane).route(points([(0, -far), (3, far)])).png(),
            Picture::new(&thin).png(),
            Picture::new(&bottle).route(points([(0, 0), (1, far - 1)])).png(),
        ] {
            let (width, height, _) = measure(bytes);
            assert!(width < 5000 && (24..1000).contains(&height), "{width} x {height}");
        }
        let tower = Grid3::new(257, 1, 1).unwrap();
        assert_eq!(Picture::new(&tower).png().unwrap_err().kind(), ErrorKind::TooLarge);
    }
}
