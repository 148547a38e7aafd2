#!/usr/bin/env bash
# Installs redraft with the oldest versions that pyproject.toml allows, and runs its commands. It needs uv and curl.
# Run it with the oldest Python that redraft supports, since old versions have no wheels for newer ones.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$work"' EXIT
cd "$work"
unset PYTHONPATH

uv venv --quiet --python "${PYTHON:-python3}" venv
uv pip install --quiet --python venv --resolution lowest-direct --editable "$root[serve]"
PATH=$work/venv/bin:$PATH
cp "$root"/examples/* .

redraft --help >/dev/null
redraft edit --help >/dev/null
redraft edit manual.xlf -g terms.tbx -o edited.xlf --report report.html
grep -q "den leeren Akku" edited.xlf
redraft glossary show terms.tbx >/dev/null

# A glossary in a Windows code page, full scope, and scoring.
printf 'source,target\nlamp,Gl\xfchbirne\n' >windows.csv
echo '{"source": "Buy the lamp.", "draft": "Kaufen Sie die Lampe.", "reference": "Kaufen Sie die Birne."}' >one.jsonl
redraft edit one.jsonl -g windows.csv --scope full -o edited.jsonl
grep -q "die Glühbirne" edited.jsonl
redraft evaluate edited.jsonl >/dev/null

# The languages whose dictionaries are packages of their own.
printf 'en,ru,pl\nfolder,каталог,teczka\n' >slavic.csv
cat >slavic.jsonl <<'END'
{"source": "Open the new folder.", "draft": "Откройте новую папку.", "target_lang": "ru"}
{"source": "Open the new folder.", "draft": "Otwórz nowy katalog.", "target_lang": "pl"}
END
redraft edit slavic.jsonl -g slavic.csv --min-confidence 0 -o edited.jsonl --report findings.xlsx
grep -q "новый каталог" edited.jsonl
grep -q "nową teczkę" edited.jsonl

# An app's resource files, found through a project's settings.
mkdir locales
printf 'en:\n  buy: Buy the lamp.\n' >locales/en.yml
printf 'de:\n  buy: Kaufen Sie die Lampe.\n' >locales/de.yml
printf 'files = ["locales/*.yml"]\nglossaries = ["windows.csv"]\n' >project.toml
redraft edit --config project.toml --in-place
grep -q "die Glühbirne" locales/de.yml

# `check` exits with 1 on violations, as a crash does, so its output is what counts.
redraft check manual.xlf -g terms.tbx --json >violations.json || true
grep -q '"term": "battery"' violations.json

redraft serve --port 0 -g terms.tbx 2>server.log &
server=$!
until address=$(grep -o 'http://127.0.0.1:[0-9]*' server.log); do
    kill -0 "$server" || { server=; cat server.log; exit 1; }
    sleep 0.2
done
ask() { curl --silent --show-error --fail --noproxy '*' --max-time 60 "$address$1" "${@:2}" >answer; }
ask /v1/file -F file=@manual.xlf -F glossary=@glossary.csv
grep -q "den leeren Akku" answer
ask /v1/edit -H 'Content-Type: application/json' \
    -d '{"segments": [{"source": "Remove the battery.", "draft": "Entnehmen Sie die Batterie."}]}'
grep -q "den Akku" answer
ask /openapi.json
ask /metrics
echo "The lower bounds hold."
