//! The programs that read, write and list files.

use super::process::Process;
use crate::shell::interrupt::{Interrupt, Run};

pub fn cat(process: &mut Process) -> Run<u8> {
    let mut operands = process.options("", "", &[])?.operands;
    if operands.is_empty() {
        operands.push("-");
    }
    let mut status = 0;
    for operand in operands {
        let result = process.read(operand).and_then(|text| process.print(&text));
        status |= process.go_on_after(result)?;
    }
    Ok(status)
}

pub fn tee(process: &mut Process) -> Run<u8> {
    let options = process.options("a", "", &[("append", 'a')])?;
    let text = process.read("-")?;
    for path in &options.operands {
        if matches!(*path, "/dev/stderr" | "/dev/tty") {
            process.stderr += &text;
            continue;
        }
        let appends = options.has('a') && process.shell.folder().exists(path)?;
        let earlier = if appends { process.read(path)? } else { String::new() };
        process.shell.folder().write(path, earlier + &text)?;
    }
    process.print(&text)?;
    Ok(0)
}

pub fn touch(process: &mut Process) -> Run<u8> {
    for path in process.options("", "", &[])?.operands {
        let mut folder = process.shell.folder();
        if !folder.exists(path)? {
            folder.write(path, String::new())?;
        }
    }
    Ok(0)
}

/// One name on a line, as when its output is no terminal.
pub fn ls(process: &mut Process) -> Run<u8> {
    let options = process.options("1A", "", &[])?;
    let mut operands = if options.operands.is_empty() { vec!["."] } else { options.operands.clone() };
    operands.sort_unstable();
    for path in &operands {
        if let Some(names) = process.shell.folder().list(path)? {
            if operands.len() > 1 {
                return Err(process.not_modelled());
            }
            for name in names.keys().filter(|name| options.has('A') || !name.starts_with('.')) {
                process.print_line(name)?;
            }
        } else if process.shell.folder().exists(path)? {
            process.print_line(path)?;
        } else {
            process.stderr += &format!("ls: cannot access '{path}': No such file or directory\n");
        }
    }
    Ok(if process.stderr.is_empty() { 0 } else { 2 })
}

pub fn mkdir(process: &mut Process) -> Run<u8> {
    let options = process.options("p", "", &[("parents", 'p')])?;
    for typed in &options.operands {
        let folder = process.shell.folder();
        if !folder.exists(typed)? {
            let path = folder.resolve(typed)?;
            folder.files.make_folder(&path);
        } else if !options.has('p') || !folder.is_folder(typed)? {
            process.stderr += &format!("mkdir: cannot create directory '{typed}': File exists\n");
        }
    }
    Ok((!process.stderr.is_empty()).into())
}

pub fn mktemp(process: &mut Process) -> Run<u8> {
    let options = process.options("d", "", &[])?;
    if !options.operands.is_empty() {
        return Err(process.not_modelled());
    }
    let mut folder = process.shell.folder();
    let mut number = 1;
    while folder.exists(&format!("/tmp/tmp.kubedry{number}"))? {
        number += 1;
    }
    let path = format!("/tmp/tmp.kubedry{number}");
    if options.has('d') {
        folder.files.make_folder(&path);
    } else {
        folder.write(&path, String::new())?;
    }
    process.work += number;
    process.print_line(&path)?;
    Ok(0)
}

pub fn rm(process: &mut Process) -> Run<u8> {
    let options = process.options("frR", "", &[("force", 'f'), ("recursive", 'r')])?;
    for typed in &options.operands {
        let folder = process.shell.folder();
        if folder.is_folder(typed)? && !options.has('r') && !options.has('R') {
            process.stderr += &format!("rm: cannot remove '{typed}': Is a directory\n");
        } else if folder.exists(typed)? {
            let path = folder.resolve(typed)?;
            folder.files.remove(&path);
        } else if !options.has('f') {
            process.stderr += &format!("rm: cannot remove '{typed}': No such file or directory\n");
        }
    }
    Ok((!process.stderr.is_empty()).into())
}

/// `cp` and `mv`, for files.
pub fn copy(process: &mut Process) -> Run<u8> {
    let operands = process.options("f", "", &[])?.operands;
    let not_modelled = process.not_modelled();
    let [sources @ .., target] = &operands[..] else { return Err(not_modelled) };
    let mut folder = process.shell.folder();
    let is_into_folder = folder.is_folder(target)?;
    if sources.is_empty() || sources.len() > 1 && !is_into_folder {
        return Err(not_modelled);
    }
    for source in sources {
        if folder.is_folder(source)? {
            return Err(not_modelled);
        }
        let text = folder.read(process.name, source).map_err(|interrupt| match interrupt {
            Interrupt::Fails(..) => {
                Interrupt::Fails(1, format!("{}: cannot stat '{source}': No such file or directory", process.name))
            }
            other => other,
        })?;
        if process.name == "mv" {
            let path = folder.resolve(source)?;
            folder.files.remove(&path);
        }
        let path = if is_into_folder { format!("{target}/{}", last_name(source)) } else { target.to_string() };
        folder.write(&path, text.to_string())?;
    }
    Ok(0)
}

fn last_name(path: &str) -> &str {
    path.trim_end_matches('/').rsplit('/').next().unwrap_or_default()
}

pub fn basename(process: &mut Process) -> Run<u8> {
    let name = match process.options("", "", &[])?.operands[..] {
        [path] => last_name(path),
        [path, suffix] if last_name(path) == suffix => suffix,
        [path, suffix] => last_name(path).strip_suffix(suffix).unwrap_or(last_name(path)),
        _ => return Err(process.not_modelled()),
    };
    process.print_line(name)?;
    Ok(0)
}

pub fn dirname(process: &mut Process) -> Run<u8> {
    for path in process.options("", "", &[])?.operands {
        process.print_line(match path.trim_end_matches('/').rsplit_once('/') {
            Some(("", _)) => "/",
            Some((folder, _)) => folder,
            None => ".",
        })?;
    }
    Ok(0)
}
