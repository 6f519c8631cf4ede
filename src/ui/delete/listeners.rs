//! Callbacks that let only some events through.

use yew::prelude::*;

/// Calls `callback` for those events in which `pick` finds something.
pub fn when<E: 'static, T: 'static>(callback: &Callback<T>, pick: impl Fn(E) -> Option<T> + 'static) -> Callback<E> {
    let callback = callback.clone();
    Callback::from(move |event| {
        if let Some(value) = pick(event) {
            callback.emit(value);
        }
    })
}

/// Leaves out the second click of a double click, which would hit whatever has moved under the pointer.
pub fn single_click(callback: &Callback<()>) -> Callback<MouseEvent> {
    when(callback, |event: MouseEvent| (event.detail() <= 1).then_some(()))
}
