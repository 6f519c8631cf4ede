//! How `kubectl get` prints what it has read.

use crate::apiserver::display::{fill, listed};
use crate::apiserver::{Accepted, Table, TableRow};
use crate::explain::commands;
use crate::kubectl::client::{Aligner, Client, CustomColumn, Layout, Target, list_of, slashed};
use crate::kubectl::stop::{Done, Stop};
use crate::schema::kinds::Kind;
use crate::value::{go_format, text_of};

pub struct Printer<'l> {
    pub layout: &'l Layout,
    shows_kind: bool,
    /// The keys that `-L` names.
    labels: Vec<String>,
    aligner: Aligner,
    /// False once they are printed.
    needs_headings: bool,
}

pub fn kind_of(target: &Target) -> &Kind {
    match target {
        Target::Object(identity) => &identity.kind,
        Target::List(kind) => kind,
    }
}

impl<'l> Printer<'l> {
    pub fn new(client: &Client, layout: &'l Layout, targets: &[Target]) -> Self {
        let has_several_kinds =
            targets.windows(2).any(|pair| kind_of(&pair[0]).qualified != kind_of(&pair[1]).qualified);
        let labels = client.arguments.list("label-columns").into_iter();
        Self {
            layout,
            shows_kind: has_several_kinds || client.arguments.is_on("show-kind"),
            labels: labels.map(String::from).collect(),
            aligner: Aligner::default(),
            needs_headings: !client.arguments.is_on("no-headers"),
        }
    }

    pub fn print_list(&self, client: &mut Client, items: &[Accepted]) -> Done {
        let mut objects = Vec::new();
        for item in items {
            advise_on(client, item);
            objects.push(client.as_printed(item.object.value()));
        }
        client.print_document(self.layout, &list_of(objects))
    }

    pub fn print_each(&mut self, client: &mut Client, items: &[Accepted]) -> Done {
        if let Layout::Columns(columns) = self.layout {
            return self.print_columns(client, columns, items);
        }
        for item in items {
            advise_on(client, item);
            client.print_object(&item.identity, &item.object.value(), "")?;
        }
        Ok(())
    }

    fn print_columns(&mut self, client: &mut Client, columns: &[CustomColumn], items: &[Accepted]) -> Done {
        let mut lines = Vec::new();
        if std::mem::take(&mut self.needs_headings) {
            lines.push(columns.iter().map(|column| column.heading.clone()).collect());
        }
        for item in items {
            advise_on(client, item);
            let object = item.object.value();
            let mut cells = Vec::new();
            for column in columns {
                let found = column.path.find(&object).map_err(Stop::refused)?;
                cells.push(listed(found.into_iter().map(go_format).collect()));
            }
            lines.push(cells);
        }
        client.reply.write(&self.aligner.align(&lines));
        Ok(())
    }

    pub fn print_tables(&mut self, client: &mut Client, tables: &[Table]) {
        let has_headings = self.needs_headings;
        for (position, table) in tables.iter().enumerate() {
            if position > 0 && has_headings {
                client.reply.print("");
            }
            self.needs_headings = has_headings;
            self.aligner = Aligner::default();
            self.print_rows(client, table, None);
        }
    }

    /// `change` is such as `ADDED`, for `--output-watch-events`.
    pub fn print_rows(&mut self, client: &mut Client, table: &Table, change: Option<&str>) {
        let Some(first) = table.rows.first() else { return };
        let mut lines: Vec<Vec<String>> = Vec::new();
        if std::mem::take(&mut self.needs_headings) {
            lines.push(change.map(|_| "EVENT".into()).into_iter().chain(self.headings(client, table, first)).collect());
        }
        for row in &table.rows {
            advise_on(client, &row.item);
            lines.push(
                change.map(|change| format!("{change:8}")).into_iter().chain(self.cells(client, table, row)).collect(),
            );
        }
        client.reply.write(&self.aligner.align(&lines));
    }

    fn shows(&self, is_wide: bool) -> bool {
        !is_wide || matches!(self.layout, Layout::Wide)
    }

    fn headings(&self, client: &Client, table: &Table, first: &TableRow) -> Vec<String> {
        let mut headings = Vec::new();
        if shows_namespace(client, first) {
            headings.push("NAMESPACE".into());
        }
        headings.extend(
            table.columns.iter().filter(|column| self.shows(column.is_wide)).map(|column| column.name.to_uppercase()),
        );
        headings.extend(self.labels.iter().map(|key| key.rsplit('/').next().unwrap_or(key).to_uppercase()));
        if client.arguments.is_on("show-labels") {
            headings.push("LABELS".into());
        }
        headings
    }

    fn cells(&self, client: &Client, table: &Table, row: &TableRow) -> Vec<String> {
        let Accepted { identity, object, .. } = &row.item;
        let mut cells = Vec::new();
        if shows_namespace(client, row) {
            cells.push(identity.namespace.to_string());
        }
        for (column, cell) in table.columns.iter().zip(&row.cells).filter(|(column, _)| self.shows(column.is_wide)) {
            if self.shows_kind && column.name == "Name" {
                cells.push(cell.replacen(&identity.name, &slashed(identity), 1));
            } else {
                cells.push(first_line(cell));
            }
        }
        cells.extend(self.labels.iter().map(|key| text_of(&object.labels()[key]).to_string()));
        if client.arguments.is_on("show-labels") {
            cells.push(fill("{:pairs|<none>}", object.labels(), 0));
        }
        cells
    }
}

fn shows_namespace(client: &Client, row: &TableRow) -> bool {
    client.arguments.is_on("all-namespaces") && row.item.identity.kind.namespaced
}

fn first_line(cell: &str) -> String {
    match cell.split_once(['\n', '\r', '\x0c']) {
        Some((first, _)) => format!("{first}..."),
        None => cell.into(),
    }
}

fn advise_on(client: &mut Client, item: &Accepted) {
    client.check_version(item);
    if item.object.is_ghost() {
        client.reply.advise(commands::only_names_known());
    }
}
