# java -jar router-proxy/target/roundhouse-router.jar examples/router-alone.yaml
# Each coordinator must run with http-server.process-forwarded=true.
apiVersion: roundhouse.dev/v1alpha1
kind: QueryRouter
metadata:
  name: router
spec:
  port: 8080
  authentication: {type: None} # trusts the user name that a client states
  groups:
    - name: adhoc
      external:
        - {name: adhoc-1, url: "http://127.0.0.1:18081"}
        - {name: adhoc-2, url: "http://127.0.0.1:18082"}
    - name: reports
      fallback: [adhoc] # used only while reports has no ready cluster
      external:
        - {name: reports-1, url: "http://127.0.0.1:18083"}
  rules: # the first that matches decides, and a query that matches none is denied
    - name: no-backfills
      match: {clientTags: [backfill]}
      deny: Backfills are not served here.
    - name: bi
      match: {sources: ["powerbi*"]}
      route: reports
    - name: analysts
      match: {users: ["ana-*"]}
      route: adhoc
