//! Who has beaten whom.

use games::turns::Seat;
use stats::Signs;

use crate::bout::{Bout, Forfeit};

/// Wins in so many games.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub wins: usize,
    pub games: usize,
}

impl Tally {
    pub fn rate(self) -> f64 {
        self.wins as f64 / self.games.max(1) as f64
    }

    /// Clopper and Pearson's, at 95%.
    pub fn interval(self) -> [f64; 2] {
        let signs = Signs {
            below: self.games - self.wins,
            at: 0,
            above: self.wins,
        };
        signs
            .interval()
            .map_or([0.0, 1.0], |interval| [interval.low, interval.high])
    }

    fn plus(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            games: self.games + other.games,
        }
    }
}

/// One entrant's games.
#[derive(Clone)]
pub struct Standing {
    /// By opponent, and then by its own team.
    pub against: Vec<[Tally; 2]>,
    pub forfeits: usize,
    /// With the game's number.
    pub first_forfeit: Option<(usize, Forfeit)>,
}

impl Standing {
    pub fn as_team(&self, team: Seat) -> Tally {
        self.against
            .iter()
            .map(|sides| sides[team.index()])
            .fold(Tally::default(), Tally::plus)
    }

    pub fn total(&self) -> Tally {
        self.as_team(Seat::First).plus(self.as_team(Seat::Second))
    }
}

/// By entrant.
pub struct Standings(Vec<Standing>);

impl Standings {
    pub fn new(entrants: usize) -> Self {
        let standing = Standing {
            against: vec![Default::default(); entrants],
            forfeits: 0,
            first_forfeit: None,
        };
        Self(vec![standing; entrants])
    }

    /// Counts a game. If it is the loser's first forfeit, returns that and the loser's place.
    pub fn add<'a>(&mut self, bout: &'a Bout) -> Option<(usize, &'a Forfeit)> {
        for team in Seat::BOTH {
            let own = bout.seating[team.index()];
            let other = bout.seating[team.other().index()];
            let tally = &mut self.0[own].against[other][team.index()];
            *tally = tally.plus(Tally {
                wins: usize::from(team == bout.winner),
                games: 1,
            });
        }
        let place = bout.seating[bout.winner.other().index()];
        let forfeit = bout.forfeit.as_ref()?;
        let loser = &mut self.0[place];
        loser.forfeits += 1;
        loser
            .first_forfeit
            .get_or_insert_with(|| (bout.number, forfeit.clone()));
        (loser.forfeits == 1).then_some((place, forfeit))
    }

    /// Each entrant's place and standing, most wins first.
    pub fn ranked(&self) -> Vec<(usize, &Standing)> {
        let mut ranked: Vec<_> = self.0.iter().enumerate().collect();
        ranked.sort_by_key(|(_, standing)| std::cmp::Reverse(standing.total().wins));
        ranked
    }
}
