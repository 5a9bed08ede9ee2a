//! Sends the game's sounds to the system. Where that has no way to play them, there is silence.

#[cfg_attr(any(windows, target_os = "macos"), path = "native.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "pulse.rs")]
mod device;

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use play::sound::{Cue, Mixer};

/// Each with its volume.
type Cues = Receiver<(Cue, u8)>;

/// Holds the device open until it is dropped. The default one is silent.
#[derive(Default)]
pub(crate) struct Speaker(Option<Sender<(Cue, u8)>>);

impl Speaker {
    /// Returns at once: a device may take long to open, or never answer.
    pub(crate) fn open() -> Self {
        let (sender, cues) = channel();
        std::thread::spawn(move || device::play(cues));
        Self(Some(sender))
    }

    pub(crate) fn play(&self, cues: impl IntoIterator<Item = Cue>, volume: u8) {
        let Some(sender) = &self.0 else { return };
        for cue in cues {
            // Nobody listens if there is no device.
            sender.send((cue, volume)).ok();
        }
    }
}

/// The other end of a [`Speaker`], from which a device takes its samples.
struct Source {
    cues: Cues,
    mixer: Mixer,
}

impl Source {
    fn new(cues: Cues, samples_a_second: u32) -> Self {
        // What came while the device was opening is too late now.
        cues.try_iter().for_each(drop);
        Self {
            cues,
            mixer: Mixer::new(samples_a_second),
        }
    }

    /// The mixer, with every cue so far. There is none once the speaker has been dropped.
    fn mixer(&mut self) -> Option<&mut Mixer> {
        loop {
            match self.cues.try_recv() {
                Ok((cue, volume)) => self.mixer.start(cue, volume),
                Err(TryRecvError::Empty) => return Some(&mut self.mixer),
                Err(TryRecvError::Disconnected) => return None,
            }
        }
    }
}
