title: A UDP port took over the TCP port
summary: Service ports are matched on the number alone.
order: 50
topics: [Services, Strategic patch, Lists]
text: |
  A Service may have TCP and UDP on one port, but the merge key of `ports` is only `port`. The patch finds the TCP entry and turns it into a UDP one.
inputs:
  type: strategic
  document: objects/service.yaml
  patch: |
    spec:
      ports:
      - name: quic
        port: 443
        protocol: UDP
outcome: {/result/spec/ports: [{name: quic, protocol: UDP}]}
question:
  ask: The Service has TCP on 443. Which ports does it have afterwards?
  choices:
  - TCP and UDP
  - Only UDP
  - Only TCP, since the patch is refused
  answer: Only UDP
  reveal: Both entries have the key 443, so one is merged into the other.
task:
  ask: Serve both protocols on port 443.
  goals:
    "`https` is still there": {/result/spec/ports: {$some: {name: https, port: 443}}}
    UDP is served on 443: {/result/spec/ports: {$some: {port: 443, protocol: UDP}}}
  solution:
    type: json
    patch: |
      - op: add
        path: /spec/ports/-
        value: {name: quic, port: 443, protocol: UDP}
