mod commands;
mod raw;
mod requests;
mod verbs;
mod versions;
mod watching;

use super::{Input, Reply, run};
use crate::apiserver::MissingOwners;
use crate::cluster::{Cluster, load};
use crate::value::{Value, text_of};

fn cluster_of(objects: &str) -> Cluster {
    load(objects, MissingOwners::Gone).unwrap().cluster
}

fn send(cluster: &mut Cluster, line: &str) -> Reply {
    run(cluster, line, Input::default())
}
