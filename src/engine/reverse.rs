//! Reverse moves for a piece that has none, by listing every move on a finite board.

use crate::board::{Board, Indexer};
use crate::error::{Result, reserve};
use crate::piece::MoveSet;

/// Every move from an open cell, as the dense indices of its landing and origin, sorted.
pub(crate) struct Listed<I> {
    dense: I,
    moves: Vec<(usize, usize)>,
}

impl<I> Listed<I> {
    pub fn new<B: Board>(board: &B, piece: &impl MoveSet<B>, dense: I) -> Result<Self>
    where
        I: Indexer<B::Cell>,
    {
        let mut moves = Vec::new();
        for from in 0..dense.count() {
            let cell = dense.cell(from).filter(|&cell| board.is_open(cell));
            for to in cell.into_iter().flat_map(|cell| piece.moves(board, cell)) {
                reserve(&mut moves, 1)?;
                moves.extend(dense.index(to).map(|to| (to, from)));
            }
        }
        moves.sort_unstable();
        Ok(Self { dense, moves })
    }
}

impl<B: Board, I: Indexer<B::Cell>> MoveSet<B> for Listed<I> {
    fn moves(&self, _: &B, to: B::Cell) -> impl Iterator<Item = B::Cell> {
        let to = self.dense.index(to).unwrap_or(usize::MAX);
        let first = self.moves.partition_point(|&(landing, _)| landing < to);
        let moves = self.moves[first..].iter().take_while(move |&&(landing, _)| landing == to);
        moves.filter_map(|&(_, from)| self.dense.cell(from))
    }
}
