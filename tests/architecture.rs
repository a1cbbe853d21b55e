//! The order of imports that docs/architecture.md promises.

use std::fs;
use std::path::{Path, PathBuf};

const MANUAL: &str = include_str!("../docs/architecture.md");

/// The top-level modules, in the order of the manual's table.
fn layers() -> Vec<&'static str> {
    let rows = MANUAL.split("| Module |").nth(1).unwrap().lines().skip(2);
    rows.map_while(|row| row.strip_prefix("| `")?.split(['/', '.']).next()).collect()
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().filter(|it| *it == "rs").map(|_| path.into())),
    }
}

/// The top-level modules that a file names, outside its tests. A path that climbs out by `super`
/// counts too.
fn imports(text: &str, depth: usize) -> Vec<&str> {
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let starts = ["crate::".to_owned(), "super::".repeat(depth)];
    let paths = starts.iter().flat_map(|start| code.split(start.as_str()).skip(1));
    paths
        .map(|path| path.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap())
        .collect()
}

#[test]
fn a_module_imports_only_from_those_above_it_in_the_manual() {
    let (layers, root) = (layers(), Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let mut checked = 0;
    for file in sources(&root) {
        let path = file.strip_prefix(&root).unwrap().with_extension("");
        let parts: Vec<_> =
            path.iter().map(|it| it.to_str().unwrap()).filter(|&it| it != "mod").collect();
        if matches!(parts[0], "lib" | "main") || parts.contains(&"tests") {
            continue;
        }
        let place = layers.iter().position(|&layer| layer == parts[0]);
        let allowed = &layers[..=place.unwrap_or_else(|| panic!("the manual lacks {}", parts[0]))];
        for import in imports(&fs::read_to_string(&file).unwrap(), parts.len()) {
            assert!(allowed.contains(&import), "{} imports {import:?}", path.display());
            checked += 1;
        }
    }
    assert!(checked > 100);
}
