# shellcheck shell=bash
need_packages redis-server redis-tools wrk
build odeon odeon-contest-feeder
