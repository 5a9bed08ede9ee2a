//! Sound on Windows and macOS.

use std::sync::mpsc::channel;

use anyhow::{Context, Result};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::{Cues, Source};

/// Returns when the speaker has been dropped.
pub(super) fn play(cues: Cues) -> Result<()> {
    let device = cpal::default_host()
        .default_output_device()
        .context("there is no audio device")?;
    let config: cpal::StreamConfig = device.default_output_config()?.into();
    let channels = usize::from(config.channels.max(1));
    let mut source = Source::new(cues, config.sample_rate);
    let (end, ended) = channel();
    // Both systems mix in 32-bit floats.
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        let Some(mixer) = source.mixer() else {
            samples.fill(0.0);
            end.send(()).ok();
            return;
        };
        for frame in samples.chunks_mut(channels) {
            frame.fill(mixer.next_sample());
        }
    };
    let stream = device.build_output_stream(config, fill, drop, None)?;
    stream.play()?;
    Ok(ended.recv()?)
}
