# shellcheck shell=bash
need_packages libfmt-dev libnginx-mod-nchan nats-server nginx
need_npm_packages tests/bench
build odeon odeon-load
