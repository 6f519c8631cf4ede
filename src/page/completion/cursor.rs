//! Where the cursor stands in a text that is still being typed, and so cannot be read as a whole.

/// A map or a list around the cursor.
#[derive(Default)]
pub struct Level {
    /// None inside braces or brackets.
    indent: Option<usize>,
    pub is_list: bool,
    /// The keys so far, each with its value if that is a scalar. The last one leads to the next level.
    pub entries: Vec<(String, String)>,
}

impl Level {
    pub fn key(&self) -> &str {
        self.entries.last().map_or("", |(key, _)| key)
    }

    pub fn value_of(&self, key: &str) -> &str {
        self.entries.iter().find(|(other, _)| other == key).map_or("", |(_, value)| value)
    }
}

#[derive(Default)]
pub struct Cursor {
    /// From the outermost.
    pub levels: Vec<Level>,
    /// What has been typed of the key or value.
    pub word: String,
    pub is_in_value: bool,
    pub is_quoted: bool,
    /// Where a key on this line stands.
    indent: usize,
}

impl Cursor {
    /// The cursor at the end of `text`. None in a comment or a block of text.
    pub fn after(text: &str) -> Option<Self> {
        let (mut cursor, mut block, mut is_in_code) = (Self::default(), None, true);
        for line in text.split('\n') {
            let indent = line.len() - line.trim_start_matches(' ').len();
            is_in_code = block.is_none_or(|outer| indent <= outer && !line.is_empty());
            if line.starts_with("---") {
                (cursor, block) = (Self::default(), None);
            } else if is_in_code {
                cursor.end_scalar();
                is_in_code = cursor.read_line(line);
                block = (cursor.is_in_value && cursor.word.starts_with(['|', '>'])).then_some(cursor.indent);
            }
        }
        if !cursor.is_in_value {
            cursor.enter(false);
        }
        is_in_code.then_some(cursor)
    }

    fn is_in_flow(&self) -> bool {
        self.levels.last().is_some_and(|level| level.indent.is_none())
    }

    /// Goes to the block map or list at this line's indentation. A list may stand at that of its key.
    fn enter(&mut self, is_list: bool) {
        if self.is_in_flow() {
            return;
        }
        let here = (Some(self.indent), is_list);
        self.levels.retain(|level| (level.indent, level.is_list) <= here);
        if self.levels.last().is_none_or(|level| (level.indent, level.is_list) != here) {
            self.levels.push(Level { indent: here.0, is_list, entries: Vec::new() });
        }
    }

    fn end_scalar(&mut self) {
        let word = std::mem::take(&mut self.word);
        if let Some((_, value)) =
            self.levels.last_mut().and_then(|it| it.entries.last_mut()).filter(|_| self.is_in_value)
        {
            *value = word.trim_end().into();
        }
        (self.is_in_value, self.is_quoted) = (false, false);
    }

    /// False if it ends in a comment.
    fn read_line(&mut self, line: &str) -> bool {
        let mut rest = line.trim_start_matches(' ');
        self.indent = line.len() - rest.len();
        while let Some(item) = rest.strip_prefix("- ").filter(|_| !self.is_in_flow()) {
            self.enter(true);
            rest = item.trim_start_matches(' ');
            self.indent = line.len() - rest.len();
        }
        let (mut letters, mut quote) = (rest.chars().peekable(), None);
        while let Some(letter) = letters.next() {
            let (is_in_flow, is_first) = (self.is_in_flow(), self.word.is_empty());
            match letter {
                '\\' if quote == Some('"') => self.word.extend(letters.next()),
                _ if quote == Some(letter) => quote = None,
                _ if quote.is_some() => self.word.push(letter),
                '"' | '\'' if is_first => (quote, self.is_quoted) = (Some(letter), true),
                '#' if is_first || self.word.ends_with(' ') => return false,
                ' ' if is_first => {}
                ':' if !self.is_in_value && (self.is_quoted || letters.peek().is_none_or(|next| *next == ' ')) => {
                    self.enter(false);
                    let key = std::mem::take(&mut self.word);
                    self.levels
                        .last_mut()
                        .into_iter()
                        .for_each(|level| level.entries.push((key.clone(), String::new())));
                    (self.is_in_value, self.is_quoted) = (true, false);
                }
                '{' | '[' if is_first => {
                    self.levels.push(Level { is_list: letter == '[', ..Level::default() });
                    self.is_in_value = false;
                }
                ',' | '}' | ']' if is_in_flow => {
                    self.end_scalar();
                    self.levels.truncate(self.levels.len() - usize::from(letter != ','));
                }
                _ => self.word.push(letter),
            }
        }
        true
    }
}
