version: "2"

linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, misspell, nolintlint, unconvert]
  settings:
    # Imports run one way: cmd, the root, workflow, author and exchange, compiler,
    # measure, run, model, engine, the helpers, the plugin SDK, schema.
    depguard:
      rules:
        schema:
          files: ["${base-path}/schema/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/redcase/redcase/schema
          deny:
            - {pkg: github.com/redcase/redcase, desc: schema imports nothing else of ours}
        plugins:
          files: ["${base-path}/plugins/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/redcase/redcase/plugins/harness
            - github.com/redcase/redcase/schema
          deny:
            - {pkg: github.com/redcase/redcase, desc: plugins import only the SDK and the schema}
        engine:
          files: ["${base-path}/internal/engine/**", "!$test"]
          list-mode: lax
          allow: [github.com/redcase/redcase/plugins/harness]
          deny:
            - {pkg: github.com/redcase/redcase$, desc: the engine knows nothing of what uses it}
            - {pkg: github.com/redcase/redcase/internal/workflow, desc: the engine knows nothing of what uses it}
            - {pkg: github.com/redcase/redcase/plugins, desc: the engine knows nothing of what uses it}
            - {pkg: github.com/redcase/redcase/internal/author, desc: the engine knows nothing of what uses it}
            - {pkg: github.com/redcase/redcase/internal/exchange, desc: the engine knows nothing of what uses it}
            - {pkg: github.com/redcase/redcase/compiler, desc: the engine knows nothing of what uses it}
            - {pkg: github.com/redcase/redcase/cases, desc: the engine knows nothing of what uses it}
            - {pkg: github.com/redcase/redcase/knowledge, desc: the engine knows nothing of what uses it}
            - {pkg: github.com/redcase/redcase/internal/model, desc: the engine knows nothing of what uses it}
            - {pkg: github.com/redcase/redcase/internal/run, desc: the engine knows nothing of what uses it}
            - {pkg: github.com/redcase/redcase/internal/measure, desc: the engine knows nothing of what uses it}
        model:
          files: ["${base-path}/internal/model/**", "!$test"]
          list-mode: lax
          allow: [github.com/redcase/redcase/plugins/harness, github.com/redcase/redcase/plugins/defence]
          deny:
            - {pkg: github.com/redcase/redcase$, desc: models know only the engine}
            - {pkg: github.com/redcase/redcase/internal/workflow, desc: models know only the engine}
            - {pkg: github.com/redcase/redcase/plugins, desc: models know only the engine}
            - {pkg: github.com/redcase/redcase/internal/author, desc: models know only the engine}
            - {pkg: github.com/redcase/redcase/internal/exchange, desc: models know only the engine}
            - {pkg: github.com/redcase/redcase/compiler, desc: models know only the engine}
            - {pkg: github.com/redcase/redcase/cases, desc: models know only the engine}
            - {pkg: github.com/redcase/redcase/knowledge, desc: models know only the engine}
            - {pkg: github.com/redcase/redcase/internal/run, desc: models know only the engine}
            - {pkg: github.com/redcase/redcase/internal/measure, desc: models know only the engine}
        run:
          files: ["${base-path}/internal/run/**", "!$test"]
          list-mode: lax
          allow: [github.com/redcase/redcase/plugins/harness, github.com/redcase/redcase/plugins/defence]
          deny:
            - {pkg: github.com/redcase/redcase$, desc: runs know only models and the engine}
            - {pkg: github.com/redcase/redcase/internal/workflow, desc: runs know only models and the engine}
            - {pkg: github.com/redcase/redcase/plugins, desc: runs know only models and the engine}
            - {pkg: github.com/redcase/redcase/internal/author, desc: runs know only models and the engine}
            - {pkg: github.com/redcase/redcase/internal/exchange, desc: runs know only models and the engine}
            - {pkg: github.com/redcase/redcase/compiler, desc: runs know only models and the engine}
            - {pkg: github.com/redcase/redcase/cases, desc: runs know only models and the engine}
            - {pkg: github.com/redcase/redcase/knowledge, desc: runs know only models and the engine}
            - {pkg: github.com/redcase/redcase/internal/measure, desc: runs know only models and the engine}
        measure:
          files: ["${base-path}/internal/measure/**", "!$test"]
          list-mode: lax
          allow: [github.com/redcase/redcase/plugins/harness]
          deny:
            - {pkg: github.com/redcase/redcase$, desc: measuring does not know the compiler}
            - {pkg: github.com/redcase/redcase/internal/workflow, desc: measuring does not know the compiler}
            - {pkg: github.com/redcase/redcase/plugins, desc: measuring does not know the compiler}
            - {pkg: github.com/redcase/redcase/internal/author, desc: measuring does not know the compiler}
            - {pkg: github.com/redcase/redcase/internal/exchange, desc: measuring does not know the compiler}
            - {pkg: github.com/redcase/redcase/compiler, desc: measuring does not know the compiler}
            - {pkg: github.com/redcase/redcase/cases, desc: measuring does not know the compiler}
            - {pkg: github.com/redcase/redcase/knowledge, desc: measuring does not know the compiler}
        compiler:
          files: ["${base-path}/compiler/**", "${base-path}/knowledge/**", "${base-path}/cases/**", "!$test"]
          list-mode: lax
          allow: [github.com/redcase/redcase/plugins/harness]
          deny:
            - {pkg: github.com/redcase/redcase$, desc: the compiler does not know its users}
            - {pkg: github.com/redcase/redcase/internal/workflow, desc: the compiler does not know its users}
            - {pkg: github.com/redcase/redcase/plugins, desc: the compiler does not know its users}
            - {pkg: github.com/redcase/redcase/internal/author, desc: the compiler does not know its users}
            - {pkg: github.com/redcase/redcase/internal/exchange, desc: the compiler does not know its users}
        tools:
          files: ["${base-path}/internal/author/**", "${base-path}/internal/exchange/**", "!$test"]
          list-mode: lax
          allow: [github.com/redcase/redcase/plugins/harness]
          deny:
            - {pkg: github.com/redcase/redcase$, desc: only commands import the root}
            - {pkg: github.com/redcase/redcase/internal/workflow, desc: workflows use these and not the reverse}
            - {pkg: github.com/redcase/redcase/plugins, desc: only commands import the root}
        workflow:
          files: ["${base-path}/internal/workflow/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/redcase/redcase$, desc: only commands import the root}
        registry:
          files: ["${base-path}/internal/registry/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/redcase/redcase/internal/safefile
            - github.com/redcase/redcase/internal/text
            - github.com/redcase/redcase/schema
          deny:
            - {pkg: github.com/redcase/redcase, desc: the registry client knows nothing of what it carries}
        helpers:
          files: ["${base-path}/internal/{cache,marks,memo,ordered,page,safefile,seeded,self,sheet,text}/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/redcase/redcase/internal/ordered
            - github.com/redcase/redcase/internal/safefile
            - github.com/redcase/redcase/internal/text
            - github.com/redcase/redcase/schema
          deny:
            - {pkg: github.com/redcase/redcase, desc: helpers know only each other and the schema}
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    # Errors from printing, and from closing or removing what is being thrown away.
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-parallel-runners: true
