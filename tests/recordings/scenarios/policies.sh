## policy-rules
kubectl apply -f - <<'END'
apiVersion: v1
kind: ConfigMap
metadata: {name: wide, labels: {limit: size}}
data: {most: "9"}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: narrow, labels: {limit: size}}
data: {most: "2"}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: old-null}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: old-null}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  validations: [{expression: "oldObject.data.a == 'x'"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: old-null}
spec: {policyName: old-null, validationActions: [Deny]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: has-null}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: has-null}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  validations: [{expression: "has(oldObject.data)"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: has-null}
spec: {policyName: has-null, validationActions: [Deny]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: optional-null}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: optional-null}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  validations: [{expression: "oldObject.?data.?a.orValue('none') == 'x'"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: optional-null}
spec: {policyName: optional-null, validationActions: [Deny]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: is-null}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: is-null}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  validations: [{expression: "oldObject != null"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: is-null}
spec: {policyName: is-null, validationActions: [Deny]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: ignored}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: ignored}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  failurePolicy: Ignore
  validations: [{expression: "object.data.missing == 'x'"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: ignored}
spec: {policyName: ignored, validationActions: [Deny]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: lazy}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: lazy}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  variables: [{name: bad, expression: object.data.missing}, {name: good, expression: object.data.a}]
  validations: [{expression: "variables.good == '1' || variables.bad == 'x'"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: lazy}
spec: {policyName: lazy, validationActions: [Deny]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: variable-fails}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: variable-fails}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  variables: [{name: bad, expression: object.data.missing}, {name: worse, expression: "variables.bad + 'x'"}]
  validations: [{expression: "variables.worse == 'x'"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: variable-fails}
spec: {policyName: variable-fails, validationActions: [Deny]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: condition-fails}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: condition-fails}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  matchConditions: [{name: a, expression: "object.data.missing == 'x'"}]
  validations: [{expression: "true"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: condition-fails}
spec: {policyName: condition-fails, validationActions: [Deny]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: condition-false}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: condition-false}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  matchConditions: [{name: a, expression: "object.data.missing == 'x'"}, {name: b, expression: "false"}]
  validations: [{expression: "false"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: condition-false}
spec: {policyName: condition-false, validationActions: [Deny]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: too-large}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: too-large}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  validations: [{expression: "false", reason: RequestEntityTooLarge, message: too much}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: too-large}
spec: {policyName: too-large, validationActions: [Deny]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: message-fails}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: message-fails}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  validations: [{expression: "false", message: plain, messageExpression: "'a' + object.data.missing"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: message-fails}
spec: {policyName: message-fails, validationActions: [Deny]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: audited}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: audited}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  validations: [{expression: "false"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: audited}
spec: {policyName: audited, validationActions: [Audit]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: warns-twice}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: warns-twice}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  validations: [{expression: "false", message: one}, {expression: "object.data.missing == 'x'"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: warns-twice}
spec: {policyName: warns-twice, validationActions: [Warn, Audit]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: request}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: request}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  validations: [{expression: 'false', messageExpression: "[request.operation, request.name, request.namespace, request.kind.kind, request.resource.resource, string(request.dryRun), namespaceObject.metadata.name].join(' ')"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: request}
spec: {policyName: request, validationActions: [Deny]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: params-allowed}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: params-allowed}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  paramKind: {apiVersion: v1, kind: ConfigMap}
  validations: [{expression: "false"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: params-allowed}
spec: {policyName: params-allowed, validationActions: [Deny], paramRef: {name: absent, parameterNotFoundAction: Allow}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: params-selected}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: params-selected}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  paramKind: {apiVersion: v1, kind: ConfigMap}
  validations: [{expression: "int(object.data.a) <= int(params.data.most)", messageExpression: "params.metadata.name + ' objects'"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: params-selected}
spec: {policyName: params-selected, validationActions: [Deny], paramRef: {selector: {matchLabels: {limit: size}}, parameterNotFoundAction: Deny}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: params-unset}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: params-unset}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  paramKind: {apiVersion: v1, kind: ConfigMap}
  validations: [{expression: "params.data.most == '1'"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: params-unset}
spec: {policyName: params-unset, validationActions: [Deny]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: params-unknown}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: params-unknown}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  paramKind: {apiVersion: example.com/v1, kind: Limit}
  validations: [{expression: "true"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: params-unknown}
spec: {policyName: params-unknown, validationActions: [Warn], paramRef: {name: a, parameterNotFoundAction: Allow}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: excluded}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: excluded}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
    excludeResourceRules: [{apiGroups: [""], apiVersions: [v1], operations: ["*"], resources: [configmaps], resourceNames: [excluded]}]
  validations: [{expression: "false"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: excluded}
spec: {policyName: excluded, validationActions: [Deny]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: quantity}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: quantity}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  validations: [{expression: "object.data.all(key, quantity(object.data[key]).isLessThan(quantity('500m')))"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: quantity}
spec: {policyName: quantity, validationActions: [Deny]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: namespaces}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: namespaces}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [namespaces]}]
  validations: [{expression: "object.metadata.name.startsWith('team-')"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: namespaces}
spec: {policyName: namespaces, validationActions: [Deny]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: pods}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: pods}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE], resources: [pods]}]
  validations: [{expression: "object.spec.containers.all(c, c.image.startsWith('registry.example.com/'))"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: pods}
spec: {policyName: pods, validationActions: [Deny]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: keep}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: keep}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [DELETE], resources: [configmaps]}]
  validations: [{expression: "false"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: keep}
spec: {policyName: keep, validationActions: [Deny]}
END
sleep 3
# paste
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: old-null, labels: {test: old-null}}, data: {a: "1"}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: has-null, labels: {test: has-null}}, data: {a: "1"}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: optional-null, labels: {test: optional-null}}, data: {a: "1"}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: is-null, labels: {test: is-null}}, data: {a: "1"}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: ignored, labels: {test: ignored}}, data: {a: "1"}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: lazy, labels: {test: lazy}}, data: {a: "1"}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: variable-fails, labels: {test: variable-fails}}, data: {a: "1"}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: condition-fails, labels: {test: condition-fails}}, data: {a: "1"}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: condition-false, labels: {test: condition-false}}, data: {a: "1"}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: too-large, labels: {test: too-large}}, data: {a: "1"}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: message-fails, labels: {test: message-fails}}, data: {a: "1"}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: audited, labels: {test: audited}}, data: {a: "1"}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: warns-twice, labels: {test: warns-twice}}, data: {a: "1"}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: request, labels: {test: request}}, data: {a: "1"}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: params-allowed, labels: {test: params-allowed}}, data: {a: "1"}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: params-selected, labels: {test: params-selected}}, data: {a: "1"}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: params-unset, labels: {test: params-unset}}, data: {a: "1"}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: params-unknown, labels: {test: params-unknown}}, data: {a: "1"}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: excluded, labels: {test: excluded}}, data: {a: "1"}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: quantity, labels: {test: quantity}}, data: {a: "1"}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: keep, labels: {test: keep}}, data: {a: "1"}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: five, labels: {test: params-selected}}, data: {a: "5"}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: included, labels: {test: excluded}}, data: {a: "1"}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: lazy-two, labels: {test: lazy}}, data: {a: "2"}}
END
kubectl delete configmap keep
kubectl label configmap wide test=is-null
kubectl label configmap wide test=request --overwrite --dry-run=server
kubectl create -f - <<'END'
{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {test: namespaces}}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {generateName: run-, labels: {test: too-large}}}
END
kubectl create -f - <<'END'
{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {test: pods}}, template: {metadata: {labels: {test: pods}}, spec: {containers: [{name: app, image: nginx}]}}}}
END
kubectl get deployments
kubectl create -f - <<'END'
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: bad-0}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: bad-0}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  validations: [{expression: "nothing.spec == 1"}]
END
kubectl create -f - <<'END'
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: bad-1}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: bad-1}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  validations: [{expression: "params.a == 1"}]
END
kubectl create -f - <<'END'
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: bad-2}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: bad-2}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  validations: [{expression: "variables.a == 1"}]
END
kubectl create -f - <<'END'
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: bad-3}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: bad-3}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  validations: []
END
kubectl create -f - <<'END'
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: bad-4}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: bad-4}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  validations: [{expression: "true", reason: Wrong, message: "a\nb"}]
END
kubectl create -f - <<'END'
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: bad-5}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: bad-5}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  variables: [{name: a-b, expression: "1"}]
  validations: [{expression: "true"}]
END
kubectl create -f - <<'END'
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: bad-6}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: bad-6}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  failurePolicy: Maybe
  validations: [{expression: " "}]
END
kubectl create -f - <<'END'
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: bad-7}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {test: bad-7}}
    resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [configmaps]}]
  paramKind: {kind: ConfigMap}
  validations: [{expression: "true"}]
END
kubectl create -f - <<'END'
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: bare}, spec: {validations: [{expression: 'true'}]}}
END
kubectl create -f - <<'END'
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: bad}, spec: {}}
END
kubectl create -f - <<'END'
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: bad}, spec: {policyName: a, validationActions: [Deny, Warn]}}
END
kubectl create -f - <<'END'
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: bad}, spec: {policyName: a, validationActions: [Deny], paramRef: {name: a}}}
END
kubectl create -f - <<'END'
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: bad}, spec: {policyName: a, validationActions: [Refuse], paramRef: {parameterNotFoundAction: Maybe}}}
END
kubectl create -f - <<'END'
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: no-path}
webhooks:
- {name: no-path.example.com, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {service: {name: gone, namespace: default}}, objectSelector: {matchLabels: {test: no-path}}, rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}], timeoutSeconds: 3}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: no-path, labels: {test: no-path}}, data: {a: "1"}}
END
kubectl create -f - <<'END'
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: deletes}
webhooks:
- {name: deletes.example.com, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {service: {name: gone, namespace: default, port: 8443, path: /m}}, objectSelector: {matchLabels: {test: deletes}}, rules: [{apiGroups: [""], apiVersions: [v1], operations: [DELETE], resources: [configmaps]}]}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: deletes, labels: {test: deletes}}, data: {a: "1"}}
END
kubectl delete configmap deletes
kubectl create -f - <<'END'
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: narrowed}
webhooks:
- {name: narrowed.example.com, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {service: {name: gone, namespace: default}}, objectSelector: {matchLabels: {test: narrowed}}, rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}], matchConditions: [{name: big, expression: "object.data.a == '2'"}]}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: narrowed-one, labels: {test: narrowed}}, data: {a: "1"}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: narrowed-two, labels: {test: narrowed}}, data: {a: "2"}}
END
kubectl create -f - <<'END'
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: broken}
webhooks:
- {name: broken.example.com, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {service: {name: gone, namespace: default}}, objectSelector: {matchLabels: {test: broken}}, rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}], matchConditions: [{name: big, expression: "object.data.b == '2'"}]}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: broken, labels: {test: broken}}, data: {a: "1"}}
END
