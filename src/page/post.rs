//! A view's answer as Markdown, to be read where no link is followed.

use super::action::Action;
use super::create::CreateReport;
use super::delete::export::played_commands;
use super::patch::{self, Answer, PatchReport};
use super::release;
use super::view::View;
use super::work::{Question, Replier, Report, reply};
use super::writers::WritersReport;
use crate::kubectl::Language;
use crate::report::{Advice, Fix, Problem, Severity, unfolded};
use crate::scenario::{PlayedCommand, Verdict};
use crate::share::{Markdown, Params};
use borsh::{BorshDeserialize, BorshSerialize};

pub const QUESTIONS: &[Replier] = &[reply::<Post>];

/// It is asked of the parameters that are shared, so a secret that was redacted is in no part of it.
#[derive(Clone, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Post;

impl Question for Post {
    type Answer = String;

    fn answer(&self, params: &Params) -> Result<String, Problem> {
        let mut post = Markdown::default();
        match View::from_name(params.text("view")).or(View::implied_by(params)).unwrap_or_default() {
            View::Patch => add_patch(&mut post, params)?,
            View::Create => add_created(&mut post, params)?,
            View::Writers => add_writers(&mut post, params)?,
            View::Delete => add_transcript(&mut post, &played_commands(params)?),
            View::Lessons => return Ok(String::new()),
        }
        post.paragraph("", &format!("A dry run by kubedry, as Kubernetes {}.", release::of(params).version));
        Ok(unfolded(&post.0))
    }
}

/// What stands in the place of an answer that there is not.
pub fn unanswered(problem: &Problem) -> String {
    let mut post = Markdown::default();
    post.paragraph("No answer:", &problem.to_string());
    post.0
}

fn add_patch(post: &mut Markdown, params: &Params) -> Result<(), Problem> {
    let answer = PatchReport::of(params).answer?;
    add_result(post, "Result", params, &answer)?;
    for advice in &answer.advice {
        add_advice(post, advice);
        if let Some(fix) = &advice.fix {
            add_fix(post, params, fix)?;
        }
    }
    Ok(())
}

fn add_result(post: &mut Markdown, heading: &str, params: &Params, answer: &Answer) -> Result<(), Problem> {
    post.paragraph(&format!("{heading}: {}.", answer.status.label), &answer.facts.join(" · "));
    let warnings = answer.warnings.iter().map(|warning| format!("Warning: {warning}"));
    let said: Vec<_> = warnings.chain(answer.status.refusal.clone()).collect();
    if !said.is_empty() {
        post.block("text", &said.join("\n"));
    }
    add_doubts(post, &answer.status.doubts);
    let diff = patch::diff(params)?;
    if !diff.is_empty() {
        post.block("diff", &diff);
    }
    Ok(())
}

fn add_fix(post: &mut Markdown, params: &Params, fix: &Fix) -> Result<(), Problem> {
    let Action::Rewrite { changes, .. } = patch::fixed(params, fix) else {
        add_untried_fix(post, fix);
        return Ok(());
    };
    let fixed = params.updated(&changes);
    match patch::export(&fixed, Language::Bash, false, None) {
        Ok(command) => {
            post.paragraph("Fix:", &format!("{}.", fix.label));
            post.block("sh", &command.text);
        }
        Err(_) => add_untried_fix(post, fix),
    }
    add_result(post, "With the fix", &fixed, &PatchReport::of(&fixed).answer?)
}

fn add_untried_fix(post: &mut Markdown, fix: &Fix) {
    post.paragraph("Fix:", &format!("{}.", fix.label));
    match &fix.command {
        Some(command) => post.block("sh", command),
        None => post.document(&fix.patch),
    }
}

fn add_advice(post: &mut Markdown, advice: &Advice) {
    let lead = match advice.severity {
        Severity::Error => "Why:",
        Severity::Warning => "Warning:",
        Severity::Note => "Note:",
    };
    post.paragraph(lead, &advice.message);
}

fn add_doubts(post: &mut Markdown, doubts: &[String]) {
    for doubt in doubts {
        post.paragraph("Not checked:", doubt);
    }
}

fn add_created(post: &mut Markdown, params: &Params) -> Result<(), Problem> {
    for made in CreateReport::of(params).0?.made {
        let lead = format!("Patch of type {}:", made.patch_type.name());
        match &made.text {
            Ok(text) => {
                post.paragraph(&lead, "");
                post.document(text);
            }
            Err(problem) => post.paragraph(&lead, &problem.message),
        }
        for advice in &made.advice {
            add_advice(post, advice);
        }
    }
    Ok(())
}

fn add_writers(post: &mut Markdown, params: &Params) -> Result<(), Problem> {
    let story = WritersReport::of(params).0?;
    post.paragraph("Result:", &story.headline);
    for detail in &story.details {
        post.paragraph("", detail);
    }
    Ok(())
}

/// One block, which is broken wherever kubedry has something to add.
fn add_transcript(post: &mut Markdown, commands: &[PlayedCommand]) {
    let mut terminal = String::new();
    for command in commands {
        terminal += &command.printed_before;
        terminal += &format!("$ {}\n", command.command.trim_end());
        let refusal = match &command.error {
            Some(error) if command.verdict == Verdict::Refused => error.message.as_str(),
            _ => "",
        };
        for printed in [command.output.as_str(), refusal] {
            terminal.extend(printed.lines().flat_map(|line| [line, "\n"]));
        }
        let remarks = remarks_on(command);
        if !remarks.is_empty() {
            post.block("console", &std::mem::take(&mut terminal));
            post.0 += &remarks;
        }
    }
    if !terminal.is_empty() {
        post.block("console", &terminal);
    }
}

fn remarks_on(command: &PlayedCommand) -> String {
    let mut remarks = Markdown::default();
    match (command.verdict, &command.error) {
        (Verdict::Unanswered, Some(error)) => remarks.paragraph("No answer:", &error.message),
        (Verdict::Skipped, _) => remarks.paragraph("Not run:", "The shell passes over this command."),
        (Verdict::Accepted, _) => add_doubts(&mut remarks, &command.doubts),
        _ => {}
    }
    if command.depends_on.is_some() {
        remarks.paragraph("Note:", "This may depend on an earlier command that has no answer.");
    }
    for loss in &command.data_loss {
        remarks.paragraph("Data loss:", loss);
    }
    for advice in &command.advice {
        add_advice(&mut remarks, advice);
        if let Some(fix) = &advice.fix {
            add_untried_fix(&mut remarks, fix);
        }
    }
    remarks.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::share::{self, redact};

    const WEB: &str = include_str!("../../www/examples/deployment.yaml");

    fn posted(pairs: &[(&str, &str)]) -> String {
        let params = redact(&Params::of(pairs), &Params::default());
        share::markdown("https://example.org/", &params, &Post.answer(&params).unwrap())
    }

    #[track_caller]
    fn assert_in_order(post: &str, parts: &[&str]) {
        let mut rest = post;
        for part in parts {
            rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in its place:\n{post}")).1;
        }
    }

    #[test]
    fn a_patch_comes_with_its_diff_and_its_cure() {
        let patch = r#"{"spec":{"template":{"spec":{"containers":[{"name":"extra","image":"nginx:9"}]}}}}"#;
        let post = posted(&[("type", "merge"), ("document", WEB), ("patch", patch)]);
        assert_in_order(&post, &["Document:", patch, "**Result: 200 OK.**", "```diff", "\n-", "**Warning:**"]);
        assert_in_order(&post, &["**Fix:**", "```sh\nkubectl patch", "**With the fix: 200 OK.**", "```diff", "\n+"]);
        assert_in_order(&post, &["With the fix", "Kubernetes 1.34", "[Open in kubedry](https://example.org/#"]);
    }

    #[test]
    fn a_refusal_comes_in_the_words_of_the_server() {
        let post = posted(&[("document", WEB), ("patch", "spec: {replicas: -1}")]);
        assert_in_order(&post, &["**Result: 422 Unprocessable Entity.**", "```text", "must be greater than or equal"]);
        assert!(!post.contains("```diff"), "{post}");
    }

    #[test]
    fn commands_come_as_a_transcript() {
        let post = posted(&[("view", "delete"), ("command", "kubectl create cm a\nkubectl get cm b\nhelm list")]);
        let start = "```console\n$ kubectl create cm a\nconfigmap/a created\n";
        assert_in_order(&post, &[start, "$ kubectl get cm b\nError from server (NotFound)", "**No answer:**"]);
        assert!(!post.contains("Commands:"), "{post}");
        let post = posted(&[("view", "delete"), ("command", "NAME=a\nkubectl create cm $NAME")]);
        assert_in_order(&post, &["Commands:", "NAME=a", "configmap/a created"]);
    }

    #[test]
    fn no_part_of_an_answer_holds_a_redacted_secret() {
        let commands = "kubectl create secret generic db --from-literal=password=hunter2x9\n\
                        kubectl get secret db -o yaml\nkubectl get secret db -o jsonpath={.data.password} | base64 -d";
        let secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\ndata: {password: b2xkLXZhbHVl}";
        for post in [
            posted(&[("view", "delete"), ("command", commands)]),
            posted(&[("document", secret), ("patch", "stringData: {password: hunter2x9}")]),
        ] {
            assert_in_order(&post, &["REDACTED", " password: "]);
            assert!(["hunter2x9", "aHVudGVyMng5", "b2xkLXZhbHVl"].iter().all(|value| !post.contains(value)), "{post}");
        }
    }

    #[test]
    fn text_stays_text_and_long_blocks_fold() {
        let mut post = Markdown::default();
        post.paragraph("Why:", "`<a>` is not <b>\n# or ``<i>`");
        assert_eq!(post.0, "**Why:** `<a>` is not \\<b\\> \\# or \\`\\`\\<i\\>\\`\n\n");
        post.block("text", &"é\n".repeat(9000));
        assert_in_order(&post.0, &["<details><summary>9000 lines", "The link has the rest.\n```\n\n</details>"]);
    }
}
