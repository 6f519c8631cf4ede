//! The question that the Patch view asks: from its parameters, or from a kubectl command in the patch editor.

use crate::kubectl::{self, PastedCommand, Scope};
use crate::report::{Advice, Fix, Mode, PatchType, Problem, Subresource};
use crate::share::Params;

/// The value of the parameter `flag` that stores [`Options::hands_over`].
const HANDS_OVER: &str = "--server-side";

/// All that the controls show. Nothing else has a say in the answer, or in a copied command.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    pub patch_type: PatchType,
    pub is_client_side: bool,
    /// A server-side apply is kubectl's, which also takes over from client-side apply. Otherwise it is one request.
    pub hands_over: bool,
    /// Without one, the document decides.
    pub mode: Option<Mode>,
    pub subresource: Option<Subresource>,
    pub manager: Option<String>,
    pub force: bool,
    pub scope: Scope,
    /// The objects that a command named, each as `kind/name`.
    pub targets: Vec<String>,
    /// Those in the patch that a command left to its shell, such as `$TAG`.
    pub variables: Vec<String>,
}

impl Options {
    pub fn of(params: &Params) -> Self {
        Request::of(params).options
    }

    fn stored(params: &Params) -> Self {
        let patch_type = PatchType::from_name(params.text("type")).unwrap_or_default();
        let is_client_side = patch_type == PatchType::Apply && params.flag("client");
        let is_server_side = patch_type == PatchType::Apply && !is_client_side;
        Self {
            patch_type,
            is_client_side,
            hands_over: is_server_side && params.get_all("flag").any(|flag| flag == HANDS_OVER),
            mode: Mode::from_name(params.text("mode")),
            subresource: if is_client_side { None } else { Subresource::from_name(params.text("subresource")) },
            manager: params.filled("manager").map(String::from),
            force: is_server_side && params.flag("force"),
            scope: Scope::read(&mut params.get_all("flag")),
            targets: params.get_all("target").map(String::from).collect(),
            variables: params.get_all("variable").map(String::from).collect(),
        }
    }

    pub(super) fn of_command(command: &PastedCommand) -> Self {
        Self {
            patch_type: command.patch_type,
            is_client_side: command.is_client_side,
            hands_over: command.is_server_side(),
            mode: command.scope.is_local().then_some(Mode::Local),
            subresource: command.subresource,
            manager: command.field_manager.clone(),
            force: command.force,
            scope: command.scope.clone(),
            targets: command.objects.clone(),
            variables: variables_of(command),
        }
    }

    pub(super) fn fixed(&self, fix: &Fix) -> Self {
        Self {
            patch_type: fix.patch_type,
            subresource: fix.subresource,
            is_client_side: fix.patch_type == PatchType::Apply && self.is_client_side && !fix.force,
            manager: fix.field_manager.clone().or(self.manager.clone()),
            force: fix.force,
            ..self.clone()
        }
    }

    /// The changes that store all of these.
    pub(super) fn changes(&self) -> Params {
        let switch = |is_on| if is_on { "1" } else { "" };
        let mut changes = Params::of(&[
            ("type", self.patch_type.name()),
            ("client", switch(self.is_client_side)),
            ("mode", self.mode.map_or("", Mode::name)),
            ("subresource", self.subresource.map_or("", Subresource::name)),
            ("manager", self.manager.as_deref().unwrap_or_default()),
            ("force", switch(self.force)),
            ("flag", ""),
            ("target", ""),
            ("variable", ""),
        ]);
        for word in self.scope.words() {
            changes.push("flag", word);
        }
        if self.hands_over && self.is_server_side() {
            changes.push("flag", HANDS_OVER);
        }
        for target in &self.targets {
            changes.push("target", target);
        }
        for variable in &self.variables {
            changes.push("variable", variable);
        }
        changes
    }

    pub fn is_server_side(&self) -> bool {
        self.patch_type == PatchType::Apply && !self.is_client_side
    }

    /// The name that the write is recorded under.
    pub fn manager_name(&self) -> &str {
        self.manager.as_deref().unwrap_or(self.default_manager())
    }

    pub fn default_manager(&self) -> &'static str {
        match self.patch_type {
            PatchType::Apply if self.is_client_side => crate::patch::CLIENT_SIDE_MANAGER,
            PatchType::Apply => "kubectl",
            _ => "kubectl-patch",
        }
    }
}

/// Without `$(…)` and the like, which no copy keeps, and which may hold a secret.
fn variables_of(command: &PastedCommand) -> Vec<String> {
    command.patch_variables.iter().filter(|typed| kubectl::is_variable(typed)).cloned().collect()
}

pub(super) struct Request {
    pub options: Options,
    /// What the patch editor holds, if that is a command.
    pub typed: Option<Result<PastedCommand, Problem>>,
    /// The command that the patch was taken out of, until the patch is edited.
    pasted: Option<PastedCommand>,
}

impl Request {
    pub fn of(params: &Params) -> Self {
        let mut options = Options::stored(params);
        let typed = kubectl::read_patch_command(params.text("patch"));
        let pasted = kubectl::read_patch_command(params.text("pasted")).and_then(Result::ok);
        if let Some(Ok(command)) = &typed {
            let own = Options::of_command(command);
            options = Options { mode: own.mode.or(options.mode), ..own };
        } else if typed.is_none()
            && let Some(command) = &pasted
        {
            // A link may hold the command alone, and not what the controls took from it.
            options.variables = variables_of(command);
            options.hands_over |= options.is_server_side() && command.is_server_side();
            if options.targets.is_empty() && options.scope == Scope::default() {
                options.scope = command.scope.clone();
                options.targets = command.objects.clone();
            }
        }
        Self { options, typed, pasted }
    }

    /// Whether the question is what kubectl does, and not what the server answers to one request.
    pub fn runs_kubectl(&self) -> bool {
        if self.options.is_server_side() { self.options.hands_over } else { self.command().is_some() }
    }

    pub fn command(&self) -> Option<&PastedCommand> {
        self.typed.as_ref().map_or(self.pasted.as_ref(), |typed| typed.as_ref().ok())
    }

    /// Whether the patch editor holds more commands than the one that is answered.
    pub fn has_other_commands(&self) -> bool {
        matches!(&self.typed, Some(Ok(command)) if command.has_other_commands)
    }

    pub fn patch<'a>(&'a self, params: &'a Params) -> Result<&'a str, Problem> {
        let Some(typed) = &self.typed else { return Ok(params.text("patch")) };
        let patch = typed.as_ref().and_then(|command| command.patch.as_deref());
        patch.map_err(|problem| problem.clone().in_input("patch"))
    }

    /// What there is to say about the command itself.
    pub fn notes(&self) -> Vec<Advice> {
        self.command().iter().flat_map(|command| command.notes.iter().chain(&command.unused)).cloned().collect()
    }
}
