//! The window: how it opens, and the stack of screens in it.

mod app;
mod build;
mod clipboard;
mod desktop;
mod failure;
mod launch;
mod served;

use anyhow::bail;
pub use app::App;
pub(crate) use desktop::start;
pub use launch::{Launch, MatchRequest};

use crate::clock::Clock;
use crate::home::Home;

const TITLE: &str = "Quantum Tetris Lab";
const ICON: &[u8] = include_bytes!("../../../packaging/qtetris.png");
const SIZE: [f32; 2] = [1200.0, 780.0];
/// It fits a screen of 1920 by 1080 at twice the scale.
const SMALLEST: [f32; 2] = [800.0, 440.0];
/// About what a title bar and a desktop's panels take of a screen.
const AROUND: [f32; 2] = [80.0, 110.0];

/// Whether there may be a desktop to open a window on.
pub(crate) fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// Opens the window, and returns when it has been closed.
pub(crate) fn open(launch: Launch) -> anyhow::Result<()> {
    if !has_display() {
        bail!(
            "there is no display to open a window on. Run this on a desktop: DISPLAY and WAYLAND_DISPLAY are unset."
        );
    }
    let viewport = egui::ViewportBuilder::default()
        .with_title(TITLE)
        .with_app_id("qtetris")
        .with_icon(eframe::icon_data::from_png_bytes(ICON)?)
        .with_inner_size(SIZE)
        .with_min_inner_size(SMALLEST);
    let options = eframe::NativeOptions {
        viewport,
        clipboard_shortcuts: false,
        // The default menu's Quit ends the process without asking any screen. Without it Cmd+Q reaches egui, which asks to close the window.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            use winit::platform::macos::EventLoopBuilderExtMacOS;
            builder.with_default_menu(false);
        })),
        ..Default::default()
    };
    failure::explained(|opened| {
        let create = |context: &eframe::CreationContext<'_>| {
            opened();
            if let Some(window) = context.winit_window() {
                fit_the_screen(window, &context.egui_ctx);
            }
            crate::theme::install(&context.egui_ctx);
            context.egui_ctx.add_plugin(clipboard::ClipboardKeys);
            Ok(Box::new(App::new(
                &context.egui_ctx,
                launch,
                Home::standard(),
                Clock::system(),
            )) as Box<dyn eframe::App>)
        };
        eframe::run_native("qtetris", options, Box::new(create))
    })
}

/// Only the desktop knows its work area, and a maximised window fills just that.
fn fit_the_screen(window: &winit::window::Window, ctx: &egui::Context) {
    let Some(monitor) = window.current_monitor() else {
        return;
    };
    let screen = monitor.size().to_logical::<f32>(window.scale_factor());
    if screen.width < SIZE[0] + AROUND[0] || screen.height < SIZE[1] + AROUND[1] {
        // X11 ignores this for a window that is still hidden, and a command waits for the first frame.
        ctx.send_viewport_cmd(egui::ViewportCommand::Maximized(true));
    }
}

impl eframe::App for App {
    fn logic(&mut self, _: &egui::Context, _: &mut eframe::Frame) {
        App::logic(self);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
