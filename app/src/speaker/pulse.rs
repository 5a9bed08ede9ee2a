//! Sound through a PulseAudio or PipeWire server, which asks for samples as it needs them.

use std::io::{BufReader, Read};
use std::os::unix::net::UnixStream;

use anyhow::{Context, Result};
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    self, AuthParams, AuthReply, ChannelMap, Command, CommandReply, CreatePlaybackStreamReply,
    PlaybackStreamParams, Prop, Props, SampleFormat, SampleSpec, SetClientNameReply,
};

use super::{Cues, Source};

const SAMPLES_A_SECOND: u32 = 48_000;
const SAMPLE_BYTES: u32 = 4;
/// Left to itself, the server buffers two seconds.
const DELAY_MS: u32 = 40;

/// Returns when the speaker has been dropped, or the server has gone.
pub(super) fn play(cues: Cues) -> Result<()> {
    let mut server = Server::connect()?;
    let stream: CreatePlaybackStreamReply = server.ask(Command::CreatePlaybackStream(stream()))?;
    let mut source = Source::new(cues, SAMPLES_A_SECOND);
    let mut wanted = stream.requested_bytes;
    while let Some(mixer) = source.mixer() {
        let samples = (0..wanted / SAMPLE_BYTES).map(|_| mixer.next_sample());
        let bytes: Vec<_> = samples.flat_map(f32::to_le_bytes).collect();
        if !bytes.is_empty() {
            protocol::write_memblock(server.socket.get_mut(), stream.channel, &bytes, 0)?;
        }
        wanted = match server.next_message()? {
            Some(Command::Request(request)) => request.length,
            Some(Command::PlaybackStreamKilled(_)) => break,
            _ => 0,
        };
    }
    Ok(())
}

fn stream() -> PlaybackStreamParams {
    PlaybackStreamParams {
        sample_spec: SampleSpec {
            format: SampleFormat::Float32Le,
            channels: 1,
            sample_rate: SAMPLES_A_SECOND,
        },
        channel_map: ChannelMap::mono(),
        buffer_attr: BufferAttr {
            target_length: SAMPLES_A_SECOND * DELAY_MS / 1000 * SAMPLE_BYTES,
            ..BufferAttr::default()
        },
        flags: StreamFlags {
            adjust_latency: true,
            ..StreamFlags::default()
        },
        ..PlaybackStreamParams::default()
    }
}

struct Server {
    socket: BufReader<UnixStream>,
    /// Of the protocol.
    version: u16,
}

impl Server {
    fn connect() -> Result<Self> {
        let path = pulseaudio::socket_path_from_env().context("there is no sound server")?;
        let mut server = Self {
            socket: BufReader::new(UnixStream::connect(path)?),
            version: protocol::MAX_VERSION,
        };
        // A server lets its own user in without a cookie, but wants one of the right length.
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        let reply: AuthReply = server.ask(Command::Auth(AuthParams {
            version: server.version,
            supports_shm: false,
            supports_memfd: false,
            cookie: cookie.unwrap_or_else(|| vec![0; 256]),
        }))?;
        server.version = server.version.min(reply.version);
        let mut name = Props::new();
        name.set(Prop::ApplicationName, c"Quantum Tetris Lab");
        server.ask::<SetClientNameReply>(Command::SetClientName(name))?;
        Ok(server)
    }

    fn ask<R: CommandReply>(&mut self, command: Command) -> Result<R> {
        protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)?;
        let (_, reply) = protocol::read_reply_message(&mut self.socket, self.version)?;
        Ok(reply)
    }

    /// `None` for one that cannot be read. It is taken whole first, so that the next begins where it should.
    fn next_message(&mut self) -> Result<Option<Command>> {
        let length = protocol::read_descriptor(&mut self.socket)?.length;
        let mut bytes = Vec::new();
        (&mut self.socket)
            .take(length.into())
            .read_to_end(&mut bytes)?;
        let message = Command::read_tag_prefixed(&mut &bytes[..], self.version);
        Ok(message.ok().map(|(_, command)| command))
    }
}
