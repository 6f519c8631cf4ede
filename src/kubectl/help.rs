//! kubectl's verbs and flags. `tests/oracle/kubectl-help.mjs` writes this file from kubectl's own help.
//!
//! `f,filename` has a short form. `!` marks a switch, `#` an integer, `~` a duration, and `=x` a flag that means `x`
//! when it stands alone.

pub const VERBS: &str = "\
    create expose run set explain get edit delete rollout scale autoscale certificate cluster-info top cordon \
    uncordon drain taint describe logs attach exec port-forward proxy cp auth debug events diff apply patch \
    replace wait kustomize label annotate completion api-resources api-versions config plugin version \
    apply/edit-last-applied apply/set-last-applied apply/view-last-applied create/clusterrole \
    create/clusterrolebinding create/configmap create/cronjob create/deployment create/ingress create/job \
    create/namespace create/poddisruptionbudget create/priorityclass create/quota create/role create/rolebinding \
    create/secret create/service create/serviceaccount create/token create/secret/docker-registry \
    create/secret/generic create/secret/tls rollout/history rollout/pause rollout/restart rollout/resume \
    rollout/status rollout/undo set/env set/image set/resources set/selector set/serviceaccount set/subject";

pub const GLOBAL: &str = "\
    as as-group as-uid cache-dir certificate-authority client-certificate client-key cluster context \
    disable-compression! insecure-skip-tls-verify! kubeconfig kuberc log-flush-frequency~ match-server-version! \
    n,namespace password profile profile-output request-timeout s,server tls-server-name token user username v,v# \
    vmodule warnings-as-errors!";

pub const ANNOTATE: &str = "\
    all! A,all-namespaces! allow-missing-template-keys! dry-run=client field-manager field-selector f,filename \
    k,kustomize list! local! o,output overwrite! R,recursive! resource-version l,selector show-managed-fields! \
    template record!";

pub const APPLY: &str = "\
    all! allow-missing-template-keys! cascade=background dry-run=client field-manager f,filename force! \
    force-conflicts! grace-period# k,kustomize openapi-patch! o,output overwrite! prune! prune-allowlist \
    R,recursive! l,selector server-side! show-managed-fields! subresource template timeout~ validate=strict wait! \
    record!";

pub const CREATE: &str = "\
    allow-missing-template-keys! dry-run=client edit! field-manager f,filename k,kustomize o,output raw \
    R,recursive! save-config! l,selector show-managed-fields! template validate=strict windows-line-endings! \
    record!";

pub const CREATE_CONFIGMAP: &str = "\
    allow-missing-template-keys! append-hash! dry-run=client field-manager from-env-file from-file from-literal \
    o,output save-config! show-managed-fields! template validate=strict";

pub const CREATE_NAMESPACE: &str = "\
    allow-missing-template-keys! dry-run=client field-manager o,output save-config! show-managed-fields! template \
    validate=strict";

pub const CREATE_SECRET_GENERIC: &str = "\
    allow-missing-template-keys! append-hash! dry-run=client field-manager from-env-file from-file from-literal \
    o,output save-config! show-managed-fields! template type validate=strict";

pub const DELETE: &str = "\
    all! A,all-namespaces! cascade=background dry-run=client field-selector f,filename force! grace-period# \
    ignore-not-found! i,interactive! k,kustomize now! o,output raw R,recursive! l,selector timeout~ wait!";

pub const DIFF: &str = "\
    concurrency# field-manager f,filename force-conflicts! k,kustomize prune! prune-allowlist R,recursive! \
    l,selector server-side! show-managed-fields!";

pub const GET: &str = "\
    A,all-namespaces! allow-missing-template-keys! chunk-size# field-selector f,filename ignore-not-found! \
    k,kustomize L,label-columns no-headers! o,output output-watch-events! raw R,recursive! l,selector \
    server-print! show-kind! show-labels! show-managed-fields! sort-by subresource template w,watch! watch-only!";

pub const LABEL: &str = "\
    all! A,all-namespaces! allow-missing-template-keys! dry-run=client field-manager field-selector f,filename \
    k,kustomize list! local! o,output overwrite! R,recursive! resource-version l,selector show-managed-fields! \
    template record!";

pub const PATCH: &str = "\
    allow-missing-template-keys! dry-run=client field-manager f,filename k,kustomize local! o,output p,patch \
    patch-file R,recursive! show-managed-fields! subresource template type record!";

pub const REPLACE: &str = "\
    allow-missing-template-keys! cascade=background dry-run=client field-manager f,filename force! grace-period# \
    k,kustomize o,output raw R,recursive! save-config! show-managed-fields! subresource template timeout~ \
    validate=strict wait!";

pub const ROLLOUT_HISTORY: &str = "\
    allow-missing-template-keys! f,filename k,kustomize o,output R,recursive! revision# l,selector \
    show-managed-fields! template";

pub const ROLLOUT_PAUSE: &str = "\
    allow-missing-template-keys! field-manager f,filename k,kustomize o,output R,recursive! l,selector \
    show-managed-fields! template";

pub const ROLLOUT_RESTART: &str = "\
    allow-missing-template-keys! field-manager f,filename k,kustomize o,output R,recursive! l,selector \
    show-managed-fields! template";

pub const ROLLOUT_RESUME: &str = "\
    allow-missing-template-keys! field-manager f,filename k,kustomize o,output R,recursive! l,selector \
    show-managed-fields! template";

pub const ROLLOUT_STATUS: &str = "\
    f,filename k,kustomize R,recursive! revision# l,selector timeout~ w,watch!";

pub const ROLLOUT_UNDO: &str = "\
    allow-missing-template-keys! dry-run=client f,filename k,kustomize o,output R,recursive! l,selector \
    show-managed-fields! template to-revision#";

pub const SCALE: &str = "\
    all! allow-missing-template-keys! current-replicas# dry-run=client f,filename k,kustomize o,output \
    R,recursive! replicas# resource-version l,selector show-managed-fields! template timeout~ record!";

pub const SET_ENV: &str = "\
    all! allow-missing-template-keys! c,containers dry-run=client e,env field-manager f,filename from keys \
    k,kustomize list! local! o,output overwrite! prefix R,recursive! resolve! l,selector show-managed-fields! \
    template";

pub const SET_IMAGE: &str = "\
    all! allow-missing-template-keys! dry-run=client field-manager f,filename k,kustomize local! o,output \
    R,recursive! l,selector show-managed-fields! template record!";

pub const WAIT: &str = "\
    all! A,all-namespaces! allow-missing-template-keys! field-selector f,filename for local! o,output \
    R,recursive! l,selector show-managed-fields! template timeout~";
