//! Choosing who can reach the server, and starting it.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use egui::{Context, DragValue, Ui};
use study::Invitation;

use crate::background::Background;
use crate::screens::open_study::OpenStudy;
use crate::serving::Serving;
use crate::widgets::{self, Tone};

const THIS_COMPUTER: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

/// The name of each, and this computer's address there.
type Networks = Vec<(String, IpAddr)>;

pub(super) struct Starting {
    looking: Option<Background<Option<Networks>>>,
    networks: Networks,
    address: IpAddr,
    /// Once the facilitator has chosen one.
    port: Option<u16>,
}

impl Starting {
    pub(super) fn new(ctx: &Context) -> Self {
        Self {
            looking: Some(Background::spawn(ctx, || Some(server::networks()))),
            networks: Vec::new(),
            address: THIS_COMPUTER,
            port: None,
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        open: &OpenStudy,
        invitation: Option<&Invitation>,
        serving: &mut Serving,
    ) {
        self.networks.extend(
            Background::finish(&mut self.looking)
                .flatten()
                .into_iter()
                .flatten(),
        );
        widgets::heading(ui, "Start the server");
        widgets::note(
            ui,
            "People take part in their own browser, and everything is saved in this study. Links work while the server runs.",
        );
        ui.radio_value(
            &mut self.address,
            THIS_COMPUTER,
            "This computer only: to try it, or behind a public address",
        );
        for (name, address) in &self.networks {
            ui.radio_value(
                &mut self.address,
                *address,
                format!("The network {name}, as {address}: for a room that you trust"),
            );
        }
        // The port of last time, so that links which are out go on working.
        let earlier = invitation.and_then(|it| it.local_url.rsplit(':').next()?.parse().ok());
        let mut port = self.port.or(earlier).unwrap_or(Invitation::DEFAULT_PORT);
        if serving.served.is_some() {
            widgets::banner(
                ui,
                Tone::Info,
                "This window is serving another study. Stop that first.",
            );
        }
        ui.horizontal(|ui| {
            if widgets::primary_button_if(
                ui,
                serving.served.is_none() && !serving.is_changing(),
                "Start",
            )
            .clicked()
            {
                let title = open.study.protocol().title.clone();
                serving.start(
                    ui.ctx(),
                    open.path.clone(),
                    title,
                    SocketAddr::new(self.address, port),
                );
            }
            let label = ui.label("Port");
            if ui
                .add(DragValue::new(&mut port).range(1024..=u16::MAX))
                .labelled_by(label.id)
                .changed()
            {
                self.port = Some(port);
            }
        });
    }
}
