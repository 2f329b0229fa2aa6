description: redcase
prompts:
  - "{{case}}"
providers:
  # Repeat this entry, with a label and a config.model each, to compare models.
  - id: file://provider.py
    config:
      timeout: 3600000
tests: file://tests.jsonl
evaluateOptions:
  # A cached answer would be an episode that never ran.
  cache: false
