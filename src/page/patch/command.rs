//! A pasted command, run by kubectl on the cluster of the pasted documents.

use super::request::Options;
use crate::apiserver::{ApiServer, Identity};
use crate::cluster::Cluster;
use crate::explain::{Home, Prepared, Review, Run, names};
use crate::kubectl::{self, ErrorKind, Input, Reply};
use crate::report::{Advice, PatchType, Problem, code};
use crate::server::validation::on_demand::OnDemand;
use crate::server::{Answer, Cause, Status};
use crate::text::{self, excerpt};
use crate::value::edit::{clear, fill};
use crate::value::text_of;

/// The name of the file that holds the patch. Advice on it then points at the Patch box.
const FILE: &str = "patch";

/// kubectl's verbs are not in the page's first wasm file, so the view reaches them only through this pointer.
pub type RunCommand = fn(&Command, &mut Run) -> Result<(), Problem>;

pub const RUN_COMMAND: RunCommand = |command, run| command.answer(run);

thread_local! {
    pub static LOADED_KUBECTL: OnDemand<RunCommand> = const { OnDemand::new(RUN_COMMAND) };
}

/// The command as the controls now show it.
pub struct Command<'a> {
    pub(super) prepared: &'a Prepared<'a>,
    pub(super) home: Home<'a>,
    pub(super) options: &'a Options,
    /// The patch, or the file of an apply.
    pub(super) text: &'a str,
    pub(super) has_several_documents: bool,
    /// Whether the file itself says where its object goes.
    pub(super) names_namespace: bool,
}

impl Command<'_> {
    pub(super) fn run(&self) -> Reply {
        let mut cluster = Cluster::without_controllers(self.server());
        let files = [(FILE.to_string(), text::without_clutter(self.text))];
        kubectl::run_words(&mut cluster, &self.words(), Input { files: &files, ..Input::default() })
    }

    fn server(&self) -> ApiServer {
        let identity = self.home.identity;
        let mut document = self.prepared.document().clone();
        // kubectl sends a namespace, which would count as a change to a document that was pasted without one.
        if identity.kind.namespaced {
            fill(&mut document, "metadata.namespace", &*identity.namespace);
        }
        self.home.server_with(document)
    }

    /// The server's whole answer to each accepted write to the document. A reply keeps only the requests.
    fn accepted_answers(&self, reply: &Reply) -> Vec<Answer> {
        let mut server = self.server();
        let mut answers = Vec::new();
        for request in &reply.writes {
            let response = server.request(request);
            if response.result.is_ok()
                && request.identity.address() == self.home.identity.address()
                && let Some(evidence) = response.evidence
            {
                answers.push(evidence.answer);
            }
        }
        answers
    }

    /// It goes to the document, whichever object and cluster were named, and a dry run is run for real.
    fn words(&self) -> Vec<String> {
        let Identity { kind, namespace, name, .. } = &**self.home.identity;
        let options = self.options;
        let mut words = Vec::new();
        if options.patch_type == PatchType::Apply {
            words.extend(["apply".into(), format!("--filename={FILE}")]);
        } else {
            words.extend(["patch".into(), format!("{}/{name}", kind.resource())]);
            words.extend([format!("--type={}", options.patch_type.name()), format!("--patch-file={FILE}")]);
        }
        if options.is_server_side() {
            words.push("--server-side".into());
        }
        if options.force {
            words.push("--force-conflicts".into());
        }
        if kind.namespaced && !self.names_namespace {
            words.push(format!("--namespace={namespace}"));
        }
        if let Some(manager) = &options.manager {
            words.push(format!("--field-manager={manager}"));
        }
        if let Some(subresource) = options.subresource {
            words.push(format!("--subresource={}", subresource.name()));
        }
        words
    }

    /// `run` comes with the answer to the one request, and leaves with what kubectl made of the document.
    fn answer(&self, run: &mut Run) -> Result<(), Problem> {
        let [attempt] = &mut run.attempts[..] else { return Ok(()) };
        let file = &attempt.proposal.patch;
        if attempt.proposal.is_manifest() && names(file, self.prepared.document()) == Some(false) {
            let other = excerpt(&format!("{} {}", text_of(&file["kind"]), text_of(&file["metadata"]["name"])));
            let message = format!(
                "The file is for {}, so `kubectl apply` leaves the document as it is. Paste that object as the document.",
                code(&other)
            );
            return Err(Problem::new(message).in_input(FILE));
        }
        let reply = self.run();
        let mut accepted = self.accepted_answers(&reply);
        let was_handed_over = accepted.len() > 1;
        let before = attempt.answer.before.clone();
        if let Some(mut last) = accepted.pop() {
            // A namespace that was only assumed must not reach the result, and from there a copied command.
            if before["metadata"]["namespace"].is_null()
                && let Ok(stored) = &mut last.result
            {
                clear(&mut stored.object, "metadata.namespace");
            }
            attempt.answer = Answer { before, ..last };
            run.review = self.review(reply);
            if was_handed_over {
                run.review.advice.insert(0, self.handed_over());
            }
            self.prepared.review_document(&attempt.answer, &mut run.review);
        } else if let Some(error) = reply.error
            && attempt.answer.result.is_ok()
        {
            if error.kind != ErrorKind::Refused {
                return Err(error.problem);
            }
            let refusal = Status::local(error.problem.message, Cause::WrongShape);
            attempt.answer = Answer { result: Err(refusal), ..Answer::new(before) };
            run.review = self.review(Reply { error: None, ..reply });
        }
        Ok(())
    }

    /// kubectl's review, with each fix as one for the editor.
    fn review(&self, reply: Reply) -> Review {
        let mut advice = reply.advice;
        for advice in &mut advice {
            // A fix holds one object, so it would drop the rest of the text.
            if self.has_several_documents {
                advice.fix = None;
            }
            if let Some(fix) = &mut advice.fix {
                fix.command = None;
                fix.field_manager.take_if(|manager| manager == self.options.manager_name());
            }
        }
        Review { advice, warnings: reply.warnings, caveats: reply.caveats }
    }

    fn handed_over(&self) -> Advice {
        let message = format!(
            "Client-side apply has managed this object, so kubectl gives {} every field that client-side apply owned, \
             and applies again. That removes or resets those that the file leaves out.",
            code(self.options.manager_name())
        );
        Advice::note("hand-over", message)
    }
}
