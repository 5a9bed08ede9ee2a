//! Plays a scene by the rules and keeps every frame.

use games::tetris::{Input, Key, Rules, RulesError, Setup, Tetris, Version};
use games::{Game, Seed};

use super::scenes::{Move, Still, Take};
use crate::tetris::draw::Moment;

/// In frames, of which a second has as many as it has ticks.
const FIRST_LOOK: u32 = 60;
const BETWEEN_KEYS: u32 = 16;
const READING_TIME: u32 = 170;
const BRISK: u32 = 5;
/// The end of a round is shown in slow motion.
const TICKS_A_FRAME: f32 = 0.4;

pub(super) struct Frame {
    pub(super) moment: Moment,
    pub(super) caption: &'static str,
}

#[derive(Default)]
pub(super) struct Film {
    pub(super) frames: Vec<Frame>,
    /// The frame that stands for the whole.
    pub(super) still: usize,
}

impl Film {
    pub(super) fn shoot(scene: &[Take], rules: Rules) -> Result<Self, RulesError> {
        let mut film = Self::default();
        for take in scene {
            let script = take.moves.iter().map(|next| next.round).collect();
            let setup = Setup::new(staged(rules, take)?)
                .with_board(&take.board)?
                .with_script(script)?;
            let mut camera = Camera {
                game: Tetris::new(&setup, Seed(1)),
                film: &mut film,
                still: take.still,
            };
            take.moves.iter().for_each(|next| camera.play(next));
        }
        Ok(film)
    }
}

fn staged(rules: Rules, take: &Take) -> Result<Rules, RulesError> {
    let usual = Rules::preset(rules.version, rules.handling);
    rules.with(|options| {
        options.width = take.board[0].len() as u8;
        options.height = take.height;
        // The field is short: the piece waits while it is steered, and then falls slowly enough to follow.
        options.speed = 0;
        options.soft_drop_interval = 7;
        options.lock_delay = usual.lock_delay;
        // The take says what is dealt, and at what age.
        options.distinct_pairs = false;
        options.all_seven = false;
        options.random_age = false;
        options.max_age = usual.max_age;
        if take.has_own_pieces {
            options.version = Version::Classical;
            options.once = false;
            options.hidden_age = false;
        } else {
            options.pieces = usual.pieces;
        }
    })
}

struct Camera<'a> {
    game: Tetris,
    film: &'a mut Film,
    still: Option<Still>,
}

impl Camera<'_> {
    fn play(&mut self, next: &Move) {
        let [falling, landed] = next.captions;
        let round = self.game.outcome().rounds + 1;
        let (look, pace) = if round == 1 {
            (FIRST_LOOK, BETWEEN_KEYS)
        } else {
            (BETWEEN_KEYS, BRISK)
        };
        self.run(look, falling);
        let side = if next.shift < 0 {
            Key::Left
        } else {
            Key::Right
        };
        let turns = std::iter::repeat_n(Key::Clockwise, next.turns.into());
        for key in turns.chain(std::iter::repeat_n(side, next.shift.unsigned_abs().into())) {
            self.key(Input::press(key));
            self.key(Input::release(key));
            self.run(pace, falling);
        }
        self.run(pace, falling);
        if self.still == Some(Still::Aimed) && round == 1 {
            self.film.still = self.film.frames.len() - 1;
        }

        self.key(Input::press(Key::SoftDrop));
        while self.game.outcome().rounds < round && self.game.ending().is_none() {
            self.run(1, falling);
        }
        self.key(Input::release(Key::SoftDrop));
        if self.still == Some(Still::RoundEnd(round)) {
            self.film.still = self.film.frames.len();
        }
        self.linger(
            if falling == landed {
                BETWEEN_KEYS
            } else {
                READING_TIME
            },
            landed,
        );
    }

    fn key(&mut self, input: Input) {
        // Refused only once the game is over, and the tests show that no scene ends its game.
        let _ = self.game.apply(input, &mut Vec::new());
    }

    fn tick(&mut self) {
        self.game
            .advance_to(self.game.tick().plus(1), &mut Vec::new());
    }

    fn run(&mut self, ticks: u32, caption: &'static str) {
        for _ in 0..ticks {
            // The last round's end has been shown already.
            self.film.frames.push(Frame {
                moment: Moment {
                    view: self.game.view(),
                    since_round: f32::MAX,
                    futures: false,
                },
                caption,
            });
            self.tick();
        }
    }

    /// Shows the round's end with the next piece held back, and then skips the rules' pause.
    fn linger(&mut self, frames: u32, caption: &'static str) {
        let mut view = self.game.view();
        view.falling = None;
        let started = self.game.tick();
        while self.game.view().falling.is_none() && self.game.ending().is_none() {
            self.tick();
        }
        let pause = (self.game.tick().0 - started.0) as f32;
        let looking = if frames == READING_TIME {
            FIRST_LOOK
        } else {
            0
        };
        for frame in 0..frames.max((pause / TICKS_A_FRAME) as u32 + looking) {
            let moment = Moment {
                view: view.clone(),
                since_round: frame as f32 * TICKS_A_FRAME,
                futures: false,
            };
            self.film.frames.push(Frame { moment, caption });
        }
    }
}
