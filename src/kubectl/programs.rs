//! kubectl and curl as a shell calls them: with words, a standard input and files.

use super::client::Client;
use super::connection::Connection;
use super::input::Input;
use super::reply::Reply;
use super::{curl, verbs};
use crate::cluster::Cluster;

/// Runs kubectl with the words after its name. No controller acts until the cluster is stepped.
pub fn run_words(cluster: &mut Cluster, words: &[String], input: Input) -> Reply {
    let mut client = Client::new(Connection::new(cluster, "kubectl"), words, input);
    let outcome = verbs::run(&mut client);
    client.finish(outcome, !verbs::only_reads(words))
}

/// Runs curl with the words after its name.
pub fn run_curl(cluster: &mut Cluster, words: &[String], input: Input) -> Reply {
    let mut client = Client::new(Connection::new(cluster, "curl"), words, input);
    let outcome = curl::run(&mut client);
    client.finish(outcome, !curl::only_reads(words))
}
