//! Counting cells, to see that a position cannot reach the goal without searching it.

use games::tetris::{Challenge, Deal, Dealt, Goal, Rules, Version};

use super::rounds::KnownState;

/// The fewest and the most cells that some pieces can become.
#[derive(Clone, Copy, Debug, Default)]
struct Area {
    least: u32,
    most: u32,
}

impl Area {
    fn with(self, deal: Deal) -> Self {
        let sizes = deal
            .pieces()
            .iter()
            .map(|piece| piece.shape().cells_at(0, 0).count() as u32);
        Self {
            least: self.least + sizes.clone().min().unwrap_or(0),
            most: self.most + sizes.max().unwrap_or(0),
        }
    }
}

#[derive(Debug)]
pub(super) struct Bounds<'a> {
    goal: &'a Goal,
    width: u32,
    /// What is still to be dealt, by the number of rounds played.
    to_come: Vec<Area>,
    /// Whether cells that share a row always will.
    rows_stay_whole: bool,
}

impl<'a> Bounds<'a> {
    pub(super) fn new(rules: &Rules, challenge: &'a Challenge) -> Self {
        let mut to_come = vec![Area::default()];
        for Dealt { deal, .. } in challenge.rounds(rules).into_iter().rev() {
            let is_pair = rules.version == Version::Entangled && deal.is_superposition();
            let area = to_come[to_come.len() - 1].with(deal);
            to_come.push(if is_pair { area.with(deal) } else { area });
        }
        to_come.reverse();
        Self {
            goal: &challenge.goal,
            width: rules.width.into(),
            to_come,
            rows_stay_whole: !rules.settles(),
        }
    }

    /// False only if no play and no draws reach the goal from `state`.
    pub(super) fn allow(&self, state: &KnownState) -> bool {
        let goal = self.goal;
        let position = &state.position;
        let width = self.width;
        if *goal == Goal::Survive {
            return true;
        }
        let mut rows = position.field().rows().to_vec();
        let mut area = self.to_come[position.rounds() as usize];
        for superposition in position.superpositions() {
            superposition
                .placement
                .cells()
                .for_each(|(x, y)| rows[y as usize] &= !(1 << x));
            area = area.with(superposition.placement.deal);
        }
        // From here on, the classical cells of each row.
        rows.iter_mut().for_each(|row| *row = row.count_ones());
        let cells: u32 = rows.iter().sum();

        if let Goal::Rows(wanted) = goal {
            let needed = wanted.saturating_sub(state.rows);
            // Where rows stay whole, only the cells of the fullest ones can help.
            rows.sort_unstable_by(|a, b| b.cmp(a));
            let of_use = if self.rows_stay_whole {
                rows.iter().take(needed as usize).sum()
            } else {
                cells
            };
            return of_use + area.most >= needed * width;
        }
        let left = || {
            goal.final_rows()
                .into_iter()
                .flatten()
                .map(u32::count_ones)
                .filter(|&cells| cells > 0)
        };
        // The cells beyond those that the goal leaves must all clear, and so make whole rows.
        let Some(spare) = (cells + area.most).checked_sub(left().sum()) else {
            return false;
        };
        let fills_whole_rows = spare % width <= area.most - area.least;
        // Every row that has been begun must either clear or be one of those left.
        let begun = rows.iter().filter(|&&cells| cells > 0).count();
        fills_whole_rows
            && (!self.rows_stay_whole || begun <= (spare / width) as usize + left().count())
    }
}
