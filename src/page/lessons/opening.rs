//! From a link to the lesson that it names or holds.

use super::catalog::TRACKS;
use super::file::{FILES, read};
use super::lesson::Lesson;
use crate::page::undo::is_work;
use crate::share::Params;

/// The lesson that is open.
pub fn of(params: &Params) -> Option<Lesson> {
    find(params)?.ok()
}

fn find(params: &Params) -> Option<Result<Lesson, String>> {
    if let Some(yaml) = params.filled("source") {
        return Some(Lesson::brought(yaml).map_err(|problem| format!("The lesson cannot be read: {problem}")));
    }
    let id = params.filled("example")?;
    let file = FILES.iter().find(|file| file.1 == id && TRACKS.iter().any(|track| track.folder == file.0));
    Some(
        file.map(|file| Lesson::built_in(id, file.2))
            .ok_or_else(|| format!("There is no lesson `{id}`. The Lessons page lists them all.")),
    )
}

/// A link's parameters, with the inputs of its lesson. A link that brings its own objects is whole.
pub fn expand(link: &Params) -> Result<Params, String> {
    let has_objects = ["document", "original", "objects"].iter().any(|name| link.get(name).is_some());
    let Some(lesson) = find(link).filter(|_| !has_objects).transpose()? else { return Ok(link.clone()) };
    let asks = lesson.question().is_some() && link.get("guess").is_none();
    let start = lesson.start().updated(&if asks { lesson.unanswered() } else { Params::default() });
    Ok(start.updated(link).with("view", lesson.view().name()))
}

/// A link that opens the lesson as a new reader finds it. None if no lesson is open, or if it is so already.
pub fn unattempted(link: &Params) -> Option<Params> {
    of(link)?;
    let kept = link.0.iter().filter(|(name, _)| ["source", "example", "title", "note"].contains(&name.as_str()));
    let fresh = expand(&Params(kept.cloned().collect())).ok()?;
    is_work(link, &fresh).then_some(fresh)
}

/// Of a file that may not be a whole lesson yet.
pub fn title_of(file: &str) -> String {
    let typed = || file.lines().find_map(|line| line.strip_prefix("title:")).map(str::trim);
    read(file)["title"].as_str().or_else(typed).filter(|title| !title.is_empty()).unwrap_or("Untitled").into()
}
