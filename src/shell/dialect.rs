//! The three shells, and how to tell them apart.

#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(clippy::enum_variant_names, reason = "PowerShell is its name")]
pub enum Shell {
    Bash,
    PowerShell,
    Cmd,
}

impl Shell {
    pub fn name(self) -> &'static str {
        match self {
            Self::Bash => "bash",
            Self::PowerShell => "PowerShell",
            Self::Cmd => "cmd",
        }
    }

    /// By the prompt, or by marks that only one shell knows. Most commands have none, and are taken for bash.
    pub fn guess(text: &str) -> Self {
        let start = text.trim_start();
        let has_any = |marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
        let is_single_quoted = has_any(&["'{", "'[", "<<"]);
        if start.get(1..3) == Some(":\\") || has_any(&[" ^\n"]) && !has_any(&["<<"]) {
            Self::Cmd
        } else if start.starts_with("PS ")
            || start.starts_with('#') && start.lines().next().is_some_and(|comment| comment.contains("PowerShell"))
            || has_any(&[" `\n", " @'\n", " @\"\n", "Get-Content "]) && !has_any(&["<<"])
            || has_any(&["{`\"", "{\"\""]) && !is_single_quoted
        {
            Self::PowerShell
        } else {
            Self::Bash
        }
    }
}
