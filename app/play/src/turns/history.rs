//! Every moment of a game so far.

use games::turns::{Input, Match, Played, Seat, Setup, TurnBased, View};
use games::{Game, Tick};
use recorder::Recording;
use study::protocol::Words;

use super::{Board, Scene};

pub(super) struct History<G: TurnBased> {
    pub(super) setup: Setup<G::Rules>,
    /// The game after each number of moves: as the first seat knows it, as the second does, and as both do.
    views: [Vec<G::View>; 3],
    /// The last moment.
    pub(super) latest: View<G>,
}

impl<G: TurnBased> History<G> {
    /// As far as the recording is sound.
    pub(super) fn of(recording: &Recording<Match<G>>) -> Self {
        let mut game = Match::<G>::new(&recording.settings, recording.seed);
        let latest = game.view();
        let mut views = Default::default();
        remember(&mut views, &latest);
        for input in recording
            .log
            .inputs
            .iter()
            .map_while(|input| Input::try_from(input.code).ok())
        {
            if game.apply(input, &mut Vec::new()).is_err() {
                break;
            }
            remember(&mut views, &game.view());
        }
        Self {
            setup: recording.settings.clone(),
            views,
            latest: game.view(),
        }
    }

    /// Adds the moment after one more move.
    pub(super) fn push(&mut self, latest: View<G>) {
        remember(&mut self.views, &latest);
        self.latest = latest;
    }

    pub(super) fn end(&self) -> Tick {
        Tick(self.latest.played().len() as u32)
    }

    /// The moves up to `tick`.
    pub(super) fn played(&self, tick: Tick) -> &[Played<G::Move>] {
        &self.latest.played()[..tick.min(self.end()).0 as usize]
    }

    pub(super) fn to_move(&self, tick: Tick) -> Option<Seat> {
        self.latest
            .played()
            .get(tick.0 as usize)
            .map(|next| next.seat)
            .or_else(|| self.latest.to_move())
    }

    /// The game after each number of moves, as `seat` knows it.
    pub(super) fn views(&self, seat: Option<Seat>) -> &[G::View] {
        &self.views[seat.map_or(2, Seat::index)]
    }

    /// The moment at `tick`, in which nobody may move and no amplitudes are shown.
    pub(super) fn scene<'a>(
        &'a self,
        words: &'a Words,
        tick: Tick,
        seat: Option<Seat>,
        since_move: f32,
    ) -> Scene<'a, G> {
        let played = self.played(tick);
        let views = self.views(seat);
        let view = &views[played.len()];
        let earlier = &views[..played.len()];
        Scene {
            rules: &self.setup.rules,
            view,
            earlier,
            played,
            seat,
            legal: &[],
            since_move,
            words,
            amplitudes: false,
        }
    }
}

impl<G: Board> History<G> {
    /// The name of one of the moves so far, and what came of it.
    pub(super) fn told(&self, words: &Words, played: &Played<G::Move>) -> (String, String) {
        let views = self.views(None);
        let number = played.number as usize;
        let result = G::move_result(words, &views[number - 1], played.chosen, &views[number]);
        (G::move_name(words, played.chosen), result)
    }
}

fn remember<G: TurnBased>(views: &mut [Vec<G::View>; 3], view: &View<G>) {
    for (views, seat) in views
        .iter_mut()
        .zip([Some(Seat::First), Some(Seat::Second), None])
    {
        views.push(view.of(seat));
    }
}
