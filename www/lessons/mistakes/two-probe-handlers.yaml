title: Changing a probe's handler is refused
summary: The new handler is merged in beside the old one.
topics: [Strategic patch]
errors:
- may not specify more than 1 handler type
text: |
  A probe is a map, so the patch adds `httpGet` and leaves `tcpSocket`. The server blames the field that you did not send.
inputs:
  type: strategic
  document: objects/api.yaml
  patch: |
    spec:
      template:
        spec:
          containers:
          - name: app
            livenessProbe:
              httpGet: {path: /healthz, port: 8080}
outcome: {code: 422}
task:
  ask: Remove the old handler in the same patch.
  goals:
    The probe asks `/healthz`: {/pod/containers/0/livenessProbe/httpGet/path: /healthz}
  solution:
    patch: |
      spec:
        template:
          spec:
            containers:
            - name: app
              livenessProbe:
                tcpSocket: null
                httpGet: {path: /healthz, port: 8080}
