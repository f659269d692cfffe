//! Step 4 for images: what each colour means.

use std::fmt;

use itertools::Itertools;

use super::options::{Options, items};
use super::text::Quoted;
use super::{Cause, Error, Fix, Result};

/// An image with more colours is a scan or a photograph, whose colours are no symbols.
pub(super) const MAX_COLOURS: usize = 16;
const HALF: u8 = 128;
/// Each channel of a colour that is near black or white is so close to it.
const NEAR_BLACK: u8 = 50;
const NEAR_WHITE: u8 = 230;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Colour {
    /// Less than half opaque.
    Transparent,
    Rgb([u8; 3]),
}

/// A colour of an image.
#[derive(Clone, Copy, Debug)]
pub(super) struct Patch {
    pub colour: Colour,
    pub is_under_end: bool,
}

impl Colour {
    /// The colour of one to four samples: grey or RGB, and perhaps alpha.
    #[inline]
    pub fn of(samples: &[u8]) -> Self {
        match *samples {
            [grey] | [grey, HALF..=255] => Self::Rgb([grey; 3]),
            [r, g, b] | [r, g, b, HALF..=255] => Self::Rgb([r, g, b]),
            _ => Self::Transparent,
        }
    }

    /// A grey as `254`, or any colour as `#fefefe`.
    fn parse(text: &str) -> Result<Self> {
        let digits = text.strip_prefix('#').filter(|it| it.len() == 6 && !it.starts_with('+'));
        let rgb = digits.and_then(|it| u32::from_str_radix(it, 16).ok()).map(u32::to_be_bytes);
        let rgb = rgb.map(|[_, rgb @ ..]| rgb).or(text.parse().ok().map(|grey| [grey; 3]));
        rgb.map(Self::Rgb).ok_or_else(|| {
            let message = format!("{} is no colour; write one as 254 or #fefefe", Quoted(text));
            Error::new(Cause::Unsupported, message)
        })
    }

    /// By the weights of Rec. 601, in 256ths.
    fn brightness(self) -> u8 {
        let Self::Rgb(rgb) = self else { return u8::MAX };
        let [r, g, b] = rgb.map(u32::from);
        ((77 * r + 150 * g + 29 * b) >> 8) as u8
    }

    /// Whether it is open, if it is near black or white.
    fn usual(self) -> Option<bool> {
        match self {
            Self::Rgb([0..=NEAR_BLACK, 0..=NEAR_BLACK, 0..=NEAR_BLACK]) => Some(false),
            Self::Rgb([NEAR_WHITE..=255, NEAR_WHITE..=255, NEAR_WHITE..=255])
            | Self::Transparent => Some(true),
            Self::Rgb(_) => None,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Transparent => f.write_str("transparent"),
            Self::Rgb([r, g, b]) if r == g && g == b => write!(f, "{r}"),
            Self::Rgb([r, g, b]) => write!(f, "#{r:02x}{g:02x}{b:02x}"),
        }
    }
}

/// Which colours of one image are open.
#[derive(Debug)]
pub(super) struct Palette {
    named: Vec<(Colour, bool)>,
    /// Any other colour is open if it is at least so bright.
    threshold: u16,
}

impl Palette {
    /// The palette of an image with these colours, or with more than [`MAX_COLOURS`].
    pub fn new(patches: &[Patch], options: &Options) -> Result<Self> {
        let list = |list: &Option<String>| {
            items(list.as_deref().unwrap_or_default()).map(Colour::parse).collect()
        };
        let [open, blocked]: [Result<Vec<_>>; 2] = [list(&options.open), list(&options.blocked)];
        let (open, blocked) = (open?, blocked?);
        let listed = blocked.iter().map(|&it| (it, false)).chain(open.iter().map(|&it| (it, true)));
        let mut named = listed.collect_vec();
        let blocks_the_rest = options.open.is_some() && options.blocked.is_none();
        if options.threshold.is_some() || patches.len() > MAX_COLOURS {
            let unsaid = if blocks_the_rest { 256 } else { HALF.into() };
            return Ok(Self { named, threshold: options.threshold.map_or(unsaid, u16::from) });
        }

        let is_bit = |patch: &Patch| matches!(patch.colour, Colour::Rgb([0, 0, 0] | [1, 1, 1]));
        let has_one = patches.iter().any(|patch| patch.colour == Colour::Rgb([1; 3]));
        if named.is_empty() && has_one && patches.iter().all(is_bit) {
            let message = "the image is a mask of 0 and 1; say which of them is open or blocked";
            return Err(Error::new(Cause::Ambiguous, message).fix(Fix::Colours));
        }
        // Of two colours one is the wall, even if an end lies on it.
        let is_mark = |patch: &Patch| {
            patch.is_under_end && patch.colour.usual().is_none() && patches.len() > 2
        };
        let rest = patches.iter().filter(|patch| !is_mark(patch)).map(|patch| patch.colour);
        let pair = rest.sorted_by_key(|colour| colour.brightness()).collect_tuple().filter(
            |(wall, floor)| {
                wall.brightness() < floor.brightness()
                    && (patches.len() == 2 || floor.usual() == Some(true))
            },
        );
        let keeps_black = !blocked.iter().any(|colour| colour.usual().is_some());
        for patch @ &Patch { colour, .. } in patches {
            let is_open = match (open.contains(&colour), blocked.contains(&colour)) {
                (true, true) => None,
                (true, _) | (_, true) => continue,
                _ if is_mark(patch) => Some(true),
                _ if blocks_the_rest => Some(false),
                _ if !blocked.is_empty() && open.is_empty() => {
                    Some(colour.usual() != Some(false) || !keeps_black)
                }
                _ => pair
                    .filter(|_| !options.has_list())
                    .map(|(wall, _)| colour != wall)
                    .or(colour.usual()),
            };
            let is_open = is_open.ok_or_else(|| {
                let message = format!("the colour {colour} is neither near black nor near white; say whether it is open or blocked");
                Error::new(Cause::UnknownSymbol, message).fix(Fix::Colours)
            })?;
            named.push((colour, is_open));
        }
        Ok(Self { named, threshold: HALF.into() })
    }

    #[inline]
    pub fn is_open(&self, colour: Colour) -> bool {
        let named = self.named.iter().find(|(other, _)| *other == colour);
        named.map_or_else(
            || u16::from(colour.brightness()) >= self.threshold,
            |&(_, is_open)| is_open,
        )
    }
}
