//! `kubedry why`: what holds an object in Terminating.

use super::arguments::{Flags, take_namespace};
use super::earlier_apply::EarlierApply;
use super::files::Files;
use super::host::{Host, Stream};
use super::link::{link, print_link};
use super::mask::Mask;
use super::objects::Objects;
use super::printer::{Printer, Style};
use super::problems::{heeded_notes, print_advice};
use crate::api::{Cluster, Stuck};
use crate::report::Problem;
use crate::scenario::SecretValues;
use serde::Serialize;

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    diagnosis: Option<&'a Stuck>,
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<String>,
}

pub fn explain(
    words: &[String],
    flags: &Flags,
    host: &dyn Host,
    files: &Files,
    printer: &mut Printer,
) -> Result<u8, Problem> {
    let names = match &flags.objects[..] {
        [] if files.has_piped_input() => &["-".to_string()],
        [] => return Err(Problem::new("`why` needs the objects: pipe them in, or name them with --objects.")),
        names => names,
    };
    let objects = Objects::read(names, &flags.cluster, files, &EarlierApply::none())?;
    let (mut cluster, notes) = host.working(|| objects.load())?;
    let mut secrets = SecretValues::default();
    secrets.add_store(cluster.inner.store());
    let diagnoses = host.working(|| diagnose(&mut cluster, words, flags))?;
    let link = link(&objects, &[], flags)?;
    if flags.json {
        printer.json(&Json { diagnosis: diagnoses.first(), link });
        return Ok(0);
    }

    let mask = Mask::of(flags, &secrets, files, &[], Some(cluster.inner.store()));
    print_advice(printer.to(Stream::Stderr), &heeded_notes(notes, flags, &mask), flags);
    printer.to(Stream::Stdout);
    for (index, diagnosis) in diagnoses.iter().enumerate() {
        if index > 0 {
            printer.line("");
        }
        print_diagnosis(printer, diagnosis);
    }
    if let Some(link) = link {
        print_link(printer, &link, flags);
    }
    Ok(0)
}

fn diagnose(cluster: &mut Cluster, words: &[String], flags: &Flags) -> Result<Vec<Stuck>, Problem> {
    cluster.settle();
    let (namespace, operands) = take_namespace(words);
    let parts: Vec<_> = operands.iter().flat_map(|word| word.split('/')).collect();
    match parts[..] {
        [kind, name] => return Ok(vec![cluster.why(kind, name, namespace)?]),
        [] => {}
        _ => return Err(Problem::new("`why` takes a kind and a name, as in `kubedry why namespace pay`.")),
    }
    let ids = cluster.stuck_objects();
    if ids.is_empty() {
        return Err(Problem::new("None of the objects is stuck in Terminating."));
    }
    if flags.json && ids.len() > 1 {
        return Err(Problem::new(format!("Name the object to explain, one of: {}.", ids.join(", "))));
    }
    Ok(ids.iter().filter_map(|id| cluster.why_stuck(id)).collect())
}

fn print_diagnosis(printer: &mut Printer, diagnosis: &Stuck) {
    printer.styled(Style::Bold, &format!("Why {} is still there", diagnosis.object)).line("");
    for link in &diagnosis.chain {
        printer.text("  ").styled(Style::Bold, &link.object);
        if !link.others.is_empty() {
            printer.styled(Style::Bold, &format!(" and {} more", link.others.len()));
        }
        if link.root_cause {
            printer.styled(Style::Red, " (root cause)");
        }
        printer.text(": ").line(&link.reason);
    }
    if !diagnosis.collect.is_empty() {
        printer.heading(Style::Bold, "To learn more, run these read-only commands and give kubedry their output too");
        printer.indented(2, &diagnosis.collect.join("\n"));
    }
    if !diagnosis.ways.is_empty() {
        printer.heading(Style::Bold, "Ways out, safest first");
    }
    for (index, way) in diagnosis.ways.iter().enumerate() {
        printer.text(&format!("  {}. {} ", index + 1, way.label));
        printer.styled(Style::Yellow, &format!("({})", way.risk)).line("");
        printer.indented(5, way.note.as_deref().unwrap_or_default()).indented(7, &way.commands.join("\n"));
        for skipped in &way.skipped {
            printer.text("     It skips: ").line(skipped);
        }
    }
}
