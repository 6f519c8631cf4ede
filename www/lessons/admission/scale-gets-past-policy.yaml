title: "`scale` gets past a policy"
summary: A policy on Deployments never sees a write to their scale.
order: 30
topics: [Admission, Policies]
errors: [denied request]
text: |
  A ValidatingAdmissionPolicy allows a Deployment three replicas at most. Its rule names the resource `deployments`.

  A patch that asks for five is refused. Then the same number is asked for with `kubectl scale`.
inputs:
  objects: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 1
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: app, image: "nginx:1.27"}]}
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: three-at-most}
    spec:
      matchConstraints:
        resourceRules:
        - {apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments]}
      validations:
      - {expression: "object.spec.?replicas.orValue(0) <= 3", message: three replicas at most}
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: {name: three-at-most}
    spec: {policyName: three-at-most, validationActions: [Deny]}
  workloads: true
  complete: true
  command:
  - &patch kubectl patch deployment web -p '{"spec":{"replicas":5}}'
  - &scale kubectl scale deployment web --replicas=5
outcome: {/objects/web/replicas: 5}
question:
  ask: What does `kubectl scale` get?
  choices: [The same refusal, Five replicas, Three replicas]
  answer: Five replicas
  reveal: It writes to `deployments/scale`, which the rule does not name. An autoscaler writes there too.
task:
  ask: Go back to one replica, make the policy cover the scale too, and try five again.
  goals:
    The Deployment has one replica: {/objects/web/replicas: 1}
    The policy was changed: {commands: {$some: {$text: three-at-most}}}
  solution:
    command:
    - *patch
    - *scale
    - kubectl scale deployment web --replicas=1
    - kubectl patch validatingadmissionpolicy three-at-most --type=json -p '[{"op":"add","path":"/spec/matchConstraints/resourceRules/0/resources/-","value":"deployments/scale"}]'
    - *scale
