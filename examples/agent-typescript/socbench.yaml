# From this folder, in a checkout: socbench run --config socbench.yaml --providers scripted_typescript
providers:
  scripted_typescript:
    { type: command, command: [node, --import, tsx, agent.ts], max_concurrency: 2 }
