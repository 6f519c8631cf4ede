//! A patch as a command or as code, in which whatever the user typed stays text.

mod commands;
mod go;
#[cfg(test)]
mod live_tests;
mod python;
mod request;
mod rust;
#[cfg(test)]
mod tests;
mod variables;

pub use request::ExportRequest;
pub use variables::has_variables;
#[cfg(any(feature = "ui", test))]
pub use variables::is_variable;

use crate::report::Problem;
use request::Address;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Bash,
    PowerShell,
    Cmd,
    Curl,
    ClientGo,
    ControllerRuntime,
    Python,
    KubeRs,
}

impl Language {
    pub const ALL: [Self; 8] = [
        Self::Bash,
        Self::PowerShell,
        Self::Cmd,
        Self::Curl,
        Self::ClientGo,
        Self::ControllerRuntime,
        Self::Python,
        Self::KubeRs,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::Bash => "kubectl for bash",
            Self::PowerShell => "kubectl for PowerShell",
            Self::Cmd => "kubectl for cmd",
            Self::Curl => "curl",
            Self::ClientGo => "Go with client-go",
            Self::ControllerRuntime => "Go with controller-runtime",
            Self::Python => "Python",
            Self::KubeRs => "Rust with kube-rs",
        }
    }

    pub fn is_kubectl(self) -> bool {
        matches!(self, Self::Bash | Self::PowerShell | Self::Cmd)
    }
}

pub fn export(request: ExportRequest, language: Language) -> Result<String, Problem> {
    let object = Address::of(&request)?;
    match language {
        Language::Bash => commands::bash(&request, &object),
        Language::PowerShell => Ok(commands::powershell(&request, &object)),
        Language::Cmd => commands::cmd(&request, &object),
        Language::Curl => Ok(commands::curl(&request, &object)),
        Language::ClientGo => Ok(go::client_go(&request, &object)),
        Language::ControllerRuntime => Ok(go::controller_runtime(&request, &object)),
        Language::Python => Ok(python::python(&request, &object)),
        Language::KubeRs => Ok(rust::kube_rs(&request, &object)),
    }
}

/// The command that prints the request's object with its `managedFields`.
pub fn get_with_owners(request: ExportRequest) -> Result<String, Problem> {
    Ok(commands::get_with_owners(&request, &Address::of(&request)?))
}
