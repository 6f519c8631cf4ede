apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Namespace, metadata: {name: team, labels: {a: b}}}
- {apiVersion: v1, kind: ResourceQuota, metadata: {name: cap, namespace: team}, spec: {hard: {pods: "1", limits.cpu: "4", requests.memory: 1Gi}}}
- {apiVersion: v1, kind: ResourceQuota, metadata: {name: scoped, namespace: team}, spec: {hard: {pods: "5"}, scopes: [NotTerminating, BestEffort]}}
- {apiVersion: v1, kind: LimitRange, metadata: {name: lim, namespace: team}, spec: {limits: [{type: Container, max: {cpu: "2"}, default: {cpu: 500m}}, {type: PersistentVolumeClaim, min: {storage: 1Gi}}]}}
- {apiVersion: v1, kind: Node, metadata: {name: node-1, labels: {node-role.kubernetes.io/worker: "", kubernetes.io/os: linux}}, spec: {podCIDR: 10.244.0.0/24}, status: {capacity: {cpu: "4", memory: 8Gi, pods: "110", ephemeral-storage: 100Gi, hugepages-2Mi: "0", example.com/gpu: "2"}, addresses: [{type: InternalIP, address: 10.1.1.1}, {type: Hostname, address: node-1}], nodeInfo: {kubeletVersion: v1.34.3, osImage: Debian}, conditions: [{type: Ready, status: "True", reason: KubeletReady, message: ok, lastHeartbeatTime: "2026-12-31T02:00:00Z"}]}}
- {apiVersion: v1, kind: Node, metadata: {name: node-2}, spec: {unschedulable: true, taints: [{key: a, value: b, effect: NoSchedule}]}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, annotations: {long: "one\ntwo\n", e: ""}}, data: {a: "x\ty\nz"}, binaryData: {b: AAEC}}
- {apiVersion: v1, kind: Secret, metadata: {name: keys}, stringData: {a: hello}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: robot}, imagePullSecrets: [{name: keys}, {name: gone}], secrets: [{name: keys}]}
- apiVersion: v1
  kind: Pod
  metadata: {name: rich, labels: {app: web, b: c}}
  spec:
    nodeName: node-1
    priorityClassName: system-node-critical
    nodeSelector: {kubernetes.io/os: linux}
    readinessGates: [{conditionType: example.com/gate}]
    securityContext: {seccompProfile: {type: RuntimeDefault}}
    tolerations: [{operator: Exists}, {key: k, value: v, effect: NoSchedule}]
    topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {app: web}}}]
    initContainers: [{name: init, image: busybox, command: [sh, -c, "a\nb\n"]}, {name: side, image: envoy, restartPolicy: Always}]
    containers:
    - name: app
      image: nginx
      args: [x]
      ports: [{containerPort: 80, name: http}, {containerPort: 53, protocol: UDP, hostPort: 53}]
      resources: {limits: {cpu: "1", memory: 1Gi}, requests: {cpu: 250m}}
      livenessProbe: {httpGet: {path: /healthz, port: 80}}
      readinessProbe: {exec: {command: [cat, /x]}}
      startupProbe: {tcpSocket: {port: http}}
      envFrom: [{configMapRef: {name: settings}, prefix: P_}, {secretRef: {name: keys, optional: true}}]
      env: [{name: A, value: "b\nc"}, {name: E}, {name: "N", valueFrom: {fieldRef: {fieldPath: metadata.name}}}, {name: IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}, {name: M, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 1Mi}}}, {name: S, valueFrom: {secretKeyRef: {name: keys, key: a}}}, {name: C, valueFrom: {configMapKeyRef: {name: settings, key: a}}}]
      volumeMounts: [{name: e, mountPath: /z, subPath: s}, {name: c, mountPath: /c, readOnly: true}]
    volumes: [{name: e, emptyDir: {}}, {name: c, configMap: {name: settings}}, {name: s, secret: {secretName: keys}}, {name: h, hostPath: {path: /x}}, {name: p, persistentVolumeClaim: {claimName: data}}, {name: nfs, nfs: {server: s, path: /p}}, {name: d, downwardAPI: {items: [{path: l, fieldRef: {fieldPath: metadata.labels}}]}}, {name: csi, csi: {driver: d.io, volumeAttributes: {a: b, c: d}}}, {name: eph, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}}]
- {apiVersion: v1, kind: Pod, metadata: {name: picky}, spec: {nodeSelector: {disk: ssd}, containers: [{name: a, image: a}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: gated}, spec: {schedulingGates: [{name: g}], containers: [{name: a, image: a}]}}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 2, selector: {matchLabels: {app: web}}, template: &t {metadata: {labels: {app: web}, annotations: {x: z}}, spec: {serviceAccountName: robot, containers: [{name: a, image: nginx}, {name: b, image: redis}]}}}}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: team}, spec: {replicas: 2, selector: {matchExpressions: [{key: app, operator: In, values: [web, a]}]}, strategy: {type: Recreate}, template: *t}}
- {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db}, spec: {selector: {matchLabels: {app: web}}, template: *t, volumeClaimTemplates: [{metadata: {name: d}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]}}
- {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: agent}, spec: {selector: {matchLabels: {app: web}}, template: *t}}
- {apiVersion: v1, kind: ReplicationController, metadata: {name: rc}, spec: {replicas: 0, template: *t}}
- {apiVersion: v1, kind: PodTemplate, metadata: {name: pt}, template: *t}
- {apiVersion: batch/v1, kind: Job, metadata: {name: once}, spec: {completions: 2, completionMode: Indexed, activeDeadlineSeconds: 9000, ttlSecondsAfterFinished: 5000, template: &j {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}
- {apiVersion: batch/v1, kind: Job, metadata: {name: held}, spec: {suspend: true, parallelism: 3, template: *j}}
- {apiVersion: batch/v1, kind: CronJob, metadata: {name: report}, spec: {schedule: "0 0 1 6 *", jobTemplate: {spec: {template: *j}}}}
- {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {type: LoadBalancer, externalTrafficPolicy: Local, selector: {app: web}, ports: [{name: h, port: 80, targetPort: http}, {name: s, port: 443}]}}
- {apiVersion: v1, kind: Service, metadata: {name: ext}, spec: {type: ExternalName, externalName: example.com}}
- {apiVersion: v1, kind: Service, metadata: {name: manual}, spec: {externalIPs: [1.2.3.4], ports: [{port: 80}]}}
- {apiVersion: v1, kind: Endpoints, metadata: {name: manual}, subsets: [{addresses: [{ip: 10.9.0.1}, {ip: 10.9.0.2}, {ip: 10.9.0.3}, {ip: 10.9.0.4}], notReadyAddresses: [{ip: 10.9.0.5}], ports: [{port: 80}]}]}
- {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web}, spec: {ingressClassName: nginx, tls: [{hosts: [a.com], secretName: keys}], rules: [{host: a.com, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: manual, port: {number: 80}}}}, {path: /x, pathType: Prefix, backend: {service: {name: gone, port: {name: h}}}}]}}]}}
- {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: bare}, spec: {defaultBackend: {service: {name: web, port: {number: 80}}}}}
- {apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: nginx, annotations: {ingressclass.kubernetes.io/is-default-class: "true"}}, spec: {controller: a.io/b}}
- {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: np}, spec: {podSelector: {matchLabels: {app: web}}, ingress: [{from: [{podSelector: {}, namespaceSelector: {matchLabels: {a: b}}}, {ipBlock: {cidr: 10.0.0.0/8, except: [10.1.0.0/16]}}], ports: [{port: 80, endPort: 90}]}, {}], egress: [{ports: [{port: 53, protocol: UDP}]}]}}
- {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: deny}, spec: {podSelector: {}}}
- {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: standard, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}, provisioner: example.com/p, parameters: {a: b}, mountOptions: [ro]}
- {apiVersion: v1, kind: PersistentVolume, metadata: {name: pv}, spec: {storageClassName: m, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], local: {path: /x}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: In, values: [b]}]}]}}}}
- {apiVersion: v1, kind: PersistentVolume, metadata: {name: pv2}, spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteMany], csi: {driver: d.io, volumeHandle: h}}}
- {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: m, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
- {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {minAvailable: 50%, selector: {matchLabels: {app: none}}}}
- {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web}, spec: {maxReplicas: 5, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, behavior: {scaleDown: {stabilizationWindowSeconds: 60}}, metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}, {type: Pods, pods: {metric: {name: qps}, target: {type: AverageValue, averageValue: 1k}}}, {type: External, external: {metric: {name: q}, target: {type: Value, value: "3"}}}]}}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: r}, rules: [{apiGroups: ["", apps], resources: [pods, deployments/scale], verbs: [get, list]}, {apiGroups: [""], resources: [pods], verbs: [watch]}, {apiGroups: [""], resources: [secrets], resourceNames: [a, b], verbs: [get]}]}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: r}, roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: r}, subjects: [{kind: User, name: u}, {kind: ServiceAccount, name: robot, namespace: default}]}
- {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: gv}, handler: runsc}
- {apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: d.io}, spec: {}}
- {apiVersion: storage.k8s.io/v1, kind: CSINode, metadata: {name: node-1}, spec: {drivers: []}}
- {apiVersion: storage.k8s.io/v1, kind: CSIStorageCapacity, metadata: {name: c}, storageClassName: a, capacity: 1Gi}
- {apiVersion: storage.k8s.io/v1, kind: VolumeAttachment, metadata: {name: va}, spec: {attacher: d.io, nodeName: node-1, source: {persistentVolumeName: pv2}}}
- {apiVersion: storage.k8s.io/v1, kind: VolumeAttributesClass, metadata: {name: vac}, driverName: d.io, parameters: {a: b}}
- {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: dc}, spec: {}}
- {apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: {name: dc}, spec: {}}
- {apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: dc}, spec: {driver: d.io, nodeName: node-1, pool: {name: p, resourceSliceCount: 1, generation: 1}}}
- {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: p}, spec: {matchConstraints: {resourceRules: [{apiGroups: [x], apiVersions: [v1], operations: [CREATE], resources: [xs]}]}, validations: [{expression: "true"}]}}
- {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: p}, spec: {policyName: p, validationActions: [Deny]}}
- {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: w}}
- {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com}, spec: {group: example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}, additionalPrinterColumns: [{name: Size, type: integer, jsonPath: .spec.size}, {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}, {name: Tags, type: string, priority: 1, jsonPath: .spec.tags}, {name: Wrong, type: boolean, jsonPath: .spec.size}, {name: Age, type: date, jsonPath: .metadata.creationTimestamp}]}]}}
