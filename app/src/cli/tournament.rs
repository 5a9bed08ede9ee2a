//! `qtetris tournament`. `docs/other-games.md` has the lines that a user's bot reads and writes.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::value_parser;
use games::Seed;
use games::tug_of_war::{Deck, Options, Rules};
use games::turns::Seat;
use rayon::prelude::*;
use serde_json::{Value, json};
use store::files;
use study::counted;
use tournament::{Entrant, Standings, Tally, Tournament, Transcript};

use super::output::{Output, note, progress};
use super::threads::Threads;

/// Games between two steps of the progress bar, for each thread.
const BATCH: usize = 8;

/// Let Qubit Tug-of-War bots play a round robin
///
/// A bot of your own is any program that reads and writes JSON lines, as docs/other-games.md describes. It runs with
/// your rights, so enter only programs that you trust.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  qtetris tournament
  qtetris tournament --bot strong --bot random --games 2000 --json
  qtetris tournament --bot \"python3 docs/tug_bot.py\" --transcripts games")]
pub(super) struct RunTournament {
    /// random, weird, strong or a command. Fewer than two are joined by those three
    #[arg(long = "bot", value_name = "NAME_OR_COMMAND")]
    bots: Vec<String>,
    /// Games for each pairing, half from each side. An odd number is rounded up
    #[arg(long, value_name = "N", default_value = "200", value_parser = value_parser!(u32).range(1..=100_000))]
    games: u32,
    /// Fixes every deal and measurement
    #[arg(long, value_name = "S", default_value = "1")]
    seed: Seed,
    /// The time that a program has for all its moves of a game, starting up included
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    time: Duration,
    /// Write each game as a text and a .qtr replay into this new or empty folder
    #[arg(long, value_name = "DIR")]
    transcripts: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "Rules")]
    rules: RuleFlags,
}

#[derive(clap::Args)]
struct RuleFlags {
    /// Rounds in a game
    #[arg(long, value_name = "N", default_value_t = Options::default().rounds)]
    rounds: u16,
    /// The qubit turns by 2π/N a round
    #[arg(long, value_name = "N", default_value_t = Options::default().period)]
    period: u16,
    /// The most cards that a team holds
    #[arg(long, value_name = "N", default_value_t = Options::default().hand_size)]
    hand_size: u16,
    /// The most cards that a team is dealt
    #[arg(long, value_name = "N", default_value_t = Options::default().budget)]
    budget: u16,
    /// The chance of a card in each round
    #[arg(long, value_name = "P", default_value_t = Options::default().deal_percent)]
    deal_percent: u16,
    /// How often each card is dealt, relative to the others [default: 5,25,25,25,20]
    #[arg(long, value_name = "MEASURE,X,Z,H,REVERSE", value_parser = deck)]
    deck: Option<Deck>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.01..=3600.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("give seconds from 0.01 to 3600")
}

fn deck(text: &str) -> Result<Deck, &'static str> {
    match text
        .split(',')
        .map(|weight| weight.trim().parse::<u16>())
        .collect::<Result<Vec<_>, _>>()
        .as_deref()
    {
        Ok(&[measure, x, z, h, reverse]) => Ok(Deck {
            measure,
            x,
            z,
            h,
            reverse,
        }),
        _ => Err("give five whole numbers from 0 to 1000, such as 5,25,25,25,20"),
    }
}

impl RunTournament {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let RuleFlags {
            rounds,
            period,
            hand_size,
            budget,
            deal_percent,
            deck,
        } = self.rules;
        let options = Options {
            rounds,
            period,
            hand_size,
            budget,
            deal_percent,
            deck: deck.unwrap_or_default(),
        };
        let rules = Rules::try_from(options)?;
        let games_a_side = self.games.div_ceil(2) as usize;
        if let Some(folder) = &self.transcripts {
            let is_free = folder
                .read_dir()
                .map_or(!folder.exists(), |mut files| files.next().is_none());
            ensure!(
                is_free,
                "{} is in use. Give --transcripts a new or empty folder.",
                folder.display()
            );
        }
        let entrants = Entrant::all(&self.bots)?;
        let tournament = Tournament {
            entrants,
            rules,
            seed: self.seed,
            games_a_side,
            time: self.time,
        };
        let standings = self.play(&tournament)?;
        if self.json {
            out.json(&as_json(&tournament, &standings))
        } else {
            print(&tournament, &standings, out)
        }
    }

    fn play(&self, tournament: &Tournament) -> Result<Standings> {
        let pool = self.threads.pool()?;
        let show = progress("Playing");
        let all = tournament.games();
        let batch = BATCH * pool.current_num_threads();
        let mut standings = Standings::new(tournament.entrants.len());
        for first in (0..all).step_by(batch) {
            show.step(first, all)?;
            let games = (first..all.min(first + batch))
                .into_par_iter()
                .with_max_len(1);
            let play = |index| tournament.play(index, &|| show.is_cancelled());
            let bouts = pool.install(|| games.map(play).collect::<tournament::Result<Vec<_>>>());
            // First, so that Ctrl+C reads the same as in every other command.
            show.check()?;
            for bout in bouts? {
                if let Some((place, forfeit)) = standings.add(&bout) {
                    let name = &tournament.entrants[place].name;
                    let game = bout.number;
                    note(format!(
                        "`{name}` forfeits game {game} in round {}: it {}.",
                        forfeit.round, forfeit.reason
                    ));
                }
                if let Some(folder) = &self.transcripts {
                    write(&tournament.transcript(&bout)?, folder)?;
                }
            }
        }
        Ok(standings)
    }
}

fn write(transcript: &Transcript, folder: &Path) -> Result<()> {
    let path = folder.join(&transcript.name);
    files::write_new(&path.with_extension("qtr"), &transcript.replay)?;
    files::write_new(&path.with_extension("txt"), transcript.text.as_bytes())?;
    Ok(())
}

fn as_json(tournament: &Tournament, standings: &Standings) -> Value {
    let name = |place: usize| &tournament.entrants[place].name;
    let figures = |it: Tally| json!({"games": it.games, "wins": it.wins, "win_rate": it.rate(), "interval": it.interval()});
    let mut leaderboard = Vec::new();
    let mut pairings = Vec::new();
    for (place, standing) in standings.ranked() {
        let total = standing.total();
        let forfeit = standing.first_forfeit.as_ref();
        leaderboard.push(json!({
            "bot": name(place), "games": total.games, "wins": total.wins,
            "win_rate": total.rate(), "interval": total.interval(),
            "as_team_0": figures(standing.as_team(Seat::First)), "as_team_1": figures(standing.as_team(Seat::Second)),
            "forfeits": standing.forfeits,
            "first_forfeit": forfeit.map(|(game, it)| json!({"game": game, "round": it.round, "reason": it.reason})),
        }));
        for (other, &[first, second]) in standing
            .against
            .iter()
            .enumerate()
            .filter(|(other, _)| *other != place)
        {
            let first = figures(first);
            let second = figures(second);
            pairings.push(json!({"bot": name(place), "against": name(other), "as_team_0": first, "as_team_1": second}));
        }
    }
    json!({
        "seed": tournament.seed.to_string(), "rules": tournament.rules, "games": tournament.games(),
        "leaderboard": leaderboard, "pairings": pairings,
    })
}

fn print(tournament: &Tournament, standings: &Standings, out: &mut Output) -> Result<()> {
    let name = |place: usize| tournament.entrants[place].name.clone();
    let ranked = standings.ranked();
    let rate = |tally: Tally| {
        let [low, high] = tally.interval().map(|end| 100.0 * end);
        format!("{:5.1}% ({low:.1} to {high:.1})", 100.0 * tally.rate())
    };
    let games = counted(tournament.games(), "game");
    let each = tournament.games_a_side;
    out.line(format!(
        "{games}, {each} from each side of each pairing. Win rates have 95% intervals."
    ))?;
    let rows = ranked.iter().map(|&(place, standing)| {
        let total = standing.total();
        let rank = 1 + ranked
            .iter()
            .filter(|(_, other)| other.total().wins > total.wins)
            .count();
        let [first, second] = Seat::BOTH.map(|team| rate(standing.as_team(team)));
        [
            rank.to_string(),
            name(place),
            total.wins.to_string(),
            rate(total),
            first,
            second,
            standing.forfeits.to_string(),
        ]
    });
    out.table(
        [
            "Rank",
            "Bot",
            "Wins",
            "Win rate",
            "As team 0",
            "As team 1",
            "Forfeits",
        ],
        rows,
    )?;
    if ranked.len() > 2 {
        let pairings = ranked
            .iter()
            .enumerate()
            .flat_map(|(rank, &(place, standing))| {
                ranked[rank + 1..]
                    .iter()
                    .map(move |&(other, _)| (place, other, standing.against[other]))
            });
        let rows = pairings.map(|(place, other, [first, second])| {
            [name(place), name(other), rate(first), rate(second)]
        });
        out.table(["Bot", "Against", "As team 0", "As team 1"], rows)?;
    }
    Ok(())
}
