## pods
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], volumes: [{name: v, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}}, {name: w, persistentVolumeClaim: {claimName: p-v}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, spec: {containers: [{name: a, image: b}], volumes: [{name: v, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], volumes: [{name: v, csi: {driver: a.b, nodePublishSecretRef: {}}}, {name: w, csi: {driver: a.b, nodePublishSecretRef: {name: A_b}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], volumes: [{name: v, hostPath: {path: '', type: Folder}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], volumes: [{name: v, projected: {sources: [{}, {serviceAccountToken: {path: a}}, {secret: {name: s, items: [{key: k, path: a}]}}]}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], volumes: [{name: v, projected: {sources: [{clusterTrustBundle: {path: a}}]}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b, volumeMounts: [{name: v, mountPath: /a}]}], volumes: [{name: v, image: {reference: a}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b, volumeMounts: [{name: v, mountPath: 'a:b'}]}], volumes: [{name: v}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b, resources: {claims: [{name: g}, {name: g, request: r}]}}], resourceClaims: [{name: g, resourceClaimName: g}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b, resources: {claims: [{name: g, request: r}, {name: g}]}}], resourceClaims: [{name: g, resourceClaimName: g}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], resourceClaims: [{name: G, resourceClaimName: g}, {name: G, resourceClaimName: g}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b, restartPolicy: Always}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b, restartPolicy: Never, restartPolicyRules: [{action: Restart, exitCodes: {operator: In, values: [1]}}]}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], initContainers: [{name: i, image: b, restartPolicy: OnFailure}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], initContainers: [{name: i, image: b, restartPolicy: always}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], initContainers: [{name: i, image: b, resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], initContainers: [{name: i, image: b, restartPolicy: Always, resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b, securityContext: {appArmorProfile: {type: Localhost, localhostProfile: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], os: {}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], os: {name: windows}, resources: {limits: {cpu: 1}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], os: {name: windows}, hostPID: false, hostUsers: true, securityContext: {sysctls: []}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b, resources: {limits: {memory: 1Gi, hugepages-2Mi: 4Mi}}}], resources: {limits: {cpu: 1}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b, resources: {limits: {memory: 1Mi, hugepages-2Mi: 2Mi}}}, {name: c, image: b, resources: {limits: {memory: 1Mi, hugepages-2Mi: 2Mi}}}], resources: {limits: {memory: 1Gi, hugepages-2Mi: 2Mi}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b, resources: {requests: {memory: 1Gi}}}], resources: {requests: {cpu: 1}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], resources: {limits: {cpu: 1}}, initContainers: [{name: i, image: b, resources: {requests: {cpu: 1}, limits: {cpu: 2}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], resources: {}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b, lifecycle: {stopSignal: SIGUSR9}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b, lifecycle: {preStop: {sleep: {}}, postStart: {tcpSocket: {port: 0}}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b, livenessProbe: {grpc: {}}, readinessProbe: {httpGet: {}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b, env: [{name: A, valueFrom: {fileKeyRef: {volumeName: v, path: a, key: k}}}]}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b, env: [{name: A, valueFrom: {fieldRef: {fieldPath: metadata.labels}}}, {name: B, valueFrom: {fieldRef: {fieldPath: "metadata.labels['']"}}}, {name: C, valueFrom: {fieldRef: {fieldPath: spec.host}}}]}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b, ports: [{containerPort: 80, hostIP: nowhere, hostPort: 80}]}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b, ports: [{containerPort: 80, hostPort: 81}]}], hostNetwork: true}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], hostnameOverride: A_b, setHostnameAsFQDN: true}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], serviceAccount: Bad_Name}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], schedulerName: Bad_Name, priorityClassName: '', runtimeClassName: ''}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], imagePullSecrets: [{}, {name: ' a'}, {name: b}, {name: b}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], hostAliases: [{hostnames: [a]}, {ip: 01.2.3.4}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], readinessGates: [{}], schedulingGates: [{}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], dnsConfig: {nameservers: [''], searches: ['', _a.b], options: [{name: ''}]}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], securityContext: {sysctls: [{name: A, value: b}, {name: A, value: b}]}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], hostIPC: true, securityContext: {sysctls: [{name: kernel.shmall, value: b}, {name: kernel.sem_next_id, value: b}, {name: kernel.msgfoo, value: b}, {name: kernel/shm_rmid_forced, value: b}]}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{}, {matchExpressions: [{operator: Gt, values: [a]}], matchFields: [{}]}]}}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], affinity: {podAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], topologySpreadConstraints: [{}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], tolerations: [{}, {key: a, operator: Lt, value: '1'}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p, annotations: {controller.kubernetes.io/pod-deletion-cost: '-01'}}, spec: {containers: [{name: a, image: b}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p, annotations: {controller.kubernetes.io/pod-deletion-cost: '+1'}}, spec: {containers: [{name: a, image: b}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p, resourceVersion: '5'}, spec: {containers: [{name: a, image: b}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p, uid: abc, generation: 7, deletionTimestamp: '2020-01-01T00:00:00Z', deletionGracePeriodSeconds: 3}, spec: {containers: [{name: a, image: b}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p, managedFields: [{manager: a, operation: Sing, fieldsType: FieldsV1, apiVersion: v1, fieldsV1: {}}]}, spec: {containers: [{name: a, image: b}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {generateName: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, spec: {containers: [{name: a, image: b}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], terminationGracePeriodSeconds: -5, activeDeadlineSeconds: 0}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: b}], nodeName: n, schedulingGates: [{name: a}]}}
END

## workloads
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: Deployment, metadata: {name: x}, spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: Deployment, metadata: {name: x}, spec: {selector: {matchLabels: {a: b}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: Deployment, metadata: {name: x}, spec: {selector: {}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: Deployment, metadata: {name: x}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {}}, spec: {containers: [{name: a, image: b}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: x}, spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: x}, spec: {selector: {matchLabels: {a: b}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: x}, spec: {selector: {}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: x}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {}}, spec: {containers: [{name: a, image: b}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: x}, spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: x}, spec: {selector: {matchLabels: {a: b}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: x}, spec: {selector: {}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: x}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {}}, spec: {containers: [{name: a, image: b}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: x}, spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: x}, spec: {selector: {matchLabels: {a: b}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: x}, spec: {selector: {}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: x}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {}}, spec: {containers: [{name: a, image: b}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: Deployment, metadata: {name: x}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}], topologySpreadConstraints: [{maxSkew: 1, topologyKey: z, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {a: b}}, matchLabelKeys: [a]}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: Deployment, metadata: {name: x, annotations: {deprecated.deployment.rollback.to: '-1'}}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: Deployment, metadata: {name: x, annotations: {deprecated.deployment.rollback.to: first}}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: Deployment, metadata: {name: x}, spec: {selector: {matchLabels: {a: b}}, strategy: {rollingUpdate: {maxSurge: '1', maxUnavailable: 1.5%}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: Deployment, metadata: {name: x}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}], ephemeralContainers: [{name: a}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: x, annotations: {deprecated.daemonset.template.generation: first}}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: x}, spec: {selector: {matchLabels: {a: b}}, updateStrategy: {type: OnDelete, rollingUpdate: {maxSurge: -1}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: x}, spec: {selector: {matchLabels: {a: b}}, volumeClaimTemplates: [{spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}], template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: x}, spec: {selector: {matchLabels: {a: b}}, volumeClaimTemplates: [{metadata: {name: A_b, labels: {a: 'b c'}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}], template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, spec: {selector: {matchLabels: {a: b}}, updateStrategy: {rollingUpdate: {maxUnavailable: 0}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: ReplicationController, metadata: {name: x}, spec: {selector: {a: 'b c'}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: ReplicationController, metadata: {name: x}, spec: {replicas: -1, minReadySeconds: -1, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: Job, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}], restartPolicy: Never}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: Job, metadata: {name: x}, spec: {manualSelector: true, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}], restartPolicy: Never}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: Job, metadata: {name: x}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}], restartPolicy: Never}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: Job, metadata: {name: x}, spec: {activeDeadlineSeconds: 0, completionMode: '', template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}], restartPolicy: Never}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: Job, metadata: {name: x}, spec: {completionMode: Indexed, completions: 3, successPolicy: {rules: [{succeededIndexes: ''}, {succeededIndexes: '-1'}, {succeededIndexes: '1-1'}, {succeededCount: 0}]}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}], restartPolicy: Never}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: Job, metadata: {name: x}, spec: {completionMode: Indexed, completions: 3, backoffLimitPerIndex: 1, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}], restartPolicy: OnFailure}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: Job, metadata: {name: x}, spec: {completionMode: Indexed, parallelism: 2, successPolicy: {rules: [{succeededCount: 1}]}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}], restartPolicy: Never}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: Job, metadata: {name: x}, spec: {podFailurePolicy: {rules: [{action: Ignore, onPodConditions: []}, {action: Count, onPodConditions: [{}]}, {action: FailJob, onExitCodes: {}}]}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}], restartPolicy: Never}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: Job, metadata: {name: x}, spec: {podFailurePolicy: {}, podReplacementPolicy: '', managedBy: '', template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}], restartPolicy: Never}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: CronJob, metadata: {name: x}, spec: {schedule: '@every 1x', jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}], restartPolicy: Never}}}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: CronJob, metadata: {name: x}, spec: {schedule: '@reboot', jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}], restartPolicy: Never}}}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: CronJob, metadata: {name: x}, spec: {schedule: '0 0 31 2 *', jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}], restartPolicy: Never}}}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: CronJob, metadata: {name: x}, spec: {schedule: '*/0 * * * *', jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}], restartPolicy: Never}}}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: CronJob, metadata: {name: x}, spec: {schedule: '0 0 * * 7', jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}], restartPolicy: Never}}}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: CronJob, metadata: {name: x}, spec: {schedule: 'TZ=Nowhere 0 0 * * *', jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}], restartPolicy: Never}}}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: CronJob, metadata: {name: x}, spec: {schedule: '@daily', timeZone: Europe/../Paris, jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}], restartPolicy: Never}}}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: CronJob, metadata: {name: x}, spec: {schedule: '@daily', timeZone: 'Europe/New York', jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}], restartPolicy: Never}}}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: CronJob, metadata: {name: x}, spec: {schedule: '@daily', timeZone: +02:00, jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}], restartPolicy: Never}}}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: CronJob, metadata: {name: x}, spec: {schedule: '@daily', timeZone: UTC+2, jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}], restartPolicy: Never}}}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: CronJob, metadata: {name: x}, spec: {schedule: '@daily', timeZone: -a, jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}], restartPolicy: Never}}}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: CronJob, metadata: {name: x}, spec: {schedule: '@daily', timeZone: europe/paris, jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}], restartPolicy: Never}}}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: CronJob, metadata: {name: x}, spec: {schedule: '@daily', timeZone: Etc/GMT+1, jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}], restartPolicy: Never}}}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: CronJob, metadata: {name: x}, spec: {schedule: '@daily', timeZone: Europe//Paris, jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}], restartPolicy: Never}}}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: batch/v1, kind: CronJob, metadata: {name: x}, spec: {schedule: '@daily', jobTemplate: {metadata: {labels: {a: 'b c'}}, spec: {completionMode: Indexed, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}], restartPolicy: Never}}}}}}
END

## network
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Service, metadata: {name: x}, spec: {clusterIP: 10.96.0.5, clusterIPs: [10.96.0.5, '::1', 10.96.0.6], ports: [{port: 80}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Service, metadata: {name: x}, spec: {clusterIPs: [10.96.0.5], ports: [{port: 80}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Service, metadata: {name: x}, spec: {clusterIP: 10.96.0.1, ports: [{port: 80}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Service, metadata: {name: x}, spec: {clusterIP: 10.96.0.0, ports: [{port: 80}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Service, metadata: {name: x}, spec: {clusterIP: 10.96.255.255, ports: [{port: 80}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Service, metadata: {name: x}, spec: {type: NodePort, ports: [{port: 80, nodePort: 80}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Service, metadata: {name: x}, spec: {type: NodePort, ports: [{port: 80, nodePort: 70000}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Service, metadata: {name: x}, spec: {type: NodePort, ports: [{port: 80, nodePort: -1}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Service, metadata: {name: x}, spec: {type: LoadBalancer, externalTrafficPolicy: Local, healthCheckNodePort: 80, ports: [{port: 80}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Service, metadata: {name: x}, spec: {type: ExternalName, externalName: a.b, ports: [{port: 80, nodePort: 30001}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Service, metadata: {name: x}, spec: {type: ExternalName, externalName: 1.2.3.4, clusterIP: None}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Service, metadata: {name: x}, spec: {sessionAffinity: None, sessionAffinityConfig: {clientIP: {timeoutSeconds: 0}}, ports: [{port: 80}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Service, metadata: {name: x}, spec: {type: LoadBalancer, loadBalancerIP: nowhere, loadBalancerClass: '', ports: [{port: 80}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Service, metadata: {name: x}, spec: {ports: [{}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Service, metadata: {name: 1st}, spec: {ports: [{port: 80}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Service, metadata: {name: x}, spec: {trafficDistribution: '', internalTrafficPolicy: '', ipFamilyPolicy: '', ports: [{port: 80}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: x}, spec: {rules: [{host: '*'}, {host: 'a.*.b'}, {host: '::1'}, {host: 'a:80'}], tls: [{hosts: ['']}], ingressClassName: ''}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: x}, spec: {rules: [{http: {paths: [{pathType: '', backend: {service: {}}}, {pathType: Prefix}]}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: x}, spec: {controller: a/b, parameters: {scope: ''}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: x}, spec: {}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: x}, spec: {policyTypes: [Ingress, Ingress], ingress: [{ports: [{protocol: '', port: '80'}], from: [{ipBlock: {}}, {ipBlock: {cidr: 10.0.0.1/8, except: ['::/0']}}]}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Endpoints, metadata: {name: x}, subsets: [{addresses: [{}, {ip: 1.2.3.4, nodeName: ''}], ports: [{}, {port: 80, appProtocol: ''}]}]}
END

## others
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Node, metadata: {name: x}, spec: {podCIDRs: [10.0.0.0/24, 10.0.0.0/24]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Node, metadata: {name: x}, spec: {podCIDRs: [a, 10.0.0.0/24]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Node, metadata: {name: x}, spec: {taints: [{}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Node, metadata: {name: x}, status: {addresses: [{type: a, address: b}, {type: a, address: b}], nodeInfo: {swap: {capacity: -1}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: x}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, dataSource: {kind: PersistentVolumeClaim, name: a}, dataSourceRef: {kind: PersistentVolumeClaim, name: b}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: x}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, dataSourceRef: {}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: x}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, dataSourceRef: {kind: A, apiGroup: A_b, name: a}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: x}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, volumeName: A_b, volumeMode: ''}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: PersistentVolume, metadata: {name: x}, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /./}, persistentVolumeReclaimPolicy: Recycle}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: PersistentVolume, metadata: {name: x}, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, csi: {driver: a, volumeHandle: b, nodeStageSecretRef: {}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: PersistentVolume, metadata: {name: x}, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, local: {path: a}, nodeAffinity: {}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: PersistentVolume, metadata: {name: x}, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, local: {path: /a}, csi: {}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: PersistentVolume, metadata: {name: x}, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, nfs: {server: a, path: /}, claimRef: {}, mountOptions: ['']}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: x}, provisioner: a, reclaimPolicy: Recycle, mountOptions: [''], volumeBindingMode: ''}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Secret, metadata: {name: x}, type: kubernetes.io/dockerconfigjson, data: {.dockerconfigjson: eyJhIjp9}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Secret, metadata: {name: x}, type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: '{auths: {}}'}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Secret, metadata: {name: x}, type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: '{"a": 1,}'}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Secret, metadata: {name: x}, type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: '{"a" 1}'}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Secret, metadata: {name: x}, type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: '{} x'}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Secret, metadata: {name: x}, type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: ''}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Secret, metadata: {name: x}, type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: token}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Secret, metadata: {name: x}, type: bootstrap.kubernetes.io/token}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: ConfigMap, metadata: {name: x}, data: {'..a': b, '.': c}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Namespace, metadata: {name: x}, spec: {finalizers: [a]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: Namespace, metadata: {name: kube-a.b}, spec: {}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: ResourceQuota, metadata: {name: x}, spec: {hard: {count/a: 500m, requests.example.com/gpu: 500m, hugepages-2Mi: -1}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: ResourceQuota, metadata: {name: x}, spec: {hard: {ephemeral-storage: 1, requests.storage: 1}, scopes: [PriorityClass]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: ResourceQuota, metadata: {name: x}, spec: {hard: {pods: 1}, scopeSelector: {matchExpressions: [{}]}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: v1, kind: LimitRange, metadata: {name: x}, spec: {limits: [{}, {type: Container, min: {cpu: -1}, max: {cpu: 0}}, {type: Pod, min: {cpu: 0}, max: {cpu: 0}, maxLimitRequestRatio: {cpu: 2}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: x}, rules: [{verbs: [''], apiGroups: [''], resources: [a, b], resourceNames: [c]}]}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: a, labels: {a: 'b c'}}, aggregationRule: {}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: x}, subjects: [{}, {kind: User}, {kind: Group}, {kind: ServiceAccount, name: a, namespace: A_b}]}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: A_b}, spec: {minAvailable: '1', unhealthyPodEvictionPolicy: ''}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: a, labels: {a: 'b c'}}, spec: {}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: x}, preemptionPolicy: ''}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: x}, spec: {strategy: a, preferredHolder: b}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: x}, spec: {}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: x}, spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}, maxReplicas: 3, metrics: [{}, {type: Pods, resource: {}}, {type: External, external: {metric: {name: a, selector: {matchLabels: {a: 'b c'}}}, target: {type: Value, value: 1}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: x}, spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}, maxReplicas: 3, behavior: {scaleUp: {policies: []}, scaleDown: {policies: [{}]}}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: x}, spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}, maxReplicas: 3, targetCPUUtilizationPercentage: 0}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: x}, overhead: {podFixed: {cpu: -1, gpu: 1}}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: x}, handler: a, scheduling: {nodeSelector: {a: 'b c'}, tolerations: [{key: a}, {key: a, effect: NoExecute, tolerationSeconds: 1}, {key: a, effect: NoExecute, tolerationSeconds: 2}, {key: a}, {}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: x}, webhooks: [{name: a.b.c, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: 'https://a'}, matchConditions: [{name: a, expression: '1'}]}]}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: x}, webhooks: [{name: a.b.c, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: 'https://a'}, matchConditions: [{name: a, expression: object.a}]}]}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: x}, webhooks: [{name: a.b.c, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: 'https://a'}, matchConditions: [{name: a, expression: 'params.a == 1'}]}]}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: x}, webhooks: [{name: a.b.c, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: 'https://a'}, matchConditions: [{name: a, expression: "'a' + 1 == 2"}]}]}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: x}, webhooks: [{name: a.b.c, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: 'https://a'}, matchConditions: [{name: a, expression: request.nothing == 1}]}]}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: x}, webhooks: [{name: a.b.c, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: 'https://a'}, matchConditions: [{name: a, expression: namespaceObject != null}]}]}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, metadata: {name: x}, webhooks: [{rules: [{}]}]}
END

## definitions
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: xs.a.b}, spec: {group: a.b, scope: Cluster, names: {plural: xs, kind: X}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-validations: [{rule: 'true', fieldPath: ' '}, {rule: 'true', fieldPath: ".a\n.b"}]}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: xs.a.b}, spec: {group: a.b, scope: Cluster, names: {plural: xs, kind: X}, versions: [{name: v1, served: true, storage: true, deprecated: true, deprecationWarning: "a\tb", schema: {openAPIV3Schema: {type: object}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: xs.a.b}, spec: {group: a.b, scope: Cluster, names: {plural: xs, kind: X}, conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {url: 'https://a', caBundle: YQ==}}}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: xs.a.b}, spec: {group: a.b, scope: Cluster, names: {plural: xs, kind: X}, preserveUnknownFields: true, conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {url: 'https://a'}}}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: {type: string, default: a}}}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: xs.a.b}, spec: {group: a.b, scope: Cluster, names: {plural: xs, kind: X}, versions: [{name: v1, served: true, storage: true, additionalPrinterColumns: [{name: a, type: string, jsonPath: '.a[', priority: -1}], schema: {openAPIV3Schema: {type: object}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: xs.a.b}, spec: {group: a.b, scope: Cluster, names: {plural: xs, kind: X}, versions: [{name: v1, served: true, storage: true, selectableFields: [{jsonPath: '.a[0]'}, {jsonPath: a}, {jsonPath: '.'}, {jsonPath: '.a.b'}, {jsonPath: "['a']"}], schema: {openAPIV3Schema: {type: object, properties: {a: {type: array, items: {type: string}}}}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: xs.a.b}, spec: {group: a.b, scope: Cluster, names: {plural: xs, kind: X}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a], items: [{type: object}]}}}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: xs.a.b}, spec: {group: a.b, scope: Cluster, names: {plural: xs, kind: X}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {metadata: {type: object, properties: {name: {type: string, default: a}}}, a: {type: object, additionalProperties: false}}}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: xs.a.b}, spec: {group: a.b, scope: Cluster, names: {plural: xs, kind: X}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true, default: {kind: 1}}}}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: xs.a.b}, spec: {group: a.b, scope: Cluster, names: {plural: xs, kind: X}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: {type: object, x-kubernetes-embedded-resource: true, properties: {metadata: {type: object, properties: {labels: {type: object, additionalProperties: {type: string, default: a}}}}}}}}}}]}}
END
kubectl create --dry-run=server -f - <<'END'
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: xs.a.b}, spec: {group: a.b, scope: Cluster, names: {plural: xs, kind: X}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: {type: integer, format: int8, minimum: 5, maximum: 1, multipleOf: 0, enum: [a]}, b: {type: number, format: real}}}}}]}}
END

