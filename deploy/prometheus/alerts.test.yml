# promtool test rules deploy/prometheus/alerts.test.yml
rule_files: [alerts.yml]
tests:
  - name: lag without commits is a stall, and a long backlog or an idle topic is not
    interval: 30s
    input_series:
      - {series: 'promptrank_lag_records{application="news", instance="stuck"}', values: 40x20}
      - {series: 'promptrank_committed_records_total{application="news", instance="stuck"}', values: 0+50x3 150x16}
      - {series: 'promptrank_lag_records{application="news", instance="busy"}', values: 90000x20}
      - {series: 'promptrank_committed_records_total{application="news", instance="busy"}', values: 0+1x20}
      - {series: 'promptrank_lag_records{application="news", instance="idle"}', values: 0x20}
      - {series: 'promptrank_committed_records_total{application="news", instance="idle"}', values: 7x20}
    alert_rule_test:
      - {eval_time: 4m, alertname: PromptrankStalled, exp_alerts: []}
      - eval_time: 7m
        alertname: PromptrankStalled
        exp_alerts:
          - exp_labels: {severity: critical, application: news, instance: stuck}
            exp_annotations: {summary: "news has records waiting on stuck, and commits none."}

  - name: a minute's pause after a crash is no stall
    interval: 30s
    input_series:
      - {series: 'promptrank_lag_records{application="news", instance="a"}', values: 40x20}
      - {series: 'promptrank_committed_records_total{application="news", instance="a"}', values: 0+50x3 0x3 50+50x12}
    alert_rule_test:
      - {eval_time: 4m, alertname: PromptrankStalled, exp_alerts: []}
      - {eval_time: 7m, alertname: PromptrankStalled, exp_alerts: []}

  - name: a service without any target is down
    interval: 1m
    input_series:
      - {series: 'up{job="promptrank", instance="a"}', values: 1 1 stale}
    alert_rule_test:
      - {eval_time: 3m, alertname: PromptrankDown, exp_alerts: []}
      - eval_time: 9m
        alertname: PromptrankDown
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: No instance of promptrank answers.}
