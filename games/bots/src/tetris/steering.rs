//! The places that a simulated person considers: those that shifts and turns reach before the piece
//! is dropped.

use games::tetris::{Chart, Deal, Falling, Field, Flight, Key, Placement, Pose, Rules};

use super::pose_set::PoseSet;

/// Turns come first, since that is the order in which people move a piece.
pub(super) const MOVES: [Key; 4] = [Key::Clockwise, Key::Anticlockwise, Key::Left, Key::Right];

/// The fewest presses to every place at the piece's present height, shortest first. The first is to
/// stay.
pub(super) struct Routes {
    chart: Chart,
    places: Vec<Place>,
}

struct Place {
    end: Pose,
    /// The place before, and the key that leads here from it.
    from: Option<(usize, Key)>,
}

impl Routes {
    pub(super) fn new(rules: &Rules, field: &Field, start: Falling) -> Self {
        let mut places = Vec::with_capacity(64);
        let mut seen = PoseSet::with_room(64);
        let chart = Chart::new(rules, field, start);
        places.push(Place {
            end: chart.start(),
            from: None,
        });
        seen.insert(chart.start().number());
        let mut explored = 0;
        while let Some(from) = places.get(explored).map(|place| place.end) {
            for key in MOVES {
                let end = chart
                    .pressed(from, key)
                    .filter(|end| seen.insert(end.number()));
                places.extend(end.map(|end| Place {
                    end,
                    from: Some((explored, key)),
                }));
            }
            explored += 1;
        }
        Self { chart, places }
    }

    /// Where the piece lands from each place.
    pub(super) fn ends(&self) -> impl Iterator<Item = Falling> {
        self.places
            .iter()
            .map(|place| self.chart.falling(self.chart.dropped(place.end)))
    }

    /// The presses for the end at `index`.
    pub(super) fn keys(&self, index: usize) -> Vec<Key> {
        let steps = std::iter::successors(self.places[index].from, |&(before, _)| {
            self.places[before].from
        });
        let mut keys: Vec<_> = steps.map(|(_, key)| key).collect();
        keys.reverse();
        keys
    }
}

/// The rows that a piece must fall before the ceiling lets it turn every way. None of the usual
/// pieces need fall.
pub(super) fn rows_until_it_turns(rules: &Rules, falling: &Falling) -> u32 {
    let at = falling.placements()[0];
    let orientations = if rules.rotation {
        falling.deal().orientations()
    } else {
        1
    };
    let above = |turns| -(at.y + Placement { turns, ..at }.shape().span().0);
    (0..orientations).map(above).fold(0, i32::max) as u32
}

/// `deal` once it has spawned and fallen that far, or as far as it can.
pub(super) fn ready_to_turn(rules: &Rules, field: &Field, deal: Deal) -> Option<Falling> {
    let spawned = Falling::spawn(rules, field, deal)?;
    let room = spawned
        .placements()
        .iter()
        .map(|at| field.room_below(at) as u32);
    Some(match rows_until_it_turns(rules, &spawned) {
        0 => spawned,
        rows => {
            let chart = Chart::new(rules, field, spawned);
            let sunk = |flight: Flight, _| flight.sunk(rules, &chart, 0);
            chart.falling(
                (0..room.fold(rows, u32::min))
                    .try_fold(Flight::new(chart.start()), sunk)?
                    .pose(),
            )
        }
    })
}

#[cfg(test)]
mod tests {
    use games::tetris::{Handling, Setup, Version};

    use super::*;

    #[test]
    fn an_empty_field_has_every_column_in_every_orientation() {
        for handling in Handling::ALL {
            let rules = Rules::preset(Version::Entangled, handling);
            let start = Setup::new(rules).start();
            // In a half of 5 columns S+Z has 3 places lying and 4 upright.
            for (deal, places) in [
                ("O", 9),
                ("I", 7 + 10),
                ("S", 8 + 9),
                ("T", 2 * (8 + 9)),
                ("S+Z", 2 * (3 + 4)),
            ] {
                let falling = Falling::spawn(&rules, start.field(), deal.parse().unwrap()).unwrap();
                assert_eq!(
                    Routes::new(&rules, start.field(), falling).ends().count(),
                    places,
                    "{deal}"
                );
            }
        }
    }
}
