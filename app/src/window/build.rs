//! The one place that knows which screen stands for which destination.

use games::with_turn_based;

use crate::screens::{
    Destination, Env, Screen, challenge, check_in, facilitate, free_play, import, invite, library,
    more_games, new_study, opening, protocol, puzzles, replay, session, start, unsaved_games,
};

pub(super) fn screen(destination: Destination, env: &Env) -> Box<dyn Screen> {
    match destination {
        Destination::Start => start::open(),
        Destination::File(path) => replay::choose(env, path),
        Destination::Replay { source, game } => replay::open(env, source, game),

        Destination::NewStudy => new_study::open(env),
        Destination::Demo => start::open_demo(env),
        Destination::Study(path) => facilitate::open(env, path),
        Destination::Participant { study, session } => {
            facilitate::participant::open(study, session)
        }
        Destination::Withdrawal { study, session } => {
            facilitate::withdraw::open(&env.ctx, &study, session)
        }
        Destination::Import(file) => import::open(file.path, &file.study),
        Destination::Invitation(study) => invite::open(env, study),
        Destination::ProtocolEditor { study, protocol } => protocol::editor::open(study, protocol),
        Destination::ProtocolPreview(protocol) => protocol::preview::open(protocol, env),
        Destination::Recovery(path) => facilitate::backups::recover(env, &path),
        Destination::Restore { study, backup } => facilitate::backups::restore(env, study, backup),
        Destination::CheckIn { study, code, alone } => check_in::open(env, study, code, alone),
        Destination::Session { store, flow, alone } => session::open(env, *store, *flow, alone),

        Destination::FreePlay(seed) => free_play::open(env, seed),
        Destination::Tetris(beginning) => free_play::play(env, beginning),
        Destination::Puzzles(puzzle) => puzzles::open(env, puzzle.map(|puzzle| *puzzle)),
        Destination::Solution(puzzle) => puzzles::solution(env, *puzzle),
        Destination::Challenge => challenge::open(env),
        Destination::Library => library::open(env),
        Destination::UnsavedGames { closing } => unsaved_games::open(env, closing),

        Destination::MoreGames(kind) => more_games::open(env, kind),
        Destination::NewMatch {
            kind,
            settings,
            seed,
        } => with_turn_based!(kind, G => more_games::play::<G>(env, &settings, seed))
            .unwrap_or_else(opening::failed),
        Destination::MatchPlayedOn { kind, replay, tick } => {
            with_turn_based!(kind, G => more_games::play_on::<G>(env, &replay, tick))
                .unwrap_or_else(opening::failed)
        }
        Destination::ResumedMatch { kind, game } => more_games::resume(env, kind, game),
    }
}
