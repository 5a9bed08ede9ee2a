//! A file as a recording, as far as it is sound.

use games::{Checksum, Game, with_game};

use super::bytes::ByteReader;
use super::pieces::{END, HEADER, PLAY, Unpacker};
use super::stretch::{self, Stretch};
use super::{
    Contents, Damage, Fault, MAX_BYTES, MAX_NOTE_CHARS, MAX_NOTES, Unreadable, header, impossible,
};
use crate::verify::feed;
use crate::{AnyRecording, EndReason, Frames, Log, Progress, Recorder, Recording};

/// Reads a `.qtr` file, and plays it. Only a file without a sound header is an error.
pub fn read<G: Game>(file: &[u8]) -> Result<Contents<Recording<G>>, Unreadable> {
    let (first, mut pieces) = open(file)?;
    let (settings, seed, label) = header::read::<G>(first)?;
    let mut recorder = Recorder::<G>::new(settings.clone(), seed);
    let mut contents = Contents {
        label,
        recording: Recording {
            settings,
            seed,
            log: recorder.take_unsaved(),
        },
        damage: None,
    };
    let mut is_whole = false;
    while !is_whole || !pieces.rest.is_empty() {
        let byte = file.len() - pieces.rest.len();
        let piece = if is_whole {
            Err(impossible("something follows its end"))
        } else {
            pieces.next()
        };
        let taken = piece.and_then(|(kind, content)| match kind {
            PLAY => play(content, &mut recorder, &mut contents.recording.log).map(|()| false),
            END => end(content, &mut contents).map(|()| true),
            _ => Err(impossible("a piece is of an unknown kind")),
        });
        match taken {
            Ok(was_the_end) => is_whole = was_the_end,
            Err(fault) => {
                let Progress { tick, outcome, .. } = contents.recording.log.progress;
                contents.damage = Some(Damage {
                    kind: G::KIND,
                    fault,
                    byte,
                    tick,
                    rounds: outcome.rounds,
                });
                break;
            }
        }
    }
    Ok(contents)
}

/// [`read`] for a game of any kind.
pub fn read_any(file: &[u8]) -> Result<Contents<AnyRecording>, Unreadable> {
    with_game!(header::kind(&mut open(file)?.0)?, G => {
        let Contents { label, recording, damage } = read::<G>(file)?;
        Ok(Contents { label, recording: recording.into(), damage })
    })
}

/// The header, and the pieces after it.
fn open(file: &[u8]) -> Result<(ByteReader<'_>, Unpacker<'_>), Unreadable> {
    if file.len() > MAX_BYTES {
        return Err(Unreadable::TooLarge);
    }
    let mut pieces = Unpacker::new(file)?;
    let (HEADER, first) = pieces.next()? else {
        return Err(impossible("its first piece is of the wrong kind").into());
    };
    Ok((first, pieces))
}

/// Adds a stretch to `sound` if it plays as it says.
fn play<G: Game>(
    content: ByteReader<'_>,
    recorder: &mut Recorder<G>,
    sound: &mut Log,
) -> Result<(), Fault> {
    let Stretch { log, marks } = stretch::read(content, sound)?;
    let fed = feed(recorder, &log.inputs, &log.progress);
    let mut played = recorder.take_unsaved();
    let agreed = played
        .rounds
        .iter()
        .zip(&marks)
        .take_while(|&(round, &mark)| stretch::mark(round) == mark)
        .count();
    if fed.is_err()
        || agreed < marks.len().max(played.rounds.len())
        || played.progress.tick != log.progress.tick
    {
        return Err(Fault::Differs((sound.rounds.len() + agreed + 1) as u32));
    }
    played.interruptions = log.interruptions;
    played.progress.ms = log.progress.ms;
    sound.append(played);
    Ok(())
}

fn end<G: Game>(
    mut content: ByteReader<'_>,
    sound: &mut Contents<Recording<G>>,
) -> Result<(), Fault> {
    let checksum = Checksum(u32::from_le_bytes(content.array()?));
    let end = match content.number::<u64>()? {
        0 => None,
        code => {
            let end = EndReason::ALL.into_iter().find(|&end| end as u64 == code);
            Some(end.ok_or_else(|| impossible("its ending is unknown"))?)
        }
    };
    let frames = Frames {
        count: content.number()?,
        slow: content.number()?,
        longest_ms: content.number()?,
    };
    let count = content.count(MAX_NOTES, "notes")?;
    let notes = (0..count)
        .map(|_| Ok((content.tick()?, content.text(MAX_NOTE_CHARS)?)))
        .collect::<Result<_, Fault>>()?;
    content.finish()?;
    let progress = &mut sound.recording.log.progress;
    if checksum != progress.checksum || end.filter(|end| end.is_complete()) != progress.end {
        return Err(Fault::Differs(
            (progress.outcome.rounds + u32::from(progress.end.is_none())).max(1),
        ));
    }
    progress.end = end;
    progress.frames = frames;
    sound.label.notes = notes;
    Ok(())
}
