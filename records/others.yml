types:
  - naming: put
    named-by: []
    whole: true
    ready-at-once: true
    types:
      - local_file
      - local_sensitive_file

  - type: github_repository
    import-id: '{name}'
