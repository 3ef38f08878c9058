# shellcheck shell=bash
need_packages nginx postgresql-15 wrk
build odeon
