//! The command line. `docs/commands.md` is its reference.

mod backup;
mod bot;
mod choices;
mod construct;
mod demo;
mod export;
mod identity;
mod import;
mod invite;
mod mark;
mod merge;
mod new;
mod output;
mod play;
mod power;
mod protocol;
mod rank;
mod rehearse;
mod report;
mod restore;
mod serve;
mod sharing;
mod simulate;
mod solve;
mod station;
mod status;
mod tag;
mod threads;
mod tournament;
mod trace;
mod verify;
mod windows;
mod withdraw;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use output::Output;

use crate::window;

const WRONG_USAGE: u8 = 2;

const EXAMPLES: &str = "\
Examples:
  qtetris demo                              see a simulated study and its report
  qtetris new pilot.sqlite                  create a study
  qtetris run pilot.sqlite                  run a participant
  qtetris report pilot.sqlite --out report  write the figures and tables

Exit status: 0 done, 1 refused or failed, 2 wrong usage.";

/// Run, replay and report studies of Quantum Tetris. With no command, it opens the app.
#[derive(Parser)]
#[command(name = "qtetris", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Demo(demo::Demo),
    New(new::New),
    Template(new::PrintTemplate),
    #[command(subcommand)]
    Protocol(protocol::ProtocolCommand),
    Run(windows::Run),
    Serve(serve::Serve),
    Invite(invite::Invite),
    Play(play::Play),
    Replay(windows::Replay),
    Rank(rank::Rank),
    Simulate(simulate::Simulate),
    Status(status::Status),
    Mark(mark::PutMark),
    Log(mark::PrintLog),
    #[command(subcommand)]
    Tag(tag::Tag),
    Station(station::Station),
    Merge(merge::Merge),
    Rename(identity::Rename),
    Join(identity::Join),
    Withdraw(withdraw::Withdraw),
    Import(import::Import),
    Verify(verify::Verify),
    Trace(trace::Trace),
    Report(report::Report),
    Export(export::ExportTables),
    Power(power::SimulatePower),
    Backup(backup::Backup),
    Restore(restore::Restore),
    Rehearse(rehearse::Rehearse),
    Bot(bot::PlayBot),
    Solve(solve::Solve),
    Tournament(tournament::RunTournament),
    Construct(construct::Construct),
}

impl Command {
    fn run(self, out: &mut Output) -> Result<()> {
        match self {
            Self::Demo(command) => command.run(out),
            Self::New(command) => command.run(out),
            Self::Template(command) => command.run(out),
            Self::Protocol(command) => command.run(out),
            Self::Run(command) => command.run(),
            Self::Serve(command) => command.run(out),
            Self::Invite(command) => command.run(out),
            Self::Play(command) => command.run(),
            Self::Replay(command) => command.run(),
            Self::Rank(command) => command.run(out),
            Self::Simulate(command) => command.run(out),
            Self::Status(command) => command.run(out),
            Self::Mark(command) => command.run(out),
            Self::Log(command) => command.run(out),
            Self::Tag(command) => command.run(out),
            Self::Station(command) => command.run(out),
            Self::Merge(command) => command.run(out),
            Self::Rename(command) => command.run(out),
            Self::Join(command) => command.run(out),
            Self::Withdraw(command) => command.run(out),
            Self::Import(command) => command.run(out),
            Self::Verify(command) => command.run(out),
            Self::Trace(command) => command.run(out),
            Self::Report(command) => command.run(out),
            Self::Export(command) => command.run(out),
            Self::Power(command) => command.run(out),
            Self::Backup(command) => command.run(out),
            Self::Restore(command) => command.run(out),
            Self::Rehearse(command) => command.run(out),
            Self::Bot(command) => command.run(out),
            Self::Solve(command) => command.run(out),
            Self::Tournament(command) => command.run(out),
            Self::Construct(command) => command.run(out),
        }
    }
}

/// Every command with its arguments, from which the manual's list is generated.
pub fn commands() -> clap::Command {
    Arguments::command()
}

/// Does what the program's arguments ask.
pub fn main() -> ExitCode {
    let done = match Arguments::try_parse() {
        Ok(Arguments { command: None }) => window::start(),
        Ok(Arguments {
            command: Some(command),
        }) => command.run(&mut Output::default()),
        Err(mistake) if mistake.use_stderr() => {
            output::note(mistake.to_string().trim_end());
            return ExitCode::from(WRONG_USAGE);
        }
        Err(help) => Output::default().line(help.to_string().trim_end()),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::note(format!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
