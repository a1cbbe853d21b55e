//! The files of the pages, inside the binary.

use std::collections::BTreeMap;

use include_dir::{include_dir, Dir};
use serde::Serialize;
use serde_json::json;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/pages");

/// `path` is within this folder.
pub fn get(path: &str) -> Option<&'static str> {
    FILES.get_file(path)?.contents_utf8()
}

/// The page at `path` as one file that works offline, with `data` as JSON in its element `#data`.
/// Its style sheets are copied in. Its modules become the entries of an import map, so that each
/// keeps its own scope and the browser finds their order.
pub fn standalone(path: &str, data: &impl Serialize) -> String {
    let mut page = Vec::new();
    for line in embedded(path).lines() {
        let quoted = |start: &str| line.trim().strip_prefix(start)?.split('"').next();
        if let Some(sheet) = quoted(r#"<link rel="stylesheet" href=""#) {
            page.push(format!("<style>{}</style>", embedded(&resolve(path, sheet))));
        } else if let Some(script) = quoted(r#"<script type="module" src=""#) {
            let (main, mut modules) = (resolve(path, script), BTreeMap::new());
            add_module(&main, &mut modules);
            page.push(script_of(r#"type="application/json" id="data""#, data));
            page.push(script_of(r#"type="importmap""#, &json!({ "imports": modules })));
            page.push(format!(r#"<script type="module">import "{main}";</script>"#));
        } else {
            page.push(line.into());
        }
    }
    page.join("\n") + "\n"
}

/// Without `<`, no text of a record can end the element.
fn script_of(attributes: &str, data: &impl Serialize) -> String {
    let json = serde_json::to_string(data).expect("the data is JSON").replace('<', "\\u003c");
    format!("<script {attributes}>{json}</script>")
}

/// Adds a module as a `data:` URL under its path, and all that it imports. Such a URL has no
/// folder, so each import is made to name a path in full.
fn add_module(path: &str, modules: &mut BTreeMap<String, String>) {
    if modules.contains_key(path) {
        return;
    }
    modules.insert(path.into(), String::new());
    let mut lines = Vec::new();
    for line in embedded(path).lines() {
        match line.strip_suffix("\";").and_then(|it| it.rsplit_once(" from \"")) {
            Some((names, target)) => {
                let target = resolve(path, target);
                add_module(&target, modules);
                lines.push(format!("{names} from \"{target}\";"));
            }
            None => lines.push(line.into()),
        }
    }
    let text = lines.join("\n").replace('%', "%25").replace('#', "%23").replace('?', "%3F");
    let url = format!("data:text/javascript;charset=utf-8,{}", text.replace('\n', "%0A"));
    modules.insert(path.into(), url);
}

/// The path that `relative` means in the file at `from`.
fn resolve(from: &str, relative: &str) -> String {
    let mut steps: Vec<_> = from.split('/').collect();
    steps.pop();
    for step in relative.split('/') {
        match step {
            "." => {}
            ".." => _ = steps.pop(),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}

fn embedded(path: &str) -> &'static str {
    get(path).unwrap_or_else(|| panic!("the pages have no file {path}"))
}
