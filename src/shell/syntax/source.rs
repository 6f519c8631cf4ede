//! A parsed text, and where its pipelines were typed.

use super::prepare::prepare;
use crate::report::Problem;
use crate::text::{check_size, excerpt, line_and_column};
use brush_parser::ast::{
    Command, CommandPrefixOrSuffixItem as Item, CompoundCommand, CompoundList, CompoundListItem, IoFileRedirectTarget,
    IoRedirect, Pipeline, RedirectList, Word,
};
use brush_parser::{ParseError, ParserOptions, SourceInfo, Token, TokenLocation};
use std::ops::Range;

const MAX_NESTING: usize = 16;
const MAX_TEST_WORDS: usize = 200;
/// How far above a fault the start of its command is looked for. Each line costs a reading of the script.
const MAX_LINES_BACK: usize = 20;

/// A position counts the letters that the parser got. An offset counts the bytes that were typed.
#[derive(Debug)]
pub struct Source {
    pub typed: String,
    /// The offset for each position.
    origins: Vec<usize>,
    line_starts: Vec<usize>,
    /// The positions of the keywords that the syntax tree does not place, in order.
    keywords: Vec<(&'static str, Range<usize>)>,
}

pub fn parser_options() -> ParserOptions {
    ParserOptions { enable_extended_globbing: false, ..ParserOptions::default() }
}

/// A text's commands, as one list.
pub fn parse(typed: &str) -> Result<(Source, CompoundList), Problem> {
    check_size(typed.len())?;
    let (text, origins): (String, Vec<usize>) = prepare(typed)?.into_iter().unzip();
    let line_starts = typed.match_indices('\n').map(|(offset, _)| offset + 1).collect();
    let mut source = Source { typed: typed.into(), origins, line_starts, keywords: Vec::new() };

    let options = parser_options();
    let tokens = brush_parser::uncached_tokenize_str(&text, &options.tokenizer_options())
        .map_err(|error| source.problem(usize::MAX, &format!("kubedry cannot read the script: {error}.")))?;
    source.check_for_parser(&tokens)?;
    let tokens = with_cases_closed(tokens);
    let program = brush_parser::parse_tokens(&tokens, &options, &SourceInfo::default());
    let program = program.map_err(|error| source.syntax_error(&error))?;

    for token in &tokens {
        if let Some(keyword) = ["case", "esac", "fi"].into_iter().find(|keyword| *keyword == token.to_str()) {
            source.keywords.push((keyword, positions(token.location())));
        }
    }
    let items = program.complete_commands.into_iter().flat_map(|list| list.0);
    Ok((source, CompoundList(items.collect())))
}

/// The whole commands above the place that [`parse`] complains of. None if there are none.
pub fn parse_above(typed: &str, fault: &Problem) -> Option<(Source, CompoundList)> {
    let line_ends: Vec<usize> = typed.match_indices('\n').take(fault.line? - 1).map(|(offset, _)| offset + 1).collect();
    let mut beginnings = line_ends.into_iter().rev().take(MAX_LINES_BACK).map(|end| &typed[..end]);
    beginnings.find_map(parse_whole).filter(|(_, commands)| !commands.0.is_empty())
}

/// None also if the next line would belong to the last command, as after a `\` or in a here-document.
fn parse_whole(typed: &str) -> Option<(Source, CompoundList)> {
    let (source, commands) = parse(typed).ok()?;
    let (_, with_one_more) = parse(&format!("{typed}true\n")).ok()?;
    (with_one_more.0.len() > commands.0.len()).then_some((source, commands))
}

/// The parser takes the `esac` of `esac )` for a pattern, so a `;` goes between them.
fn with_cases_closed(tokens: Vec<Token>) -> Vec<Token> {
    let mut closed: Vec<Token> = Vec::new();
    for token in tokens {
        if token.to_str() == ")" && closed.last().is_some_and(|last| last.to_str() == "esac") {
            closed.push(Token::Operator(";".into(), token.location().clone()));
        }
        closed.push(token);
    }
    closed
}

fn positions(location: &TokenLocation) -> Range<usize> {
    location.start.index..location.end.index
}

impl Source {
    fn offset(&self, position: usize) -> usize {
        self.origins.get(position).copied().unwrap_or(self.typed.trim_end().len())
    }

    /// From 1.
    pub fn line_at(&self, offset: usize) -> usize {
        1 + self.line_starts.partition_point(|start| *start <= offset)
    }

    fn problem(&self, position: usize, message: &str) -> Problem {
        let (line, column) = line_and_column(&self.typed, self.offset(position));
        Problem::new(message).at(line, column)
    }

    fn syntax_error(&self, error: &ParseError) -> Problem {
        let ParseError::ParsingNearToken(token) = error else {
            return self.problem(usize::MAX, "The script ends in the middle of a command, a loop or a condition.");
        };
        let near = match token.to_str() {
            "\n" => "the end of this line".into(),
            word => format!("`{}`", excerpt(word)),
        };
        let message = format!("kubedry cannot read the syntax near {near}, and so plays no further.");
        self.problem(token.location().start.index, &message)
    }

    /// Refuses what would overflow the parser's stack, or its numbers.
    fn check_for_parser(&self, tokens: &[Token]) -> Result<(), Problem> {
        let mut depth = 0_usize;
        let mut test_words = None;
        let mut previous = "\n";
        for token in tokens {
            let word = token.to_str();
            let starts_command = matches!(
                previous,
                "\n" | ";"
                    | "&"
                    | "|"
                    | "&&"
                    | "||"
                    | "("
                    | ")"
                    | "{"
                    | "!"
                    | "if"
                    | "elif"
                    | "while"
                    | "until"
                    | "then"
                    | "else"
                    | "do"
                    | "time"
            );
            match word {
                "(" | "{" => depth += 1,
                "if" | "case" | "for" | "while" | "until" if starts_command => depth += 1,
                ")" | "}" | "fi" | "esac" | "done" => depth = depth.saturating_sub(1),
                "[[" => test_words = test_words.or(Some(0)),
                "]]" => test_words = None,
                _ => test_words = test_words.map(|count| count + 1),
            }
            let is_huge_descriptor = word.starts_with(['<', '>'])
                && previous.len() > 9
                && previous.bytes().all(|byte| byte.is_ascii_digit());
            let position = token.location().start.index;
            if depth > MAX_NESTING || test_words > Some(MAX_TEST_WORDS) {
                return Err(self.problem(position, "The commands are nested too deeply."));
            }
            if is_huge_descriptor && !self.typed.get(..self.offset(position)).is_some_and(|text| text.ends_with(' ')) {
                return Err(self.problem(position, "Put a space between the number and the redirection."));
            }
            previous = word;
        }
        Ok(())
    }

    /// In bytes, with its here-documents.
    pub fn span_of(&self, pipeline: &Pipeline) -> Range<usize> {
        let mut parts = Vec::new();
        self.add_pipeline(pipeline, &mut parts);
        let start = parts.iter().map(|part| self.offset(part.start)).min().unwrap_or_default();
        let last = parts.iter().map(|part| self.offset(part.end.saturating_sub(1))).max().unwrap_or_default();
        let last_letter = self.typed.get(last..).and_then(|rest| rest.chars().next());
        let end = last + last_letter.map_or(0, char::len_utf8);

        // The parser starts a word at the `\` that continues the line before it.
        let text = self.typed.get(start..end).unwrap_or_default();
        let is_continued = text.trim_start_matches([' ', '\t', '\\']).starts_with(['\r', '\n']);
        let text =
            if is_continued { text.trim_start_matches([' ', '\t', '\\', '\r', '\n']) } else { text.trim_start() };
        end - text.len()..end
    }

    fn add_pipeline(&self, pipeline: &Pipeline, parts: &mut Vec<Range<usize>>) {
        for command in &pipeline.seq {
            match command {
                Command::Simple(simple) => {
                    add_words(&simple.word_or_name, parts);
                    let prefix = simple.prefix.iter().flat_map(|prefix| &prefix.0);
                    for item in prefix.chain(simple.suffix.iter().flat_map(|suffix| &suffix.0)) {
                        match item {
                            Item::Word(word) | Item::AssignmentWord(_, word) => add_words([word], parts),
                            Item::IoRedirect(redirect) => add_redirect(redirect, parts),
                            Item::ProcessSubstitution(_, inner) => parts.push(positions(&inner.loc)),
                        }
                    }
                }
                Command::Compound(compound, redirects) => self.add_compound(compound, redirects, parts),
                Command::Function(function) => {
                    add_words([&function.fname], parts);
                    self.add_compound(&function.body.0, &function.body.1, parts);
                }
                Command::ExtendedTest(test) => parts.push(positions(&test.loc)),
            }
        }
    }

    fn add_compound(
        &self,
        compound: &CompoundCommand,
        redirects: &Option<RedirectList>,
        parts: &mut Vec<Range<usize>>,
    ) {
        match compound {
            CompoundCommand::Arithmetic(command) => parts.push(positions(&command.loc)),
            CompoundCommand::ArithmeticForClause(command) => parts.push(positions(&command.loc)),
            CompoundCommand::BraceGroup(command) => parts.push(positions(&command.loc)),
            CompoundCommand::Subshell(command) => parts.push(positions(&command.loc)),
            CompoundCommand::ForClause(command) => parts.push(positions(&command.loc)),
            CompoundCommand::WhileClause(command) | CompoundCommand::UntilClause(command) => {
                parts.push(positions(&command.2));
            }
            CompoundCommand::IfClause(command) => {
                parts.push(positions(&command.loc));
                let last = command.elses.iter().flatten().last().map_or(&command.then, |clause| &clause.body);
                self.add_ending(Some(last), "fi", parts);
            }
            CompoundCommand::CaseClause(command) => {
                let start = command.value.loc.as_ref().map_or(0, |location| location.start.index);
                let before = self.keywords.partition_point(|(_, place)| place.start < start);
                parts.extend(self.keywords[..before].last().map(|(_, place)| place.clone()));
                let last = command.cases.last();
                add_words(last.into_iter().flat_map(|case| &case.patterns), parts);
                self.add_ending(last.and_then(|case| case.cmd.as_ref()), "esac", parts);
            }
        }
        for redirect in redirects.iter().flat_map(|list| &list.0) {
            add_redirect(redirect, parts);
        }
    }

    /// Adds the keyword that follows the last list of a compound command.
    fn add_ending(&self, list: Option<&CompoundList>, keyword: &str, parts: &mut Vec<Range<usize>>) {
        if let Some(CompoundListItem(chain, _)) = list.and_then(|list| list.0.last())
            && let Some((_, pipeline)) = chain.into_iter().last()
        {
            self.add_pipeline(pipeline, parts);
        }
        let end = parts.iter().map(|part| part.end).max().unwrap_or_default();
        let later = &self.keywords[self.keywords.partition_point(|(_, place)| place.start < end)..];
        parts.extend(later.iter().find(|(name, _)| *name == keyword).map(|(_, place)| place.clone()));
    }
}

fn add_words<'a>(words: impl IntoIterator<Item = &'a Word>, parts: &mut Vec<Range<usize>>) {
    parts.extend(words.into_iter().filter_map(|word| word.loc.as_ref()).map(positions));
}

fn add_redirect(redirect: &IoRedirect, parts: &mut Vec<Range<usize>>) {
    match redirect {
        IoRedirect::File(_, _, IoFileRedirectTarget::Filename(word) | IoFileRedirectTarget::Duplicate(word))
        | IoRedirect::HereString(_, word)
        | IoRedirect::OutputAndError(word, _) => add_words([word], parts),
        IoRedirect::File(_, _, IoFileRedirectTarget::ProcessSubstitution(_, inner)) => {
            parts.push(positions(&inner.loc))
        }
        IoRedirect::File(_, _, IoFileRedirectTarget::Fd(_)) | IoRedirect::HereDocument(..) => {}
    }
}
