//! A typed document, made ready to be patched in one mode. The API and the page both start here.

use super::admission::unwrap_review;
use super::attempt::{Admission, Proposal, Subject, Verb, is_kubernetes_object};
use super::input::{Source, defines, read_definition};
use super::kustomize;
use super::origin::Input;
use super::review::Review;
use crate::apiserver::releases::{self, Chosen};
use crate::apiserver::{ApiServer, Identity};
use crate::report::{Advice, Caveat, Format, Mode, Problem, code};
use crate::schema::kinds::{DEFINITION, LIMIT_RANGE, RESOURCE_QUOTA, is_kind};
use crate::schema::{Definition, Release};
use crate::server::{AdjustmentKind, Answer};
use crate::text::is_list;
use crate::value::edit::copy;
use crate::value::{Path, Value, text_of};
use std::sync::Arc;

const MAX_OWN_FAULTS: usize = 10;

pub struct Prepared<'t> {
    pub release: &'static Release,
    /// Its value has moved to `typed`, and its other objects to the server.
    pub source: Source<'t>,
    pub typed: Arc<Value>,
    pub mode: Mode,
    pub definition: Option<Definition>,
    admission: Option<Admission>,
    /// Present in server mode.
    cluster: Option<PastedCluster>,
}

/// The API server of a paste. The document itself goes along with each request, which saves copying it.
struct PastedCluster {
    server: ApiServer,
    identity: Arc<Identity>,
    /// What the server made of the document, if that is a manifest.
    created: Option<Answer>,
}

impl<'t> Prepared<'t> {
    pub fn new(
        named_release: Option<&'static Release>,
        mut source: Source<'t>,
        mode: Option<Mode>,
        schema: Option<&str>,
    ) -> Result<Self, Problem> {
        let in_document = |problem: Problem| problem.at(1, 1).in_input("document");
        let admission = match mode {
            None | Some(Mode::Server) => unwrap_review(&mut source.object).map_err(in_document)?,
            Some(Mode::Local | Mode::Rfc) => None,
        };
        let mode = choose_mode(&source, mode).map_err(|message| in_document(Problem::new(message)))?;
        let typed = Arc::new(source.object.value.take());
        let others: Vec<_> = source.others.drain(..).map(|object| object.value).collect();
        let Chosen { release, note } = releases::choose(named_release, &mut others.iter().chain([&*typed]));
        source.notes.extend(note);
        let mut definition = read_definition(schema, &typed)?;
        let mut cluster = None;
        if mode == Mode::Server {
            definition = definition.or_else(|| definition_among(&others, &typed));
            let mut server = server_of(release, others);
            let mut identity = server.make_place(&typed, definition.as_ref());
            if let Some(definition) = &definition {
                server.define(&identity.kind, Arc::new(definition.clone()));
            }
            let mut created = None;
            if admission.is_none() && is_manifest(&typed) {
                let answer = server.create_unadmitted(&typed, &identity, None);
                // It now has a version, and a name if it had only `generateName`.
                identity = server.make_place(answer.outcome().unwrap_or(&typed), definition.as_ref());
                created = Some(answer);
            }
            cluster = Some(PastedCluster { server, identity, created });
        }
        Ok(Self { release, source, typed, mode, definition, admission, cluster })
    }

    /// Takes the pasted objects for all that their cluster holds.
    #[cfg(any(feature = "ui", test))]
    pub fn set_complete(&mut self, is_complete: bool) {
        if let Some(cluster) = &mut self.cluster {
            cluster.server.store.is_complete = is_complete;
        }
    }

    pub fn document(&self) -> &Value {
        self.created().and_then(Answer::outcome).unwrap_or(&self.typed)
    }

    fn created(&self) -> Option<&Answer> {
        self.cluster.as_ref()?.created.as_ref()
    }

    pub fn subject(&self) -> Subject<'_> {
        let document = self.document();
        let definition = self.definition.as_ref();
        let subject = match &self.cluster {
            Some(cluster) => Subject::on(&cluster.server, &cluster.identity, document, definition),
            None => Subject {
                mode: self.mode,
                shape: self.release.shape_of(document, definition),
                definition,
                ..Subject::local(self.release, document)
            },
        };
        Subject { shared: Some(&self.typed), admission: self.admission.as_ref(), ..subject }
    }

    /// Adds what there is to say about the document by itself. `first` is the first patch's answer.
    pub fn review_document(&self, first: &Answer, review: &mut Review) {
        review.advice.extend(self.source.notes.iter().cloned());
        let input = Input::new("document", self.source.text);
        let origin = input.object(&self.source.object);
        let mut add = |mut advice: Advice, path: &Path| {
            if !path.0.is_empty() {
                advice.path = Some(path.pointer());
            }
            review.advice.push(origin.locate(advice, path));
        };
        let faults = self.created().map(Answer::faults).filter(|faults| !faults.is_empty());
        for fault in faults.unwrap_or(&first.own_faults).iter().take(MAX_OWN_FAULTS) {
            let message = format!("The document would be refused by itself, before any patch: {fault}");
            add(Advice::warning("document-invalid", message), &fault.path);
        }
        let adjustments = self.created().map_or(&[][..], |created| &created.adjustments);
        let dropped = adjustments.iter().filter(|adjustment| adjustment.kind == AdjustmentKind::UnknownField);
        for unknown in dropped.take(MAX_OWN_FAULTS) {
            let field = code(&unknown.path.to_string());
            let message = format!("The document itself loses a field when it is created: its kind has no {field}.");
            add(Advice::warning("document-unknown-field", message), &unknown.path);
        }
        if kustomize::is_kustomization(&self.typed) {
            let what = "The document is a `kustomization.yaml`, which no cluster stores.";
            add(Advice::warning("kustomize", format!("{what} {}", kustomize::WHAT_TO_DO)), &Path::root());
        }
        if let Some(admission) = &self.admission {
            let operation = match admission {
                Admission::Create => "CREATE",
                Admission::Update { .. } => "UPDATE",
            };
            let message = format!(
                "The document is an AdmissionReview. The patch applies to its `request.object`, and the result is \
                 judged as that {operation}."
            );
            add(Advice::note("admission-review", message), &Path::root());
        }
        if let Some(created) = self.created() {
            let subject = Subject { document: &self.typed, ..self.subject() };
            let creation = Proposal::manifest(Verb::Create, Value::clone(&self.typed));
            review.compare_releases(&subject, &creation, created, "the document");
            let assumed = "The document has no `resourceVersion`, so it was created first and has its defaults, a \
                           made-up uid and a made-up time.";
            review.caveats.push(Caveat::Assumed(assumed.into()));
        }
    }
}

/// Whether the object has never been on a cluster.
fn is_manifest(object: &Value) -> bool {
    ["resourceVersion", "deletionTimestamp"].iter().all(|field| text_of(&object["metadata"][field]).is_empty())
}

fn definition_among(objects: &[Value], document: &Value) -> Option<Definition> {
    let crd = objects.iter().find(|object| defines(object, document))?;
    Definition::read(crd, text_of(&document["apiVersion"])).ok()
}

fn server_of(release: &'static Release, objects: Vec<Value>) -> ApiServer {
    let mut server = ApiServer::empty(release);
    let objects = objects.into_iter().filter(is_kubernetes_object);
    // Definitions go first, so that no kind is guessed at which has one.
    let (definitions, others): (Vec<_>, Vec<_>) = objects.partition(|object| is_kind(object, DEFINITION));
    for mut object in definitions.into_iter().chain(others) {
        // Admission needs their amounts and defaults as the server would have stored them.
        if is_manifest(&object) && (is_kind(&object, LIMIT_RANGE) || is_kind(&object, RESOURCE_QUOTA)) {
            let identity = server.make_place(&object, None);
            if let Some(created) = server.create_unadmitted(&object, &identity, None).outcome() {
                copy(&mut object, "spec", created);
            }
        }
        server.put_pasted(object);
    }
    server
}

fn choose_mode(source: &Source, chosen: Option<Mode>) -> Result<Mode, &'static str> {
    let document = &source.object.value;
    if let Some(mode @ (Mode::Local | Mode::Rfc)) = chosen {
        return Ok(mode);
    }
    if source.format == Format::Yaml && text_of(document).contains(' ') {
        return Err("This is plain text, not an object. Paste what `kubectl get … -o yaml` prints.");
    }
    let (fallback, why) = if !is_kubernetes_object(document) {
        (Mode::Rfc, "The API server patches only objects with `apiVersion` and `kind`. Use another mode.")
    } else if is_list(document) {
        (Mode::Local, "The API server stores no Lists. Give one of its items, or use another mode.")
    } else {
        return Ok(Mode::Server);
    };
    if chosen.is_some() { Err(why) } else { Ok(fallback) }
}
