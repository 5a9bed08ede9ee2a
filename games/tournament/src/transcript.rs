//! A game as a text to read and a file to replay.

use bots::tug_of_war::amplitudes;
use games::tug_of_war::{Card, TugOfWar, Turn, View};
use games::turns::{Input, Seat, TurnBased};
use games::{Random, Tick};
use recorder::qtr::{self, Label, MAX_NOTE_CHARS};

use crate::bout::Bout;
use crate::error::Result;
use crate::messages::quoted;
use crate::round_robin::Tournament;

/// The stream of the game's seed for its id.
const ID: u64 = 1 << 33;

/// One game, ready to be written to two files.
pub struct Transcript {
    /// Such as `game-007`.
    pub name: String,
    pub text: String,
    /// The bytes of a `.qtr` file.
    pub replay: Vec<u8>,
}

impl Tournament {
    pub fn transcript(&self, bout: &Bout) -> Result<Transcript> {
        let digits = self.games().to_string().len();
        let recording = bout.recorder.recording();
        let mut random = Random::new(recording.seed, ID);
        let game = (u128::from(random.bits()) << 64 | u128::from(random.bits())).to_le_bytes();
        let note: (Tick, String) = (
            bout.recorder.tick(),
            self.verdict(bout).chars().take(MAX_NOTE_CHARS).collect(),
        );
        let label = Label {
            game,
            simulated: true,
            notes: vec![note],
            ..Label::default()
        };
        Ok(Transcript {
            name: format!("game-{:0digits$}", bout.number),
            text: self.text(bout)?,
            replay: qtr::write(recording, &label)?,
        })
    }

    fn name(&self, bout: &Bout, team: Seat) -> String {
        format!(
            "{} ({})",
            TugOfWar::SEATS[team.index()],
            quoted(&self.entrants[bout.seating[team.index()]].name)
        )
    }

    fn verdict(&self, bout: &Bout) -> String {
        let winner = self.name(bout, bout.winner);
        let loser = self.name(bout, bout.winner.other());
        match &bout.forfeit {
            Some(forfeit) => {
                format!(
                    "{winner} wins. {loser} forfeits in round {}: it {}.",
                    forfeit.round, forfeit.reason
                )
            }
            None => format!(
                "{winner} wins: the last measurement gave |{}>.",
                bout.winner.index()
            ),
        }
    }

    fn text(&self, bout: &Bout) -> Result<String> {
        let recording = bout.recorder.recording();
        let [first, second] = Seat::BOTH.map(|team| self.name(bout, team));
        let mut lines = vec![
            format!(
                "{}, game {}: {first} against {second}",
                TugOfWar::LABEL,
                bout.number
            ),
            format!(
                "Seed {}, rules {}",
                recording.seed,
                serde_json::to_string(&self.rules)?
            ),
            "The state is that after the move. A + marks a card that was just dealt.\n".to_owned(),
            "Round  Team  Move           State             P(0)  Turning   Hand before the move"
                .to_owned(),
        ];
        let mut game = TugOfWar::new(&self.rules, recording.seed);
        for input in &recording.log.inputs {
            let before = game.view(None);
            let Input { chosen, .. } = Input::try_from(input.code)?;
            game.play(chosen)?;
            lines.extend(game.view(None).turns.last().map(|turn| line(turn, &before)));
        }
        let odds = game.view(None).qubit.odds(Seat::First).percent();
        lines.push(format!(
            "\nP(0) at the end: {odds}%\n{}",
            self.verdict(bout)
        ));
        if let Some(forfeit) = bout
            .forfeit
            .as_ref()
            .filter(|forfeit| !forfeit.complaints.is_empty())
        {
            lines.push("\nThe end of the loser's standard error:".to_owned());
            lines.extend(
                forfeit
                    .complaints
                    .lines()
                    .map(|line| line.replace(char::is_control, " ")),
            );
        }
        Ok(lines.join("\n") + "\n")
    }
}

fn line(turn: &Turn, before: &View) -> String {
    let holding = before.holding();
    let kept = holding
        .fresh
        .and_then(|card| holding.hand.without(card))
        .unwrap_or(holding.hand);
    let fresh = holding.fresh.map(|card| format!("+{}", card.label()));
    let hand = kept
        .cards()
        .map(Card::label)
        .map(str::to_owned)
        .chain(fresh)
        .collect::<Vec<_>>()
        .join(" ");
    let played = turn.measured.map_or(turn.played.to_string(), |team| {
        format!("Measure: |{}>", team.index())
    });
    let [zero, one] = amplitudes(turn.after);
    let odds = turn.after.odds(Seat::First).percent();
    let round = turn.round;
    let team = turn.team.index();
    let way = if turn.after.forwards() {
        "forwards"
    } else {
        "back"
    };
    let line = format!(
        "{round:5}  {team:4}  {played:13}  ({zero:+.3}, {one:+.3})  {odds:3}%  {way:8}  {hand}"
    );
    line.trim_end().to_owned()
}
