# Recorded with K8S_GATES=$(tests/oracle/gates.mjs --gates). The Node's version makes kubedry answer as 1.37.

## features-of-later-releases
kubectl patch node node-1 --subresource=status -p '{"status": {"nodeInfo": {"kubeletVersion": "v1.37.0"}}}'
kubectl create namespace strict
kubectl label namespace strict pod-security.kubernetes.io/enforce=restricted
kubectl create namespace plain
kubectl label namespace plain pod-security.kubernetes.io/enforce=baseline
# paste
export KUBECTL_KYAML=true
kubectl create deployment web --image=shop/app:1 --replicas=2
kubectl get deployment web -o jsonpath='{.status.terminatingReplicas}'
kubectl patch deployment web -p '{"spec": {"template": {"metadata": {"finalizers": ["example.com/hold"]}, "spec": {"volumes": [{"name": "model", "image": {"reference": "shop/model:1"}}]}}}}'
kubectl get pods -l app=web -o jsonpath='{.items[0].spec.volumes[0]}'
kubectl scale deployment web --replicas=1
kubectl get deployment web -o jsonpath='{.status.replicas} {.status.terminatingReplicas}'
kubectl get replicasets -l app=web --sort-by=.spec.replicas -o jsonpath='{.items[*].status.terminatingReplicas}'
kubectl expose deployment web --name=3d --port=80
kubectl create ingress web --rule='/=3d:80'
kubectl patch service 3d -p '{"spec": {"externalIPs": ["010.1.2.3"]}}'
kubectl apply -f - <<'END'
apiVersion: v1
kind: ConfigMap
metadata: {name: notes, labels: {app.kubernetes.io/name: web}, finalizers: [example.com/keep]}
data: {t: "a\n  b\n\n\tc\n", "1e3": "x\ny", "2020-01-02": "é\"\\<", "-a": "", "no": "\u0001", inf: "1", 3d: "true"}
END
kubectl get configmap notes -o kyaml
kubectl get configmaps -l app.kubernetes.io/name=web -o kyaml
kubectl create deployment api --image=shop/api:1 --port=80 --dry-run=client -o kyaml
kubectl run probe --image=shop/app:1 --dry-run=client -o kyaml -- sleep 5
kubectl get service 3d -o kyaml | kubectl apply -f - --dry-run=server -o name
kubectl get configmaps -o wider
kubectl run root -n strict --image=shop/app:1 --overrides='{"spec": {"securityContext": {"runAsUser": 0, "seccompProfile": {"type": "RuntimeDefault"}}, "containers": [{"name": "app", "image": "shop/app:1", "securityContext": {"allowPrivilegeEscalation": false, "capabilities": {"drop": ["ALL"]}}}]}}'
kubectl run root -n strict --image=shop/app:1 --overrides='{"spec": {"hostUsers": false, "securityContext": {"runAsUser": 0, "seccompProfile": {"type": "RuntimeDefault"}}, "containers": [{"name": "app", "image": "shop/app:1", "securityContext": {"allowPrivilegeEscalation": false, "capabilities": {"drop": ["ALL"]}}}]}}'
kubectl run unmasked -n plain --image=shop/app:1 --overrides='{"spec": {"hostUsers": false, "containers": [{"name": "app", "image": "shop/app:1", "securityContext": {"procMount": "Unmasked"}}]}}'
kubectl apply -f - <<'END'
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: 5
  podManagementPolicy: Parallel
  updateStrategy: {rollingUpdate: {maxUnavailable: 50%}}
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec: {containers: [{name: db, image: "shop/db:1"}]}
END
kubectl set image statefulset/db db=shop/db:2
kubectl get pods -l app=db -o jsonpath='{.items[*].spec.containers[0].image}'
kubectl set image statefulset/db db=example.com/broken:1
kubectl get pods -l app=db -o jsonpath='{.items[*].spec.containers[0].image}'
kubectl apply -f - <<'END'
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: queue}
spec:
  replicas: 4
  updateStrategy: {rollingUpdate: {maxUnavailable: 3}}
  selector: {matchLabels: {app: queue}}
  template:
    metadata: {labels: {app: queue}}
    spec: {containers: [{name: queue, image: "shop/queue:1"}]}
END
kubectl set image statefulset/queue queue=shop/queue:2
kubectl get pods -l app=queue -o jsonpath='{.items[*].spec.containers[0].image}'
kubectl set image statefulset/queue queue=example.com/broken:1
kubectl get pods -l app=queue -o jsonpath='{.items[*].spec.containers[0].image}'
