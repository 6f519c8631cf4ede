title: A mutating policy meets an atomic list
summary: An `ApplyConfiguration` may not touch a list that is replaced whole.
order: 50
topics: [Admission, Policies, Lists]
errors: [may not mutate atomic arrays]
text: |
  A MutatingAdmissionPolicy is a patch that the API server works out itself, from an expression in CEL. An `ApplyConfiguration` is merged into the object as a server-side apply is. A `JSONPatch` is a list of operations.

  This policy is to let every new Pod run on spot Nodes, by giving it a toleration.
inputs:
  kubernetes: "1.36"
  document: |
    apiVersion: v1
    kind: Pod
    metadata: {name: report}
    spec:
      automountServiceAccountToken: false
      containers:
      - {name: app, image: "busybox:1.37"}
      tolerations:
      - {key: gpu, operator: Exists}
  patch: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingAdmissionPolicy
    metadata: {name: allow-spot}
    spec:
      matchConstraints:
        resourceRules:
        - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
      reinvocationPolicy: Never
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: >
            Object{spec: Object.spec{
              tolerations: [Object.spec.tolerations{key: "spot", operator: "Exists"}]
            }}
outcome: {code: 403, error: {$text: .spec.tolerations}}
question:
  ask: The Pod tolerates `gpu` already. What becomes of it?
  choices: [It tolerates both, It tolerates only `spot`, It is refused]
  answer: It is refused
  reveal: "`tolerations` has no key, so a merge could only replace it whole. The server forbids that, and a failed policy refuses the request. A `JSONPatch` can append: `[JSONPatch{op: …, path: …, value: …}]`."
task:
  ask: Rewrite the mutation, so that the Pod gets the toleration and keeps its own.
  goals:
    The Pod tolerates `spot`: {/result/spec/tolerations: {$some: {key: spot}}}
    It still tolerates `gpu`: {/result/spec/tolerations: {$some: {key: gpu}}}
    A policy does it: {/patch/kind: MutatingAdmissionPolicy}
  solution:
    patch: |
      apiVersion: admissionregistration.k8s.io/v1
      kind: MutatingAdmissionPolicy
      metadata: {name: allow-spot}
      spec:
        matchConstraints:
          resourceRules:
          - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
        reinvocationPolicy: Never
        mutations:
        - patchType: JSONPatch
          jsonPatch:
            expression: >
              [JSONPatch{
                op: "add",
                path: "/spec/tolerations/-",
                value: Object.spec.tolerations{key: "spot", operator: "Exists"}
              }]
