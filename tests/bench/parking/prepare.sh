# shellcheck shell=bash
need_packages postgresql-15 redis-server redis-tools wrk
build odeon
