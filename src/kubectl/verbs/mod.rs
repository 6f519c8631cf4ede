//! One file for each of kubectl's commands: flags in, requests out, text printed.

mod annotate;
mod apply;
mod autoscale;
mod command;
mod config;
mod cordon;
mod create;
mod delete;
mod describe;
mod diff;
mod discovery;
mod drain;
mod edit;
mod events;
mod explain;
mod expose;
mod generator;
mod get;
mod label;
mod last_applied;
mod metadata_map;
mod patch;
mod proxy;
mod prune;
mod replace;
mod rollout;
mod run_pod;
mod scale;
mod server_side;
mod set;
mod table;
mod taint;
mod usage;
mod wait;

pub use table::{MODELLED, arguments, command_names, flags_of, only_reads, run};
