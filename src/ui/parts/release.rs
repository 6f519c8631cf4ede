//! The way from a note about another release of Kubernetes to that release's answer.

use crate::page::action::Action;
use crate::page::release;
use crate::report::Advice;
use crate::ui::handle::Page;
use yew::prelude::*;

/// Nothing for advice that names no release.
pub fn release_button(advice: &Advice) -> Html {
    let Some(version) = advice.kubernetes.clone() else { return Html::default() };
    let is_current = version == release::of(&Page::now().params).version;
    html! { <ReleaseButton {version} is_shown={advice.rule == "release-shown"} {is_current} /> }
}

#[derive(PartialEq, Properties)]
struct ReleaseButtonProps {
    version: AttrValue,
    /// The pasted objects are from this release, so the page may follow them by itself.
    is_shown: bool,
    is_current: bool,
}

#[component]
fn ReleaseButton(ReleaseButtonProps { version, is_shown, is_current }: &ReleaseButtonProps) -> Html {
    use_effect_with((version.clone(), *is_shown), |(version, is_shown)| {
        if *is_shown {
            Page::now().act(Action::FollowRelease(version.to_string()));
        }
    });
    let onclick = Page::now().set_on_click(release::PARAMETER, version.to_string());
    html! { if !is_current { <button class="fix" {onclick}>{ format!("Show on {version}") }</button> } }
}
