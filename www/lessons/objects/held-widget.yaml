apiVersion: example.com/v1
kind: Widget
metadata:
  name: web
  namespace: demo
  uid: uid-web
  finalizers:
  - example.com/cleanup
