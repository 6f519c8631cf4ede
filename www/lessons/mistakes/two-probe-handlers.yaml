title: Changing a probe's handler is refused
summary: The new handler is merged in beside the old one.
order: 120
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
question:
  ask: The probe uses `tcpSocket`. What does it use afterwards?
  choices:
  - "`httpGet`"
  - Both
  - "`tcpSocket`, since the patch is refused"
  answer: "`tcpSocket`, since the patch is refused"
  reveal: The merged probe has two handlers, and validation allows one.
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
