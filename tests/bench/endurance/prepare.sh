# shellcheck shell=bash
need_packages etcd-server iproute2 nftables openssl
build odeon
