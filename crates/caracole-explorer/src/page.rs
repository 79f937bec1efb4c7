//! The files of the page, which are part of the binary. No request ever names a file on disk.

use std::sync::LazyLock;

const CSS: &str = "text/css; charset=utf-8";

macro_rules! embedded {
    ($($path:literal)*) => { &[$(($path, include_str!(concat!("../page/", $path)))),*] };
}

/// The viewer, which the zoomable page shares.
const VIEWER: &[(&str, &str)] = embedded! {
    "icon.svg" "theme.css" "board.css" "dom.js" "format.js"
    "view/camera.js" "view/controls.js" "view/gestures.js" "view/pen.js" "view/tiles.js" "view/viewer.js"
};

/// What else the first picture needs.
const OPENING: &[(&str, &str)] = embedded! {
    "panel.css" "rule.css" "modes.css" "dialogs.css" "phone.css"
    "main.js" "address.js" "fold.js" "server.js" "state.js" "stage.js" "status.js" "rule/editor.js"
    "board/cells.js" "board/labels.js" "board/placement.js" "board/supply.js"
};

const PANELS: &[(&str, &str)] = embedded! {
    "panels.js" "inspector.js" "board/marks.js" "board/route.js"
    "rule/armies.js" "rule/bars.js" "rule/board-fields.js" "rule/diagram.js" "rule/panel.js" "rule/picker.js"
    "rule/piece-field.js" "rule/presets.js"
    "modes/lead-plot.js" "modes/orders.js" "modes/pattern.js" "modes/player.js" "modes/proof.js" "modes/steps.js"
    "modes/survey.js" "modes/walk.js"
    "export/command.js" "export/panel.js" "export/picture.js" "export/save.js" "export/svg-pen.js"
};

/// The files of the zoomable page, besides its board.
pub fn zoomable() -> impl Iterator<Item = (&'static str, &'static str)> {
    const OWN: &[(&str, &str)] = embedded! { "zoomable/main.js" };
    [("index.html", include_str!("../page/zoomable/index.html"))].iter().chain(OWN).chain(VIEWER).copied()
}

/// The page names its first modules, so that a browser fetches them together and not import by import.
static INDEX: LazyLock<String> = LazyLock::new(|| {
    let modules = VIEWER.iter().chain(OPENING).filter(|(path, _)| path.ends_with(".js"));
    let links: String = modules.map(|(path, _)| format!("<link rel=\"modulepreload\" href=\"{path}\">")).collect();
    include_str!("../page/index.html").replace("<!-- modules -->", &links)
});

/// All the style sheets in one, in the order above: each request delays the first picture.
static STYLES: LazyLock<String> = LazyLock::new(|| {
    VIEWER.iter().chain(OPENING).filter(|(path, _)| path.ends_with(".css")).map(|(_, text)| *text).collect()
});

/// The media type and the text of the file at a URL's path.
pub fn file(path: &str) -> Option<(&'static str, &'static str)> {
    if path == "/" {
        return Some(("text/html; charset=utf-8", &INDEX));
    }
    if path == "/all.css" {
        return Some((CSS, &STYLES));
    }
    let (name, text) =
        VIEWER.iter().chain(OPENING).chain(PANELS).find(|(name, _)| path.strip_prefix('/') == Some(name))?;
    let media_type = match name.rsplit('.').next() {
        Some("css") => CSS,
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((media_type, text))
}
