//! Completions, the manual page, and the links between the docs.

use std::path::Path;
use std::process::Command;

use crate::sandbox::Sandbox;

#[test]
fn bash_completes_commands_and_their_options() {
    if !pawprint_corpus::has_tool("bash") {
        return;
    }
    let sandbox = Sandbox::new();
    let script = sandbox.write("script", sandbox.pawprint(&["completions", "bash"]).stdout);
    for (words, expected) in [(&["explo"][..], "explore"), (&["build", "--me"], "--mend")] {
        let complete = r#"source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            _pawprint pawprint "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}""#;
        let output = Command::new("bash")
            .args(["-c", complete])
            .arg(&script)
            .arg("pawprint")
            .args(words)
            .output();
        assert_eq!(String::from_utf8(output.unwrap().stdout).unwrap().trim(), expected);
    }
}

#[test]
fn the_manual_page_has_each_command_with_its_options() {
    if !pawprint_corpus::has_tool("man") {
        return;
    }
    let sandbox = Sandbox::new();
    let file = sandbox.write("pawprint.1", sandbox.pawprint(&["man"]).stdout);
    let shown = Command::new("man").arg("-l").arg(file).env("LC_ALL", "C").output().unwrap();
    let page = String::from_utf8_lossy(&shown.stdout);
    for expected in ["PAWPRINT PLAY", "--resume", "PAWPRINT EXPLORE", "--goal", "PAWPRINT_DATA"] {
        assert!(page.contains(expected), "{expected}: {shown:?}");
    }
}

#[test]
fn every_link_in_the_docs_leads_to_a_file_and_a_heading() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let found =
        ["docs", "examples", "roms", "README.md", "ARCHITECTURE.md"].map(|it| root.join(it));
    let pages = found.into_iter().flat_map(walkdir::WalkDir::new).map(|it| it.unwrap().into_path());
    let mut links = 0;
    for page in pages.filter(|path| path.extension().is_some_and(|it| it == "md")) {
        let text = std::fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in targets.filter(|link| !link.starts_with("https:")) {
            let (name, anchor) = link.split_once('#').unwrap_or((link, ""));
            let file = if name.is_empty() { page.clone() } else { page.with_file_name(name) };
            let is_heading = |line: &str| {
                let kept = |it: &char| it.is_alphanumeric() || " -".contains(*it);
                let title: String = line.to_lowercase().chars().filter(kept).collect();
                line.starts_with('#') && title.trim().replace(' ', "-") == anchor
            };
            let has_heading = || std::fs::read_to_string(&file).unwrap().lines().any(is_heading);
            assert!(file.exists() && (anchor.is_empty() || has_heading()), "{page:?}: {link}");
            links += 1;
        }
    }
    assert!(links > 40, "{links}");
}

#[test]
fn the_index_lists_every_page() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    let index = std::fs::read_to_string(docs.join("README.md")).unwrap();
    for page in std::fs::read_dir(docs).unwrap() {
        let name = page.unwrap().file_name().into_string().unwrap();
        if name.ends_with(".md") && name != "README.md" {
            assert!(index.contains(&format!("]({name})")), "docs/README.md lacks {name}");
        }
    }
}
