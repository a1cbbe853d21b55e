use std::fs;
use std::path::{Path, PathBuf};

use super::{Files, Kind};

const PAGE: Kind = Kind { name: "a page", begins: |head| head.starts_with(b"page") };

fn folder() -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    (folder, path)
}

fn refusal<T>(result: anyhow::Result<T>) -> String {
    format!("{:#}", result.err().expect("a refusal"))
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

fn count(folder: &tempfile::TempDir) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn only_an_empty_file_or_one_of_our_kind_is_replaced() {
    let (folder, path) = folder();
    fs::write(&path, "").unwrap();
    let mut page = Files::default().replace(&path, PAGE).unwrap();
    page.write("page 1").unwrap();
    page.write("page 2").unwrap();
    Files::default().replace(&path, PAGE).unwrap().write("page 3").unwrap();
    assert_eq!(read(&path), "page 3");
    assert!(refusal(Files::default().create(&path)).contains("it exists"));

    fs::write(&path, "1. e5").unwrap();
    assert!(refusal(Files::default().replace(&path, PAGE)).contains("is not a page"));
    assert!(refusal(Files::default().append(&path, PAGE)).contains("is not a page"));
    assert_eq!((read(&path), count(&folder)), ("1. e5".into(), 1));
}

#[test]
fn a_path_that_cannot_be_written_fails_at_the_claim() {
    let (folder, path) = folder();
    assert!(refusal(Files::default().create(&path.join("x"))).contains("there is no folder"));
    assert!(refusal(Files::default().create(&folder.path().join("new/"))).contains("a folder"));
    assert!(refusal(Files::default().create(folder.path())).contains("it is a folder"));
    Files::default().create(&path).unwrap();
    Files::default().append(&path, PAGE).unwrap();
    assert_eq!(count(&folder), 0);
}

#[test]
fn a_write_that_fails_leaves_the_old_file() {
    let (folder, path) = folder();
    fs::write(&path, "page 1").unwrap();
    let written = Files::default().replace(&path, PAGE).unwrap().write_with(|file| {
        file.write_all(&vec![b'x'; 100_000])?;
        anyhow::bail!("no more")
    });
    assert!(refusal(written).contains("no more"));
    assert_eq!((read(&path), count(&folder)), ("page 1".into(), 1));
}

#[test]
fn the_loser_of_a_race_for_a_new_name_keeps_its_work() {
    let (_folder, path) = folder();
    let [mut first, mut second] = [(); 2].map(|()| Files::default().replace(&path, PAGE).unwrap());
    first.write("page 1").unwrap();
    let message = refusal(second.write("page 2"));
    let kept = message.split_once("kept in ").unwrap().1.split_once(": it exists").unwrap().0;
    assert_eq!([read(&path), read(Path::new(kept))], ["page 1", "page 2"]);
}

#[test]
fn a_growing_file_is_locked() {
    let (_folder, path) = folder();
    let mut file = Files::default().append(&path, PAGE).unwrap();
    file.append("page 1, torn").unwrap();
    file.truncate(6).unwrap();
    file.append(" and 2").unwrap();
    assert!(refusal(Files::default().append(&path, PAGE)).contains("another command"));
    assert!(refusal(Files::default().replace(&path, PAGE)).contains("another command"));
    assert_eq!(read(&path), "page 1 and 2", "readers are not locked out");
    drop(file);
    assert_eq!(read(&path), "page 1 and 2");
}

#[cfg(unix)]
#[test]
fn files_are_compared_and_not_their_names() {
    let (folder, path) = folder();
    let [soft, hard, dotted] = ["soft", "hard", "./out"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("out", &soft).unwrap();
    let mut files = Files::default();
    let mut page = files.replace(&soft, PAGE).unwrap();
    assert!(refusal(files.create(&dotted)).contains("also writes"));
    page.write("page").unwrap();
    assert!(soft.is_symlink() && read(&path) == "page");

    fs::hard_link(&path, &hard).unwrap();
    for name in [soft, hard, dotted] {
        assert!(refusal(Files::reading([&path]).replace(&name, PAGE)).contains("reads"));
    }
}

#[cfg(unix)]
#[test]
fn devices_and_descriptors_are_written_in_place() {
    use std::os::fd::AsRawFd;

    let mut files = Files::default();
    files.create(Path::new("/dev/null")).unwrap().write("page").unwrap();
    files.append(Path::new("/dev/null"), PAGE).unwrap().append("page").unwrap();

    let (_folder, path) = folder();
    fs::write(&path, "before ").unwrap();
    let open = fs::File::options().append(true).open(&path).unwrap();
    let descriptor = PathBuf::from(format!("/dev/fd/{}", open.as_raw_fd()));
    files.create(&descriptor).unwrap().write("after").unwrap();
    assert_eq!(read(&path), "before after");
}
