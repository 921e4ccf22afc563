# The chart narrows each namespace!="" to its watchNamespace, and the operator's up to its own release.
#
# The operator's gauges go through last_over_time, so that an alert outlasts a restart of the operator. A counter's first
# sample shows no increase, so where a single event matters, a series that is new and above 0 counts too.
groups:
  - name: roundhouse-resources
    rules:
      # A hold has an alert of its own, and the hour begins anew after it. A drain beside running queries gets six hours.
      - alert: RoundhouseRolloutStuck
        expr: |
          max by (namespace, cluster, engine) (last_over_time(roundhouse_cluster_rollout_seconds{namespace!=""}[5m])) > 3600
          unless on (namespace, cluster, engine)
          max_over_time(roundhouse_cluster_verification_held{namespace!=""}[1h]) == 1
          unless on (namespace, cluster) (
            (roundhouse_generation_draining{namespace!=""} == 1 or roundhouse_trino_workers{namespace!="", state="draining"} > 0)
            and on (namespace, pod) roundhouse_live_queries{namespace!="", state="running"} > 0
            and on (namespace, cluster) last_over_time(roundhouse_cluster_rollout_seconds{namespace!=""}[5m]) < 6 * 3600
          )
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A rollout of {{ $labels.namespace }}/{{ $labels.cluster }} has lasted {{ $value | humanizeDuration }}.
          runbook_url: docs/runbook.md#roundhouserolloutstuck

      - alert: RoundhouseRolloutHeld
        expr: |
          max by (namespace, cluster, engine) (last_over_time(roundhouse_cluster_verification_held{namespace!=""}[5m])) == 1
        labels: {severity: warning}
        annotations:
          summary: Verification holds back the new generation of {{ $labels.namespace }}/{{ $labels.cluster }}.
          runbook_url: docs/runbook.md#roundhouserolloutheld

      - alert: RoundhouseForcedStop
        expr: |
          count by (namespace, cluster, engine) (
            increase(roundhouse_cluster_forced_stops_total{namespace!=""}[15m]) > 0
            or
            max_over_time(roundhouse_cluster_forced_stops_total{namespace!=""}[15m]) > 0
            unless last_over_time(roundhouse_cluster_forced_stops_total{namespace!=""}[1d] offset 15m)
          )
        labels: {severity: warning}
        annotations:
          summary: Pods of {{ $labels.namespace }}/{{ $labels.cluster }} were stopped before their drain had ended.
          runbook_url: docs/runbook.md#roundhouseforcedstop

      - alert: RoundhouseResourceDegraded
        expr: |
          max by (namespace, kind, name) (last_over_time(roundhouse_resource_condition{namespace!="", condition="degraded"}[5m])) == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The {{ $labels.kind }} {{ $labels.namespace }}/{{ $labels.name }} is Degraded.
          runbook_url: docs/runbook.md#roundhouseresourcedegraded

      - alert: RoundhouseOperatorDown
        expr: absent(up{app="roundhouse-operator"} == 1)
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: Prometheus reaches no Roundhouse operator.
          runbook_url: docs/runbook.md#roundhouseoperatordown

  - name: roundhouse-queries
    rules:
      - alert: RoundhouseGroupHasNoCluster
        expr: |
          max by (namespace, router, group) (roundhouse_router_group_ready_clusters{namespace!=""}) == 0
          unless on (namespace, router, group) roundhouse_router_group_held{namespace!=""} == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: The router {{ $labels.namespace }}/{{ $labels.router }} has no ready cluster for the group {{ $labels.group }}.
          runbook_url: docs/runbook.md#roundhousegrouphasnocluster

      # A queue that has reached its limit grows no more, so only one that has shrunk by a fifth is excused.
      - alert: RoundhouseRouterQueueGrowing
        expr: |
          avg_over_time(sum by (namespace, router, group) (roundhouse_router_queued_queries{namespace!=""})[5m:30s]) >= 10
          unless
          avg_over_time(sum by (namespace, router, group) (roundhouse_router_queued_queries{namespace!=""})[5m:30s])
          < 0.8 * avg_over_time(sum by (namespace, router, group) (roundhouse_router_queued_queries{namespace!=""})[5m:30s] offset 5m)
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Queries for the group {{ $labels.group }} pile up in the router {{ $labels.namespace }}/{{ $labels.router }}.
          runbook_url: docs/runbook.md#roundhouserouterqueuegrowing

      - alert: RoundhouseClusterQueueGrowing
        expr: |
          avg_over_time(sum by (namespace, cluster, app) (roundhouse_live_queries{namespace!="", state="queued"})[5m:30s]) >= 10
          unless
          avg_over_time(sum by (namespace, cluster, app) (roundhouse_live_queries{namespace!="", state="queued"})[5m:30s])
          < 0.8 * avg_over_time(sum by (namespace, cluster, app) (roundhouse_live_queries{namespace!="", state="queued"})[5m:30s] offset 5m)
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Queries pile up in {{ $labels.namespace }}/{{ $labels.cluster }}.
          runbook_url: docs/runbook.md#roundhouseclusterqueuegrowing

      - alert: RoundhouseClusterErrorRate
        expr: |
          (sum by (namespace, cluster, app) (increase(roundhouse_queries_total{namespace!="", error_type=~"internal|resources|external"}[10m])) >= 5)
          / sum by (namespace, cluster, app) (increase(roundhouse_queries_total{namespace!=""}[10m])) > 0.05
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the queries on {{ $labels.namespace }}/{{ $labels.cluster }} fail, not counting users' mistakes."
          runbook_url: docs/runbook.md#roundhouseclustererrorrate

      - alert: RoundhouseRouterErrorRate
        expr: |
          (sum by (namespace, router) (increase(roundhouse_router_refusals_total{namespace!="", error=~"no_nodes_available|query_queue_full|exceeded_time_limit|generic_internal_error"}[10m])) >= 5)
          / clamp_min(sum by (namespace, router) (increase(roundhouse_router_decisions_total{namespace!=""}[10m])), 1) > 0.05
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: The router {{ $labels.namespace }}/{{ $labels.router }} fails queries that its rules allow.
          runbook_url: docs/runbook.md#roundhouseroutererrorrate

  - name: roundhouse-cache
    rules:
      - alert: RoundhouseCacheRefreshFailing
        expr: max by (namespace, cluster, cache) (roundhouse_spark_cache_refresh_failing{namespace!=""}) == 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The last refresh of the cache {{ $labels.cache }} on {{ $labels.namespace }}/{{ $labels.cluster }} failed.
          runbook_url: docs/runbook.md#roundhousecacherefreshfailing

  - name: roundhouse-audit
    rules:
      # A busy process always has records that wait, so what tells is that none has been committed.
      - alert: RoundhouseAuditRecordsWaiting
        expr: |
          sum by (namespace) (
            roundhouse_audit_spooled_records{namespace!=""}
            and min_over_time(roundhouse_audit_spooled_records{namespace!=""}[5m]) > 0
            unless ignoring (destination) increase(roundhouse_audit_records_total{namespace!="", destination="table"}[5m]) > 0
          )
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} audit records in {{ $labels.namespace }} wait and are not being written."
          runbook_url: docs/runbook.md#roundhouseauditrecordswaiting

      - alert: RoundhouseAuditSpoolFilling
        expr: max by (namespace) (roundhouse_audit_spool_used_ratio{namespace!=""}) > 0.5
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: An audit spool in {{ $labels.namespace }} is {{ $value | humanizePercentage }} full.
          runbook_url: docs/runbook.md#roundhouseauditspoolfilling

      - alert: RoundhouseAuditRecordsDropped
        expr: |
          count by (namespace, pod) (
            increase(roundhouse_audit_dropped_total{namespace!=""}[15m]) > 0
            or
            max_over_time(roundhouse_audit_dropped_total{namespace!=""}[15m]) > 0
            unless last_over_time(roundhouse_audit_dropped_total{namespace!=""}[1d] offset 15m)
          )
        labels: {severity: critical}
        annotations:
          summary: Audit records of the pod {{ $labels.namespace }}/{{ $labels.pod }} will never reach the table.
          runbook_url: docs/runbook.md#roundhouseauditrecordsdropped
