## label-stops-pods
kubectl apply -f - <<'OBJECTS'
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - {name: app, image: "nginxinc/nginx-unprivileged:1.27"}
OBJECTS
# paste
kubectl label namespace shop pod-security.kubernetes.io/enforce=restricted
kubectl delete pod -n shop -l app=web
## label-stops-pods/solution
kubectl apply -f - <<'OBJECTS'
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - {name: app, image: "nginxinc/nginx-unprivileged:1.27"}
OBJECTS
# paste
kubectl label namespace shop pod-security.kubernetes.io/enforce=restricted
kubectl delete pod -n shop -l app=web
kubectl patch deployment web -n shop -p '{"spec":{"template":{"spec":{"securityContext":{"runAsNonRoot":true,"seccompProfile":{"type":"RuntimeDefault"}},"containers":[{"name":"app","securityContext":{"allowPrivilegeEscalation":false,"capabilities":{"drop":["ALL"]}}}]}}}}'
