#!/bin/bash
# Prints $1 ops, each inside the one before.
for ((i = 0; i < $1; ++i)); do echo '"t.nest"() ({'; done
for ((i = 0; i < $1; ++i)); do echo '}) : () -> ()'; done
