//! The files that pages load. Their folder is named after their contents, so a browser may keep them for good.

use study::Id;

const SCRIPT: &str = "text/javascript; charset=utf-8";

const OWN: [(&str, &str, &str); 7] = [
    (
        "page.css",
        "text/css; charset=utf-8",
        include_str!("../static/page.css"),
    ),
    (
        "icon.svg",
        "image/svg+xml",
        include_str!("../../../packaging/qtetris.svg"),
    ),
    ("page.js", SCRIPT, include_str!("../static/page.js")),
    (
        "connection.js",
        SCRIPT,
        include_str!("../static/connection.js"),
    ),
    ("checks.js", SCRIPT, include_str!("../static/checks.js")),
    (
        "questions.js",
        SCRIPT,
        include_str!("../static/questions.js"),
    ),
    ("canvas.js", SCRIPT, include_str!("../static/canvas.js")),
];

/// The crate `web`, compiled for browsers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bundle {
    pub script: &'static str,
    pub gzipped_wasm: &'static [u8],
}

pub(crate) struct Asset {
    pub(crate) media_type: &'static str,
    pub(crate) bytes: &'static [u8],
    pub(crate) is_gzipped: bool,
}

impl Bundle {
    /// Changes with anything that a page runs or is made from. A page of another version is refused.
    pub(crate) fn version(&self) -> String {
        let texts = OWN
            .iter()
            .map(|(.., text)| *text)
            .chain(crate::pages::TEMPLATES.iter().map(|(_, text)| *text));
        let mut all: String = texts.chain([self.script]).collect();
        all.extend(self.gzipped_wasm.iter().map(|&byte| char::from(byte)));
        Id::of_text(&all).short()
    }

    pub(crate) fn asset(&self, name: &str) -> Option<Asset> {
        let text = |media_type, text: &'static str| Asset {
            media_type,
            bytes: text.as_bytes(),
            is_gzipped: false,
        };
        match name {
            "web.js" => Some(text(SCRIPT, self.script)),
            "web_bg.wasm" => Some(Asset {
                media_type: "application/wasm",
                bytes: self.gzipped_wasm,
                is_gzipped: true,
            }),
            _ => OWN
                .iter()
                .find(|(known, ..)| *known == name)
                .map(|&(_, media_type, own)| text(media_type, own)),
        }
    }
}
