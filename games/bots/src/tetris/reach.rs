//! The placements that keys can reach: by drops, slides under overhangs, kicks, and steering the
//! copy of an entangled pair that lands last.
//!
//! The search is breadth first by presses, so the first route found to a place is a shortest one.
//! In the air above the stack every row allows the same moves. Poses there count as one, that at
//! the foot of the air, which keeps the search small however high the field is.

use games::tetris::{Chart, Falling, Flight, Key, Placement};

use super::Situation;
use super::pose_set::PoseSet;
use super::steering::MOVES;

/// No cell of any piece lies farther from its pivot.
pub(super) const RADIUS: i32 = 3;

/// How the keys are worked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hands {
    /// The ticks that pass before each press, while the piece falls and its lock delay runs.
    pub ticks_a_press: u32,
    /// Whether left or right may be held until the piece is blocked, where the rules repeat keys.
    /// It takes no time.
    pub(crate) holds: bool,
    /// Whether the soft drop may lower one copy of a pair while the other rests unlocked. In a
    /// route that is a tap.
    pub(crate) soft_drops: bool,
}

impl Hands {
    /// Taps that take no time.
    pub const BOT: Self = Self {
        ticks_a_press: 0,
        holds: false,
        soft_drops: false,
    };
    /// For a search that must miss nothing.
    pub const THOROUGH: Self = Self {
        soft_drops: true,
        ..Self::BOT
    };
    /// Ten taps a second.
    pub const PERSON: Self = Self {
        ticks_a_press: 6,
        ..Self::BOT
    };
    /// For counting the fewest presses.
    pub(crate) const THRIFTY: Self = Self {
        holds: true,
        ..Self::BOT
    };
}

/// One step on the way to a placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RouteStep {
    Tap(Key),
    Hold(Key),
    /// Let the piece fall, or one copy lock, until it is like this.
    WaitFor(Falling),
}

#[derive(Clone, Copy, Debug)]
struct Node {
    flight: Flight,
    /// The index of the node before. The start, at 0, is its own parent.
    parent: u32,
    /// The key that led here and whether it was held; `None` for a wait.
    press: Option<(Key, bool)>,
}

/// Every placement that some hands can reach, each once, those with the fewest presses first.
#[derive(Clone, Debug)]
pub struct Reach {
    chart: Chart,
    /// Also the queue: nodes are expanded in the order in which they were added.
    nodes: Vec<Node>,
    seen: PoseSet,
    /// The nodes at which the piece rests, and their footprints.
    ends: Vec<(usize, u64)>,
}

impl Reach {
    /// Searches from a piece that has just spawned.
    pub fn search(situation: &Situation, hands: Hands) -> Self {
        Self::search_until(situation, hands, None)
    }

    /// What [`Self::route_to`] would give after a search, which stops as soon as it has found
    /// `placed`.
    pub fn route(
        situation: &Situation,
        hands: Hands,
        placed: &[Placement],
    ) -> Option<Vec<RouteStep>> {
        Self::search_until(situation, hands, Some(footprint(placed))).route_to(placed)
    }

    fn search_until(situation: &Situation, hands: Hands, wanted: Option<u64>) -> Self {
        let Situation { rules, rows, .. } = *situation;
        let mut reach = Self {
            chart: Chart::new(rules, situation.field(), situation.falling),
            nodes: Vec::with_capacity(512),
            seen: PoseSet::with_room(512),
            ends: Vec::with_capacity(64),
        };
        reach.visit(
            situation,
            Node {
                flight: Flight::new(reach.chart.start()),
                parent: 0,
                press: None,
            },
        );
        let mut parent = 0;
        let mut ends_checked = 0;
        while let Some(node) = reach.nodes.get(parent as usize)
            && !wanted.is_some_and(|wanted| reach.has_end_since(ends_checked, wanted))
        {
            ends_checked = reach.ends.len();
            if let Some(ready) = node
                .flight
                .waited(rules, &reach.chart, rows, hands.ticks_a_press)
            {
                for key in MOVES {
                    let Some(mut flight) = ready.pressed(rules, &reach.chart, key) else {
                        continue;
                    };
                    reach.visit(
                        situation,
                        Node {
                            flight,
                            parent,
                            press: Some((key, false)),
                        },
                    );
                    if hands.holds && rules.repeat && matches!(key, Key::Left | Key::Right) {
                        while let Some(shifted) = flight.pressed(rules, &reach.chart, key) {
                            flight = shifted;
                        }
                        reach.visit(
                            situation,
                            Node {
                                flight,
                                parent,
                                press: Some((key, true)),
                            },
                        );
                    }
                }
                if hands.soft_drops {
                    reach.soft_drop(situation, ready, parent);
                }
            }
            parent += 1;
        }
        reach
    }

    /// Whether one of the ends from the index `first` on has the footprint `wanted`.
    #[inline(always)]
    fn has_end_since(&self, first: usize, wanted: u64) -> bool {
        self.ends[first..].iter().any(|&(_, other)| other == wanted)
    }

    /// A node stands for all the air below it, at the foot of which one copy may come to rest.
    fn soft_drop(&mut self, situation: &Situation, ready: Flight, parent: u32) {
        let lowered = ready.above_stack(situation.rules, &self.chart);
        let Some(flight) = lowered.soft_dropped(situation.rules, &self.chart, situation.rows)
        else {
            return;
        };
        if lowered.pose() == ready.pose() {
            self.visit(
                situation,
                Node {
                    flight,
                    parent,
                    press: Some((Key::SoftDrop, false)),
                },
            );
        } else {
            self.nodes.push(Node {
                flight: lowered,
                parent,
                press: None,
            });
        }
    }

    /// Most presses lead to where the search has been, so this much is inlined.
    #[inline(always)]
    fn visit(&mut self, situation: &Situation, node: Node) {
        if self
            .seen
            .insert(self.chart.above_stack(node.flight.pose()).number())
        {
            self.add(situation, node);
        }
    }

    /// Adds a node and all that waiting leads to. Waiting costs no press, so the nodes stay in
    /// order of presses.
    fn add(&mut self, situation: &Situation, mut node: Node) {
        let Situation { rules, rows, .. } = *situation;
        let mut lowered = node.flight.above_stack(rules, &self.chart);
        loop {
            let index = self.nodes.len();
            self.nodes.push(node);
            let Some(flight) = lowered.sunk(rules, &self.chart, rows) else {
                let footprint = footprint(self.chart.falling(lowered.pose()).placements());
                if !self.has_end_since(0, footprint) {
                    self.ends.push((index, footprint));
                }
                return;
            };
            node = Node {
                flight,
                parent: index as u32,
                press: None,
            };
            lowered = flight.above_stack(rules, &self.chart);
            if !self.seen.insert(lowered.pose().number()) {
                return;
            }
        }
    }

    /// Where the piece can lock. Two placements that give the same cells under each collapse count
    /// as one.
    pub fn landings(&self, situation: &Situation) -> impl Iterator<Item = Falling> {
        self.ends.iter().map(|&(index, _)| {
            self.chart
                .falling(self.nodes[index].flight.pose())
                .dropped(situation.field())
        })
    }

    /// A way to `placed` with the fewest presses. After its last step the piece is dropped, or left
    /// to fall.
    pub fn route_to(&self, placed: &[Placement]) -> Option<Vec<RouteStep>> {
        let wanted = footprint(placed);
        let &(end, _) = self
            .ends
            .iter()
            .find(|&&(_, footprint)| footprint == wanted)?;
        let path =
            std::iter::successors(Some(end), |&index| Some(self.nodes[index].parent as usize));
        let nodes = path
            .take_while(|&index| index != 0)
            .map(|index| self.nodes[index]);
        // The path runs backwards, so this drops the waits after the last press.
        let mut steps: Vec<_> = nodes
            .skip_while(|node| node.press.is_none())
            .map(|node| node.step(&self.chart))
            .collect();
        steps.reverse();
        Some(steps)
    }

    /// Whether straight drops reach all that keys can, as they do for one piece above a low stack
    /// with no overhang.
    pub(super) fn has_only_drops(situation: &Situation) -> bool {
        let Situation { rules, falling, .. } = *situation;
        let field = situation.field();
        let is_in_the_air = |chart: Chart| chart.above_stack(chart.start()) != chart.start();
        let has_no_overhang = |rows: &[u32]| rows[0] & !rows[1] == 0;
        falling.placements().len() == 1
            && field.width() > 2 * RADIUS
            && field.rows().windows(2).all(has_no_overhang)
            && is_in_the_air(Chart::new(rules, field, falling))
    }

    /// The landings of [`Hands::BOT`]. Straight drops are far quicker to list, where they are all
    /// that there is.
    pub fn for_bot(situation: &Situation) -> Vec<Falling> {
        if !Self::has_only_drops(situation) {
            return Self::search(situation, Hands::BOT)
                .landings(situation)
                .collect();
        }
        let mut landings = Vec::new();
        let mut footprints = Vec::new();
        Self::straight_drops(situation, |landing| {
            let footprint = footprint(landing.placements());
            if !footprints.contains(&footprint) {
                footprints.push(footprint);
                landings.push(landing);
            }
        });
        landings
    }

    /// Only the placements made by turning, then shifting, then dropping straight down. It
    /// allocates nothing.
    pub fn straight_drops(situation: &Situation, mut each: impl FnMut(Falling)) {
        let chart = Chart::new(situation.rules, situation.field(), situation.falling);
        let turns = std::iter::successors(Some(chart.start()), |&from| {
            chart.pressed(from, Key::Clockwise)
        });
        for turned in turns.take(situation.falling.deal().orientations().into()) {
            let start = chart.above_stack(turned);
            let mut at = Some(start);
            let mut key = Key::Left;
            // One call, so that it is inlined: leftwards from the start, and then rightwards.
            while let Some(pose) = at {
                each(chart.falling(chart.dropped(pose)));
                at = chart.pressed(pose, key);
                if at.is_none() && key == Key::Left {
                    at = chart.pressed(start, Key::Right);
                    key = Key::Right;
                }
            }
        }
    }
}

impl Node {
    fn step(self, chart: &Chart) -> RouteStep {
        match self.press {
            Some((key, false)) => RouteStep::Tap(key),
            Some((key, true)) => RouteStep::Hold(key),
            None => RouteStep::WaitFor(chart.falling(self.flight.pose())),
        }
    }
}

/// A hash of the cells of every piece that `placed` may become. Two orientations that cover the
/// same cells have the same one.
pub(super) fn footprint(placed: &[Placement]) -> u64 {
    /// 2^64 over the golden ratio: odd, and it spreads small differences over all bits.
    const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
    let cells = placed.iter().flat_map(|at| {
        at.deal
            .pieces()
            .iter()
            .flat_map(|&piece| at.only(piece).cells())
    });
    cells.fold(1, |hash: u64, (x, y)| {
        hash.wrapping_mul(MIXER).wrapping_add((y * 32 + x) as u64)
    })
}
