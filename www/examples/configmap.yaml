apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  resourceVersion: "7"
data:
  mode: prod
