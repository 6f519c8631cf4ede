//! Pan and zoom. Panning is the browser's own scrolling, so touch, wheel and focus all work as they do elsewhere.

use crate::page::delete::graph::{BOX_HEIGHT, BOX_WIDTH};
use gloo::events::{EventListener, EventListenerOptions};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

const BUTTON_FACTOR: f64 = 1.3;
const WHEEL_PIXELS_TO_DOUBLE: f64 = 400.0;
/// For the labels on its edges.
const AROUND_BOX: usize = 10;
const SCALES: (f64, f64) = (0.02, 3.0);

#[derive(Clone, Copy, PartialEq)]
enum Zoom {
    /// Fits the drawing in, unless that would make it unreadable.
    Readable,
    Fit,
    Scale(f64),
}

#[derive(Clone)]
pub struct Viewport {
    window: NodeRef,
    canvas: NodeRef,
    size: (f64, f64),
    zoom: UseStateHandle<Zoom>,
    /// The part of the drawing, from 0 to 1 each way, to bring back to the middle after a zoom.
    middle: Rc<RefCell<Option<(f64, f64)>>>,
}

#[hook]
pub fn use_viewport(width: usize, height: usize) -> Viewport {
    let window = use_node_ref();
    let canvas = use_node_ref();
    let size = (width as f64, height as f64);
    let viewport = Viewport { window, canvas, size, zoom: use_state(|| Zoom::Readable), middle: use_mut_ref(|| None) };
    let current = viewport.clone();
    use_effect_with(*viewport.zoom, move |_| _ = current.restore_middle());
    let current = viewport.clone();
    use_effect_with(size, move |_| {
        let listener = current.window.cast::<Element>().map(|window| {
            EventListener::new_with_options(
                &window,
                "wheel",
                EventListenerOptions::enable_prevent_default(),
                move |event| {
                    // A pinch on a touchpad arrives as this too.
                    if let Some(wheel) =
                        event.dyn_ref::<WheelEvent>().filter(|wheel| wheel.ctrl_key() || wheel.meta_key())
                    {
                        wheel.prevent_default();
                        current.zoom_by((1.0 - wheel.delta_y() / WHEEL_PIXELS_TO_DOUBLE).clamp(0.5, 2.0));
                    }
                },
            )
        });
        || drop(listener)
    });
    viewport
}

impl Viewport {
    fn zoom_by(&self, factor: f64) -> Option<()> {
        let window = self.window.cast::<Element>()?;
        let canvas = self.canvas.cast::<Element>()?;
        let scale =
            (f64::from(canvas.client_width()) / self.size.0).min(f64::from(canvas.client_height()) / self.size.1);
        let part = |scrolled, seen: i32, whole| f64::from(scrolled + seen / 2) / f64::from(whole);
        *self.middle.borrow_mut() = Some((
            part(window.scroll_left(), window.client_width(), window.scroll_width()),
            part(window.scroll_top(), window.client_height(), window.scroll_height()),
        ));
        self.zoom.set(Zoom::Scale((scale * factor).max(SCALES.0).min(SCALES.1)));
        Some(())
    }

    fn restore_middle(&self) -> Option<()> {
        let window = self.window.cast::<Element>()?;
        let (x, y) = self.middle.take()?;
        window.set_scroll_left((x * f64::from(window.scroll_width())) as i32 - window.client_width() / 2);
        window.set_scroll_top((y * f64::from(window.scroll_height())) as i32 - window.client_height() / 2);
        Some(())
    }

    /// Brings the box around a point of the drawing to the middle, along each axis on which it is not wholly in sight.
    pub fn reveal(&self, x: usize, y: usize) -> Option<()> {
        let window = self.window.cast::<Element>()?;
        let scroll = |middle: usize, length: usize, size: f64, scrolled: i32, seen: i32, whole: i32| {
            let on_screen = |distance: usize| (distance as f64 / size * f64::from(whole)) as i32;
            let place = on_screen(middle);
            let reach = on_screen(length / 2 + AROUND_BOX);
            if scrolled <= place - reach && place + reach <= scrolled + seen { scrolled } else { place - seen / 2 }
        };
        let (width, height) = self.size;
        let left = scroll(x, BOX_WIDTH, width, window.scroll_left(), window.client_width(), window.scroll_width());
        let top = scroll(y, BOX_HEIGHT, height, window.scroll_top(), window.client_height(), window.scroll_height());
        window.set_scroll_left(left);
        window.set_scroll_top(top);
        Some(())
    }

    pub fn buttons(&self) -> Html {
        let button = |label: &'static str, sign: &str, factor| {
            let viewport = self.clone();
            let onclick = move |_| _ = viewport.zoom_by(factor);
            html! { <button class="quiet icon" aria-label={label} title={label} {onclick}>{ sign }</button> }
        };
        let zoom = self.zoom.setter();
        html! {
            <span class="zoom">
                { button("Zoom out", "−", 1.0 / BUTTON_FACTOR) }
                { button("Zoom in", "+", BUTTON_FACTOR) }
                <button class="quiet" onclick={move |_| zoom.set(Zoom::Fit)}>{ "Fit" }</button>
            </span>
        }
    }

    pub fn around(&self, drawing: Html) -> Html {
        let (class, scale) = match *self.zoom {
            _ if self.size.0 == 0.0 => ("blank", 1.0),
            Zoom::Readable => ("readable", 1.0),
            Zoom::Fit => ("fit", 1.0),
            Zoom::Scale(scale) => ("scaled", scale),
        };
        let (width, height) = ((self.size.0 * scale) as usize, (self.size.1 * scale) as usize);
        let style = format!("--width:{width}px;--height:{height}px;--ratio:{width}/{height}");
        let window = self.window.clone();
        let drag = move |event: MouseEvent| {
            if event.buttons() == 1
                && let Some(window) = window.cast::<Element>()
            {
                window.set_scroll_left(window.scroll_left() - event.movement_x());
                window.set_scroll_top(window.scroll_top() - event.movement_y());
            }
        };
        html! {
            <div class="window" ref={&self.window} onmousemove={drag}>
                <div class={classes!("canvas", class)} ref={&self.canvas} {style}>
                    { drawing }
                </div>
            </div>
        }
    }
}
