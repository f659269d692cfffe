//! What holds of the cell parser for any text. The fuzz target `cell` shares it.

use crate::cell::{Written, parse_list};

/// A cell prints as text that reads back as itself, and every offset is a place in the text.
pub fn check(text: &str) {
    let mut cells = Vec::from_iter(text.parse::<Written>());
    for axes in [2, 3] {
        match parse_list(text, axes) {
            Ok(list) => {
                assert!(list.iter().all(|&(offset, _)| text.is_char_boundary(offset)));
                cells.extend(list.into_iter().map(|(_, cell)| cell));
            }
            Err(slip) => assert!(text.is_char_boundary(slip.offset) && !slip.message.is_empty()),
        }
    }
    for cell in cells {
        assert_eq!(cell.to_string().parse(), Ok(cell));
    }
}
