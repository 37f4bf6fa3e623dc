global:
  scrape_interval: 15s
rule_files: [alerts.yml]
scrape_configs:
  - job_name: promptrank
    static_configs:
      - targets: ["promptrank:8080"]
