# shellcheck shell=bash
need_packages openssl wrk
build odeon
