apiVersion: v1
kind: Namespace
metadata:
  name: demo
  uid: uid-demo
---
apiVersion: example.com/v1
kind: Widget
metadata:
  name: web
  namespace: demo
  uid: uid-web
  finalizers:
  - example.com/cleanup
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: demo
  uid: uid-settings
