//! The scenario that was last asked about. Keeping it spares each step and click a reading of the whole paste.

use super::current_step::{CurrentStep, Playthrough};
use super::graph::Graph;
use super::params::{START, load, scripts};
use super::timeline::TimelineCache;
use crate::cluster::Loaded;
use crate::page::work::cache_version;
use crate::report::Problem;
use crate::share::Params;
use std::cell::RefCell;
use std::rc::Rc;

/// Each part is kept for as long as the parameters that decide it stay as they are.
#[derive(Clone)]
pub struct Cached {
    params: Rc<Params>,
    version: u32,
    pub loaded: Rc<Loaded>,
    playthrough: Rc<Playthrough>,
    pub timeline: Rc<TimelineCache>,
    pub graph: Rc<Graph>,
}

thread_local! {
    static LAST: RefCell<Option<Cached>> = const { RefCell::new(None) };
}

pub fn cached(params: &Params) -> Result<(Cached, CurrentStep), Problem> {
    let last = LAST.take().filter(|last| last.version == cache_version() && last.params.agrees_on(params, &START));
    let loaded = last.as_ref().map_or_else(|| load(params).map(Rc::new), |last| Ok(last.loaded.clone()))?;
    let last = last.filter(|last| last.params.agrees_on(params, &["command", "cut"]));
    let (playthrough, timeline) = match &last {
        Some(last) => (last.playthrough.clone(), last.timeline.clone()),
        None => (Rc::new(Playthrough::new(&loaded.cluster, &scripts(params))), Rc::default()),
    };
    let cached = last.filter(|last| last.params.agrees_on(params, &["unfold"])).unwrap_or_else(|| {
        let history = &playthrough.history;
        let unfolded: Vec<_> = params.get_all("unfold").filter_map(|id| history.key_of(id)).collect();
        let graph = Rc::new(Graph::new(history, &unfolded));
        Cached { params: Rc::new(params.clone()), version: cache_version(), loaded, playthrough, timeline, graph }
    });
    LAST.set(Some(cached.clone()));
    let current = CurrentStep::new(cached.playthrough.clone(), params);
    Ok((cached, current))
}

pub fn current_step(params: &Params) -> Result<CurrentStep, Problem> {
    cached(params).map(|(_, current)| current)
}
