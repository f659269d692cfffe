//! A search with costs, whatever their kind. So the commands are compiled once for all kinds.

use std::iter::Map;
use std::slice::Iter;

use gridleap::cost::Pricing;
use gridleap::{Any, Board, CostSearch, Lattice, Paths, Piece, Point3, Result, Route, Search};

use crate::costs::Tolls;
use crate::notation::Cell;
use crate::total::Total;

/// Starts or goals for a search. Being of one type, they compile each question once.
pub type Ends<'p, C> = Any<Map<Iter<'p, Point3>, fn(&Point3) -> C>>;

/// The cost of each cell that has one, and the greatest.
pub type CostField<'a, C> = (Box<dyn Fn(C) -> Option<Total> + 'a>, Total);

pub type Boxed<'a, C> = Box<dyn Priced<'a, C> + 'a>;

/// The questions of a [`CostSearch`].
pub trait Priced<'a, C> {
    fn total(&mut self, from: Ends<'_, C>, to: Ends<'_, C>) -> Result<Option<Total>>;
    fn totals(&mut self, pairs: Vec<(C, C)>) -> Vec<Result<Option<Total>>>;
    fn route(&mut self, from: Ends<'_, C>, to: Ends<'_, C>) -> Result<Option<(Route<C>, Total)>>;
    fn routes(&mut self, from: Ends<'_, C>, to: Ends<'_, C>) -> Result<Paths<C>>;
    fn flood(&mut self, source: Ends<'_, C>, is_goal: bool) -> Result<CostField<'a, C>>;
}

/// The search in which a move costs its length.
pub fn by_length<'a, B>(search: Search<&'a B, Piece>, limit: Option<Total>) -> Boxed<'a, B::Cell>
where
    B: Lattice + Board<Cell: Cell> + Sync,
{
    boxed(search.with_length_costs(), limit.map(Total::real_limit))
}

/// The search in which a move costs its cell's toll, perhaps times its length.
pub fn by_cell<'a, B>(
    search: Search<&'a B, Piece>,
    tolls: &'a Tolls,
    has_lengths: bool,
    limit: Option<Total>,
) -> Boxed<'a, B::Cell>
where
    B: Lattice + Board<Cell: Cell> + Sync,
{
    if !has_lengths && tolls.are_whole() {
        let search = search.with_cell_costs(|cell| tolls.whole(cell.point()));
        return boxed(search, limit.map(Total::whole_limit));
    }
    let search = search.with_cell_costs(|cell| tolls.real(cell.point()));
    let limit = limit.map(Total::real_limit);
    if has_lengths { boxed(search.with_length_costs(), limit) } else { boxed(search, limit) }
}

fn boxed<'a, B: Lattice, P: Pricing<B> + 'a>(
    mut search: CostSearch<&'a B, Piece, P>,
    limit: Option<P::Amount>,
) -> Boxed<'a, B::Cell>
where
    CostSearch<&'a B, Piece, P>: Priced<'a, B::Cell>,
{
    search.set_max_cost(limit);
    Box::new(search)
}

impl<'a, B, P> Priced<'a, B::Cell> for CostSearch<&'a B, Piece, P>
where
    B: Lattice + Board<Cell: Cell> + Sync,
    P: Pricing<B, Amount: Into<Total> + Send + Sync + 'a> + Sync,
{
    fn total(&mut self, from: Ends<'_, B::Cell>, to: Ends<'_, B::Cell>) -> Result<Option<Total>> {
        Ok(self.cost(from, to)?.map(Into::into))
    }

    fn totals(&mut self, pairs: Vec<(B::Cell, B::Cell)>) -> Vec<Result<Option<Total>>> {
        self.costs(pairs).into_iter().map(|cost| Ok(cost?.map(Into::into))).collect()
    }

    fn route(
        &mut self,
        from: Ends<'_, B::Cell>,
        to: Ends<'_, B::Cell>,
    ) -> Result<Option<(Route<B::Cell>, Total)>> {
        Ok(self.path(from, to)?.map(|(route, cost)| (route, cost.into())))
    }

    fn routes(&mut self, from: Ends<'_, B::Cell>, to: Ends<'_, B::Cell>) -> Result<Paths<B::Cell>> {
        self.paths(from, to)
    }

    fn flood(
        &mut self,
        source: Ends<'_, B::Cell>,
        is_goal: bool,
    ) -> Result<CostField<'a, B::Cell>> {
        let field = if is_goal { self.field_to(source)? } else { self.field(source)? };
        let greatest = field.max_distance().into();
        Ok((Box::new(move |cell| field.get(cell).map(Into::into)), greatest))
    }
}
