//! `--link`: the same objects and commands in the playground.

use super::arguments::Flags;
use super::help::USUAL_PORT;
use super::host::Stream;
use super::objects::Objects;
use super::printer::{Printer, Style};
use crate::apiserver::releases;
use crate::report::{Format, Problem};
use crate::schema::Release;
use crate::share::{self, Params};
use crate::text;

/// None unless the flags ask for one.
pub fn link(objects: &Objects, commands: &[&str], flags: &Flags) -> Result<Option<String>, Problem> {
    if !flags.link {
        return Ok(None);
    }
    let fragment = params(objects, commands, flags).and_then(|params| share::write_checked(&params));
    let fragment = fragment.map_err(|problem| Problem::new(format!("There is no link: {}", problem.message)))?;
    let site = flags.site.clone().unwrap_or_else(|| format!("http://127.0.0.1:{USUAL_PORT}/"));
    Ok(Some(format!("{}#{fragment}", site.split('#').next().unwrap_or_default())))
}

fn params(objects: &Objects, commands: &[&str], flags: &Flags) -> Result<Params, Problem> {
    let mut params = Params::of(&[("view", "delete"), ("workloads", "1")]);
    let documents = text::read_outputs(&objects.text)?.documents;
    let named = objects.options.kubernetes.as_deref().map(Release::named).transpose()?;
    params.push("kubernetes", releases::choose(named, &mut documents.iter()).release.version);
    params.push("objects", text::write_all(&documents, Format::Yaml)?);
    for command in commands.iter().filter(|command| !command.is_empty()) {
        params.push("command", *command);
    }
    for image in &objects.options.broken_images {
        params.push("broken", image);
    }
    if objects.options.complete == Some(true) {
        params.push("complete", "1");
    }
    Ok(if flags.show_secrets { params } else { share::redact(&params, &Params::default()) })
}

pub fn print_link(printer: &mut Printer, link: &str, flags: &Flags) {
    let secrets = if flags.show_secrets { "Secrets too" } else { "with stand-ins for Secrets' values" };
    let heading = format!("This link holds your objects and commands, {secrets}:");
    printer.to(Stream::Stdout).heading(Style::Faint, &heading).line(link);
}
