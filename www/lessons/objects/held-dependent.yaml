apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  namespace: demo
  uid: uid-web
---
apiVersion: v1
kind: Secret
metadata:
  name: token
  namespace: demo
  uid: uid-token
  finalizers:
  - example.com/revoke
  ownerReferences:
  - apiVersion: v1
    kind: ConfigMap
    name: web
    uid: uid-web
    blockOwnerDeletion: true
