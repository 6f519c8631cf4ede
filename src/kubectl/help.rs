//! kubectl's verbs and flags. `tests/oracle/kubectl-help.mjs` writes this file from kubectl's own help.
//!
//! `f,filename` has a short form. `!` marks a switch, `#` an integer, `~` a duration, and `=x` a flag that means `x`
//! when it stands alone.

pub const VERBS: &str = "\
    create expose run set explain get edit delete rollout scale autoscale certificate cluster-info top cordon \
    uncordon drain taint describe logs attach exec port-forward proxy cp auth debug events diff apply patch \
    replace wait kustomize label annotate completion api-resources api-versions config plugin version \
    apply/edit-last-applied apply/set-last-applied apply/view-last-applied config/current-context \
    config/delete-cluster config/delete-context config/delete-user config/get-clusters config/get-contexts \
    config/get-users config/rename-context config/set config/set-cluster config/set-context \
    config/set-credentials config/unset config/use-context config/view create/clusterrole \
    create/clusterrolebinding create/configmap create/cronjob create/deployment create/ingress create/job \
    create/namespace create/poddisruptionbudget create/priorityclass create/quota create/role create/rolebinding \
    create/secret create/service create/serviceaccount create/token create/secret/docker-registry \
    create/secret/generic create/secret/tls create/service/clusterip create/service/externalname \
    create/service/loadbalancer create/service/nodeport rollout/history rollout/pause rollout/restart \
    rollout/resume rollout/status rollout/undo set/env set/image set/resources set/selector set/serviceaccount \
    set/subject";

pub const GLOBAL: &str = "\
    as as-group as-uid cache-dir certificate-authority client-certificate client-key cluster context \
    disable-compression! insecure-skip-tls-verify! kubeconfig kuberc log-flush-frequency~ match-server-version! \
    n,namespace password profile profile-output request-timeout s,server tls-server-name token user username v,v# \
    vmodule warnings-as-errors!";

pub const ANNOTATE: &str = "\
    all! A,all-namespaces! allow-missing-template-keys! dry-run=client field-manager field-selector f,filename \
    k,kustomize list! local! o,output overwrite! R,recursive! resource-version l,selector show-managed-fields! \
    template record!";

pub const API_RESOURCES: &str = "\
    api-group cached! categories namespaced! no-headers! o,output show-managed-fields! sort-by verbs";

pub const API_VERSIONS: &str = "";

pub const APPLY: &str = "\
    all! allow-missing-template-keys! cascade=background dry-run=client field-manager f,filename force! \
    force-conflicts! grace-period# k,kustomize openapi-patch! o,output overwrite! prune! prune-allowlist \
    R,recursive! l,selector server-side! show-managed-fields! subresource template timeout~ validate=strict wait! \
    record!";

pub const APPLY_SET_LAST_APPLIED: &str = "\
    allow-missing-template-keys! create-annotation! dry-run=client f,filename o,output show-managed-fields! \
    template";

pub const APPLY_VIEW_LAST_APPLIED: &str = "\
    all! f,filename k,kustomize o,output R,recursive! l,selector";

pub const AUTOSCALE: &str = "\
    allow-missing-template-keys! cpu dry-run=client field-manager f,filename k,kustomize max# memory min# name \
    o,output R,recursive! save-config! show-managed-fields! template record! cpu-percent#";

pub const CLUSTER_INFO: &str = "";

pub const CONFIG_CURRENT_CONTEXT: &str = "";

pub const CONFIG_GET_CONTEXTS: &str = "\
    no-headers! o,output";

pub const CONFIG_SET_CONTEXT: &str = "\
    cluster current! namespace user";

pub const CONFIG_USE_CONTEXT: &str = "";

pub const CONFIG_VIEW: &str = "\
    allow-missing-template-keys! flatten! merge! minify! o,output raw! show-managed-fields! template";

pub const CORDON: &str = "\
    dry-run=client l,selector";

pub const CREATE: &str = "\
    allow-missing-template-keys! dry-run=client edit! field-manager f,filename k,kustomize o,output raw \
    R,recursive! save-config! l,selector show-managed-fields! template validate=strict windows-line-endings! \
    record!";

pub const CREATE_CLUSTERROLE: &str = "\
    aggregation-rule allow-missing-template-keys! dry-run=client field-manager non-resource-url o,output resource \
    resource-name save-config! show-managed-fields! template validate=strict verb";

pub const CREATE_CLUSTERROLEBINDING: &str = "\
    allow-missing-template-keys! clusterrole dry-run=client field-manager group o,output save-config! \
    serviceaccount show-managed-fields! template user validate=strict";

pub const CREATE_CONFIGMAP: &str = "\
    allow-missing-template-keys! append-hash! dry-run=client field-manager from-env-file from-file from-literal \
    o,output save-config! show-managed-fields! template validate=strict";

pub const CREATE_CRONJOB: &str = "\
    allow-missing-template-keys! dry-run=client field-manager image o,output restart save-config! schedule \
    show-managed-fields! template validate=strict";

pub const CREATE_DEPLOYMENT: &str = "\
    allow-missing-template-keys! dry-run=client field-manager image o,output port# r,replicas# save-config! \
    show-managed-fields! template validate=strict";

pub const CREATE_INGRESS: &str = "\
    allow-missing-template-keys! annotation class default-backend dry-run=client field-manager o,output rule \
    save-config! show-managed-fields! template validate=strict";

pub const CREATE_JOB: &str = "\
    allow-missing-template-keys! dry-run=client field-manager from image o,output save-config! \
    show-managed-fields! template validate=strict";

pub const CREATE_NAMESPACE: &str = "\
    allow-missing-template-keys! dry-run=client field-manager o,output save-config! show-managed-fields! template \
    validate=strict";

pub const CREATE_PODDISRUPTIONBUDGET: &str = "\
    allow-missing-template-keys! dry-run=client field-manager max-unavailable min-available o,output save-config! \
    selector show-managed-fields! template validate=strict";

pub const CREATE_PRIORITYCLASS: &str = "\
    allow-missing-template-keys! description dry-run=client field-manager global-default! o,output \
    preemption-policy save-config! show-managed-fields! template validate=strict value#";

pub const CREATE_QUOTA: &str = "\
    allow-missing-template-keys! dry-run=client field-manager hard o,output save-config! scopes \
    show-managed-fields! template validate=strict";

pub const CREATE_ROLE: &str = "\
    allow-missing-template-keys! dry-run=client field-manager o,output resource resource-name save-config! \
    show-managed-fields! template validate=strict verb";

pub const CREATE_ROLEBINDING: &str = "\
    allow-missing-template-keys! clusterrole dry-run=client field-manager group o,output role save-config! \
    serviceaccount show-managed-fields! template user validate=strict";

pub const CREATE_SECRET_DOCKER_REGISTRY: &str = "\
    allow-missing-template-keys! append-hash! docker-email docker-password docker-server docker-username \
    dry-run=client field-manager from-file o,output save-config! show-managed-fields! template validate=strict";

pub const CREATE_SECRET_GENERIC: &str = "\
    allow-missing-template-keys! append-hash! dry-run=client field-manager from-env-file from-file from-literal \
    o,output save-config! show-managed-fields! template type validate=strict";

pub const CREATE_SECRET_TLS: &str = "\
    allow-missing-template-keys! append-hash! cert dry-run=client field-manager key o,output save-config! \
    show-managed-fields! template validate=strict";

pub const CREATE_SERVICE_CLUSTERIP: &str = "\
    allow-missing-template-keys! clusterip dry-run=client field-manager o,output save-config! \
    show-managed-fields! tcp template validate=strict";

pub const CREATE_SERVICE_EXTERNALNAME: &str = "\
    allow-missing-template-keys! dry-run=client external-name field-manager o,output save-config! \
    show-managed-fields! tcp template validate=strict";

pub const CREATE_SERVICE_LOADBALANCER: &str = "\
    allow-missing-template-keys! dry-run=client field-manager o,output save-config! show-managed-fields! tcp \
    template validate=strict";

pub const CREATE_SERVICE_NODEPORT: &str = "\
    allow-missing-template-keys! dry-run=client field-manager node-port# o,output save-config! \
    show-managed-fields! tcp template validate=strict";

pub const CREATE_SERVICEACCOUNT: &str = "\
    allow-missing-template-keys! dry-run=client field-manager o,output save-config! show-managed-fields! template \
    validate=strict";

pub const CREATE_TOKEN: &str = "\
    allow-missing-template-keys! audience bound-object-kind bound-object-name bound-object-uid duration~ o,output \
    show-managed-fields! template";

pub const DELETE: &str = "\
    all! A,all-namespaces! cascade=background dry-run=client field-selector f,filename force! grace-period# \
    ignore-not-found! i,interactive! k,kustomize now! o,output raw R,recursive! l,selector timeout~ wait!";

pub const DESCRIBE: &str = "\
    A,all-namespaces! chunk-size# f,filename k,kustomize R,recursive! l,selector show-events!";

pub const DIFF: &str = "\
    concurrency# field-manager f,filename force-conflicts! k,kustomize prune! prune-allowlist R,recursive! \
    l,selector server-side! show-managed-fields!";

pub const DRAIN: &str = "\
    chunk-size# delete-emptydir-data! disable-eviction! dry-run=client force! grace-period# ignore-daemonsets! \
    pod-selector l,selector skip-wait-for-delete-timeout# timeout~";

pub const EDIT: &str = "\
    allow-missing-template-keys! field-manager f,filename k,kustomize o,output output-patch! R,recursive! \
    save-config! show-managed-fields! subresource template validate=strict windows-line-endings! record!";

pub const EVENTS: &str = "\
    A,all-namespaces! allow-missing-template-keys! chunk-size# for no-headers! o,output show-managed-fields! \
    template types w,watch!";

pub const EXPLAIN: &str = "\
    api-version o,output recursive!";

pub const EXPOSE: &str = "\
    allow-missing-template-keys! cluster-ip dry-run=client external-ip field-manager f,filename k,kustomize \
    l,labels load-balancer-ip name o,output override-type overrides port protocol R,recursive! save-config! \
    selector session-affinity show-managed-fields! target-port template type record!";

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

pub const PROXY: &str = "\
    accept-hosts accept-paths address api-prefix append-server-path! disable-filter! keepalive~ p,port# \
    reject-methods reject-paths u,unix-socket w,www P,www-prefix";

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

pub const RUN: &str = "\
    allow-missing-template-keys! annotations attach! cascade=background command! dry-run=client env expose! \
    field-manager f,filename force! grace-period# image image-pull-policy k,kustomize l,labels leave-stdin-open! \
    o,output override-type overrides pod-running-timeout~ port privileged! q,quiet! R,recursive! restart rm! \
    save-config! show-managed-fields! i,stdin! template timeout~ t,tty! wait! record!";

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

pub const SET_RESOURCES: &str = "\
    all! allow-missing-template-keys! c,containers dry-run=client field-manager f,filename k,kustomize limits \
    local! o,output R,recursive! requests l,selector show-managed-fields! template record!";

pub const SET_SELECTOR: &str = "\
    all! allow-missing-template-keys! dry-run=client field-manager f,filename local! o,output R,recursive! \
    resource-version show-managed-fields! template record!";

pub const SET_SERVICEACCOUNT: &str = "\
    all! allow-missing-template-keys! dry-run=client field-manager f,filename k,kustomize local! o,output \
    R,recursive! show-managed-fields! template record!";

pub const SET_SUBJECT: &str = "\
    all! allow-missing-template-keys! dry-run=client field-manager f,filename group k,kustomize local! o,output \
    R,recursive! l,selector serviceaccount show-managed-fields! template user";

pub const TAINT: &str = "\
    all! allow-missing-template-keys! dry-run=client field-manager o,output overwrite! l,selector \
    show-managed-fields! template validate=strict";

pub const UNCORDON: &str = "\
    dry-run=client l,selector";

pub const VERSION: &str = "\
    client! o,output";

pub const WAIT: &str = "\
    all! A,all-namespaces! allow-missing-template-keys! field-selector f,filename for local! o,output \
    R,recursive! l,selector show-managed-fields! template timeout~";
