#!/usr/bin/env bash
# usage: run.sh MODEL PORT
# Serves a model, and prints a request to try once the server is ready.
set -euo pipefail
cd "$(dirname "$0")/.."
url=http://127.0.0.1:$2

is_ready() {
  curl --silent --fail --noproxy '*' --max-time 2 --output /dev/null "$url/readyz"
}

# The server takes over this shell's process, and so gets Ctrl-C and gives the exit code.
announce_when_ready() {
  while sleep 0.5 && kill -0 $$ 2>/dev/null; do
    is_ready || continue
    cat <<END

Open $url in a browser, or try it from another terminal:

  curl $url/v1/chat/completions -H 'Content-Type: application/json' \\
    -d '{"messages": [{"role": "user", "content": "Why is the sky blue?"}]}'

END
    return
  done
}

if is_ready; then
  echo "A server is already running at $url. Choose another port, as in: make run PORT=8082" >&2
  exit 1
fi
announce_when_ready &
exec build/hf2q serve --port "$2" --model "$1"
