## selector-merged
kubectl apply -f - <<'OBJECTS'
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {color: blue}
  ports: [{port: 80}]
---
apiVersion: v1
kind: Pod
metadata: {name: blue, labels: {color: blue}}
spec:
  containers: [{name: app, image: "shop/web:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: green, labels: {release: green}}
spec:
  containers: [{name: app, image: "shop/web:2"}]
OBJECTS
# paste
kubectl patch service web -p '{"spec":{"selector":{"release":"green"}}}'
kubectl get endpoints web
## selector-merged/solution
kubectl apply -f - <<'OBJECTS'
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {color: blue}
  ports: [{port: 80}]
---
apiVersion: v1
kind: Pod
metadata: {name: blue, labels: {color: blue}}
spec:
  containers: [{name: app, image: "shop/web:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: green, labels: {release: green}}
spec:
  containers: [{name: app, image: "shop/web:2"}]
OBJECTS
# paste
kubectl patch service web -p '{"spec":{"selector":{"color":null,"release":"green"}}}'
kubectl get endpoints web
