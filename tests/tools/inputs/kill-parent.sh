#!/bin/bash
# Runs a command until it has a child, kills it, and fails if the child lives on.
"$@" &
parent=$!
child=
while [[ -z $child ]]; do
  kill -0 $parent || exit
  for list in /proc/"$parent"/task/*/children; do
    [[ -n $child ]] || read -r child _ <"$list"
  done
done
kill -KILL $parent
for ((tries = 0; tries < 200; ++tries)); do
  state=Z
  [[ -e /proc/$child ]] && read -r _ _ state _ <"/proc/$child/stat"
  [[ $state == Z ]] && exit 0
  /bin/sleep 0.1
done
kill -KILL "$child"
exit 1
