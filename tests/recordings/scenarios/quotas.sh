## a-team-gets-a-quota
kubectl create namespace team
kubectl apply -n team -f - <<'END'
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "shop/app:1"}]}
END
# paste
kubectl apply -n team -f - <<'END'
apiVersion: v1
kind: ResourceQuota
metadata: {name: compute}
spec: {hard: {requests.cpu: "1", requests.memory: 1Gi, limits.memory: 2Gi, pods: "6", secrets: "1", services.loadbalancers: "1", count/jobs.batch: "2", requests.example.com/gpu: "1"}}
END
kubectl get quota compute -n team -o jsonpath='{.status}'
kubectl scale deployment web -n team --replicas=4
kubectl get deployment web -n team
kubectl get rs -n team -o jsonpath='{.items[*].status.conditions[*].message}'
kubectl apply -n team -f - <<'END'
apiVersion: v1
kind: LimitRange
metadata: {name: defaults}
spec: {limits: [{type: Container, default: {memory: 384Mi}, defaultRequest: {cpu: 250m, memory: 0.25Gi}}]}
END
sleep 20
kubectl get deployment web -n team
kubectl get deployment web -n team -o jsonpath='{.status.conditions[?(@.type=="ReplicaFailure")].reason}'
kubectl rollout restart deployment web -n team
sleep 20
kubectl get deployment web -n team
kubectl get quota compute -n team -o jsonpath='{.status.used}'
kubectl set image deployment/web -n team app=shop/app:2
kubectl get deployment web -n team
kubectl patch quota compute -n team -p '{"spec":{"hard":{"requests.cpu":"1500m","requests.memory":"2Gi"}}}'
sleep 25
kubectl get deployment web -n team
kubectl get quota compute -n team -o jsonpath='{.status.used}'
kubectl create secret generic one -n team --from-literal=a=b
kubectl create secret generic two -n team --from-literal=a=b
kubectl apply -n team -f - <<'END'
apiVersion: v1
kind: Service
metadata: {name: a}
spec: {type: LoadBalancer, ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: b}
spec: {ports: [{port: 80}]}
END
kubectl patch service b -n team -p '{"spec":{"type":"LoadBalancer"}}'
kubectl create -n team --dry-run=server -f - <<'END'
apiVersion: v1
kind: Pod
metadata: {name: trainer}
spec:
  initContainers: [{name: fetch, image: "shop/fetch:1", resources: {requests: {cpu: 900m}}}]
  containers: [{name: app, image: "shop/app:1", resources: {limits: {example.com/gpu: 2}}}]
END
kubectl create -n team --dry-run=server -f - <<'END'
apiVersion: v1
kind: Pod
metadata: {name: meshed}
spec:
  initContainers: [{name: proxy, image: "shop/proxy:1", restartPolicy: Always, resources: {requests: {cpu: 300m}}}]
  containers: [{name: app, image: "shop/app:1"}]
END
kubectl apply -n team -f - <<'END'
apiVersion: apps/v1
kind: Deployment
metadata: {name: cache}
spec:
  selector: {matchLabels: {app: cache}}
  template:
    metadata: {labels: {app: cache}}
    spec: {containers: [{name: app, image: "shop/cache:1", resources: {requests: {memory: 512Mi}}}]}
END
kubectl get deployment cache -n team -o jsonpath='{.status.conditions[?(@.type=="ReplicaFailure")].message}'
kubectl patch deployment cache -n team -p '{"spec":{"template":{"spec":{"containers":[{"name":"app","resources":{"limits":{"memory":"512Mi"}}}]}}}}'
kubectl get deployments -n team
kubectl scale deployment web -n team --replicas=1
kubectl get quota compute -n team -o jsonpath='{.status.used}'
kubectl delete configmap kube-root-ca.crt -n team
kubectl get configmaps -n team -o name

## scopes-and-claims
kubectl apply -f - <<'END'
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: best-effort}
spec: {hard: {pods: "1"}, scopes: [BestEffort]}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: high}
spec:
  hard: {pods: "2", cpu: 500m}
  scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high]}]}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: timed}
spec: {hard: {pods: "0"}, scopes: [Terminating]}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: objects}
spec: {hard: {count/replicasets.apps: "1", fast.storageclass.storage.k8s.io/requests.storage: 3Gi, persistentvolumeclaims: "5"}}
END
# paste
kubectl apply -f - <<'END'
apiVersion: v1
kind: Pod
metadata: {name: one}
spec: {containers: [{name: app, image: "shop/app:1"}]}
---
apiVersion: v1
kind: Pod
metadata: {name: two}
spec: {containers: [{name: app, image: "shop/app:1"}]}
END
kubectl patch pod one -p '{"spec":{"activeDeadlineSeconds":3000}}'
kubectl apply -f - <<'END'
apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  replicas: 3
  selector: {matchLabels: {app: api}}
  template:
    metadata: {labels: {app: api}}
    spec: {priorityClassName: high, containers: [{name: app, image: "shop/app:1", resources: {requests: {cpu: 100m}}}]}
END
kubectl get deployment api
kubectl set image deployment/api app=shop/app:2
kubectl get deployment api -o jsonpath='{.status.conditions[?(@.type=="Progressing")].reason}: {.status.conditions[?(@.type=="Progressing")].message}'
kubectl get quota -o jsonpath='{range .items[*]}{.metadata.name} {.status.used}{"\n"}{end}'
kubectl create --dry-run=server -f - <<'END'
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 4G}}}
END
kubectl create --dry-run=server -f - <<'END'
apiVersion: v1
kind: Pod
metadata: {generateName: probe-}
spec: {serviceAccountName: prober, containers: [{name: app, image: "shop/app:1"}]}
END
kubectl create --dry-run=server -f - <<'END'
apiVersion: v1
kind: Pod
metadata: {name: heavy}
spec: {overhead: {cpu: 10m}, containers: [{name: app, image: "shop/app:1", resources: {requests: {cpu: 10m}}}]}
END
kubectl create --dry-run=server -f - <<'END'
apiVersion: v1
kind: Pod
metadata: {name: polite}
spec: {priorityClassName: high, preemptionPolicy: Never, containers: [{name: app, image: "shop/app:1"}]}
END
kubectl apply -f - <<'END'
apiVersion: batch/v1
kind: Job
metadata: {name: report}
spec:
  template:
    spec: {restartPolicy: Never, priorityClassName: batch, containers: [{name: app, image: "shop/app:1", resources: {requests: {cpu: 10m}}}]}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec: {containers: [{name: app, image: "shop/agent:1"}]}
END
kubectl get daemonset agent
kubectl delete pod one
sleep 20
kubectl get daemonset agent

## hardening-a-namespace
kubectl create namespace apps
kubectl apply -n apps -f - <<'END'
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: 2
  serviceName: db
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec: {containers: [{name: db, image: "postgres:17"}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
  strategy: {type: Recreate}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "shop/app:1", ports: [{containerPort: 80}], securityContext: {runAsUser: 0}}]}
END
# paste
kubectl label namespace apps pod-security.kubernetes.io/enforce=restricted pod-security.kubernetes.io/enforce-version=v1.22
kubectl label namespace apps --overwrite pod-security.kubernetes.io/enforce-version=latest
kubectl label pod db-0 -n apps tier=data
kubectl set image pod/db-0 -n apps db=postgres:18
kubectl set image statefulset/db -n apps db=postgres:18
kubectl get statefulset db -n apps
kubectl set image deployment/web -n apps app=shop/app:2
kubectl get deployment web -n apps
kubectl patch deployment web -n apps -p '{"spec":{"template":{"spec":{"securityContext":{"runAsNonRoot":true,"seccompProfile":{"type":"RuntimeDefault"}},"containers":[{"name":"app","securityContext":{"runAsUser":1000,"allowPrivilegeEscalation":false,"capabilities":{"drop":["ALL"]}}}]}}}}'
kubectl get deployment web -n apps
kubectl create -n apps -f - <<'END'
apiVersion: batch/v1
kind: CronJob
metadata: {name: backup}
spec:
  schedule: "0 3 1 1 *"
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, volumes: [{name: host, hostPath: {path: /var}}], containers: [{name: app, image: "shop/backup:1"}]}}}}
END
kubectl label namespace apps --overwrite pod-security.kubernetes.io/enforce=baseline pod-security.kubernetes.io/warn=privileged
sleep 25
kubectl get statefulset db -n apps
kubectl annotate cronjob backup -n apps owner=data
kubectl label namespace apps --overwrite pod-security.kubernetes.io/enforce=strict
kubectl delete serviceaccount default -n apps
kubectl get serviceaccounts -n apps -o name
