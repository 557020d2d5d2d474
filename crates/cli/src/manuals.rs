//! `pawprint completions` and `pawprint man`, both made from the command line's own definition.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

#[derive(clap::Args)]
#[command(
    after_help = "For bash: pawprint completions bash > ~/.local/share/bash-completion/completions/pawprint"
)]
pub struct Completions {
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn completions(arguments: Completions, mut program: Command) -> Result<ExitCode> {
    // Not straight to stdout, where a closed pipe would be a panic.
    let (mut script, name) = (Vec::new(), program.get_name().to_owned());
    clap_complete::generate(arguments.shell, &mut program, name, &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

/// One page, with a section for each command.
pub fn man(program: Command) -> Result<ExitCode> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let (page, mut out) = (Man::new(program.clone()), Vec::new());
    page.render_title(&mut out)?;
    page.render_name_section(&mut out)?;
    synopsis(&program, &mut out)?;
    page.render_extra_section(&mut out)?;
    let mut text = String::from_utf8(out)?.replace(".SH EXTRA", ".SH DESCRIPTION");
    for command in program.get_subcommands() {
        let (page, mut out) = (Man::new(command.clone()), Vec::new());
        page.render_description_section(&mut out)?;
        synopsis(command, &mut out)?;
        page.render_options_section(&mut out)?;
        let title = format!(".SH \"PAWPRINT {}\"", command.get_name().to_uppercase());
        text +=
            &String::from_utf8(out)?.replace(".SH ", ".SS ").replacen(".SS DESCRIPTION", &title, 1);
    }
    io::stdout().write_all(text.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

/// As `--help` has it. The library's own leaves out the values of options.
fn synopsis(command: &Command, out: &mut impl Write) -> io::Result<()> {
    let usage =
        command.clone().render_usage().to_string().replace("Usage:", "").replace('-', "\\-");
    let forms: Vec<&str> = usage.lines().map(str::trim).collect();
    writeln!(out, ".SH SYNOPSIS\n{}", forms.join("\n.br\n"))
}
