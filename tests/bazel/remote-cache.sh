#!/usr/bin/env bash
# Shares a cache, served by nginx on loopback, between two checkouts of HEAD.
# With --in-place, the first is this checkout, whose outputs are deleted and built anew.
set -euo pipefail

root=$(git -C "$(dirname "${BASH_SOURCE[0]}")" rev-parse --show-toplevel)
# shellcheck source=scripts/scratch.sh
source "$root/scripts/scratch.sh"
PATH=$PATH:/usr/sbin
command -v nginx >/dev/null || install_debian nginx-light || die "nginx is missing."

port=$(python3 -c 'import socket; s = socket.create_server(("127.0.0.1", 0)); print(s.getsockname()[1])')
mkdir "$scratch/cache"
cat >"$scratch/nginx.conf" <<END
user $(id -un) $(id -gn);
daemon off;
pid nginx.pid;
events {}
http {
  access_log off;
  client_body_temp_path body;
  proxy_temp_path body;
  fastcgi_temp_path body;
  uwsgi_temp_path body;
  scgi_temp_path body;
  server {
    listen 127.0.0.1:$port;
    root cache;
    dav_methods PUT;
    create_full_put_path on;
    client_max_body_size 0;
  }
}
END
nginx -p "$scratch" -c nginx.conf -e error.log &
server=$!
trap 'kill $server 2>/dev/null && wait $server || true; remove_scratch' EXIT
cache=--remote_cache=http://127.0.0.1:$port

# Tests everything, and lists in $scratch/ran the targets of what was not a cache hit.
test_and_list() {
  bazel_here test --config=ci-read-only "$cache" --execution_log_json_file="$scratch/log" "$@"
  awk -F'"' '/^  "cacheHit": false/ { ran = 1 } /^  "targetLabel"/ && ran { print $4; ran = 0 }' "$scratch/log" >"$scratch/ran"
}

if [[ ${1:-} == --in-place ]]; then
  # Bazel's state outlives a checkout at the same path. It would not upload what it has built before, and its list of the
  # machine's headers, an input of every compile, would lack those that were installed since.
  (cd "$root" && ./bazelw clean --expunge && ./bazelw test --config=ci "$cache" //...)
else
  git clone --quiet "$root" "$scratch/first"
  (cd "$scratch/first" && bazel_here test --config=ci "$cache" //... && bazel_here shutdown)
fi

git clone --quiet "$root" "$scratch/another/path"
cd "$scratch/another/path"
test_and_list //...
[[ ! -s $scratch/ran ]] || die "the second checkout missed the cache for: $(sort -u "$scratch/ran")"

echo 'int editedAffineSource = 1;' >>mlir_ext/Affine/LoopNormalize.cpp
test_and_list //tests/Rewrite/... //tests/Affine/...
grep -q /Affine "$scratch/ran" || die "an edit to an affine source file ran nothing"
! grep /Rewrite "$scratch/ran" || die "an edit to an affine source file reran Rewrite"

kill $server
wait $server || true
echo 'int editedAgain = 1;' >>mlir_ext/Support/Wide.cpp
bazel_here build --config=ci "$cache" //mlir_ext/Support:Wide
bazel_here shutdown
say "the second checkout hit the cache for every action, an edit stayed local, and a cache that is down does no harm"
