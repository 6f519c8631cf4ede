## drain-never-ends
kubectl apply -f - <<'OBJECTS'
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - {name: app, image: "shop/web:1"}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web-budget}
spec:
  minAvailable: 1
  selector:
    matchLabels: {app: web}
---
apiVersion: v1
kind: Node
metadata: {name: node-1}
OBJECTS
# paste
echo '{"apiVersion":"v1","kind":"Node","metadata":{"name":"node-2"}}' | kubectl create -f -
kubectl drain node-1 --timeout=10s
## drain-never-ends/solution
kubectl apply -f - <<'OBJECTS'
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - {name: app, image: "shop/web:1"}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web-budget}
spec:
  minAvailable: 1
  selector:
    matchLabels: {app: web}
---
apiVersion: v1
kind: Node
metadata: {name: node-1}
OBJECTS
# paste
echo '{"apiVersion":"v1","kind":"Node","metadata":{"name":"node-2"}}' | kubectl create -f -
kubectl cordon node-1
kubectl scale deployment web --replicas=2
kubectl drain node-1 --timeout=10s
