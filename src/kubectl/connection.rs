//! The way to the cluster. The rest of kubectl sees only requests, responses and discovery.

use super::reply::{Reply, SentRequest};
use crate::apiserver::{
    ApiServer, Discovery, Effect, HttpRequest, Identity, Request, Response, Route, Verb, WatchEvent,
};
use crate::cluster::{Cluster, Kubeconfig};
use crate::controllers::KUBELET;
use crate::server::Status;
use std::sync::Arc;

pub struct Connection<'a> {
    cluster: &'a mut Cluster,
    /// `kubectl` or `curl`. The server takes it for the field manager of a write that names none.
    user_agent: &'static str,
}

/// The cluster as it was before time passed.
pub struct Present(Cluster);

impl<'a> Connection<'a> {
    pub fn new(cluster: &'a mut Cluster, user_agent: &'static str) -> Self {
        Self { cluster, user_agent }
    }

    pub fn discovery(&self) -> Discovery<'_> {
        self.cluster.server().discovery()
    }

    /// The namespace of one of the kubeconfig's contexts, by default the current one.
    pub fn default_namespace(&self, context: Option<&str>) -> &str {
        let kubeconfig = self.kubeconfig();
        let own = kubeconfig.namespace_of(context.unwrap_or(&kubeconfig.current));
        own.unwrap_or(self.cluster.server().default_namespace())
    }

    pub fn kubeconfig(&self) -> &Kubeconfig {
        &self.cluster.kubeconfig
    }

    /// The kubeconfig, to be changed.
    pub fn open_kubeconfig(&mut self, reply: &mut Reply) -> &mut Kubeconfig {
        reply.changed_context = true;
        &mut self.cluster.kubeconfig
    }

    /// In seconds since 1970.
    pub fn now(&self) -> i64 {
        self.cluster.server().now()
    }

    /// Sends a request, and notes in the reply what was sent and what came of it.
    pub fn send(&mut self, request: &Request, reply: &mut Reply) -> Response {
        self.send_as(request.http(), request, reply)
    }

    /// The same, for a request that was written as `http`.
    pub fn send_as(&mut self, http: HttpRequest, request: &Request, reply: &mut Reply) -> Response {
        let response =
            if request.verb.is_read() { self.cluster.request(request) } else { self.write(request.clone(), reply) };
        reply.requests.push(SentRequest::new(http, response.code()));
        for warning in &response.warnings {
            reply.warn(warning);
        }
        for caveat in &response.caveats {
            reply.add_caveat(caveat.clone());
        }
        for advice in &response.advice {
            reply.advise(advice.clone());
        }
        response
    }

    fn write(&mut self, mut request: Request, reply: &mut Reply) -> Response {
        request.field_manager.get_or_insert_with(|| self.user_agent.into());
        let request = Arc::new(request);
        let response = self.cluster.request(&request);
        for write in &response.writes {
            reply.effects.push(Effect { request: request.clone(), write: write.clone() });
        }
        reply.writes.push(request);
        response
    }

    /// Lists, and then watches until the controllers are at rest.
    pub fn watch(&mut self, list: &Request, reply: &mut Reply) -> Result<Vec<WatchEvent>, Status> {
        let events = self.cluster.watch(list);
        self.send(list, reply);
        events
    }

    /// What a URL leads to.
    pub fn route(&self, http: &HttpRequest) -> Result<Route, Status> {
        self.cluster.server().route(http)
    }

    /// A GET that kubedry makes for itself. kubectl would not send it, so it is not noted.
    pub fn peek(&self, identity: &Arc<Identity>) -> Response {
        self.cluster.server().dry_run(&Request::new(identity.clone(), Verb::Get))
    }

    /// The Pod or ReplicaSet that stands for a generated name which this cluster did not give out.
    pub fn counterpart(&mut self, identity: &Identity) -> Option<Identity> {
        self.cluster.counterpart(identity)
    }

    /// Only to be handed to `explain`, which looks behind an answer and tries fixes.
    pub fn server_to_explain(&self) -> &ApiServer {
        self.cluster.server()
    }

    pub fn runs_workloads(&self) -> bool {
        self.cluster.runs(&KUBELET)
    }

    /// Lets the controllers finish their work, until [`Self::return_to`] takes it back.
    pub fn skip_ahead(&mut self) -> Present {
        let present = Present(self.cluster.clone());
        self.cluster.settle();
        present
    }

    pub fn return_to(&mut self, present: Present) {
        *self.cluster = present.0;
    }

    /// Lets the controllers finish their work, and tells whether they had any.
    pub fn wait_for_rest(&mut self, reply: &mut Reply) -> bool {
        let earlier = reply.steps.len();
        reply.steps.extend(std::iter::from_fn(|| self.cluster.step()));
        reply.steps.len() > earlier
    }

    /// Lets the controllers work until the object is gone, or until they have nothing left to do.
    pub fn wait_for_removal(&mut self, identity: &Arc<Identity>, reply: &mut Reply) {
        while self.peek(identity).result.is_ok() {
            let Some(step) = self.cluster.step() else { return };
            reply.steps.push(step);
        }
    }
}
