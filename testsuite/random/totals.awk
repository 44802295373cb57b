# Adds up the sizes of the random programs that passed, from DejaGnu's .sum files.
# The name of each ends like "(100 chains, 72 lookups)".

/^PASS: random .*\)$/ {
  sub (/.*\(/, "")
  gsub (/[,)]/, "")
  for (i = 1; i < NF; i += 2)
    total[$(i + 1)] += $i
}

END {
  printf "Passed: %d switches, and %d chains for which the plugin made %d lookups.\n",
    total["switches"], total["chains"], total["lookups"]
}
