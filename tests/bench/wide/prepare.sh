# shellcheck shell=bash
need_packages etcd-server openssl
build odeon odeon-slow-sync
