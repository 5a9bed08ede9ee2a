//! A second, plain statement of the rules: a grid of characters, moved one row at a time.

use std::collections::BTreeSet;

use games::tetris::{Deal, Pick, Placement, RoundEnd, Rules, Version};

type Place = (i32, i32);

/// A sign, and the round and copy that put it there.
type Cell = (char, (u32, u8));

const FREE: Cell = ('.', (0, 0));

struct Waiting {
    owner: (u32, u8),
    placement: Placement,
    /// The round at whose end it collapses, unless the field fills first.
    due: Option<u32>,
}

/// Follows a game, given only where pieces locked, what they became and any drawn age.
pub(crate) struct Referee {
    rules: Rules,
    grid: Vec<Vec<Cell>>,
    waiting: Vec<Waiting>,
    score: u32,
    pub(crate) full_collapses: u32,
    /// How many times a body has moved down a row.
    pub(crate) falls: u32,
}

impl Referee {
    pub(crate) fn new(rules: Rules) -> Self {
        let grid = vec![vec![FREE; rules.width.into()]; rules.height.into()];
        Self {
            rules,
            grid,
            waiting: Vec::new(),
            score: 0,
            full_collapses: 0,
            falls: 0,
        }
    }

    /// `next` is what the following round dealt, or would have.
    pub(crate) fn follow(&mut self, number: u32, round: &RoundEnd, next: Deal) {
        let waits = self.rules.version == Version::MaximalAge
            && !(self.rules.once && self.full_collapses > 0);
        self.lock(number, round, waits);
        let mut collapses = self.collapse(round, Some(number));
        if collapses > 0 && self.rules.cascade {
            self.settle();
        }
        self.clear();
        if waits && self.is_full(next) && !self.waiting.is_empty() {
            collapses += self.collapse(round, None);
            self.full_collapses += 1;
            self.settle();
            self.clear();
        }
        assert_eq!(collapses, round.resolution.collapses.len());
        let drawing: Vec<String> = self
            .grid
            .iter()
            .map(|row| row.iter().map(|cell| cell.0).collect())
            .collect();
        assert_eq!(round.position.drawing(), drawing);
        assert_eq!(
            (round.outcome.rounds, round.outcome.score),
            (number, self.score)
        );
        assert_eq!(self.is_full(next), round.topped_out_before.is_some());
    }

    fn at(&self, (x, y): Place) -> Option<Cell> {
        self.grid.get(y as usize)?.get(x as usize).copied()
    }

    fn is_free(&self, placement: Placement) -> bool {
        placement.cells().all(|place| self.at(place) == Some(FREE))
    }

    fn is_full(&self, deal: Deal) -> bool {
        let width = i32::from(self.rules.width);
        let y = if self.rules.pieces.is_standard() {
            1
        } else {
            -deal.shape().cells_at(0, 0).next().unwrap().1
        };
        let is_pair = deal.is_superposition() && self.rules.version == Version::Entangled;
        let columns = if is_pair {
            [(width / 2 - 1) / 2, width - 1 - (width / 2 - 1) / 2]
        } else {
            [(width - 1) / 2; 2]
        };
        self.grid[0].iter().any(|&cell| cell != FREE)
            || !columns.into_iter().all(|x| {
                self.is_free(Placement {
                    deal,
                    x,
                    y,
                    turns: 0,
                })
            })
    }

    fn draw(&mut self, placement: Placement, cell: Cell) {
        placement
            .cells()
            .for_each(|(x, y)| self.grid[y as usize][x as usize] = cell);
    }

    fn lock(&mut self, number: u32, round: &RoundEnd, waits: bool) {
        let placed = &round.placed;
        let quantum = round.placed[0].deal.is_superposition();
        assert_eq!(
            placed.len(),
            if quantum && self.rules.version == Version::Entangled {
                2
            } else {
                1
            }
        );
        for (copy, &placement) in (0..).zip(placed) {
            assert!(
                self.is_free(placement) && !self.is_free(placement.moved(0, 1)),
                "it locks where it rests"
            );
            assert!(self.rules.rotation || placement.turns == 0);
            let in_half = |(x, _)| x / i32::from(self.rules.width / 2) == i32::from(copy);
            assert!(placed.len() == 1 || placement.cells().all(in_half));
            self.draw(placement, (if quantum { '?' } else { '#' }, (number, copy)));
            if quantum {
                let due = (!waits).then(|| number + u32::from(self.age(number, round)) - 1);
                self.waiting.push(Waiting {
                    owner: (number, copy),
                    placement,
                    due,
                });
            }
        }
    }

    fn age(&self, number: u32, round: &RoundEnd) -> u8 {
        if !self.rules.random_age {
            return if self.rules.version == Version::FixedAge {
                self.rules.age
            } else {
                1
            };
        }
        let age = 1 + round
            .position
            .superpositions()
            .iter()
            .find(|it| it.round == number)
            .map_or(0, |it| it.age);
        assert!((self.rules.age..=self.rules.max_age).contains(&age));
        age
    }

    /// Returns how many collapsed.
    fn collapse(&mut self, round: &RoundEnd, now: Option<u32>) -> usize {
        let due: Vec<_> = self.waiting.extract_if(.., |it| it.due == now).collect();
        let became = |owner| {
            round
                .resolution
                .collapses
                .iter()
                .find(|it| (it.was.round, it.was.copy) == owner)
                .unwrap()
                .piece
        };
        for &Waiting {
            owner, placement, ..
        } in &due
        {
            assert!(
                Pick::BOTH
                    .map(|pick| placement.deal.piece(pick))
                    .contains(&became(owner))
            );
            assert!(
                owner.1 == 0 || became(owner) != became((owner.0, 0)),
                "a pair becomes both pieces"
            );
            self.draw(placement, FREE);
            let mut piece = placement.only(became(owner));
            while now.is_some()
                && self.rules.version != Version::FixedAge
                && self.is_free(piece.moved(0, 1))
            {
                piece.y += 1;
            }
            self.draw(piece, ('#', owner));
        }
        due.len()
    }

    /// Only rows of `#` clear, so none with an uncollapsed cell does.
    fn clear(&mut self) {
        let mut cleared = 0;
        while let Some(y) = self
            .grid
            .iter()
            .position(|row| row.iter().all(|cell| cell.0 == '#'))
        {
            self.grid.remove(y);
            self.grid.insert(0, vec![FREE; self.rules.width.into()]);
            self.waiting
                .iter_mut()
                .filter(|it| it.placement.y < y as i32)
                .for_each(|it| it.placement.y += 1);
            cleared += 1;
        }
        self.score += cleared as u32 / 4 * 800 + [0, 100, 300, 500][cleared % 4];
        if cleared > 0 && self.rules.cascade {
            self.settle();
            self.clear();
        }
    }

    fn bodies(&self) -> Vec<Vec<Place>> {
        let places = (0..self.rules.height.into())
            .flat_map(|y| (0..self.rules.width.into()).map(move |x| (x, y)));
        let mut left: BTreeSet<Place> = places
            .filter(|&place| self.at(place) != Some(FREE))
            .collect();
        let mut bodies = Vec::new();
        while let Some(first) = left.pop_first() {
            let mut body = vec![first];
            let mut done = 0;
            while let Some(&(x, y)) = body.get(done) {
                let around = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter();
                body.extend(
                    around.filter(|&place| self.at(place) == self.at(first) && left.remove(&place)),
                );
                done += 1;
            }
            bodies.push(body);
        }
        bodies
    }

    fn settle(&mut self) {
        let mut falling = self.bodies();
        let mut supported = BTreeSet::new();
        while !falling.is_empty() {
            let rests = |&(x, y): &Place| {
                y + 1 == i32::from(self.rules.height) || supported.contains(&(x, y + 1))
            };
            let resting: Vec<_> = falling
                .extract_if(.., |body| body.iter().any(rests))
                .flatten()
                .collect();
            if resting.is_empty() {
                self.lower(&mut falling);
            }
            supported.extend(resting);
        }
    }

    fn lower(&mut self, bodies: &mut [Vec<Place>]) {
        let cells: Vec<_> = bodies
            .iter()
            .flatten()
            .map(|&place| (place, self.at(place).unwrap()))
            .collect();
        cells
            .iter()
            .for_each(|&((x, y), _)| self.grid[y as usize][x as usize] = FREE);
        cells
            .iter()
            .for_each(|&((x, y), cell)| self.grid[y as usize + 1][x as usize] = cell);
        for waiting in self
            .waiting
            .iter_mut()
            .filter(|it| cells.iter().any(|(_, cell)| cell.1 == it.owner))
        {
            waiting.placement.y += 1;
        }
        bodies.iter_mut().flatten().for_each(|place| place.1 += 1);
        self.falls += bodies.len() as u32;
    }
}
