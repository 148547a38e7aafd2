#!/usr/bin/env bash
# Lint and type-check the scripts and style sheets of the report and the server's page. Only this needs Node.
# With --write it also formats them.
set -euo pipefail
cd "$(dirname "$0")/.."

npx --yes @biomejs/biome@2.6.12 check --error-on-warnings "$@"
npx --yes --package typescript@7.1.2 tsc
