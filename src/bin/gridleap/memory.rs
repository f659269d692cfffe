//! Lists whose length the input decides. When memory runs out they give an error, where a `Vec`
//! would abort.

use std::collections::TryReserveError;

use crate::failure::{Failure, Result};

pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    items.try_reserve(1)?;
    items.push(item);
    Ok(())
}

pub fn extend<T>(items: &mut Vec<T>, more: impl ExactSizeIterator<Item = T>) -> Result<()> {
    items.try_reserve(more.len())?;
    items.extend(more);
    Ok(())
}

pub fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut all = Vec::new();
    extend(&mut all, items).map(|()| all)
}

/// Checks that so many blocks of so many bytes could be had, before work that needs them.
pub fn check_room(blocks: usize, bytes: usize) -> Result<()> {
    let mut rooms = vec![Vec::<u8>::new(); blocks];
    rooms.iter_mut().try_for_each(|room| room.try_reserve_exact(bytes))?;
    drop(std::hint::black_box(rooms));
    Ok(())
}

impl From<TryReserveError> for Failure {
    fn from(_: TryReserveError) -> Self {
        Self::Unserved("too large for the memory available; use a smaller board or list".into())
    }
}
