//! Any bytes give a board that holds together, or an error that is safe to print.

#![no_main]

use gridleap::read::{Format, Reader};
use gridleap::{Board, Grid, Grid3};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // The options come last, so that any board file with a byte added is a seed.
    let Some((&options, bytes)) = input.split_last() else { return };
    let mut reader = match options & 3 {
        0 => Reader::new(),
        1 => Reader::new().mark('K').mark('é').unmark('E'),
        2 => Reader::new().blocked("#,"),
        _ => Reader::new().open("1 "),
    };
    reader = reader.mark_pixel(-1, 0).layered(options & 4 != 0);
    if options & 0x40 != 0 {
        reader = reader.skip_lines(0);
    }
    if options & 0x80 != 0 {
        reader = reader.numbers_as_costs();
    }
    if let Some(&format) = Format::ALL.get(usize::from(options >> 3 & 7).wrapping_sub(1)) {
        reader = reader.format(format);
    }
    let said = match reader.read(bytes) {
        Ok(file) => {
            let grid = file.grid();
            if grid.rows() * grid.cols() < 1 << 12 {
                assert_eq!(grid.to_string().parse::<Grid>().as_ref(), Ok(grid));
                let board = Grid3::from_sheet(grid.clone(), file.layers()).unwrap();
                assert!(file.marks().flat_map(|(_, cells)| cells).all(|&cell| board.is_open(cell)));
            }
            file.notes().iter().map(ToString::to_string).collect()
        }
        Err(error) => error.to_string(),
    };
    assert!(!said.contains(|c: char| c.is_control() && c != '\n'), "{said:?}");
});
