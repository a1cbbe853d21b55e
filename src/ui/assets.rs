//! The files of the pages, inside the binary.

macro_rules! embed {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = &embed!(
    "gui.html",
    "review.html",
    "style.css",
    "board.css",
    "panel.css",
    "dom.js",
    "board.js",
    "score.js",
    "moves.js",
    "api.js",
    "panel.js",
    "session.js",
    "gui.js",
    "graph.js",
    "review.js"
);

pub fn get(name: &str) -> Option<&'static str> {
    FILES.iter().find(|file| file.0 == name).map(|file| file.1)
}
