#!/bin/bash
# write-nest.sh COUNT [OPEN CLOSE START] prints COUNT levels, by default of ops.
open='"t.nest"() ({' close='}) : () -> ()'
printf '%s' "${4-}"
for ((i = 0; i < $1; ++i)); do echo "${2-$open}"; done
for ((i = 0; i < $1; ++i)); do echo "${3-$close}"; done
