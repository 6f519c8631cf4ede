//! From a link to the lesson that it names or holds.

use super::catalog::TRACKS;
use super::file::FILES;
use super::lesson::Lesson;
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
