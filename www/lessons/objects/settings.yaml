apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  annotations:
    example.com/owner: alice
    example.com/ticket: OPS-12
data:
  mode: fast
