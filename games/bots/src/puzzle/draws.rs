//! Going through every way in which some work can draw, by running it again with other answers.

use std::cell::RefCell;

use games::tetris::Pick;

/// What chance decided about the superposition of a round.
#[derive(Clone, Copy, Debug)]
pub(super) enum Draw {
    Collapse(u32, Pick),
    Age(u32, u8),
}

#[derive(Debug, Default)]
struct DrawSequence {
    /// Each answer, and how many there could be.
    answers: Vec<(u8, u8)>,
    asked: usize,
    draws: Vec<Draw>,
}

/// The answers of one run.
#[derive(Debug, Default)]
pub(super) struct DrawAnswers(RefCell<DrawSequence>);

impl DrawAnswers {
    /// Calls `work` once for each sequence of answers that it can be given, and adds what it noted.
    pub(super) fn every_way<T>(work: impl Fn(&Self) -> T) -> impl Iterator<Item = (T, Vec<Draw>)> {
        let mut coming = Some(Vec::new());
        std::iter::from_fn(move || {
            let dice = Self(RefCell::new(DrawSequence {
                answers: coming.take()?,
                ..DrawSequence::default()
            }));
            let result = work(&dice);
            let DrawSequence {
                mut answers, draws, ..
            } = dice.0.into_inner();
            if let Some(last) = answers
                .iter()
                .rposition(|&(answer, count)| answer + 1 < count)
            {
                answers.truncate(last + 1);
                answers[last].0 += 1;
                coming = Some(answers);
            }
            Some((result, draws))
        })
    }

    /// A number below `count`.
    pub(super) fn below(&self, count: u8) -> u8 {
        let run = &mut *self.0.borrow_mut();
        if run.asked == run.answers.len() {
            run.answers.push((0, count));
        }
        run.asked += 1;
        run.answers[run.asked - 1].0
    }

    pub(super) fn note(&self, draw: Draw) {
        self.0.borrow_mut().draws.push(draw);
    }

    /// The two copies of a pair ask about one round, and get one answer.
    pub(super) fn pick(&self, round: u32) -> Pick {
        if let Some(&Draw::Collapse(asked, pick)) = self.0.borrow().draws.last()
            && asked == round
        {
            return pick;
        }
        let pick = Pick::of_lowest_bit(self.below(2).into());
        self.note(Draw::Collapse(round, pick));
        pick
    }
}
