//! A list for loops that must not branch on whether an item is kept.

use std::ops::{Deref, DerefMut};

use super::graph::marks::grow;
use crate::error::Result;

/// A list with slots to spare. Every item is written, and the list grows only past those to keep.
#[derive(Debug, Default)]
pub(super) struct Buffer<T> {
    slots: Vec<T>,
    len: usize,
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.slots[..self.len]
    }
}

impl<T> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.slots[..self.len]
    }
}

impl<T: Copy + Default> Buffer<T> {
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// So many slots past the end.
    #[inline(always)]
    pub fn spare(&mut self, count: usize) -> Result<&mut [T]> {
        if self.len + count > self.slots.len() {
            grow(&mut self.slots, self.len + count)?;
        }
        Ok(&mut self.slots[self.len..][..count])
    }

    /// Adds the first so many of those slots to the list.
    #[inline(always)]
    pub fn keep(&mut self, count: usize) {
        self.len += count;
    }

    /// Adds the items that come with `true`.
    #[inline(always)]
    pub fn extend_if(
        &mut self,
        items: impl IntoIterator<Item = (T, bool), IntoIter: ExactSizeIterator>,
    ) -> Result<()> {
        let items = items.into_iter();
        let (slots, mut count) = (self.spare(items.len())?, 0);
        for (item, is_kept) in items {
            slots[count] = item;
            count += usize::from(is_kept);
        }
        self.keep(count);
        Ok(())
    }

    #[inline(always)]
    pub fn retain(&mut self, is_kept: impl Fn(T) -> bool) {
        let (slots, mut count) = (&mut self.slots[..self.len], 0);
        for index in 0..slots.len() {
            let item = slots[index];
            slots[count] = item;
            count += usize::from(is_kept(item));
        }
        self.len = count;
    }
}
