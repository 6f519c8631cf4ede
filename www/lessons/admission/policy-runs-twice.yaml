title: A mutating policy runs twice
summary: With `IfNeeded`, a policy's own patch is enough to run it again.
order: 60
topics: [Admission, Policies]
text: |
  `reinvocationPolicy: IfNeeded` lets a policy run a second time, so that it sees what other policies have added, such as a sidecar.

  This one sends every image through a mirror. It is the only policy in the cluster.
inputs:
  kubernetes: "1.36"
  document: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      automountServiceAccountToken: false
      containers:
      - {name: app, image: "nginx:1.27"}
  patch: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingAdmissionPolicy
    metadata: {name: mirror}
    spec:
      matchConstraints:
        resourceRules:
        - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
      reinvocationPolicy: IfNeeded
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: >
            Object{spec: Object.spec{
              containers: object.spec.containers
                .map(c, Object.spec.containers{name: c.name, image: "mirror.local/" + c.image})
            }}
outcome: {/result/spec/containers/0/image: "mirror.local/mirror.local/nginx:1.27"}
question:
  ask: Which image does the Pod get?
  choices: ["mirror.local/nginx:1.27", "mirror.local/mirror.local/nginx:1.27", The server gives up on an endless loop]
  answer: mirror.local/mirror.local/nginx:1.27
  reveal: Once any policy has patched the object, every `IfNeeded` policy runs exactly once more. So a mutation has to leave alone what it has already done.
task:
  ask: Keep `IfNeeded`, and have the mirror named once. A list has `.filter(c, …)`, and a text has `.startsWith(…)`.
  goals:
    The image names the mirror once: {/result/spec/containers/0/image: "mirror.local/nginx:1.27"}
    The policy is still `IfNeeded`: {/patch/spec/reinvocationPolicy: IfNeeded}
  solution:
    patch: |
      apiVersion: admissionregistration.k8s.io/v1
      kind: MutatingAdmissionPolicy
      metadata: {name: mirror}
      spec:
        matchConstraints:
          resourceRules:
          - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
        reinvocationPolicy: IfNeeded
        mutations:
        - patchType: ApplyConfiguration
          applyConfiguration:
            expression: >
              Object{spec: Object.spec{
                containers: object.spec.containers
                  .filter(c, !c.image.startsWith("mirror.local/"))
                  .map(c, Object.spec.containers{name: c.name, image: "mirror.local/" + c.image})
              }}
