datasets:
  - path: tasks
metrics:
  - type: uv-script
    kwargs:
      script_path: metric.py
