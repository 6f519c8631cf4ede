## what-prune-takes
kubectl apply -f - <<'OBJECTS'
apiVersion: v1
kind: ConfigMap
metadata: {name: unrelated}
OBJECTS
# paste
kubectl apply -f - <<'END'
apiVersion: v1
kind: Namespace
metadata: {name: shop, labels: {team: shop}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: old-settings, namespace: shop, labels: {team: shop}}
END
kubectl apply --prune -l team=shop -f - <<'END'
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: shop, labels: {team: shop}}
END
## what-prune-takes/solution
kubectl apply -f - <<'OBJECTS'
apiVersion: v1
kind: ConfigMap
metadata: {name: unrelated}
OBJECTS
# paste
kubectl apply -f - <<'END'
apiVersion: v1
kind: Namespace
metadata: {name: shop, labels: {team: shop}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: old-settings, namespace: shop, labels: {team: shop}}
END
kubectl apply --prune -l team=shop --prune-allowlist=core/v1/ConfigMap -f - <<'END'
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: shop, labels: {team: shop}}
END
