//! The scenario that was last asked about. Keeping it spares each step and click a reading of the whole paste.

use super::graph::Graph;
use super::history::{Command, History};
use super::moment::Moment;
use super::{PASTE, commands, load};
use crate::cluster::Loaded;
use crate::report::Problem;
use crate::share::Params;
use std::cell::RefCell;
use std::rc::Rc;

struct Played {
    paste: Params,
    loaded: Rc<Loaded>,
    history: Option<(Vec<Command>, Rc<History>)>,
    graph: Option<(Vec<usize>, Rc<Graph>)>,
}

thread_local! {
    static LAST: RefCell<Option<Played>> = const { RefCell::new(None) };
}

fn with_played<T>(params: &Params, read: impl FnOnce(&mut Played, Moment) -> T) -> Result<T, Problem> {
    let mut played = match LAST.take().filter(|last| last.paste.agrees_on(params, &PASTE)) {
        Some(last) => last,
        None => Played { paste: params.clone(), loaded: Rc::new(load(params)?), history: None, graph: None },
    };
    let commands = commands(params);
    if played.history.take_if(|(known, _)| *known != commands).is_some() {
        played.graph = None;
    }
    let (_, history) = played.history.get_or_insert_with(|| {
        let history = History::new(&played.loaded.simulation, &commands);
        (commands, Rc::new(history))
    });
    let moment = Moment::new(history.clone(), params);
    let result = read(&mut played, moment);
    LAST.set(Some(played));
    Ok(result)
}

pub fn moment(params: &Params) -> Result<Moment, Problem> {
    with_played(params, |_, moment| moment)
}

/// `unfolded` holds the index of the first member of each group that stays apart.
pub fn drawn(params: &Params, unfolded: &[usize]) -> Result<(Rc<Loaded>, Moment, Rc<Graph>), Problem> {
    with_played(params, |played, moment| {
        played.graph.take_if(|(known, _)| known != unfolded);
        let (_, graph) =
            played.graph.get_or_insert_with(|| (unfolded.to_vec(), Rc::new(Graph::new(&moment.history, unfolded))));
        (played.loaded.clone(), moment, graph.clone())
    })
}
