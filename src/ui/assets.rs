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

/// A page that needs no other file. Each of the `modules` comes after those that it imports.
pub fn standalone_page(
    template: &str,
    styles: &[&str],
    modules: &[&str],
    data: &impl serde::Serialize,
) -> String {
    // Joined into one module, the scripts have nothing left to import.
    let lines = modules.iter().flat_map(|module| module.split_inclusive('\n'));
    let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
    // Without `<`, no text of a record can end its element. It goes in last, so that it is never
    // searched for a placeholder.
    let data = serde_json::to_string(data).expect("the data is JSON").replace('<', "\\u003c");
    template
        .replace("/* STYLE */", &styles.concat())
        .replace("/* SCRIPT */", &script)
        .replace("\"DATA\"", &data)
}
