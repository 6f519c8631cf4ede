//! A modal dialog, open for as long as it is drawn.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct DialogProps {
    pub title: AttrValue,
    pub onclose: Callback<()>,
    pub children: Html,
}

#[component]
pub fn Dialog(DialogProps { title, onclose, children }: &DialogProps) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| drop(node.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal())));
    // Closing the element, rather than removing it, gives the focus back to where it was.
    let element = node.clone();
    let close = Callback::from(move |_: MouseEvent| element.cast().iter().for_each(HtmlDialogElement::close));
    let (backdrop, on_backdrop) = (node.clone(), close.clone());
    let onmousedown = move |event: MouseEvent| {
        if event.target() == backdrop.get().map(Into::into) {
            on_backdrop.emit(event);
        }
    };
    html! {
        <dialog ref={node} aria-label={title} onclose={onclose.reform(|_| ())} {onmousedown}>
            <div class="dialog-body">
                <div class="dialog-head"><h2>{ title }</h2><button class="quiet" onclick={close}>{ "Close" }</button></div>
                { children.clone() }
            </div>
        </dialog>
    }
}
