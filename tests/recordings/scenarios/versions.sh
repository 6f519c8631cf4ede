## custom-versions
kubectl apply -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com}, spec: {group: example.com, scope: Namespaced, names: {plural: widgets, kind: Widget, shortNames: [wd]}, versions: [{name: v1alpha1, served: false, storage: false, schema: {openAPIV3Schema: {type: object}}}, {name: v1beta1, served: true, storage: false, deprecated: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer}, colour: {type: string}, old: {type: string}, mode: {type: string, default: beta}}}}}}}, {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer, maximum: 10}, colour: {type: string}, shape: {type: string}, tier: {type: string, default: gold}}}}}}}]}}
END
kubectl wait --for=condition=Established crd/widgets.example.com
kubectl get crd widgets.example.com -o jsonpath='{.status.acceptedNames} {.status.conditions[*].reason} {.status.storedVersions}'
kubectl apply --server-side --field-manager=one -f - <<'END'
{apiVersion: example.com/v1beta1, kind: Widget, metadata: {name: a}, spec: {size: 50, old: x, colour: red}}
END
kubectl get widget a -o jsonpath='{.apiVersion} {.spec} {.metadata.generation} {.metadata.managedFields[*].apiVersion} {.metadata.managedFields[*].fieldsV1}'
kubectl get widgets.v1beta1.example.com a -o jsonpath='{.apiVersion} {.spec}'
kubectl get widgets.v1beta1.example.com -o jsonpath='{.items[*].apiVersion}'
kubectl get widgets.v1alpha1.example.com a
kubectl apply --server-side --field-manager=two -f - <<'END'
{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {colour: blue, shape: round}}
END
kubectl apply --server-side --field-manager=two -f - <<'END'
{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {shape: round}}
END
kubectl get widget a -o jsonpath='{.spec} {.metadata.generation} {.metadata.managedFields[*].apiVersion} {.metadata.managedFields[*].fieldsV1}'
kubectl patch widgets.v1beta1.example.com a --type=merge -p '{"spec":{"size":60}}'
kubectl get widget a -o jsonpath='{.spec} {.metadata.generation} {.metadata.managedFields[*].apiVersion} {.metadata.managedFields[*].fieldsV1}'
kubectl patch widget a --type=merge -p '{"spec":{"size":70}}'
kubectl patch widgets.v1beta1.example.com a --type=merge -p '{"spec":{"old":"z"}}' -o jsonpath='{.apiVersion} {.spec} {.metadata.generation}'
kubectl label widgets.v1beta1.example.com a x=z
kubectl apply --server-side --field-manager=two -f - <<'END'
{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {size: 5}}
END
kubectl apply --server-side --field-manager=one -f - <<'END'
{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {shape: square}}
END
kubectl get widget a -o jsonpath='{.spec} {.metadata.generation} {.metadata.managedFields[*].apiVersion} {.metadata.managedFields[*].fieldsV1}'
kubectl apply -f - <<'END'
{apiVersion: example.com/v1, kind: Widget, metadata: {name: b}, spec: {size: 1, shape: round}}
END
kubectl apply -f - <<'END'
{apiVersion: example.com/v1beta1, kind: Widget, metadata: {name: b}, spec: {size: 2}}
END
kubectl get widget b -o jsonpath='{.spec}'
kubectl replace -f - <<'END'
{apiVersion: example.com/v1beta1, kind: Widget, metadata: {name: b}, spec: {size: 3}}
END
kubectl create -o jsonpath='{.apiVersion} {.spec}' -f - <<'END'
{apiVersion: example.com/v1beta1, kind: Widget, metadata: {name: c}, spec: {size: 3, old: x}}
END
kubectl create --dry-run=server -o jsonpath='{.apiVersion} {.spec}' -f - <<'END'
{apiVersion: example.com/v1beta1, kind: Widget, metadata: {name: d}, spec: {size: 3, old: x}}
END
kubectl get -o jsonpath='{.apiVersion}' -f - <<'END'
{apiVersion: example.com/v1beta1, kind: Widget, metadata: {name: c}}
END
kubectl create -f - <<'END'
{apiVersion: example.com/v1alpha1, kind: Widget, metadata: {name: d}}
END
kubectl delete widgets.v1beta1.example.com c
kubectl get widgets.v1beta1.example.com absent
kubectl patch crd widgets.example.com --type=json -p '[{"op":"replace","path":"/spec/versions/1/storage","value":true},{"op":"replace","path":"/spec/versions/2/storage","value":false}]'
kubectl get widget a -o jsonpath='{.spec}'
kubectl label widget a again=1
kubectl get widget a -o jsonpath='{.spec}'
kubectl patch crd widgets.example.com --type=json -p '[{"op":"remove","path":"/spec/versions/2"}]'
kubectl patch crd widgets.example.com --subresource=status --type=merge -p '{"status":{"storedVersions":["v1beta1"]}}'
kubectl patch crd widgets.example.com --type=json -p '[{"op":"remove","path":"/spec/versions/2"}]'
kubectl apply -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.com}, spec: {group: example.com, scope: Namespaced, names: {plural: things, kind: Thing, shortNames: [wd]}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}
END
kubectl get crd things.example.com -o jsonpath='{.status.acceptedNames} {.status.conditions[*].reason} {.status.conditions[*].message}'
kubectl get things
kubectl patch crd things.example.com --type=merge -p '{"spec":{"names":{"shortNames":["th"]}}}'
kubectl wait --for=condition=Established crd/things.example.com
kubectl get crd things.example.com -o jsonpath='{.status.acceptedNames} {.status.conditions[*].reason} {.metadata.managedFields[*].manager}'
kubectl get widget b
kubectl delete widget b
kubectl get widget a -o name
kubectl patch crd widgets.example.com --type=json -p '[{"op":"add","path":"/spec/versions/-","value":{"name":"v1","served":true,"storage":false,"schema":{"openAPIV3Schema":{"type":"object"}}}}]'
kubectl get widgets -o name

## autoscaler-versions
kubectl apply --server-side --field-manager=one -f - <<'END'
{apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: a}, spec: {maxReplicas: 3, targetCPUUtilizationPercentage: 50, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}
END
kubectl get hpa a -o jsonpath='{.apiVersion} {.spec}'
kubectl apply --server-side --field-manager=two -f - <<'END'
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a}, spec: {maxReplicas: 4, metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 60}}}]}}
END
kubectl apply --server-side --field-manager=two -f - <<'END'
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a}, spec: {behavior: {scaleDown: {stabilizationWindowSeconds: 60}}, metrics: [{type: Resource, resource: {name: memory, target: {type: AverageValue, averageValue: 1Gi}}}, {type: Pods, pods: {metric: {name: rps, selector: {matchLabels: {a: b}}}, target: {type: AverageValue, averageValue: "10"}}}, {type: Object, object: {describedObject: {kind: Service, name: web, apiVersion: v1}, metric: {name: hits}, target: {type: Value, value: "5"}}}, {type: Object, object: {describedObject: {kind: Service, name: web}, metric: {name: hits}, target: {type: AverageValue, averageValue: "5"}}}, {type: External, external: {metric: {name: queue, selector: {matchLabels: {a: b}}}, target: {type: AverageValue, averageValue: "3"}}}, {type: ContainerResource, containerResource: {name: cpu, container: app, target: {type: Utilization, averageUtilization: 70}}}, {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}]}}
END
kubectl get horizontalpodautoscalers.v1.autoscaling a -o jsonpath='{.spec} {.metadata.annotations.autoscaling\.alpha\.kubernetes\.io/metrics} {.metadata.annotations.autoscaling\.alpha\.kubernetes\.io/behavior}'
kubectl apply --server-side --field-manager=one -f - <<'END'
{apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: a}, spec: {maxReplicas: 3, targetCPUUtilizationPercentage: 55, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}
END
kubectl patch horizontalpodautoscalers.v1.autoscaling a -p '{"spec":{"targetCPUUtilizationPercentage":65}}'
kubectl get hpa a -o jsonpath='{.spec} {.metadata.annotations}'
kubectl get hpa a -o jsonpath='{.metadata.managedFields[?(@.manager=="two")].fieldsV1} {.metadata.managedFields[?(@.manager=="one")].fieldsV1} {.metadata.managedFields[?(@.manager=="kubectl-patch")].fieldsV1}'
kubectl apply -f - <<'END'
{apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: b}, spec: {maxReplicas: 3, targetCPUUtilizationPercentage: 50, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}
END
kubectl apply -f - <<'END'
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: b}, spec: {maxReplicas: 5, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}
END
kubectl patch hpa b -p '{"spec":{"targetCPUUtilizationPercentage":65}}'
kubectl get hpa b -o jsonpath='{.spec}'
kubectl get hpa.v1.autoscaling b -o jsonpath='{.apiVersion}'
kubectl apply --server-side --field-manager=one -f - <<'END'
{apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: c}, spec: {minReplicas: 2, maxReplicas: 3, targetCPUUtilizationPercentage: 50, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}
END
kubectl apply --server-side --field-manager=one -f - <<'END'
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: c}, spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}
END
kubectl get hpa c -o jsonpath='{.spec}'
kubectl create -f - <<'END'
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: d}, spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, metrics: [{type: Resource, resource: {name: memory, target: {type: Utilization, averageUtilization: 60}}}]}}
END
kubectl patch horizontalpodautoscalers.v1.autoscaling d -p '{"spec":{"maxReplicas":4}}' -o jsonpath='{.spec}'
kubectl get hpa d -o jsonpath='{.spec}'

## other-creations
kubectl create -f - <<'END'
{apiVersion: v1, kind: configmap, metadata: {name: a}}
END
kubectl apply --server-side -f - <<'END'
{apiVersion: apps/v1, kind: deployment, metadata: {name: a}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {type: LoadBalancer, externalTrafficPolicy: Local, healthCheckNodePort: 30555, ports: [{port: 80}]}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: Service, metadata: {name: b}, spec: {type: LoadBalancer, externalTrafficPolicy: Local, healthCheckNodePort: 30555, ports: [{port: 80}]}}
END
kubectl create -f - <<'END'
{apiVersion: v1, kind: Service, metadata: {name: c}, spec: {type: LoadBalancer, externalTrafficPolicy: Local, healthCheckNodePort: 80, ports: [{port: 80}]}}
END
kubectl replace -f - <<'END'
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: a}}
END
kubectl replace -f - <<'END'
{apiVersion: v1, kind: ServiceAccount, metadata: {name: a}}
END
kubectl create -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: tools.example.com}, spec: {group: example.com, scope: Namespaced, names: {plural: tools, kind: Tool}, conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {caBundle: Cg==, service: {name: a, namespace: default}}}}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}
END
kubectl get crd tools.example.com -o jsonpath='{.status.conditions[*].reason}'
kubectl get tools
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {cpu: "2", limits.cpu: "1", requests.memory: 2Gi, limits.memory: 1Gi, requests.storage: 2Gi}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {requests.cpu: "2", limits.cpu: "1"}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: q, labels: {app: a}}, spec: {containers: [{name: a, image: a}], topologySpreadConstraints: [{maxSkew: 1, topologyKey: z, whenUnsatisfiable: DoNotSchedule, matchLabelKeys: [app], labelSelector: {matchLabels: {app: a}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: q, labels: {app: a}}, spec: {containers: [{name: a, image: a}], affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, matchLabelKeys: [app], labelSelector: {matchLabels: {app: a}}}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: q, annotations: {kubernetes.io/config.mirror: a}}, spec: {containers: [{name: a, image: a}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: Job, metadata: {name: j}, spec: {completionMode: Indexed, completions: 200000, backoffLimitPerIndex: 1, template: {spec: {restartPolicy: Never, containers: [{name: app, image: a}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: Job, metadata: {name: j}, spec: {managedBy: "Example.com/a b", template: {spec: {restartPolicy: Never, containers: [{name: app, image: a}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: CronJob, metadata: {name: j}, spec: {schedule: "@daily", timeZone: "a b", jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: a}]}}}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: system-cluster-critical}, value: 2000000000, globalDefault: true}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Service, metadata: {name: s}, spec: {type: NodePort, ports: [{name: a, port: 80, nodePort: 30001}, {name: b, port: 81, nodePort: 30001}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Service, metadata: {name: s}, spec: {type: NodePort, ports: [{name: a, port: 80, nodePort: 30001}, {name: b, port: 80, protocol: UDP, nodePort: 30001}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Service, metadata: {name: s}, spec: {type: LoadBalancer, ports: [{name: a, port: 10250}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: PersistentVolume, metadata: {name: v}, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, persistentVolumeReclaimPolicy: Recycle, hostPath: {path: /}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: i}, spec: {defaultBackend: {resource: {apiGroup: "", kind: a, name: "a/b"}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Node, metadata: {name: q}, status: {capacity: {cpu: "-1"}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: s}, provisioner: a, allowedTopologies: [{}, {matchLabelExpressions: [{key: failure-domain.beta.kubernetes.io/zone, values: [a, a]}]}]}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: Deployment, metadata: {name: s}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {}}, spec: {containers: [{name: a, image: a}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: apps.example.org}, spec: {group: example.org, scope: Namespaced, names: {plural: apps, kind: App}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: string, pattern: "^(?!a)b"}}}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: apps.example.org}, spec: {group: example.org, scope: Namespaced, names: {plural: apps, kind: App}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: string, pattern: "(?<=a)b"}}}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: apps.example.org}, spec: {group: example.org, scope: Namespaced, names: {plural: apps, kind: App}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: string, pattern: "(a)\\1"}}}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: apps.example.org}, spec: {group: example.org, scope: Namespaced, names: {plural: apps, kind: App}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: string, pattern: "(a"}}}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: apps.example.org}, spec: {group: example.org, scope: Namespaced, names: {plural: apps, kind: App}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: string, pattern: "a)"}}}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: apps.example.org}, spec: {group: example.org, scope: Namespaced, names: {plural: apps, kind: App}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: string, pattern: "b[a"}}}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: apps.example.org}, spec: {group: example.org, scope: Namespaced, names: {plural: apps, kind: App}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: string, pattern: "*.a"}}}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: apps.example.org}, spec: {group: example.org, scope: Namespaced, names: {plural: apps, kind: App}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: string, pattern: "a{1,2000}"}}}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: apps.example.org}, spec: {group: example.org, scope: Namespaced, names: {plural: apps, kind: App}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: string, pattern: "a++"}}}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: apps.example.org}, spec: {group: example.org, scope: Namespaced, names: {plural: apps, kind: App}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: string, pattern: "[z-a]"}}}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: apps.example.org}, spec: {group: example.org, scope: Namespaced, names: {plural: apps, kind: App}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: string, pattern: "\\u00e9"}}}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: apps.example.org}, spec: {group: example.org, scope: Namespaced, names: {plural: apps, kind: App}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: string, pattern: "[\\w-.]a\\Z"}}}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: apps.example.org}, spec: {group: example.org, scope: Namespaced, names: {plural: apps, kind: App}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: string, default: a, x-kubernetes-validations: [{rule: "self == 'b'"}]}}}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: apps.example.org}, spec: {group: example.org, scope: Namespaced, names: {plural: apps, kind: App}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: "null"}}}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: apps.example.org}, spec: {group: example.org, scope: Namespaced, names: {plural: apps, kind: App}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: string, format: uuid7}}}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: apps.example.org}, spec: {group: example.org, scope: Namespaced, names: {plural: apps, kind: App}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {a: {type: integer}}, x-kubernetes-validations: [{rule: "self.b > 1"}, {rule: "self.a >"}, {rule: "self.a"}, {rule: "a > 1"}, {rule: "self.a == 'x'"}, {rule: "true", messageExpression: "1"}, {rule: "true", messageExpression: "self.c"}, {rule: "has(self.z)", optionalOldSelf: true}, {rule: "self.a > 1.5"}, {rule: "self.a == 1.5"}]}}}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: s}, provisioner: a, allowedTopologies: [{matchLabelExpressions: [{key: failure-domain.beta.kubernetes.io/zone, values: [a]}]}]}
END
