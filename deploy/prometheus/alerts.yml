# docs/operations.md says what to do for each.
groups:
  - name: promptrank
    rules:
      - alert: PromptrankStalled
        expr: |
          sum by (namespace, application, instance) (promptrank_lag_records) > 0
          and sum by (namespace, application, instance) (increase(promptrank_committed_records_total[2m])) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.application }} has records waiting on {{ $labels.instance }}, and commits none."

      # The second half is for pods, which leave the targets when they are gone.
      - alert: PromptrankDown
        expr: |
          max by (namespace, job) (up{job=~".*promptrank.*"}) == 0
          or absent(up{job=~".*promptrank.*"})
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No instance of promptrank answers.

      - alert: PromptrankRestarting
        expr: max by (namespace, application) (changes(process_start_time_seconds{job=~".*promptrank.*"}[30m])) > 2
        labels: {severity: critical}
        annotations:
          summary: "An instance of {{ $labels.application }} keeps restarting."

      - alert: PromptrankNotReady
        expr: max by (namespace, application, instance) (promptrank_ready) == 0
        for: 15m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.application }} is not ready on {{ $labels.instance }}."

      - alert: PromptrankWaiting
        expr: max by (namespace, application, for) (promptrank_waiting) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.application }} waits for its {{ $labels.for }}."

      - alert: PromptrankFallingBehind
        expr: |
          sum by (namespace, application) (promptrank_lag_records)
          / clamp_min(sum by (namespace, application) (rate(promptrank_committed_records_total[10m])), 0.01) > 900
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.application }} has over 15 minutes of work waiting."

      - alert: PromptrankDeadLetters
        expr: sum by (namespace, application) (increase(promptrank_documents_total{outcome="dead_letter"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.application }} has written dead letters."
