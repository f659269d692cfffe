//! The wazir's case on a mesh, whose layers are often too short for a loop for each leap. Here a word
//! has a bit for each of the leaps from several origins.

use super::marks::{Arrival, Arrivals};

/// The steps of a piece with four plain leaps or six, which are the same from every cell.
#[derive(Clone, Copy, Debug)]
pub(super) enum Fan {
    Four([u32; 4]),
    Six([u32; 6]),
}

impl Fan {
    /// The slots that it needs for each origin.
    pub const MOST: usize = 6;

    pub fn new(steps: &[u32]) -> Option<Self> {
        steps.try_into().map(Self::Four).or(steps.try_into().map(Self::Six)).ok()
    }

    /// Adds the landings with none of the flags `skip` to a list with room for them, and gives them
    /// the flags `claim`. The origins are counted from `first`.
    #[inline(always)]
    pub fn list(
        &self,
        bytes: &mut [u8],
        flags: [u8; 2],
        origins: (u32, &[Arrival]),
        out: &mut Arrivals,
    ) {
        out.len = match self {
            Self::Four(steps) => list(bytes, steps, flags, origins, &mut out.slots, out.len),
            Self::Six(steps) => list(bytes, steps, flags, origins, &mut out.slots, out.len),
        };
    }
}

/// It gives the new length of the list.
#[inline(never)]
fn list<const N: usize>(
    bytes: &mut [u8],
    steps: &[u32; N],
    [skip, claim]: [u8; 2],
    (first, origins): (u32, &[Arrival]),
    slots: &mut [Arrival],
    mut len: usize,
) -> usize {
    let (low, field) = (0x0101_0101_0101_0101u64 >> (64 - 8 * N), N.next_power_of_two());
    for (first, origins) in (first..).step_by(64 / field).zip(origins.chunks(64 / field)) {
        let mut free = origins.iter().rev().fold(0u64, |bits, origin| {
            let mark = |step: &u32| u64::from(bytes[origin.node.wrapping_add(*step) as usize]);
            let marks = steps.iter().rev().fold(0, |marks, step| marks << 8 | mark(step));
            // The flags are below the top bit of a byte, so the sum sets that for any of them. The
            // product then gathers those bits.
            let taken = ((marks & (u64::from(skip) * low)) + 0x7F * low) >> 7 & low;
            bits << field | (taken ^ low).wrapping_mul(0x0102_0408_1020_4080) >> 56
        });
        while free != 0 {
            let bit = free.trailing_zeros() as usize;
            let node = origins[bit / field].node.wrapping_add(steps[bit % field]);
            let mark = &mut bytes[node as usize];
            if std::mem::replace(mark, *mark | claim) & claim == 0 {
                slots[len] = Arrival { node, from: first + (bit / field) as u32 };
                len += 1;
            }
            free &= free - 1;
        }
    }
    len
}
