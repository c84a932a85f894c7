# dsh takes one shell provider, so both of its own give way.
- id: bash-sandbox
  disabled: true
- id: pwsh-sandbox
  disabled: true

# docs/configuration.md lists the settings of these rows and their defaults.
- insert:
    - id: niubash-takeover
      name: dsh-niubash-only/takeover
    - id: niubash-executor
      name: dsh-niubash-only/executor
    - id: niubash-teaching
      name: dsh-niubash-only/teaching
    - id: niubash-settings
      name: dsh-niubash-only
