# A series has a sample each minute. "1x9" is ten samples of 1, and "_" is none.
rule_files: [alerts.yaml]
evaluation_interval: 1m
tests:
  - name: A long rollout fires across a restart of the operator, unless verification holds it
    interval: 1m
    input_series:
      - {series: 'roundhouse_cluster_rollout_seconds{namespace="a", cluster="adhoc", engine="trino", pod="old"}', values: 3300+60x10 stale}
      - {series: 'roundhouse_cluster_rollout_seconds{namespace="a", cluster="adhoc", engine="trino", pod="new"}', values: _x13 4080+60x6 0x9}
      - {series: 'roundhouse_cluster_rollout_seconds{namespace="b", cluster="adhoc", engine="trino"}', values: 0 4000+60x18 0x9}
      - {series: 'roundhouse_cluster_verification_held{namespace="b", cluster="adhoc", engine="trino"}', values: 0 1x18 0x9}
    alert_rule_test:
      - {eval_time: 5m, alertname: RoundhouseRolloutStuck, exp_alerts: []}
      - eval_time: 12m
        alertname: RoundhouseRolloutStuck
        exp_alerts:
          - exp_labels: {severity: warning, namespace: a, cluster: adhoc, engine: trino}
            exp_annotations:
              summary: A rollout of a/adhoc has lasted 1h 5m 0s.
              runbook_url: docs/runbook.md#roundhouserolloutstuck
      - {eval_time: 20m, alertname: RoundhouseRolloutStuck, exp_alerts: []}
      - {eval_time: 0m, alertname: RoundhouseRolloutHeld, exp_alerts: []}
      - eval_time: 12m
        alertname: RoundhouseRolloutHeld
        exp_alerts:
          - exp_labels: {severity: warning, namespace: b, cluster: adhoc, engine: trino}
            exp_annotations:
              summary: Verification holds back the new generation of b/adhoc.
              runbook_url: docs/runbook.md#roundhouserolloutheld
      - {eval_time: 20m, alertname: RoundhouseRolloutHeld, exp_alerts: []}

  - name: A drain that waits for queries has six hours, one that waits for nothing has one, and a hold does not count
    interval: 1m
    input_series:
      - {series: 'roundhouse_cluster_rollout_seconds{namespace="a", cluster="etl", engine="spark"}', values: 20400+60x40}
      - {series: 'roundhouse_generation_draining{namespace="a", cluster="etl", pod="etl-1"}', values: 1x40}
      - {series: 'roundhouse_live_queries{namespace="a", cluster="etl", pod="etl-1", state="running"}', values: 1x40}
      - {series: 'roundhouse_cluster_rollout_seconds{namespace="a", cluster="roll", engine="trino"}', values: 4000+60x40}
      - {series: 'roundhouse_trino_workers{namespace="a", cluster="roll", pod="roll-1", state="draining"}', values: 1x9 0x1 1x29}
      - {series: 'roundhouse_live_queries{namespace="a", cluster="roll", pod="roll-1", state="running"}', values: 1x40}
      - {series: 'roundhouse_cluster_rollout_seconds{namespace="a", cluster="idle", engine="trino"}', values: 3600+60x15 0x24}
      - {series: 'roundhouse_generation_draining{namespace="a", cluster="idle", pod="idle-1"}', values: 1x15}
      - {series: 'roundhouse_live_queries{namespace="a", cluster="idle", pod="idle-1", state="running"}', values: 0x15}
      - {series: 'roundhouse_live_queries{namespace="a", cluster="idle", pod="idle-2", state="running"}', values: 9x40}
      - {series: 'roundhouse_cluster_rollout_seconds{namespace="a", cluster="freed", engine="trino"}', values: 90000+60x40}
      - {series: 'roundhouse_cluster_verification_held{namespace="a", cluster="freed", engine="trino"}', values: 1 0x39}
    alert_rule_test:
      - eval_time: 11m
        alertname: RoundhouseRolloutStuck
        exp_alerts:
          - exp_labels: {severity: warning, namespace: a, cluster: idle, engine: trino}
            exp_annotations:
              summary: A rollout of a/idle has lasted 1h 11m 0s.
              runbook_url: docs/runbook.md#roundhouserolloutstuck
      - eval_time: 30m
        alertname: RoundhouseRolloutStuck
        exp_alerts:
          - exp_labels: {severity: warning, namespace: a, cluster: etl, engine: spark}
            exp_annotations:
              summary: A rollout of a/etl has lasted 6h 10m 0s.
              runbook_url: docs/runbook.md#roundhouserolloutstuck

  - name: A forced stop fires once, also before a new operator's first scrape, but not after a gap in the scrapes
    interval: 1m
    input_series:
      - {series: 'roundhouse_cluster_forced_stops_total{namespace="a", cluster="etl", engine="spark", pod="old"}', values: 0x19 1x19 stale}
      - {series: 'roundhouse_cluster_forced_stops_total{namespace="a", cluster="etl", engine="spark", pod="new"}', values: _x45 1x19 _x30 1x19}
    alert_rule_test:
      - {eval_time: 19m, alertname: RoundhouseForcedStop, exp_alerts: []}
      - eval_time: 20m
        alertname: RoundhouseForcedStop
        exp_alerts: &stopped
          - exp_labels: {severity: warning, namespace: a, cluster: etl, engine: spark}
            exp_annotations:
              summary: Pods of a/etl were stopped before their drain had ended.
              runbook_url: docs/runbook.md#roundhouseforcedstop
      - {eval_time: 36m, alertname: RoundhouseForcedStop, exp_alerts: []}
      - {eval_time: 46m, alertname: RoundhouseForcedStop, exp_alerts: *stopped}
      - {eval_time: 61m, alertname: RoundhouseForcedStop, exp_alerts: []}
      - {eval_time: 100m, alertname: RoundhouseForcedStop, exp_alerts: []}

  - name: A Degraded resource fires until it is deleted, and one that is so for a moment does not
    interval: 1m
    input_series:
      - {series: 'roundhouse_resource_condition{namespace="a", kind="Catalog", name="lake", condition="degraded"}', values: 1x14 stale}
      - {series: 'roundhouse_resource_condition{namespace="a", kind="Catalog", name="tpch", condition="degraded"}', values: 0x8 1x4 0x9}
      - {series: 'roundhouse_resource_condition{namespace="a", kind="Catalog", name="tpch", condition="ready"}', values: 1x22}
    alert_rule_test:
      - {eval_time: 9m, alertname: RoundhouseResourceDegraded, exp_alerts: []}
      - eval_time: 12m
        alertname: RoundhouseResourceDegraded
        exp_alerts:
          - exp_labels: {severity: warning, namespace: a, kind: Catalog, name: lake}
            exp_annotations:
              summary: The Catalog a/lake is Degraded.
              runbook_url: docs/runbook.md#roundhouseresourcedegraded
      - {eval_time: 20m, alertname: RoundhouseResourceDegraded, exp_alerts: []}

  - name: An operator that fails and then vanishes fires until another is up
    interval: 1m
    input_series:
      - {series: 'up{app="roundhouse-operator", pod="old"}', values: 1x4 0x4 stale}
      - {series: 'up{app="roundhouse-operator", pod="new"}', values: _x20 1x4}
    alert_rule_test:
      - {eval_time: 14m, alertname: RoundhouseOperatorDown, exp_alerts: []}
      - eval_time: 15m
        alertname: RoundhouseOperatorDown
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Prometheus reaches no Roundhouse operator.
              runbook_url: docs/runbook.md#roundhouseoperatordown
      - {eval_time: 21m, alertname: RoundhouseOperatorDown, exp_alerts: []}

  - name: A group with no cluster fires once for all replicas, unless it is held
    interval: 1m
    input_series:
      - {series: 'roundhouse_router_group_ready_clusters{namespace="a", router="sql", group="adhoc", pod="1"}', values: 1 0x9 1x4}
      - {series: 'roundhouse_router_group_ready_clusters{namespace="a", router="sql", group="adhoc", pod="2"}', values: 1 0x9 1x4}
      - {series: 'roundhouse_router_group_held{namespace="a", router="sql", group="adhoc", pod="1"}', values: 0x15}
      - {series: 'roundhouse_router_group_ready_clusters{namespace="a", router="sql", group="asleep", pod="1"}', values: 0x15}
      - {series: 'roundhouse_router_group_held{namespace="a", router="sql", group="asleep", pod="1"}', values: 1x15}
    alert_rule_test:
      - {eval_time: 5m, alertname: RoundhouseGroupHasNoCluster, exp_alerts: []}
      - eval_time: 6m
        alertname: RoundhouseGroupHasNoCluster
        exp_alerts:
          - exp_labels: {severity: critical, namespace: a, router: sql, group: adhoc}
            exp_annotations:
              summary: The router a/sql has no ready cluster for the group adhoc.
              runbook_url: docs/runbook.md#roundhousegrouphasnocluster
      - {eval_time: 11m, alertname: RoundhouseGroupHasNoCluster, exp_alerts: []}

  - name: A router's queue fires while it grows, is handed to a peer and stays full, but not while it empties
    interval: 1m
    input_series:
      - {series: 'roundhouse_router_queued_queries{namespace="a", router="sql", group="adhoc", pod="1"}', values: 0+5x9 stale}
      - {series: 'roundhouse_router_queued_queries{namespace="a", router="sql", group="adhoc", pod="2"}', values: 0x9 50+5x10 100x19 90-10x9}
      - {series: 'roundhouse_router_queued_queries{namespace="a", router="sql", group="short", pod="2"}', values: 9x50}
    alert_rule_test:
      - {eval_time: 10m, alertname: RoundhouseRouterQueueGrowing, exp_alerts: []}
      - eval_time: 16m
        alertname: RoundhouseRouterQueueGrowing
        exp_alerts: &waiting
          - exp_labels: {severity: warning, namespace: a, router: sql, group: adhoc}
            exp_annotations:
              summary: Queries for the group adhoc pile up in the router a/sql.
              runbook_url: docs/runbook.md#roundhouserouterqueuegrowing
      - {eval_time: 40m, alertname: RoundhouseRouterQueueGrowing, exp_alerts: *waiting}
      - {eval_time: 46m, alertname: RoundhouseRouterQueueGrowing, exp_alerts: []}

  - name: A cluster's queue counts over its generations
    interval: 1m
    input_series:
      - {series: 'roundhouse_live_queries{namespace="a", cluster="adhoc", app="trino", generation="1", state="queued"}', values: 6x19 stale}
      - {series: 'roundhouse_live_queries{namespace="a", cluster="adhoc", app="trino", generation="2", state="queued"}', values: 6x29}
      - {series: 'roundhouse_live_queries{namespace="a", cluster="busy", app="trino", generation="3", state="running"}', values: 50+5x29}
    alert_rule_test:
      - eval_time: 15m
        alertname: RoundhouseClusterQueueGrowing
        exp_alerts:
          - exp_labels: {severity: warning, namespace: a, cluster: adhoc, app: trino}
            exp_annotations:
              summary: Queries pile up in a/adhoc.
              runbook_url: docs/runbook.md#roundhouseclusterqueuegrowing
      - {eval_time: 25m, alertname: RoundhouseClusterQueueGrowing, exp_alerts: []}

  - name: A cluster's failures fire, but not users' mistakes, a lone failure or an idle cluster
    interval: 1m
    input_series:
      - {series: 'roundhouse_queries_total{namespace="a", cluster="adhoc", app="trino", outcome="finished", error_type="none"}', values: 0+18x40}
      - {series: 'roundhouse_queries_total{namespace="a", cluster="adhoc", app="trino", outcome="failed", error_type="external"}', values: 0+2x20 40x19}
      - {series: 'roundhouse_queries_total{namespace="a", cluster="typos", app="trino", outcome="failed", error_type="user"}', values: 0+50x40}
      - {series: 'roundhouse_queries_total{namespace="a", cluster="quiet", app="spark", outcome="failed", error_type="internal"}', values: 0x9 1x30}
      - {series: 'roundhouse_queries_total{namespace="a", cluster="idle", app="spark", outcome="failed", error_type="internal"}', values: 0x40}
    alert_rule_test:
      - eval_time: 18m
        alertname: RoundhouseClusterErrorRate
        exp_alerts:
          - exp_labels: {severity: critical, namespace: a, cluster: adhoc, app: trino}
            exp_annotations:
              summary: 10% of the queries on a/adhoc fail, not counting users' mistakes.
              runbook_url: docs/runbook.md#roundhouseclustererrorrate
      - {eval_time: 28m, alertname: RoundhouseClusterErrorRate, exp_alerts: []}

  - name: A router that turns queries away fires, but not one that denies them
    interval: 1m
    input_series:
      - {series: 'roundhouse_router_decisions_total{namespace="a", router="sql", decision="route"}', values: 0+20x40}
      - {series: 'roundhouse_router_refusals_total{namespace="a", router="sql", error="query_queue_full"}', values: 0+2x20 40x19}
      - {series: 'roundhouse_router_decisions_total{namespace="b", router="sql", decision="deny"}', values: 0+20x40}
      - {series: 'roundhouse_router_refusals_total{namespace="b", router="sql", error="permission_denied"}', values: 0+20x40}
    alert_rule_test:
      - eval_time: 18m
        alertname: RoundhouseRouterErrorRate
        exp_alerts:
          - exp_labels: {severity: critical, namespace: a, router: sql}
            exp_annotations:
              summary: The router a/sql fails queries that its rules allow.
              runbook_url: docs/runbook.md#roundhouseroutererrorrate
      - {eval_time: 28m, alertname: RoundhouseRouterErrorRate, exp_alerts: []}

  - name: A refresh that stays failed fires, and one that soon succeeds does not
    interval: 1m
    input_series:
      - {series: 'roundhouse_spark_cache_refresh_failing{namespace="a", cluster="etl", cache="lake.sales.totals"}', values: 0 1x24 0x9}
      - {series: 'roundhouse_spark_cache_refresh_failing{namespace="a", cluster="etl", cache="lake.sales.lines"}', values: 0x9 1x9 0x14}
    alert_rule_test:
      - eval_time: 18m
        alertname: RoundhouseCacheRefreshFailing
        exp_alerts:
          - exp_labels: {severity: warning, namespace: a, cluster: etl, cache: lake.sales.totals}
            exp_annotations:
              summary: The last refresh of the cache lake.sales.totals on a/etl failed.
              runbook_url: docs/runbook.md#roundhousecacherefreshfailing
      - {eval_time: 28m, alertname: RoundhouseCacheRefreshFailing, exp_alerts: []}

  - name: An outage of the audit store fires twice, and a busy spool that is being written does not
    interval: 1m
    input_series:
      - {series: 'roundhouse_audit_spooled_records{namespace="a", pod="1"}', values: 0 100+100x18 0x9}
      - {series: 'roundhouse_audit_spool_used_ratio{namespace="a", pod="1"}', values: 0+0.05x19 0x9}
      - {series: 'roundhouse_audit_records_total{namespace="a", pod="1", destination="table"}', values: 7x19 1907x9}
      - {series: 'roundhouse_audit_spooled_records{namespace="b", pod="1"}', values: 40x29}
      - {series: 'roundhouse_audit_records_total{namespace="b", pod="1", destination="table"}', values: 0+200x29}
    alert_rule_test:
      - {eval_time: 5m, alertname: RoundhouseAuditRecordsWaiting, exp_alerts: []}
      - eval_time: 9m
        alertname: RoundhouseAuditRecordsWaiting
        exp_alerts:
          - exp_labels: {severity: warning, namespace: a}
            exp_annotations:
              summary: 900 audit records in a wait and are not being written.
              runbook_url: docs/runbook.md#roundhouseauditrecordswaiting
      - {eval_time: 20m, alertname: RoundhouseAuditRecordsWaiting, exp_alerts: []}
      - {eval_time: 9m, alertname: RoundhouseAuditSpoolFilling, exp_alerts: []}
      - eval_time: 15m
        alertname: RoundhouseAuditSpoolFilling
        exp_alerts:
          - exp_labels: {severity: critical, namespace: a}
            exp_annotations:
              summary: An audit spool in a is 75% full.
              runbook_url: docs/runbook.md#roundhouseauditspoolfilling
      - {eval_time: 20m, alertname: RoundhouseAuditSpoolFilling, exp_alerts: []}

  - name: Dropped records fire, also from a pod that was scraped once and is gone
    interval: 1m
    input_series:
      - {series: 'roundhouse_audit_dropped_total{namespace="a", pod="steady"}', values: 0x19 3x40}
      - {series: 'roundhouse_audit_dropped_total{namespace="a", pod="brief"}', values: _x40 2 stale}
    alert_rule_test:
      - {eval_time: 19m, alertname: RoundhouseAuditRecordsDropped, exp_alerts: []}
      - eval_time: 20m
        alertname: RoundhouseAuditRecordsDropped
        exp_alerts:
          - exp_labels: {severity: critical, namespace: a, pod: steady}
            exp_annotations:
              summary: Audit records of the pod a/steady will never reach the table.
              runbook_url: docs/runbook.md#roundhouseauditrecordsdropped
      - eval_time: 50m
        alertname: RoundhouseAuditRecordsDropped
        exp_alerts:
          - exp_labels: {severity: critical, namespace: a, pod: brief}
            exp_annotations:
              summary: Audit records of the pod a/brief will never reach the table.
              runbook_url: docs/runbook.md#roundhouseauditrecordsdropped
      - {eval_time: 56m, alertname: RoundhouseAuditRecordsDropped, exp_alerts: []}
