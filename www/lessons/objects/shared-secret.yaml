apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  namespace: demo
  uid: uid-web
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: api
  namespace: demo
  uid: uid-api
---
apiVersion: v1
kind: Secret
metadata:
  name: login
  namespace: demo
  uid: uid-login
  ownerReferences:
  - {apiVersion: v1, kind: ConfigMap, name: web, uid: uid-web}
  - {apiVersion: v1, kind: ConfigMap, name: api, uid: uid-api}
