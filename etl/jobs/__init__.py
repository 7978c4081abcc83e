"""The jobs, which join extract to load. Cron, `schedule`, `backfill` and `demo` all call these."""
