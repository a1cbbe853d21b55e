//! The files of the pages, inside the binary.

use include_dir::{include_dir, Dir};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/pages/board");

/// `name` is a path within the pages' folder.
pub fn get(name: &str) -> Option<&'static str> {
    FILES.get_file(name)?.contents_utf8()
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
