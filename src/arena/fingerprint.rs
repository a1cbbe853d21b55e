//! What tells one player from another, whatever their names: the content of the program and of the
//! files that it is given, its other settings, and its limits.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use anyhow::{bail, Result};
use xxhash_rust::xxh3::xxh3_64;

use super::player::Launch;
use super::player_file::PlayerFile;

/// It displays as `HASH PLACE:DIGEST...`. The hash covers everything, and is what `report` compares.
/// Each file follows by itself, so that `--resume` can say which one has changed.
#[derive(Clone, Debug, Default)]
pub struct Fingerprint {
    text: String,
    files: Vec<NamedFile>,
    /// The program at place 0, and then each word that might name a file.
    words: Vec<String>,
    /// The places of the files that the player writes.
    outputs: Vec<usize>,
}

#[derive(Clone, Debug)]
struct NamedFile {
    place: usize,
    /// Where the path starts in its word, as after `--net=`.
    start: usize,
    file: Arc<PlayerFile>,
}

impl NamedFile {
    fn entry(&self) -> String {
        format!("{}:{:016x}", self.place, self.file.digest)
    }
}

impl Fingerprint {
    /// `conditions` is all else that makes the player. Files in `outputs`, and logs, are no part of it.
    pub(super) fn take(mut launch: Launch, conditions: &str, outputs: &[PathBuf]) -> Self {
        let folder = launch.program.directory.clone().unwrap_or_default();
        let locate = |name: &Path| path::absolute(folder.join(name)).unwrap_or_default();
        let executable = launch.program.executable().and_then(PlayerFile::read);
        let program = launch.program.path.display().to_string();
        let mut parts = vec![executable.as_ref().map_or(program.clone(), identity)];
        let mut print = Self { words: vec![program], ..Self::default() };
        print.files.extend(executable.map(|it| NamedFile { place: 0, start: 0, file: it.into() }));

        let argument_count = launch.program.arguments.len();
        for (key, word) in launch.words() {
            let (place, mut part) = (print.words.len(), format!("{key}={word}"));
            // The path may be all of the word, or follow an `=`. A number is never meant as one.
            let starts = [0].into_iter().chain(word.match_indices('=').map(|(at, _)| at + 1));
            let paths = starts.filter(|&start| word[start..].parse::<f64>().is_err());
            let mut paths = paths.map(|start| (start, locate(word[start..].as_ref())));
            if let Some((start, path)) = paths.find(|(_, path)| path.is_file()) {
                let flag =
                    if key.is_empty() && start == 0 && print.words[place - 1].starts_with('-') {
                        &print.words[place - 1]
                    } else {
                        &word[..start]
                    };
                if is_log(&path, &format!("{key} {flag}"))
                    || outputs.iter().any(|it| locate(it) == path)
                {
                    print.outputs.push(place);
                } else if let Some(file) = PlayerFile::read(path) {
                    part = format!("{key}={}{}", &word[..start], identity(&file));
                    print.files.push(NamedFile { place, start, file: file.into() });
                }
            }
            parts.push(part);
            print.words.push(word.clone());
        }
        // The order of options and of variables makes no other player.
        parts[1 + argument_count..].sort();
        parts.extend([folder.display().to_string(), conditions.into()]);
        let hash = format!("{:016x}", xxh3_64(parts.join("\0").as_bytes()));
        let entries = print.files.iter().map(NamedFile::entry);
        print.text = [hash].into_iter().chain(entries).collect::<Vec<_>>().join(" ");
        print
    }

    /// The part of a fingerprint's text that stands for the whole player.
    pub fn hash_in(text: &str) -> Option<String> {
        text.split_whitespace().next().map(str::to_lowercase)
    }

    pub fn files(&self) -> impl Iterator<Item = &PlayerFile> {
        self.files.iter().map(|named| &*named.file)
    }

    /// Takes over the files that another player has too, so that each is kept once.
    pub(super) fn share_files(&mut self, other: &Self) {
        for NamedFile { file, .. } in &mut self.files {
            let mut others = other.files.iter().map(|named| &named.file);
            if let Some(same) = others.find(|it| it.path == file.path && it.digest == file.digest) {
                *file = Arc::clone(same);
            }
        }
    }

    /// Becomes the fingerprint that an earlier run with the same settings has recorded, unless one of
    /// its files has changed since. A file that was not there at first is taken for the player's output.
    pub fn resume(&mut self, recorded: &str) -> Result<()> {
        if self.text == recorded {
            return Ok(());
        }
        let entries: Vec<&str> = recorded.split_whitespace().skip(1).collect();
        self.files.retain(|file| entries.contains(&file.entry().as_str()));
        for entry in entries {
            let place = entry.split(':').next().and_then(|place| place.parse().ok()).unwrap_or(0);
            if !self.outputs.contains(&place) && self.files.iter().all(|file| file.place != place) {
                let word = self.words.get(place).map_or("a file", String::as_str);
                let other_way = if place == 0 {
                    ""
                } else {
                    ". If the player itself writes that file, name it by output=FILE"
                };
                bail!("{word} has changed since, and one result must not mix two programs. Put the earlier file back, or begin a new record{other_way}");
            }
        }
        recorded.clone_into(&mut self.text);
        Ok(())
    }

    /// Looks for changed files, and counts those for which a copy now stands in.
    pub(super) fn count_stand_ins(&self) -> Result<usize> {
        self.files().map(|file| Ok(usize::from(file.stand_in()?.is_some()))).sum()
    }

    pub(super) fn use_stand_ins(&self, launch: &mut Launch) -> Result<()> {
        for NamedFile { place, start, file } in &self.files {
            let Some(copy) = file.stand_in()? else { continue };
            if *place == 0 {
                launch.program.path = copy;
            } else if let Some((_, word)) = launch.words().nth(place - 1) {
                word.replace_range(*start.., &copy.to_string_lossy());
            }
        }
        Ok(())
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// What a file adds to the hash. A script such as `run.sh` or `main.py` often only loads what lies
/// beside it, so equal scripts in two folders that hold more may be two players.
fn identity(file: &PlayerFile) -> String {
    let folder = || -> Option<PathBuf> {
        let mut head = Vec::new();
        File::open(&file.path).ok()?.take(256).read_to_end(&mut head).ok()?;
        let folder = file.path.parent()?.canonicalize().ok()?;
        if head.contains(&0) || folder.read_dir().ok()?.nth(1).is_none() {
            return None;
        }
        // Shards on several machines agree on the way from the current folder.
        let current = Path::new(".").canonicalize().ok()?;
        Some(folder.strip_prefix(current).unwrap_or(&folder).to_owned())
    };
    format!("{}{}", file.digest, folder().unwrap_or_default().display())
}

/// Whether a file's name, or that of the flag or option that names it, calls it a log.
fn is_log(path: &Path, label: &str) -> bool {
    let ending = path.extension().or(path.file_name()).unwrap_or_default();
    let label = label.to_lowercase();
    let mut words = label.split(|letter: char| !letter.is_alphanumeric());
    ending.eq_ignore_ascii_case("log")
        || words.any(|word| matches!(word, "log" | "logfile" | "debuglog"))
}
